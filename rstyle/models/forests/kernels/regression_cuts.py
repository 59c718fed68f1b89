"""Scores the cuts of a variable in a regression tree's node, by the squared error they remove."""

import numpy as np

from rstyle.kernels.records import Floats, Rows
from rstyle.models.forests.kernels.ordering import (
    FEW_ROWS,
    list_marked,
    mark,
    order_few,
    sort_as_r,
)
from rstyle.models.forests.kernels.records import Columns, Search
from rstyle.runtime.jit import inlined, spliced, subroutine

_FEWEST_TABLED_ROWS = 32
_RANKS_PER_ROW = 4  # Up to here, reading every rank's cell is quicker than marking those in use.


@inlined
def gather_ranks(columns: Columns, variable: int, rows: Rows, y: Floats, search: Search) -> None:
    """Put the ranks of a node's rows in `search`. Those of a factor go by its levels' means."""
    for at in range(len(rows)):
        search.ranks[at] = columns.ranks[np.uintp(variable), rows[at]]
    if columns.levels[variable]:
        means = columns.values[columns.starts[variable] : columns.starts[variable + 1]]
        _rank_levels(search.ranks, y, means, search.table, search.steps)


@subroutine
def _rank_levels(codes: Rows, y: Floats, means: Floats, table: Floats, ranks: Rows) -> None:
    """Replace the `codes` by ranks. `means` gets the mean of each rank, and then of each level."""
    levels = len(means) // 2
    for at in range(len(y)):
        cell = np.uintp(2 * codes[at])
        table[cell] += y[at]
        table[cell + np.uintp(1)] += 1
    present = 0
    for level in range(levels):
        total, size = table[2 * level], table[2 * level + 1]
        means[levels + level] = total / max(size, 1.0)
        table[2 * level] = table[2 * level + 1] = 0
        ranks[levels + present] = level
        present += size > 0
    for at in range(levels, levels + present):
        mean, rank = means[levels + ranks[at]], 0
        for other in range(levels, levels + present):
            rank += means[levels + ranks[other]] < mean
        ranks[ranks[at]], means[rank] = rank, mean
    for at in range(len(y)):
        codes[at] = ranks[codes[at]]


@inlined
def _sweep(y: Floats, total: float, search: Search) -> tuple[int, bool]:
    """Score the cuts with the rows in `search.order`.

    Returns their number, and whether any other order of the tied rows would give the same sums.
    """
    size, order = len(y), search.order
    left, right, whole = 0.0, total, total * total / size
    count, rank, value, is_exact = 0, search.ranks[order[0]], y[order[0]], True
    for at in range(1, size):
        left += value
        right -= value
        # Within a run of equal ranks, the next row overwrites these.
        search.scores[np.uintp(count)] = left * left / at + right * right / (size - at) - whole
        search.steps[np.uintp(count)] = rank
        next_rank, next_value = search.ranks[order[at]], y[order[at]]
        count += next_rank != rank
        is_exact &= (next_rank != rank) | (next_value == value)
        rank, value = next_rank, next_value
    search.steps[count] = rank
    return count, is_exact


@subroutine
def score_as_r(
    columns: Columns, variable: int, rows: Rows, y: Floats, total: float, search: Search
) -> None:
    """Score the cuts with R's very sums, and leave R's order of the rows in `search`."""
    gather_ranks(columns, variable, rows, y, search)
    for at in range(len(y)):
        search.keys[at] = search.ranks[at]
    sort_as_r(search.keys, search.order, len(y))
    _sweep(y, total, search)


@spliced
def score_quickly(distinct: int, y: Floats, total: float, search: Search) -> tuple[int, bool]:
    """Score the cuts of the gathered ranks, to within rounding.

    Returns their number, and whether the scores are R's to the last bit.
    """
    size, table = len(y), search.table
    is_dense = distinct <= _RANKS_PER_ROW * size
    if size < _FEWEST_TABLED_ROWS:
        for at in range(size):
            search.keys[at] = np.int64(search.ranks[at]) * FEW_ROWS + at
        order_few(search.keys, search.order, size)
        return _sweep(y, total, search)

    for at in range(size):
        cell = np.uintp(2 * search.ranks[at])
        table[cell] += y[at]
        table[cell + np.uintp(1)] += 1
    count = 0
    if is_dense:
        for rank in range(distinct):
            search.steps[np.uintp(count)] = rank
            count += table[2 * rank + 1] > 0
    else:
        for at in range(size):
            mark(search.marks, search.ranks[at])
        count = list_marked(search.marks, distinct, search.steps)
    left, lefts, whole = 0.0, 0.0, total * total / size
    for at in range(count):
        cell = np.uintp(2 * search.steps[at])
        left += table[cell]
        lefts += table[cell + np.uintp(1)]
        table[cell] = table[cell + np.uintp(1)] = 0
        right = total - left
        search.scores[at] = left * left / lefts + right * right / (size - lefts) - whole
    return count - 1, False
