"""The trees of a forest, and what they predict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers, Records, Rows
from rstyle.models.forests.kernels.descent import consult_trees
from rstyle.models.forests.kernels.records import NODE
from rstyle.runtime.jobs import Job, run_jobs, thread_count
from rstyle.runtime.saving import State

_BLOCK_CELLS = 160_000  # Each block of rows must fetch every tree from memory, so they are large.
_FEWEST_BLOCK_ROWS = 256
_DESCENTS_PER_STEP = 2_000_000
_THREADED_DESCENTS = 50_000
_PROXIMITY_ROWS = 256  # A sparse product of all the rows at once could be larger than the result.
_NODE_FIELDS = ("cut", "left", "variable")


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees, one after another.

    Attributes:
        nodes: Their nodes, of the type `kernels.records.NODE`.
        values: What each node predicts: a number, or a class from 0, with -1 for an inner node.
        starts: Where each tree begins among the nodes, and where the last ends.
        levels: How many levels each unordered factor has, and 0 for any other predictor.
    """

    nodes: Records
    values: Floats
    starts: Integers
    levels: Integers

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> Integers:
        """Each tree's number of nodes."""
        return np.diff(self.starts)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """All the trees of `parts`, in order."""
        if len(parts) == 1:
            return parts[0]
        nodes = np.concatenate([part.nodes for part in parts], dtype=parts[0].nodes.dtype)
        values = np.concatenate([part.values for part in parts])
        starts = np.concatenate([[0], *(part.sizes for part in parts)]).cumsum()
        return cls(nodes, values, starts, parts[0].levels)

    def totals(self, x: Floats, classes: int) -> Floats:
        """For each row of `x`, the votes for each class; with no classes, the sum of the values."""
        return self._consult(x, classes, None)

    def leaves(self, x: Floats, classes: int) -> Rows:
        """For each tree, the leaf of each row of `x`."""
        leaves = np.empty((len(self), len(x)), np.uint32)
        self._consult(x, classes, leaves)
        return leaves

    def _consult(self, x: Floats, classes: int, leaves: Rows | None) -> Floats:
        totals = np.zeros((len(x), max(classes, 1)))
        is_long = len(x) * len(self) > _THREADED_DESCENTS
        share = math.ceil(len(x) / (thread_count() if is_long else 1))
        size = max(min(_BLOCK_CELLS // x.shape[1], share), _FEWEST_BLOCK_ROWS)
        step = _DESCENTS_PER_STEP // size

        def consult(rows: slice) -> Job[None]:
            block = np.require(x[rows], np.float64, ["C", "W"])
            moving = np.empty(len(block), np.uint32)
            for first in range(0, len(self), step):
                starts = self.starts[first : first + step + 1]
                reached = np.empty(
                    (1 if leaves is None else len(starts) - 1, len(block)), np.uint32
                )
                arrays = (self.nodes, self.values, starts, self.levels)
                consult_trees(*arrays, block, moving, reached, totals[rows])
                if leaves is not None:
                    leaves[first : first + step, rows] = reached
                yield 0

        jobs = [consult(slice(start, start + size)) for start in range(0, len(x), size)]
        run_jobs(jobs, threaded=is_long)
        return totals

    def proximity(
        self, leaves: Rows, rows: int, is_counted: NDArray[np.bool_] | None = None
    ) -> Floats:
        """In what share of the trees each of the first `rows` rows has the same leaf as each row.

        With `is_counted`, only those trees count for a pair in which both of its rows do.
        """
        from scipy import sparse

        counted = np.ones(leaves.shape, bool) if is_counted is None else is_counted
        (trees, members), flags = counted.nonzero(), counted.astype(np.float32)
        cells = (members, self.starts[trees] + leaves[trees, members])
        shape = (leaves.shape[1], len(self.nodes))
        reaches: Any = sparse.csr_array((np.ones(len(members)), cells), shape)
        shares, others = np.empty((rows, shape[0])), reaches.T.tocsr()
        for start in range(0, rows, _PROXIMITY_ROWS):
            block = slice(start, min(start + _PROXIMITY_ROWS, rows))
            chances = len(self) if is_counted is None else flags[:, block].T @ flags
            shares[block] = (reaches[block] @ others).toarray() / np.maximum(chances, 1)
        np.fill_diagonal(shares, 1)
        return shares

    def to_state(self) -> State:
        """Plain data, for a saved model."""
        nodes = {name: self.nodes[name].copy() for name in _NODE_FIELDS}
        return vars(self) | {"nodes": nodes}

    @classmethod
    def from_state(cls, state: State, variables: int, classes: int) -> Self:
        """The trees that `to_state` described. The kernels trust them, so they are checked."""
        nodes = np.empty(len(state["values"]), NODE)
        for name in _NODE_FIELDS:
            nodes[name] = state["nodes"][name]
        trees = cls(nodes, *(np.array(state[name]) for name in ("values", "starts", "levels")))
        if len(trees.levels) != variables or not trees._are_sound(classes):
            raise ValueError("the saved forest is damaged")
        return trees

    def _are_sound(self, classes: int) -> bool:
        if self.starts[0] or self.starts[-1] != len(self.nodes) or (self.sizes < 1).any():
            return False
        left = self.nodes["left"].astype(np.int64)
        own = np.arange(len(left)) - self.starts[:-1].repeat(self.sizes)
        descends = (own < left) & (left + 1 < self.sizes.repeat(self.sizes))
        is_leaf = (left == 0) & (classes == 0 or (self.values >= 0) & (self.values < classes))
        return bool((descends | is_leaf).all() and self.nodes["variable"].max() < len(self.levels))
