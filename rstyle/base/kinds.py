"""Asking what an object is in R, and whether two are the same."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.naming import dimnames, names
from rstyle.declarations import declare
from rstyle.formatting.numbers import format_number
from rstyle.runtime.arguments import one_number
from rstyle.values import convert, marks
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.columns import as_column
from rstyle.values.convert import column_of, flat_cells, is_categorical, is_scalar
from rstyle.values.lists import List, list_of
from rstyle.values.numerics import sums

_CLASS_OF_KIND = {"double": "numeric", "date": "Date"}


@declare("base", "class")
def rclass(x: object) -> str | Vector:
    """R's `class`.

    Examples:
        >>> rclass(c(1, 2))
        'numeric'
        >>> rclass(diag(2))
        [1] "matrix" "array"
    """
    if x is None:
        return "NULL"
    if own := hasattr(type(x), "r_classes") and x.r_classes:  # type: ignore[attr-defined]
        return Vector(own) if len(own) > 1 else own[0]
    if isinstance(x, Table):
        return "table"
    if convert.is_data_frame(x):
        return "data.frame"
    if is_matrix(x):
        return c("matrix", "array")
    if getattr(x, "ndim", 1) > 2 or type(x) is RArray:
        return "array"
    if is_ordered(x):
        return c("ordered", "factor")
    if kind := _kind(x):
        return _CLASS_OF_KIND.get(kind, kind)
    return (
        "list"
        if isinstance(x, List | list | Mapping)
        else "function"
        if callable(x)
        else type(x).__name__
    )


@declare("base")
def is_numeric(x: object) -> np.bool_:
    """Whether `x` holds numbers; logicals, factors and dates do not count.

    Examples:
        >>> bool(is_numeric(c(1, 2)))
        True
    """
    return np.bool_(_kind(x) in ("integer", "double"))


@declare("base")
def is_character(x: object) -> np.bool_:
    """Whether `x` holds text, and is no factor.

    Examples:
        >>> bool(is_character(c("a", "b")))
        True
    """
    return np.bool_(_kind(x) == "character")


@declare("base")
def is_logical(x: object) -> np.bool_:
    """Whether `x` holds True and False.

    Examples:
        >>> bool(is_logical(c(1, 2) > 1))
        True
    """
    return np.bool_(_kind(x) == "logical")


@declare("base")
def is_factor(x: object) -> np.bool_:
    """Whether `x` is categorical.

    Examples:
        >>> bool(is_factor(c("a", "b")))
        False
    """
    return np.bool_(is_categorical(x))


@declare("base")
def is_ordered(x: object) -> np.bool_:
    """Whether `x` is an ordered factor.

    Examples:
        >>> bool(is_ordered(factor(c("a", "b"))))
        False
    """
    return np.bool_(is_categorical(x) and column_of(x).ordered)


@declare("base")
def is_matrix(x: object) -> np.bool_:
    """Whether `x` has two dimensions, and is no data frame.

    Examples:
        >>> bool(is_matrix(diag(2)))
        True
    """
    return np.bool_(getattr(x, "ndim", 0) == 2 and not convert.is_data_frame(x))


@declare("base")
def is_data_frame(x: object) -> np.bool_:
    """Whether `x` is a DataFrame that does not stand for a matrix.

    Examples:
        >>> bool(is_data_frame(data_frame(a=1)))
        True
    """
    return np.bool_(convert.is_data_frame(x))


@declare("base")
def identical(x: object, y: object) -> np.bool_:
    """Whether two objects have the same type, names and values.

    Examples:
        >>> bool(identical(c(a=1), c(b=1)))
        False
    """
    return np.bool_(_difference(x, y, None) is None)


@declare("base")
def all_equal(target: object, current: object, tolerance: float = 1.5e-8) -> np.bool_ | str:
    """True if two objects are equal but for rounding error, and otherwise how they differ.

    As in R, the description is no False: to test, write `isTRUE(all_equal(x, y))`.

    Examples:
        >>> all_equal(1, 1.1)
        'Mean relative difference: 0.1'
    """
    return _difference(target, current, one_number(tolerance, "tolerance")) or np.True_


@declare("base")
def isTRUE(x: object) -> np.bool_:
    """Whether `x` is a single True: not NA, and not the description that `all_equal` gives.

    Examples:
        >>> bool(isTRUE(all_equal(1, 1.1)))
        False
    """
    return np.bool_(is_logical(x) and flat_cells(x).values.tolist() == [True])


def _kind(x: object) -> str | None:
    """R's type of a vector or a matrix."""
    if isinstance(x, pd.DataFrame):
        return flat_cells(x).kind if marks.is_matrix(x) else None
    is_plain_list = isinstance(x, list | tuple | range) and all(map(is_scalar, x))
    if x is not None and (is_scalar(x) or is_plain_list or hasattr(x, "dtype")):
        return as_column(x).kind
    return None


def _difference(x: Any, y: Any, tolerance: float | None) -> str | None:
    """The first difference found. Without a tolerance, integers differ from doubles."""
    if x is y:
        return None
    both_numeric = tolerance is not None and is_numeric(x) and is_numeric(y)
    if _kind(x) != _kind(y) and not both_numeric:
        return f"target is {_kind(x) or rclass(x)}, current is {_kind(y) or rclass(y)}"
    if str(names(x)) != str(names(y)) or _labels(x) != _labels(y):
        return "Names differ"
    if _kind(x) is not None:
        return _vector_difference(x, y, tolerance)
    if not all(isinstance(item, List | list | tuple | Mapping | pd.DataFrame) for item in (x, y)):
        return "Objects differ"
    left, right = list_of(x), list_of(y)
    if len(left) != len(right):
        return f"Lengths ({len(left)}, {len(right)}) differ"
    return next(filter(None, map(_difference, left, right, [tolerance] * len(left))), None)


def _labels(x: object) -> object:
    axes = dimnames(x) or []
    return [None if axis is None else axis.tolist() for axis in axes], getattr(x, "headings", None)


def _vector_difference(x: Any, y: Any, tolerance: float | None) -> str | None:
    left, right = flat_cells(x), flat_cells(y)
    if len(left.values) != len(right.values):
        return f"Lengths ({len(left.values)}, {len(right.values)}) differ"
    if np.shape(x)[1:] != np.shape(y)[1:]:
        return "Dimensions differ"
    if is_categorical(x) and as_column(x).levels != as_column(y).levels:
        return "Levels differ"
    if (left.missing() != right.missing()).any():
        return "Missing values differ"
    unequal = (left.values != right.values) & ~left.missing()
    if not unequal.any():
        return None
    if tolerance is None or left.kind in ("character", "logical"):
        return f"{unequal.sum()} element mismatch{'' if unequal.sum() == 1 else 'es'}"
    expected = left.floats()[unequal]
    gap, size = sums.mean(np.abs(expected - right.floats()[unequal])), sums.mean(np.abs(expected))
    scale, gap = ("relative", gap / size) if tolerance < size < np.inf else ("absolute", gap)
    return None if gap <= tolerance else f"Mean {scale} difference: {format_number(gap)}"
