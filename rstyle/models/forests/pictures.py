"""A forest's errors as it grew, and its predictors' importance."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.frames import fix_limits, name_ticks, set_titles, typed_as
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.symbols import Pen
from rstyle.kernels.records import Floats
from rstyle.models.forests.inspection import importance
from rstyle.models.forests.model import RandomForest, require_forest
from rstyle.models.forests.outcomes import matrix_of
from rstyle.runtime.arguments import match_arg, one_flag, one_integer
from rstyle.values.arrays import Matrix

_MOST_VARIABLES = 30
_BY_PURITY = ("MeanDecreaseGini", "IncNodePurity")
_COLOURS, _LINE_TYPES = (1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 5)


@plot_method.register(RandomForest)
@declare("randomForest", visible=False, picture="starts", quotes=True)
def plot_randomForest(
    x: RandomForest,
    type: str = "l",
    main: object = None,
    *,
    col: object = _COLOURS,
    lty: object = _LINE_TYPES,
    lwd: object = 1,
    xlab: object = "trees",
    ylab: object = "Error",
    **options: Any,
) -> Axes:
    """`plot` of a forest: its error out of bag after each tree.

    For classes the first line is the error in all rows, and the others are those in each class,
    as in the columns of `err_rate`. With `ytest` the lines are the two overall errors.

    Args:
        x: A forest.
        type: ``"l"`` for lines, ``"p"`` for points, or ``"b"`` or ``"o"`` for both.
        main: The title: by default the forest's name.
        col: The colour of each line. `lty` and `lwd` are alike.
        xlab: The label of the x axis. `ylab` is alike.
        **options: Other arguments of `plot_default`, such as ``log="y"`` and `ylim`.

    Examples:
        >>> len(plot(randomForest("Species ~ .", data("iris"), ntree=50)).lines)
        4
    """
    forest, kind = require_forest(x, "plot"), match_arg(type, ("l", "p", "b", "o"), "type")
    errors = forest.out_of_bag.errors
    if forest.tested and forest.tested.truths is not None:
        errors = np.column_stack([errors[:, 0], forest.tested.errors[:, 0]])
    trees = np.arange(1.0, len(errors) + 1)
    titles: dict[str, Any] = {
        "main": typed_as("plot", "x", x) if main is None else main,
        "xlab": xlab,
        "ylab": ylab,
    }
    ax = plot_default(trees.repeat(errors.shape[1]), errors.ravel(), "n", **titles, **options)
    looks = Pen("l", col, lty=lty, lwd=lwd).each_line(errors.shape[1])
    for line, look in zip(errors.T, looks, strict=True):
        look |= {} if kind == "l" else {"marker": "o", "fillstyle": "none"}
        look |= {"linestyle": "none"} if kind == "p" else {}
        ax.plot(trees, line, **look)
    return pages.standing_for(ax, "numbers")


@declare("randomForest", visible=False, picture="starts", quotes=True)
def varImpPlot(
    x: RandomForest,
    sort: bool = True,
    n_var: int | None = None,
    type: int | None = None,
    class_: object = None,
    scale: bool = True,
    main: object = None,
    *,
    col: object = 1,
    color: object = None,
    pch: object = 1,
    bg: object = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> Matrix:
    """Draw each predictor's importance as a dot, in a panel for each measure.

    Args:
        x: A forest.
        sort: Whether to put the most important predictors first.
        n_var: How many predictors to show: by default at most 30.
        type: As in `importance`, like `class_` and `scale`.
        main: The title: by default the forest's name.
        col: The colour of the dots, which may also be given as `color`.
        pch: Their symbol.
        bg: The fill of symbols 21 to 25.
        ax: Where to draw, in place of a new picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Returns:
        The importances, of which R shows at most the last two measures.

    Examples:
        >>> dim(varImpPlot(randomForest("Species ~ .", data("iris"), importance=True)))
        [1] 4 2
    """
    pass_over(varImpPlot, graphical, "[gl]color|gpch|pt_cex")
    table = importance(require_forest(x, "varImpPlot"), type, class_, scale)
    if not table.shape[1]:
        raise ValueError("type=1 needs a forest that was fitted with importance=True")
    headings = (table.colnames or ())[-2:]
    table = matrix_of(table.values[:, -2:], table.rownames, headings)
    names = np.array(table.rownames, object)
    count = _MOST_VARIABLES if n_var is None else one_integer(n_var, "n_var", at_least=1)
    pen = Pen("p", col if color is None else color, pch, bg=bg)
    title = typed_as("varImpPlot", "x", x) if main is None else main
    for panel, values, heading in zip(
        _panels(ax, len(headings), title), table.values.T, headings, strict=True
    ):
        order = (
            np.argsort(-values, kind="stable") if one_flag(sort, "sort") else np.arange(len(values))
        )
        shown = order[:count][::-1] if sort else order[:count]
        _draw_dots(
            panel, values[shown], names[shown].tolist(), pen, from_zero=heading in _BY_PURITY
        )
        set_titles(panel, xlab=heading)
    return table


def _panels(ax: Axes | None, count: int, title: object) -> list[Axes]:
    """The picture's axes, or axes side by side in its place."""
    whole = pages.new_axes(ax)
    set_titles(whole, title)
    place = whole.get_subplotspec()
    if count == 1:
        return [whole]
    if place is None:
        raise ValueError("ax must be a subplot, to be divided between the two measures")
    whole.set_axis_off()
    parts = place.subgridspec(1, count)
    panels = [whole.figure.add_subplot(parts[at]) for at in range(count)]
    for panel in panels:  # A blank title of as many lines keeps them clear of the real one.
        panel.set_title(" " + "\n " * whole.get_title().count("\n"))
    return panels


def _draw_dots(ax: Axes, values: Floats, names: list[str], pen: Pen, *, from_zero: bool) -> None:
    places = np.arange(1.0, len(values) + 1)
    pen.draw(ax, values, places)
    name_ticks(ax.yaxis, places.tolist(), names)
    ax.tick_params(axis="y", length=0, labelsize=min(10, 260 / len(values)))
    ax.grid(axis="y", linestyle="dotted")
    ends = (0, np.nanmax(values)) if from_zero else None
    fix_limits(ax, ends, (0.5, len(values) + 0.5))
