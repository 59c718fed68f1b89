"""Sums, means and variances to R's last bit: in order, and in extended precision.

Each function reduces the first axis, so a vector gives a number and a matrix one for each column.
`np.sum` adds in pairs, but a dot product of long doubles adds from first to last, as R does.
Where long double is no wider than double, R's own results differ from machine to machine too.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Extended = NDArray[np.longdouble]

_ONE = np.longdouble(1)


def total(values: ArrayLike, *, na_rm: bool = False) -> Any:
    """R's `sum`, or `colSums` of a matrix."""
    return _rounded(_sum_and_count(values, na_rm)[0])


def mean(values: ArrayLike) -> Any:
    """R's `mean`, which for doubles corrects a first estimate by the mean deviation from it."""
    if np.asarray(values).dtype.kind in "biu":
        return plain_mean(values)
    return _rounded(_corrected_mean(_extended(values)))


def plain_mean(values: ArrayLike, *, na_rm: bool = False) -> Any:
    """The sum over the count, without the correction: R's `colMeans`."""
    return _rounded(_over(*_sum_and_count(values, na_rm)))


def variance(values: ArrayLike) -> Any:
    """R's `var`, over n - 1, of a vector or of each column. It is NaN for fewer than two values."""
    x = deviations(values)
    if len(x) < 2:
        return _rounded(np.full(x.shape[1:], np.nan))
    return _rounded(_over(_sum_of_squares(x), len(x) - 1))


def covariances(x: Extended, y: Extended) -> NDArray[np.float64]:
    """R's `cov` between the columns of two matrices of `deviations`."""
    if len(x) < 2:
        return np.full((x.shape[1], y.shape[1]), np.nan)
    with np.errstate(all="ignore"):
        return np.asarray(_rounded(np.dot(x.T, y) / (len(x) - 1)))


def spreads(x: Extended) -> NDArray[np.float64]:
    """The standard deviation of each column of `deviations`, as R's `cor` divides by it."""
    return np.asarray(_rounded(np.sqrt(_over(_sum_of_squares(x), len(x) - 1))))


def deviations(values: ArrayLike) -> Extended:
    """The values less their mean, as R's `var` and `cor` form them."""
    x = _extended(values)
    with np.errstate(all="ignore"):
        np.subtract(values, _rounded(_corrected_mean(x)), out=x, dtype=np.longdouble)
    return x


def running_total(values: ArrayLike) -> NDArray[np.float64]:
    """R's `cumsum`."""
    with np.errstate(all="ignore"):
        return np.cumsum(_extended(values), axis=0).astype(np.float64)


def _extended(values: ArrayLike) -> Extended:
    return np.array(values, dtype=np.longdouble, order="F")


def _sum(x: Extended) -> Any:
    with np.errstate(all="ignore"):
        return (x.T @ np.broadcast_to(_ONE, len(x))).T


def _sum_and_count(values: ArrayLike, na_rm: bool) -> tuple[Any, Any]:
    x = np.asarray(values)
    if x.dtype == bool:
        return np.asarray(np.count_nonzero(x, axis=0), dtype=np.longdouble), len(x)
    if not na_rm:
        return _sum(_extended(x)), len(x)
    missing = np.isnan(x)
    return _sum(_extended(np.where(missing, 0, x))), len(x) - missing.sum(axis=0)


def _sum_of_squares(x: Extended) -> Any:
    with np.errstate(all="ignore"):
        return np.dot(x, x) if x.ndim == 1 else np.array([np.dot(part, part) for part in x.T])


def _over(amount: Any, count: Any) -> Any:
    with np.errstate(all="ignore"):
        return amount / np.asarray(count, dtype=np.longdouble)


def _corrected_mean(x: Extended) -> Any:
    """The mean, for which `x` serves as the work space."""
    estimate = _over(_sum(x), len(x))
    with np.errstate(all="ignore"):
        x -= estimate
        return np.where(np.isfinite(estimate), estimate + _over(_sum(x), len(x)), estimate)


def _rounded(result: Any) -> Any:
    if np.ndim(result) == 0:
        return float(result)
    with np.errstate(all="ignore"):
        return result.astype(np.float64)
