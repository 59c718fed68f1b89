"""Sorting and ranking. Text is in R's alphabetical order, and a factor in that of its levels."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import truths
from rstyle.base.sequences import seq_along
from rstyle.declarations import Alike, Simplified, Single, declare
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    assignable,
    flat_cells,
    is_data_frame,
    names_of,
    require_vector,
    size_of,
    taken,
)
from rstyle.values.lists import List
from rstyle.values.numerics.sorting import stable_order
from rstyle.values.recycling import recycled
from rstyle.values.scalars import NA


@declare("base")
def sort(
    x: object, decreasing: bool = False, na_last: bool | None = None, *, index_return: bool = False
) -> Simplified:
    """The values of `x` in order, with their names but with no pandas index to undo the order.

    Args:
        x: A vector, a factor or a one-way table.
        decreasing: Put the largest first.
        na_last: Put missing values last (True) or first (False); by default, drop them.
        index_return: Give a list of the values, "x", and of the positions they came from, "ix".

    Examples:
        >>> sort(c(b=3, a=1, c=NA))
        a b
        1 3
    """
    if is_data_frame(x):
        raise TypeError('x is a data frame: to sort its rows, write d.rloc[order(d["x"]), ]')
    require_vector(x)
    is_reversed = one_flag(decreasing, "decreasing")
    if one_flag(index_return, "index_return"):
        if pd.isna(na_last):  # R counts the positions once the missing values are gone.
            x = taken(x, np.flatnonzero(~np.isnan(_sort_key(x))))
        positions = order(x, na_last=na_last, decreasing=is_reversed)
        return List([taken(x, positions.values - 1), positions], ("x", "ix"))
    if na_last is None and _is_bare_numbers(x):
        cells = flat_cells(x)
        known = np.sort(cells.values[~np.isnan(cells.values)])
        return Vector.of(cells.with_values(known[::-1] if is_reversed else known).compact())
    return taken(x, _ordering([x], is_reversed, na_last))


@declare("base")
def order(*keys: object, na_last: bool | None = True, decreasing: object = False) -> Vector:
    """The positions, from 1, that sort the first of `keys`, with ties broken by the next ones.

    `decreasing` may have a value for each key. Missing values come last if `na_last` is True, first
    if it is False, and not at all if it is NA.

    Examples:
        >>> order(c(20, 30, 10), decreasing=True)
        [1] 2 1 3
    """
    for key in keys:
        require_vector(key, "each key", may_be_null=False)
    return Vector.of(Cells(_ordering(list(keys), decreasing, na_last) + 1, "integer"))


@declare("base", lacks=("partial", "method"))
def sort_list(x: object, *, na_last: bool | None = True, decreasing: bool = False) -> Vector:
    """`order` of the one vector `x`, with the same `na_last` and `decreasing`.

    Examples:
        >>> sort_list(c(20, 30, 10))
        [1] 3 1 2
    """
    return order(x, na_last=na_last, decreasing=decreasing)


@declare("base")
def is_unsorted(x: object, na_rm: bool = False, strictly: bool = False) -> Single:
    """Whether any value of `x` is below the one before it, or if `strictly` not above it.

    A missing value makes the answer NA, unless `na_rm` leaves it out.

    Examples:
        >>> is_unsorted(c(1, 3, 2))
        True
    """
    require_vector(x)
    key = _sort_key(x)
    known = key[~np.isnan(key)]
    if len(key) > max(1, len(known)) and not na_rm:
        return NA
    return bool((np.less_equal if strictly else np.less)(known[1:], known[:-1]).any())


@declare("base")
def rank(x: object, ties_method: str = "average") -> Vector:
    """The rank of each value of `x`, with missing values last.

    By `ties_method`, equal values get their "average", "min" or "max" rank, or are ranked in turn
    by "first".

    Examples:
        >>> rank(c(10, 30, 10))
        [1] 1.5 3.0 1.5
    """
    method = match_arg(ties_method, ["average", "first", "max", "min"], "ties_method")
    require_vector(x)
    key = _sort_key(x)
    ranks = pd.Series(key).rank(method=method).to_numpy(copy=True)
    missing = np.isnan(key)
    ranks[missing] = np.arange(len(key) - missing.sum(), len(key)) + 1
    cells = Cells(ranks, "double" if method == "average" else "integer").compact()
    return Vector.of(cells, (names_of(x),))


@declare("base")
def rev(x: Any) -> Alike:
    """The values of `x`, or the columns of a data frame, in reverse order.

    Examples:
        >>> rev(seq(1, 3))
        [1] 3 2 1
    """
    if is_data_frame(x):
        return x.rloc[rev(seq_along(x))]
    return taken(x, np.arange(size_of(x))[::-1]) if size_of(x) else assignable(x)


def _is_bare_numbers(x: Any) -> bool:
    """Whether `x` has no names or levels to follow its values, which can then be sorted alone."""
    return isinstance(x, Vector | pd.Series) and x.dtype.kind in "iuf" and names_of(x) is None


def _sort_key(x: object) -> Array:
    column = as_column(
        flat_cells(x).values if isinstance(x, pd.DataFrame) else x, text_as_factor=True
    )
    if column.kind == "factor":
        return np.where(column.missing(), NA, column.values)
    return column.values


def _ordering(vectors: list[object], decreasing: object, na_last: bool | None) -> Array:
    keys = [_sort_key(vector) for vector in vectors]
    if len(set(map(len, keys))) != 1:
        raise ValueError(
            f"the keys must be one or more vectors of one length, not {list(map(len, keys))}"
        )
    reverse = recycled(truths(decreasing, "decreasing").values, len(keys), "decreasing")
    keys = [-key if is_reversed else key for key, is_reversed in zip(keys, reverse, strict=True)]
    if not pd.isna(na_last) and not na_last:
        keys = [part for key in keys for part in (1.0 - np.isnan(key), key)]
    positions = stable_order(keys[-1])
    for key in keys[-2::-1]:
        positions = positions[stable_order(key[positions])]
    if pd.isna(na_last) and (missing := np.logical_or.reduce(np.isnan(keys))).any():
        return np.asarray(positions[~missing[positions]])
    return positions
