"""Brent's root finder, from "Algorithms for Minimization without Derivatives" (1973), chapter 4.

R prints roots to more digits than it finds them to, so the steps themselves are part of the answer.
scipy's `brentq` takes other steps.
"""

import math
import sys
from collections.abc import Callable


def root_between(
    function: Callable[[float], float], low: float, high: float, tolerance: float
) -> float:
    """Where `function` changes sign. Its values at `low` and `high` have opposite signs."""
    last, best, f_last, f_best = low, high, function(low), function(high)
    across, f_across = last, f_last  # The root is always between `best` and `across`.
    while True:
        last_step = best - last
        if abs(f_across) < abs(f_best):
            last, best, across = best, across, best
            f_last, f_best, f_across = f_best, f_across, f_best
        least_step = 2 * sys.float_info.epsilon * abs(best) + tolerance / 2
        width = across - best
        step = width / 2
        if abs(step) <= least_step or not f_best:
            return best
        if abs(last_step) >= least_step and abs(f_last) > abs(f_best):
            s = f_best / f_last
            if last == across:  # The secant.
                p, q = width * s, 1 - s
            else:  # Inverse quadratic interpolation.
                q, r = f_last / f_across, f_best / f_across
                p, q = (
                    s * (width * q * (q - r) - (best - last) * (r - 1)),
                    (q - 1) * (r - 1) * (s - 1),
                )
            p, q = abs(p), -q if p > 0 else q
            if p < min(0.75 * width * q - abs(least_step * q) / 2, abs(last_step * q / 2)):
                step = p / q
        last, f_last = best, f_best
        best += math.copysign(max(abs(step), least_step), step)
        f_best = function(best)
        if f_best * f_across > 0:
            across, f_across = last, f_last
