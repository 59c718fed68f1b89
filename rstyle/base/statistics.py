"""Location and spread. Any missing value makes the result NA, unless `na_rm` drops it."""

import math
from typing import Any

import numpy as np

from rstyle.base.coercion import text_as_numbers
from rstyle.base.kinds import is_integer, kind_of
from rstyle.base.ordering import sort
from rstyle.declarations import Single, declare
from rstyle.formatting.undefined import settled
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_R_INTEGER, TEXT_KINDS, Array, Cells
from rstyle.values.convert import (
    flat_cells,
    is_categorical,
    names_of,
    numbers_of,
    require_vector,
)
from rstyle.values.numerics import sums
from rstyle.values.results import scalar_of
from rstyle.values.scalars import NA, NA_real_, scalar_from
from rstyle.values.short_vectors import ordinary_doubles
from rstyle.values.times import is_time, time_numbers, times_like

_QUARTILES = (0, 0.25, 0.5, 0.75, 1)
_R_DEFAULT_TYPE = 7
# numpy's names for Hyndman and Fan's nine definitions of a quantile, which R numbers.
_METHODS: tuple[Any, ...] = (
    *("inverted_cdf", "averaged_inverted_cdf", "closest_observation", "interpolated_inverted_cdf"),
    *("hazen", "weibull", "linear", "median_unbiased", "normal_unbiased"),
)


@declare("base", ignores_others=True)
def mean(x: object, trim: float = 0, na_rm: bool = False) -> float:
    """The arithmetic mean; of True and False, the share of True.

    Args:
        x: Numbers or logicals.
        trim: The share of values to leave out at each end.
        na_rm: Drop missing values first.

    Examples:
        >>> mean(c(1, 2, NA), na_rm=True)
        1.5
    """
    if not trim and (short := ordinary_doubles(x)) is not None:
        return float(sums.mean(short))
    if is_time(x):
        return times_like(x, mean(time_numbers(x), trim, na_rm))  # type: ignore[no-any-return]
    if kind_of(x) in (None, *TEXT_KINDS):
        problem = "argument is not numeric or logical: returning NA"
        warn(f"{problem}; see as_numeric(), unlist() and colMeans()", RWarning)
        return NA_real_
    cells = flat_cells(x)
    if cells.values.dtype.kind in "bi" and not trim:
        return float(sums.plain_mean(cells.values))
    numbers = (cells.take(~cells.missing()) if na_rm else cells).floats()
    if trim and len(numbers):
        if np.isnan(numbers).any():
            return NA_real_
        if one_number(trim, "trim", at_least=0) >= 0.5:
            return float(median(numbers))
        cut = math.floor(len(numbers) * trim)
        numbers = np.sort(numbers)[cut : len(numbers) - cut]
    return float(sums.mean(numbers))


@declare("stats")
def weighted_mean(x: object, w: object = None, na_rm: bool = False) -> float:
    """The mean of `x` with the weights `w`; by default, equal ones.

    `na_rm` drops the missing values of `x`, with their weights.

    Examples:
        >>> weighted_mean(c(1, 3), c(3, 1))
        1.5
    """
    if w is None:
        return mean(x, na_rm=na_rm)
    numbers, weights = numbers_of(x), numbers_of(w, "w")
    if len(numbers) != len(weights):
        raise ValueError(
            f"w must have a weight for each of {len(numbers)} values, not {len(weights)}"
        )
    if is_integer(x) and is_integer(w) and (np.abs(numbers * weights) > LARGEST_R_INTEGER).any():
        differs_from_r("in R, the products of these integers overflow to NA")
    if (dropped := (weights == 0) | (np.isnan(numbers) & na_rm)).any():
        numbers, weights = numbers[~dropped], weights[~dropped]
    with np.errstate(all="ignore"):
        totals = np.array([sums.total(numbers * weights), sums.total(weights)])
        return float(settled(totals[0] / totals[1], *totals))


@declare("stats", ignores_others=True)
def median(x: object, na_rm: bool = False) -> Single:
    """The middle value of `x`, or the mean of the two middle ones. `na_rm` drops missing values.

    Examples:
        >>> median(c(1, 9, 2, 4))
        3.0
    """
    require_vector(x)
    if is_time(x):
        return times_like(x, median(time_numbers(x), na_rm))
    if is_categorical(x):
        raise TypeError("x must be numeric, not a factor; see as_numeric()")
    cells = flat_cells(x)
    missing = cells.missing()
    if missing.all() or (missing.any() and not na_rm):
        names = (None,) if not len(cells) and names_of(x) is not None else None
        return None if x is None else scalar_from(np.nan, cells.kind).named(names)
    known = cells.take(~missing) if missing.any() else cells
    middle = sorted({(len(known) - 1) // 2, len(known) // 2})
    if cells.kind == "character":
        values = sort(Vector.of(known)).values[middle]
    else:
        values = np.partition(known.values, middle)[middle]
    centre = Cells(values, cells.kind)
    return scalar_of(centre.compact()) if len(middle) == 1 else mean(Vector.of(centre))


@declare("stats")
def sd(x: object, na_rm: bool = False) -> float:
    """The standard deviation of `x`, with n - 1 as the divisor. `na_rm` drops missing values.

    Examples:
        >>> sd(c(1, 2, 3))
        1.0
    """
    require_vector(x)
    return float(np.sqrt(sums.variance(numbers_of(text_as_numbers(x), na_rm=na_rm))))


@declare("stats", ignores_others=True, lacks=("digits", "fuzz"))
def quantile(
    x: object,
    probs: object = _QUARTILES,
    na_rm: bool = False,
    names: bool = True,
    type: int = _R_DEFAULT_TYPE,
) -> Vector:
    """The values below which given shares of `x` lie.

    Args:
        x: Numbers.
        probs: The shares, from 0 to 1.
        na_rm: Drop missing values, which are otherwise an error.
        names: Name the results as percentages.
        type: Which of R's nine definitions to use.

    Examples:
        >>> quantile(seq(1, 10), c(0.1, 0.5))
        10% 50%
        1.9 5.5
    """
    if is_time(x):
        differs_from_r("these quantiles are numbers of days, where R gives dates or durations")
    numbers, shares = numbers_of(x, na_rm=na_rm), numbers_of(probs, "probs")
    if np.isnan(numbers).any():
        raise ValueError("x has missing values; pass na_rm=True to leave them out")
    if not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError(f"probs must lie between 0 and 1, not {shares.tolist()}")
    definition = one_integer(type, "type", at_least=1, at_most=len(_METHODS))
    if definition == _R_DEFAULT_TYPE or not len(numbers):
        values = quantiles(numbers, shares)
    else:
        values = np.quantile(numbers, shares, method=_METHODS[definition - 1])
    labels = tuple(f"{100 * share:.7g}%" for share in shares) if names and len(shares) else None
    return Vector.of(Cells(values, "double"), (labels,))


@declare("stats")
def IQR(x: object, na_rm: bool = False) -> float:
    """The distance between the first quartile of `x` and the third. `na_rm` drops missing values.

    Examples:
        >>> IQR(seq(1, 9))
        4.0
    """
    require_vector(x)
    lower, upper = quantile(x, (0.25, 0.75), na_rm)
    return float(upper - lower)


def quantiles(numbers: Array, shares: Array) -> Array:
    """R's default quantiles of complete numbers; numpy interpolates with other rounding errors."""
    if not len(numbers):
        return np.full(len(shares), NA)
    place = 1 + (len(numbers) - 1) * np.asarray(shares, dtype=np.float64)
    below, above = np.floor(place).astype(np.intp), np.ceil(place).astype(np.intp)
    arranged = np.sort(numbers)
    low, high, weight = arranged[below - 1], arranged[above - 1], place - below
    with np.errstate(invalid="ignore"):
        return settled(np.where(low == high, low, (1 - weight) * low + weight * high))
