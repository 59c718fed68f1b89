"""A fitted tree as the linked nodes that pictures and rules walk."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rstyle.runtime import limits
from rstyle.runtime.warnings import warn


@dataclass(frozen=True, eq=False)
class Node:
    """A node of a tree.

    Attributes:
        row: Its position among all the nodes, depth first, from 0.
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
        """This node and all below it, depth first."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class LinkedTree:
    """The nodes, the classes if there are any, and a note if nodes are left out."""

    root: Node
    classes: tuple[str, ...]
    note: str

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.root.walk())

    @cached_property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if not node.children]


def drawable_depth(forks: Iterable[int], remedy: str = "prune() it") -> tuple[int | None, str]:
    """Where to cut a tree that has too many leaves for a picture, and a note that says so.

    `forks` are the numbers of the nodes that are split.
    """
    most = limits.PICTURE_LEAVES.most
    depths = sorted(number.bit_length() - 1 for number in forks)
    if len(depths) < most:
        return None, ""
    # Each split adds a leaf, so this is the level of the first split too many.
    depth = depths[most - 1]
    note = f"Drawn to depth {depth} of {depths[-1] + 1}: the tree has {len(depths) + 1:,} leaves"
    warn(f"{note}, and a picture takes {most}. {remedy} to choose what is shown")
    return depth, note
