"""Finds the best set of a factor's levels to send left, in a class tree's node."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.forests.kernels.class_cuts import LEAST_WEIGHT
from rstyle.models.forests.kernels.draws import uniform
from rstyle.models.forests.kernels.ordering import sort_as_r
from rstyle.models.forests.kernels.records import Classes, Search
from rstyle.runtime.jit import spliced, subroutine

_MOST_LEVELS_FOR_ALL_SETS = 10
_RANDOM_SETS = 512
_LEAST_LEFT_WEIGHT = 1e-8


@subroutine
def best_level_set(
    codes: Rows,
    levels: int,
    rows: Rows,
    classes: Classes,
    search: Search,
    best: float,
    twister: Integers,
) -> tuple[int, float]:
    """The first set with the best score, as bits, and that score; or 0 if none beats `best`."""
    width, table, present, chosen = len(classes.totals), search.table, 0, 0
    for at in range(len(rows)):
        level = int(np.int64(codes[rows[at]]))
        table[np.uintp(level * width + classes.node_codes[at])] += classes.node_weights[at]
        present |= 1 << level
    if present & (present - 1):
        if levels > _MOST_LEVELS_FOR_ALL_SETS and width == 2:
            chosen, best = _by_shares(levels, classes.totals, search, best)
        else:
            chosen, best = _by_trial(levels, present, classes.totals, table, best, twister)
    for cell in range(levels * width):
        table[cell] = 0
    return chosen, best


@spliced
def _by_trial(
    levels: int, present: int, totals: Floats, table: Floats, best: float, twister: Integers
) -> tuple[int, float]:
    """Try every set without the last level or, of many levels, random sets."""
    width, weight = len(totals), 0.0
    for k in range(width):
        weight += totals[k]
    # A set with an absent level only repeats the score of an earlier one, and cannot beat it.
    free = present & ~(1 << (levels - 1))
    is_random, chosen, tried = levels > _MOST_LEVELS_FOR_ALL_SETS, 0, 0
    for _ in range(_RANDOM_SETS):
        if is_random:
            tried = 0
            for level in range(levels):
                tried |= (uniform(twister) > 0.5) << level
        elif tried == free:
            break
        else:
            tried = (tried - free) & free
        left_squares = left_weight = right_squares = 0.0
        for k in range(width):
            left, rest = 0.0, tried & present
            while rest:
                left += table[np.uintp(trailing_zeros(rest) * width + k)]
                rest &= rest - 1
            left_squares += left * left
            left_weight += left
            right_squares += (totals[k] - left) * (totals[k] - left)
        score = left_squares / left_weight + right_squares / (weight - left_weight)
        if (
            score > best
            and left_weight > _LEAST_LEFT_WEIGHT
            and weight - left_weight > LEAST_WEIGHT
        ):
            chosen, best = tried, score
    return chosen, best


@spliced
def _by_shares(levels: int, totals: Floats, search: Search, best: float) -> tuple[int, float]:
    """With two classes, sort the levels by the first's share, and cut between them."""
    table, shares = search.table, search.keys
    for level in range(levels):
        both = table[2 * level] + table[2 * level + 1]
        shares[level] = table[2 * level] / both if both else 0.0
    sort_as_r(shares, search.order, levels)
    first_left = second_left = left_weight = 0.0
    first_right, second_right, right_weight = totals[0], totals[1], totals[0] + totals[1]
    chosen = moved = 0
    for at in range(levels - 1):
        level = int(np.int64(search.order[at]))
        first, second = table[2 * level], table[2 * level + 1]
        first_left, second_left = first_left + first, second_left + second
        first_right, second_right = first_right - first, second_right - second
        left_weight, right_weight = left_weight + (first + second), right_weight - (first + second)
        moved |= 1 << level
        score = (first_left * first_left + second_left * second_left) / left_weight
        score += (first_right * first_right + second_right * second_right) / right_weight
        is_cut = shares[at] < shares[at + 1] and min(left_weight, right_weight) > LEAST_WEIGHT
        if is_cut and score > best:
            chosen, best = moved, score
    return chosen, best
