"""The words of rpart.plot's labels."""

from dataclasses import dataclass
from typing import NamedTuple

from rstyle.formatting.numbers import number_text
from rstyle.graphics.trees.nodes import Node
from rstyle.models.trees.pictures.names import Names
from rstyle.models.trees.pictures.nodes import Tree
from rstyle.models.trees.pictures.numbers import (
    percentage,
    probabilities,
    probability,
    short_number,
    shown_cut,
)
from rstyle.runtime.arguments import match_arg, one_integer, shown
from rstyle.runtime.warnings import differs_from_r, warn

_WITHOUT_CLASS = (5, 7, 11)
_ONE_PROBABILITY = (6, 7, 8, 10, 11)
_SECOND_CLASS = (6, 7, 10, 11)
_OVER_ROW_COUNTS = (2, 3, 9, 10, 11)  # R divides weights by numbers of rows in these.


class Extra(NamedTuple):
    """``extra=``: which figures a node shows, and whether also its share of the rows."""

    kind: int
    with_share: bool


class Condition(NamedTuple):
    """The test that sends a row down one branch."""

    variable: str
    relation: str
    value: str
    on_levels: bool = False

    def text(self, without_variable: bool) -> str:
        if without_variable:
            return self.value if self.on_levels else self.relation + self.value
        return self.variable + self.relation + self.value


def read_extra(extra: object, tree: Tree) -> Extra:
    """Check ``extra=`` against the kind of tree."""
    classes = len(tree.classes)
    if isinstance(extra, str):
        match_arg(extra.lower(), ["auto"], "extra")
        return Extra({0: 0, 2: 6}.get(classes, 4), True)
    hundreds, kind = divmod(one_integer(extra, "extra"), 100)
    if hundreds not in (0, 1) or kind > 11:
        raise ValueError(f"extra must be 'auto', 0 to 11 or 100 to 111, not {shown(extra)}")
    if kind > 1 and not classes:
        raise ValueError(f"extra={extra} needs classes: a regression tree takes 0, 1, 100 or 101")
    if kind in _SECOND_CLASS and classes < 2:
        raise ValueError(f"extra={extra} shows the second class, and the response has only one")
    if kind in _SECOND_CLASS and classes > 2:
        warn(f"extra={extra} shows only the second of the response's {classes} classes")
    if kind in _OVER_ROW_COUNTS and any(node.weight != node.size for node in tree.nodes):
        differs_from_r(
            f"extra={extra} sets weights against total weights, where R sets them against numbers "
            "of rows and can show a negative count or a probability over 1"
        )
    return Extra(kind, bool(hundreds))


def joint_probabilities(node: Node, tree: Tree) -> tuple[float, ...]:
    """The probability that a row of the whole data is in this node and of each class."""
    return tuple(chance * node.weight / tree.root.weight for chance in node.probabilities)


@dataclass(frozen=True)
class Wording:
    """Writes the labels of one tree. The fields are `prp`'s arguments."""

    tree: Tree
    names: Names
    extra: Extra
    digits: int = 2
    roundint: bool = True
    under: bool = False
    xsep: str | None = None
    facsep: str = ","
    eq: str = " = "
    lt: str = " < "
    ge: str = " >= "

    def node(self, node: Node) -> str:
        """A node's label. As in R, what follows an empty line goes under the box."""
        kind, with_share = self.extra
        lines = [] if kind in _WITHOUT_CLASS else [self._fitted(node)]
        if kind:
            lines.append(self._figures(node))
        if with_share:
            lines.append(percentage(node.weight / self.tree.root.weight, self.digits))
        is_short = not self.tree.classes or (self.under and kind in _ONE_PROBABILITY)
        rest = ("  " if is_short else "\n").join(lines[1:])
        return ("\n\n" if self.under else "\n").join([lines[0], rest]) if rest else lines[0]

    def conditions(self, node: Node) -> tuple[Condition, Condition]:
        """The conditions of the left and the right branch."""
        split = self.tree.split_of(node)
        name = self.names.variables[split.variable.name]
        if split.cut is None:
            left, right = (
                self.names.levels(split.variable.name, side, self.facsep)
                for side in (split.left_levels, split.right_levels)
            )
            return Condition(name, self.eq, left, True), Condition(name, self.eq, right, True)
        if self.tree.is_yes_or_no(split.variable, self.roundint):
            lower, upper = Condition(name, self.eq, "0"), Condition(name, self.eq, "1")
        else:
            whole = self.tree.is_whole(split.variable, self.roundint)
            cut = split.date or self._number(shown_cut(split.cut, whole))
            lower, upper = Condition(name, self.lt, cut), Condition(name, self.ge, cut)
        return (lower, upper) if split.lower_goes_left else (upper, lower)

    def _number(self, value: float) -> str:
        return short_number(value, self.digits)

    def _fitted(self, node: Node) -> str:
        return self.names.classes[node.fitted_class] if node.counts else self._number(node.value)

    def _figures(self, node: Node) -> str:
        kind = self.extra.kind
        between = "  " if self.xsep is None else self.xsep
        if kind == 1:
            return between.join(map(self._number, node.counts)) or f"n={self._number(node.size)}"
        if kind in (2, 3):
            right = node.counts[node.fitted_class]
            counts = (right if kind == 2 else sum(node.counts) - right, sum(node.counts))
            write = number_text if all(count % 1 == 0 for count in counts) else self._number
            return (" / " if self.xsep is None else self.xsep).join(map(write, counts))
        chances = joint_probabilities(node, self.tree) if kind >= 9 else node.probabilities
        if kind in _ONE_PROBABILITY:
            return probability(node.confidence if kind == 8 else chances[1], self.digits)
        return between.join(probabilities(chances, self.digits))
