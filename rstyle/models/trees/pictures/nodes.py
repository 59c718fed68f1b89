"""An rpart tree as the linked nodes that pictures and rules walk."""

from dataclasses import dataclass
from functools import cached_property

from rstyle.formulas.schema import Variable
from rstyle.graphics.trees.nodes import LinkedTree, Node, drawable_depth
from rstyle.models.trees.model import Rpart
from rstyle.models.trees.splits import Split


@dataclass(frozen=True)
class Tree(LinkedTree):
    """The nodes, with the fit that knows their splits."""

    fit: Rpart

    def split_of(self, node: Node) -> Split:
        """The split of a node that has children."""
        split = self.fit.dated_splits[node.row]
        assert split is not None
        return split

    @cached_property
    def variables(self) -> list[str]:
        """The names of those that are split on."""
        splits = (self.split_of(node) for node in self.nodes if node.children)
        return list(dict.fromkeys(split.variable.name for split in splits))

    def is_yes_or_no(self, variable: Variable, roundint: bool) -> bool:
        """Whether a variable's splits read "= 0" and "= 1", and not as a threshold."""
        is_binary = roundint and self.fit.whole_ranges.get(variable.name) == (0, 1)
        return variable.kind == "logical" or is_binary

    def is_whole(self, variable: Variable, roundint: bool) -> bool:
        """Whether a variable's thresholds are shown as integers."""
        return roundint and variable.name in self.fit.whole_ranges


def tree_of(fit: Rpart, depth: int | None = None, note: str = "") -> Tree:
    """The nodes of a fit, down to a depth if one is given."""
    frame, classes = fit.frame, (fit.ylevels or ())[: fit.class_counts.shape[1]]
    sizes, weights, deviances, values = (
        frame[name].tolist() for name in ("n", "wt", "dev", "yval")
    )
    rows = {int(number): row for row, number in enumerate(frame.index.tolist())}

    def node(number: int) -> Node:
        row = rows[number]
        split = fit.primary_splits[row]
        is_cut = split is not None and number.bit_length() - 1 == depth
        forks = split is not None and not is_cut
        return Node(
            row=row,
            number=number,
            size=sizes[row],
            weight=weights[row],
            deviance=deviances[row],
            value=values[row],
            counts=tuple(fit.class_counts[row].tolist()) if classes else (),
            probabilities=tuple(fit.class_probabilities[row].tolist()) if classes else (),
            children=(node(2 * number), node(2 * number + 1)) if forks else (),
            is_cut=is_cut,
        )

    return Tree(node(1), classes, note, fit)


def drawable_tree(fit: Rpart) -> Tree:
    """The tree, or if it has too many leaves for a picture, its upper levels and a note."""
    return tree_of(fit, *drawable_depth(fit.tree.nodes["number"][fit.tree.is_split()].tolist()))
