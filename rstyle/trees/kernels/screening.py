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

BLOCK = 32  # The rows scored one by one before the scan looks for a skip again.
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
    terms = node.rows + settings.classes + BLOCK * mass / lightest_side
    return float((80e-15 if settings.information else 4e-15) * mass * terms)


@inlined
def screen(scan: Scan, scores: Floats) -> None:
    """Bound the predictor's score, and narrow its window. `scores` is scratch for a block."""
    rows, values, window, slack = scan.rows, scan.values, scan.window, scan.state.slack
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[OTHER_TALLY]
    classes, heaviest = len(scan.priors), scan.settings.heaviest
    total, mean, purity, reach = _totals(scan, below, shares)
    step = heaviest * reach
    least_skip = 16 if classes else 48  # Fewer rows are scored sooner than skipped.

    bar, best = scan.state.floor - slack, -math.inf
    # While the score climbs, every cut beats the bar. Leaping ahead finds a high bar sooner, and
    # a second sweep under that bar skips the climb.
    leap, leapt = len(rows) // _LEAPS if len(rows) > _LEAPING_ROWS else 0, False
    first = last = start = skip = 0
    mass = excess = 0.0
    while start < window.last:
        squares = overlap = 0.0
        for code in range(classes):
            squares += below[code] * below[code]
            overlap += 2 * below[code] * shares[code]
        if start > 0 and skip < least_skip:
            size = squares - mass * (overlap - mass * purity) if classes else excess * excess
            skip = _hopeless_rows(size, mass, total, bar - slack, step, heaviest, least_skip)
        stop = min(start + (skip or BLOCK), window.last)
        block = rows[start:stop]
        if skip > 0:
            added, gain = _add_up(scan, block, below, mean)
            mass, excess, skip = mass + added, excess + gain, 0
        else:
            if classes:
                highest, mass = _score_gini(
                    scan, block, scores, mass, total, squares, overlap, purity
                )
            else:
                highest, mass, excess = _score_squares(
                    scan, block, scores, mass, total, excess, mean
                )
            # Ties are tested last, so that most rows never read the predictor's value.
            for below_cut in range(
                max(start + 1, window.first), stop + 1 if highest * total >= bar else 0
            ):
                score = scores[below_cut - start - 1] * total
                if score >= bar and values[rows[below_cut - 1]] != values[rows[below_cut]]:
                    first, last = below_cut if score > best + 2 * slack else first, below_cut
                    best = max(best, score)
                    bar = max(bar, best - 2 * slack)
            if last > start and leap > 0:
                skip, leapt = leap, True
            elif highest * total >= bar:
                skip = _tied_rows(values, rows[stop:])
        start = stop
        if start == window.last and leapt:
            for code in range(classes):
                below[code] = 0.0
            leap = first = last = start = skip = 0
            mass, excess, best, leapt = 0.0, 0.0, -math.inf, False
    window.first, window.last = first, last
    window.low, window.high = best - slack, best + slack


@inlined
def _score_gini(
    scan: Scan,
    rows: Rows,
    scores: Floats,
    mass: float,
    total: float,
    squares: float,
    overlap: float,
    purity: float,
) -> tuple[float, float]:
    """Score the cut after each row, over `total`. Returns the highest, and the new mass.

    |excess|^2 = squares - mass * (overlap - mass * purity), where `squares` sums the squared class
    masses below the cut, `overlap` twice their products with the shares, and `purity` the squared
    shares. A row changes one term of each sum.
    """
    codes, weights, priors, weighted = scan.codes, scan.weights, scan.priors, scan.settings.weighted
    below, shares = scan.tallies[MOVED_TALLY], scan.tallies[OTHER_TALLY]
    highest = 0.0
    for at in range(len(rows)):
        code = codes[rows[at]]
        weight = priors[code] * weights[rows[at]] if weighted else priors[code]
        mass += weight
        squares += weight * (2 * below[code] + weight)
        overlap += 2 * weight * shares[code]
        below[code] += weight
        scores[at] = (squares - mass * (overlap - mass * purity)) / (mass * (total - mass))
        highest = max(highest, scores[at])
    return highest, mass


@inlined
def _score_squares(
    scan: Scan, rows: Rows, scores: Floats, mass: float, total: float, excess: float, mean: float
) -> tuple[float, float, float]:
    """Score the cut after each row, over `total`. Returns the highest, the mass and the excess."""
    y, weights, weighted = scan.y, scan.weights, scan.settings.weighted
    highest = 0.0
    for at in range(len(rows)):
        weight = weights[rows[at]] if weighted else 1.0
        mass += weight
        excess += weight * (y[rows[at]] - mean)
        scores[at] = excess * excess / (mass * (total - mass))
        highest = max(highest, scores[at])
    return highest, mass, excess


@spliced
def _totals(scan: Scan, below: Floats, shares: Floats) -> tuple[float, float, float, float]:
    """The rows' mass, mean and purity, and the most that a unit of mass changes the excess.

    They come from the node's totals less the missing rows', which saves a pass. Sets `shares`,
    and clears `below`.
    """
    node, classes = scan.node, len(scan.priors)
    for code in range(classes):
        below[code] = 0.0
    mass = excess = 0.0
    if len(scan.missing) > 0:
        mass, excess = _add_up(scan, scan.missing, below, node.value)
    total = 0.0 if classes else node.weight - mass
    for code in range(classes):
        shares[code] = scan.priors[code] * scan.tallies[NODE_TALLY, code] - below[code]
        total += shares[code]
    purity, rarest = 0.0, 1.0
    for code in range(classes):
        below[code] = 0.0
        shares[code] /= total
        purity += shares[code] * shares[code]
        rarest = min(rarest, shares[code]) if shares[code] > 0 else rarest
    shift = excess / total
    reach = math.sqrt(max(1 - 2 * rarest + purity, 1e-9)) if classes else node.spread + abs(shift)
    return total, node.value - shift, purity, reach


@subroutine
def _add_up(scan: Scan, rows: Rows, below: Floats, mean: float) -> tuple[float, float]:
    """Add the rows' masses to their classes'. Returns their mass, and for anova their excess."""
    y, codes, weights, priors = scan.y, scan.codes, scan.weights, scan.priors
    weighted = scan.settings.weighted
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
    return mass, excess


@inlined
def _hopeless_rows(
    size: float, mass: float, total: float, bar: float, step: float, heaviest: float, least: int
) -> int:
    """How many more rows cannot bring the score to `bar`; 0 if fewer than `least`.

    The excess that the bar demands is concave in the mass and ends at 0, so it falls no faster
    than its chord, while the excess, whose square is `size`, rises by at most `step` a row.
    """
    upper = total - mass
    demand, size = bar * mass * upper / total, max(size, 0.0)
    if not demand > size + least * step * least * step:
        return 0
    demand, excess = math.sqrt(demand), math.sqrt(size)
    rows = int((demand - excess) * upper / (step * upper + demand * heaviest))
    return rows if rows >= least else 0


@inlined
def _tied_rows(values: Floats, rows: Rows) -> int:
    """At least this many of the first rows tie with their successors; 0 if only a few do."""
    run = 2 * BLOCK
    while run < len(rows) and values[rows[run]] == values[rows[0]]:
        run *= 2
    return run // 2 if run > 2 * BLOCK else 0
