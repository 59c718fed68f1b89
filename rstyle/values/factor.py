"""A factor that has no index."""

from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from rstyle.formatting.printable import Printable
from rstyle.formatting.vectors import factor_text
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.labels import Labels, index_of
from rstyle.values.marks import mark_names
from rstyle.values.scalars import plain_scalar

if TYPE_CHECKING:
    from rstyle.values.bracket.arrays import FactorBracket


class Factor(Printable, pd.Categorical):  # type: ignore[misc]
    """A pandas Categorical that has `.rloc` and prints as R's factor.

    `factor`, `cut` and the like return one when their input has no index. A Series would need an
    invented one, and `d["y"] = factor(x)` would then match rows by that instead of by position.

    Examples:
        >>> Factor(["b", "a", "b"]).rloc[-1]
        [1] a b
        Levels: a b
    """

    names: Labels = None

    @classmethod
    def of(cls, column: Cells, names: Labels = None) -> Self:
        """A factor `Cells` as a Categorical of its labels."""
        dtype = pd.CategoricalDtype(pd.Index(column.levels, dtype=str), column.ordered)
        factor: Self = cls.from_codes(column.values, dtype=dtype, validate=False)
        factor.names = names
        return factor

    @property
    def rloc(self) -> "FactorBracket":
        """R's bracket, for reading and assignment."""
        # The bracket builds factors, so its module comes after this one.
        from rstyle.values.bracket.arrays import FactorBracket

        return FactorBracket(self)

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


class Level(str):
    """One cell of a factor: its label, which remembers the levels for printing and `as_numeric`."""

    __slots__ = ("_dtype",)

    _dtype: pd.CategoricalDtype

    def __new__(cls, label: str, dtype: pd.CategoricalDtype) -> Self:
        level = super().__new__(cls, label)
        level._dtype = dtype
        return level

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    def as_factor(self) -> Factor:
        """The factor of this one value."""
        return Factor([str(self)], dtype=self._dtype)


def cell_at(array: Any, position: int) -> Any:
    """A cell of an array of pandas' as a `plain_scalar`, or a factor's as a `Level`."""
    cell = array[position]
    is_level = isinstance(cell, str) and isinstance(array, pd.Categorical)
    return Level(cell, array.dtype) if is_level else plain_scalar(cell)
