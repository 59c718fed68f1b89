"""Distinct values and membership. As in R, 1 matches "1", and NA matches NA."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_vector
from rstyle.base.combine import c
from rstyle.base.kinds import kind_of, rclass
from rstyle.declarations import Alike, Atomic, Simplified, declare
from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Null, RArray, Table, Vector
from rstyle.values.cells import TEXT_KINDS, Array, Cells, common_kind
from rstyle.values.convert import (
    as_array,
    flat_cells,
    has_members,
    is_categorical,
    is_list,
    taken,
    taken_rows,
    text_cells,
)
from rstyle.values.deparsing import member_texts
from rstyle.values.lists import ListArray, list_of
from rstyle.values.results import like_without_names
from rstyle.values.scalars import NA, Integer
from rstyle.values.times import is_date


@declare("base", ignores=("na.rm",))
def unique(x: Any) -> Alike:
    """The distinct values, or rows, of `x` in the order in which they first occur.

    Examples:
        >>> unique(c(3, 1, 3))
        [1] 3 1
    """
    positions = np.flatnonzero(~_repeats(x, "first"))
    if isinstance(x, pd.DataFrame):
        return taken_rows(x, positions)
    if _has_rows(x) or type(x) is RArray:
        return as_array(x).along(0, positions)
    return taken(x, positions, keep_names=isinstance(x, ListArray))


@declare("base")
def duplicated(x: object, fromLast: bool = False) -> Vector:
    """Whether each value, or row, of `x` repeats an earlier one, or with `fromLast` a later one.

    Examples:
        >>> duplicated(c(3, 1, 3))
        [1] FALSE FALSE  TRUE
    """
    repeats = Cells(_repeats(x, "last" if fromLast else "first"), "logical")
    return Vector.of(repeats, (x.rownames if isinstance(x, Matrix) else None,))


@declare("base")
def anyDuplicated(x: object) -> Integer:
    """The position of the first value, or row, of `x` that repeats an earlier one, or else 0.

    Examples:
        >>> anyDuplicated(c(3, 1, 3))
        3
    """
    return Integer(next(iter(np.flatnonzero(_repeats(x, "first")) + 1), 0))


@declare("base")
def setequal(x: object, y: object) -> bool:
    """Whether `x` and `y` have the same distinct values.

    Examples:
        >>> setequal(c(1, 2, 1), c(2, 1))
        True
    """
    return bool((matches(x, y) >= 0).all() and (matches(y, x) >= 0).all())


@declare("base")
def match(x: object, table: object, nomatch: float = NA) -> Atomic:
    """For each value of `x`, its first position in `table`, from 1, or else `nomatch`.

    Examples:
        >>> match(c("b", "z"), c("a", "b"))
        [1]  2 NA
    """
    positions = matches(x, table)
    cells = Cells(np.where(positions < 0, float(nomatch), positions + 1), "integer")
    return like_without_names(x, cells.compact())


@declare("base", "%in%", "is.element")
def isin(x: object, table: object) -> Atomic:
    """Whether each value of `x` is in `table`: R's `%in%`.

    Examples:
        >>> isin(c("a", "z"), c("a", "b"))
        [1]  TRUE FALSE
    """
    return like_without_names(x, Cells(matches(x, table) >= 0, "logical"))


@declare("base")
def setdiff(x: object, y: object) -> Vector:
    """The distinct values of `x` that are not in `y`.

    Examples:
        >>> setdiff(seq(1, 5), c(2, 4))
        [1] 1 3 5
    """
    return _distinct(x, matches(x, y) < 0, y)


@declare("base")
def intersect(x: object, y: object) -> Simplified:
    """The distinct values of `x` that are also in `y`.

    Examples:
        >>> intersect(seq(1, 5), c(4, 2, 9))
        [1] 2 4
    """
    if x is None or y is None:
        return Null()
    common = _distinct(x, matches(x, y) >= 0, y)
    if _share_class(x, y):
        return common
    return c(common, taken(as_vector(y), np.arange(0), keep_names=False))  # In the wider type.


@declare("base")
def union(x: object, y: object) -> Vector:
    """The distinct values of `x`, and then those that only `y` has.

    Examples:
        >>> union(c(3, 1), c(1, 2))
        [1] 3 1 2
    """
    result: Vector = unique(c(x, y) if _share_class(x, y) else c(as_vector(x), as_vector(y)))
    return result


def _distinct(x: object, kept: Array, other: object) -> Vector:
    values = x if _share_class(x, other) else as_vector(x)
    result: Vector = unique(taken(values, np.flatnonzero(kept), keep_names=False))
    return result


def _share_class(x: object, y: object) -> bool:
    return any(test(x) and test(y) for test in (is_categorical, is_date))


def _repeats(x: object, keep: str) -> Array:
    if getattr(x, "ndim", 1) > 2:
        raise NotImplementedError("rstyle compares values or rows, and no layers; see c()")
    if _has_rows(x):
        frame = x if isinstance(x, pd.DataFrame) else pd.DataFrame(as_array(x).values)
        if not frame.shape[1]:
            differs_from_r("R compares rows that have no columns in another way")
        rows = frame.set_axis(range(frame.shape[1]), axis=1)
        for position, column in list(rows.items()):
            if column.dtype == np.float64 and column.hasnans:
                rows[position] = _codes(column.to_numpy())
    elif is_list(x):
        members = list_of(x)
        traits = map(rclass, members), map(_layout, members), member_texts(members)
        rows = pd.Index(map(str, zip(*traits, strict=True)), dtype=object)
    else:
        values = flat_cells(x, factor_codes=True).values
        has_nan = values.dtype.kind == "f" and np.isnan(values).any()
        rows = pd.Index(_codes(values)) if has_nan else pd.Index(values, dtype=values.dtype)
    return np.asarray(rows.duplicated(keep=keep))


def _layout(x: Any) -> object:
    """The shape and the labels of a matrix or a frame, which its text leaves out."""
    return (x.shape, as_array(x).dimnames) if getattr(x, "ndim", 1) > 1 else None


def matches(x: object, table: object) -> Array:
    """Positions in `table` from 0, and -1 for no match."""
    sought, known = _comparable(x, table), _comparable(table, x)
    kind = common_kind([sought, known])
    codes = _codes(np.concatenate([known.widened(kind), sought.widened(kind)]))
    first = np.full(codes.max(initial=0) + 2, -1)  # The extra one is for NA, whose code is -1.
    present, at = np.unique(codes[: len(known.values)], return_index=True)
    first[present] = at
    positions: Array = first[codes[len(known.values) :]]
    return positions


def _has_rows(x: object) -> bool:
    return getattr(x, "ndim", 1) == 2 and not isinstance(x, Table)


def _comparable(x: object, other: object) -> Cells:
    is_text = has_members(x) or (is_date(x) and kind_of(other) in TEXT_KINDS)
    return text_cells(x) if is_text else flat_cells(x)


def _codes(values: Array) -> Array:
    """The same number for equal values, and -1 for NA, which is not equal to NaN."""
    codes, distinct = pd.factorize(values)
    if values.dtype.kind == "f":
        codes[is_undefined(values)] = len(distinct)
    return np.asarray(codes)
