"""R's operators on cells: its types, its missing values and its rules for factors."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from rstyle.formatting.undefined import (
    NOT_A_NUMBER,
    is_undefined,
    settled,
    warn_that_r_gives_either,
)
from rstyle.kernels import x87
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.cells import (
    LARGEST_EXACT_INTEGER,
    LARGEST_R_INTEGER,
    Array,
    Cells,
    common_kind,
    concatenated,
    recoded,
)
from rstyle.values.columns import cells_of
from rstyle.values.numerics import libm

COMPARISONS: dict[str, np.ufunc] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
EQUALITIES = (np.equal, np.not_equal)
_KEEP_INTEGERS = {
    *(np.add, np.subtract, np.multiply, np.floor_divide, np.remainder),
    *(np.negative, np.positive, np.absolute, np.maximum, np.minimum, np.fmax, np.fmin),
}
_AND = {np.bitwise_and, np.logical_and}
_OR = {np.bitwise_or, np.logical_or}
_NOT = {np.invert, np.logical_not}


def computed(function: np.ufunc, operands: Sequence[Cells]) -> Cells:
    """`function` of operands that broadcast together."""
    if function is np.bitwise_xor:
        raise TypeError("^ is not a power in Python: write ** instead, as in x ** 2")
    factors = [operand for operand in operands if operand.kind == "factor"]
    is_comparison = function in COMPARISONS.values()
    if factors and function is np.absolute:
        raise TypeError("abs is not meaningful for factors; see as_numeric()")
    if factors and not (function in EQUALITIES or (is_comparison and factors[0].ordered)):
        problem = f"{function.__name__} is not meaningful for factors, and gives NA"
        warn(f"{problem}; see as_numeric()", RWarning)
        return Cells(np.full(np.broadcast(*(o.values for o in operands)).shape, np.nan), "logical")
    if is_comparison:
        return _compared(function, *operands)
    if function in _AND or function in _OR or function in _NOT:
        return _logic(function, operands)
    # Doubles throughout: numpy's integers would wrap around, and take no negative powers.
    if any(operand.kind == "character" for operand in operands):
        raise TypeError("non-numeric argument to binary operator; see as_numeric() and paste()")
    numbers = [operand.floats() for operand in operands]
    with np.errstate(all="ignore"):
        result = _WITH_R_EDGES.get(function, function)(*numbers)
    if result.dtype.kind == "f":
        result = _settled(function, result, operands)
    if function not in _KEEP_INTEGERS:
        return cells_of(result)
    if common_kind(operands) != "double":
        return _integers(result, operands)
    if all(operand.values.dtype.kind != "f" for operand in operands) and _are_exact(result):
        result = result.astype(np.int64)
    return Cells(result, "double")


def _settled(function: np.ufunc, result: Array, operands: Sequence[Cells]) -> Array:
    """`settled`, with R's choice where one operand is NA and the other NaN."""
    numbers = [operand.values for operand in operands]
    if (marked := settled(result, *numbers)) is result or len(operands) == 1:
        return marked
    left, right = numbers
    if function is np.remainder:
        return np.where(right == 0, NOT_A_NUMBER, marked)
    meet = np.isnan(left) & np.isnan(right) & (is_undefined(left) != is_undefined(right))
    if not meet.any():
        return marked
    if function in (np.add, np.multiply) and (
        result.size > 1 or any(x.kind == "integer" for x in operands)
    ):
        warn_that_r_gives_either()
        return marked
    return np.where(meet, right if function in (np.power, np.maximum, np.minimum) else left, marked)


def _power(base: Array, exponent: Array) -> Array:
    """Unlike C's, R's power of a negative number needs a finite whole exponent."""
    result = libm.power(base, exponent)
    is_whole = np.isfinite(exponent) & (exponent == np.floor(exponent))
    return result if is_whole.all() else np.where((base < 0) & ~is_whole, np.nan, result)


def _floor_divide(x: Array, y: Array) -> Array:
    return np.where(np.isinf(x), x / y, np.floor_divide(x, y) + 0)  # R's is never -0.


def _remainder(x: Array, y: Array) -> Array:
    """R subtracts a multiple of `y` in extended precision, which shows if either is a fraction."""
    exact = np.remainder(x, y) + 0  # numpy's zero has the sign of y, and R's has none.
    is_rounded = (y % 1 > 0) | (exact == y)
    if not (x87.IS_IN_NUMPY and is_rounded.any()):
        return np.asarray(exact)
    left = x - np.floor(x / y) * y.astype(np.longdouble)
    left -= np.floor(left / y) * y
    exact = np.where(np.isinf(x / y), np.nan, exact)
    return np.where(is_rounded & np.isfinite(left), left.astype(np.float64), exact)


_WITH_R_EDGES: dict[np.ufunc, Callable[..., Array]] = {
    np.power: _power,
    np.remainder: _remainder,
    np.floor_divide: _floor_divide,
}


def _largest(numbers: Array) -> float:
    return float(np.fmax.reduce(np.abs(numbers), axis=None, initial=0))


def _are_exact(whole_numbers: Array) -> bool:
    """Whether ints can stand for these doubles. None can for -0, whose bits are the least int's."""
    has_minus_zero = (np.asarray(whole_numbers).view(np.int64) == np.iinfo(np.int64).min).any()
    return not has_minus_zero and np.abs(whole_numbers).max(initial=0) <= LARGEST_EXACT_INTEGER


def _integers(result: Array, operands: Sequence[Cells]) -> Cells:
    """A result among integers, which is NA past R's range and after a division by 0."""
    if np.abs(result).max(initial=0) <= LARGEST_R_INTEGER:
        return Cells(result.astype(np.int64), "integer")
    if any(_largest(operand.floats()) > LARGEST_R_INTEGER for operand in operands):
        return Cells(result, "double")  # pandas' wider integers, which R would hold as doubles.
    fits = np.abs(result) <= LARGEST_R_INTEGER
    if (np.isfinite(result) & ~fits).any():
        warn("NAs produced by integer overflow; see as_numeric()", RWarning)
    return Cells(np.where(fits, result, np.nan), "integer")


def _compared(function: np.ufunc, left: Cells, right: Cells) -> Cells:
    factors = [side for side in (left, right) if side.kind == "factor"]
    if factors:
        if factors[0].ordered != factors[-1].ordered:
            differs_from_r("R refuses to compare an ordered factor with a plain one")
        if len(factors) == 2 and function in EQUALITIES and left.values.size == 1:
            left = factors.pop(0).plain()  # R takes one value on the left by its label alone.
        left, right = (_among_levels(side, factors[0], function) for side in (left, right))
    elif "character" in (left.kind, right.kind):
        left, right = (Cells(side.texts(), "character") for side in (left, right))
        if function not in EQUALITIES:  # Text is in the order of a factor's levels.
            ranked = concatenated([left, right]).as_factor()
            left, right = ranked.take(slice(len(left))), ranked.take(slice(len(left), None))
    holds = function(left.values, right.values)
    for side in (left, right):
        may_have_gaps = side.kind == "factor" or side.values.dtype.kind in "fO"
        if may_have_gaps and (missing := side.missing()).any():
            holds = np.where(missing, np.nan, holds)
    return Cells(holds, "logical")


def _among_levels(side: Cells, factor: Cells, function: np.ufunc) -> Cells:
    """`side` with the codes of `factor`, by label. Any other label is unequal and unordered."""
    if side.kind == "factor" and side.levels == factor.levels:
        return side
    if side.kind == "factor" and (function not in EQUALITIES or {*side.levels} != {*factor.levels}):
        raise TypeError(
            "level sets of factors are different: compare as_character() of each, or give both "
            "the same levels with factor(x, levels=)"
        )
    places = {level: place for place, level in enumerate(factor.levels)}
    other = len(places) if function in EQUALITIES else -1
    codes, labels = (side.values, side.levels) if side.levels else pd.factorize(side.texts())
    codes = np.where(side.missing(), -1, codes)
    return factor.with_values(recoded(codes, [places.get(label, other) for label in labels]))


def _logic(function: np.ufunc, operands: Sequence[Cells]) -> Cells:
    """R's three-valued logic, in which NA & False is False and NA | True is True."""
    if all(operand.values.dtype == bool for operand in operands):
        return Cells(function(*(operand.values for operand in operands)), "logical")
    # With NA halfway between False and True, the operators are the minimum and the maximum.
    numbers = [operand.floats("an operand of &, | or ~") for operand in operands]
    first, *rest = (np.where(np.isnan(number), 0.5, number != 0) for number in numbers)
    if function in _NOT:
        truth = 1 - first
    else:
        truth = (np.minimum if function in _AND else np.maximum)(first, *rest)
    return Cells(np.where(truth == 0.5, np.nan, truth), "logical").compact()
