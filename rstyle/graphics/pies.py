"""Shares as slices of a circle: `pie` and `fourfoldplot`."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.bars import named_matrix
from rstyle.graphics.colours import colour_of, colours_of
from rstyle.graphics.frames import (
    fix_limits,
    name_ticks,
    set_titles,
)
from rstyle.graphics.lettering import literal
from rstyle.graphics.looks import FONT_SIZE
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import numbers_of, pass_over, texts_of
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag, one_number

_SLICE_COLOURS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


@declare("graphics", visible=False, picture="starts")
def pie(
    x: object,
    labels: object = None,
    *,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    col: object = _SLICE_COLOURS,
    border: object = 1,
    cex: float = 1,
    main: object = None,
    sub: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a pie chart.

    Args:
        x: The size of each slice.
        labels: Their names, in place of those of `x`.
        radius: That of the pie, in a picture that runs from -1 to 1.
        clockwise: The direction in which the slices follow each other.
        init_angle: Where the first starts, in degrees: by default 0, or 90 if `clockwise`.
        col: The colour of each.
        border: The colour of their edges.
        cex: The size of their names.
        main: The title. `sub` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> [name.get_text() for name in pie(c(yes=3, no=1)).texts]
        ['yes', 'no']
    """
    pass_over(pie, graphical)
    sizes, own = numbers_of(x, "x"), named_matrix(x, "x")[2]
    limits.PICTURE_BARS.check(len(sizes), "x", "count the values first, with table()")
    if not ((sizes >= 0).all() and 0 < sizes.sum() < np.inf):
        raise ValueError("x must hold finite numbers from 0, not all of which are 0")
    names = texts_of((own or range(1, len(sizes) + 1)) if labels is None else labels, "labels")
    is_clockwise = one_flag(clockwise, "clockwise")
    start = 90 * is_clockwise if init_angle is None else one_number(init_angle, "init_angle")
    ax = pages.bare_axes(ax)
    ax.pie(
        sizes,
        labels=(names + [""] * len(sizes))[: len(sizes)],
        colors=colours_of(col, count=len(sizes)).tolist(),
        radius=one_number(radius, "radius", above=0),
        startangle=start,
        counterclock=not is_clockwise,
        wedgeprops={"edgecolor": colour_of(border, "border"), "linewidth": 0.8},
        textprops={"size": FONT_SIZE * one_number(cex, "cex"), **literal("".join(names))},
    )
    fix_limits(ax, (-1, 1), (-1, 1))
    set_titles(ax, main, sub=sub)
    return ax


@declare("graphics", visible=False, picture="starts", ignores=("conf.level", "space"))
def fourfoldplot(
    x: Any,
    color: object = ("#99CCFF", "#6699CC"),
    *,
    margin: object = (1, 2),
    main: object = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a table `x` of 2 by 2 as quarters of a circle, without R's rings of confidence.

    Args:
        color: The colours of the smaller diagonal, and of the larger.
        margin: The areas are shares of the rows for 1, of the columns for 2, or of both.
        main: The title. `ax` is as in `plot_default`.

    Examples:
        >>> len(fourfoldplot(table(data("mtcars")[["vs", "am"]])).patches)
        4
    """
    from matplotlib.patches import Wedge

    counts, rows, columns = named_matrix(x, "x")
    if counts.shape != (2, 2):
        raise ValueError(f"x must be a table of 2 by 2, not of shape {counts.shape}")
    ways, fills = numbers_of(margin, "margin"), colours_of(color, "color", 2)
    diagonals = np.sqrt(counts * counts[::-1, ::-1])  # Equal margins leave only the odds ratio.
    sizes = diagonals if len(ways) > 1 else counts
    shares = sizes / sizes.sum(axis=int(ways[0] == 1), keepdims=True).clip(1e-300)
    ax = pages.new_axes(ax)
    for (row, column), start in zip(np.ndindex(2, 2), (90, 0, 180, 270), strict=True):
        fill = fills[int(diagonals[row, column] >= diagonals.max())]
        ax.add_patch(
            Wedge((0, 0), shares[row, column] ** 0.5, start, start + 90, fc=fill, ec="black")
        )
        ax.text(1.8 * column - 0.9, 0.9 - 1.8 * row, f"{counts[row, column]:g}", ha="center")
    ax.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), aspect=1)
    name_ticks(ax.xaxis, [-0.5, 0.5][: len(columns)], columns)
    name_ticks(ax.yaxis, [0.5, -0.5][: len(rows)], rows)
    set_titles(ax, main, *(getattr(x, "headings", None) or ("", ""))[::-1])
    return ax
