"""Ranks, and the exact distributions of rank statistics where nothing is tied.

A distribution is an array of the chances of 0, 1, 2 and so on.
"""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.metrics.errors import Floats
from rstyle.runtime.limits import EXACT_RANKS

FEWEST_FOR_APPROXIMATION = 50  # By default, smaller samples get an exact p-value.


def midranks(values: Floats) -> tuple[Floats, Floats]:
    """The ranks, which are averaged among equal values, and the size of each group of those."""
    order = values.argsort()
    ordered = values[order]
    is_bound = np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])
    bounds = is_bound[: len(values) + 1].nonzero()[0]
    sizes = bounds[1:] - bounds[:-1]
    ranks = np.empty(len(values))
    ranks[order] = (bounds[1:] - (sizes - 1) / 2).repeat(sizes)
    return ranks, sizes.astype(np.float64)


def tail_chances(chances: Floats, statistic: float) -> tuple[float, float]:
    """The chances of at most, and of at least, that statistic."""
    at, last, sums = round(statistic), len(chances) - 1, chances.cumsum()

    def at_most(value: int) -> float:
        """From the shorter end, as all these distributions are symmetric."""
        if 2 * value <= last:
            return float(sums[value])
        return 1 - float(sums[last - value - 1]) if value < last else 1

    return at_most(at), at_most(last - at)


@functools.lru_cache(maxsize=16)
def signed_rank_chances(size: int) -> Floats:
    """Of the sum of the ranks that have a positive sign."""
    _check(size)
    chances = np.zeros(size * (size + 1) // 2 + 1)
    chances[0] = 1
    for rank in range(1, size + 1):
        chances[rank:] = chances[rank:] + chances[:-rank]
    # R's 2 ** -size, whose rounding error decides how a p-value such as 0.15625 is printed.
    return chances * math.exp(-size * math.log(2))


@functools.lru_cache(maxsize=16)
def rank_sum_chances(first: int, second: int) -> Floats:
    """Of the number of pairs, one from each sample, in which the first is larger.

    The counts are the coefficients of a Gaussian binomial. Its factors subtract, so the work is
    done in integers.
    """
    _check(first + second)
    small, large = sorted((first, second))
    length, total = small * large + 1, math.comb(first + second, first)
    counts: NDArray[Any] = np.zeros(length + small, np.int64 if total < 2**62 else object)
    counts[0] = 1
    for step in range(1, small + 1):
        counts[large + step :] = counts[large + step :] - counts[: -large - step]
        rows = counts[: len(counts) // step * step].reshape(-1, step)
        rows[:] = rows.cumsum(axis=0)
    return counts[:length].astype(np.float64) / float(total)


@functools.lru_cache(maxsize=16)
def concordance_chances(size: int) -> Floats:
    """Of the number of pairs that two random orders put the same way round."""
    _check(size)
    return functools.reduce(np.convolve, (np.full(k, 1 / k) for k in range(1, size + 1)))


@functools.cache
def rank_distance_chances(size: int) -> Floats:
    """Of the sum of squared differences between two random orders. The work doubles with `size`."""
    length = (size**3 - size) // 3 + 1
    counts = np.zeros((2**size, length))  # A row for each set of ranks that the first places hold.
    counts[0, 0] = 1
    for used in range(2**size):
        for rank in range(size):
            if not used >> rank & 1:
                added = (rank - used.bit_count()) ** 2
                counts[used | 1 << rank, added:] += counts[used, : length - added]
    return np.asarray(counts[-1] / math.factorial(size))


def _check(size: int) -> None:
    EXACT_RANKS.check(size, "an exact test", "exact=False is as accurate for so many")
