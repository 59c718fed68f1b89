"""A factor that has no index."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.formatting.printable import Printable
from rstyle.formatting.vectors import factor_text
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.labels import Labels, index_of
from rstyle.values.marks import mark_names
from rstyle.values.protocols import ABOVE_PANDAS, Value
from rstyle.values.scalars import Scalar, Text, scalars_from


def _comparison(name: str) -> Callable[..., Any]:
    def method(self: "Factor", other: object) -> Any:
        return getattr(Value if self._follows_r else pd.Categorical, name)(self, other)

    return method


class Factor(Value, Printable, pd.Categorical):  # type: ignore[misc]
    """A pandas Categorical with the operators, the brackets and the printout of R's factor.

    `factor`, `cut` and the like return one when their input has no index. A Series would need an
    invented one, and `d["y"] = factor(x)` would then match rows by that instead of by position.

    Examples:
        >>> Factor(["b", "a", "b"]).rloc[-1]
        [1] a b
        Levels: a b
    """

    names: Labels = None
    attributes: Mapping[str, Any] = MappingProxyType({})
    # pandas keeps a copy of a factor as a column, and that must compare as pandas' columns do. So
    # only the factors that rstyle or the user made follow R, and none that pandas derives.
    _follows_r = False

    __eq__ = _comparison("__eq__")
    __ne__ = _comparison("__ne__")
    __lt__ = _comparison("__lt__")
    __le__ = _comparison("__le__")
    __gt__ = _comparison("__gt__")
    __ge__ = _comparison("__ge__")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._follows_r = True

    @classmethod
    def of(cls, column: Cells, names: Labels = None) -> Self:
        """A factor `Cells` as a Categorical of its labels."""
        dtype = pd.CategoricalDtype(pd.Index(column.levels, dtype=str), column.ordered)
        factor: Self = cls.from_codes(column.values, dtype=dtype, validate=False)
        factor.names, factor._follows_r = names, True
        return factor

    @property
    def __pandas_priority__(self) -> int:
        return ABOVE_PANDAS if self._follows_r else int(pd.Categorical.__pandas_priority__)

    def copy(self, order: str = "C") -> Self:
        """A copy with the same names, and pandas' comparisons; `copy_of` keeps R's."""
        factor: Self = super().copy(order)
        factor.names = self.names
        return factor

    def __copy__(self) -> Self:
        factor = self.copy()
        factor._follows_r, factor.attributes = True, self.attributes
        return factor

    def __bool__(self) -> bool:
        if self._follows_r:
            return bool(Vector.of(as_column(self).plain(factor_codes=True)))
        return len(self) > 0

    def __iter__(self) -> Any:
        """As in R's `for`, the labels."""
        return scalars_from(as_column(self).plain()) if self._follows_r else super().__iter__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Factor.of, (as_column(self), self.names)

    @property
    def cat(self) -> Any:
        """The accessor of the categorical Series with these values."""
        return self.to_pandas().cat

    def to_pandas(self) -> pd.Series:
        """A categorical Series, with R's names or else 1 to n as its index."""
        series = pd.Series(pd.Categorical(self, copy=True), index_of(self.names, len(self)))
        return mark_names(series, self.names is not None)

    def __str__(self) -> str:
        column = as_column(self)
        return factor_text(column.values, column.levels, column.ordered, self.names)


class Level(Text):
    """One cell of a factor. To Python it is its label, and to rstyle a factor of one value."""

    kind = "factor"
    _dtype: pd.CategoricalDtype

    def __new__(cls, label: str, dtype: pd.CategoricalDtype) -> Self:
        level = super().__new__(cls, label)
        level._dtype = dtype
        return level

    def __add__(self, other: object) -> Any:
        return (Scalar if isinstance(other, Level) else Text).__add__(self, other)

    def duplicate(self) -> Self:
        return type(self)(self, self._dtype)

    def __r_cells__(self) -> Cells:
        return as_column(pd.Categorical([str(self)], dtype=self._dtype))


def level_at(factor: pd.Categorical, position: int, names: Labels = None) -> Any:
    """A factor's cell by its position from 0. Only a `Factor` can hold a missing one."""
    code = factor.codes[position] if position >= 0 else -1
    if code >= 0 and isinstance(label := factor.categories[code], str):
        return Level(label, factor.dtype).named(names)
    ours = Factor.of(as_column(factor).with_values(np.array([code])), names)
    return ours if code < 0 else level_at(ours, 0, names)
