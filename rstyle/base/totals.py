"""R's `sum`, `max` and the like, where Python's builtins of those names will not do.

These take several vectors, know missing values, and read every cell of a data frame.
"""

import operator
from typing import Any

import numpy as np

from rstyle.base.coercion import as_integer, truths
from rstyle.base.combine import c, unlist
from rstyle.base.naming import unname
from rstyle.base.sets import match
from rstyle.declarations import Atomic, Single, declare
from rstyle.formatting.undefined import NOT_A_NUMBER, is_undefined
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Array, Cells, concatenated, widest_kind
from rstyle.values.convert import (
    as_array,
    column_of,
    flat_cells,
    is_categorical,
    is_data_frame,
    is_list,
    require_numeric_parts,
)
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA, Integer, NA_character_, NA_integer_, of_numbers, scalar_from
from rstyle.values.short_vectors import ordinary_doubles
from rstyle.values.times import is_date, is_time, time_numbers, times_like


@declare("base", "sum")
def rsum(*x: object, na_rm: bool = False) -> Single:
    """R's `sum` of all the values in `x`, to its last bit. Integers and logicals give an int.

    `na_rm` drops missing values first.

    Examples:
        >>> rsum(c(1, 2, NA), 4, na_rm=True)
        7.0
    """
    if len(x) == 1 and (short := ordinary_doubles(x[0])) is not None:
        return sums.ordinary_total(short)
    if len(x) == 1 and (total := of_numbers(operator.pos, *x, keeps_integers=True)) is not None:
        return total
    cells = _pooled(x, na_rm)
    if x and is_time(x[0]):
        if is_date(x[0]):
            raise TypeError("dates have no sum; see as_numeric()")
        return times_like(x[0], float(sums.total(cells.floats())))
    if cells.kind in ("logical", "integer") and cells.missing().any():
        return NA_integer_
    if cells.values.dtype.kind in "bi" and len(cells.values) * _largest(cells) < 2**63:
        total = int(cells.values.sum())
        return total if cells.kind == "double" or abs(total) > LARGEST_R_INTEGER else Integer(total)
    if len(x) > 1:  # R rounds the sum of each argument before it adds them up.
        return float(sums.total([sums.total(_pooled((part,), na_rm).floats()) for part in x]))
    return float(sums.total(cells.floats()))


@declare("base")
def prod(*x: object, na_rm: bool = False) -> float:
    """The product of all the values in `x`. `na_rm` drops missing ones.

    Examples:
        >>> prod(c(0.5, 0.2), 3)
        0.30000000000000004
    """
    return float(sums.product(_pooled(x, na_rm).floats()))


@declare("base", "max")
def rmax(*x: object, na_rm: bool = False) -> Single:
    """R's `max`: the largest value in `x`. It is NA if any is missing, unless `na_rm` drops those.

    Examples:
        >>> rmax(c(1, NA, 3), 2, na_rm=True)
        3.0
    """
    return _extreme(x, na_rm, largest=True)


@declare("base", "min")
def rmin(*x: object, na_rm: bool = False) -> Single:
    """R's `min`: the smallest value in `x`. It is NA if any is missing, unless `na_rm` drops those.

    Examples:
        >>> rmin(c(1, NA, 3))
        NA
    """
    return _extreme(x, na_rm, largest=False)


@declare("base", "range")
def rrange(*x: object, na_rm: bool = False) -> Atomic:
    """R's `range`: the smallest and the largest value in `x`. `na_rm` drops missing ones.

    Examples:
        >>> rrange(c(3, 1, 2))
        [1] 1 3
    """
    x = tuple(unlist(part) if is_list(part) else part for part in x)
    return c(rmin(*x, na_rm=na_rm), rmax(*x, na_rm=na_rm))


@declare("base", "any")
def rany(*x: object, na_rm: bool = False) -> Single:
    """R's `any`: True if any value in `x` is, and otherwise NA if any is missing.

    `na_rm` drops missing values first.

    Examples:
        >>> rany(c(False, NA))
        NA
    """
    values = _pooled_truths(x, na_rm)
    return bool((values == 1).any()) or (NA if np.isnan(values).any() else False)


@declare("base", "all")
def rall(*x: object, na_rm: bool = False) -> Single:
    """R's `all`: False if any value in `x` is, and otherwise NA if any is missing.

    `na_rm` drops missing values first.

    Examples:
        >>> rall(c(True, NA), na_rm=True)
        True
    """
    values = _pooled_truths(x, na_rm)
    return not (values == 0).any() and (NA if np.isnan(values).any() else True)


def _pooled(parts: tuple[object, ...], na_rm: bool) -> Cells:
    if any(map(is_categorical, parts)):
        error = TypeError if is_categorical(parts[0]) else NotImplementedError  # R takes the codes.
        raise error("x must be numeric, not a factor; see as_numeric() and as_character()")
    for part in parts:
        require_numeric_parts(part, "x")
        if is_data_frame(part) and not is_data_frame(parts[0]):
            differs_from_r("R takes a data frame only as the first argument here")
    cells = flat_cells(parts[0]) if len(parts) == 1 else concatenated(list(map(flat_cells, parts)))
    return Cells(cells.values[~cells.missing()], cells.kind).compact() if na_rm else cells


def _pooled_truths(parts: tuple[object, ...], na_rm: bool) -> Array:
    cells = _pooled(tuple(as_array(part) if is_list(part) else part for part in parts), na_rm)
    if cells.kind in ("double", "character") and len(cells):
        warn(f"coercing argument of type '{cells.kind}' to logical", RWarning)
    values = truths(Vector.of(cells)).values
    return values[~np.isnan(values)] if na_rm else values


def _largest(cells: Cells) -> int:
    return 1 if cells.kind == "logical" else int(np.abs(cells.values).max(initial=0))


def _extreme(parts: tuple[object, ...], na_rm: bool, *, largest: bool) -> Any:
    if len(parts) == 1 and (short := ordinary_doubles(parts[0])) is not None:
        return (max if largest else min)(short.tolist())
    # The first number goes in twice, because Python's `max` of one argument iterates over it.
    quick = of_numbers(max if largest else min, *parts, *parts[:1], keeps_integers=True)
    if quick is not None:
        return quick
    if parts and is_time(parts[0]):
        times = c(*parts)
        return times_like(times, _extreme((time_numbers(times),), na_rm, largest=largest))
    if parts and all(is_categorical(part) and column_of(part).ordered for part in parts):
        factor = c(*parts)
        codes = as_integer(factor)
        code = _extreme((codes,), na_rm, largest=largest)
        return unname(factor).rloc[match(code, codes)]
    cells = _pooled(parts, na_rm)
    if not len(cells.values):
        name, end = ("max", "-Inf") if largest else ("min", "Inf")
        if cells.kind == "character":
            warn("no non-missing arguments, returning NA", RWarning)
            return NA_character_
        warn(f"no non-missing arguments to {name}; returning {end}", RWarning)
        return float(end)
    kind = widest_kind([cells.kind, "integer"])
    if (missing := cells.missing()).any():
        is_nan = kind == "double" and is_undefined(cells.values[missing]).all()  # NA prevails.
        return scalar_from(NOT_A_NUMBER if is_nan else np.nan, kind)
    if cells.kind == "character":
        return cells.as_factor().levels[-1 if largest else 0]
    values = cells.widened("double")
    return scalar_from((values.max() if largest else values.min()).item(), kind)
