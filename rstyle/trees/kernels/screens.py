"""Cheap scans that bound a numeric predictor's improve, and say where its best cut can be.

They decide nothing. Their scores equal R's up to `slack`, a bound on both sides' rounding errors,
so R's own arithmetic is needed only for the predictors, and at the cuts, that come within that of
the best. `floor` is an improve that enough other predictors are already sure to reach.
"""

import math

import numpy as np

from rstyle.runtime.jit import subroutine
from rstyle.trees.kernels.records import MOVED_TALLY, NODE_TALLY, OTHER_TALLY, Floats, Record, Rows

_BLOCK = 32  # The rows between two fresh computations of a gini score.


@subroutine
def rounding_slack(node: Record, settings: Record) -> float:
    """A bound on the rounding error of a class improve, or of the root of an anova score.

    A running sum of n terms is off by at most n * 2**-53 of their total. Each formula below is
    that, carried through the score, with a factor of about ten to spare.
    """
    mass = node.weight * settings.largest_prior
    drift = 2e-15 * mass * node.rows
    if not drift < settings.lightest * settings.minbucket:
        return math.inf  # One side's weight could be lost in the error of the total.
    if settings.classes == 0:
        return float(drift * settings.largest_response / math.sqrt(settings.lightest))
    if settings.information:
        return float(80e-15 * mass * (node.rows + settings.classes))
    within_block = 2 * _BLOCK * settings.heaviest / settings.lightest
    return float(4e-15 * mass * (node.rows + settings.classes + within_block))


@subroutine
def screen_squares(
    window: Record,
    rows: Rows,
    count: int,
    values: Floats,
    y: Floats,
    weights: Floats,
    node: Record,
    weighted: bool,
    floor: float,
    slack: float,
) -> None:
    """Narrow the window for anova. `rows[count:]` are missing the predictor."""
    # The node's mean saves a pass: only the rows left out have to be taken off it.
    total, excess = node.weight, 0.0
    for row in rows[count:]:
        total -= weights[row]
        excess -= (y[row] - node.value) * weights[row]
    mean = node.value + excess / total

    root_bar = max(math.sqrt(floor * node.risk) - slack, 0.0)
    bar, best = root_bar * root_bar / total, -math.inf
    lower_sum = lower_weight = 0.0
    earliest, first, last = window.first, 0, 0
    for position in range(window.last):
        row = rows[position]
        weight = weights[row] if weighted else 1.0
        lower_sum += (y[row] - mean) * weight
        lower_weight += weight
        product = lower_weight * (total - lower_weight)
        # Ties are tested last, so that most rows never read the predictor's value.
        if (
            lower_sum * lower_sum >= bar * product
            and position + 1 >= earliest
            and values[row] != values[rows[position + 1]]
        ):
            root = abs(lower_sum) * math.sqrt(total / product)
            last = position + 1
            if root > best + 2 * slack:
                first = last
            best = max(best, root)
            root_bar = max(root_bar, best - 2 * slack)
            bar = root_bar * root_bar / total
    window.first, window.last = first, last
    low, high = max(best - slack, 0.0), best + slack
    window.low, window.high = low * low / node.risk, high * high / node.risk


@subroutine
def screen_gini(
    window: Record,
    rows: Rows,
    count: int,
    values: Floats,
    codes: Rows,
    weights: Floats,
    priors: Floats,
    tallies: Floats,
    settings: Record,
    floor: float,
    slack: float,
) -> None:
    """Narrow the window for gini. `rows[count:]` are missing the predictor.

    A side's purity is its sum of squared class masses over its mass. An improve is the two
    sides' purities less the parent's.
    """
    lower, present = tallies[MOVED_TALLY], tallies[OTHER_TALLY]
    for code in range(len(priors)):
        lower[code], present[code] = 0.0, tallies[NODE_TALLY, code]
    for row in rows[count:]:
        present[codes[row]] -= weights[row]
    total = parent = 0.0
    for code in range(len(priors)):
        mass = priors[code] * present[code]
        total += mass
        parent += mass * mass
    parent /= total

    weighted, earliest, latest = settings.weighted, window.first, window.last
    bar, best = parent + floor - slack, -math.inf
    first = last = start = 0
    while start < latest:
        lower_mass = lower_squares = upper_squares = 0.0
        for code in range(len(priors)):
            below, above = priors[code] * lower[code], priors[code] * (present[code] - lower[code])
            lower_mass += below
            lower_squares += below * below
            upper_squares += above * above
        purity = upper_squares / (total - lower_mass) + (lower_squares / lower_mass if start else 0)

        # A moving row raises the purity by at most twice its mass, tied or not. So far below the
        # bar it is enough to count.
        hopeless = (bar - purity - slack) / (2 * settings.heaviest)
        if hopeless >= _BLOCK / 2:
            stop = int(min(start + hopeless, latest))
            for row in rows[start:stop]:
                lower[codes[row]] += weights[row] if weighted else 1.0
            start = stop
            continue

        stop = min(start + _BLOCK, latest)
        for position in range(start, stop):
            row = rows[np.uintp(position)]
            code, weight = codes[row], weights[row] if weighted else 1.0
            mass, below = priors[code] * weight, priors[code] * lower[code]
            lower[code] += weight
            lower_mass += mass
            lower_squares += mass * (2 * below + mass)
            upper_squares -= mass * (2 * (priors[code] * present[code] - below) - mass)
            upper_mass = total - lower_mass
            scaled = lower_squares * upper_mass + upper_squares * lower_mass
            if (
                scaled >= bar * lower_mass * upper_mass
                and position + 1 >= earliest
                and values[row] != values[rows[position + 1]]
            ):
                purity = scaled / (lower_mass * upper_mass)
                last = position + 1
                if purity > best + 2 * slack:
                    first = last
                best = max(best, purity)
                bar = max(bar, best - 2 * slack)
        start = stop
    window.first, window.last = first, last
    window.low, window.high = best - parent - slack, best - parent + slack
