"""A finished tree as arrays: cutting it back, and taking rows down it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.trees.kernels.descending import descend, list_forks
from rstyle.models.trees.kernels.records import FORK, Floats, Integers, Records, Rows, Sides
from rstyle.runtime.jobs import map_jobs

_BLOCK_CELLS = 100_000  # A block of predictors this size stays in the processor's cache.
_THREADED_STEPS = 700_000  # About a millisecond.


class Tree(NamedTuple):
    """The nodes depth first, their splits, and the leaf of each training row.

    The fields are those of `rstyle.models.trees.kernels.records.Sapling`.
    """

    nodes: Records
    splits: Records
    directions: Sides
    class_weights: Floats
    where: Rows

    def is_split(self) -> NDArray[np.bool_]:
        """Which nodes are not leaves."""
        split: NDArray[np.bool_] = self.nodes["right"] > 0
        return split

    def primaries(self) -> Records:
        """The primary split of each node that has one."""
        return self.splits.take(self.nodes["first_split"][self.is_split()])

    def split_counts(self) -> Integers:
        """How many splits each node lists: its primary, its competitors and its surrogates."""
        counts: Integers = self.is_split() + self.nodes["competitors"] + self.nodes["surrogates"]
        return counts


def cut_back(tree: Tree, stays_split: NDArray[np.bool_]) -> Tree:
    """The tree with only these nodes still split. They must include their own ancestors."""
    is_split = tree.is_split()
    stays_split = stays_split & is_split
    if np.count_nonzero(stays_split) == np.count_nonzero(is_split):
        return tree
    kept = stays_split[tree.nodes["parent"]]
    kept[0] = True
    # Depth first, the last node kept before a dropped one is the ancestor that became a leaf.
    position = kept.cumsum() - 1
    counts = tree.split_counts()
    splits = tree.splits.compress(stays_split.repeat(counts))

    nodes, still = tree.nodes.compress(kept), stays_split[kept]
    nodes["parent"] = position[nodes["parent"]]
    nodes["right"] = position[nodes["right"]] * still
    nodes["competitors"] *= still
    nodes["surrogates"] *= still
    counts = counts[kept] * still
    nodes["first_split"] = counts.cumsum() - counts
    where = position.astype(np.uint32).take(tree.where)
    return Tree(nodes, splits, tree.directions, tree.class_weights[kept], where)


def find_leaves(
    tree: Tree, column: Callable[[int], Floats], predictors: int, rows: int, usesurrogate: int
) -> Rows:
    """The node where each new row ends: a leaf, unless no split can route it.

    Args:
        tree: The tree.
        column: Gives a predictor's values, coded as in `Problem.x`. Only the predictors that the
            rows need are asked for.
        predictors: How many there are.
        rows: The length of each.
        usesurrogate: As in `rpart_control`.
    """
    where = np.zeros(rows, np.uint32)
    is_split = tree.is_split()
    if not is_split[0]:
        return where
    variables = tree.splits["variable"]
    primaries = variables[tree.nodes["first_split"][is_split]]
    _descend(tree, _used(primaries, predictors, column), where, None, 0)
    stuck = is_split.take(where).nonzero()[0]
    if len(stuck) > 0 and usesurrogate > 0:
        resumed = where[stuck]
        _descend(tree, _used(variables, predictors, column), resumed, stuck, usesurrogate)
        where[stuck] = resumed
    return where


def _used(
    variables: Integers, predictors: int, column: Callable[[int], Floats]
) -> tuple[Integers, Sequence[Floats]]:
    """The columns of these variables, and each predictor's position among them."""
    used = np.bincount(variables, minlength=predictors) > 0
    return used.cumsum() - 1, [column(variable) for variable in used.nonzero()[0].tolist()]


def _descend(
    tree: Tree,
    used: tuple[Integers, Sequence[Floats]],
    where: Rows,
    rows: Integers | None,
    usesurrogate: int,
) -> None:
    slots, columns = used
    size = max(_BLOCK_CELLS // len(columns), 256)
    forks = np.empty(len(tree.nodes), FORK)
    list_forks(tree.nodes, tree.splits, slots, forks)

    def descend_block(start: int) -> None:
        block = slice(start, start + size)
        x = np.array([values[block if rows is None else rows[block]] for values in columns])
        moving = np.arange(x.shape[1], dtype=np.uint32)
        descend(*tree[:3], forks, x, slots, where[block], moving, usesurrogate)

    if len(where) <= size:
        descend_block(0)
    else:
        steps = len(where) * len(tree.nodes).bit_length()
        map_jobs(descend_block, range(0, len(where), size), threaded=steps > _THREADED_STEPS)
