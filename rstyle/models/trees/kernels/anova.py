"""Least squares: a node's mean, and the best split on one predictor, in R's order of operations.

A split's improve is left as a sum of squares, which the caller divides by the node's risk.
"""

from rstyle.kernels.records import (
    LEFT,
    NOWHERE,
    RIGHT,
    Floats,
    Integers,
    Record,
    Records,
    Rows,
    Sides,
)
from rstyle.models.trees.kernels.levels import level_of, sort_levels
from rstyle.models.trees.kernels.records import Scan, weight_of
from rstyle.runtime.jit import subroutine


@subroutine
def evaluate_mean(node: Record, rows: Rows, y: Floats, weights: Floats) -> None:
    """Set the node's weight, value, risk and spread."""
    total = weight = risk = spread = 0.0
    for row in rows:
        own = weight_of(weights, row)
        total += y[row] * own
        weight += own
    mean = total / weight
    for row in rows:
        risk += (y[row] - mean) * (y[row] - mean) * weight_of(weights, row)
        spread = max(spread, abs(y[row] - mean))
    node.weight, node.value, node.risk, node.spread = weight, mean, risk, spread


@subroutine
def cut_by_squares(scan: Scan) -> None:
    """Find the best cut within the window."""
    split, window = scan.split, scan.window
    rows, values, y, weights = scan.rows, scan.values, scan.y, scan.weights
    total = upper_weight = 0.0
    for row in rows:
        weight = weight_of(weights, row)
        total += y[row] * weight
        upper_weight += weight
    mean = total / upper_weight

    lower_sum = lower_weight = 0.0
    for position in range(window.last):
        row = rows[position]
        weight = weight_of(weights, row)
        lower_sum += (y[row] - mean) * weight
        lower_weight += weight
        upper_weight -= weight
        if position + 1 >= window.first:
            # R's running sum for the upper side is exactly -lower_sum: rounding is symmetric.
            square = lower_sum * lower_sum
            score = square / lower_weight + square / upper_weight
            if score > split.improve and values[row] != values[rows[position + 1]]:
                split.improve = score
                split.cut = (values[row] + values[rows[position + 1]]) / 2
                split.lower = LEFT if lower_sum < 0 else RIGHT


@subroutine
def group_by_squares(scan: Scan, levels: Records, order: Integers, directions: Sides) -> None:
    """Find the best two groups of levels."""
    split, minbucket = scan.split, scan.settings.minbucket
    rows, values, y, weights = scan.rows, scan.values, scan.y, scan.weights
    total = other_weight = 0.0
    missing = float(len(levels) - 1)
    for row in rows:
        weight = weight_of(weights, row) * (values[row] < missing)
        total += y[row] * weight
        other_weight += weight
    mean = total / other_weight
    for row in rows:
        level, weight = levels[level_of(values[row], missing)], weight_of(weights, row)
        level.rows += 1
        level.weight += weight
        level.total += (y[row] - mean) * weight
    count = len(rows) - levels[-1].rows
    present = sort_levels(levels, order, True)

    moved_sum = moved_weight = 0.0
    moved_rows = best = 0
    side = NOWHERE
    for rank in range(present - 1):
        level = levels[order[rank]]
        moved_rows += level.rows
        moved_sum += level.total
        moved_weight += level.weight
        other_weight -= level.weight
        score = moved_sum * moved_sum / moved_weight + moved_sum * moved_sum / other_weight
        if score > split.improve and minbucket <= moved_rows <= count - minbucket:
            split.improve, best = score, rank
            side = RIGHT if moved_sum / moved_weight > -moved_sum / other_weight else LEFT
    split.count = count
    for rank in range(present):
        directions[split.offset + order[rank]] = side if rank <= best else -side
