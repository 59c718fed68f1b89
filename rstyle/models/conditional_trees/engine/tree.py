"""A finished tree as arrays, and the leaves that rows reach in it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import Floats, Integers, Records, Rows, Sides, record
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
        return (self.nodes["right"] == 0).nonzero()[0]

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


def draw_sides(left_share: float, right_share: float, count: int) -> Integers:
    """0 for left or 1 for right, as R's `sample` draws them."""
    return weighted_positions(np.array([left_share, right_share]), count, replace=True)


class Descent(NamedTuple):
    """Rows to take down a tree. `column` gives a predictor's values, coded as in `Problem.x`."""

    tree: Tree
    column: Callable[[int], Floats]
    predictors: int
    rows: int

    def until_stuck(self) -> tuple[Rows, Integers]:
        """The node that each row reaches, and the rows that no split there can place."""
        where = find_leaves(*self, usesurrogate=int(self.tree.nodes["surrogates"].any()))
        return where, self.tree.nodes["right"].take(where).nonzero()[0]

    def by_majority(self) -> Rows:
        """Each row's leaf. One that is stuck joins the larger side."""
        nodes = self.tree.nodes
        where, stuck = self.until_stuck()
        while len(stuck):
            at = where[stuck]
            self._resume(
                where, stuck, np.where(nodes["left_share"][at], at + 1, nodes["right"][at])
            )
            stuck = stuck[nodes["right"][where[stuck]] > 0]
        return where

    def at_random(self) -> Rows:
        """Each row's leaf. One that is stuck draws its side, in partykit's order of the nodes."""
        rights, shares = self.tree.nodes["right"], self.tree.nodes["left_share"]
        where, stuck = self.until_stuck()
        waiting = [(0, np.arange(self.rows))] if len(stuck) else []
        while waiting:
            node, rows = waiting.pop()
            at = where[rows]
            if not rights[at].any():
                continue
            if len(stuck := rows[at == node]):
                sides = draw_sides(shares[node], 1 - shares[node], len(stuck))
                self._resume(where, stuck, np.where(sides, rights[node], node + 1))
            is_left = where[rows] < rights[node]
            children = [(rights[node], rows[~is_left]), (node + 1, rows[is_left])]
            waiting += children if is_left[0] else children[::-1]  # The first row's side is next.
        return where

    def _resume(self, where: Rows, rows: Integers, children: Integers) -> None:
        where[rows] = children
        rows = rows[self.tree.nodes["right"][children] > 0]
        if not len(rows):
            return
        where[rows] = find_leaves(
            self.tree,
            lambda variable: self.column(variable)[rows],
            self.predictors,
            len(rows),
            int(self.tree.nodes["surrogates"].any()),
            starts=where[rows].astype(np.int64),
        )
