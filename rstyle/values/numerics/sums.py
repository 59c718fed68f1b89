"""Sums, means and variances to R's last bit: in order, and in extended precision.

Each function reduces the first axis, so a vector gives a number and a matrix one for each column.
`np.sum` adds in pairs, but a dot product of long doubles adds from first to last, as R does.
Long inputs go to kernels that give the same bits several times sooner.
Where long double is no wider than double, R's own results differ from machine to machine too.
"""

import functools
import itertools
import math
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.formatting.undefined import is_not_available, with_undefined
from rstyle.kernels import accumulation, extended
from rstyle.runtime.jit import read_only

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Floats = NDArray[np.float64]
Extended = NDArray[np.longdouble]

# Below these, numpy takes about a millisecond, which is not worth the wait for a kernel.
_MANY_CELLS = 100_000
_MANY_PRODUCTS = 1_000_000
_ONES = np.broadcast_to(np.longdouble(1), sys.maxsize // 16)  # One value, at no cost in memory.


def _quietly(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`np.errstate` as a decorator, which before numpy 2 it cannot be among threads."""

    @functools.wraps(function)
    def quiet(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with np.errstate(all="ignore"):
            return function(*args, **kwargs)

    return quiet


@_quietly
def total(values: ArrayLike, *, na_rm: bool = False) -> Any:
    """R's `sum`, or `colSums` of a matrix."""
    x = np.asarray(values)
    return _rounded(_sum_and_count(x, na_rm)[0], x)


@_quietly
def mean(values: ArrayLike) -> Any:
    """R's `mean`, which for doubles corrects a first estimate by the mean deviation from it."""
    x = np.asarray(values)
    return plain_mean(x) if x.dtype.kind in "biu" else _rounded(_corrected_mean(x), x)


@_quietly
def plain_mean(values: ArrayLike, *, na_rm: bool = False) -> Any:
    """The sum over the count, without the correction: R's `colMeans`."""
    x = np.asarray(values)
    amount, count = _sum_and_count(x, na_rm)
    return _rounded(amount / count, x[:0] if na_rm else x)


@_quietly
def run_means(values: Floats, bounds: NDArray[np.intp]) -> Floats:
    """R's `mean` of the finite values from each bound to the next, and NA where there are none."""
    if not _is_long(values):
        runs = (values[start:stop] for start, stop in itertools.pairwise(bounds.tolist()))
        return np.array([mean(run) if len(run) else np.nan for run in runs])
    cells, sizes = read_only(values, np.float64), np.diff(bounds)
    means, totals = np.zeros((2, len(sizes)), np.longdouble)
    for _ in ("the estimate", "its correction"):
        accumulation.sum_runs(cells, bounds, means.view(np.uint8), totals.view(np.uint8))
        means += totals / sizes
    return np.asarray(means, dtype=np.float64)


@_quietly
def variance(values: ArrayLike) -> Any:
    """R's `var`, over n - 1, of a vector or of each column. It is NA for fewer than two values."""
    x = np.asarray(values)
    if len(x) < 2:
        return np.full(x.shape[1:], np.nan) if x.ndim > 1 else np.nan
    return _rounded(_sum_of_squares(x, _centres(x)) / (len(x) - 1), x, np.isnan)


@_quietly
def covariances(x: Floats, y: Floats) -> Floats:
    """R's `cov` between the columns of two matrices, of two rows or more."""
    x_centres = _centres(x)
    products = _sum_of_products(x, x_centres, y, x_centres if y is x else _centres(y))
    return (products / (len(x) - 1)).astype(np.float64)


@_quietly
def covariances_and_scales(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """`covariances`, and the products of standard deviations by which R's `cor` divides them."""
    if y is x:
        result = covariances(x, x)
        return result, np.outer(*[np.sqrt(np.diagonal(result))] * 2)
    x_centres, y_centres, degrees = _centres(x), _centres(y), len(x) - 1
    spreads = (
        np.sqrt(_sum_of_squares(columns, centres) / degrees).astype(np.float64)
        for columns, centres in ((x, x_centres), (y, y_centres))
    )
    products = _sum_of_products(x, x_centres, y, y_centres)
    return (products / degrees).astype(np.float64), np.outer(*spreads)


@_quietly
def running_total(values: Floats) -> Floats:
    """R's `cumsum` of a vector."""
    if not _is_long(values):
        return np.cumsum(values, dtype=np.longdouble).astype(np.float64)
    totals = np.empty(len(values))
    accumulation.accumulate(read_only(values, np.float64), totals)
    return totals


def _sum_and_count(x: NDArray[Any], na_rm: bool) -> tuple[Any, Any]:
    if x.dtype == bool:
        return np.longdouble(1) * np.count_nonzero(x, axis=0 if x.ndim > 1 else None), len(x)
    if na_rm and (missing := np.isnan(x)).any():
        return _sum(np.where(missing, 0, x)), len(x) - missing.sum(axis=0)
    return _sum(x), len(x)


def _corrected_mean(x: Floats) -> Any:
    estimate = _sum(x) / len(x)
    corrected = estimate + _sum(x, estimate) / len(x)
    if x.ndim == 1:
        return corrected if math.isfinite(estimate) else estimate
    return np.where(np.isfinite(estimate), corrected, estimate)


def _centres(x: Floats) -> Any:
    """The means from which R's `var` and `cor` take deviations: rounded to doubles."""
    return _corrected_mean(x).astype(np.float64)


def _sum(x: NDArray[Any], centres: Any = None) -> Any:
    """The total of each column, or of its deviations from its centre."""
    if not _is_long(x):
        return (_deviations(x, centres).T @ _ONES[: len(x)]).T
    totals = np.zeros(math.prod(x.shape[1:]), np.longdouble)
    accumulation.sum_deviations(_columns(x, centres), totals.view(np.uint8))
    return totals.reshape(x.shape[1:])


def _sum_of_squares(x: Floats, centres: Any) -> Any:
    if not _is_long(x):
        deviations = _deviations(x, centres)
        return _sum(deviations * deviations)
    columns = _columns(x, centres)
    totals = np.zeros(columns.width, np.longdouble)
    for at in range(columns.width):
        accumulation.sum_products(columns, at, columns, at, at + 1, totals.view(np.uint8))
    return totals.reshape(x.shape[1:])


def _sum_of_products(x: Floats, x_centres: Floats, y: Floats, y_centres: Floats) -> Extended:
    """The total product of deviations for each column of `x` with each of `y`."""
    if not (_is_long(x) or _is_long(y) or _has_many_products(x, y)):
        return np.asarray(np.dot(_deviations(x, x_centres).T, _deviations(y, y_centres)))
    # Each column is read many times, so it pays to have its cells side by side.
    left = _columns(np.asfortranarray(x), x_centres)
    right = left if y is x else _columns(np.asfortranarray(y), y_centres)
    totals = np.zeros((left.width, right.width), np.longdouble)
    for at, row in enumerate(totals):
        start = at if y is x else 0
        accumulation.sum_products(left, at, right, start, right.width, row.view(np.uint8))
        if y is x:
            totals[at:, at] = row[at:]
    return totals


def _is_long(x: NDArray[Any]) -> bool:
    return x.size >= _MANY_CELLS and extended.IS_AVAILABLE


def _has_many_products(x: Floats, y: Floats) -> bool:
    return x.size * y.shape[1] >= _MANY_PRODUCTS and extended.IS_AVAILABLE


def _deviations(x: Floats, centres: Any) -> Extended:
    long = np.asarray(x, dtype=np.longdouble, order="F")
    return long if centres is None else long - centres


def _columns(x: Floats, centres: Any) -> accumulation.Columns:
    matrix = x.reshape(len(x), -1)
    rows, count = matrix.shape
    steps = (1, rows) if matrix.flags.f_contiguous else (count, 1)
    cells = read_only(matrix.ravel(order="A"), np.float64)
    long_centres = np.zeros(count, np.longdouble)
    if centres is not None:
        long_centres[:] = np.ravel(centres)
    return accumulation.Columns(cells, rows, count, *steps, long_centres.view(np.uint8))


def _rounded(
    result: Any, x: NDArray[Any], gives_na: Callable[[Floats], Any] = is_not_available
) -> Any:
    """A reduction of `x` as doubles. What is not a number is NaN, unless a value `gives_na`."""
    if result.ndim == 0 and not math.isnan(number := float(result)):
        return number
    numbers = np.asarray(result, dtype=np.float64)
    if np.isnan(numbers).any():
        numbers = with_undefined(numbers, gives_na(x).any(axis=0))
    return numbers if numbers.ndim else float(numbers)
