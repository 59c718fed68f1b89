"""Finds the leaf of each new row, in a tree of any model."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from rstyle.kernels.descent import FORK, descend, list_forks
from rstyle.kernels.records import Floats, Integers, Records, Rows, Sides
from rstyle.runtime.jobs import map_jobs

_BLOCK_CELLS = 100_000  # A block of predictors this size stays in the processor's cache.
_THREADED_STEPS = 700_000  # About a millisecond.


class Tree(Protocol):
    """The arrays that `rstyle.kernels.descent` describes."""

    @property
    def nodes(self) -> Records: ...
    @property
    def splits(self) -> Records: ...
    @property
    def directions(self) -> Sides: ...


def find_leaves(
    tree: Tree, column: Callable[[int], Floats], predictors: int, rows: int, usesurrogate: int
) -> Rows:
    """The node where each new row ends: a leaf, unless no split can route it.

    Args:
        tree: The tree.
        column: Gives a predictor's values, with a factor's as codes and NaN for a missing one.
            Only the predictors that the rows need are asked for.
        predictors: How many there are.
        rows: The length of each.
        usesurrogate: As in `rpart_control`.
    """
    where = np.zeros(rows, np.uint32)
    is_split = tree.nodes["right"] > 0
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
    arrays, forks = (tree.nodes, tree.splits, tree.directions), np.empty(len(tree.nodes), FORK)
    list_forks(tree.nodes, tree.splits, slots, forks)

    def descend_block(start: int) -> None:
        block = slice(start, start + size)
        x = np.array([values[block if rows is None else rows[block]] for values in columns])
        moving = np.arange(x.shape[1], dtype=np.uint32)
        descend(*arrays, forks, x, slots, where[block], moving, usesurrogate)

    if len(where) <= size:
        descend_block(0)
    else:
        steps = len(where) * len(tree.nodes).bit_length()
        map_jobs(descend_block, range(0, len(where), size), threaded=steps > _THREADED_STEPS)
