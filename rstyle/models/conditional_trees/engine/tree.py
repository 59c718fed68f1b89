"""A finished tree as arrays, and the leaves that rows reach in it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import (
    LEFT,
    NOWHERE,
    RIGHT,
    Floats,
    Integers,
    Records,
    Rows,
    Sides,
    record,
)
from rstyle.models.conditional_trees.kernels.placing import place
from rstyle.models.descent import find_leaves
from rstyle.streams.weighted import weighted_positions

# The fields that `rstyle.kernels.descent` reads. `left_share` is the chance that a row goes left
# if the node's splits cannot place it.
NODE = record(
    right=np.int64,
    rows=np.int64,
    first_split=np.int64,
    competitors=np.int64,
    surrogates=np.int64,
    depth=np.int64,
    left_share=np.float64,
)
SPLIT = record(variable=np.int64, cut=np.float64, lower=np.int64, offset=np.int64)

_SIDES = np.array([LEFT, RIGHT], np.int8)

NO_SURROGATES = (
    "a row lacks a value that a split needs, and ctree has no surrogate splits to place it with: "
    "leave maxsurrogate at 0, or use rpart"
)


class Tree(NamedTuple):
    """The nodes depth first, so that R's number for a node is its position plus 1.

    Attributes:
        splits: A split's `cut` is the least value of its upper side.
        present: Beside each of the `directions`, whether the split's node had rows of that level.
        statistics: Node by predictor, 0 where there was no test. A tree from rpart has no columns.
        criteria: The same for what was compared with `mincriterion`.
    """

    nodes: Records
    splits: Records
    directions: Sides
    present: Sides
    statistics: Floats
    criteria: Floats

    @property
    def is_from_rpart(self) -> bool:
        return not self.statistics.shape[1]

    def leaves(self) -> Integers:
        """The nodes that are not split."""
        return np.flatnonzero(self.nodes["right"] == 0)

    def split_criterion(self, node: int) -> float:
        """The criterion of the predictor that splits a node."""
        return float(self.criteria[node, self.splits["variable"][self.nodes["first_split"][node]]])

    def end_of(self, node: int) -> int:
        """The position after the last node below this one."""
        while right := int(self.nodes["right"][node]):
            node = right
        return node + 1

    def below(self, node: int) -> "Tree":
        """The tree that starts at a node."""
        part = slice(node, self.end_of(node))
        nodes = self.nodes[part].copy()
        nodes["right"] -= node * (nodes["right"] > 0)
        nodes["depth"] -= self.nodes["depth"][node]
        return self._replace(
            nodes=nodes, statistics=self.statistics[part], criteria=self.criteria[part]
        )


def draw_sides(left_share: float, count: int) -> Sides:
    """Sides at random, as R's `sample` draws them."""
    return _SIDES.take(weighted_positions(np.array([left_share, 1 - left_share]), count, True))


class Descent(NamedTuple):
    """Rows to take down a tree. `column` gives a predictor's values, coded as in `Problem.x`."""

    tree: Tree
    column: Callable[[int], Floats]
    predictors: int
    rows: int

    def until_stuck(self) -> tuple[Rows, Integers]:
        """The node that each row reaches, and the rows that no split there can place."""
        where = find_leaves(*self, usesurrogate=int(self.tree.is_from_rpart))
        return where, self.tree.nodes["right"].take(where).nonzero()[0]

    def by_majority(self) -> Rows:
        """Each row's leaf. One that is stuck joins the larger side."""
        where, stuck = self.until_stuck()
        self._walk(stuck, where, lambda share, count: LEFT if share else RIGHT)
        return where

    def at_random(self) -> Rows:
        """Each row's leaf. One that is stuck draws its side."""
        where, stuck = self.until_stuck()
        if len(stuck):  # The other rows decide the order of the draws.
            self._walk(np.arange(self.rows), where, draw_sides)
        return where

    def _walk(
        self, rows: Integers, where: Rows, choose: Callable[[float, int], Sides | int]
    ) -> None:
        """Go node by node, as partykit does: depth first, and first to the first row's side."""
        tree, waiting = self.tree, [(0, rows)] if len(rows) else []
        fields = ["right", "first_split", "competitors", "surrogates", "left_share"]
        nodes = tree.nodes[fields].tolist() if waiting else []
        while waiting:
            node, rows = waiting.pop()
            right, first, competitors, surrogates, share = nodes[node]
            if not (right and len(rows)):
                where[rows] = node
                continue
            sides, others = np.zeros(len(rows), np.int8), first + competitors + 1
            for at in (first, *range(others, others + surrogates)):
                column = self.column(tree.splits["variable"][at])
                stuck = place(tree.splits[at : at + 1], tree.directions, column, rows, sides)
                if not stuck:
                    break
            else:
                sides[sides == NOWHERE] = choose(share, stuck)
            children = [
                (right, rows.compress(sides == RIGHT)),
                (node + 1, rows.compress(sides == LEFT)),
            ]
            waiting += children if sides[0] == LEFT else children[::-1]
