"""A cheap scan that bounds a numeric predictor's score, and says where its best cut can be.

It decides nothing. Its scores are within the node's `slack` of R's, so R's own arithmetic is needed
only for the predictors, and at the cuts, that come within that of the best.

A cut matters only if it reaches the *bar*: the floor that other predictors have set, or this one's
best so far. A row changes the excess by a bounded step, tied or not, so far below the bar the scan
knows how many rows cannot get there, and merely adds them up.
"""

import math

from rstyle.kernels.records import Floats, Integers, Record, Rows
from rstyle.models.trees.kernels.records import Scan
from rstyle.models.trees.kernels.scoring import score_block
from rstyle.models.trees.kernels.sweeping import (
    BLOCK,
    add_up,
    rewind,
    squared_excess,
    start_sweep,
)
from rstyle.runtime.jit import inlined, subroutine

_LEAPS = 12  # In a node of over _LEAPING_ROWS, a first sweep looks at about this many places.
_LEAPING_ROWS = 1000


@subroutine
def screen(scan: Scan, k_log_k: Floats, counts: Integers, scores: Floats) -> None:
    """Bound the predictor's score, and narrow its window. `counts` and `scores` are scratch."""
    rows, values, window, sweep = scan.rows, scan.values, scan.window, scan.sweep
    start_sweep(scan)
    slack, unit = scan.state.slack, scan.settings.screen_unit
    scale, heaviest = unit * sweep.total, scan.settings.heaviest / unit
    least_skip = 16 if len(scan.priors) else 48  # Fewer rows are scored sooner than skipped.
    bar, best = scan.state.floor - slack, -math.inf
    # While the score climbs, every cut beats the bar. Leaping ahead finds a high bar sooner, and
    # a second sweep under that bar skips the climb.
    leap, leapt = len(rows) // _LEAPS if len(rows) > _LEAPING_ROWS else 0, False
    first = last = start = skip = 0
    while start < window.last:
        if skip == 0 and 0 < start < window.last - least_skip:
            size = squared_excess(sweep, scan.tallies, scan.settings.information)
            skip = _hopeless_rows(sweep, size, (bar - slack) / unit, heaviest, least_skip)
        stop = min(start + (skip or BLOCK), window.last)
        if skip > 0:
            add_up(scan, rows[start:stop])
            skip = 0
        elif score_block(scan, rows[start:stop], k_log_k, counts, scores) * scale >= bar:
            # Ties are tested last, so that most rows never read the predictor's value.
            for below in range(max(start + 1, window.first), stop + 1):
                score = scores[below - start - 1] * scale
                if score >= bar and values[rows[below - 1]] != values[rows[below]]:
                    first, last = below if score > best + 2 * slack else first, below
                    best = max(best, score)
                    bar = max(bar, best - 2 * slack)
            if last > start and leap > 0:
                skip, leapt = leap, True
            else:
                skip = _tied_rows(values, rows[stop:])
        start = stop
        if start == window.last and leapt:
            rewind(sweep, scan.tallies)
            leap = first = last = start = skip = 0
            best, leapt = -math.inf, False
    window.first, window.last = first, last
    window.low, window.high = best - slack, best + slack


@inlined
def _hopeless_rows(sweep: Record, size: float, bar: float, heaviest: float, least: int) -> int:
    """How many more rows cannot bring the score to `bar`; 0 if fewer than `least`.

    The excess that the bar demands is concave in the mass and ends at 0, so it falls no faster
    than its chord, while the excess, whose square is `size`, rises by at most a step a row.
    """
    upper, step = sweep.total - sweep.mass, sweep.step
    demand = bar * sweep.mass * upper / sweep.total
    if not demand > size + least * step * least * step:
        return 0
    demand = math.sqrt(demand)
    rows = int((demand - math.sqrt(size)) * upper / (step * upper + demand * heaviest))
    return rows if rows >= least else 0


@inlined
def _tied_rows(values: Floats, rows: Rows) -> int:
    """At least this many of the first rows tie with their successors; 0 if only a few do."""
    run = 2 * BLOCK
    while run < len(rows) and values[rows[run]] == values[rows[0]]:
        run *= 2
    return run // 2 if run > 2 * BLOCK else 0
