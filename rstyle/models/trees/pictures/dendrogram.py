"""`plot` and `text` of an rpart tree."""

from typing import Any

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_of
from rstyle.graphics.frames import set_titles
from rstyle.graphics.generics import plot_method, text_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.symbols import Pen
from rstyle.graphics.trees.dendrogram import Labeller, branches_on, draw_branches, label_branches
from rstyle.graphics.trees.drawing import Sizing
from rstyle.graphics.trees.layout import Shape
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.pictures.nodes import Tree, drawable_tree
from rstyle.models.trees.printing import level_length
from rstyle.models.trees.printouts.labels import branch_labels
from rstyle.runtime.arguments import one_flag, one_integer, one_number


@plot_method.register(Rpart)
@declare("rpart", visible=False, picture="starts")
def plot_rpart(
    x: Rpart,
    uniform: bool = False,
    branch: float = 1,
    compress: bool = False,
    nspace: float | None = None,
    margin: float = 0,
    minbranch: float = 0.3,
    branch_col: object = 1,
    branch_lty: object = 1,
    branch_lwd: float = 1,
    *,
    main: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a tree: its branches, to which `text` adds the labels.

    Args:
        x: A tree from `rpart`.
        uniform: Space the levels evenly, and not by how much each split gains.
        branch: From 0 for V-shaped branches to 1 for square ones.
        compress: Changes nothing, nor does `nspace`: subtrees are always pushed together.
        margin: Changes nothing: R needs it to keep labels whole, and here they always are.
        minbranch: The shortest branch, as a share of the average.
        branch_col: The branches' colour. `branch_lty` and `branch_lwd` are their type and width.
        main: The title.
        ax: Where to draw, in place of a new picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = rpart("Species ~ .", data("iris"))
        >>> len(plot(fit, uniform=True, margin=0.1).texts)
        0
    """
    pass_over(plot_rpart, graphical)
    one_number(margin, "margin")
    tree, shape = (
        drawable_tree(require_tree(x, "plot")),
        Shape.of(branch, uniform, False, minbranch),
    )
    pen = Pen("l", branch_col, lty=branch_lty, lwd=branch_lwd).line()
    ax = pages.standing_for(pages.new_axes(ax, framed=False), "numbers")
    set_titles(ax, main)
    draw_branches(ax, tree, shape, pen)
    return ax


@text_method.register(Rpart)
@declare("rpart", visible=False, picture="adds")
def text_rpart(
    x: Rpart,
    splits: bool = True,
    *,
    all: bool = False,
    pretty: object = None,
    digits: int = 4,
    use_n: bool = False,
    fancy: bool = False,
    minlength: int = 1,
    cex: float | None = None,
    col: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`text` of a tree: label the branches that `plot` drew, which move apart to make room.

    Args:
        x: The tree.
        splits: Write each split's condition, which holds on the left.
        all: Label every node, and not only the leaves.
        pretty: 0 for the levels' whole names, or True for four letters of each.
        digits: Significant digits of the nodes' numbers.
        use_n: Add the counts.
        fancy: Box every node, and label both branches.
        minlength: Without `pretty`, the length of the levels' names; 1 gives a, b, c.
        cex: The size of the text, where 1 is 12 points, as far as it fits. By default, what fits.
        col: Its colour.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = rpart("Species ~ .", data("iris"))
        >>> ax = plot(fit)
        >>> [label.get_text() for label in text(fit, use_n=True).texts[:2]]
        ['Petal.Length< 2.45', 'setosa\\n50/0/0']
    """
    pass_over(text_rpart, graphical, "fwidth|fheight|pos|offset")
    fit = require_tree(x, "text")
    ax = pages.current_axes(ax, "text")
    tree = branches_on(ax)
    if not (isinstance(tree, Tree) and tree.fit.frame.equals(fit.frame)):
        raise ValueError("text() labels the tree that plot() drew last: call plot() on it first")
    labeller = Labeller(
        tree=tree,
        branches=_branches(fit, minlength, pretty) if one_flag(splits, "splits") else None,
        nodes=True,
        forks=one_flag(all, "all"),
        use_n=one_flag(use_n, "use_n"),
        fancy=one_flag(fancy, "fancy"),
        digits=one_integer(digits, "digits", at_least=1, at_most=22),
        ink=colour_of(col),
    )
    label_branches(ax, labeller, Sizing.of(cex))
    return ax


def _branches(fit: Rpart, minlength: int, pretty: object) -> list[str]:
    if pretty is not None:
        minlength = level_length(pretty)
    length = one_integer(minlength, "minlength", at_least=0)
    return branch_labels(fit.tree.nodes, fit.dated_splits, 4, length)
