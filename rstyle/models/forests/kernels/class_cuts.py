"""Scores the cuts of a numeric variable in a class tree's node.

A cut's score is, over both sides, the sum of the squared class totals divided by their sum.
"""

import numpy as np

from rstyle.kernels.records import Floats, Rows
from rstyle.models.forests.kernels.ordering import FEW_ROWS, list_marked, mark, order_few
from rstyle.models.forests.kernels.records import Classes, Search
from rstyle.runtime.jit import spliced, subroutine

LEAST_WEIGHT = 1e-5  # R tries no cut that leaves so little on a side.


@subroutine
def sweep_cuts(
    ranks: Rows,
    places: Rows,
    rows: Rows,
    codes: Rows,
    weights: Floats,
    totals: Floats,
    left: Floats,
    right: Floats,
    is_whole: bool,
    search: Search,
) -> int:
    """Score the cuts with R's very sums, and count them. The rows' order is left in `search`.

    `ranks` and `places` are the variable's. `codes` and `weights` are those of the node's `rows`.
    If the weights are whole, the order of tied rows changes no sum.
    """
    size, order = len(rows), search.order
    if size <= FEW_ROWS:
        for at in range(size):
            rank = search.ranks[at] = ranks[rows[at]]
            search.keys[at] = np.int64(rank) * FEW_ROWS + at if is_whole else places[rows[at]]
        order_few(search.keys, order, size)
    else:
        for at in range(size):
            order[at], search.ranks[at] = places[rows[at]], ranks[rows[at]]
        for at in range(size):
            mark(search.marks, order[at])
            search.steps[order[at]] = at  # The steps are not needed yet.
        list_marked(search.marks, len(places), order)
        for at in range(size):
            order[at] = search.steps[order[at]]

    left_squares = left_weight = right_squares = right_weight = 0.0
    for k in range(len(totals)):
        left[k], right[k] = 0, totals[k]
        right_squares += totals[k] * totals[k]
        right_weight += totals[k]
    count, rank = 0, search.ranks[order[0]]
    for at in range(size - 1):
        k, weight = codes[order[at]], weights[order[at]]
        left_squares += weight * (2 * left[k] + weight)
        right_squares += weight * (weight - 2 * right[k])
        left[k] += weight
        right[k] -= weight
        left_weight += weight
        right_weight -= weight
        score = left_squares / left_weight + right_squares / right_weight
        is_tried = min(left_weight, right_weight) > LEAST_WEIGHT
        # Within a run of equal ranks, the next row overwrites these.
        search.scores[np.uintp(count)] = score if is_tried else np.nan
        search.steps[np.uintp(count)] = rank
        following = search.ranks[order[at + 1]]
        count += following != rank
        rank = following
    search.steps[count] = rank
    return count


@spliced
def table_cuts(ranks: Rows, distinct: int, rows: Rows, classes: Classes, search: Search) -> int:
    """Score the cuts from a table of weights by rank and class, and count them.

    It needs no sort. Whole weights give R's very scores, and others differ by rounding.
    """
    width, table = len(classes.totals), search.table
    # In one loop, each sum would wait for the slow reading of the ranks before it.
    lowest, highest = distinct, 0
    for at in range(len(rows)):
        rank = int(np.int64(ranks[rows[at]]))
        lowest, highest = min(lowest, rank), max(highest, rank)
        search.ranks[at] = rank * width + classes.node_codes[at]
    for at in range(len(rows)):
        table[search.ranks[at]] += classes.node_weights[at]
    for k in range(width):
        classes.left[k] = 0
    count = 0
    for rank in range(lowest, highest + 1):
        moved = left_squares = left_weight = right_squares = right_weight = 0.0
        for k in range(width):
            cell = np.uintp(rank * width + k)
            moved += table[cell]
            left = classes.left[k] + table[cell]
            right = classes.totals[k] - left
            classes.left[k], table[cell] = left, 0
            left_squares += left * left
            left_weight += left
            right_squares += right * right
            right_weight += right
        search.scores[np.uintp(count)] = left_squares / left_weight + right_squares / right_weight
        search.steps[np.uintp(count)] = rank
        count += moved > 0
    return count - 1
