"""`plot` and `text` of a tree, and `plot` of a sequence of subtrees."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_of
from rstyle.graphics.frames import set_titles
from rstyle.graphics.generics import plot_method, text_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.symbols import Pen
from rstyle.graphics.trees.dendrogram import Labeller, branches_on, draw_branches, label_branches
from rstyle.graphics.trees.drawing import Sizing
from rstyle.graphics.trees.layout import Shape
from rstyle.graphics.trees.nodes import LinkedTree, Node, drawable_depth
from rstyle.models.deviance_trees import printouts
from rstyle.models.deviance_trees.model import DevianceTree, require_tree
from rstyle.models.deviance_trees.pruning import TreeSequence
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, shown
from rstyle.values.convert import numbers_of

_MOST_TICKS = 12


@dataclass(frozen=True)
class _Drawn(LinkedTree):
    model: DevianceTree


@plot_method.register(DevianceTree)
@declare("tree", visible=False, picture="starts")
def plot_tree(
    x: DevianceTree,
    y: object = None,
    type: str = "proportional",
    *,
    col: object = 1,
    lty: object = 1,
    lwd: float = 1,
    main: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a model from `tree`: its branches, to which `text` adds the labels.

    Args:
        x: The tree.
        y: Ignored, as in R.
        type: ``"proportional"`` for branches as long as their split's gain, or ``"uniform"``.
        col: The branches' colour. `lty` and `lwd` are their type and width.
        main: The title.
        ax: Where to draw, in place of a new picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> len(plot(tree("Species ~ .", data("iris")), type="uniform").texts)
        0
    """
    pass_over(plot_tree, graphical, "uniform|margin|pretty")
    uniform = match_arg(type, ("proportional", "uniform"), "type") == "uniform"
    linked, pen = _linked(require_tree(x, "plot")), Pen("l", col, lty=lty, lwd=lwd).line()
    ax = pages.standing_for(pages.new_axes(ax, framed=False), "numbers")
    set_titles(ax, main)
    draw_branches(ax, linked, Shape.of(1, uniform, False), pen)
    return ax


@text_method.register(DevianceTree)
@declare("tree", visible=False, picture="adds")
def text_tree(
    x: DevianceTree,
    splits: bool = True,
    label: str | None = "yval",
    all: bool = False,
    pretty: int | None = None,
    digits: int = 4,
    *,
    cex: float | None = None,
    col: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`text` of a model from `tree`: label the branches that `plot` drew.

    Args:
        x: The tree.
        splits: Write each split's condition, which holds on the left.
        label: What to write at the leaves: ``"yval"``, ``"yprob"``, ``"n"`` or ``"dev"``.
        all: Label every node, and not only the leaves.
        pretty: 0 for the levels' whole names, or a length to shorten them to. By default a, b, c.
        digits: Significant digits of the nodes' numbers.
        cex: The size of the text, where 1 is 12 points, as far as it fits. By default, what fits.
        col: Its colour.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = tree("Species ~ .", data("iris"))
        >>> ax = plot(fit)
        >>> [label.get_text() for label in text(fit, pretty=0).texts[:2]]
        ['Petal.Length < 2.45', 'setosa']
    """
    pass_over(text_tree, graphical, "use_n|pos|offset")
    model, ax = require_tree(x, "text"), pages.current_axes(ax, "text")
    drawn = branches_on(ax)
    if not (isinstance(drawn, _Drawn) and drawn.model.frame.equals(model.frame)):
        raise ValueError("text() labels the tree that plot() drew last: call plot() on it first")
    length = None if pretty is None else one_integer(pretty, "pretty", at_least=0)
    branches = printouts.branch_labels(model.tree, model.schema, length)
    digits = one_integer(digits, "digits", at_least=1, at_most=22)
    labeller = Labeller(
        tree=drawn,
        branches=branches if one_flag(splits, "splits") else None,
        nodes=label is not None,
        forks=one_flag(all, "all"),
        ink=colour_of(col),
        texts=None if label is None else node_texts(model, label, digits),
    )
    label_branches(ax, labeller, Sizing.of(cex))
    return ax


@plot_method.register(TreeSequence)
@declare("tree", visible=False, picture="starts", forwards=lambda: [plot_default])
def plot_tree_sequence(
    x: TreeSequence, *, type: str = "S", order: str = "increasing", **options: Any
) -> Axes:
    """`plot` of a result of `prune_tree` or `cv_tree`: the cost by size, with `k` along the top.

    Args:
        x: The sequence.
        type: As in `plot`: by default steps.
        order: Whether the sizes are ``"increasing"`` or ``"decreasing"`` from left to right.
        **options: Other arguments of `plot_default`.

    Examples:
        >>> plot(prune_tree(tree("Species ~ .", data("iris")))).get_ylabel()
        'deviance'
    """
    if not isinstance(x, TreeSequence):
        raise TypeError(f"x must be a result of prune_tree or cv_tree, not {shown(x)}")
    sizes, costs, k = (numbers_of(x[name], name) for name in ("size", "dev", "k"))
    titles: dict[str, Any] = {"xlab": "size", "ylab": str(x["method"])}
    ax = plot_default(sizes, costs, type, **titles | options)
    if match_arg(order, ("increasing", "decreasing"), "order") == "decreasing":
        ax.invert_xaxis()
    room = np.ptp(sizes) / _MOST_TICKS
    ticks = [0]
    for at in range(1, len(sizes)):
        if abs(sizes[at] - sizes[ticks[-1]]) > room:
            ticks.append(at)
    labels = [each.strip() for each in printouts.rounded_texts(k[ticks], 2)]
    ax.secondary_xaxis("top").set_xticks(sizes[ticks], labels)
    return ax


def _linked(model: DevianceTree) -> _Drawn:
    nodes = model.tree.nodes
    depth, note = drawable_depth(nodes["number"][model.tree.is_split()].tolist(), "prune_tree() it")
    records = nodes[["number", "right", "rows", "weight", "risk", "value"]].tolist()

    def node(row: int) -> Node:
        number, right, size, weight, deviance, value = records[row]
        is_cut = right > 0 and number.bit_length() - 1 == depth
        children = (node(row + 1), node(right)) if right and not is_cut else ()
        return Node(row, number, size, weight, deviance, value, (), (), children, is_cut)

    return _Drawn(node(0), (), note, model)


def node_texts(model: DevianceTree, label: str, digits: int) -> list[str]:
    """What each node shows for a `label` of `text_tree`."""
    choices = ("yval", "n", "dev", "yprob")[: 4 if model.classes else 3]
    match match_arg(label, choices, "label"):
        case "yval":
            texts = printouts.value_texts(model.tree, model.classes, digits)
        case "yprob":
            texts = list(map("\n".join, printouts.probability_texts(model.tree, digits)))
        case column:
            texts = printouts.rounded_texts(model.frame[column].to_numpy(), digits)
    return [text.strip() for text in texts]
