"""Predictions as pandas' objects with R's operators, marked with the shape that they have in R."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.runtime.saving import State
from rstyle.values.cells import Cells
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.marks import mark_matrix, mark_names, mark_row_names, mark_unordered


@dataclass(frozen=True)
class Classes:
    """The classes of a response, so that predictions compare equal to the user's own column.

    Attributes:
        levels: The labels, as R prints them.
        categories: The user's values behind them: text, numbers, True and False.
        ordered: Whether the user's column is an ordered Categorical.
    """

    levels: tuple[str, ...]
    categories: tuple[Any, ...]
    ordered: bool = False

    @classmethod
    def of(cls, factor: Cells) -> Self:
        """The classes of a factor; use `Cells.as_factor` first on any other response."""
        return cls(factor.levels, factor.categories, factor.ordered)

    def categorical(self, codes: NDArray[np.integer]) -> Any:
        """pandas' array of the classes with these codes, and NA for -1."""
        return pd.Categorical.from_codes(codes, dtype=self._dtype, validate=False)

    def predictions(self, codes: NDArray[np.integer], index: pd.Index, *, named: bool) -> RSeries:
        """A categorical Series from codes (-1 for NA). `named` is whether R's has names."""
        series = row_series(self.categorical(codes), index, named=named)
        return mark_unordered(series) if self.ordered else series

    def probabilities(self, values: NDArray[np.float64], index: pd.Index, *, named: bool) -> RFrame:
        """A DataFrame with a column for each class, which prints as R's matrix."""
        return row_matrix(values, index, self._columns.view(), named=named)

    @cached_property
    def _dtype(self) -> pd.CategoricalDtype:
        return _dtype_of(self.ordered, *self.categories)

    @cached_property
    def _columns(self) -> pd.Index:
        return pd.Index(self.levels)

    def to_state(self) -> State:
        """Plain data, for a saved model."""
        categories = list(map(_plain, self.categories, self.levels))
        return {"levels": self.levels, "categories": categories, "ordered": self.ordered}

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The classes that `to_state` described."""
        return cls(state["levels"], tuple(map(_restored, state["categories"])), state["ordered"])


@lru_cache(maxsize=16, typed=True)
def _dtype_of(ordered: bool, *categories: object) -> pd.CategoricalDtype:
    """Kept, since making one takes longer than a small fit and its prediction."""
    return pd.CategoricalDtype(list(categories), ordered)


def row_series(values: Any, index: pd.Index, *, named: bool = True) -> RSeries:
    """A value for each row. `named` is whether R's vector has the rows' names."""
    return mark_row_names(mark_names(RSeries(values, index, copy=False), named))


def row_matrix(values: Any, index: pd.Index, columns: Any, *, named: bool = True) -> RFrame:
    """Several values for each row, as a DataFrame that is a matrix in R."""
    return mark_row_names(mark_matrix(RFrame(values, index, columns, copy=False), row_names=named))


def _plain(category: object, label: str) -> object:
    if isinstance(category, pd.Interval):  # What pd.cut makes.
        ends = (_plain(end, str(end)) for end in (category.left, category.right))
        return ("interval", *ends, category.closed)
    if isinstance(category, pd.Timestamp):
        return ("date", category.isoformat())
    is_plain = type(category) in (str, int, float, bool) or isinstance(category, np.number)
    return category if is_plain else label


def _restored(category: object) -> object:
    match category:
        case ("interval", left, right, closed):
            return pd.Interval(_restored(left), _restored(right), closed)
        case ("date", moment):
            return pd.Timestamp(moment)
    return category
