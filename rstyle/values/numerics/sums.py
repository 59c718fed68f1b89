"""Sums, means and variances to R's last bit: in order, and in extended precision.

Each function reduces the first axis, so a vector gives a number and a matrix one for each column.
`rstyle.kernels.accumulation` defines the results. Where numpy has x86's long double, it takes the
short inputs, and gives the same bits without the wait for a kernel: `np.sum` adds in pairs, but a
dot product of long doubles adds from first to last.
"""

import collections
import functools
import inspect
import itertools
import math
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.formatting.undefined import (
    is_not_available,
    is_undefined,
    warn_that_r_gives_either,
    with_undefined,
)
from rstyle.kernels import accumulation, x87
from rstyle.runtime.jit import read_only

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Floats = NDArray[np.float64]

# Below these, numpy takes about a millisecond, which is not worth the wait for a kernel.
_MANY_CELLS = 100_000
_MANY_PRODUCTS = 1_000_000
# A kernel runs as plain Python for this many steps in all, about a tenth of a second.
_UNCOMPILED_STEPS = 10_000
_STEPS_PER_CALL = 20_000_000  # Ctrl-C waits for a call to end.
_ONES = np.broadcast_to(np.longdouble(1), sys.maxsize // 16)  # One value, at no cost in memory.

_steps_taken: collections.Counter[Callable[..., None]] = collections.Counter()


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
    return _rounded(_total(_known_and_count(x)[0] if na_rm else x), x, _is_na_in_a_sum)


def ordinary_total(values: Floats) -> float:
    """`total` of a vector that is known not to overflow or to hold NA, for loops to be quick."""
    return float(_total(values))


@_quietly
def mean(values: ArrayLike) -> Any:
    """R's `mean`, which for doubles corrects a first estimate by the mean deviation from it."""
    x = np.asarray(values)
    return plain_mean(x) if x.dtype.kind in "biu" else _rounded(_mean(x), x)


@_quietly
def plain_mean(values: ArrayLike, *, na_rm: bool = False) -> Any:
    """The sum over the count, without the correction: R's `colMeans`."""
    x = np.asarray(values)
    known, count = _known_and_count(x) if na_rm else (x, len(x))
    return _rounded(_total(known, count), known, _is_na_in_a_sum)


@_quietly
def run_means(values: Floats, bounds: NDArray[np.intp]) -> Floats:
    """R's `mean` of the finite values from each bound to the next, and NA where there are none."""
    if _is_short(values):
        runs = (values[start:stop] for start, stop in itertools.pairwise(bounds.tolist()))
        return np.array([mean(run) if len(run) else np.nan for run in runs])
    cells, edges = read_only(values, np.float64), read_only(bounds, np.intp)
    return _run(accumulation.run_means, len(cells), (len(edges) - 1,), cells, edges)


@_quietly
def variance(values: ArrayLike) -> Any:
    """R's `var`, over n - 1, of a vector or of each column. It is NA for fewer than two values."""
    x = np.asarray(values)
    if len(x) < 2:
        return np.full(x.shape[1:], np.nan) if x.ndim > 1 else np.nan
    return _rounded(_variances(x, _mean(x)), x, np.isnan)


@_quietly
def covariances(x: Floats, y: Floats) -> Floats:
    """R's `cov` between the columns of two matrices, of two rows or more."""
    x_means = _mean(x)
    return _covariances(x, x_means, y, x_means if y is x else _mean(y))


@_quietly
def covariances_and_scales(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """`covariances`, and the products of standard deviations by which R's `cor` divides them."""
    if y is x:
        result = covariances(x, x)
        return result, np.outer(*[np.sqrt(np.diagonal(result))] * 2)
    x_means, y_means = _mean(x), _mean(y)
    spreads = _variances(x, x_means, as_roots=True), _variances(y, y_means, as_roots=True)
    return _covariances(x, x_means, y, y_means), np.outer(*spreads)


@_quietly
def correlation(x: Floats, y: Floats) -> float:
    """R's `cor` of two vectors. It is some NaN if either is constant, or has a missing value."""
    if len(x) < 2:
        return math.nan
    if _is_short(x):  # The sums of `covariances_and_scales`, in far fewer calls.
        deviations = np.array([x, y], dtype=np.longdouble)
        deviations[0] -= _mean(x)
        deviations[1] -= _mean(y)
        (xx, covariance), (_, yy) = (np.dot(deviations, deviations.T) / (len(x) - 1)).tolist()
        covariance, scale = float(covariance), float(np.sqrt(xx)) * float(np.sqrt(yy))
    else:
        covariance, scale = (each.item() for each in covariances_and_scales(x[:, None], y[:, None]))
    return float(max(min(covariance / scale, 1), -1)) if scale > 0 else math.nan


@_quietly
def running_total(values: Floats) -> Floats:
    """R's `cumsum` of a vector."""
    return _running(np.add, values)


@_quietly
def running_product(values: Floats) -> Floats:
    """R's `cumprod` of a vector."""
    return _running(np.multiply, values)


@_quietly
def product(values: Floats) -> Any:
    """R's `prod` of a vector."""
    if x87.IS_IN_NUMPY:
        return _rounded(np.prod(values, dtype=np.longdouble), values, _is_na_in_a_sum)
    return _rounded(running_product(values)[-1], values, _is_na_in_a_sum) if len(values) else 1.0


def _running(operation: np.ufunc, values: Floats) -> Floats:
    if _is_short(values):
        return np.asarray(operation.accumulate(values, dtype=np.longdouble), dtype=np.float64)
    cells = read_only(values, np.float64)
    return _run(accumulation.accumulate, len(cells), cells.shape, cells, operation is np.multiply)


def _known_and_count(x: NDArray[Any]) -> tuple[NDArray[Any], Any]:
    """`x` with zeros for its missing values, and how many others each column has."""
    if x.dtype.kind == "f" and (missing := np.isnan(x)).any():
        return np.where(missing, 0, x), len(x) - missing.sum(axis=0)
    return x, len(x)


def _total(x: NDArray[Any], divisors: Any = 1) -> Any:
    """The total of each column over its divisor."""
    if x.dtype == bool:
        counts = np.count_nonzero(x, axis=0 if x.ndim > 1 else None)
        if x87.IS_IN_NUMPY:
            return np.longdouble(1) * counts / divisors
        x = np.array([counts])
    if _is_short(x):
        return _sum(_long(x)) / divisors
    each = read_only(np.full(x.shape[1:], divisors, np.float64).ravel(), np.float64)
    return _run(accumulation.divided_totals, x.size, x.shape[1:], _columns(x), each)


def _mean(x: Floats) -> Any:
    if not _is_short(x):
        return _run(accumulation.column_means, x.size, x.shape[1:], _columns(x))
    long = _long(x)
    estimate = _sum(long) / len(x)
    corrected = estimate + _sum(long - estimate) / len(x)
    if x.ndim == 1:
        return np.float64(corrected if math.isfinite(estimate) else estimate)
    return np.where(np.isfinite(estimate), corrected, estimate).astype(np.float64)


def _variances(x: Floats, means: Any, *, as_roots: bool = False) -> Any:
    if _is_short(x):
        deviations = _long(x) - means
        variances = _sum(deviations * deviations) / (len(x) - 1)
        return (np.sqrt(variances) if as_roots else variances).astype(np.float64)
    centred = _columns(x), read_only(np.ravel(means), np.float64)
    pairs = read_only([np.arange(np.size(means))] * 2, np.intp)
    return _run(accumulation.covariances, x.size, x.shape[1:], *centred, *centred, pairs, as_roots)


def _covariances(x: Floats, x_means: Floats, y: Floats, y_means: Floats) -> Floats:
    if _is_short(x) and _is_short(y) and x.size * y.shape[1] < _MANY_PRODUCTS:
        products = np.dot((_long(x) - x_means).T, _long(y) - y_means)
        return np.asarray(products / (len(x) - 1), dtype=np.float64)
    # Each column is read many times, so it pays to have its cells side by side.
    left = _columns(np.asfortranarray(x)), read_only(x_means, np.float64)
    right = left if y is x else (_columns(np.asfortranarray(y)), read_only(y_means, np.float64))
    results = np.empty((len(x_means), len(y_means)))
    every = np.array(np.triu_indices(len(results)) if y is x else np.indices(results.shape))
    steps = every[0].size * len(x)
    for rows, columns in np.array_split(every.reshape(2, -1), steps // _STEPS_PER_CALL + 1, axis=1):
        pairs = read_only([rows, columns], np.intp)
        part = _run(accumulation.covariances, steps, rows.shape, *left, *right, pairs, False)
        results[rows, columns] = part
        if y is x:
            results[columns, rows] = part
    return results


def _is_short(x: NDArray[Any]) -> bool:
    """Whether numpy's long double takes `x`."""
    return x.size < _MANY_CELLS and x87.IS_IN_NUMPY


def _long(x: NDArray[Any]) -> NDArray[np.longdouble]:
    return np.asarray(x, dtype=np.longdouble, order="F")


def _sum(long: NDArray[np.longdouble]) -> Any:
    return (long.T @ _ONES[: len(long)]).T


def _run(
    kernel: Callable[..., None], steps: int, shape: tuple[int, ...], *arguments: Any
) -> Floats:
    """A kernel's results. It is compiled only once it has had enough work to repay the wait."""
    _steps_taken[kernel] += steps + 1
    results = np.empty(shape)
    is_worthwhile = _steps_taken[kernel] > _UNCOMPILED_STEPS
    (kernel if is_worthwhile else inspect.unwrap(kernel))(*arguments, results.reshape(-1))
    return results


def _columns(x: NDArray[Any]) -> accumulation.Columns:
    matrix = x.reshape(len(x), math.prod(x.shape[1:]))
    rows, count = matrix.shape
    steps = (1, rows) if matrix.flags.f_contiguous else (count, 1)
    return accumulation.Columns(read_only(matrix.ravel(order="A"), np.float64), rows, count, *steps)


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


def _is_na_in_a_sum(x: Floats) -> Any:
    missing = is_not_available(x)
    if (missing & np.logical_or.accumulate(is_undefined(x))).any():
        warn_that_r_gives_either()
    return missing
