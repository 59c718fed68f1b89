"""Single values: Python's numbers and strings, with R's operators.

Python's own int and float stand for R's doubles, as R's literals do.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn, Self, cast

import numpy as np
import pandas as pd

from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import (
    DTYPE_KINDS,
    LARGEST_EXACT_INTEGER,
    LARGEST_R_INTEGER,
    Cells,
    Kind,
    character_cells,
    widest_kind,
)
from rstyle.values.protocols import Value, operator_method, r_form_of, r_value

NOT_A_CONDITION = "missing value where TRUE/FALSE needed: a condition cannot be NA"
NOT_FROM_ZERO = (
    "these positions count from 1, as R's do, but Python's [] and .iloc count from 0: "
    "use .rloc, as in x.rloc[i] or d.rloc[i, ]"
)
_COMPARISONS = (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal)


class Scalar(Value):
    """One value of one of R's types. It never changes, and is no container to Python.

    Attributes:
        kind: R's type.
        names: Its one name, if it was picked from a vector with names.
    """

    kind: Kind
    names: tuple[str | None] | None = None

    def duplicate(self) -> Self:
        """An equal value that is another object, without the name."""
        return type(self)(self)  # type: ignore[call-arg]

    def named(self, names: Any) -> Self:
        """This value under the one name in `names`, or under none."""
        if names == self.names:
            return self
        value = self.duplicate()
        value.names = names
        return value

    def __r_cells__(self) -> Cells:
        return cast(Cells, joined_scalars([self]))

    def _takes(self, other: object, function: np.ufunc) -> bool:
        """Containers apply their own rules, and plain text keeps Python's `"-" * n`."""
        return _is_single(other) and (function in _COMPARISONS or not isinstance(other, str))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled as Python's own value, so that saved models hold none of these classes."""
        plain = str(self) if isinstance(self, str) else self.real  # type: ignore[attr-defined]
        return bool if type(self) is Logical else type(plain), (plain,)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _is_single(x: object) -> bool:
    return x is None or isinstance(x, int | float | str | np.number | np.bool_)


def _quick(
    calculate: Callable[[Any, Any], Any], function: np.ufunc, *, reflected: bool = False
) -> Callable[..., Any]:
    """An operator that spares loops the cost of arrays, wherever Python's answer is R's."""
    general = operator_method(function, reflected=reflected)

    def method(self: Any, other: Any) -> Any:
        other_type = type(other)
        is_bare = other_type in _PLAIN_NUMBERS or (other_type in _NUMBERS and not other.names)
        if not is_bare or self.names:
            return general(self, other)
        try:  # `real` is the plain number, without these operators.
            x, y = (other.real, self.real) if reflected else (self.real, other.real)
            result = calculate(x, y)
        except (ArithmeticError, ValueError):
            return general(self, other)
        if type(result) is float:
            if result == result:
                return Double(result)
        elif type(result) is bool:
            if x == x and y == y:
                return _TRUE if result else _FALSE
        elif other_type in _INTEGERS and type(self) in _INTEGERS:
            if -LARGEST_R_INTEGER <= result <= LARGEST_R_INTEGER:
                return Integer(result)
        elif abs(result) <= LARGEST_EXACT_INTEGER and (result or (x >= 0 and y >= 0)):
            return Whole(result)  # Any other zero may be -0, which no int is.
        return general(self, other)

    return method


def of_numbers(calculate: Callable[..., Any], *given: Any, keeps_integers: bool = False) -> Any:
    """`calculate` of single numbers, for loops to be quick. None if arrays must do the work.

    They must for anything with a name, for NA and NaN, and wherever Python raises.
    """
    numbers, are_integers = [], keeps_integers
    for x in given:
        x_type = type(x)
        is_bare = x_type in _PLAIN_NUMBERS or (x_type in _NUMBERS and not x.names)
        if not is_bare or math.isnan(x):
            return None
        numbers.append(+x.real)
        are_integers = are_integers and x_type in _INTEGERS
    try:
        result = calculate(*numbers) if numbers else None
    except (ArithmeticError, ValueError):
        return None
    if type(result) is int:
        return Integer(result) if are_integers else _whole(result)
    return None if result is None else Double(result)


def _power(base: float, exponent: float) -> float:
    if not math.isfinite(base + exponent):
        raise ValueError  # R has rules of its own.
    return float(base * base) if exponent == 2 else math.pow(base, exponent)


def _quotient(x: float, y: float) -> float:
    return x // y + 0  # R's is never -0.


def _remainder(x: float, y: float) -> float:
    if y % 1 or (result := x % y) == y:
        raise ValueError  # R's last digits come from extended precision.
    return result + 0  # Python's zero has the sign of y, and R's has none.


def _both(x: float, y: float) -> bool:
    return bool(x and y)


def _either(x: float, y: float) -> bool:
    return bool(x or y)


class Number(Scalar):
    """A number or a truth value."""

    __eq__ = _quick(operator.eq, np.equal)
    __ne__ = _quick(operator.ne, np.not_equal)
    __lt__ = _quick(operator.lt, np.less)
    __le__ = _quick(operator.le, np.less_equal)
    __gt__ = _quick(operator.gt, np.greater)
    __ge__ = _quick(operator.ge, np.greater_equal)
    __add__ = _quick(operator.add, np.add)
    __radd__ = _quick(operator.add, np.add, reflected=True)
    __sub__ = _quick(operator.sub, np.subtract)
    __rsub__ = _quick(operator.sub, np.subtract, reflected=True)
    __mul__ = _quick(operator.mul, np.multiply)
    __rmul__ = _quick(operator.mul, np.multiply, reflected=True)
    __truediv__ = _quick(operator.truediv, np.divide)
    __rtruediv__ = _quick(operator.truediv, np.divide, reflected=True)
    __floordiv__ = _quick(_quotient, np.floor_divide)
    __rfloordiv__ = _quick(_quotient, np.floor_divide, reflected=True)
    __mod__ = _quick(_remainder, np.remainder)
    __rmod__ = _quick(_remainder, np.remainder, reflected=True)
    __pow__ = _quick(_power, np.power)
    __rpow__ = _quick(_power, np.power, reflected=True)
    __and__ = _quick(_both, np.bitwise_and)
    __rand__ = _quick(_both, np.bitwise_and, reflected=True)
    __or__ = _quick(_either, np.bitwise_or)
    __ror__ = _quick(_either, np.bitwise_or, reflected=True)

    def __neg__(self) -> Any:
        return self * _MINUS_ONE

    def __abs__(self) -> Any:
        return self * (_MINUS_ONE if math.copysign(1, self) < 0 else _TRUE)  # type: ignore[arg-type]

    def __invert__(self) -> Any:
        if self.kind == "character":
            raise TypeError("the operand of ~ cannot be text")
        return self == 0


class Double(Number, float):
    """R's double, which may be NA or NaN."""

    kind: Kind = "double"
    __hash__ = float.__hash__

    def __bool__(self) -> bool:
        if math.isnan(self):
            raise ValueError(NOT_A_CONDITION)
        return self.real != 0

    def __repr__(self) -> str:
        if math.isnan(self):
            return "NaN" if is_undefined(self) else "NA"
        return repr(self.real)


class Whole(Number, int):
    """R's double with a whole value, such as `nrow(d) - 1`, which Python can count with."""

    kind = "double"
    __hash__ = int.__hash__


class Integer(Number, int):
    """R's integer: `Integer(5)` is `5L`. Python's own 5 is a double, as it is in R.

    Examples:
        >>> rprint(c(Integer(100000)))
        [1] 100000
    """

    kind = "integer"
    __hash__ = int.__hash__


class Position(Integer):
    """A position that counts from 1, and so must not go into Python's brackets."""

    def __call__(self, indexed: object) -> NoReturn:
        """pandas calls any key that can be called."""
        raise TypeError(NOT_FROM_ZERO)


class Logical(Number, int):
    """TRUE or FALSE. Unlike on Python's own, `~` on it means "not"."""

    kind = "logical"
    __hash__ = int.__hash__

    def __repr__(self) -> str:
        return repr(bool(self))


class Missing(Double):
    """NA of a type other than double. It is a NaN, so numpy and pandas take it for missing too."""

    as_condition: bool | None = None  # An answer for `if`, where Python's libraries need one.

    def __new__(cls, kind: Kind = "logical") -> Self:
        missing = super().__new__(cls, "nan")
        missing.kind = kind
        return missing

    def duplicate(self) -> Self:
        return type(self)(self.kind)

    def __bool__(self) -> bool:
        return super().__bool__() if self.as_condition is None else self.as_condition


class Text(Scalar, str):
    """One of R's strings. `+` joins it to another, as in Python; other operators are R's."""

    kind: Kind = "character"
    __hash__ = str.__hash__

    def _takes(self, other: object, function: np.ufunc) -> bool:
        return _is_single(other)

    def __add__(self, other: object) -> Any:
        if isinstance(other, Text):
            differs_from_r("R's + does not join text; see paste0()")
        return str.__add__(self, other) if isinstance(other, str) else super().__add__(other)

    def __radd__(self, other: object) -> Any:
        return str.__add__(other, self) if isinstance(other, str) else super().__radd__(other)

    def __eq__(self, other: object) -> Any:
        if type(other) is str and not self.names:
            return _TRUE if str.__eq__(self, other) else _FALSE
        return super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        equal = self.__eq__(other)
        return ~equal if isinstance(equal, Number) else super().__ne__(other)


_TRUE, _FALSE, _MINUS_ONE = Logical(True), Logical(False), Integer(-1)
_PLAIN_NUMBERS = frozenset([int, float, bool])
_NUMBERS: frozenset[type[Number]] = frozenset([Double, Whole, Integer, Position, Logical])
_INTEGERS = frozenset([bool, Integer, Position, Logical])
_KINDS: dict[type, Kind] = {int: "double", float: "double", bool: "logical"}
_KINDS |= {np.float64: "double", np.int64: "integer", np.bool_: "logical"}
_KINDS |= {number: number.kind for number in _NUMBERS}

NA = Missing("logical")
NA_integer_ = Missing("integer")
NA_real_ = Double("nan")
NA_character_ = Missing("character")

r_form_of(float, np.float64, np.float32)(Double)
r_form_of(np.int64, np.int32)(Integer)
r_form_of(str, np.str_)(Text)


@r_form_of(int)
def _whole(number: int) -> Scalar:
    return Whole(number) if abs(number) <= LARGEST_EXACT_INTEGER else Double(number)


@r_form_of(bool, np.bool_)
def logical_of(truth: object) -> Logical:
    """Python's or numpy's truth value as R's."""
    return _TRUE if truth else _FALSE


# By R's type and numpy's, for arrays in which no cell needs a look.
_SCALAR_TYPES: dict[tuple[str, str], Callable[[Any], Scalar]] = {
    ("double", "f"): Double,
    ("double", "i"): Whole,
    ("integer", "i"): Integer,
    ("logical", "b"): (_FALSE, _TRUE).__getitem__,
}


def scalar_from(cell: Any, kind: Kind) -> Any:
    """One of the Python values that an array of R's type `kind` holds, as a `Scalar`."""
    if kind == "double":
        return Double(cell) if type(cell) is float else _whole(cell)
    if cell is None or cell != cell:
        return Missing(kind)
    if kind == "character":
        return Text(cell)
    return Integer(cell) if kind == "integer" else logical_of(cell)


def scalars_from(cells: Cells) -> Iterator[Any]:
    """Each of flat cells as a `Scalar`."""
    values = cells.values.tolist()
    if scalar_type := _SCALAR_TYPES.get((cells.kind, cells.values.dtype.kind)):
        return map(scalar_type, values)
    return (scalar_from(value, cells.kind) for value in values)


def joined_scalars(items: Sequence[Any]) -> Cells | None:
    """Single numbers, or single strings, as cells of their common type. Otherwise None."""
    types = set(map(type, items))
    if types and types <= {str, Text}:
        return character_cells(list(map(str, items)))
    kinds = {_KINDS.get(each) for each in types - {Missing}}
    if Missing in types:
        kinds |= {item.kind for item in items if type(item) is Missing}
    if None in kinds:
        return None
    if "character" in kinds:
        return character_cells([None] * len(items)) if types == {Missing} else None
    kind = widest_kind(kinds)  # type: ignore[arg-type]
    numbers = np.array(items, dtype=np.float64)
    are_ints = kind == "double" and all(issubclass(each, int | np.integer) for each in types)
    if are_ints and np.abs(numbers).max() <= LARGEST_EXACT_INTEGER:
        return Cells(numbers.astype(np.int64), kind)
    return Cells(numbers, kind).compact()


def cell_at(array: Any, position: int) -> Any:
    """A cell of one of pandas' arrays, other than a factor, by its position from 0."""
    cell, kind = array[position], DTYPE_KINDS.get(array.dtype.kind)
    if cell is None or cell is pd.NA or (kind is None and cell is not pd.NaT and pd.isna(cell)):
        return NA_real_ if kind == "double" else Missing(kind or "character")
    return scalar_from(float(cell) if kind == "double" else cell, kind) if kind else r_value(cell)
