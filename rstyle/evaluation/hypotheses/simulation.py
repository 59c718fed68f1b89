"""Random counts under the null hypothesis of a chi-squared test, drawn as R draws them."""

import bisect
import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rstyle.streams.generator import uniforms
from rstyle.streams.weighted import weighted_positions

Counts = NDArray[np.int64]

_DEVIATIONS = 10  # No uniform number is fine enough to reach further from the mean.


def random_counts(total: int, chances: NDArray[np.float64], times: int) -> Iterator[Counts]:
    """How many of `total` cases fall in each class."""
    for _ in range(times):
        yield np.bincount(weighted_positions(chances, total, True), minlength=len(chances))


def random_tables(rows: Counts, columns: Counts, times: int) -> Iterator[Counts]:
    """Tables with these margins, by Patefield's method (Applied Statistics, 1981).

    Each cell is hypergeometric, given those before it.
    """
    choices = functools.lru_cache(maxsize=4096)(_choices)
    for _ in range(times):
        table, left = np.zeros((len(rows), len(columns)), np.int64), columns.tolist()
        for row, wanted in enumerate(rows[:-1].tolist()):
            pool = sum(left)
            for column, size in enumerate(left[:-1]):
                if not pool:
                    break
                counts, limits = choices(wanted, size, pool)
                count = counts[bisect.bisect_left(limits, uniforms(1).item(), hi=len(counts) - 1)]
                table[row, column], left[column] = count, size - count
                wanted, pool = wanted - count, pool - size
            table[row, -1], left[-1] = wanted, left[-1] - wanted
        table[-1] = left
        yield table


def _choices(wanted: int, size: int, pool: int) -> tuple[list[int], list[float]]:
    """A cell's counts from the expected one, up and down in turn, and their running chance."""
    from scipy.special import gammaln

    centre = int(wanted * (size / pool) + 0.5)
    reach = _DEVIATIONS * (int(centre**0.5) + 2)
    counts = centre + np.append(0, np.outer(np.arange(1, reach + 1), [1, -1]))
    counts = counts[(counts >= max(0, wanted + size - pool)) & (counts <= min(wanted, size))]
    cells = np.array([counts, wanted - counts, size - counts, pool - wanted - size + counts])
    logs = -gammaln(cells + 1).sum(axis=0)
    chances = np.exp(logs - logs.max())
    return counts.tolist(), (chances.cumsum() / chances.sum()).tolist()
