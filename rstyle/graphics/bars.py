"""Bar charts."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.groups import tapply
from rstyle.base.tables import table
from rstyle.base.totals import rsum
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import class_colour, colour_of, colours_of
from rstyle.graphics.coordinates import Variable, columns_of, formula_variables, is_formula
from rstyle.graphics.frames import add_legend_beside, fix_limits, name_ticks, set_titles, swatches
from rstyle.graphics.looks import FONT_SIZE
from rstyle.graphics.pages import Axes
from rstyle.graphics.palettes.ranges import gray_colors
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, recycled, texts_of
from rstyle.graphics.results import DrawnMatrix, DrawnVector, only_computes
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values import marks
from rstyle.values.arrays import Vector
from rstyle.values.factor import Factor
from rstyle.values.lists import List

_GAP, _GROUP_GAPS = 0.2, (0, 1)  # In widths of a bar.


@declare("graphics", visible=False, visible_if=only_computes, picture="starts")
def barplot(
    height: object,
    width: object = 1,
    space: object = None,
    *,
    data: object = None,
    names_arg: object = None,
    legend_text: object = None,
    beside: bool = False,
    horiz: bool = False,
    col: object = None,
    border: object = 1,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    cex_names: float | None = None,
    plot: bool = True,
    add: bool = False,
    ax: Axes | None = None,
    **graphical: Any,
) -> DrawnMatrix | DrawnVector:
    """Draw a bar for each value of a vector, or a stack for each column of a matrix or table.

    Args:
        height: The values, or a formula such as ``"y ~ group"`` or ``"y ~ part + group"``.
        width: The width of each bar, or the formula's data.
        space: The gap before each, in widths. With `beside` it may be two: within a group, and
            between groups.
        data: The formula's data, by name.
        names_arg: The names under the bars, in place of those of `height`.
        legend_text: Names for the rows of a matrix, or True for its own.
        beside: Put a column's bars side by side, and not on top of each other.
        horiz: Lay the bars on their sides.
        col: The colour of each bar of a vector, or each row of a matrix.
        border: The colour of their edges.
        cex_names: The size of the names.
        plot: Whether to draw anything.
        add: Add the bars to the current picture.
        main: The title. `sub`, `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot`.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        Where the bars stand, for `text` and `lines`. It has the attributes of the Axes too.

    Examples:
        >>> ax = barplot(table(data("iris").Species))
        >>> [label.get_text() for label in ax.get_xticklabels()]
        ['setosa', 'versicolor', 'virginica']
    """
    pass_over(barplot, graphical, "axisnames|args_legend|offset")
    if is_formula(height):
        data, width = (width, 1) if isinstance(width, pd.DataFrame) else (data, width)
        response, *groups = formula_variables(str(height), data)
        height = _by_groups(response, groups)
        own = [groups[-1].name, response.name][:: -1 if horiz else 1]
        xlab, ylab = own[0] if xlab is None else xlab, own[1] if ylab is None else ylab
    heights, row_names, names = named_matrix(height, "height")
    limits.PICTURE_BARS.check(heights.size, "height", "count the values first, with table()")
    is_matrix = getattr(height, "ndim", 1) == 2
    is_grouped = one_flag(beside, "beside") and is_matrix
    centres, widths = _places(heights.shape, width, space, is_grouped)
    result: DrawnMatrix | DrawnVector = DrawnMatrix(centres if is_matrix else centres.T)
    if is_matrix and not is_grouped:
        result = DrawnVector(centres[0])
    if not one_flag(plot, "plot"):
        return result
    names = names if names_arg is None else texts_of(names_arg, "names_arg")
    if len(names) not in (0, heights.shape[1], centres.size):
        raise ValueError(f"names_arg must have {heights.shape[1]} names, not {len(names)}")
    ax = pages.axes_for("barplot", ax, add)
    has_key = legend_text is not None and legend_text is not False
    fills = _fills(col, heights.shape, is_grouped, has_key)
    look: dict[str, Any] = {"edgecolor": colour_of(border, "border"), "linewidth": 0.8}
    draw = ax.barh if one_flag(horiz, "horiz") else ax.bar
    bases = (np.nancumsum(heights, axis=0) - np.nan_to_num(heights)) * (not is_grouped)
    for row, (places, sizes, lengths, base) in enumerate(
        zip(*np.broadcast_arrays(centres, widths, heights, bases), strict=True)
    ):
        draw(places, lengths, sizes, base, color=fills[row], **look)
    if has_key:
        own_names = row_names if len(heights) > 1 else names
        keys = own_names if legend_text is True else texts_of(legend_text, "legend_text")
        _add_key(ax, fills[:, 0] if len(heights) > 1 else fills[0], keys)
    if add:
        return result.on(ax)
    along = ax.yaxis if horiz else ax.xaxis
    if (heights % 1 == 0).all() and ax.get_xscale() == ax.get_yscale() == "linear":
        ax.locator_params("x" if horiz else "y", integer=True)
    ax.spines[["top", "right"]].set_visible(False)
    named = centres.T.ravel() if len(names) == centres.size else centres.mean(axis=0)
    name_ticks(along, named[: len(names)].tolist(), names)
    if cex_names is not None:
        along.set_tick_params(labelsize=FONT_SIZE * one_number(cex_names, "cex_names"))
    fix_limits(ax, xlim, ylim)
    set_titles(ax, main, xlab, ylab, sub)
    return result.on(ax)


def _by_groups(response: Variable, groups: list[Variable]) -> Any:
    factors = List([Factor.of(each.column.as_factor()) for each in groups])
    if not groups or table(*factors.values()).values.max() > 1:
        raise ValueError('the formula must be like "y ~ group", with one row for each bar')
    return tapply(Vector(response.numbers()), factors, rsum)


def named_matrix(height: Any, name: str) -> tuple[Floats, list[str], list[str]]:
    """A matrix, or a vector as its one row; and the names of the rows and of the columns."""
    dimensions = getattr(height, "ndim", 1)
    if dimensions > 2:
        raise ValueError(f"{name} must be a vector or a matrix, not {dimensions}-dimensional")
    if isinstance(height, pd.Series | pd.DataFrame):
        # Unlike R's, a Series from pandas itself (`value_counts`) has names and no mark of it.
        named = marks.has_names(height) or not isinstance(height.index, pd.RangeIndex)
        labels = [[str(label) for label in axis] if named else [] for axis in height.axes]
    else:
        labels = [list(names or ()) for names in getattr(height, "dimnames", (None, None))]
    if dimensions == 2:
        return np.column_stack([one.numbers() for one in columns_of(height)]), labels[0], labels[1]
    return numbers_of(height, name)[np.newaxis], [], labels[0]


def _fills(col: object, shape: tuple[int, ...], is_grouped: bool, has_key: bool) -> Floats:
    """The colour of each bar, in an array of the heights' shape."""
    rows, columns = shape
    if rows == 1 or (is_grouped and col is not None):
        each = colours_of("gray" if col is None else col, count=rows * columns)
        return each.reshape(columns, rows, 4).swapaxes(0, 1)
    if col is None and has_key:
        by_row = np.array([class_colour(row) for row in range(rows)])
    else:  # A legend that the user adds names R's greys.
        by_row = colours_of(gray_colors(rows) if col is None else col, count=rows)
    return np.repeat(by_row[:, np.newaxis], columns, axis=1)


def _places(
    shape: tuple[int, ...], width: object, space: object, is_grouped: bool
) -> tuple[Floats, Floats]:
    """The centres and the widths of the bars, with a row for each bar of a group."""
    rows, columns = shape[0] if is_grouped else 1, shape[1]
    given = numbers_of(width, "width")
    gaps = numbers_of((_GROUP_GAPS if is_grouped else _GAP) if space is None else space, "space")
    if is_grouped and len(gaps) == 2:
        gaps = np.array([gaps[1], *[gaps[0]] * (rows - 1)])
    widths = recycled(
        recycled(given, rows, "width") if is_grouped else given, rows * columns, "width"
    )
    ends = np.cumsum(recycled(gaps, rows * columns, "space") * given.mean() + widths)
    return (ends - widths / 2).reshape(columns, rows).T, widths.reshape(columns, rows).T


def _add_key(ax: Axes, fills: Floats, names: list[str]) -> None:
    add_legend_beside(ax, swatches(fills[: len(names)]), names[: len(fills)])
