"""What `apply` and `sapply` are mostly given, for all rows or columns in one array operation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.selection import which_max, which_min
from rstyle.base.statistics import mean, sd
from rstyle.base.totals import rmax, rmin, rsum
from rstyle.values.arrays import RArray, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import as_array, is_data_frame
from rstyle.values.numerics import sums

Reduction = Callable[[Array], Array]

# Each reduces the first axis of a matrix that has no missing values.
_KEEPING_THE_TYPE: dict[object, Reduction] = {
    rsum: sums.total,
    rmax: lambda columns: columns.max(axis=0),
    rmin: lambda columns: columns.min(axis=0),
}
_OTHERS: dict[object, Reduction] = {
    mean: sums.mean,
    sd: lambda columns: np.sqrt(sums.variance(columns)),
    which_max: lambda columns: columns.argmax(axis=0) + 1,
    which_min: lambda columns: columns.argmin(axis=0) + 1,
}


def all_at_once(function: Callable[..., Any], array: RArray, axes: list[int]) -> Vector | None:
    """`apply` along one axis of a complete numeric matrix, or None if it must go one by one."""
    reduce = _KEEPING_THE_TYPE.get(function) or _OTHERS.get(function)
    if reduce is None or (array.ndim, len(axes)) != (2, 1) or array.kind == "character":
        return None
    if not array.size or array.cells.missing().any():
        return None
    values = reduce(array.values if axes == [1] else array.values.T)
    if function in _KEEPING_THE_TYPE:
        cells = Cells(values.astype(np.float64), "double" if array.kind == "double" else "integer")
    else:
        cells = Cells(values, "integer" if values.dtype.kind == "i" else "double")
    return Vector.of(cells.compact(), (array.dimnames[axes[0]],))


def all_columns_at_once(function: Callable[..., Any], x: Any) -> Vector | None:
    """`all_at_once` for `sapply` over a data frame, if its columns are all doubles."""
    if not is_data_frame(x) or not (function in _KEEPING_THE_TYPE or function in _OTHERS):
        return None
    if set(x.dtypes) != {np.dtype(np.float64)}:
        return None
    return all_at_once(function, as_array(x), [1])
