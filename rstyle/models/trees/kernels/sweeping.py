"""The running sums of the screen: cheap scores that equal R's up to rounding.

Least squares and gini share one formula. Let the rows below a cut have mass m out of M, and let
their *excess* be what they hold beyond their share: of the response, or of each class's mass. Then

    score = |excess|^2 * M / (m * (M - m))

Information is at most that score, if each class's squared excess is divided by its share: that
follows from log x <= x - 1. It is screened only where all rows have one mass, and the sweep then
counts rows.

The sums are in `Scan.sweep`, and for classes in the MOVED_TALLY and SHARE_TALLY.
"""

import math

import numpy as np

from rstyle.kernels.records import Floats, Record, Rows
from rstyle.models.trees.kernels.records import (
    MOVED_TALLY,
    NODE_TALLY,
    PRIOR_TALLY,
    SHARE_TALLY,
    Scan,
    weight_of,
)
from rstyle.runtime.jit import inlined, spliced, subroutine

BLOCK = 32  # The most rows that are scored in one go.
_PACKED_CLASSES = 8


@subroutine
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
    if settings.classes > 0:
        terms = node.rows + settings.classes + BLOCK * mass / lightest_side
        return float((80e-15 if settings.information else 4e-15) * mass * terms)
    if not 1e-100 < node.spread < 1e100:
        return math.inf  # R's squares may underflow or overflow.
    of_root = drift * settings.largest_response / math.sqrt(settings.lightest)
    return float(of_root * (2 * math.sqrt(node.risk) + of_root))


@inlined
def rewind(sweep: Record, tallies: Floats) -> None:
    """Put every row above the cut."""
    sweep.mass = sweep.excess = 0.0
    for code in range(tallies.shape[1]):
        tallies[MOVED_TALLY, code] = 0.0


@spliced
def start_sweep(scan: Scan) -> None:
    """Find the rows' totals from the node's, less the missing rows', which saves a pass."""
    sweep, node, tallies, priors = scan.sweep, scan.node, scan.tallies, scan.tallies[PRIOR_TALLY]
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
    if len(priors) == 0:
        reach = node.spread + abs(shift)
    else:
        reach = math.sqrt(
            abs(1 / rarest - 1 if scan.settings.information else 1 - 2 * rarest + purity)
        )
    sweep.total, sweep.centre, sweep.purity = total, node.value - shift, purity
    sweep.step = scan.settings.heaviest / scan.settings.screen_unit * reach
    rewind(sweep, tallies)


@inlined
def squared_excess(sweep: Record, tallies: Floats, information: bool) -> float:
    """|excess|^2 at the cut."""
    size: float = sweep.excess * sweep.excess
    for code in range(tallies.shape[1]):
        share = tallies[SHARE_TALLY, code]
        excess = tallies[MOVED_TALLY, code] - share * sweep.mass
        size += excess * excess / share if information and share > 0 else excess * excess
    return size


@subroutine
def add_up(scan: Scan, rows: Rows) -> None:
    """Move the rows below the cut, without scoring."""
    y, codes, weights, priors = scan.y, scan.codes, scan.weights, scan.tallies[PRIOR_TALLY]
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
            weight = priors[codes[row]] * weight_of(weights, row)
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
