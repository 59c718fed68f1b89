"""Makes the arrays that the growing kernels read and work in."""

import numpy as np

from rstyle.kernels.records import Floats, Integers
from rstyle.models.forests.engine.problem import Problem, Sample
from rstyle.models.forests.kernels.class_splits import CELLS_PER_ROW
from rstyle.models.forests.kernels.draws import POSITION
from rstyle.models.forests.kernels.ordering import FEW_ROWS, STACK_SIZE, rank_column
from rstyle.models.forests.kernels.records import (
    NODE,
    PROGRESS,
    Batch,
    Classes,
    Columns,
    Layout,
    Sampling,
    Search,
)
from rstyle.values.numerics import sums
from rstyle.values.numerics.sorting import group_order


def ranked_columns(problem: Problem) -> Columns:
    """The training rows' predictors as ranks."""
    x, levels = problem.x[problem.tested :], problem.levels
    # Growth mostly waits for these, so they are as narrow as will do without compiling again.
    width = np.uint16 if len(x) <= 2**16 else np.uint32
    ranks = np.empty(x.shape[::-1], width)
    places = np.empty((len(levels) if problem.classes else 1, len(x)), width)
    order, distinct = np.empty(len(x) + STACK_SIZE, np.uint32), []
    for at, count in enumerate(levels.tolist()):
        values = x[:, at].copy()
        if count:  # Regression writes here the mean of each rank, and then that of each level.
            ranks[at], values = values, np.zeros(2 * count)
        else:
            values = values[: rank_column(values, order, ranks[at], places[at % len(places)])]
        distinct.append(values.copy())
    return Columns(ranks, places, np.concatenate(distinct), starts_of(distinct), levels)


def starts_of(parts: list[Floats]) -> Integers:
    """Where each part begins once they are joined, and where the last ends."""
    return np.cumsum([0, *map(len, parts)], dtype=np.int64)


def sampling_of(sample: Sample) -> Sampling:
    """The rows by stratum, with room for a sample of them."""
    strata = len(sample.sizes)
    members = group_order(sample.strata, strata).astype(np.uint32)
    starts = np.cumsum([0, *np.bincount(sample.strata, minlength=strata)], dtype=np.int64)
    weights = np.empty(0)
    if sample.weights is not None:
        weights = (sample.weights / sums.total(sample.weights))[members]
    picks = np.empty(sample.sizes.sum(), np.uint32)
    return Sampling(
        members,
        starts,
        sample.sizes,
        weights,
        members.copy(),
        weights.copy(),
        picks,
        sample.replace,
    )


def empty_layout(problem: Problem) -> Layout:
    """Room for the rows of one tree."""
    size, variables = max(problem.rows, problem.sample.sizes.sum()) + 1, len(problem.levels)
    rows, spare = np.empty((2, size), np.uint32)
    spans = np.empty((problem.rules.most_nodes, 2), np.int64)
    return Layout(rows, spans, spare, np.empty(variables, np.uint32), np.zeros(variables))


def empty_search(problem: Problem) -> Search:
    """Room to search one node, which also serves to send all the rows down a tree."""
    levels = int(problem.levels.max())
    size = max(len(problem.x), 2 * levels, 2 * FEW_ROWS) + STACK_SIZE
    steps, ranks, order = np.zeros((3, size), np.uint32)
    scores, keys = np.zeros((2, size))
    marks = np.zeros(65 * (size // 4096 + 1), np.uint64)
    table = np.zeros(max(CELLS_PER_ROW * size, levels * problem.classes))
    return Search(scores, steps, ranks, keys, order, marks, table)


def classes_of(problem: Problem) -> Classes:
    """The training rows' classes, with room to weigh them."""
    codes = problem.codes[problem.tested :]
    weights, node_weights = np.empty((2, len(codes)))
    totals, left, right = np.empty((3, problem.classes))
    room = (weights, codes.copy(), node_weights, totals, left, right)
    return Classes(codes, problem.units, *room, bool((problem.units == 1).all()))


def empty_batch(problem: Problem, trees: int) -> Batch:
    """Room for so many trees."""
    room = trees * problem.rules.most_nodes
    return Batch(
        nodes=np.empty(room, NODE),
        values=np.empty(room),
        starts=np.zeros(trees + 1, np.int64),
        inbag=np.empty((trees, problem.rows), np.int32),
        twisters=np.empty((trees if problem.rules.shuffles else 0, POSITION + 1), np.int64),
        progress=np.zeros(1, PROGRESS),
    )
