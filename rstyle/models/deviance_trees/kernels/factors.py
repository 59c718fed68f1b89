"""The best division of a factor's levels."""

import math

from rstyle.kernels.records import LEFT, NOWHERE, RIGHT, Floats, Rows, Sides
from rstyle.models.deviance_trees.kernels.records import (
    LEFT_TALLY,
    LEVEL_TALLIES,
    NODE_TALLY,
    RIGHT_TALLY,
    Data,
    Scratch,
)
from rstyle.models.deviance_trees.kernels.scores import class_score, entropy, regression_score
from rstyle.runtime.jit import spliced, subroutine


@subroutine
def divide_levels(data: Data, work: Scratch, variable: int, rows: Rows, squares: float) -> None:
    """Try R's divisions of the levels that these rows have, given the node's tally."""
    count, classes, best = data.levels[variable], data.settings.classes, work.candidates[variable]
    tallies, sides = work.tallies[variable], work.trials[variable, :count]
    levels = tallies[LEVEL_TALLIES : LEVEL_TALLIES + count]
    present = _tally_levels(data, data.x[variable], rows, levels, sides)
    in_order = data.in_order[variable] != 0 or present == 2
    by_rank = not in_order and classes <= 2
    threshold, trial = -math.inf, 0
    while present > 1 and trial < (present if in_order or by_rank else 1 << (present - 1)) - 1:
        if by_rank:
            threshold = _move_next_rank(levels, sides, threshold, max(classes - 1, 0))
        else:
            _move_by_pattern(sides, (1 << trial) - 1 if in_order else trial)
        trial += 1
        left, right = tallies[LEFT_TALLY], tallies[RIGHT_TALLY]
        _tally_sides(levels, sides, left, right)
        if min(left[-1], right[-1]) < data.settings.mincut:
            continue
        if present == 2 and not data.settings.gini:
            score = _score_of_two(left, right, squares, classes, data.entropies)
        elif classes > 0:
            score = class_score(left, right, data.entropies, data.settings.gini)
        else:
            score = regression_score(squares, tallies[NODE_TALLY, 0], left[0], left[-1], right[-1])
        if score < best.score:
            best.score = score
            for level in range(count):
                work.directions[variable, level] = sides[level]


@spliced
def _tally_levels(data: Data, values: Floats, rows: Rows, levels: Floats, sides: Sides) -> int:
    """Tally each level, put those that occur on the right, and count them."""
    levels[:] = 0
    sides[:] = NOWHERE
    classifies, present = data.settings.classes > 0, 0
    for row in rows:
        level, weight, y = int(values[row]), data.weights[row], data.y[row]
        levels[level, int(y) if classifies else 0] += weight if classifies else weight * y
        levels[level, -1] += weight
        present += sides[level] == NOWHERE
        sides[level] = RIGHT
    return present


@spliced
def _move_by_pattern(sides: Sides, pattern: int) -> None:
    """Put the first level left, with each later one whose bit is set, from the lowest bit."""
    bits = 2 * pattern + 1
    for level in range(len(sides)):
        if sides[level] != NOWHERE:
            sides[level] = LEFT if bits & 1 else RIGHT
            bits >>= 1


@spliced
def _move_next_rank(levels: Floats, sides: Sides, threshold: float, column: int) -> float:
    """Move left the levels with the least mean, or share, above `threshold`, and return that."""
    least = math.inf
    for level in range(len(sides)):
        mean = levels[level, column] / levels[level, -1]
        if threshold < mean < least:
            least = mean
    for level in range(len(sides)):
        if levels[level, column] / levels[level, -1] == least:
            sides[level] = LEFT
    return least


@spliced
def _tally_sides(levels: Floats, sides: Sides, left: Floats, right: Floats) -> None:
    for column in range(len(left)):
        left[column] = right[column] = 0
        for level in range(len(sides)):
            if sides[level] == LEFT:
                left[column] += levels[level, column]
            else:
                right[column] += levels[level, column]


@spliced
def _score_of_two(
    left: Floats, right: Floats, squares: float, classes: int, entropies: Floats
) -> float:
    """R sums the score of two levels in an order of its own."""
    if classes == 0:
        return float(squares - (left[0] * left[0] / left[-1] + right[0] * right[0] / right[-1]))
    score = 0.0
    for tally in (left, right):
        for code in range(classes):
            score -= entropy(tally[code], entropies)
        score += entropy(tally[-1], entropies)
    return 2 * score
