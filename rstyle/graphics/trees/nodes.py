"""A fitted tree as the linked nodes that pictures and rules walk."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rstyle.formulas.schema import Variable
from rstyle.models.trees.model import Rpart
from rstyle.models.trees.splits import Split
from rstyle.runtime import limits
from rstyle.runtime.warnings import warn


@dataclass(frozen=True, eq=False)
class Node:
    """One row of the fit's frame.

    Attributes:
        row: Its position there, from 0.
        number: R's number: the children of n are 2n and 2n + 1.
        value: The fitted number, or the code of the fitted class, from 1.
        counts: The weight of each class.
        is_cut: Whether it has children that are not drawn.
    """

    row: int
    number: int
    size: int
    weight: float
    deviance: float
    value: float
    counts: tuple[float, ...]
    probabilities: tuple[float, ...]
    split: Split | None
    children: tuple[Node, ...] = ()
    is_cut: bool = False

    @property
    def depth(self) -> int:
        return self.number.bit_length() - 1

    @property
    def fitted_class(self) -> int:
        """The position of the fitted class, from 0."""
        return int(self.value) - 1

    @property
    def confidence(self) -> float:
        """The probability of the fitted class."""
        return self.probabilities[self.fitted_class]

    @property
    def gain(self) -> float:
        """How much the split lowers the deviance."""
        return self.deviance - sum(child.deviance for child in self.children)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the frame's order."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Tree:
    """A fit, its nodes, and a note if some are left out."""

    fit: Rpart
    root: Node
    classes: tuple[str, ...]
    note: str = ""

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.root.walk())

    @cached_property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if not node.children]

    @cached_property
    def variables(self) -> list[str]:
        """The names of those that are split on."""
        return list(dict.fromkeys(node.split.variable.name for node in self.nodes if node.split))

    def is_yes_or_no(self, variable: Variable, roundint: bool) -> bool:
        """Whether a variable's splits read "= 0" and "= 1", and not as a threshold."""
        is_binary = roundint and variable.name in self.fit.binary_predictors
        return variable.kind == "logical" or is_binary

    def is_whole(self, variable: Variable, roundint: bool) -> bool:
        """Whether a variable's thresholds are shown as integers."""
        return roundint and variable.name in self.fit.whole_predictors


def tree_of(fit: Rpart, depth: int | None = None) -> Tree:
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
            split=split if forks else None,
            children=(node(2 * number), node(2 * number + 1)) if forks else (),
            is_cut=is_cut,
        )

    return Tree(fit, node(1), classes)


def drawable_tree(fit: Rpart) -> Tree:
    """The tree, or if it has too many leaves for a picture, its upper levels and a note."""
    most = limits.PICTURE_LEAVES.most
    forks = zip(fit.frame.index.tolist(), fit.primary_splits, strict=True)
    depths = sorted(int(number).bit_length() - 1 for number, split in forks if split is not None)
    if len(depths) < most:
        return tree_of(fit)
    # Each split adds a leaf, so this is the level of the first split too many.
    depth = depths[most - 1]
    note = f"Drawn to depth {depth} of {depths[-1] + 1}: the tree has {len(depths) + 1:,} leaves"
    warn(f"{note}, and a picture takes {most}. prune() it to choose what is shown")
    return replace(tree_of(fit, depth), note=note)
