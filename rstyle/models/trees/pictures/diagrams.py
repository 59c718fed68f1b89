"""Which labels stand where at each node, for `prp`'s types 0 to 5."""

from collections.abc import Sequence
from dataclasses import dataclass

from rstyle.graphics.colours import BLACK, CLEAR, Colour, ink_on
from rstyle.graphics.trees.blocks import (
    GREY,
    Block,
    Label,
    Look,
    Row,
    cut_mark,
    flanked,
    measured,
    notes,
    stacked,
)
from rstyle.graphics.trees.layout import Diagram, Joint, Shape
from rstyle.graphics.trees.nodes import Node
from rstyle.models.trees.pictures.nodes import Tree
from rstyle.models.trees.pictures.wording import Wording

_TAG = Look(0.78, style="italic", edge=GREY, rounding=0.2, padding=(0.3, 0.08))
_UNDER = Look(0.85)
_BOX_PADDING = (0.5, 0.28)
_BOX_ROUNDING = 0.55


@dataclass(frozen=True)
class Paint:
    """The colours of a tree. `fills` is by row of the frame, and `classes` is for the legend."""

    fills: dict[int, Colour]
    classes: Sequence[Colour] = ()
    ink: Colour | None = None
    border: Colour = BLACK
    shadow: Colour = CLEAR
    split_ink: Colour = BLACK


@dataclass(frozen=True)
class Style:
    """`prp`'s arguments about what is labelled. An affix is a prefix and a suffix."""

    type: int = 0
    nn: bool = False
    ni: bool = False
    yesno: int = 1
    legend: bool = True
    left: bool = True
    xflip: bool = False
    clip_facs: bool = False
    clip_right_labs: bool = True
    answers: tuple[str, str] = ("yes", "no")
    node_affix: tuple[str, str] = ("", "")
    split_affix: tuple[str, str] = ("", "")
    split_cex: float = 1.0
    roundness: float = 1.0


@dataclass(frozen=True)
class Designer:
    """Turns a tree into the blocks of labels that `prp` draws."""

    wording: Wording
    style: Style
    paint: Paint

    def diagram(self, shape: Shape, caption: str = "") -> Diagram:
        tree = self.wording.tree
        footer = notes([tree.note, caption])
        return Diagram(self._joint(tree.root, Block()), shape, self._legend(tree), footer)

    def _joint(self, node: Node, entry: Block) -> Joint:
        if not node.children:
            rows = [*self._tags(node), *self._box(node), *cut_mark(node.is_cut)]
            return Joint(stacked(rows), entry)
        children = list(map(self._joint, node.children, self._entries(node)))
        step = -1 if self.style.xflip else 1
        return Joint(self._fork(node), entry, tuple(children[::step]), node.gain)

    def _fork(self, node: Node) -> Block:
        kind, tags = self.style.type, self._tags(node)
        if kind == 0:
            return stacked([*tags, self._question(node)])
        if kind == 2:
            return stacked([*tags, *self._box(node), self._question(node)])
        if kind == 3:
            return stacked([*tags, []])
        if kind == 5:
            look = Look(edge=self.paint.border, shadow=self.paint.shadow, padding=_BOX_PADDING)
            variable = self.wording.conditions(node)[0].variable
            return stacked([*tags, [measured(variable, look)]])
        above = [self._question(node), *tags] if kind == 1 else tags
        return stacked([*above, *self._box(node)], fork_row=len(above))

    def _box(self, node: Node) -> list[Row]:
        inside, _, under = self.wording.node(node).join(self.style.node_affix).partition("\n\n")
        fill = self.paint.fills[node.row]
        look = Look(
            ink=self.paint.ink or ink_on(fill),
            fill=fill,
            edge=self.paint.border,
            shadow=self.paint.shadow,
            rounding=_BOX_ROUNDING * self.style.roundness,
            padding=_BOX_PADDING,
        )
        return [[measured(inside, look)], *([[measured(under, _UNDER)]] if under else [])]

    def _tags(self, node: Node) -> list[Row]:
        parts = [f"[{node.row + 1}]"] * self.style.ni + [str(node.number)] * self.style.nn
        return [[measured(" ".join(parts), _TAG)]] if parts else []

    def _question(self, node: Node) -> Row:
        """The label of a split, between yes and no where those are shown."""
        label = self._split_label(node, 0 if self.style.left else 1, clipped=False)
        if self.style.yesno < (1 if node.depth == 0 else 2):
            return [label]
        step = 1 if self.style.left != self.style.xflip else -1
        return flanked(label, *(measured(word, _TAG) for word in self.style.answers[::step]))

    def _entries(self, node: Node) -> list[Block]:
        kind = self.style.type
        if kind < 3:
            return [Block(), Block()]
        clipped = (kind == 5, kind == 5 or self.style.clip_right_labs)
        return [stacked([[self._split_label(node, side, clipped[side])]]) for side in (0, 1)]

    def _split_label(self, node: Node, side: int, clipped: bool) -> Label:
        condition = self.wording.conditions(node)[side]
        words = condition.text(clipped or (self.style.clip_facs and condition.on_levels))
        look = Look(self.style.split_cex, weight="bold", ink=self.paint.split_ink)
        if self.style.type >= 3:  # Side by side, two labels must not read as one.
            look = look._replace(padding=(0.5, look.padding[1]))
        return measured(words.join(self.style.split_affix).strip(), look)

    def _legend(self, tree: Tree) -> list[Row]:
        fitted = {leaf.fitted_class for leaf in tree.leaves}
        entries: list[Row] = []
        for position, colour in enumerate(self.paint.classes if self.style.legend else ()):
            name = self.wording.names.classes[position]
            used = position in fitted or tree.note
            swatch = Label("", Look(fill=colour, edge=GREY, rounding=0.15), 0.85, 0.85)
            entries.append([swatch, measured(name if used else f"{name} (unused)", Look(0.9))])
        return entries
