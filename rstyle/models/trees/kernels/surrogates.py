"""The split on another predictor that best imitates the primary split.

The rows *counted* are those that the primary routes and that have the predictor. Adding a weight
times False is exact, and spares a branch that no processor could predict.
"""

import numpy as np

from rstyle.kernels.records import LEFT, NOWHERE, RIGHT, Record, Records, Rows, Sides
from rstyle.models.trees.kernels.levels import level_of
from rstyle.models.trees.kernels.records import Scan, weight_of
from rstyle.runtime.jit import inlined, subroutine

_LEAST_ADJUSTED = 1e-10
_SENT_LEFT, _SENT_RIGHT = 0, RIGHT - LEFT  # Their places in a level's sums by side.
_LEAST_SKIP = 8


@inlined
def _rate(
    split: Record, agreement: float, left: float, right: float, state: Record, style: int
) -> None:
    """Rate a surrogate against sending every row to the heavier side. A useless one gets 0."""
    if style == 0:
        left, right = state.sent_left, state.sent_right
    majority = max(left, right) / (left + right)
    agree = agreement / (left + right)
    split.adjusted = (agree - majority) / (1 - majority)
    split.improve = agree if split.adjusted > _LEAST_ADJUSTED else 0.0


@subroutine
def imitate_by_cut(scan: Scan, sides: Sides) -> float:
    """Find the best cut. Returns a floor for the other predictors' agreements, or 0."""
    settings, state, split = scan.settings, scan.state, scan.split
    rows, values, weights, weighted = scan.rows, scan.values, scan.weights, settings.weighted
    if weighted:
        left = right = 0.0
        count = 0
        for position in range(len(rows) - 1, -1, -1):
            row = rows[position]
            left += weights[row] * (sides[row] == LEFT)
            right += weights[row] * (sides[row] == RIGHT)
            count += (sides[row] != NOWHERE) & (weights[row] > 0)
    else:
        lefts, rights = _count_sides(scan.missing, sides)
        left, right = state.sent_left - lefts, state.sent_right - rights
        count = int(left + right)

    best = max(left, right)
    # Whole numbers add up exactly in any order, and in style 0 all agreements share one total.
    # A cut then has to beat the majority of all routed rows, and reach the others' floor.
    comparable = not weighted and settings.surrogatestyle == 0
    if comparable:
        best = max(state.sent_left, state.sent_right, state.floor - 1)
    left_above, right_above, left_below, right_below = left, right, 0.0, 0.0
    below = position = 0
    while position < len(rows) - 1:
        row = rows[np.uintp(position)]
        position += 1
        weight = weight_of(weights, row)
        to_left, to_right = weight * (sides[row] == LEFT), weight * (sides[row] == RIGHT)
        left_below, left_above = left_below + to_left, left_above - to_left
        right_below, right_above = right_below + to_right, right_above - to_right
        below += (sides[row] != NOWHERE) & (weight > 0)
        lower_right, lower_left = right_below + left_above, left_below + right_above
        shortfall = best - max(lower_right, lower_left)
        if shortfall < 0 and 2 <= below <= count - 2 and values[row] != values[rows[position]]:
            split.lower, best = (RIGHT, lower_right) if lower_right > best else (LEFT, lower_left)
            split.cut = (values[row] + values[rows[position]]) / 2
        elif shortfall >= _LEAST_SKIP and not weighted:  # A row adds at most 1 to an agreement.
            lefts, rights = _count_sides(rows[position : position + int(shortfall)], sides)
            left_below, left_above = left_below + lefts, left_above - lefts
            right_below, right_above = right_below + rights, right_above - rights
            below, position = below + lefts + rights, position + int(shortfall)
    if split.lower == NOWHERE:
        return 0.0
    _rate(split, best, left, right, state, settings.surrogatestyle)
    return float(best) if comparable and split.improve > 0 else 0.0


@inlined
def _count_sides(rows: Rows, sides: Sides) -> tuple[int, int]:
    balance = routed = np.int64(0)
    for row in rows:
        side = np.int64(sides[row])
        balance += side
        routed += side & 1
    return int(routed - balance) // 2, int(routed + balance) // 2


@subroutine
def imitate_by_levels(scan: Scan, sides: Sides, levels: Records, directions: Sides) -> None:
    """Send each level where most of its weight went."""
    settings, state, split = scan.settings, scan.state, scan.split
    rows, values, weights = scan.rows, scan.values, scan.weights
    missing, weighted = float(len(levels) - 1), settings.weighted
    for row in rows:
        level, side = levels[level_of(values[row], missing)], np.uintp(sides[row] - LEFT)
        if weighted:
            level.sent_weight[side] += weights[row]
        level.sent_rows[side] += not weighted or weights[row] > 0
    left = right = agreement = 0.0
    for code in range(len(levels) - 1):
        level = levels[code]
        if not weighted:
            level.sent_weight[_SENT_LEFT] = level.sent_rows[_SENT_LEFT]
            level.sent_weight[_SENT_RIGHT] = level.sent_rows[_SENT_RIGHT]
        left += level.sent_weight[_SENT_LEFT]
        right += level.sent_weight[_SENT_RIGHT]

    agreeing = count = 0
    for code in range(len(levels) - 1):
        level = levels[code]
        left_rows, right_rows = level.sent_rows[_SENT_LEFT], level.sent_rows[_SENT_RIGHT]
        to_left, to_right = level.sent_weight[_SENT_LEFT], level.sent_weight[_SENT_RIGHT]
        if left_rows + right_rows > 0:
            goes_left = left > right if to_left == to_right else to_left > to_right
            directions[split.offset + code] = LEFT if goes_left else RIGHT
            agreement += max(to_left, to_right)
            agreeing += left_rows if goes_left else right_rows
            count += left_rows + right_rows
    if 2 <= agreeing <= count - 2:
        _rate(split, agreement, left, right, state, settings.surrogatestyle)
