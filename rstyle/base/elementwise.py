"""Mathematical functions of each value. The result has the form and the labels of the input."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any, cast

import numpy as np
import pandas as pd

from rstyle.base.kinds import kind_of
from rstyle.base.ownership import as_r
from rstyle.base.sequences import rep
from rstyle.declarations import Alike, Atomic, Doubles, declare
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import NOT_A_NUMBER, settled
from rstyle.runtime.arguments import one_integer, one_number, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arithmetic import computed
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_EXACT_INTEGER, NUMBER_KINDS, Array, Cells
from rstyle.values.convert import (
    flat_cells,
    is_data_frame,
    is_list,
    numbers_of,
    require_vector,
    size_of,
)
from rstyle.values.numerics import libm
from rstyle.values.numerics.rounding import round_values, signif_values, zap_small
from rstyle.values.recycling import recycled
from rstyle.values.results import like, map_cells
from rstyle.values.scalars import Double, Whole, of_numbers
from rstyle.values.times import is_span, is_time, numbers_beside, time_numbers, times_like

OfOne = Callable[..., Any] | None

pi = Double(np.pi)
Inf = Double(np.inf)
NaN = Double(NOT_A_NUMBER)


@declare("base")
def sqrt(x: object) -> Doubles:
    """The square root of `x`.

    Examples:
        >>> sqrt(c(4, 9))
        [1] 2 3
    """
    return mapped(x, np.sqrt, math.sqrt)


@declare("base")
def exp(x: object) -> Doubles:
    """The number e to the power of `x`.

    Examples:
        >>> exp(c(0, 1))
        [1] 1.000000 2.718282
    """
    return mapped(x, libm.exp, math.exp)


@declare("base")
def log(x: object, base: object = None) -> Doubles:
    """The logarithm of `x`: the natural one, unless `base` is given.

    Examples:
        >>> log(c(1, 8), base=2)
        [1] 0 3
    """
    if base is None:
        return mapped(x, libm.log, math.log)
    radix = one_number(base, "base", above=0)
    if radix in (2, 10):
        return log2(x) if radix == 2 else log10(x)
    return mapped(x, lambda numbers: libm.log(numbers) / libm.log(np.array([radix])))


@declare("base")
def log2(x: object) -> Doubles:
    """The logarithm of `x` to base 2.

    Examples:
        >>> log2(0.25)
        -2.0
    """
    return mapped(x, libm.log2)


@declare("base")
def log10(x: object) -> Doubles:
    """The logarithm of `x` to base 10.

    Examples:
        >>> log10(c(1, 1000))
        [1] 0 3
    """
    return mapped(x, libm.log10, math.log10)


@declare("base")
def log1p(x: object) -> Doubles:
    """The logarithm of 1 + `x`, which is accurate for tiny values too.

    Examples:
        >>> log1p(c(0, 1))
        [1] 0.0000000 0.6931472
    """
    return mapped(x, libm.log1p, math.log1p)


@declare("base")
def expm1(x: object) -> Doubles:
    """The exponential of `x`, less 1: the inverse of `log1p`.

    Examples:
        >>> expm1(c(0, 1))
        [1] 0.000000 1.718282
    """
    return mapped(x, np.expm1)


@declare("e1071")
def sigmoid(x: object) -> Doubles:
    """The logistic function of `x`, which rises from 0 to 1.

    Examples:
        >>> sigmoid(c(0, 1))
        [1] 0.5000000 0.7310586
    """
    return mapped(x, lambda numbers: 1 / (1 + libm.exp(-numbers)))


@declare("base")
def sign(x: object) -> Alike:
    """-1, 0 or 1, by the sign of each value of `x`.

    Examples:
        >>> sign(c(-2.5, 0, 3))
        [1] -1  0  1
    """
    return _whole(x, np.sign)


@declare("base")
def floor(x: object) -> Alike:
    """Round `x` down. A single number gives an int, which Python takes as a count.

    Examples:
        >>> floor(0.75 * 150)
        112
    """
    return _whole(x, np.floor, math.floor)


@declare("base")
def ceiling(x: object) -> Alike:
    """Round `x` up; see `floor`.

    Examples:
        >>> ceiling(c(1.2, -1.2))
        [1]  2 -1
    """
    return _whole(x, np.ceil, math.ceil)


@declare("base")
def trunc(x: object) -> Alike:
    """Round `x` towards zero; see `floor`.

    Examples:
        >>> trunc(c(1.8, -1.8))
        [1]  1 -1
    """
    return _whole(x, np.trunc, math.trunc)


@declare("base", "round")
def rround(x: object, digits: object = 0) -> Alike:
    """R's `round`: round `x` to `digits` decimal places, or with negative ones to tens and so on.

    Python's `round` does the same to rstyle's own arrays.

    Examples:
        >>> rround(c(0.15, 0.25, 2.567), 1)
        [1] 0.1 0.2 2.6
    """
    quick = of_numbers(_rounded_if_clear, x, digits)
    if quick is None and is_span(x):
        return times_like(x, rround(time_numbers(x), digits))
    return _to_digits(round_values, x, digits) if quick is None else quick


@declare("base")
def signif(x: object, digits: object = 6) -> Alike:
    """Round `x` to that many significant `digits`.

    Examples:
        >>> signif(c(123456, 0.0012345), 2)
        [1] 1.2e+05 1.2e-03
    """
    return _to_digits(signif_values, x, digits)


@declare("base")
def zapsmall(x: object, digits: int | None = None) -> Alike:
    """Round so that what is tiny beside the largest value becomes 0.

    Args:
        x: Numbers.
        digits: How many digits of the largest value to keep; by default as many as are printed.

    Examples:
        >>> zapsmall(c(1, 1e-20))
        [1] 1 0
    """
    kept = settings.digits if digits is None else one_integer(digits, "digits")
    return map_cells(x, lambda cells: Cells(zap_small(cells.floats(), kept), "double"))


@declare("base")
def pmax(x: object, *others: object, na_rm: bool = False) -> Atomic:
    """The largest at each position of the vector `x` and the `others`, which are recycled.

    With `na_rm`, a missing value counts only where all are missing.

    Examples:
        >>> pmax(c(-1, 2), 0)
        [1] 0 2
    """
    return _parallel(np.fmax if na_rm else np.maximum, (x, *others))


@declare("base")
def pmin(x: object, *others: object, na_rm: bool = False) -> Atomic:
    """The smallest at each position of the vector `x` and the `others`, which are recycled.

    With `na_rm`, a missing value counts only where all are missing.

    Examples:
        >>> pmin(c(-1, 2), 0)
        [1] -1  0
    """
    return _parallel(np.fmin if na_rm else np.minimum, (x, *others))


def mapped(x: object, function: Callable[[Array], Array], of_one: OfOne = None) -> Any:
    """Apply a function of float arrays to `x`. As in R, NA stays NA and a new NaN is warned of.

    `of_one` is the same function of a single number, which is quicker.
    """
    if of_one and (result := of_numbers(of_one, x)) is not None:
        return result
    if not is_data_frame(x) and kind_of(x) not in NUMBER_KINDS:
        raise TypeError(f"non-numeric argument to mathematical function: {shown(x)}")
    return map_cells(x, lambda cells: _results(function, cells.floats()))


def mapped_together(function: Callable[..., Array], /, **given: object) -> Any:
    """`mapped` for several arguments. They are recycled, and the first longest lends its labels."""
    for name, x in given.items():
        require_vector(x, name, may_be_null=False)
    arrays = [numbers_of(x, name) for name, x in given.items()]
    size = max(map(len, arrays)) if all(map(len, arrays)) else 0
    template = next(x for x in given.values() if size_of(x) == size)
    return like(template, _results(function, *(recycled(array, size) for array in arrays)))


def _results(function: Callable[..., Array], *operands: Array) -> Cells:
    with np.errstate(all="ignore"):
        values = function(*operands)
    if (undefined := np.isnan(values)).any():
        if (undefined & ~np.isnan(operands).any(axis=0)).any():
            warn("NaNs produced", RWarning)
        values = settled(values, *operands)
    return Cells(values, "double")


def _whole(x: object, function: Callable[[Array], Array], of_one: OfOne = None) -> Any:
    if is_span(x):
        return times_like(x, function(time_numbers(x)))
    result = mapped(x, function, of_one)
    if isinstance(result, Whole) and not result and math.copysign(1, cast(float, x)) < 0:
        result = Double(-0.0)
    if isinstance(result, Double) and abs(result.real) < LARGEST_EXACT_INTEGER:
        is_minus_zero = str(result.real) == "-0.0"  # Which no int is.
        return result if is_minus_zero else Whole(result).named(result.names)
    return result


def _rounded_if_clear(x: float, digits: float) -> float | None:
    """Python's rounding, which is R's away from ties while the digits are few."""
    if digits == 0:
        return round(float(x), 0)
    if digits not in range(1, 10) or abs(x) > 1e3 or abs(abs(x) * 10**digits % 1 - 0.5) < 0.01:
        return None
    return round(float(x), int(digits))


def _to_digits(rounding: Callable[[Array, Array], Array], x: object, digits: object) -> Any:
    if not len(places := numbers_of(digits, "digits")):
        raise ValueError("digits must hold a number")
    if size_of(x) == 1 and len(places) > 1:
        x = like(digits, flat_cells(rep(x, length_out=len(places))))
    if np.isnan(places).any():  # Where the digits are missing, so is the result.
        x = as_r(x) + Vector(np.where(np.isnan(places), places, 0))
    if len(places) == 1:
        return mapped(x, lambda numbers: rounding(numbers, places))
    return mapped(x, lambda numbers: rounding(numbers, recycled(places, len(numbers), "digits")))


def _parallel(function: np.ufunc, vectors: tuple[object, ...]) -> Any:
    if any(map(is_list, vectors)):
        raise NotImplementedError("rstyle compares vectors, and not lists; see unlist()")
    if any(map(is_data_frame, vectors)) and not is_data_frame(vectors[0]):
        raise NotImplementedError("a data frame must be the first argument; see as_matrix()")
    if is_time(vectors[0]):
        numbers = tuple(numbers_beside(vectors[0], vector) for vector in vectors)
        return times_like(vectors[0], _parallel(function, numbers).values)
    parts = [flat_cells(vector) for vector in vectors]
    if any(part.kind == "character" for part in parts):
        raise NotImplementedError("rstyle compares numbers here, and no text; see ifelse()")
    size = max(map(len, parts)) if all(map(len, parts)) else 0
    if size and any(size % len(part) for part in parts):
        warn("an argument will be fractionally recycled", RWarning)
    filled = [Cells(recycled(part.values, size), part.kind) for part in parts]
    result = reduce(lambda left, right: computed(function, [left, right]), filled)
    # R labels the result as the first vector; an index is worth keeping wherever it is.
    templates = (
        vector
        for number, (vector, part) in enumerate(zip(vectors, parts, strict=True))
        if len(part.values) == size and (number == 0 or isinstance(vector, pd.Series))
    )
    return like(next(templates, ()), result)


@declare("base", "abs")
def rabs(x: object) -> Alike:
    """The absolute value of each value of `x`.

    Examples:
        >>> rabs(c(-2, 3))
        [1] 2 3
    """
    return abs(as_r(x))
