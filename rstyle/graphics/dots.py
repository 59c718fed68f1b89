"""Pictures with a dot for each value: `stripchart` and `dotchart`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.bars import named_matrix
from rstyle.graphics.boxes import frame_groups, groups_in, places_of
from rstyle.graphics.colours import colours_of
from rstyle.graphics.frames import fix_limits, name_ticks, set_titles
from rstyle.graphics.looks import FONT_SIZE
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over, recycled, texts_of
from rstyle.graphics.symbols import Pen
from rstyle.runtime import limits
from rstyle.runtime.arguments import match_arg, one_flag, one_number
from rstyle.streams.distributions import runif
from rstyle.values.columns import as_column

_STACK_STEP = 0.12  # Of the distance between groups, for an `offset` of 1.
_NAMES_POINTS = 260  # The height that the names of a dot chart share.


@declare("graphics", visible=False, picture="starts", random=True, among_columns=("subset",))
def stripchart(
    x: object,
    data: object = None,
    *,
    subset: object = None,
    method: str = "overplot",
    jitter: float = 0.1,
    offset: float = 1 / 3,
    vertical: bool = False,
    group_names: object = None,
    add: bool = False,
    at: object = None,
    xlim: object = None,
    ylim: object = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    pch: object = 0,
    col: object = 1,
    cex: object = None,
    bg: object = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw each group of numbers as points along a line.

    Args:
        x: As in `boxplot`, like `data`, `subset`, `add` and `at`.
        method: What to do with equal values: ``"overplot"``, ``"jitter"`` or ``"stack"``.
        jitter: How far ``"jitter"`` moves points at most. It draws from the random stream.
        offset: How far apart ``"stack"`` puts them.
        vertical: Stand the lines upright.
        group_names: The names of the groups.
        pch: The symbol of each group.
        col: The colour of each group.
        main: The title. `xlim`, `ylim`, `xlab`, `ylab`, `cex`, `bg` and `ax` are as in
            `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> stripchart("Sepal.Width ~ Species", data("iris"), method="stack").get_xlabel()
        'Sepal.Width'
    """
    pass_over(stripchart, graphical)
    method = match_arg(method, ["overplot", "jitter", "stack"], "method")
    groups, (_, measure) = groups_in(x, (), data, subset, group_names)
    places, symbols = places_of(groups, at), recycled(as_column(pch).values, len(groups), "pch")
    inks = colours_of(col, count=len(groups))
    ax = pages.axes_for("stripchart", ax, add)
    for group, place, symbol, ink in zip(groups, places, symbols, inks, strict=True):
        # Only a formula drops missing values before R draws for them.
        values = group.values[~np.isnan(group.values)] if measure else group.values
        shifts = np.zeros(len(values))
        if method == "jitter":
            shifts = runif(len(values), -jitter, jitter).values
        elif method == "stack":
            earlier = pd.Series(values).groupby(values).cumcount().to_numpy()
            shifts = earlier * one_number(offset, "offset") * _STACK_STEP
        across, up = (place + shifts, values)[:: 1 if one_flag(vertical, "vertical") else -1]
        pen = Pen.of("p", pch=symbol, cex=cex, bg=bg)
        pen.draw_points(ax, across, up, np.tile(ink, (len(values), 1)))
    if not add:
        ends = (xlim, ylim) if vertical else (ylim, xlim)
        frame_groups(ax, groups, places, ("", measure), not vertical, *ends)
        set_titles(ax, main, xlab, ylab)
    return ax


@declare("graphics", visible=False, picture="starts", lacks=("gdata",))
def dotchart(
    x: object,
    labels: object = None,
    groups: object = None,
    *,
    cex: float = 1,
    pch: object = 21,
    bg: object = "white",
    color: object = 1,
    lcolor: object = "gray",
    xlim: object = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw each value as a dot on a line of its own, the first at the bottom.

    Args:
        x: A vector, or a matrix whose columns are groups.
        labels: The name of each line, in place of those of `x`.
        groups: A factor that puts the values of a vector under headings.
        cex: The size of the dots and of their names.
        color: The colour of each dot.
        lcolor: The colour of the lines.
        main: The title. `pch`, `bg`, `xlim`, `xlab`, `ylab` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> [name.get_text() for name in dotchart(c(a=2, b=5)).get_yticklabels()]
        ['a', 'b']
    """
    pass_over(dotchart, graphical, "gcolor|gpch|pt_cex|offset")
    table, row_names, headings = named_matrix(x, "x")
    values = table.ravel(order="F")
    limits.PICTURE_BARS.check(len(values), "x")
    codes = np.repeat(np.arange(table.shape[1]), len(table))
    if getattr(x, "ndim", 1) == 1:
        factor = as_column("" if groups is None else groups, "groups").as_factor()
        row_names, headings = headings, list(factor.levels)
        codes = recycled(factor.values, len(values), "groups")
    names = (row_names if labels is None else texts_of(labels, "labels")) or [""]
    # The first group is at the top, and each leaves a line for its heading and a blank one.
    places = np.argsort(-codes, kind="stable").argsort() + 1.0 + 2 * (codes.max() - codes)
    tops = {
        places[codes == code].max() + 1: heading
        for code, heading in enumerate(headings)
        if heading and code in codes
    }
    ax = pages.new_axes(ax)
    guides = Pen("l", lcolor, lty="dotted", lwd=0.7).line()
    ax.hlines(places, 0, 1, transform=ax.get_yaxis_transform(), **guides)
    Pen.of("p", col=color, pch=pch, cex=cex, bg=bg).draw(ax, values, places)
    words = [*recycled(np.array(names, object), len(values), "labels"), *tops.values()]
    name_ticks(ax.yaxis, [*places, *tops], words)
    height = max([places.max(), *tops])
    size = min(FONT_SIZE * one_number(cex, "cex"), _NAMES_POINTS / height)
    ax.tick_params(axis="y", length=0, labelsize=size)
    for heading in ax.get_yticklabels()[len(values) :]:
        heading.set_fontweight("bold")
    fix_limits(ax, xlim, (0.5, height + 0.5))
    set_titles(ax, main, xlab, ylab)
    return ax
