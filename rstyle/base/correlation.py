"""Variances, covariances and correlations, of vectors and of the columns of matrices."""

import math

import numpy as np
import pandas as pd

from rstyle.base.coercion import text_as_numbers
from rstyle.declarations import declare
from rstyle.formatting.undefined import with_undefined
from rstyle.runtime.arguments import match_arg
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import numeric_array
from rstyle.values.labels import Labels
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA

_USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")


@declare("stats")
def cor(
    x: object, y: object = None, use: str = "everything", method: str = "pearson"
) -> float | Matrix:
    """The correlation of two vectors, paired by position, or of each pair of columns.

    Args:
        x: A vector, a matrix or a numeric data frame.
        y: Another, with as many rows; by default `x`.
        use: What to do about missing values: give NA ("everything"), raise ("all.obs"), drop their
            rows ("complete.obs"), or drop them pair by pair ("pairwise.complete.obs").
        method: "pearson", "spearman" or "kendall".

    Examples:
        >>> cor(c(1, 2, 3), c(1, 3, 2))
        0.5
    """
    if y is None and getattr(x, "ndim", 1) != 2:
        raise TypeError("cor() needs both x and y, or a matrix or a data frame as x")
    return _association(x, y, use, match_arg(method, ["pearson", "kendall", "spearman"], "method"))


@declare("stats")
@shares_arguments(cor)
def var(x: object, y: object = None, na_rm: bool = False, use: str | None = None) -> float | Matrix:
    """The variance of a vector, with n - 1 as the divisor; otherwise the same as `cov`.

    Args:
        na_rm: Drop the rows that have a missing value, unless `use` is given.

    Examples:
        >>> var(c(1, 2, 3, 4))
        1.6666666666666667
    """
    return cov(text_as_numbers(x), y, use or ("na.or.complete" if na_rm else "everything"))


@declare("stats")
@shares_arguments(cor)
def cov(x: object, y: object = None, use: str = "everything") -> float | Matrix:
    """The covariance of two vectors, or of each pair of columns; see `cor`.

    Examples:
        >>> cov(c(1, 2, 3), c(2, 4, 9))
        3.5
    """
    return _association(x, y, use, "covariance")


def correlation_of(x: Array, y: Array, method: str = "pearson") -> float:
    """`cor` of two plain vectors."""
    if method == "pearson" and not math.isnan(found := sums.correlation(x, y)):
        return found
    return float(_measured(x[:, np.newaxis], y[:, np.newaxis], method)[0, 0])


def _association(x: object, y: object, use: str, measure: str) -> float | Matrix:
    if x is None:
        raise TypeError("x must be numeric, not NULL")
    use = match_arg(use, _USES, "use")
    left, left_names = _columns(x, "x")
    right, right_names = (left, left_names) if y is None else _columns(y, "y")
    if len(left) != len(right):
        raise ValueError(f"x and y must have equal lengths, not {len(left)} and {len(right)}")
    if use == "complete.obs" and np.isnan(np.hstack([left, right])).any(axis=1).all():
        raise ValueError("no row is complete")
    if use == "everything" or not (gaps := np.isnan(np.hstack([left, right])).any(axis=1)).any():
        result = _measured(left, right, measure)
        if y is None and measure != "covariance" and len(left) > 1:
            np.fill_diagonal(result, 1.0)
    elif use == "all.obs":
        raise ValueError("there are missing values; pass use='complete.obs' to drop their rows")
    elif use == "pairwise.complete.obs":
        result = np.array([[_of_pair(a, b, measure) for b in right.T] for a in left.T])
    else:
        rows = np.flatnonzero(~gaps)
        x, y = (given if given is None else numeric_array(given).along(0, rows) for given in (x, y))
        return _association(x, y, "everything", measure)
    if all(getattr(given, "ndim", 1) != 2 for given in (x, y)):
        return float(result[0, 0])
    return Matrix.of(Cells(result, "double"), (left_names, right_names))


def _columns(x: object, name: str) -> tuple[Array, Labels]:
    array = numeric_array(x, name)
    if array.ndim == 2:
        return array.cells.floats(), array.dimnames[1]
    return array.cells.flat().floats().reshape(-1, 1), None


def _of_pair(x: Array, y: Array, measure: str) -> float:
    known = ~(np.isnan(x) | np.isnan(y))
    return correlation_of(x[known], y[known], measure)


def _measured(left: Array, right: Array, measure: str) -> Array:
    if len(left) < 2:
        return np.full((left.shape[1], right.shape[1]), NA)
    if measure == "kendall":
        from scipy.stats import kendalltau

        return np.array([[kendalltau(a, b).statistic for b in right.T] for a in left.T])
    if measure == "spearman":
        ranks = pd.DataFrame(left).rank().to_numpy()
        left, right = ranks, ranks if right is left else pd.DataFrame(right).rank().to_numpy()
    if measure == "covariance":
        return _undefined_or_missing(sums.covariances(left, right), left, right)
    covariances, scales = sums.covariances_and_scales(left, right)
    if (scales == 0).any():
        warn("the standard deviation is zero", RWarning)
    with np.errstate(all="ignore"):
        correlations = _undefined_or_missing(np.clip(covariances / scales, -1, 1), left, right)
    return np.where(scales == 0, NA, correlations)


def _undefined_or_missing(result: Array, left: Array, right: Array) -> Array:
    """NA for a pair of columns with a gap, and NaN for one with an infinite value."""
    if not np.isnan(result).any():
        return result
    gaps = (np.isnan(columns).any(axis=0) for columns in (left, right))
    return with_undefined(result, np.logical_or.outer(*gaps))
