"""Conversions between R's types."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.kinds import kind_of
from rstyle.declarations import Atomic, Simplified, declare
from rstyle.formatting.numerals import read_numbers
from rstyle.formatting.undefined import is_not_available
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values import convert
from rstyle.values.arrays import Matrix, Null, RArray, Table, Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Array, Cells, concatenated
from rstyle.values.convert import (
    flat_cells,
    has_members,
    is_data,
    is_data_frame,
    require_vector,
    size_of,
    text_cells,
)
from rstyle.values.lists import List, list_of
from rstyle.values.marks import attributes_of, is_matrix
from rstyle.values.results import like, like_without_names
from rstyle.values.scalars import NA
from rstyle.values.times import SECONDS_IN, is_span, is_time, time_numbers

_TRUTHS = {"TRUE": 1, "true": 1, "True": 1, "T": 1, "FALSE": 0, "false": 0, "False": 0, "F": 0}


@declare("base", "as.numeric", "as.double", ignores=("na.rm",))
def as_numeric(x: object, *, units: str | None = None) -> Atomic:
    """`x` as numbers. A factor gives its codes from 1, and text that is no number gives NA.

    A date gives the days since 1970, and a time the seconds. A span of time counts in its own
    unit, or in `units`: "secs", "mins", "hours", "days" or "weeks".

    Examples:
        >>> as_numeric(c("1.5", "2"))
        [1] 1.5 2.0
        >>> as_numeric(factor(c("10", "20")))
        [1] 1 2
    """
    unit = match_arg(units, list(SECONDS_IN), "units") if units and is_span(x) else None
    return like_without_names(x, Cells(time_numbers(x, unit) if unit else _numbers(x), "double"))


@declare("base", ignores=("na.rm",))
def as_integer(x: object) -> Atomic:
    """`x` as whole numbers, cut towards zero; see `as_numeric`.

    Examples:
        >>> as_integer(c(1.9, -1.9))
        [1]  1 -1
    """
    numbers = np.trunc(_numbers(x))
    if (too_large := np.abs(numbers) > LARGEST_R_INTEGER).any():
        warn("NAs introduced by coercion to integer range", RWarning)
        numbers[too_large] = NA
    return like_without_names(x, Cells(numbers, "integer").compact())


@declare("base")
def as_logical(x: object) -> Atomic:
    """`x` as True and False: numbers other than 0 are True, and so is the text "TRUE" or "T".

    Examples:
        >>> as_logical(c(0, 2, NA))
        [1] FALSE  TRUE    NA
    """
    return like_without_names(x, truths(x))


@declare("base", ignores=("na.rm",))
def as_character(x: object) -> Atomic:
    """`x` as text: a factor's labels, and numbers to 15 significant digits.

    Examples:
        >>> as_character(c(1, 0.5, 1e5))
        [1] "1"     "0.5"   "1e+05"
    """
    if hasattr(type(x), "r_parts"):  # A formula is a call in R.
        return Vector(x.r_parts())  # type: ignore[attr-defined]
    return like_without_names(x, text_cells(x))


CONVERSIONS: dict[str, Callable[[object], Any]] = {
    "numeric": as_numeric,
    "integer": as_integer,
    "character": as_character,
    "logical": as_logical,
}


@declare("base", "as.vector", "as.vector.factor")
def as_vector(x: object, mode: str = "any") -> Simplified:
    """The bare values of `x`, without names, index or dimensions. A factor gives its labels.

    A `mode` of "numeric", "integer", "character" or "logical" converts them.

    Examples:
        >>> as_vector(table(c("a", "b", "a")))
        [1] 2 1
    """
    if mode != "any":
        return CONVERSIONS[match_arg(mode, list(CONVERSIONS), "mode")](x)
    if x is None or has_members(x):
        return Null() if x is None else list_of(x).copy()
    cells = Cells(time_numbers(x), "double") if is_time(x) else flat_cells(x)
    return Vector.of(cells.with_values(cells.values.copy()))


@declare("base")
def as_array(x: object) -> RArray:
    """`x` with its shape and names but without a pandas index, so that it combines by position.

    Examples:
        >>> as_array(pd.Series([1, 2], index=[9, 8])) + pd.Series([10, 20])
        0    11
        1    22
        dtype: int64
    """
    return convert.as_array(x).copy()


@declare("base", ignores=("nrow", "ncol", "byrow"))
def as_matrix(x: object) -> Matrix:
    """`x` as a matrix. A vector is one column; a data frame with any text or factor is all text.

    Examples:
        >>> as_matrix(data_frame(a=c(1, 2), b=c(3, 4)))
             a b
        [1,] 1 3
        [2,] 2 4
    """
    array: Any = matrix_data(x)
    if array.ndim == 2:
        matrix: Matrix = array.copy()
        return matrix
    cells = array.cells.flat()
    return Matrix.of(cells.with_values(cells.values.reshape(-1, 1).copy()), (array.names, None))


@declare("base")
def data_matrix(frame: pd.DataFrame) -> Matrix:
    """A data `frame` as a numeric matrix, with factors and text as their codes.

    Examples:
        >>> data_matrix(data_frame(a=c(1, 2), g=c("v", "u")))
             a g
        [1,] 1 2
        [2,] 2 1
    """
    return as_matrix(matrix_data(frame, "frame", factor_codes=is_data_frame(frame)))


@declare("base")
def as_table(x: object) -> Table:
    """The vector or matrix `x` as a table. Dimensions without labels get A, B, C.

    Examples:
        >>> as_table(diag(2))
          A B
        A 1 0
        B 0 1
    """
    x = getattr(type(x), "as_table", lambda same: same)(x)  # A flat table unfolds first.
    require_vector(x)
    array = as_array(x)
    if array.ndim == 1 and kind_of(x) not in ("integer", "double"):
        raise TypeError(f"x must be numbers or a matrix, not {shown(x)}; see table()")
    dimnames = tuple(
        labels or tuple(chr(ord("A") + at % 26) + str(at // 26 or "") for at in range(length))
        for labels, length in zip(array.dimnames, array.shape, strict=True)
    )
    return Table.of(array.cells, dimnames, array.headings)


def matrix_data(x: object, name: str = "x", *, factor_codes: bool = False) -> RArray:
    """`x` as the cells of a matrix. Only in R can those be the members of a list."""
    if x is None:
        raise TypeError(f"{name} must be a vector, not NULL")
    if isinstance(x, List):
        if not all(is_data(member) and size_of(member) == 1 for member in x):
            raise NotImplementedError("rstyle has no matrices of lists; see unlist()")
        differs_from_r("R makes a matrix of this list's members, rstyle of their values")
    array = convert.as_array(x, name, factor_codes=factor_codes)
    if is_matrix(x) and (attributes := attributes_of(x)):
        array.attributes = attributes
    return array


def text_as_numbers(x: Any) -> Any:
    """`x`, but for text, which some of R's functions read as numbers."""
    return like(x, Cells(_numbers(x), "double")) if kind_of(x) == "character" else x


def truths(x: object, name: str = "x") -> Cells:
    """R's `as.logical`, as flat cells."""
    cells = flat_cells(list_of(x) if has_members(x) else x, name)
    if cells.kind == "character" and has_members(x):  # Its numbers must not be read as text.
        return concatenated([truths(member) for member in list_of(x)]).compact()
    if cells.kind == "logical":
        return cells.compact()
    if cells.kind == "character":
        known = _parsed(cells.values, lambda texts: [_TRUTHS.get(text, np.nan) for text in texts])
        return Cells(known, "logical").compact()
    return Cells(np.where(cells.missing(), NA, cells.values != 0), "logical").compact()


def _numbers(x: object) -> Array:
    if is_time(x):
        return time_numbers(x)
    if isinstance(x, pd.DataFrame) and x.shape[1] == 1:
        x = x.iloc[:, 0]
    cells = flat_cells(list_of(x) if has_members(x) else x, factor_codes=True)
    if cells.kind != "character":
        return cells.values.astype(np.float64)
    if isinstance(x, List | pd.DataFrame) and has_members(x):  # Only its text is read as text.
        return np.concatenate([_numbers(member) for member in list_of(x)])
    numbers = _parsed(cells.values, read_numbers)
    for text in cells.values[is_not_available(numbers) & ~cells.missing()]:
        if text.strip() not in ("", "NA"):
            warn(f"NAs introduced by coercion: {text!r} is not a number", RWarning)
            break
    return numbers


def _parsed(texts: Array, parse: Callable[[list[str]], Any]) -> Array:
    codes, distinct = pd.factorize(texts)
    numbers: Array = np.append(parse(distinct.tolist()), np.nan)[codes]
    return numbers
