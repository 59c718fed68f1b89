"""The user's vectors as the arrays that `rstyle.formatting` takes."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.formatting.cells import Array
from rstyle.values.arrays import RArray
from rstyle.values.cells import Cells
from rstyle.values.columns import cells_of
from rstyle.values.convert import column_of, is_scalar
from rstyle.values.lists import List
from rstyle.values.times import on_the_clock, zone_of

_VECTOR_TYPES = (RArray, pd.Series, pd.Index, pd.api.extensions.ExtensionArray, np.ndarray, range)
_INTEGER_LIMIT = 2**63
_MILLISECONDS_IN_A_DAY = 86_400_000


def is_vector(x: object) -> bool:
    """Whether `x` is a scalar or an array of them, other than a DataFrame."""
    return isinstance(x, _VECTOR_TYPES) or is_scalar(x)


def is_collection(x: object) -> bool:
    """Whether `x` prints as a list. Unlike for `is_list`, a plain list of single values does."""
    return isinstance(x, List | list | tuple | dict)


def local_column(x: object, name: str = "x") -> Cells:
    """`x` as `Cells`, with times as the clock shows them in their own zone."""
    return column_of(on_the_clock(x) if zone_of(x) else x, name)


def printable_values(x: Any, name: str = "x") -> Array:
    """The flat values of a vector, with a factor as its labels."""
    if isinstance(x, RArray):
        return x.cells.flat().printable()
    if isinstance(x, int | float | str):
        return cells_of(x).printable()
    dtype = getattr(x, "dtype", type(x))
    if dtype is float or (isinstance(dtype, np.dtype) and dtype.kind in "biuf"):
        return np.ravel(getattr(x, "values", x), order="F")
    column = local_column(x, name)
    if column.kind == "date":
        return moments(column.values)
    if column.kind == "integer" and (np.abs(column.values) >= _INTEGER_LIMIT).any():
        return column.values
    return column.plain().printable()


def moments(days: Array) -> Array:
    """Days since 1970 as numpy's dates."""
    return np.asarray(np.rint(days * _MILLISECONDS_IN_A_DAY), dtype="datetime64[ms]")


def are_whole_days(days: Array) -> bool:
    """Whether dates have no time of day, so that R would hold them as Date and not POSIXct."""
    return not np.nan_to_num(days % 1).any()
