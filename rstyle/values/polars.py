"""Polars' frames and series as pandas'. Polars itself is never imported, nor is pyarrow needed."""

from typing import Any

import pandas as pd

from rstyle.values.cells import character_cells
from rstyle.values.labels import numbered_index


def from_polars(x: Any) -> Any:
    """A Polars frame or series as pandas' own, with its rows numbered from 1. All else stays."""
    if not type(x).__module__.startswith("polars."):
        return x
    match type(x).__name__:
        case "Series":
            return pd.Series(_array(x), numbered_index(len(x)), name=x.name or None)
        case "DataFrame":
            return pd.DataFrame(
                {column.name: _array(column) for column in x}, numbered_index(len(x))
            )
        case "LazyFrame":
            raise TypeError("a LazyFrame has no values yet: pass its collect()")
    return x


def _array(column: Any) -> Any:
    """A null is NA, and leaves the column its type."""
    dtype = column.dtype
    match dtype.base_type().__name__:
        case "Enum":
            return pd.Categorical(column.to_list(), dtype.categories.to_list())
        case "Categorical":  # Its categories may be other columns' too, in any order.
            levels = character_cells(column.to_list()).as_factor().levels
            return pd.Categorical(column.to_list(), list(levels))
        case "String":
            return character_cells(column.to_list()).for_pandas()
        case "Boolean" | "Null" if column.has_nulls():
            return pd.array(column.to_list(), "boolean")
        case "Decimal":
            return column.cast(float).to_numpy()
        case "Datetime" if dtype.time_zone:
            return pd.DatetimeIndex(column.to_numpy(), tz="UTC").tz_convert(dtype.time_zone).array
    if dtype.is_nested():
        raise TypeError(f"the column {column.name!r} holds {dtype}, and not single values")
    if dtype.is_integer() and column.has_nulls():
        values = column.fill_null(0).cast(int).to_numpy(writable=True)
        return pd.arrays.IntegerArray(values, column.is_null().to_numpy(writable=True))
    return column.to_numpy(writable=True)
