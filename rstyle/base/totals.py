"""R's `sum`, `max` and the like, where Python's builtins of those names will not do.

These take several vectors, know missing values, and read every cell of a data frame.
"""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.declarations import declare
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, concatenated, widest_kind
from rstyle.values.convert import column_of, flat_cells, is_categorical, is_dated
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA, Integer, NA_integer_, scalar_from


@declare("base", "sum")
def rsum(*x: object, na_rm: bool = False) -> float:
    """R's `sum`, to its last bit. Integers and logicals give an int.

    Examples:
        >>> rsum(c(1, 2, NA), 4, na_rm=True)
        7.0
    """
    cells = _pooled(x, na_rm)
    if cells.values.dtype.kind in "bi" and len(cells.values) * _largest(cells) < 2**63:
        total = int(cells.values.sum())
        return total if cells.kind == "double" else Integer(total)
    if cells.kind != "double" and cells.missing().any():
        return NA_integer_
    return float(sums.total(cells.floats()))


@declare("base")
def prod(*x: object, na_rm: bool = False) -> float:
    """The product of all the values.

    Examples:
        >>> prod(c(0.5, 0.2), 3)
        0.30000000000000004
    """
    return float(sums.product(_pooled(x, na_rm).floats()))


@declare("base", "max")
def rmax(*x: object, na_rm: bool = False) -> Any:
    """R's `max`: the largest of all the values, or NA if any is missing.

    Examples:
        >>> rmax(c(1, NA, 3), 2, na_rm=True)
        3.0
    """
    return _extreme(x, na_rm, largest=True)


@declare("base", "min")
def rmin(*x: object, na_rm: bool = False) -> Any:
    """R's `min`: the smallest of all the values, or NA if any is missing.

    Examples:
        >>> rmin(c(1, NA, 3))
        NA
    """
    return _extreme(x, na_rm, largest=False)


@declare("base", "range")
def rrange(*x: object, na_rm: bool = False) -> Vector:
    """R's `range`: the smallest and the largest of all the values.

    Examples:
        >>> rrange(c(3, 1, 2))
        [1] 1 3
    """
    return c(rmin(*x, na_rm=na_rm), rmax(*x, na_rm=na_rm))


@declare("base", "any")
def rany(*x: object, na_rm: bool = False) -> Any:
    """R's `any`: True if any value is, and otherwise NA if any is missing.

    Examples:
        >>> rany(c(False, NA))
        NA
    """
    values = _pooled(x, na_rm).floats()
    return np.True_ if (np.abs(values) > 0).any() else NA if np.isnan(values).any() else np.False_


@declare("base", "all")
def rall(*x: object, na_rm: bool = False) -> Any:
    """R's `all`: False if any value is, and otherwise NA if any is missing.

    Examples:
        >>> bool(rall(c(True, NA), na_rm=True))
        True
    """
    values = _pooled(x, na_rm).floats()
    return np.False_ if (values == 0).any() else NA if np.isnan(values).any() else np.True_


def _pooled(parts: tuple[object, ...], na_rm: bool) -> Cells:
    if any(map(is_categorical, parts)):
        raise TypeError("x must be numeric, not a factor; see as_numeric() and as_character()")
    cells = flat_cells(parts[0]) if len(parts) == 1 else concatenated(list(map(flat_cells, parts)))
    return Cells(cells.values[~cells.missing()], cells.kind).compact() if na_rm else cells


def _largest(cells: Cells) -> int:
    return 1 if cells.kind == "logical" else int(np.abs(cells.values).max(initial=0))


def _extreme(parts: tuple[object, ...], na_rm: bool, *, largest: bool) -> Any:
    if len(parts) == 1 and (
        is_dated(parts[0]) or (is_categorical(parts[0]) and column_of(parts[0]).ordered)
    ):
        ordered = pd.Series(parts[0])
        return ordered.max(skipna=na_rm) if largest else ordered.min(skipna=na_rm)
    cells = _pooled(parts, na_rm)
    if not len(cells.values):
        warn(f"no values to take the {'maximum' if largest else 'minimum'} of")
        return -np.inf if largest else np.inf
    if (missing := cells.missing()).any():
        return scalar_from(
            cells.values.item(missing.argmax()), widest_kind([cells.kind, "integer"])
        )
    if cells.kind == "character":
        return cells.as_factor().levels[-1 if largest else 0]
    values = cells.widened("double")
    extreme = values.max() if largest else values.min()
    return scalar_from(extreme.item(), widest_kind([cells.kind, "integer"]))
