"""The running sums of the screen: cheap scores that equal R's up to rounding.

Least squares and gini share one formula. Let the rows below a cut have mass m out of M, and let
their *excess* be what they hold beyond their share: of the response, or of each class's mass. Then

    score = |excess|^2 * M / (m * (M - m))

Information is at most that score, if each class's squared excess is divided by its share: that
follows from log x <= x - 1.

Where all rows have one mass (`even`), the sweep counts rows, and takes each response as a *mark*:
its distance from the node's mean, rounded to a whole number of tiny units.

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
    Marks,
    Scan,
    weight_of,
)
from rstyle.runtime.jit import inlined, spliced, subroutine

BLOCK, LONG_BLOCK = 32, 128  # The most rows that are scored in one go: one by one, and in lanes.
_LARGEST_MARK = 2**23  # A long block of them sums within an int32.
_PACKED_CLASSES = 8


@subroutine
def open_sweeps(
    sweep: Record, node: Record, settings: Record, rows: Rows, y: Floats, marks: Marks
) -> float:
    """Choose the units of a node's sweeps. Returns a bound on the error of their scores."""
    sweep.is_of_node, unit = False, 0.0
    sweep.scale, sweep.heaviest = (
        (settings.heaviest, 1.0) if settings.even else (1.0, settings.heaviest)
    )
    sweep.mean, sweep.spread = node.value, node.spread
    if settings.classes == 0 and not 1e-100 < node.spread < 1e100:
        return math.inf  # R's squares may underflow or overflow, and then no bound holds.
    if settings.even and settings.classes == 0:
        unit = node.spread / _LARGEST_MARK
        mean, per_unit, total = node.value, 1 / unit, 0
        for row in rows:
            marks[row] = mark = round((y[row] - mean) * per_unit)
            total += mark
        sweep.scale, sweep.mean = unit * unit, total / len(rows)
        sweep.spread = _LARGEST_MARK + abs(sweep.mean)
    return _rounding_slack(node, settings, unit)


@inlined
def _rounding_slack(node: Record, settings: Record, unit: float) -> float:
    """A bound on the rounding error of a score, in R's arithmetic or in the screen's.

    A running sum of n terms is off by at most n * 2**-53 of their total. Each formula is that,
    carried through the score, with a factor of about ten to spare. Marks are off by half
    a `unit` each, which moves the root of a score by no more than the length of all those errors.
    Lanes are single: under ten roundings of 6e-8 each move the root of a score, which is at `most`
    the node's, in proportion, and a few more move the excess by that share of a block's steps.
    """
    mass = node.weight * settings.largest_prior
    drift = 2e-15 * node.rows * mass
    lightest_side = settings.lightest * settings.minbucket
    if not drift < lightest_side:
        return math.inf  # One side's weight could be lost in the error of the total.
    if settings.classes == 0:
        of_root = drift * settings.largest_response / math.sqrt(settings.lightest)
        of_root += 0.51 * unit * math.sqrt(node.rows)
        slack, most, step = 0.0, node.risk, node.spread
    else:
        terms = node.rows + settings.classes + BLOCK * mass / lightest_side
        slack = (80e-15 if settings.information else 4e-15) * mass * terms
        of_root, most, step = 0.0, mass, math.sqrt(settings.heaviest)
    if settings.in_lanes:
        of_root += 5e-7 * (math.sqrt(most) + 4 * LONG_BLOCK * step)
    return float(slack + of_root * (2 * math.sqrt(most) + of_root))


@inlined
def rewind(sweep: Record, tallies: Floats) -> None:
    """Put every row above the cut."""
    sweep.mass = sweep.excess = 0.0
    for code in range(tallies.shape[1]):
        tallies[MOVED_TALLY, code] = 0.0


@spliced
def start_sweep(scan: Scan, marks: Marks) -> None:
    """Find the rows' totals from the node's, less the missing rows', which saves a pass."""
    sweep, node, tallies, priors = scan.sweep, scan.node, scan.tallies, scan.tallies[PRIOR_TALLY]
    rewind(sweep, tallies)
    if sweep.is_of_node and len(scan.missing) == 0:
        return
    sweep.is_of_node, sweep.centre = len(scan.missing) == 0, sweep.mean
    add_up(scan, scan.missing, marks)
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
        reach = sweep.spread + abs(shift)
    else:
        reach = math.sqrt(
            abs(1 / rarest - 1 if scan.settings.information else 1 - 2 * rarest + purity)
        )
    sweep.total, sweep.centre, sweep.purity = total, sweep.mean - shift, purity
    sweep.step = sweep.heaviest * reach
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
def add_up(scan: Scan, rows: Rows, marks: Marks) -> None:
    """Move the rows below the cut, without scoring."""
    y, codes, weights, priors = scan.y, scan.codes, scan.weights, scan.tallies[PRIOR_TALLY]
    weighted, mean, below = scan.settings.weighted, scan.sweep.centre, scan.tallies[MOVED_TALLY]
    mass = excess = 0.0
    if len(priors) == 0 and scan.settings.even:
        total = 0
        for row in rows:
            total += marks[row]
        mass, excess = float(len(rows)), total - mean * len(rows)
    elif len(priors) == 0:
        for row in rows:
            mass += weight_of(weights, row)
            excess += weight_of(weights, row) * (y[row] - mean)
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
