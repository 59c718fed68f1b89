"""The regions into which a tree on one or two numeric predictors cuts the plane."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_of
from rstyle.graphics.frames import fix_limits, set_titles
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, pass_over, texts_of
from rstyle.models.deviance_trees.model import DevianceTree, require_tree
from rstyle.models.deviance_trees.pictures import node_texts
from rstyle.models.trees.splits import describe_splits

_POINTS = 10  # The labels' size where `cex` is 1.


@declare("tree", visible=False, picture="starts")
def partition_tree(
    tree: DevianceTree,
    label: str = "yval",
    add: bool = False,
    ordvars: object = None,
    *,
    cex: float = 1,
    col: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw each leaf's rectangle, or for one predictor the steps of the prediction.

    Args:
        tree: A model from `tree` that splits on one or two numeric predictors.
        label: What to write in the rectangles, as in `text_tree`.
        add: Add to the current picture.
        ordvars: The predictor that goes across, and the one that goes up.
        cex: The size of the labels.
        col: The colour of the lines and labels.
        ax: Where to draw.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = tree("Species ~ Petal.Length + Petal.Width", data("iris"))
        >>> partition_tree(fit).texts[0].get_text()
        'setosa'
    """
    pass_over(partition_tree, graphical, "main|[xy]lab")
    model, ink = require_tree(tree, "partition_tree"), colour_of(col)
    splits = describe_splits(model.tree, model.tree.primaries(), model.schema)
    used = list(dict.fromkeys(split.variable.name for split in splits))
    names = used if ordvars is None else texts_of(ordvars, "ordvars")
    if not used or len(names) > 2 or set(used) - set(names) or any(s.cut is None for s in splits):
        raise ValueError("the tree must split on one or two numeric predictors, those of ordvars")
    if model.problem is None:
        raise ValueError("the tree was saved without the rows that give its predictors' ranges")
    columns = (model.problem.x[model.schema.names.index(name)] for name in names)
    whole = np.array([(np.nanmin(column), np.nanmax(column)) for column in columns])
    cuts = ((names.index(split.variable.name), split.cut) for split in splits)
    leaves = list(_leaves(model, 0, whole, cuts))
    ax = pages.axes_for("partition_tree", ax, add)
    if len(names) == 1:
        heights = [_height(model, row) for row, _ in leaves]
        ax.stairs(
            heights, [whole[0, 0], *(box[0, 1] for _, box in leaves)], baseline=None, color=ink
        )
    else:
        texts = node_texts(model, label, digits=3)
        for row, (across, up) in leaves:
            ax.fill(across[[0, 1, 1, 0]], up[[0, 0, 1, 1]], fill=False, edgecolor=ink)
            middle = across.mean(), up.mean()
            ax.text(*middle, texts[row], ha="center", va="center", color=ink, size=_POINTS * cex)
    if not add:
        fix_limits(ax, *whole)
        set_titles(ax, None, *names)
    return ax


def _leaves(
    model: DevianceTree, row: int, box: Floats, cuts: Iterator[tuple[int, Any]]
) -> Iterator[tuple[int, Floats]]:
    """Each leaf below `row`, with the range of each predictor in it. `cuts` are depth first."""
    if not (right := model.tree.nodes["right"][row]):
        yield row, box
        return
    (axis, cut), lower, upper = next(cuts), box.copy(), box.copy()
    lower[axis, 1] = upper[axis, 0] = cut
    yield from _leaves(model, row + 1, lower, cuts)
    yield from _leaves(model, right, upper, cuts)


def _height(model: DevianceTree, row: int) -> float:
    """A leaf's mean, or its share of the first class."""
    if model.classes is None:
        return float(model.tree.nodes["value"][row])
    weights = model.tree.class_weights[row]
    return float(weights[0] / weights.sum())
