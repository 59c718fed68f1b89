"""How an array of rstyle's answers the protocols of Python, numpy and pandas."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike

from rstyle.values.cells import Array, Cells
from rstyle.values.protocols import ABOVE_PANDAS, Value
from rstyle.values.scalars import NOT_A_CONDITION, NOT_FROM_ZERO, scalars_from

_NUMPY_ATTRIBUTES = frozenset(
    [
        *("all", "any", "argmax", "argmin", "argsort", "astype", "clip", "cumsum", "flatten"),
        *("item", "nonzero", "ravel", "repeat", "reshape", "squeeze", "take", "tolist", "trace"),
        *("diagonal", "dot"),
    ]
)
_OFFERED = (
    "r", "rloc", "names", "dimnames", "rownames", "colnames", "values", "shape", "copy",
    "to_numpy", "to_pandas",
)  # fmt: skip


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "ArrayProtocols", axis: int | None = None, **options: Any) -> Any:
        """Summarise the cells as pandas does, skipping missing values. Axes count from 0."""
        return function(self.values, axis=axis, **options)

    return method


class ArrayProtocols(Value):
    """The methods of an array that need nothing but its `cells`.

    Attributes:
        are_positions: Whether the values are known to be positions that count from 1.
        as_condition: An answer for `if`, where Python's libraries need one and R has none.
    """

    __pandas_priority__ = ABOVE_PANDAS
    are_positions = False
    as_condition: bool | None = None

    @property
    def cells(self) -> Cells:
        raise NotImplementedError

    @property
    def values(self) -> Array:
        """The cells as a plain array: bool, int64, float64, or objects for text."""
        return self.cells.values

    def as_key(self) -> Array:
        """The values for Python's brackets, in which a mask selects where it is True."""
        cells = self.cells
        return cells.values == 1 if cells.kind == "logical" else cells.values

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        cells = self.cells.compact() if self.cells.kind == "logical" else self.cells
        if dtype is None and cells.kind == "logical" and cells.values.dtype != bool:
            # As floats they would be numbers to pandas, and NA would be True to numpy.
            return np.where(cells.missing(), np.array(None), cells.values == 1)
        return cells.values.astype(dtype or cells.values.dtype, copy=bool(copy))

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Any, **more: Any) -> Any:
        if method == "__call__" and not more and function.nout == 1:
            return Value._operate(function, operands)
        plain = {name: _plain(option) for name, option in more.items()}
        return getattr(function, method)(*_plain(operands), **plain)

    def __call__(self, *given: object, **options: object) -> Any:
        """Give pandas a plain array in `d[mask]`: it calls any key that can be called."""
        if len(given) != 1 or not isinstance(given[0], pd.Series | pd.DataFrame) or options:
            raise TypeError(
                f"a {type(self).__name__} is not a function. Python has one namespace for both: if "
                "a variable has taken a function's name, rename it, as in table_ = table(a, b). "
                "pandas' groupby() needs x.values, and its map() x.to_pandas()"
            )
        return _NotForIloc(self.values, given[0]) if self.are_positions else self.as_key()

    def __getattr__(self, name: str) -> Any:
        if name in _NUMPY_ATTRIBUTES:
            return getattr(self.values, name)
        raise AttributeError(f"a {type(self).__name__} has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        """What Tab offers."""
        return [*_OFFERED, *_NUMPY_ATTRIBUTES]

    def to_numpy(self, dtype: DTypeLike | None = None) -> Array:
        """The cells as a plain array."""
        return self.__array__(dtype)

    def __iter__(self) -> Iterator[Any]:
        return scalars_from(self.cells.flat())

    def __reversed__(self) -> Iterator[Any]:
        return iter([*self][::-1])

    def __contains__(self, value: object) -> bool:
        return value in self.values.ravel().tolist()

    def __bool__(self) -> bool:
        if self.as_condition is not None:
            return self.as_condition
        if not (size := self.values.size):
            raise ValueError("argument is of length zero: a condition needs one value")
        if size > 1:
            raise ValueError("the condition has length > 1; use any() or all()")
        cell = self.values.item()
        if pd.isna(cell):
            raise ValueError(NOT_A_CONDITION)
        if isinstance(cell, str):
            raise TypeError("a condition must be True or False, not text; see as_logical()")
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

    def _only_cell(self, purpose: str) -> Any:
        if self.values.size != 1:
            raise ValueError(f"{purpose} needs one value, not {self.values.size}")
        return self.values.item()

    sum = _reduction(np.nansum)
    prod = _reduction(np.nanprod)
    mean = _reduction(np.nanmean)
    min = _reduction(np.nanmin)
    max = _reduction(np.nanmax)


class _NotForIloc:
    """R's positions on their way into pandas, which has not said what it wants them for.

    They make a sound column for `assign`, and sound labels for `.loc` while the rows are numbered
    from 1. `.iloc` gives itself away by asking for them as numpy's indices.
    """

    def __init__(self, positions: Array, indexed: pd.Series | pd.DataFrame) -> None:
        may_be_column = indexed.ndim == 2 and len(positions) == len(indexed)
        if not (may_be_column or indexed.index.equals(pd.RangeIndex(1, len(indexed) + 1))):
            raise TypeError(NOT_FROM_ZERO)
        self._positions = positions

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if dtype is not None and np.dtype(dtype) == np.intp:
            raise TypeError(NOT_FROM_ZERO)
        return self._positions.astype(dtype or self._positions.dtype)

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[int]:
        return map(int, self._positions)


def _plain(item: Any) -> Any:
    if isinstance(item, tuple):
        return tuple(map(_plain, item))
    return item.values if isinstance(item, ArrayProtocols) else item
