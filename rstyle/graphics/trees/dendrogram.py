"""R's plain picture of a tree: `plot` draws the branches, and `text` the labels."""

from dataclasses import dataclass
from typing import Any

from rstyle.graphics.colours import BLACK, Colour
from rstyle.graphics.pages import Axes
from rstyle.graphics.trees.blocks import Block, Look, Row, cut_mark, measured, notes, stacked
from rstyle.graphics.trees.drawing import Sizing, draw_tree, tree_on
from rstyle.graphics.trees.layout import Diagram, Joint, Shape
from rstyle.graphics.trees.nodes import LinkedTree, Node


@dataclass(frozen=True)
class Labeller:
    """The blocks of each node.

    `branches` has, by row, the condition that leads to the node. `texts` has what to write in place
    of its fitted value, for a model that words that itself.
    """

    tree: LinkedTree
    branches: list[str] | None = None
    nodes: bool = False
    forks: bool = False
    use_n: bool = False
    fancy: bool = False
    digits: int = 4
    ink: Colour = BLACK
    texts: list[str] | None = None

    def diagram(self, shape: Shape) -> Diagram:
        footer = notes([self.tree.note])
        return Diagram(self._joint(self.tree.root), shape, notes=footer)

    def _joint(self, node: Node) -> Joint:
        entry = stacked(self._branch(node)) if self.fancy and node.depth else Block()
        if not node.children:
            return Joint(stacked([*self._node(node), *cut_mark(node.is_cut)]), entry)
        if self.fancy:
            body = stacked(self._node(node))
        else:
            above = self._branch(node.children[0])
            below = self._node(node) if self.forks else []
            body = stacked([*above, [], *below], fork_row=len(above))
        return Joint(body, entry, tuple(map(self._joint, node.children)), node.gain)

    def _branch(self, node: Node) -> list[Row]:
        look = Look(weight="bold", ink=self.ink)
        return [[measured(self.branches[node.row], look)]] if self.branches else []

    def _node(self, node: Node) -> list[Row]:
        if not self.nodes:
            return []
        figures = "/".join(f"{count:.{self.digits}g}" for count in node.counts) or f"n={node.size}"
        classes = self.tree.classes
        fitted = classes[node.fitted_class] if classes else f"{node.value:.{self.digits}g}"
        if self.texts:
            fitted = self.texts[node.row]
        look = Look(ink=self.ink)
        if self.fancy:
            look = look._replace(edge=BLACK, padding=(0.7, 0.3), rounding=len(node.children))
        return [[measured(f"{fitted}\n{figures}" if self.use_n else fitted, look)]]


@dataclass(frozen=True)
class _Skeleton:
    """What `plot` leaves on the axes for `text`."""

    tree: LinkedTree
    shape: Shape
    pen: dict[str, Any]


def draw_branches(ax: Axes, tree: LinkedTree, shape: Shape, pen: dict[str, Any]) -> None:
    """Draw a tree without labels."""
    drawn = draw_tree(ax, Labeller(tree).diagram(shape), Sizing(), pen)
    drawn.source = _Skeleton(tree, shape, pen)


def label_branches(ax: Axes, labeller: Labeller, sizing: Sizing) -> None:
    """Draw the tree of `draw_branches` again, with labels."""
    skeleton = _skeleton_on(ax)
    assert skeleton is not None
    draw_tree(ax, labeller.diagram(skeleton.shape), sizing, skeleton.pen).source = skeleton


def branches_on(ax: Axes) -> LinkedTree | None:
    """The tree that `draw_branches` drew there, if any."""
    skeleton = _skeleton_on(ax)
    return skeleton.tree if skeleton else None


def _skeleton_on(ax: Axes) -> _Skeleton | None:
    drawn = tree_on(ax)
    return drawn.source if drawn and isinstance(drawn.source, _Skeleton) else None
