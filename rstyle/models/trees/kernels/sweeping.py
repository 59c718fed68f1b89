"""The running sums of the screen: cheap scores that equal R's up to rounding.

Least squares and gini share one formula. Let the rows below a cut have mass m out of M, and let
their *excess* be what they hold beyond their share: of the response, or of each class's mass. Then

    score = |excess|^2 * M / (m * (M - m))

The sums are in `Scan.sweep`, and for classes in the MOVED_TALLY and SHARE_TALLY.
"""

import math

import numpy as np

from rstyle.kernels.records import Floats, Record, Rows
from rstyle.models.trees.kernels.records import MOVED_TALLY, NODE_TALLY, SHARE_TALLY, Scan
from rstyle.runtime.jit import inlined, spliced, subroutine

BLOCK = 32  # The most rows that are scored in one go.
_PACKED_CLASSES = 8
_IS_CLASS = np.eye(2, 3)


@inlined
def rounding_slack(node: Record, settings: Record) -> float:
    """A bound on the rounding error of a score, in R's arithmetic or in the screen's.

    A running sum of n terms is off by at most n * 2**-53 of their total. Each formula is that,
    carried through the score, with a factor of about ten to spare.
    """
    mass = node.weight * settings.largest_prior
    drift = 2e-15 * node.rows * mass
    lightest_side = settings.lightest * settings.minbucket
    if not drift < lightest_side:
        return math.inf  # One side's weight could be lost in the error of the total.
    if settings.classes == 0:
        of_root = drift * settings.largest_response / math.sqrt(settings.lightest)
        return float(of_root * (2 * math.sqrt(node.risk) + of_root))
    terms = node.rows + settings.classes + BLOCK * mass / lightest_side
    return float((80e-15 if settings.information else 4e-15) * mass * terms)


@inlined
def rewind(sweep: Record, tallies: Floats) -> None:
    """Put every row above the cut."""
    sweep.mass = sweep.excess = 0.0
    for code in range(tallies.shape[1]):
        tallies[MOVED_TALLY, code] = 0.0


@spliced
def start_sweep(scan: Scan) -> None:
    """Find the rows' totals from the node's, less the missing rows', which saves a pass."""
    sweep, node, tallies, priors = scan.sweep, scan.node, scan.tallies, scan.priors
    rewind(sweep, tallies)
    if sweep.is_of_node and len(scan.missing) == 0:
        return
    sweep.is_of_node, sweep.centre = len(scan.missing) == 0, node.value
    add_up(scan, scan.missing)
    total = 0.0 if len(priors) else node.weight - sweep.mass
    for code in range(len(priors)):
        mass = priors[code] * tallies[NODE_TALLY, code] - tallies[MOVED_TALLY, code]
        tallies[SHARE_TALLY, code] = mass
        total += mass
    purity, rarest = 0.0, 1.0
    for code in range(len(priors)):
        share = tallies[SHARE_TALLY, code] = tallies[SHARE_TALLY, code] / total
        purity += share * share
        rarest = min(rarest, share) if share > 0 else rarest
    shift = sweep.excess / total
    reach = math.sqrt(abs(1 - 2 * rarest + purity)) if len(priors) else node.spread + abs(shift)
    sweep.total, sweep.centre, sweep.purity = total, node.value - shift, purity
    sweep.step = scan.settings.heaviest * reach
    rewind(sweep, tallies)


@inlined
def squared_excess(sweep: Record, tallies: Floats) -> float:
    """|excess|^2 at the cut."""
    size: float = sweep.excess * sweep.excess
    for code in range(tallies.shape[1]):
        excess = tallies[MOVED_TALLY, code] - tallies[SHARE_TALLY, code] * sweep.mass
        size += excess * excess
    return size


@subroutine
def add_up(scan: Scan, rows: Rows) -> None:
    """Move the rows below the cut, without scoring."""
    y, codes, weights, priors = scan.y, scan.codes, scan.weights, scan.priors
    weighted, mean, below = scan.settings.weighted, scan.sweep.centre, scan.tallies[MOVED_TALLY]
    mass = excess = 0.0
    if len(priors) == 0 and weighted:
        for row in rows:
            mass += weights[row]
            excess += weights[row] * (y[row] - mean)
    elif len(priors) == 0:
        # Two sums, because each addition would wait for the one before.
        mass, half, other = float(len(rows)), len(rows) // 2, 0.0
        for at in range(half):
            excess += y[rows[at]] - mean
            other += y[rows[np.uintp(half + at)]] - mean
        excess += other + (y[rows[-1]] - mean if len(rows) % 2 else 0.0)
    elif weighted or len(priors) > _PACKED_CLASSES:
        for row in rows:
            weight = priors[codes[row]] * weights[row]
            below[codes[row]] += weight
            mass += weight
    else:
        # A byte for each class in one register: counters in memory would wait for each other.
        for start in range(0, len(rows), 255):
            packed = np.int64(0)
            for row in rows[start : start + 255]:
                packed += 1 << 8 * np.int64(codes[row])
            for code in range(len(priors)):
                weight = priors[code] * (packed >> 8 * code & 255)
                below[code] += weight
                mass += weight
    scan.sweep.mass += mass
    scan.sweep.excess += excess


@spliced
def score_block(scan: Scan, rows: Rows, scores: Floats) -> float:
    """Move the rows below the cut, scoring it after each, over M. Returns the highest score."""
    if len(scan.priors) == 0:
        return _score_squares(scan, rows, scores)
    if len(scan.priors) <= 3:
        return _score_few_classes(scan, rows, scores)
    return _score_classes(scan, rows, scores)


@spliced
def _score_squares(scan: Scan, rows: Rows, scores: Floats) -> float:
    sweep, y, weights, weighted = scan.sweep, scan.y, scan.weights, scan.settings.weighted
    total, mean, mass, excess, highest = sweep.total, sweep.centre, sweep.mass, sweep.excess, 0.0
    for at in range(len(rows)):
        weight = weights[rows[at]] if weighted else 1.0
        mass += weight
        excess += weight * (y[rows[at]] - mean)
        scores[at] = excess * excess / (mass * (total - mass))
        highest = max(highest, scores[at])
    sweep.mass, sweep.excess = mass, excess
    return highest


@spliced
def _score_few_classes(scan: Scan, rows: Rows, scores: Floats) -> float:
    """The excesses sum to 0, so two of them, held in registers, say all about three classes."""
    codes, weights, priors, weighted = scan.codes, scan.weights, scan.priors, scan.settings.weighted
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[SHARE_TALLY]
    total, mass, highest = scan.sweep.total, scan.sweep.mass, 0.0
    first, second, first_share, second_share = below[0], below[1], shares[0], shares[1]
    for at in range(len(rows)):
        code = codes[rows[at]]
        weight = priors[code] * weights[rows[at]] if weighted else priors[code]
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
    codes, weights, priors, weighted = scan.codes, scan.weights, scan.priors, scan.settings.weighted
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[SHARE_TALLY]
    total, purity, mass = scan.sweep.total, scan.sweep.purity, scan.sweep.mass
    squares = overlap = highest = 0.0
    for code in range(len(priors)):
        squares += below[code] * below[code]
        overlap += 2 * below[code] * shares[code]
    for at in range(len(rows)):
        code = codes[rows[at]]
        weight = priors[code] * weights[rows[at]] if weighted else priors[code]
        mass += weight
        squares += weight * (2 * below[code] + weight)
        overlap += 2 * weight * shares[code]
        below[code] += weight
        scores[at] = (squares - mass * (overlap - mass * purity)) / (mass * (total - mass))
        highest = max(highest, scores[at])
    scan.sweep.mass = mass
    return highest
