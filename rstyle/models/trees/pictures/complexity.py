"""Pictures of a tree's ``cptable``."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.numbers import number_text
from rstyle.graphics import pages
from rstyle.graphics.frames import add_legend, fix_limits, inches_across, set_titles
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, pass_over
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.symbols import Pen
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.printing import printcp
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.runtime.warnings import warn

_UPPER = {"size": "size of tree", "splits": "number of splits", "none": ""}
_INCHES_PER_CHARACTER = 0.08


@declare("rpart", visible=False, picture="starts")
def plotcp(
    x: Rpart,
    minline: bool = True,
    lty: object = 3,
    col: object = 1,
    upper: str = "size",
    *,
    main: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw the cross-validated error of each pruning of a tree, with one standard error.

    Each pruning stands at the geometric mean of the range of ``cp`` that gives it.

    Args:
        x: A tree from `rpart`.
        minline: Draw a line one standard error above the least error.
        lty: That line's type.
        col: Its colour.
        upper: What the top axis counts: ``"size"`` (leaves), ``"splits"`` or ``"none"``.
        main: The title. `ylim` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = plotcp(rpart("Species ~ .", data("iris")))
        >>> [label.get_text() for label in ax.get_xticklabels()]
        ['Inf', '0.47', '0.066']
    """
    pass_over(plotcp, graphical)
    cp, splits, _, error, spread = _cross_validated(x, "plotcp")
    upper = match_arg(upper, list(_UPPER), "upper")
    ax = pages.new_axes(ax)
    places = np.arange(1.0, len(cp) + 1)
    _draw_errors(ax, places, error, spread, ylim)
    if one_flag(minline, "minline"):
        ax.axhline((error + spread)[error.argmin()], **Pen("l", col, lty=lty).line())
    means = np.sqrt(np.abs(cp[1:] * cp[:-1]))
    names = ["Inf", *(number_text(float(f"{mean:.2g}")) for mean in means)]
    step = math.ceil(
        len(cp) * (max(map(len, names)) + 1) * _INCHES_PER_CHARACTER / inches_across(ax)
    )
    ax.set_xticks(places[::step], names[::step])
    if upper != "none":
        top = ax.secondary_xaxis("top")
        sizes = splits + (upper == "size")
        top.set_xticks(places[::step], [f"{size:.0f}" for size in sizes[::step]])
        top.set_xlabel(_UPPER[upper])
    set_titles(ax, main, "cp", "X-val Relative Error")
    return ax


@declare("rpart", visible=False, picture="starts")
def rsq_rpart(x: Rpart, *, ax: Axes | Sequence[Axes] | None = None) -> Axes | tuple[Axes, Axes]:
    """Print a tree's ``cptable``, and draw its R-square and its error by the number of splits.

    Args:
        x: A regression tree from `rpart`.
        ax: Two Axes to draw on, in place of two new pictures; or one, for the R-square alone.

    Returns:
        The two Axes, or the one that was given.

    Examples:
        >>> first, second = rsq_rpart(rpart("mpg ~ .", data("mtcars")))
        Regression tree:
        ...
        >>> first.get_ylabel(), second.get_ylabel()
        ('R-square', 'X Relative Error')
    """
    _, splits, apparent, error, spread = _cross_validated(x, "rsq_rpart")
    places = [None, None] if ax is None else np.ravel(np.asarray(ax, dtype=object)).tolist()
    if len(places) not in (1, 2):
        raise TypeError(f"ax must be one Axes or a pair of them, not {len(places)}")
    printcp(x)
    if x.method != "anova":
        warn(f"R-square is meant for regression trees, and this one's method is {x.method!r}")

    first = pages.new_axes(places[0])
    _draw_r_square(first, splits, apparent, error)
    if len(places) == 1:
        return first
    second = pages.new_axes(places[1])
    _draw_errors(second, splits, error, spread, None)
    _label_by_splits(second, "X Relative Error")
    return first, second


@declare("rpart", visible=False, picture="starts")
def meanvar(
    tree: Rpart, xlab: object = "ave(y)", ylab: object = "ave(deviance)", **options: Any
) -> Axes:
    """Draw each leaf's number at its mean and its variance, which shows uneven errors.

    Args:
        tree: A regression tree from `rpart`.
        xlab: The title of the axis of means.
        ylab: That of the variances.
        **options: Other arguments of `plot_default`, such as ``log="xy"`` and `ax`.

    Examples:
        >>> [label.get_text() for label in meanvar(rpart("mpg ~ wt", data("mtcars"))).texts]
        ['4', '5', '3']
    """
    if require_tree(tree, "meanvar").method != "anova":
        raise ValueError("meanvar() needs a regression tree")
    leaves = tree.tree.nodes[~tree.tree.is_split()]
    means, variances = leaves["value"], leaves["risk"] / leaves["rows"]
    ax = plot_default(means, variances, "n", xlab=xlab, ylab=ylab, **options)
    for number, place in zip(leaves["number"], zip(means, variances, strict=True), strict=True):
        ax.text(*place, str(number), ha="center", va="center")
    return ax


def _draw_r_square(ax: Axes, splits: Floats, apparent: Floats, error: Floats) -> None:
    pens = Pen("o", 4, pch=19), Pen("o", 2, pch=17, lty=2)
    for pen, errors in zip(pens, (apparent, error), strict=True):
        pen.draw(ax, splits, 1 - errors)
    fix_limits(ax, ylim=(min(0, 1 - error.max()), 1))
    keys = [pen.keys(1)[0] for pen in pens]
    add_legend(ax, keys, ["Apparent", "X Relative"], loc="best")
    _label_by_splits(ax, "R-square")


def _label_by_splits(ax: Axes, measure: str) -> None:
    ax.locator_params("x", integer=True)
    set_titles(ax, xlab="Number of Splits", ylab=measure)


def _cross_validated(x: object, function: str) -> Floats:
    """The columns of the ``cptable``."""
    columns: Floats = require_tree(x, function).cptable.to_numpy(dtype=float).T
    if len(columns) < 5 or not np.isfinite(columns[3:]).all():
        raise ValueError(
            f"{function}() needs cross-validated errors, and x has none: fit it with xval=10, "
            "on a response that varies"
        )
    return columns


def _draw_errors(ax: Axes, places: Floats, error: Floats, spread: Floats, ylim: object) -> None:
    Pen("o", pch=21, bg="white").draw(ax, places, error)
    ax.vlines(places, error - spread, error + spread, color="black", linewidth=1)
    own = (error - spread).min() - 0.1, (error + spread).max() + 0.1
    fix_limits(ax, ylim=own if ylim is None else ylim)
