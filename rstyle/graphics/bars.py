"""Bar charts."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import class_colour, colours_of
from rstyle.graphics.coordinates import Variable, columns_of
from rstyle.graphics.frames import add_legend_beside, fix_limits, name_ticks, set_titles, swatches
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, texts_of
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag
from rstyle.values import marks

_GAP = 0.2  # With bars of width 1, this puts each where R does, for `text` and `lines`.


@declare("graphics", visible=False, picture="starts")
def barplot(
    height: object,
    *,
    names_arg: object = None,
    legend_text: object = None,
    beside: bool = False,
    horiz: bool = False,
    col: object = None,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a bar for each value of a vector, or a stack for each column of a matrix or table.

    Args:
        height: The values.
        names_arg: The names under the bars, in place of those of `height`.
        legend_text: Names for the rows of a matrix, or True for its own.
        beside: Put a column's bars side by side, and not on top of each other.
        horiz: Lay the bars on their sides.
        col: The colour of each bar of a vector, or each row of a matrix.
        main: The title. `sub`, `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = barplot(table(data("iris").Species))
        >>> [label.get_text() for label in ax.get_xticklabels()]
        ['setosa', 'versicolor', 'virginica']
    """
    pass_over(barplot, graphical, "space|width|axisnames|args_legend")
    heights, row_names, names = _heights(height)
    limits.PICTURE_BARS.check(heights.size, "height", "count the values first, with table()")
    if names_arg is not None:
        names = texts_of(names_arg, "names_arg")
    if names and len(names) != heights.shape[1]:
        raise ValueError(f"names_arg must have {heights.shape[1]} names, not {len(names)}")
    ax = pages.new_axes(ax)
    fills = _fills(col, heights.shape)
    centres = _draw_bars(ax, heights, fills, one_flag(beside, "beside"), one_flag(horiz, "horiz"))
    if legend_text is not None and legend_text is not False:
        own_names = row_names if len(heights) > 1 else names
        keys = own_names if legend_text is True else texts_of(legend_text, "legend_text")
        _add_key(ax, fills[:, 0] if len(heights) > 1 else fills[0], keys)
    name_ticks(ax.yaxis if horiz else ax.xaxis, centres[: len(names)].tolist(), names)
    fix_limits(ax, xlim, ylim)
    set_titles(ax, main, xlab, ylab, sub)
    return ax


def draw_shares(ax: Axes, across: Variable, up: Variable, col: object) -> None:
    """For each level of one factor, the shares of the levels of another."""
    shape = len(up.column.levels), len(across.column.levels)
    limits.PICTURE_BARS.check(shape[0] * shape[1], f"{up.name} by {across.name}")
    known = ~(across.column.missing() | up.column.missing())
    counts = np.zeros(shape)
    np.add.at(counts, (up.column.values[known], across.column.values[known]), 1)
    fills = _fills(col, shape)
    centres = _draw_bars(ax, counts / np.maximum(counts.sum(axis=0), 1), fills, False, False)
    _add_key(ax, fills[:, 0], list(up.column.levels))
    name_ticks(ax.xaxis, centres.tolist(), across.column.levels)


def _heights(height: Any) -> tuple[Floats, list[str], list[str]]:
    """The values with a column for each name under the axis, and the row and column names."""
    dimensions = getattr(height, "ndim", 1)
    if dimensions > 2:
        raise ValueError(f"height must be a vector or a matrix, not {dimensions}-dimensional")
    if isinstance(height, pd.Series | pd.DataFrame):
        # Unlike R's, a Series from pandas itself (`value_counts`) has names and no mark of it.
        named = marks.has_names(height) or not isinstance(height.index, pd.RangeIndex)
        labels = [[str(label) for label in axis] if named else [] for axis in height.axes]
    else:
        labels = [list(names or ()) for names in getattr(height, "dimnames", (None, None))]
    if dimensions == 2:
        return np.column_stack([one.numbers() for one in columns_of(height)]), labels[0], labels[1]
    return numbers_of(height, "height")[np.newaxis], [], labels[0]


def _fills(col: object, shape: tuple[int, ...]) -> Floats:
    """The colour of each bar, in an array of the heights' shape."""
    rows, columns = shape
    if rows == 1:
        return colours_of("gray75" if col is None else col, count=columns)[np.newaxis]
    own = np.array([class_colour(row) for row in range(rows)])
    by_row = own if col is None else colours_of(col, count=rows)
    return np.repeat(by_row[:, np.newaxis], columns, axis=1)


def _draw_bars(ax: Axes, heights: Floats, fills: Floats, beside: bool, horiz: bool) -> Floats:
    """Draw the bars, and give the centre of each column."""
    rows, columns = heights.shape
    grouped = beside and rows > 1
    gap, width = (1, rows) if grouped else (_GAP, 1)
    starts = gap + np.arange(columns, dtype=float) * (gap + width)
    bases = np.nancumsum(heights, axis=0) - np.nan_to_num(heights)
    draw = ax.barh if horiz else ax.bar
    for row in range(rows):
        centres, base = (starts + row + 0.5, 0) if grouped else (starts + 0.5, bases[row])
        draw(centres, heights[row], 1, base, color=fills[row], edgecolor="black", linewidth=0.8)
    if (heights % 1 == 0).all():
        ax.locator_params("x" if horiz else "y", integer=True)
    ax.spines[["top", "right"]].set_visible(False)
    return starts + width / 2


def _add_key(ax: Axes, fills: Floats, names: list[str]) -> None:
    add_legend_beside(ax, swatches(fills[: len(names)]), names[: len(fills)])
