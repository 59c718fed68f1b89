"""What all of rstyle's values share: R's operators and R's brackets."""

import datetime
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np

# pandas leaves an operator to the other operand if that has a higher priority than a DataFrame's.
ABOVE_PANDAS = 5000

Convert = TypeVar("Convert", bound=Callable[[Any], Any])

_R_FORMS: dict[type, Callable[[Any], Any]] = {}


def r_form_of(*types: type) -> Callable[[Convert], Convert]:
    """Register the function that gives R's operators to values of exactly these types."""

    def register(convert: Convert) -> Convert:
        _R_FORMS.update(dict.fromkeys(types, convert))
        return convert

    return register


def r_value(x: Any) -> Any:
    """`x` as rstyle returns it: with R's operators, unless it is a data frame or None."""
    convert = _R_FORMS.get(type(x))
    return x if convert is None else convert(x)


def operator_method(function: np.ufunc, *, reflected: bool = False) -> Callable[..., Any]:
    """The special method, such as `__add__`, that applies `function` by R's rules."""

    def method(self: "Value", *other: object) -> Any:
        if other and not self._takes(other[0], function):
            return NotImplemented
        return Value._operate(function, (*other, self) if reflected else (self, *other))

    return method


class Value:
    """The base of vectors, factors, matrices, lists, single values and predictions.

    Operators and brackets build values of every class, so their modules come after the classes',
    and the package's ``__init__`` attaches them.

    Attributes:
        rloc: R's `x[i]` and `x[i, j]`, for reading and assignment.
        r: R's `x$name`, as `x.r.name`, and `x[[k]]`, as `x.r[k]`.
    """

    __slots__ = ()

    _operate: ClassVar[Callable[[np.ufunc, Sequence[Any]], Any]]
    rloc: Any
    r: Any

    def _takes(self, other: object, function: np.ufunc) -> bool:
        """Whether `other` holds data, and has not asked numpy to leave operators to it."""
        if other is None or isinstance(other, int | float | str | Value):
            return True
        holds_data = hasattr(other, "__len__") or hasattr(other, "dtype") or _is_time(other)
        return holds_data and getattr(other, "__array_ufunc__", True) is not None

    __neg__ = operator_method(np.negative)
    __pos__ = operator_method(np.positive)
    __abs__ = operator_method(np.absolute)
    __invert__ = operator_method(np.invert)
    __eq__ = operator_method(np.equal)
    __ne__ = operator_method(np.not_equal)
    __lt__ = operator_method(np.less)
    __le__ = operator_method(np.less_equal)
    __gt__ = operator_method(np.greater)
    __ge__ = operator_method(np.greater_equal)
    __add__ = operator_method(np.add)
    __radd__ = operator_method(np.add, reflected=True)
    __sub__ = operator_method(np.subtract)
    __rsub__ = operator_method(np.subtract, reflected=True)
    __mul__ = operator_method(np.multiply)
    __rmul__ = operator_method(np.multiply, reflected=True)
    __truediv__ = operator_method(np.divide)
    __rtruediv__ = operator_method(np.divide, reflected=True)
    __floordiv__ = operator_method(np.floor_divide)
    __rfloordiv__ = operator_method(np.floor_divide, reflected=True)
    __mod__ = operator_method(np.remainder)
    __rmod__ = operator_method(np.remainder, reflected=True)
    __pow__ = operator_method(np.power)
    __rpow__ = operator_method(np.power, reflected=True)
    __matmul__ = operator_method(np.matmul)
    __rmatmul__ = operator_method(np.matmul, reflected=True)
    __and__ = operator_method(np.bitwise_and)
    __rand__ = operator_method(np.bitwise_and, reflected=True)
    __or__ = operator_method(np.bitwise_or)
    __ror__ = operator_method(np.bitwise_or, reflected=True)
    __xor__ = operator_method(np.bitwise_xor)
    __rxor__ = operator_method(np.bitwise_xor, reflected=True)


def _is_time(x: object) -> bool:
    return isinstance(x, datetime.date | datetime.timedelta)
