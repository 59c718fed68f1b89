"""`partialPlot`: how a forest's prediction changes with one predictor."""

from typing import Any

import numpy as np

from rstyle.base.sequences import seq
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.additions import lines, points
from rstyle.graphics.bars import barplot
from rstyle.graphics.pages import Axes
from rstyle.graphics.scatter import plot_default
from rstyle.kernels.records import Floats
from rstyle.models.forests.inspection import class_position
from rstyle.models.forests.model import RandomForest, require_forest
from rstyle.runtime.arguments import did_you_mean, lone_item, one_flag, one_integer, shown
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of
from rstyle.values.lists import List
from rstyle.values.numerics import libm, sums

_MOST_POINTS = 51
_DECILES = tuple(tenths / 10 for tenths in range(1, 10))


@declare("randomForest", visible=False, picture="starts", bare_names=("x_var",))
def partialPlot(
    x: RandomForest,
    pred_data: object,
    x_var: str,
    which_class: object = None,
    w: object = None,
    plot: bool = True,
    add: bool = False,
    n_pt: int | None = None,
    rug: bool = True,
    xlab: object = None,
    ylab: object = "",
    main: object = None,
    **options: Any,
) -> List:
    """Draw the forest's mean prediction when one predictor is given each of a range of values.

    For classes, the prediction is the logarithm of one class's share of the votes, less the mean
    of those logarithms over all classes.

    Args:
        x: A forest.
        pred_data: The rows to average over, such as the training data.
        x_var: The predictor's name.
        which_class: The class: by default the first.
        w: A weight for each row.
        plot: Whether to draw.
        add: Whether to add to the current picture.
        n_pt: How many evenly spaced values a number takes: by default at most 51.
        rug: Whether to mark the predictor's deciles on the axis.
        xlab: The label of the x axis. `ylab` is alike.
        main: The title.
        **options: Other arguments of `plot_default`, or for a factor of `barplot`.

    Returns:
        The predictor's values as `x`, and the mean predictions as `y`.

    Examples:
        >>> mtcars = data("mtcars")
        >>> set_seed(1)
        >>> partialPlot(randomForest("mpg ~ .", mtcars), mtcars, "wt", n_pt=3).r.y
        [1] 22.66087 19.41094 18.67083
    """
    forest = require_forest(x, "partialPlot")
    name = str(lone_item(x_var))
    if name not in forest.schema.names:
        hint = did_you_mean(name, forest.schema.names)
        raise ValueError(f"x_var must name a predictor of the forest, not {shown(x_var)}{hint}")
    at = forest.schema.names.index(name)
    rows, _ = forest.predictors.read(pred_data)
    weights = np.ones(len(rows)) if w is None else np.asarray(numbers_of(w, "w"), float)
    if len(weights) != len(rows):
        raise ValueError(f"w must have a number for each of the {len(rows)} rows of pred_data")
    observed = rows[:, at][~np.isnan(rows[:, at])]
    is_used = ~np.isnan(np.delete(rows, at, axis=1)).any(axis=1)
    if not (len(observed) and is_used.any()):
        raise ValueError("pred_data has no complete row")

    labels = forest.schema.predictors[at].levels
    if labels:
        grid = np.arange(len(labels), dtype=float) + (not forest.levels[at])
    else:
        count = min(len(np.unique(observed)), _MOST_POINTS) if n_pt is None else n_pt
        count = one_integer(count, "n_pt", at_least=1)
        grid = numbers_of(seq(observed.min(), observed.max(), length_out=count)).astype(float)
    levels = forest.classes.levels if forest.classes else ()
    focus = (
        class_position(levels, which_class, "which_class")
        if levels and which_class is not None
        else 0
    )
    job = _mean_predictions(forest, rows[is_used], weights[is_used], at, grid, focus)
    [means] = run_jobs([job], label="partialPlot", total=len(grid))

    if one_flag(plot, "plot"):
        titles = {"xlab": name if xlab is None else xlab, "ylab": ylab}
        titles["main"] = f"Partial Dependence on {name}" if main is None else main
        ax = _draw(grid, means, labels, None if one_flag(add, "add") else titles, options)
        if one_flag(rug, "rug") and not labels:
            _draw_rug(ax, observed)
    return List.of([Vector(labels or grid), Vector(means)], ("x", "y"))


def _mean_predictions(
    forest: RandomForest, rows: Floats, weights: Floats, at: int, grid: Floats, focus: int
) -> Job[Floats]:
    trees, means = forest.kept_trees(), np.empty(len(grid))
    for point, value in enumerate(grid):
        rows[:, at] = value
        predictions = trees.totals(rows, len(forest.units)) / len(trees)
        if forest.classes:
            logs = libm.log(np.where(predictions > 0, predictions, np.finfo(float).eps))
            predictions = logs - logs.mean(axis=1, keepdims=True)
        means[point] = sums.total(predictions[:, focus] * weights) / sums.total(weights)
        yield 1
    return means


def _draw(
    grid: Floats,
    means: Floats,
    labels: tuple[str, ...],
    titles: dict[str, Any] | None,
    options: dict[str, Any],
) -> Axes:
    """A line, or a bar for each of the `labels`. Without `titles` it adds to the last picture."""
    if titles is None and labels:
        return points(np.arange(1, len(grid) + 1), means, type="h", **options)
    if titles is None:
        return lines(grid, means, **options)
    settings: dict[str, Any] = ({"col": "blue"} if labels else {"type": "l"}) | titles | options
    if labels:
        barplot(means, names_arg=labels, **settings)
        return pages.current_axes(settings.get("ax"), "partialPlot")
    return plot_default(grid, means, **settings)


def _draw_rug(ax: Axes, observed: Floats) -> None:
    """Mark the deciles on the axis or, if there are no more of them, the distinct values."""
    marks = np.unique(observed)
    if len(marks) > len(_DECILES) + 1:
        marks = np.quantile(observed, _DECILES)
    ax.vlines(marks, 0, 0.03, transform=ax.get_xaxis_transform(), color="black", linewidth=0.5)
