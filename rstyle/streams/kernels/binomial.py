"""Binomial counts, as in Kachitvichyanukul and Schmeiser (Communications of the ACM 31, 1988).

Both methods want a chance of at most a half, and answer `_REJECTED` to ask for fresh uniforms.
"""

import math

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel, subroutine

_REJECTED = -1
_LEAST_MEAN_FOR_ENVELOPE = 30
_LONGEST_SEARCH = 110
_LONGEST_PRODUCT = 20


@kernel
def draw_binomials(
    uniforms: NDArray[np.float64],
    trials: NDArray[np.int64],
    chances: NDArray[np.float64],
    counts: NDArray[np.int64],
    uniforms_used: NDArray[np.int64],
) -> int:
    """Fill `counts` until the uniforms run out, and return how many were filled."""
    filled = at = 0
    while filled < counts.size and at + 1 < uniforms.size:
        n, chance = trials[filled], chances[filled]
        p = min(chance, 1 - chance)
        if n == 0 or p == 0:
            count = 0
        elif n * p < _LEAST_MEAN_FOR_ENVELOPE:
            count = _by_inversion(n, p, uniforms[at])
            at += 1
        else:
            count = _by_envelope(n, p, uniforms[at], uniforms[at + 1])
            at += 2
        if count != _REJECTED:
            counts[filled] = n - count if chance > 0.5 else count
            filled += 1
    uniforms_used[0] = at
    return filled


@subroutine
def _by_inversion(n: int, p: float, u: float) -> int:
    odds = p / (1 - p)
    mass = (1 - p) ** n
    count = 0
    while u >= mass:
        if count > _LONGEST_SEARCH:
            return _REJECTED
        u -= mass
        count += 1
        mass *= odds * (n + 1) / count - odds
    return count


@subroutine
def _by_envelope(n: int, p: float, u: float, v: float) -> int:
    """Algorithm BTPE: a triangle, two parallelograms and two exponential tails cover the masses."""
    peak = n * p + p
    mode = int(peak)
    centre = mode + 0.5
    radius = int(2.195 * math.sqrt(n * p * (1 - p)) - 4.6 * (1 - p)) + 0.5
    left, right = centre - radius, centre + radius
    height = 0.134 + 20.5 / (15.3 + mode)
    left_rate = _tail_rate((peak - left) / (peak - left * p))
    right_rate = _tail_rate((right - peak) / (right * (1 - p)))
    body_area = radius * (1 + 2 * height)
    area_to_right_tail = body_area + height / left_rate
    u *= area_to_right_tail + height / right_rate
    if u <= radius:
        return int(centre - radius * v + u)
    if u <= body_area:
        x = left + (u - radius) / height
        v = v * height + 1 - abs(centre - x) / radius
    elif u <= area_to_right_tail:
        x = left + math.log(v) / left_rate
        v *= (u - body_area) * left_rate
    else:
        x = right - math.log(v) / right_rate
        v *= (u - area_to_right_tail) * right_rate
    count = int(x)
    is_under = 0 <= count <= n and 0 < v <= 1 and v <= _mass_ratio(n, p, count, mode)
    return count if is_under else _REJECTED


@subroutine
def _tail_rate(slope: float) -> float:
    return slope * (1 + slope / 2)


@subroutine
def _mass_ratio(n: int, p: float, count: int, mode: int) -> float:
    """The mass at `count` over the mass at the mode."""
    odds, distance = p / (1 - p), abs(count - mode)
    if distance <= _LONGEST_PRODUCT:
        rising = falling = 1.0
        for step in range(min(count, mode) + 1, max(count, mode) + 1):
            rising *= odds * (n + 1 - step)
            falling *= step
        return rising / falling if count > mode else falling / rising
    logarithm = math.lgamma(mode + 1) + math.lgamma(n - mode + 1) + (count - mode) * math.log(odds)
    logarithm -= math.lgamma(count + 1) + math.lgamma(n - count + 1)
    if distance < n * p * (1 - p) / 2 - 1:
        # Here R's counts are those of Stirling's series with two corrections added that belong
        # subtracted. The excess is tiny, but it decides one draw in some thousands.
        logarithm += 2 * (_stirling_correction(count + 1) + _stirling_correction(n - count + 1))
    return math.exp(logarithm)


@subroutine
def _stirling_correction(x: int) -> float:
    return (1 / 12 - 1 / (360 * float(x) * x)) / x
