"""R's operators on columns. Unlike Python's, comparisons keep a missing value missing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle import base
from rstyle.formulas.functions import vector_of
from rstyle.runtime.arguments import shown
from rstyle.runtime.limits import FORMULA_RANGE
from rstyle.values.arithmetic import COMPARISONS, computed
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS, Cells, recoded
from rstyle.values.columns import as_column

_NUMERIC: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.true_divide,
    "^": np.power,
    "%%": np.remainder,
    "%/%": np.floor_divide,
    "&": np.logical_and,
    "|": np.logical_or,
}
_UNARY: dict[str, np.ufunc] = {"-": np.negative, "+": np.positive, "!": np.logical_not}


def apply_unary(symbol: str, operand: Cells) -> Cells:
    """``-x``, ``+x`` or ``!x``."""
    if symbol not in _UNARY:
        raise ValueError(f"a term has no operator {symbol}")
    return _computed(_UNARY[symbol], symbol, operand)


def apply_binary(symbol: str, left: Cells, right: Cells) -> Cells:
    """``left symbol right``, where a single value stands for every row."""
    if symbol == "%in%":
        return as_column(base.isin(vector_of(left), vector_of(right)))
    if symbol == ":":
        return _range(left, right)
    if len(left) != len(right) and 1 not in (len(left), len(right)):
        raise ValueError(f"the sides of {symbol} have {len(left)} and {len(right)} values")
    if symbol in _NUMERIC:
        return _computed(_NUMERIC[symbol], symbol, left, right)
    if symbol in COMPARISONS:
        holds = COMPARISONS[symbol](*_comparable(symbol, left, right))
        return Cells(np.where(left.missing() | right.missing(), np.nan, holds), "logical")
    raise ValueError(f"a term has no operator {symbol}")


def _computed(function: np.ufunc, symbol: str, *operands: Cells) -> Cells:
    for operand in operands:
        _numbers(operand, symbol)
    return as_column(Vector.of(computed(function, [operand.plain() for operand in operands])))


def _numbers(column: Cells, symbol: str) -> NDArray[np.float64]:
    if column.kind in TEXT_KINDS:
        raise TypeError(
            f"{symbol} needs numbers, not text such as {shown(column.texts()[:1].tolist())}"
        )
    return column.values


def _comparable(symbol: str, left: Cells, right: Cells) -> tuple[NDArray[Any], NDArray[Any]]:
    if left.kind not in TEXT_KINDS and right.kind not in TEXT_KINDS:
        return left.values, right.values
    if symbol in ("==", "!="):
        return left.texts(), right.texts()
    if not (left.ordered or right.ordered):
        return _numbers(left, symbol), _numbers(right, symbol)
    levels = left.levels if left.ordered else right.levels
    return _ranks(left, levels), _ranks(right, levels)


def _ranks(column: Cells, levels: tuple[str, ...]) -> NDArray[np.int32]:
    factor = column.as_factor()
    if unknown := [label for label in factor.levels if label not in levels]:
        raise ValueError(f"{unknown[0]!r} is not one of the levels {shown(list(levels))}")
    return recoded(factor.values, [levels.index(label) for label in factor.levels])


def _range(start: Cells, stop: Cells) -> Cells:
    if len(start) != 1 or len(stop) != 1:
        raise ValueError("inside a function, : needs one number on each side")
    first, last = _numbers(start, ":")[0], _numbers(stop, ":")[0]
    FORMULA_RANGE.check(abs(last - first), "the range")
    return as_column(base.seq(first, last))
