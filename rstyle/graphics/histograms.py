"""Histograms, with R's breaks."""

import math
from types import MappingProxyType
from typing import Any

import numpy as np

from rstyle.base.functions import is_callable
from rstyle.base.statistics import IQR, sd
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colours_of
from rstyle.graphics.frames import fix_limits, set_titles, typed_as
from rstyle.graphics.lettering import literal
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, texts_of
from rstyle.graphics.results import DrawnList, only_computes
from rstyle.runtime import limits
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.lists import ClassedList

# A step of 1, 2, 5 or 10 is taken when the wished step is over this.
_ROUND_STEPS = {10: 7, 5: 2.8, 2: 1.4, 1: 0}


class Histogram(DrawnList, ClassedList):
    """The ``breaks``, ``counts``, ``density``, ``mids``, ``xname`` and ``equidist`` of `hist`."""

    r_classes = ("histogram",)
    attributes = MappingProxyType({"class": Vector(r_classes)})


@declare("graphics", visible=False, visible_if=only_computes, picture="starts", quotes=True)
def hist(
    x: object,
    breaks: object = "Sturges",
    freq: bool | None = None,
    probability: bool = False,
    *,
    include_lowest: bool = True,
    right: bool = True,
    col: object = "lightgray",
    border: object = 1,
    main: object = ...,
    sub: object = None,
    xlim: object = None,
    ylim: object = None,
    xlab: object = None,
    ylab: object = None,
    plot: bool = True,
    labels: object = False,
    nclass: int | None = None,
    add: bool = False,
    ax: Axes | None = None,
    **graphical: Any,
) -> Histogram:
    """Draw a histogram with R's bars.

    Args:
        x: The numbers. Missing ones are left out.
        breaks: The edges of the bars, about how many bars to draw, or a rule for that number:
            ``"Sturges"``, ``"Scott"``, ``"FD"`` or a function of `x`.
        freq: Show counts, and not densities. By default, when the bars are equally wide.
        probability: Show densities.
        include_lowest: A value on the first edge counts too, or on the last if not `right`.
        right: A value on an edge counts in the bar to its left.
        col: The colour of the bars.
        border: The colour of their edges.
        main: The title, or None for none.
        sub: As in `plot_default`, like `xlim`, `ylim`, `xlab`, `ylab` and `ax`.
        plot: Whether to draw anything.
        labels: Text above each bar, or True for its height.
        nclass: About how many bars to draw, in place of `breaks`.
        add: Add the bars to the current picture.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        R's list, with ``breaks``, ``counts``, ``density`` and ``mids``. It has the attributes of
        the Axes too.

    Examples:
        >>> hist(data("iris")["Sepal.Length"]).r.counts
        [1]  5 27 27 30 31 18  6  6
    """
    pass_over(hist, graphical)
    name = typed_as("hist", "x", x)
    if as_column(x).kind == "factor":
        raise TypeError(f"hist() needs numbers, and {name} is a factor: use barplot(table(x))")
    values = numbers_of(x, name)
    values = values[np.isfinite(values)]
    edges = edges_of(values, breaks if nclass is None else nclass)
    counts, widths = _counts(values, edges, right, include_lowest), np.diff(edges)
    histogram = Histogram.named(
        breaks=Vector(edges),
        counts=Vector(Cells(counts, "integer")),
        density=Vector(counts / (len(values) * widths)),
        mids=Vector((edges[:-1] + edges[1:]) / 2),
        xname=name,
        equidist=bool(np.ptp(widths) < 1e-7 * np.ptp(edges)),
    )
    if not one_flag(plot, "plot"):
        return histogram
    freq = False if probability and freq is None else freq
    main = None if main is ... else "" if main is None else main
    titles = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab, "xlim": xlim, "ylim": ylim}
    return histogram.on(plot_histogram(histogram, freq, col, border, labels, add, ax, **titles))


def plot_histogram(
    x: Histogram,
    freq: bool | None = None,
    col: object = "lightgray",
    border: object = 1,
    labels: object = False,
    add: bool = False,
    ax: Axes | None = None,
    *,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    **graphical: Any,
) -> Axes:
    """`plot` of what `hist` returned, with its arguments."""
    pass_over(plot_histogram, graphical)
    is_counted = one_flag(x["equidist"] if freq is None else freq, "freq")
    edges = numbers_of(x["breaks"], "breaks")
    heights = numbers_of(x["counts" if is_counted else "density"], "the heights")
    fills, inks = colours_of(col, count=len(heights)), colours_of(border, "border", len(heights))
    ax = pages.axes_for("hist", ax, add)
    look: dict[str, Any] = {"color": fills, "edgecolor": inks, "linewidth": 0.8}
    bars = ax.bar(edges[:-1], heights, np.diff(edges), align="edge", **look)
    if as_column(labels, "labels").kind != "logical":
        words = texts_of(labels, "labels")
        ax.bar_label(bars, words[: len(bars)], **literal("".join(words)))
    elif one_flag(labels, "labels"):
        ax.bar_label(bars, texts_of(heights.round(3), "labels"))
    if not add:
        ax.spines[["top", "right"]].set_visible(False)
        fix_limits(ax, xlim, ylim)
        name = str(x["xname"])
        set_titles(ax, f"Histogram of {name}", name, "Frequency" if is_counted else "Density")
        set_titles(ax, main, xlab, ylab, sub)
    return ax


@declare("MASS", visible=False, picture="starts", quotes=True)
def truehist(
    data: object,
    nbins: object = "Scott",
    h: float | None = None,
    *,
    breaks: object = None,
    prob: bool = True,
    col: object = "cyan",
    **options: Any,
) -> Axes:
    """Draw a histogram whose area is 1.

    Args:
        data: The numbers.
        nbins: About how many bars to draw, or a rule for that, as in `hist`.
        h: The width of the bars, in place of their number.
        breaks: Their edges, in place of either.
        prob: Show densities, and not counts.
        col: The colour of the bars.
        **options: The other arguments of `hist`.

    Examples:
        >>> truehist(c(1, 2, 2, 5), h=2, xlab="size").get_xlabel()
        'size'
    """
    if breaks is None and h is not None:
        steps = numbers_of(data, "data") // one_number(h, "h", above=0)
        first, last = np.nanmin(steps), np.nanmax(steps) + 1
        limits.PICTURE_BARS.check(last - first, "the histogram")
        breaks = np.arange(first, last + 1) * h
    options = {"main": "", "xlab": typed_as("truehist", "data", data)} | options
    edges = nbins if breaks is None else breaks
    return hist(data, edges, not prob, right=False, col=col, **options).drawn_on


@declare("base", pure=True)
def pretty(x: object, n: int = 5) -> Vector:
    """Round numbers that cover the range of `x` in about `n` equal steps.

    Examples:
        >>> pretty(c(3, 97))
        [1]   0  20  40  60  80 100
    """
    values = numbers_of(x, "x")
    values = values[np.isfinite(values)]
    if not (len(values) and np.ptp(values)):
        raise ValueError("x must have at least two different finite values")
    steps = one_integer(n, "n", at_least=1, at_most=limits.PICTURE_BARS.most)
    return Vector(round_edges(values.min(), values.max(), steps))


def edges_of(values: Floats, breaks: Any) -> Floats:
    """The edges of the bars of some finite numbers, for any form of `hist`'s ``breaks``."""
    if not len(values):
        raise ValueError("hist() needs at least one finite number in x")
    if is_callable(breaks):
        breaks = breaks(Vector(values))
    elif isinstance(breaks, str):
        breaks = _bars_by_rule(values, breaks)
    edges = np.unique(numbers_of(breaks, "breaks"))
    if len(edges) < 2:
        wished = one_integer(breaks, "breaks", at_least=1)
        limits.PICTURE_BARS.check(wished, "breaks")
        return round_edges(values.min(), values.max(), wished)
    limits.PICTURE_BARS.check(len(edges) - 1, "breaks")
    return edges


def _bars_by_rule(values: Floats, rule: str) -> int:
    rule = match_arg(
        rule.lower(), ["sturges", "scott", "fd"], "breaks", {"freedman-diaconis": "fd"}
    )
    if rule == "sturges":
        return math.ceil(math.log2(len(values)) + 1)
    spread = 3.5 * sd(values) if rule == "scott" else 2 * IQR(values)
    if not spread > 0:
        raise ValueError("x has too many equal values for that rule: give breaks as a number")
    return math.ceil(float(np.ptp(values) / (spread * len(values) ** (-1 / 3))))


def round_edges(low: float, high: float, wished: int) -> Floats:
    """Multiples of a round step that cover the range in about that many bars."""
    # Around a lone value R's step goes by its size, and beyond 10 by a tenth of that.
    rough = (high - low) / wished or 0.75 * min(abs(high), 9 + abs(high) / 10) or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = power * next(size for size, least in _ROUND_STEPS.items() if rough > least * power)
    first, last = math.floor(low / step + 1e-7), math.ceil(high / step - 1e-7)
    if first >= last:  # The one bar lies on the side of zero.
        first, last = (last - 1, last) if last >= 0 else (last, last + 1)
    return np.arange(first, last + 1, dtype=np.float64) * float(step)


def _counts(values: Floats, edges: Floats, right: bool, include_lowest: bool) -> Floats:
    # A value that is on an edge but for rounding counts as on it.
    slack = 1e-7 * np.median(np.diff(edges))
    shifted = edges + (slack if one_flag(right, "right") else -slack)
    if one_flag(include_lowest, "include_lowest"):
        shifted[[0, -1]] = edges[0] - slack, edges[-1] + slack
    counts = np.histogram(values, shifted)[0]
    if counts.sum() < len(values):
        raise ValueError(f"breaks must cover x, which runs from {values.min()} to {values.max()}")
    return counts.astype(float)
