"""Moves a block of rows below the screen's cut, and scores the cut after each.

Each function writes the scores of `sweeping`, divided by M, and returns the highest.
"""

import numpy as np

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.trees.kernels.records import (
    MOVED_TALLY,
    SHARE_TALLY,
    Scan,
    weight_of,
)
from rstyle.runtime.jit import spliced, subroutine

_IS_CLASS = np.eye(2, 3)


@spliced
def score_block(scan: Scan, rows: Rows, k_log_k: Floats, counts: Integers, scores: Floats) -> float:
    """Score by the quickest way that the problem allows. `counts` is scratch."""
    if scan.settings.information:
        return _score_information(scan, rows, k_log_k, counts, scores)
    if len(scan.priors) == 0:
        return _score_squares(scan, rows, scores)
    if len(scan.priors) <= 3:
        return _score_few_classes(scan, rows, scores)
    return _score_classes(scan, rows, scores)


@subroutine  # Spliced in, it would slow the other scores' loops by a tenth.
def _score_information(
    scan: Scan, rows: Rows, k_log_k: Floats, counts: Integers, scores: Floats
) -> float:
    """n rows have the impurity n log n - sum(k log k), over the count k of each class.

    A table has those terms, and a row changes only its own class's.
    """
    sweep, codes, classes = scan.sweep, scan.codes, len(scan.priors)
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[SHARE_TALLY]
    lower, upper = counts[:classes], counts[classes:]
    moved, total = int(sweep.mass), int(sweep.total)
    terms, highest, per_row = k_log_k[total], 0.0, 1 / total
    for code in range(classes):
        count = int(shares[code] * total + 0.5)
        lower[code], upper[code] = below[code], count - below[code]
        terms += k_log_k[lower[code]] + k_log_k[upper[code]] - k_log_k[count]
    for at in range(len(rows)):
        code = codes[rows[at]]
        joined, left = lower[code] + 1, upper[code] - 1
        lower[code], upper[code], moved = joined, left, moved + 1
        terms += (k_log_k[np.uintp(joined)] - k_log_k[np.uintp(joined - 1)]) + (
            k_log_k[np.uintp(left)] - k_log_k[np.uintp(left + 1)]
        )
        scores[at] = (terms - k_log_k[np.uintp(moved)] - k_log_k[np.uintp(total - moved)]) * per_row
        highest = max(highest, scores[at])
    for code in range(classes):
        below[code] = lower[code]
    sweep.mass = moved
    return highest


@spliced
def _score_squares(scan: Scan, rows: Rows, scores: Floats) -> float:
    sweep, y, weights = scan.sweep, scan.y, scan.weights
    total, mean, mass, excess, highest = sweep.total, sweep.centre, sweep.mass, sweep.excess, 0.0
    for at in range(len(rows)):
        weight = weight_of(weights, rows[at])
        mass += weight
        excess += weight * (y[rows[at]] - mean)
        scores[at] = excess * excess / (mass * (total - mass))
        highest = max(highest, scores[at])
    sweep.mass, sweep.excess = mass, excess
    return highest


@spliced
def _score_few_classes(scan: Scan, rows: Rows, scores: Floats) -> float:
    """The excesses sum to 0, so two of them, held in registers, say all about three classes."""
    codes, weights, priors = scan.codes, scan.weights, scan.priors
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[SHARE_TALLY]
    total, mass, highest = scan.sweep.total, scan.sweep.mass, 0.0
    first, second, first_share, second_share = below[0], below[1], shares[0], shares[1]
    for at in range(len(rows)):
        code = codes[rows[at]]
        weight = priors[code] * weight_of(weights, rows[at])
        mass += weight
        first += weight * _IS_CLASS[0, code]
        second += weight * _IS_CLASS[1, code]
        a, b = first - first_share * mass, second - second_share * mass
        scores[at] = 2 * (a * (a + b) + b * b) / (mass * (total - mass))
        highest = max(highest, scores[at])
    below[len(below) - 1] = mass - first - second
    below[0], below[1], scan.sweep.mass = first, second, mass
    return highest


@spliced
def _score_classes(scan: Scan, rows: Rows, scores: Floats) -> float:
    """|excess|^2 = squares - mass * (overlap - mass * purity), and a row changes one term of each.

    `squares` sums the squared class masses below the cut, `overlap` twice their products with the
    shares, and `purity` the squared shares.
    """
    codes, weights, priors = scan.codes, scan.weights, scan.priors
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[SHARE_TALLY]
    total, purity, mass = scan.sweep.total, scan.sweep.purity, scan.sweep.mass
    squares = overlap = highest = 0.0
    for code in range(len(priors)):
        squares += below[code] * below[code]
        overlap += 2 * below[code] * shares[code]
    for at in range(len(rows)):
        code = codes[rows[at]]
        weight = priors[code] * weight_of(weights, rows[at])
        mass += weight
        squares += weight * (2 * below[code] + weight)
        overlap += 2 * weight * shares[code]
        below[code] += weight
        scores[at] = (squares - mass * (overlap - mass * purity)) / (mass * (total - mass))
        highest = max(highest, scores[at])
    scan.sweep.mass = mass
    return highest
