"""Histograms and box plots, with R's breaks and hinges."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import as_colour, colours_of
from rstyle.graphics.coordinates import Variable, columns_of, formula_variables, is_formula
from rstyle.graphics.frames import fix_limits, name_ticks, set_titles, typed_as
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, texts_of
from rstyle.runtime import limits
from rstyle.runtime.arguments import match_arg, one_flag, one_integer
from rstyle.values.columns import as_column
from rstyle.values.lists import plain_list

Groups: TypeAlias = list[tuple[str, Floats]]

# A step of 1, 2, 5 or 10 is taken when the wished step is over this.
_ROUND_STEPS = {10: 7, 5: 2.8, 2: 1.4, 1: 0}
_WHISKER_REACH = 1.5


@declare("graphics", visible=False, picture="starts", quotes=True)
def hist(
    x: object,
    breaks: object = "Sturges",
    freq: bool | None = None,
    probability: bool = False,
    *,
    right: bool = True,
    col: object = "lightgray",
    main: object = None,
    xlim: object = None,
    ylim: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a histogram with R's bars.

    Args:
        x: The numbers. Missing ones are left out.
        breaks: The edges of the bars, or about how many bars to draw.
        freq: Show counts, and not densities. By default, when the bars are equally wide.
        probability: Show densities.
        right: A value on an edge counts in the bar to its left.
        col: The colour of the bars.
        main: The title. `xlim`, `ylim`, `xlab`, `ylab` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = hist(data("iris")["Sepal.Length"])
        >>> [int(bar.get_height()) for bar in ax.patches]
        [5, 27, 27, 30, 31, 18, 6, 6]
    """
    pass_over(hist, graphical, "labels")
    name = typed_as("hist", "x", x)
    if as_column(x).kind == "factor":
        raise TypeError(f"hist() needs numbers, and {name} is a factor: use barplot(table(x))")
    values = numbers_of(x, name)
    values = values[np.isfinite(values)]
    edges = _edges(values, breaks)
    counts, widths = _counts(values, edges, one_flag(right, "right")), np.diff(edges)
    counted = (not probability and np.allclose(widths, widths[0], atol=0)) if freq is None else freq
    heights = counts if counted else counts / widths / len(values)
    fills = colours_of(col, count=len(counts))
    ax = pages.new_axes(ax)
    ax.bar(edges[:-1], heights, widths, align="edge", color=fills, edgecolor="black", linewidth=0.8)
    ax.spines[["top", "right"]].set_visible(False)
    fix_limits(ax, xlim, ylim)
    set_titles(ax, f"Histogram of {name}", name, "Frequency" if counted else "Density")
    set_titles(ax, main, xlab, ylab)
    return ax


@declare("graphics", visible=False, picture="starts")
def boxplot(
    x: Any,
    *more: object,
    data: object = None,
    names: object = None,
    col: object = None,
    horizontal: bool = False,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a box with R's hinges and whiskers for each group of numbers.

    Args:
        x: A formula such as ``"y ~ group"``, a vector, a dict of vectors or a data frame.
        *more: More vectors, or the data frame of a formula.
        data: The data frame of a formula.
        names: The names under the boxes.
        col: The colour of each box.
        horizontal: Lay the boxes on their sides.
        main: The title. `xlab`, `ylab`, `ylim` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = boxplot("Sepal.Length ~ Species", data("iris"))
        >>> ax.get_xlabel(), ax.get_ylabel()
        ('Species', 'Sepal.Length')
    """
    pass_over(boxplot, graphical, "notch|varwidth|boxwex|outcol|outpch")
    titles: list[str | None] = [None, None]
    if is_formula(x):
        response, *factors = formula_variables(x, more[0] if more else data)
        groups = groups_of(response, factors)
        titles = [" : ".join(factor.name for factor in factors), response.name]
    else:
        groups = _given_groups(x, more)
    if names is not None:
        labels = texts_of(names, "names")
        if len(labels) != len(groups):
            raise ValueError(f"names must have {len(groups)} values, not {len(labels)}")
        groups = [(label, values) for label, (_, values) in zip(labels, groups, strict=True)]
    ax = pages.new_axes(ax)
    draw_boxes(ax, groups, col, one_flag(horizontal, "horizontal"))
    fix_limits(ax, *((ylim, None) if horizontal else (None, ylim)))
    set_titles(ax, None, *(titles[::-1] if horizontal else titles))
    set_titles(ax, main, xlab, ylab)
    return ax


def groups_of(response: Variable, factors: list[Variable]) -> Groups:
    """The response split by each combination of levels, with the first factor changing fastest."""
    columns = [factor.column.as_factor() for factor in reversed(factors)]
    shape = [len(column.levels) for column in columns]
    limits.PICTURE_BARS.check(math.prod(shape), " by ".join(factor.name for factor in factors))
    values, groups = response.numbers(), []
    for codes in np.ndindex(*shape):
        chosen = list(zip(columns, codes, strict=True))
        rows = np.logical_and.reduce([column.values == code for column, code in chosen])
        name = ".".join(column.levels[code] for column, code in reversed(chosen))
        groups.append((name, values[rows].ravel()))
    return groups


def box_statistics(values: Floats) -> dict[str, Any]:
    """Tukey's box, whose hinges are the medians of the halves and not numpy's quartiles."""
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return dict.fromkeys(("q1", "med", "q3", "whislo", "whishi"), np.nan) | {"fliers": []}
    half = (len(ordered) + 1) // 2
    low, high = np.median(ordered[:half]), np.median(ordered[-half:])
    reach = _WHISKER_REACH * (high - low)
    inside = (ordered >= low - reach) & (ordered <= high + reach)
    whiskers = {"whislo": ordered[inside][0], "whishi": ordered[inside][-1]}
    return {"q1": low, "med": np.median(ordered), "q3": high, "fliers": ordered[~inside]} | whiskers


def draw_boxes(ax: Axes, groups: Groups, col: object, horizontal: bool = False) -> None:
    """Draw a box for each group, at 1, 2 and so on."""
    from matplotlib import __version_info__

    if not groups:
        raise ValueError("there are no groups of numbers to draw boxes for")
    turned: dict[str, Any] = {"vert": not horizontal}
    if __version_info__ >= (3, 10):
        turned = {"orientation": "horizontal" if horizontal else "vertical"}
    parts = ax.bxp(
        [box_statistics(values) for _, values in groups],
        widths=0.7,
        patch_artist=True,
        medianprops={"color": "black", "linewidth": 2.2, "solid_capstyle": "butt"},
        whiskerprops={"linestyle": "dashed"},
        **turned,
    )
    fills = colours_of("lightgray" if col is None else col, count=len(groups))
    for box, fill in zip(parts["boxes"], fills, strict=True):
        box.set_facecolor(as_colour(fill))
    names = [name for name, _ in groups]
    name_ticks(ax.yaxis if horizontal else ax.xaxis, range(1, len(names) + 1), names)


def _given_groups(x: Any, more: tuple[object, ...]) -> Groups:
    if isinstance(x := plain_list(x), Mapping):
        return [(str(name), numbers_of(values, str(name))) for name, values in x.items()]
    if getattr(x, "ndim", 1) == 2:
        return [(column.name, column.numbers()) for column in columns_of(x)]
    vectors = enumerate((x, *more), start=1)
    return [(str(position) if more else "", numbers_of(one, "x")) for position, one in vectors]


def _edges(values: Floats, breaks: object) -> Floats:
    if not len(values):
        raise ValueError("hist() needs at least one finite number in x")
    if isinstance(breaks, str):
        match_arg(breaks.capitalize(), ["Sturges"], "breaks")
        breaks = math.ceil(math.log2(len(values)) + 1)
    edges = np.unique(numbers_of(breaks, "breaks"))
    if len(edges) < 2:
        wished = one_integer(breaks, "breaks", at_least=1)
        limits.PICTURE_BARS.check(wished, "breaks")
        return round_edges(values.min(), values.max(), wished)
    limits.PICTURE_BARS.check(len(edges) - 1, "breaks")
    return edges


def round_edges(low: float, high: float, wished: int) -> Floats:
    """Multiples of a round step that cover the range in about that many bars."""
    rough = (high - low) / wished or abs(high) or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = power * next(size for size, least in _ROUND_STEPS.items() if rough > least * power)
    first, last = math.floor(low / step + 1e-7), math.ceil(high / step - 1e-7)
    return np.linspace(min(first, last - 1), last, max(last - first, 1) + 1) * float(step)


def _counts(values: Floats, edges: Floats, right: bool) -> Floats:
    # A value that is on an edge but for rounding counts as on it.
    slack = 1e-7 * np.median(np.diff(edges))
    shifted = edges + (slack if right else -slack)
    shifted[[0, -1]] = edges[0] - slack, edges[-1] + slack
    counts = np.histogram(values, shifted)[0]
    if counts.sum() < len(values):
        raise ValueError(f"breaks must cover x, which runs from {values.min()} to {values.max()}")
    return counts.astype(float)
