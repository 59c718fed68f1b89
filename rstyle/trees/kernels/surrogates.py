"""The split on another predictor that best imitates the primary split.

The rows *counted* are those that the primary routes and that have the predictor. Adding a weight
times False is exact, and spares a branch that no processor could predict.
"""

import math

from rstyle.runtime.jit import inlined, subroutine
from rstyle.trees.kernels.records import LEFT, NOWHERE, RIGHT, Record, Records, Scan, Sides

_LEAST_ADJUSTED = 1e-10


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
def imitate_by_cut(scan: Scan, sides: Sides) -> None:
    """Find the best cut."""
    settings, state, split = scan.settings, scan.state, scan.split
    rows, values, weights = scan.rows, scan.values, scan.weights
    weighted = settings.weighted
    left_above = right_above = 0.0
    count = 0
    for position in range(len(rows) - 1, -1, -1):
        row = rows[position]
        weight = weights[row] if weighted else 1.0
        left_above += weight * (sides[row] == LEFT)
        right_above += weight * (sides[row] == RIGHT)
        count += (sides[row] != NOWHERE) & (weight > 0)
    left, right = left_above, right_above

    best = max(left, right)
    left_below = right_below = 0.0
    below = 0
    for position in range(len(rows) - 1):
        row = rows[position]
        weight = weights[row] if weighted else 1.0
        to_left, to_right = weight * (sides[row] == LEFT), weight * (sides[row] == RIGHT)
        left_below += to_left
        left_above -= to_left
        right_below += to_right
        right_above -= to_right
        below += (sides[row] != NOWHERE) & (weight > 0)
        lower_right, lower_left = right_below + left_above, left_below + right_above
        if (
            max(lower_right, lower_left) > best
            and 2 <= below <= count - 2
            and values[row] != values[rows[position + 1]]
        ):
            split.lower, best = (RIGHT, lower_right) if lower_right > best else (LEFT, lower_left)
            split.cut = (values[row] + values[rows[position + 1]]) / 2
    if split.lower != NOWHERE:
        _rate(split, best, left, right, state, settings.surrogatestyle)


@subroutine
def imitate_by_levels(scan: Scan, sides: Sides, levels: Records, directions: Sides) -> None:
    """Send each level where most of its weight went."""
    settings, state, split = scan.settings, scan.state, scan.split
    rows, values, weights = scan.rows, scan.values, scan.weights
    for row in rows:
        if not math.isnan(values[row]):
            level = levels[int(values[row])]
            goes_left, goes_right = sides[row] == LEFT, sides[row] == RIGHT
            level.left_weight += weights[row] * goes_left
            level.right_weight += weights[row] * goes_right
            level.left_rows += goes_left & (weights[row] > 0)
            level.right_rows += goes_right & (weights[row] > 0)
    left = right = agreement = 0.0
    for code in range(len(levels)):
        left += levels[code].left_weight
        right += levels[code].right_weight

    agreeing = count = 0
    for code in range(len(levels)):
        level = levels[code]
        if level.left_rows + level.right_rows > 0:
            tied = level.left_weight == level.right_weight
            goes_left = left > right if tied else level.left_weight > level.right_weight
            directions[split.offset + code] = LEFT if goes_left else RIGHT
            agreement += max(level.left_weight, level.right_weight)
            agreeing += level.left_rows if goes_left else level.right_rows
            count += level.left_rows + level.right_rows
    if 2 <= agreeing <= count - 2:
        _rate(split, agreement, left, right, state, settings.surrogatestyle)
