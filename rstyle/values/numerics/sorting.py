"""A stable order of numbers from numpy's vectorised sorts, which are not stable but much faster."""

import numpy as np
from numpy.typing import NDArray

Positions = NDArray[np.intp]

_FEW = 1000
_RADIX_RANGE = 2**16


def stable_order(numbers: NDArray[np.float64]) -> Positions:
    """The positions, from 0, that sort `numbers`. Ties keep their order, and NaN comes last."""
    if len(numbers) <= _FEW:
        return np.argsort(numbers, kind="stable")
    low, high = float(numbers.min()), float(numbers.max())
    if np.isnan(low):
        missing = np.isnan(numbers)
        known = np.flatnonzero(~missing)
        return np.concatenate([known[stable_order(numbers[known])], np.flatnonzero(missing)])
    if high - low < _RADIX_RANGE and (np.rint(numbers) == numbers).all():
        # numpy sorts narrow integers in linear time.
        return np.argsort((numbers - low).astype(np.uint16), kind="stable")
    return _ties_in_order(numbers, np.argsort(numbers))


def group_order(codes: NDArray[np.integer], groups: int) -> Positions:
    """The positions that sort codes below `groups`, with ties in order. Missing, -1, is first."""
    # numpy sorts narrow integers in linear time.
    return np.argsort(codes.astype(np.min_scalar_type(-groups - 1)), kind="stable")


def _ties_in_order(numbers: NDArray[np.float64], positions: Positions) -> Positions:
    arranged = numbers[positions]
    rises = arranged[1:] != arranged[:-1]
    if rises.all():
        return positions
    offsets = np.concatenate([[0], np.cumsum(rises)]) * len(numbers)
    return np.asarray(np.sort(offsets + positions) - offsets)
