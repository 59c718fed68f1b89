"""How an array of rstyle's answers Python's operators, and numpy's and pandas' protocols."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike

from rstyle.values.cells import Array

_PANDAS_PRIORITY = 5000  # Above a DataFrame's.
_NUMPY_ATTRIBUTES = frozenset(
    [
        *("all", "any", "argmax", "argmin", "argsort", "astype", "clip", "cumsum", "flatten"),
        *("item", "nonzero", "ravel", "repeat", "reshape", "squeeze", "take", "tolist", "trace"),
        *("diagonal", "dot"),
    ]
)


def _operator(function: np.ufunc, *, reflected: bool = False) -> Callable[..., Any]:
    def method(self: "ArrayProtocols", *other: object) -> Any:
        if other and not _is_operand(other[0]):
            return NotImplemented
        operands = (*other, self) if reflected else (self, *other)
        return self.__array_ufunc__(function, "__call__", *operands)

    return method


def _is_operand(other: object) -> bool:
    """Whether `other` holds data, and has not asked numpy to leave operators to it."""
    if isinstance(other, int | float | str | ArrayProtocols):
        return True
    holds_data = pd.api.types.is_scalar(other) or pd.api.types.is_list_like(other)
    return holds_data and getattr(other, "__array_ufunc__", True) is not None


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "ArrayProtocols", axis: int | None = None, **options: Any) -> Any:
        """Summarise the cells as pandas does, skipping missing values. Axes count from 0."""
        return function(self.values, axis=axis, **options)

    return method


class ArrayProtocols:
    """The methods of an array that need nothing but its `values`."""

    __slots__ = ()

    @property
    def values(self) -> Array:
        raise NotImplementedError

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return self.values.astype(dtype or self.values.dtype, copy=bool(copy))

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Any, **more: Any) -> Any:
        # The operators build arrays, so their module comes after this one.
        from rstyle.values.operators import operate

        if method == "__call__" and not more and function.nout == 1:
            return operate(function, operands)
        plain = {name: _plain(option) for name, option in more.items()}
        return getattr(function, method)(*_plain(operands), **plain)

    @property
    def __pandas_priority__(self) -> int:
        """Ask pandas to leave an operation to us, except in its `+=`, which cannot."""
        frame = inspect.currentframe()
        for _ in range(2):
            frame = frame and frame.f_back
        return 0 if frame and frame.f_code.co_name == "_inplace_method" else _PANDAS_PRIORITY

    def __call__(self, *indexed: object, **options: object) -> Array:
        """Give pandas a plain array in `d[mask]`: it calls any key that can be called."""
        if len(indexed) == 1 and isinstance(indexed[0], pd.Series | pd.DataFrame) and not options:
            return self.values
        raise TypeError(
            f"a {type(self).__name__} is not a function. Python has one namespace for both: if a "
            "variable has taken a function's name, rename it, as in table_ = table(a, b). pandas' "
            "groupby() needs x.values, and its map() x.to_pandas()"
        )

    def __getattr__(self, name: str) -> Any:
        if name in _NUMPY_ATTRIBUTES:
            return getattr(self.values, name)
        raise AttributeError(f"a {type(self).__name__} has no attribute {name!r}")

    def to_numpy(self, dtype: DTypeLike | None = None) -> Array:
        """The cells as a plain array."""
        return self.__array__(dtype)

    def __iter__(self) -> Iterator[Any]:
        cells: list[Any] = self.values.ravel(order="F").tolist()
        return iter(cells)

    def __reversed__(self) -> Iterator[Any]:
        return iter([*self][::-1])

    def __bool__(self) -> bool:
        cell = self._only_cell("a condition", "; use any() or all()")
        if pd.isna(cell):
            raise ValueError("a condition must be True or False, not NA")
        return bool(cell)

    def __int__(self) -> int:
        return int(self._only_cell("int()"))

    def __float__(self) -> float:
        return float(self._only_cell("float()"))

    def __trunc__(self) -> int:
        return int(self)

    def __index__(self) -> int:
        values = self.values
        if values.size != 1 or values.dtype.kind not in "if" or not float(self).is_integer():
            raise TypeError(f"a {type(self).__name__} is an index only if it holds one integer")
        return int(self)

    def __format__(self, specification: str) -> str:
        if not specification:
            return str(self)
        return format(self._only_cell("a format such as .2f"), specification)

    def _only_cell(self, purpose: str, advice: str = "") -> Any:
        if self.values.size != 1:
            raise ValueError(f"{purpose} needs one value, not {self.values.size}{advice}")
        return self.values.item()

    sum = _reduction(np.nansum)
    prod = _reduction(np.nanprod)
    mean = _reduction(np.nanmean)
    min = _reduction(np.nanmin)
    max = _reduction(np.nanmax)

    __neg__ = _operator(np.negative)
    __pos__ = _operator(np.positive)
    __abs__ = _operator(np.absolute)
    __invert__ = _operator(np.invert)
    __eq__ = _operator(np.equal)
    __ne__ = _operator(np.not_equal)
    __lt__ = _operator(np.less)
    __le__ = _operator(np.less_equal)
    __gt__ = _operator(np.greater)
    __ge__ = _operator(np.greater_equal)
    __add__ = _operator(np.add)
    __radd__ = _operator(np.add, reflected=True)
    __sub__ = _operator(np.subtract)
    __rsub__ = _operator(np.subtract, reflected=True)
    __mul__ = _operator(np.multiply)
    __rmul__ = _operator(np.multiply, reflected=True)
    __truediv__ = _operator(np.divide)
    __rtruediv__ = _operator(np.divide, reflected=True)
    __floordiv__ = _operator(np.floor_divide)
    __rfloordiv__ = _operator(np.floor_divide, reflected=True)
    __mod__ = _operator(np.remainder)
    __rmod__ = _operator(np.remainder, reflected=True)
    __pow__ = _operator(np.power)
    __rpow__ = _operator(np.power, reflected=True)
    __matmul__ = _operator(np.matmul)
    __rmatmul__ = _operator(np.matmul, reflected=True)
    __and__ = _operator(np.bitwise_and)
    __rand__ = _operator(np.bitwise_and, reflected=True)
    __or__ = _operator(np.bitwise_or)
    __ror__ = _operator(np.bitwise_or, reflected=True)
    __xor__ = _operator(np.bitwise_xor)
    __rxor__ = _operator(np.bitwise_xor, reflected=True)


def _plain(item: Any) -> Any:
    if isinstance(item, tuple):
        return tuple(map(_plain, item))
    return item.values if isinstance(item, ArrayProtocols) else item
