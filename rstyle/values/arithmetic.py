"""numpy's functions of single cells, with R's types and missing values."""

from collections.abc import Sequence

import numpy as np

from rstyle.formatting.undefined import settled
from rstyle.values.cells import LARGEST_EXACT_INTEGER, Array, Cells, common_kind, concatenated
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

_KEEP_INTEGERS = {
    *(np.add, np.subtract, np.multiply, np.floor_divide, np.remainder),
    *(np.negative, np.positive, np.absolute, np.maximum, np.minimum, np.fmax, np.fmin),
}
_AND = {np.bitwise_and, np.logical_and}
_OR = {np.bitwise_or, np.logical_or}
_NOT = {np.invert, np.logical_not}


def computed(function: np.ufunc, operands: Sequence[Cells]) -> Cells:
    """`function` of operands that broadcast together."""
    if function in COMPARISONS.values():
        return Cells(_compared(function, *operands), "logical")
    if function is np.bitwise_xor:
        raise TypeError("^ is not a power in Python: write ** instead, as in x ** 2")
    if function in _AND or function in _OR or function in _NOT:
        return _logic(function, operands)
    # Doubles throughout: integers would overflow, and numpy refuses them negative powers.
    numbers = [operand.floats(f"an operand of {function.__name__}") for operand in operands]
    with np.errstate(all="ignore"):
        result = (libm.power if function is np.power else function)(*numbers)
    if result.dtype.kind == "f":
        result = settled(result, *numbers)
    if function not in _KEEP_INTEGERS:
        return cells_of(result)
    if all(operand.values.dtype.kind != "f" for operand in operands) and _are_exact(result):
        result = result.astype(np.int64)
    return Cells(result, "double" if common_kind(operands) == "double" else "integer")


def _are_exact(whole_numbers: Array) -> bool:
    return bool(np.abs(whole_numbers).max(initial=0) <= LARGEST_EXACT_INTEGER)


def _compared(function: np.ufunc, left: Cells, right: Cells) -> Array:
    """As in pandas, a missing value equals nothing, and a number never equals text."""
    if "character" not in (left.kind, right.kind):
        result = function(left.values, right.values)
    elif function in (np.equal, np.not_equal):
        equal = (left.values.astype(object, copy=False) == right.values) & ~right.missing()
        result = equal if function is np.equal else ~equal
    elif left.kind != right.kind:
        raise TypeError("cannot order text against numbers; see as_numeric()")
    else:
        codes = concatenated([left, right]).as_factor().values
        result = function(*np.split(np.where(codes < 0, np.nan, codes), [len(left.values)]))
    return np.asarray(result)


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
