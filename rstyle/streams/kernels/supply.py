"""The standard draws that rejection methods are built on, from a block of uniforms."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import subroutine
from rstyle.streams.kernels.normal import COARSE_STEPS, normal_quantile

# The uniforms, and in an array of one cell how many of them have been used.
Supply: TypeAlias = tuple[NDArray[np.float64], NDArray[np.int64]]

# The partial sums of log(2)^k / k!, which tend to 1.
_SUMS = np.cumsum([math.log(2) ** k / math.factorial(k) for k in range(1, 17)])


@subroutine
def uniform(supply: Supply) -> float:
    """The next uniform. Past the end they repeat, and the caller must discard what it made."""
    uniforms, used = supply
    used[0] += 1
    return uniforms[(used[0] - 1) % uniforms.size]  # type: ignore[no-any-return]


@subroutine
def normal(supply: Supply) -> float:
    """A standard normal, as `rnorm` draws it."""
    coarse = math.floor(COARSE_STEPS * uniform(supply))
    return normal_quantile((coarse + uniform(supply)) / COARSE_STEPS)


@subroutine
def exponential(supply: Supply) -> float:
    """Algorithm SA of Ahrens and Dieter (Communications of the ACM 15, 1972)."""
    whole, u = 0.0, 2 * uniform(supply)
    while u <= 1:
        whole, u = whole + _SUMS[0], 2 * u
    u -= 1
    if u <= _SUMS[0]:
        return whole + u
    least, count = uniform(supply), 0
    while u > _SUMS[count] and count + 1 < _SUMS.size:
        least, count = min(least, uniform(supply)), count + 1
    return whole + least * _SUMS[0]  # type: ignore[no-any-return]


@subroutine
def double_exponential(supply: Supply) -> tuple[float, float]:
    """An exponential with a random sign, and a uniform that is independent of it."""
    size = exponential(supply)
    u = 2 * uniform(supply) - 1
    return math.copysign(size, u), abs(u)
