"""Variables that each take an unknown number of uniforms."""

import math

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel, spliced
from rstyle.streams.kernels.gamma import beta, gamma
from rstyle.streams.kernels.poisson import poisson
from rstyle.streams.kernels.supply import Supply, exponential, normal

EXPONENTIAL, GAMMA, BETA, STUDENT, FISHER, POISSON, GEOMETRIC = range(7)


@kernel
def draw_variables(
    uniforms: NDArray[np.float64],
    family: int,
    firsts: NDArray[np.float64],
    seconds: NDArray[np.float64],
    values: NDArray[np.float64],
    uniforms_used: NDArray[np.int64],
) -> int:
    """Fill `values`, each by its two parameters, until the uniforms run out. Return how many."""
    uniforms_used[0] = 0
    for at in range(values.size):
        before = uniforms_used[0]
        values[at] = _variable((uniforms, uniforms_used), family, firsts[at], seconds[at])
        if uniforms_used[0] > uniforms.size:
            uniforms_used[0] = before
            return at
    return values.size


@spliced
def _variable(supply: Supply, family: int, first: float, second: float) -> float:
    if family == EXPONENTIAL:
        return first * exponential(supply)
    if family == GAMMA:
        return second * gamma(supply, first)
    if family == BETA:
        return beta(supply, first, second)
    if family == STUDENT:
        return normal(supply) / math.sqrt(2 * gamma(supply, first / 2) / first)
    if family == FISHER:
        return 2 * gamma(supply, first / 2) / first / (2 * gamma(supply, second / 2) / second)
    mean = first if family == POISSON else exponential(supply) * ((1 - first) / first)
    return poisson(supply, mean)
