"""Splitting by factors, and applying a function to each group."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.factors import factor_column
from rstyle.base.functions import Function, after_keywords, checked_function
from rstyle.base.statistics import mean
from rstyle.declarations import Simplified, declare
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Matrix, RArray
from rstyle.values.cells import Array, Cells, concatenated
from rstyle.values.convert import (
    flat_cells,
    has_members,
    is_data,
    is_data_frame,
    numbers_of,
    size_of,
    taken,
    taken_rows,
)
from rstyle.values.labelled import RSeries
from rstyle.values.lists import List, ListArray, list_of
from rstyle.values.numerics import sums
from rstyle.values.numerics.sorting import group_order
from rstyle.values.recycling import recycled
from rstyle.values.scalars import NA


class Groups(NamedTuple):
    """The rows in order of their groups, and the bounds of each group among them."""

    names: list[str]
    rows: Array
    bounds: Array

    def each(self) -> Iterator[tuple[str, Array]]:
        for name, (start, stop) in zip(self.names, pairwise(self.bounds.tolist()), strict=True):
            yield name, self.rows[start:stop]


@declare("base")
def split(x: Any, f: object, drop: bool = False) -> List:
    """The values or rows of `x` for each level of `f`, a factor or a list of factors.

    With `drop`, levels that do not occur are left out.

    Examples:
        >>> split(seq(1, 4), c("a", "b"))["b"]
        [1] 2 4
    """
    factors, size = factors_of(f), _row_count(x)
    longest = max(map(len, factors), default=0)
    if 0 < size < longest:
        warn(f"a grouping factor of {longest} values is too long for {size}", RWarning)
    groups = groups_of(factors, max(size, longest))
    kept = [(name, rows) for name, rows in groups.each() if len(rows) or not drop]
    if size < longest:
        kept = [(name, rows[rows < size]) for name, rows in kept]
    return List.of((group_members(x, rows) for _, rows in kept), tuple(name for name, _ in kept))


@declare("base", lacks=("simplify",))
def tapply(
    X: object, INDEX: object, FUN: Function, *args: Any, default: object = NA, **kwargs: Any
) -> Simplified:
    """`FUN` of the values of `X` in each level of `INDEX`, a factor or a list or dict of factors.

    `args` and `kwargs` go to `FUN`.

    Returns:
        An array with a dimension for each factor, and `default` for an empty group; or a list, if
        `FUN` gives more than one value.

    Examples:
        >>> tapply(c(1, 2, 6), c("a", "b", "b"), mean)
        a b
        1 4
    """
    factors, function = factors_of(INDEX), after_keywords(checked_function(FUN), kwargs)
    if any(len(factor) != _row_count(X) for factor in factors):
        raise ValueError(f"INDEX must have a value for each of the {_row_count(X)} of X")
    groups = groups_of(factors, _row_count(X))
    headings = list_of(INDEX).names if has_members(INDEX) else None
    if function is mean and not args and not kwargs and default is NA and _are_finite_doubles(X):
        cells = Cells(sums.run_means(numbers_of(X)[groups.rows], groups.bounds), "double")
    else:
        parts = [group_members(X, rows) if len(rows) else None for _, rows in groups.each()]
        results = (ListArray if len(factors) == 1 else List)(
            (None if x is None else function(x, *args, **kwargs) for x in parts),
            tuple(groups.names),
        )
        filled = [
            default if x is None else result for x, result in zip(parts, results, strict=True)
        ]
        if not all(is_data(each) and size_of(each) == 1 for each in filled):
            if isinstance(results, ListArray):
                results.headings = headings
            else:
                differs_from_r("R lays out these results as a matrix of lists, rstyle as one list")
            return results
        cells = concatenated([flat_cells(each, factor_codes=True) for each in filled or [default]])
        cells = cells.take(slice(len(filled)))
    dimnames = tuple(factor.levels or None for factor in factors)
    cells = cells.shaped(tuple(len(factor.levels) for factor in factors))
    return (Matrix if len(factors) == 2 else RArray).of(cells, dimnames, headings)


def factors_of(given: Any) -> list[Cells]:
    """One grouping vector, or a list, dict or frame of them, as factors."""
    vectors = list_of(given) if has_members(given) else [given]
    return [factor_column(vector, "a grouping factor") for vector in vectors]


def groups_of(factors: list[Cells], size: int, *, sep: str = ".") -> Groups:
    """A group for each combination of levels, with the first factor's fastest."""
    TABLE_CELLS.check(math.prod(len(factor.levels) for factor in factors), "the grouping")
    codes, names = np.zeros(size, dtype=np.intp), [""]
    for number, factor in enumerate(factors):
        if len(factor) and size % len(factor):
            warn(
                f"a grouping factor of {len(factor)} values does not fit evenly into {size}",
                RWarning,
            )
        own = recycled(factor.values, size, "a grouping factor").astype(np.intp)
        codes = np.where((own < 0) | (codes < 0), -1, codes + own * len(names))
        names = [
            f"{name}{sep}{level}" if number else level for level in factor.levels for name in names
        ]
    # The rows of no group come first, before the first bound.
    bounds = np.cumsum(np.bincount(codes + 1, minlength=len(names) + 1))
    return Groups(names, group_order(codes, len(names)), bounds)


def _row_count(x: Any) -> int:
    if x is None:
        raise TypeError("NULL cannot be split into groups")
    return len(x) if is_data_frame(x) else size_of(x)


def _are_finite_doubles(x: object) -> bool:
    are_doubles = getattr(x, "dtype", None) == np.float64 and size_of(x) > 0
    return are_doubles and bool(np.isfinite(numbers_of(x)).all())


def group_members(x: Any, rows: Array) -> Any:
    """Those values of a vector, or rows of a frame."""
    if is_data_frame(x):
        return taken_rows(x, rows)
    return RSeries.of(x.take(rows)) if isinstance(x, pd.Series) else taken(x, rows)
