"""What an assignment makes of the vector that it writes into."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Array, Cells, concatenated
from rstyle.values.columns import as_column, cells_of
from rstyle.values.convert import flat_cells, is_categorical, is_dated, is_scalar
from rstyle.values.recycling import recycled


def given_cells(value: object, count: int, *, strict: bool = False) -> Cells:
    """`value` as `count` cells, or as one that broadcasts. A factor gives its codes, as in R."""
    cells = flat_cells(value, "the replacement", factor_codes=True)
    return cells.with_values(fitted(cells.values, count, strict=strict))


def fitted(values: Array, count: int, *, strict: bool = False) -> Array:
    """Recycle a replacement to `count` places. A misfit is an error only if `strict`, as in R."""
    if len(values) in (1, count):
        return values
    if count and (not len(values) or count % len(values)):
        problem = f"the replacement has {len(values)} values, for {count} places"
        if strict or not len(values):
            raise ValueError(problem)
        warn(problem, RWarning)
    return recycled(values, count)


def sources(size: int, count: int, *, strict: bool = True) -> Array:
    """For each of `count` places, the position from 0 of its value in a replacement of `size`."""
    return recycled(fitted(np.arange(size), count, strict=strict), count)


def lengthened(cells: Cells, length: int) -> Cells:
    """Flat cells, filled up to `length` with NA."""
    if length == len(cells.values):
        return cells
    return concatenated([cells, Cells(np.full(length - len(cells.values), np.nan), "logical")])


def replaced(vector: Any, positions: Array, value: object, length: int, *, strict: bool) -> Any:
    """A new array for pandas: `vector`, filled up to `length`, with `value` at the positions."""
    if is_categorical(vector):
        return _replaced_levels(pd.Categorical(vector), positions, value, length, strict)
    if is_dated(vector) or is_dated(value):
        return _replaced_dates(pd.Series(vector), positions, value, length, strict)
    given = given_cells(value, len(positions), strict=strict)
    cells = lengthened(cells_of(vector), length).widened_for(given)
    values = cells.values.copy()
    values[positions] = given.widened(cells.kind)
    return cells.with_values(values).for_pandas()


def fits_as_it_is(dtype: object, value: object) -> bool:
    """Whether pandas can write the scalar `value` in place, with no change of type."""
    if not isinstance(value, int | float | np.bool_ | np.number):
        return False
    cells = cells_of(value)
    return dtype == np.float64 or (cells.kind != "double" and dtype == cells.values.dtype)


def _replaced_levels(
    factor: pd.Categorical, positions: Array, value: object, length: int, strict: bool
) -> pd.Categorical:
    column = as_column(factor)
    given = flat_cells(value, "the replacement")
    labels = fitted(given.texts(), len(positions), strict=strict)
    codes = pd.Index(column.levels, dtype=object).get_indexer(labels)
    unknown = labels[(codes < 0) & pd.notna(labels)]
    if len(unknown) and len(positions):
        advice = f"add {unknown[0]!r} with set_levels() first"
        warn(f"invalid factor level, NA generated: {advice}", RWarning)
    result = np.append(column.values, np.full(length - len(factor), -1))
    result[positions] = codes
    return pd.Categorical.from_codes(result, list(column.categories), column.ordered)


def _replaced_dates(
    dates: pd.Series, positions: Array, value: Any, length: int, strict: bool
) -> Any:
    given = pd.Index([value] if is_scalar(value) else value)
    if not is_dated(dates):
        if dates.notna().any():
            raise TypeError("dates can replace only dates or missing values")
        dates = pd.Series(index=dates.index, dtype=given.dtype)
    result = dates.reset_index(drop=True).reindex(range(length)).array.copy()
    picks = sources(len(given), len(positions), strict=strict)
    result[positions] = given.astype(result.dtype).array[picks]
    return result
