"""Poisson counts, by algorithm PD of Ahrens and Dieter (ACM TOMS 8, 1982)."""

import math

from rstyle.runtime.jit import subroutine
from rstyle.streams.kernels.supply import Supply, double_exponential, normal, uniform

_LEAST_LARGE_MEAN = 10
_LONGEST_SEARCH = 35
_LEAST_OF_HAT = -0.6744


@subroutine
def poisson(supply: Supply, mean: float) -> float:
    """A count. A large one is a normal rounded down, and corrected by rejection."""
    if mean < _LEAST_LARGE_MEAN:
        return _by_inversion(supply, mean) if mean else 0.0
    s = math.sqrt(mean)
    count = (mean + s * normal(supply)) // 1
    if count >= (mean - 1.1484) // 1:
        return count
    if count >= 0:
        u = uniform(supply)
        wanted, offered = _chances(mean, count)
        if 6 * mean * mean * u >= (mean - count) ** 3 or offered * (1 - u) <= wanted:
            return count
    while True:
        e, u = double_exponential(supply)
        if 1.8 + e > _LEAST_OF_HAT:
            count = (mean + s * (1.8 + e)) // 1
            wanted, offered = _chances(mean, count)
            if 0.1069 / mean * u <= (wanted - offered) * math.exp(abs(e)):
                return count


@subroutine
def _by_inversion(supply: Supply, mean: float) -> float:
    while True:
        u = uniform(supply)
        chance = at_most = math.exp(-mean)
        for count in range(_LONGEST_SEARCH + 1):
            if u <= at_most:
                return float(count)
            chance *= mean / (count + 1)
            at_most += chance


@subroutine
def _chances(mean: float, count: float) -> tuple[float, float]:
    """The chance of a count in Poisson's distribution, and by a series in the rounded normal."""
    wanted = math.exp(count * math.log(mean) - mean - math.lgamma(count + 1))
    b1 = 1 / (24 * mean)
    b2 = 0.3 * b1 * b1
    c3 = b1 * b2 / 7
    c2, c1, c0 = b2 - 15 * c3, b1 - 6 * b2 + 45 * c3, 1 - b1 + 3 * b2 - 15 * c3
    square = (count + 0.5 - mean) ** 2 / mean
    series = ((c3 * square + c2) * square + c1) * square + c0
    return wanted, series * math.exp(-square / 2) / math.sqrt(2 * math.pi * mean)
