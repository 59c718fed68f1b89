"""rpart's own picture: `plot` draws the branches, and `text` the labels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import BLACK, Colour, colour_of
from rstyle.graphics.frames import set_titles
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.symbols import Pen
from rstyle.graphics.trees.blocks import Block, Look, Measure, Row, measured, stacked
from rstyle.graphics.trees.diagrams import cut_mark, notes
from rstyle.graphics.trees.layout import Diagram, Joint, Shape
from rstyle.graphics.trees.nodes import Node, Tree, drawable_tree
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.printing import level_length
from rstyle.models.trees.printouts.labels import branch_labels
from rstyle.runtime.arguments import one_flag, one_integer, one_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class _Labeller:
    """The blocks of each node. `branches` has, by row, the condition that leads to the node."""

    tree: Tree
    measure: Measure
    branches: list[str] | None = None
    nodes: bool = False
    forks: bool = False
    use_n: bool = False
    fancy: bool = False
    digits: int = 4
    ink: Colour = BLACK

    def diagram(self, shape: Shape) -> Diagram:
        footer = notes([self.tree.note], self.measure)
        return Diagram(self._joint(self.tree.root), shape, notes=footer)

    def _joint(self, node: Node) -> Joint:
        entry = stacked(self._branch(node)) if self.fancy and node.depth else Block()
        if not node.children:
            return Joint(stacked([*self._node(node), *cut_mark(node, self.measure)]), entry)
        if self.fancy:
            body = stacked(self._node(node))
        else:
            above = self._branch(node.children[0])
            below = self._node(node) if self.forks else []
            body = stacked([*above, [], *below], fork_row=len(above))
        return Joint(body, entry, tuple(map(self._joint, node.children)), node.gain)

    def _branch(self, node: Node) -> list[Row]:
        look = Look(weight="bold", ink=self.ink)
        return [[measured(self.branches[node.row], look, self.measure)]] if self.branches else []

    def _node(self, node: Node) -> list[Row]:
        if not self.nodes:
            return []
        figures = "/".join(f"{count:.{self.digits}g}" for count in node.counts) or f"n={node.size}"
        classes = self.tree.classes
        fitted = classes[node.fitted_class] if classes else f"{node.value:.{self.digits}g}"
        look = Look(ink=self.ink)
        if self.fancy:
            look = look._replace(edge=BLACK, padding=(0.7, 0.3), rounding=len(node.children))
        return [[measured(f"{fitted}\n{figures}" if self.use_n else fitted, look, self.measure)]]


@dataclass(frozen=True)
class _Skeleton:
    """What `plot` leaves on the axes for `text`."""

    tree: Tree
    shape: Shape
    pen: dict[str, Any]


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
    from rstyle.graphics.lettering import line_width
    from rstyle.graphics.trees.drawing import Sizing, draw_tree

    pass_over(plot_rpart, graphical)
    one_number(margin, "margin")
    skeleton = _Skeleton(
        drawable_tree(require_tree(x, "plot")),
        Shape.of(branch, uniform, False, minbranch),
        Pen("l", branch_col, lty=branch_lty, lwd=branch_lwd).line(),
    )
    ax = pages.new_axes(ax, framed=False)
    set_titles(ax, main)
    diagram = _Labeller(skeleton.tree, line_width).diagram(skeleton.shape)
    draw_tree(ax, diagram, Sizing(), skeleton.pen).source = skeleton
    return ax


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
    from rstyle.graphics.lettering import line_width
    from rstyle.graphics.trees.drawing import Sizing, draw_tree, tree_on

    pass_over(text_rpart, graphical, "fwidth|fheight|pos|offset")
    fit = require_tree(x, "text")
    ax = pages.current_axes(ax, "text")
    drawn = tree_on(ax)
    skeleton = drawn and drawn.source
    if not (
        drawn and isinstance(skeleton, _Skeleton) and skeleton.tree.fit.frame.equals(fit.frame)
    ):
        raise ValueError("text() labels the tree that plot() drew last: call plot() on it first")
    labeller = _Labeller(
        tree=skeleton.tree,
        measure=line_width,
        branches=_branches(fit, minlength, pretty) if one_flag(splits, "splits") else None,
        nodes=True,
        forks=one_flag(all, "all"),
        use_n=one_flag(use_n, "use_n"),
        fancy=one_flag(fancy, "fancy"),
        digits=one_integer(digits, "digits", at_least=1, at_most=22),
        ink=colour_of(col),
    )
    draw_tree(ax, labeller.diagram(skeleton.shape), Sizing.of(cex), skeleton.pen).source = skeleton
    return ax


def _branches(fit: Rpart, minlength: int, pretty: object) -> list[str]:
    if pretty is not None:
        minlength = level_length(pretty)
    length = one_integer(minlength, "minlength", at_least=0)
    return branch_labels(fit.tree.nodes, fit.primary_splits, 4, length)
