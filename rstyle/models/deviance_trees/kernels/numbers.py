"""The best cut of a numeric predictor."""

import math

import numpy as np

from rstyle.kernels.records import Floats, Record, Rows
from rstyle.models.deviance_trees.kernels.records import (
    LEFT_TALLY,
    NODE_TALLY,
    RIGHT_TALLY,
    Data,
)
from rstyle.models.deviance_trees.kernels.scores import class_score, purity, regression_score
from rstyle.runtime.jit import inlined, subroutine

_ALL = (
    1 - 1e-10
)  # Of the weight. What rounding leaves beyond it belongs to rows that weigh nothing.


@subroutine
def cut_classes(
    data: Data,
    values: Floats,
    rows: Rows,
    tallies: Floats,
    node: Record,
    target: float,
    best: Record,
) -> None:
    """Try the cuts of rows that are sorted by `values`, given the node's tally."""
    left, right = tallies[LEFT_TALLY], tallies[RIGHT_TALLY]
    for column in range(len(left)):
        left[column], right[column] = 0.0, tallies[NODE_TALLY, column]
    mincut, gini, weighted = data.settings.mincut, data.settings.gini, data.settings.weighted
    y, weights, whole, moved, resume = data.y, data.weights, right[-1], 0.0, mincut - 1
    for at, row in enumerate(rows[: max(len(rows) - mincut, 0)]):
        code, weight = np.uint32(np.int32(y[row])), weights[row] if weighted else 1.0
        left[code] += weight
        right[code] -= weight
        moved += weight
        if at >= resume and values[row] < values[rows[at + 1]] and 0 < moved < _ALL * whole:
            left[-1], right[-1] = moved, whole - moved
            if gini and best.score == math.inf:  # R's slip at the first cut shapes its trees.
                score = 2 * right[-1] * purity(right)
            elif gini:  # The index of `class_score`, in the order that R has for a number.
                score = 2 * (whole - left[-1] * purity(left) - right[-1] * purity(right))
            else:
                score = class_score(left, right, data.entropies, False)
            _offer(best, score, values[row], values[rows[at + 1]])
            resume = at + _hopeless(score - min(best.score, target), node.reach)


@subroutine
def cut_responses(
    data: Data, values: Floats, rows: Rows, tally: Floats, node: Record, target: float, best: Record
) -> None:
    """Try the cuts of rows that are sorted by `values`, given the node's tally."""
    mincut, weighted, y, weights = (
        data.settings.mincut,
        data.settings.weighted,
        data.y,
        data.weights,
    )
    total, whole, part, moved, resume = tally[0], tally[-1], 0.0, 0.0, mincut - 1
    for at, row in enumerate(rows[: max(len(rows) - mincut, 0)]):
        weight = weights[row] if weighted else 1.0
        part += weight * y[row]
        moved += weight
        if at >= resume and values[row] < values[rows[at + 1]] and 0 < moved < _ALL * whole:
            score = regression_score(node.squares, total, part, moved, whole - moved)
            _offer(best, score, values[row], values[rows[at + 1]])
            resume = at + _hopeless(score - min(best.score, target), node.reach)


@inlined
def _hopeless(shortfall: float, reach: float) -> int:
    """How many rows on the next cut can be that makes up a shortfall, or comes within rounding."""
    return int(shortfall / reach) if shortfall > reach else 0


@inlined
def _offer(best: Record, score: float, lower: float, upper: float) -> None:
    if score < best.score:
        best.runner_up, best.score = best.score, score
        middle = 0.5 * (lower + upper)
        best.cut = middle if lower < middle <= upper else upper
    elif score < best.runner_up:
        best.runner_up = score


@subroutine
def shell_sort(values: Floats, rows: Rows) -> None:
    """R's sort, whose arrangement of equal values decides the order in which they are summed."""
    gap = 1
    while gap <= len(rows) // 9:
        gap = 3 * gap + 1
    while gap > 0:
        for end in range(gap, len(rows)):
            row, at = rows[end], end
            while at >= gap and values[rows[at - gap]] > values[row]:
                rows[at] = rows[at - gap]
                at -= gap
            rows[at] = row
        gap //= 3
