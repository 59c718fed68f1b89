"""Sizes, and the first or last part of anything."""

from typing import Any, cast

import numpy as np
import pandas as pd

from rstyle.declarations import Alike, declare
from rstyle.runtime.arguments import one_integer, shown
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Null, RArray, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import as_array, size_of, taken, taken_rows, with_repeats_numbered
from rstyle.values.lists import ListArray
from rstyle.values.marks import column_parts, has_names, mark_matrix
from rstyle.values.scalars import Integer, NA_integer_


@declare("base")
def length(x: Any) -> int:
    """The size of `x`: the number of a vector's values, a matrix's cells, or a frame's columns.

    Examples:
        >>> length(matrix(0, 2, 3))
        6
    """
    return Integer(len(column_parts(x)) or size_of(x))


@declare("base")
def dim(x: object) -> Vector | None:
    """The extent of each dimension of `x`, or None for a vector.

    Examples:
        >>> dim(matrix(0, 2, 3))
        [1] 2 3
    """
    extents = _extents(x)
    return Vector.of(Cells(np.array(extents, dtype=np.int64), "integer")) if extents else None


@declare("base")
def nrow(x: object) -> int:
    """The number of rows of the data frame, matrix or table `x`.

    Examples:
        >>> nrow(matrix(0, 2, 3))
        2
    """
    return cast(int, _extent(x, 0, "rows"))


@declare("base")
def ncol(x: object) -> int:
    """The number of columns of the data frame, matrix or table `x`.

    Examples:
        >>> ncol(matrix(0, 2, 3))
        3
    """
    return cast(int, _extent(x, 1, "columns"))


@declare("base")
def NROW(x: object) -> int:
    """`nrow` of `x`, with a vector as one column.

    Examples:
        >>> NROW(c(5, 6, 7))
        3
    """
    return Integer(_rows(x))


@declare("base")
def NCOL(x: object) -> int:
    """`ncol` of `x`, with a vector as one column.

    Examples:
        >>> NCOL(c(5, 6, 7))
        1
    """
    return Integer((*_extents(x)[1:], x is not None)[0])


@declare("utils", ignores_others=True)
def head(x: Any, n: object = 6) -> Alike:
    """The first `n` values or rows of `x`; for a negative `n`, all but the last.

    Examples:
        >>> head(seq(1, 10), 3)
        [1] 1 2 3
    """
    return _part(x, np.arange(_kept(x, n)))


@declare("utils", ignores_others=True, lacks=("keepnums", "addrownums"))
def tail(x: Any, n: object = 6) -> Alike:
    """The last `n` values or rows of `x`; for a negative `n`, all but the first.

    Examples:
        >>> tail(seq(1, 10), 3)
        [1]  8  9 10
    """
    positions = np.arange(_rows(x) - _kept(x, n), _rows(x))
    part = _part(x, positions)
    if isinstance(part, RArray) and part.ndim > 1 and part.rownames is None:
        part.dimnames = (_row_numbers(positions) or None, *part.dimnames[1:])
    elif isinstance(part, pd.DataFrame) and not has_names(part):
        return mark_matrix(part.set_axis(_row_numbers(positions)))
    return part


def _row_numbers(positions: Array) -> tuple[str, ...]:
    """The labels by which the last rows of a matrix without row names keep their numbers."""
    labels = [f"[{row + 1},]" for row in positions.tolist()]
    return tuple(label.rjust(len(labels[-1])) for label in labels)


def _extents(x: Any) -> tuple[int, ...]:
    if isinstance(x, ListArray):
        return (len(x),)
    if parts := column_parts(x):
        return len(x), len(parts)
    extents: tuple[int, ...] = getattr(x, "shape", ())
    is_one_way_table = isinstance(x, RArray) and not isinstance(x, Vector)
    return extents if len(extents) > 1 or is_one_way_table else ()


def _extent(x: object, axis: int, noun: str) -> Any:
    extents = _extents(x)
    if len(extents) > axis:
        return Integer(extents[axis])
    if extents:
        return NA_integer_
    if x is not None:
        warn(f"x is {shown(x)}, which has no {noun}, so as in R this is NULL; see length()")
    return Null()


def _rows(x: Any) -> int:
    return len(x) if hasattr(x, "shape") and x.shape else size_of(x)


def _kept(x: object, n: object) -> int:
    count, rows = one_integer(n, "n"), _rows(x)
    return min(count, rows) if count >= 0 else max(0, rows + count)


def _part(x: Any, positions: Array) -> Any:
    if isinstance(x, pd.DataFrame):
        return taken_rows(x, positions)
    if isinstance(x, pd.Series):
        return with_repeats_numbered(x).take(positions)
    if _extents(x) and not isinstance(x, ListArray):
        return as_array(x).along(0, positions)
    return taken(x, positions)
