"""A cheap scan that bounds a numeric predictor's improve, and says where its best cut can be.

It decides nothing. Its scores equal R's up to a bound on both sides' rounding errors, so R's own
arithmetic is needed only for the predictors, and at the cuts, that come within that of the best.

Least squares and gini share one formula. Let the rows below a cut have mass m out of M, and let
their *excess* be what they hold beyond their share: of the response, or of each class's mass. Then

    score = |excess|^2 * M / (m * (M - m))

A row changes the excess by a bounded step, tied or not. So while the score is far below the *bar*
that it has to reach, the scan knows how many rows cannot get there, and merely adds them up.
"""

import math

import numpy as np

from rstyle.runtime.jit import inlined, spliced, subroutine
from rstyle.trees.kernels.records import (
    MOVED_TALLY,
    NODE_TALLY,
    OTHER_TALLY,
    Floats,
    Record,
    Rows,
    Scan,
)

_BLOCK = 32  # The rows scored one by one before the scan looks for a skip again.
_LEAST_SKIP = 16
_LEAPS = 12  # In a node of over _LEAPING_ROWS, a first sweep looks at about this many places.
_LEAPING_ROWS = 1000
_PACKED_CLASSES = 8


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
    terms = node.rows + settings.classes + _BLOCK * mass / lightest_side
    return float((80e-15 if settings.information else 4e-15) * mass * terms)


@subroutine
def screen(scan: Scan) -> None:
    """Bound the predictor's score, and narrow its window."""
    settings, node, window, priors = scan.settings, scan.node, scan.window, scan.priors
    rows, values, y, codes, weights = scan.rows, scan.values, scan.y, scan.codes, scan.weights
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[OTHER_TALLY]
    classes, weighted, floor, slack = (
        len(priors),
        settings.weighted,
        scan.state.floor,
        scan.state.slack,
    )
    count = len(rows)
    total, mean, purity = _totals(scan, below, shares)
    step = settings.heaviest * (math.sqrt(2) if classes else node.spread + abs(mean - node.value))

    earliest, latest = window.first, window.last
    bar, best = max(floor - slack, 0.0), -math.inf
    leap, leapt = count // _LEAPS if count > _LEAPING_ROWS else 0, False
    first = last = start = skip = 0
    mass = excess = 0.0
    while start < latest:
        # For classes, |excess|^2 = squares - mass * (2 * overlap - mass * purity).
        squares = overlap = 0.0
        for code in range(classes):
            squares += below[code] * below[code]
            overlap += below[code] * shares[code]
        if start > 0 and skip == 0:
            size = squares - mass * (2 * overlap - mass * purity) if classes else excess * excess
            skip = _hopeless_rows(size, mass, total, bar - slack, step, settings.heaviest)
        stop = min(start + (skip or _BLOCK), latest)
        if skip > 0:
            added, gain = _add_up(scan, rows[start:stop], below, mean)
            mass, excess, start, skip = mass + added, excess + gain, stop, 0
        else:
            scaled_bar = bar / total
            for position in range(start, stop):
                row = rows[np.uintp(position)]
                weight = weights[row] if weighted else 1.0
                if classes:
                    code = codes[row]
                    weight *= priors[code]
                    mass += weight
                    squares += weight * (2 * below[code] + weight)
                    overlap += weight * shares[code]
                    below[code] += weight
                    size = squares - mass * (2 * overlap - mass * purity)
                else:
                    mass += weight
                    excess += weight * (y[row] - mean)
                    size = excess * excess
                # Ties are tested last, so that most rows never read the predictor's value.
                if size < scaled_bar * mass * (total - mass) or position + 1 < earliest:
                    continue
                if values[row] != values[rows[position + 1]]:
                    score = size * total / (mass * (total - mass))
                    last = position + 1
                    first = last if score > best + 2 * slack else first
                    best = max(best, score)
                    bar = max(bar, best - 2 * slack)
                    scaled_bar = bar / total
                    # While the score climbs, every cut beats the bar. Leaping ahead finds a
                    # high bar sooner, and a second sweep under that bar skips the climb.
                    skip, leapt = leap, leap > 0
                else:
                    skip = _tied_rows(values, rows[position:])
                if skip > 0:
                    stop = position + 1
                    break
            start = stop
        if start >= latest and leapt:
            for code in range(classes):
                below[code] = 0.0
            leap = first = last = start = skip = 0
            mass, excess, best, leapt = 0.0, 0.0, -math.inf, False
    window.first, window.last = first, last
    window.low, window.high = best - slack, best + slack


@spliced
def _totals(scan: Scan, below: Floats, shares: Floats) -> tuple[float, float, float]:
    """The mass, mean and sum of squared class shares of the rows. Sets the two tallies too.

    They come from the node's, less the missing rows, which saves a pass.
    """
    node, classes = scan.node, len(scan.priors)
    for code in range(classes):
        below[code] = 0.0
    mass, excess = _add_up(scan, scan.missing, below, node.value)
    total = 0.0 if classes else node.weight - mass
    for code in range(classes):
        shares[code] = scan.priors[code] * scan.tallies[NODE_TALLY, code] - below[code]
        total += shares[code]
    purity = 0.0
    for code in range(classes):
        below[code] = 0.0
        shares[code] /= total
        purity += shares[code] * shares[code]
    return total, node.value - excess / total, purity


@subroutine
def _add_up(scan: Scan, rows: Rows, below: Floats, mean: float) -> tuple[float, float]:
    """Add the rows' masses to their classes'. Returns their mass, and for anova their excess."""
    y, codes, weights, priors = scan.y, scan.codes, scan.weights, scan.priors
    weighted = scan.settings.weighted
    mass = excess = 0.0
    if len(priors) == 0:
        for row in rows:
            weight = weights[row] if weighted else 1.0
            mass += weight
            excess += weight * (y[row] - mean)
    elif weighted or len(priors) > _PACKED_CLASSES:
        for row in rows:
            weight = priors[codes[row]] * weights[row]
            below[codes[row]] += weight
            mass += weight
    else:
        # A byte for each class in one register: counters in memory would wait for each other.
        for start in range(0, len(rows), 255):
            packed = 0
            for row in rows[start : start + 255]:
                packed += 1 << 8 * np.int64(codes[row])
            for code in range(len(priors)):
                weight = priors[code] * (packed >> 8 * code & 255)
                below[code] += weight
                mass += weight
    return mass, excess


@inlined
def _hopeless_rows(
    size: float, mass: float, total: float, bar: float, step: float, heaviest: float
) -> int:
    """How many more rows cannot bring the score to `bar`; 0 if too few to be worth a skip.

    The excess that the bar demands is concave in the mass, so on a stretch it is least at an end.
    """
    demand = bar / total * mass * (total - mass)
    if not demand > size + _LEAST_SKIP * step * _LEAST_SKIP * step:
        return 0
    excess = math.sqrt(max(size, 0.0))
    far = min(mass + heaviest * (math.sqrt(demand) - excess) / step, (mass + total) / 2)
    rows = (math.sqrt(min(demand, bar / total * far * (total - far))) - excess) / step
    rows = min(rows, (far - mass) / heaviest)
    return int(rows) if rows >= _LEAST_SKIP else 0


@inlined
def _tied_rows(values: Floats, rows: Rows) -> int:
    """At least this many rows after the first tie with their successors; 0 if only a few do."""
    run = _LEAST_SKIP
    while run < len(rows) and values[rows[run]] == values[rows[0]]:
        run *= 2
    return run // 2 - 1 if run > _LEAST_SKIP else 0
