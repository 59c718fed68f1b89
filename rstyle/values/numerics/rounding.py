"""R's rounding of arrays to decimal places and to significant digits."""

import functools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.runtime.warnings import differs_from_r

_DOUBLE_DIGITS = 15
_LARGEST_EXPONENT = 308
_NEAR_LARGEST = 1e306


def round_values(values: ArrayLike, digits: ArrayLike = 0) -> NDArray[np.float64]:
    """R's `round`: the nearer of the two doubles that stand for the candidates, or else the even.

    numpy rounds the scaled value instead, and so takes 0.15, which lies below a half, up to 0.2.
    """
    x = np.asarray(values, dtype=np.float64)
    places = np.clip(np.floor(np.asarray(digits) + 0.5), -_LARGEST_EXPONENT, _LARGEST_EXPONENT)
    if not places.any():
        return np.asarray(np.rint(x))
    with np.errstate(all="ignore"):
        size, scale = np.abs(x), 10.0**places
        scaled = size * scale
        below = np.floor(scaled)
        down, up = below / scale, np.ceil(scaled) / scale
        loss, gain = size - down, up - size
        is_down = (loss < gain) | ((loss == gain) & (np.fmod(below, 2) == 0))
        rounded = np.copysign(np.where(is_down, down, up), x)
        magnitude = (np.frexp(size)[1] - 0.5) * np.log10(2)
    return np.where(np.isfinite(x) & (places + magnitude <= _DOUBLE_DIGITS), rounded, x)


def signif_values(values: ArrayLike, digits: ArrayLike = 6) -> NDArray[np.float64]:
    """R's `signif`."""
    x = np.asarray(values, dtype=np.float64)
    wanted = np.clip(np.floor(np.asarray(digits) + 0.5), 1, None)
    with np.errstate(all="ignore"):
        places = wanted - 1 - np.floor(np.log10(np.abs(x)))
        # Negative powers of ten are inexact, so large numbers are divided instead.
        scale = _powers_of_ten()[np.fmin(np.abs(places), _LARGEST_EXPONENT + 1).astype(np.intp)]
        rounded = np.where(places > 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
    is_extreme = (places > _LARGEST_EXPONENT) | (np.abs(x) > _NEAR_LARGEST)
    if is_extreme.any() and (is_extreme & np.isfinite(places)).any():
        differs_from_r("R's signif() may give other last digits at the ends of a double's range")
    return np.where(np.isfinite(rounded), rounded, x)


@functools.cache
def _powers_of_ten() -> NDArray[np.float64]:
    """From 10^0 to past the largest, as products of repeated squares, whose errors are R's."""
    powers, square = [1.0], 10.0
    while len(powers) <= _LARGEST_EXPONENT:
        powers += [power * square for power in powers]
        square *= square
    return np.array(powers)


def zap_small(values: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """R's `zapsmall`: round to about that many digits of the largest finite value."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    return round_values(values, max(0, digits - np.log10(largest))) if largest else values
