"""`plot` of data."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import Table
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.additions import points
from rstyle.graphics.bars import barplot
from rstyle.graphics.boxes import boxplot, groups_of
from rstyle.graphics.coordinates import MARKS, Variable, as_points, is_formula, marked_variables
from rstyle.graphics.frames import fix_limits, name_ticks, set_titles, typed_as
from rstyle.graphics.looks import set_scales
from rstyle.graphics.pages import Axes
from rstyle.graphics.pairs import pairs
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.shares import draw_spines, mosaicplot, spine_table
from rstyle.graphics.symbols import LAYER, Pen
from rstyle.values.columns import as_column

LAYERS = ("panel_first", "panel_last")


@declare("graphics", visible=False, picture="starts", quotes=True, among_columns=MARKS, lazy=LAYERS)
def plot_default(
    x: object,
    y: object = None,
    type: str = "p",
    xlim: object = None,
    ylim: object = None,
    log: str = "",
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    *,
    data: object = None,
    subset: object = None,
    col: object = None,
    pch: object = None,
    cex: object = None,
    lty: object = None,
    lwd: object = None,
    bg: object = None,
    asp: float | None = None,
    panel_first: Callable[[], Any] | None = None,
    panel_last: Callable[[], Any] | None = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of vectors, a matrix, a data frame, a table or a formula.

    Numbers give points or lines, and three or more columns of a data frame give `pairs`. A lone
    factor gives bars, numbers by a factor `boxplot`, and a factor by another `spineplot`. A table
    gives spikes, or `mosaicplot`. A formula gives a picture for each variable on its right.

    Args:
        x: The x of the points, their y if it stands alone, columns, or a formula ``"y ~ x"``.
        y: The y of the points, or the data frame of a formula.
        log: ``"x"``, ``"y"`` or ``"xy"``: the axes that have a log scale.
        sub: A subtitle, under the x axis.
        data: The data frame of a formula.
        subset: The rows of it to draw.
        bg: The fill of symbols 21 to 25.
        asp: The length of a unit of y over that of a unit of x.
        panel_first: A function without arguments that draws under the points, such as `grid`.
        panel_last: One that draws over them.
        type: As in `plot`, like `xlim`, `ylim`, `main`, `xlab`, `ylab`, `col`, `pch`, `cex`, `lty`,
            `lwd` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> cost = 10 ** seq(-1, 2)
        >>> plot(cost, c(0.3, 0.1, 0.1, 0.2), type="b", log="x").get_xscale()
        'log'
    """
    if not (pd.api.types.is_list_like(x) or pd.api.types.is_scalar(x)):
        raise TypeError(f"plot() has no picture of a {x.__class__.__name__}")
    titles: dict[str, Any] = {"main": main, "xlab": xlab, "ylab": ylab, "sub": sub}
    given = {"col": col, "pch": pch, "cex": cex, "lty": lty, "lwd": lwd, "bg": bg}
    if isinstance(x, Table) and x.ndim > 1:
        titles["main"] = typed_as("plot", "x", x) if main is None else main
        graphical.setdefault("color", False if col is None else col)
        return mosaicplot(x, ax=ax, **titles, **graphical)
    has_response = is_formula(x) and not str(x).strip().startswith("~")
    if isinstance(x, Table) and y is None:
        variables, marks = _spikes_of(x), given | {"lwd": 2 if lwd is None else lwd}
        type = "h" if type == "p" else type
    else:
        variables, marks = marked_variables("plot", x, y, data, subset, **given)
    if len(variables) > 2 and (hasattr(x, "columns") or (is_formula(x) and not has_response)):
        columns = pd.DataFrame(np.column_stack([each.numbers() for each in variables]))
        graphical.setdefault("labels", [each.name for each in variables])
        graphical |= {name: marks[name] for name in ("col", "pch", "cex", "bg")}
        if type != "p":
            graphical.setdefault("panel", functools.partial(points, type=type))
        return pairs(columns, main=main, ax=ax, **graphical)
    if len(variables) == 1 and (lone := variables[0].column).kind == "factor":
        counted = Table(lone.level_counts(), (lone.levels,))
        drawn = barplot(counted, col=col, ylim=ylim, ax=ax, **titles, **graphical).drawn_on
        return drawn if is_formula(x) else pages.standing_for(drawn, "numbers")
    has_several = len(variables) > 2 and has_response
    pictures = [[one, variables[0]] for one in variables[1:]] if has_several else [variables]
    for across, up in map(as_points, pictures):
        # Asking for lines shows that points are wanted, even of a factor.
        is_grouped = across.column.kind == "factor" and type == "p"
        if is_grouped and up.column.kind != "factor":
            groups = {group.name: group.values for group in groups_of(up, [across])}
            drawn = boxplot(groups, col=col, xlim=xlim, ylim=ylim, ax=ax, **graphical).drawn_on
            across, up = (up, across) if graphical.get("horizontal") else (across, up)
        elif up.column.kind == "factor" and (is_grouped or (has_response and type == "p")):
            pass_over(plot_default, graphical)
            drawn = draw_spines(*spine_table([across, up]), col, ax)
        else:
            pass_over(plot_default, graphical)
            set_scales(drawn := pages.new_axes(ax), log, asp)
            _draw_scatter(drawn, across, up, Pen.of(type, **marks))
            fix_limits(drawn, xlim, ylim)
            _add_layers(drawn, panel_first, panel_last)
        set_titles(drawn, xlab=across.name, ylab=up.name)
        set_titles(drawn, **titles)
    has_numbers = (is_grouped or isinstance(x, Table)) and not is_formula(x)
    return pages.standing_for(drawn, "numbers") if has_numbers else drawn


def _spikes_of(counts: Table) -> list[Variable]:
    """The counts against their labels, which stand where they say if they are numbers."""
    labels = list(counts.dimnames[0] or ())
    numbers = pd.to_numeric(pd.Series(labels, dtype=object), errors="coerce")
    places = pd.Categorical(labels, labels) if numbers.isna().any() else numbers
    heading = (counts.headings or ("",))[0]
    heights = Variable(typed_as("plot", "x", counts), as_column(counts))
    return [Variable(heading, as_column(places)), heights]


def _draw_scatter(ax: Axes, across: Variable, up: Variable, pen: Pen) -> None:
    pen.draw(ax, across.numbers(), up.numbers())
    if pen.type == "h" and across.column.kind == "factor":
        name_ticks(ax.xaxis, range(1, len(across.column.levels) + 1), across.column.levels)
    for axis, variable in ((ax.xaxis, across), (ax.yaxis, up)):
        if variable.column.kind == "date":
            from matplotlib import dates

            axis.set_major_locator(locator := dates.AutoDateLocator())
            axis.set_major_formatter(dates.ConciseDateFormatter(locator))


def _add_layers(ax: Axes, under: Callable[[], Any] | None, over: Callable[[], Any] | None) -> None:
    if under is not None:
        for marks in (*ax.collections, *ax.lines):
            marks.set_zorder(LAYER + 0.1)
        under()
    if over is not None:
        over()


@declare("MASS", visible=False, picture="starts", quotes=True, forwards=lambda: [plot_default])
def eqscplot(x: object, y: object = None, ratio: float = 1, **options: Any) -> Axes:
    """`plot` of `x` and `y` with its `options`, on which a unit up is `ratio` units across.

    Examples:
        >>> eqscplot(c(1, 2), c(1, 9)).get_aspect()
        1.0
    """
    return plot_default(x, y, asp=ratio, **options)
