"""`plot` of data, and `pairs`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import Table
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.bars import barplot, draw_shares
from rstyle.graphics.coordinates import Variable, as_points, is_formula, variables_of
from rstyle.graphics.distributions import draw_boxes, groups_of
from rstyle.graphics.frames import fix_limits, inches_across, set_titles
from rstyle.graphics.lettering import literal
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.symbols import Pen
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_number, shown


@declare("graphics", visible=False, picture="starts", quotes=True)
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
    col: object = None,
    pch: object = 1,
    cex: object = 1,
    lty: object = 1,
    lwd: object = 1,
    bg: object = 0,
    asp: float | None = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of vectors, a matrix, a data frame, a table or a formula.

    Numbers give points or lines, and three or more columns of a data frame give `pairs`. A table
    or a lone factor gives bars, numbers by a factor give boxes, and two factors give shares.

    Args:
        x: The x of the points, their y if it stands alone, columns, or a formula ``"y ~ x"``.
        y: The y of the points, or the data frame of a formula.
        log: ``"x"``, ``"y"`` or ``"xy"``: the axes that have a log scale.
        sub: A subtitle, under the x axis.
        data: The data frame of a formula.
        bg: The fill of symbols 21 to 25.
        asp: The length of a unit of y over that of a unit of x.
        type: As in `plot`, like the other arguments.

    Examples:
        >>> cost = 10 ** seq(-1, 2)
        >>> plot(cost, c(0.3, 0.1, 0.1, 0.2), type="b", log="x").get_xscale()
        'log'
    """
    pass_over(plot_default, graphical)
    if not (pd.api.types.is_list_like(x) or pd.api.types.is_scalar(x)):
        raise TypeError(f"plot() has no picture of a {x.__class__.__name__}")
    if isinstance(x, Table):
        return barplot(x, col=col, main=main, sub=sub, xlab=xlab, ylab=ylab, ylim=ylim, ax=ax)
    variables = variables_of("plot", x, y, data)
    pen = Pen(type, 1 if col is None else col, pch, cex, lty, lwd, bg)
    if len(variables) > 2 and is_formula(x):
        raise ValueError(f"plot() takes a formula with one variable on each side, not {x!r}")
    if len(variables) > 2 and hasattr(x, "columns"):
        return _draw_pairs(variables, pen, main, ax)
    across, up = as_points(variables)
    if len(variables) == 1 and up.column.kind == "factor":
        counted = Table(up.column.level_counts(), (up.column.levels,))
        return barplot(counted, col=col, main=main, sub=sub, xlab=xlab, ylab=ylab, ax=ax)

    ax = pages.new_axes(ax)
    _set_scales(ax, log, asp)
    # Asking for lines shows that points are wanted, even of a factor.
    if across.column.kind != "factor" or type != "p":
        _draw_scatter(ax, across, up, pen)
    elif up.column.kind == "factor":
        draw_shares(ax, across, up, col)
    else:
        draw_boxes(ax, groups_of(up, [across]), col)
    fix_limits(ax, xlim, ylim)
    set_titles(ax, xlab=across.name, ylab=up.name)
    set_titles(ax, main, xlab, ylab, sub)
    return ax


@declare("graphics", visible=False, picture="starts")
def pairs(
    x: object,
    data: object = None,
    *,
    main: object = None,
    col: object = 1,
    pch: object = 1,
    cex: object = 1,
    bg: object = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw each column against each other one.

    Args:
        x: A data frame, a matrix, or a formula such as ``"y ~ a + b"``.
        data: The data frame of a formula.
        main: The title.
        col: The colour of each row's points.
        pch: Their symbol.
        cex: Their size.
        bg: The fill of symbols 21 to 25.
        ax: Where to draw, in place of a new picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Returns:
        The Axes whose ``child_axes`` are the panels.

    Examples:
        >>> iris = data("iris")
        >>> len(pairs(iris.iloc[:, :3], col=iris.Species).child_axes)
        9
    """
    pass_over(pairs, graphical)
    variables = variables_of("pairs", x, None, data)
    if len(variables) < 2:
        raise ValueError(f"pairs() needs at least two columns, and x has {len(variables)}")
    return _draw_pairs(variables, Pen("p", col, pch, cex, bg=bg), main, ax)


def _set_scales(ax: Axes, log: str, asp: float | None) -> None:
    if log not in ("", "x", "y", "xy", "yx"):
        raise ValueError(f"log must be '', 'x', 'y' or 'xy', not {shown(log)}")
    ax.set(**{f"{axis}scale": "log" for axis in log})
    if asp is not None:
        ax.set_aspect(one_number(asp, "asp", above=0))


def _draw_scatter(ax: Axes, across: Variable, up: Variable, pen: Pen) -> None:
    pen.draw(ax, across.numbers(), up.numbers())
    for axis, variable in ((ax.xaxis, across), (ax.yaxis, up)):
        if variable.column.kind == "date":
            from matplotlib import dates

            axis.set_major_locator(locator := dates.AutoDateLocator())
            axis.set_major_formatter(dates.ConciseDateFormatter(locator))


def _draw_pairs(variables: list[Variable], pen: Pen, main: object, ax: Axes | None) -> Axes:
    count = len(variables)
    limits.PICTURE_PANELS.check(count**2, f"a picture of {count} columns", "choose fewer columns")
    ax = pages.new_axes(ax)
    ax.set_axis_off()
    side, gap = 1 / count, 0.012
    longest = max(len(variable.name) for variable in variables)
    name_size = min(11, 95 * inches_across(ax) * side / max(longest, 1))
    for row, column in np.ndindex(count, count):
        panel = ax.inset_axes((column * side, 1 - (row + 1) * side, side - gap, side - gap))
        across, up = variables[column], variables[row]
        if row == column:
            Pen("n").draw(panel, across.numbers(), up.numbers())
            look: dict[str, Any] = {"ha": "center", "va": "center", "size": name_size} | literal(
                up.name
            )
            panel.text(0.5, 0.5, up.name, transform=panel.transAxes, **look)
        else:
            pen.draw(panel, across.numbers(), up.numbers(), scale=min(1, 2.6 / count))
        fix_limits(panel)
        panel.locator_params(nbins=4)
        panel.tick_params(labelsize=min(9, 36 / count))
        panel.xaxis.set_visible(row == count - 1)
        panel.yaxis.set_visible(column == 0)
    set_titles(ax, main)
    return ax
