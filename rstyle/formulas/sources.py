"""The user's table, be it a DataFrame, a dict or a matrix, as named columns."""

import copy
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.language.parser import excerpt
from rstyle.runtime.arguments import did_you_mean, shape_of, shown
from rstyle.values.arrays import RArray, Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    array_at,
    as_array,
    column_array,
    is_categorical,
    is_data,
    is_dated,
    is_list,
    is_scalar,
    names_of,
    size_of,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import index_of, numbered_index, numbered_labels
from rstyle.values.lists import List, list_of
from rstyle.values.protocols import r_value
from rstyle.values.records import Record


@dataclass
class Source:
    """Columns by name, each converted when it is first asked for.

    Attributes:
        role: The argument that the table was given as, for errors.
        table: What the user gave, or None for a formula without data.
        names: The columns' labels as text; V1, V2, ... for a matrix without any.
        named: Whether those are the user's own names.
        index: The rows' labels; 1, 2, ... for a matrix without any.
        matrices: The columns that have columns of their own, as the members of a list may.
    """

    role: str
    table: Any
    names: tuple[str, ...]
    named: bool
    index: pd.Index
    _vector_at: Callable[[int], object]
    matrices: Container[str] = ()
    _positions: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self._positions = {name: position for position, name in enumerate(self.names)}
        if len(self._positions) < len(self.names):
            repeated = next(name for name, count in Counter(self.names).items() if count > 1)
            raise ValueError(f"{self.role} has more than one column named {repeated!r}: rename one")

    def __contains__(self, name: str) -> bool:
        return name in self._positions

    def column(self, name: str, text_as_factor: bool = False) -> Cells:
        label = f"column {name!r} of {self.role}"
        return as_column(self._vector(name), label, text_as_factor=text_as_factor)

    def value(self, name: str) -> Any:
        """A column as one of R's values. A date is its number of days."""
        return self._vector(name) if name in self.matrices else vector_of(self.column(name))

    def per_row(self, vector: object, name: str, text_as_factor: bool = False) -> Cells:
        """A vector from elsewhere, which must have a value for each of these rows."""
        column = as_column(vector, name, text_as_factor=text_as_factor)
        if len(column) != len(self.index):
            raise ValueError(
                f"{name} has {len(column)} values, but {self.role} has {len(self.index)} rows"
            )
        return column

    def lacks(self, name: str) -> ValueError:
        """The error for a name that is no column."""
        if self.table is None:
            return ValueError(f"there is no variable {excerpt(name)}, and no data to find it in")
        hint = did_you_mean(name, self.names) or f"; it has {shown(self.names)}"
        return ValueError(f"{self.role} has no column {excerpt(name)}{hint}")

    def _vector(self, name: str) -> object:
        if name not in self._positions:
            raise self.lacks(name)
        return self._vector_at(self._positions[name])

    def missing(self, name: str) -> NDArray[np.bool_]:
        """Where a column has no value, whatever it holds. It is not converted."""
        return np.asarray(pd.isna(self._vector_at(self._positions[name])))

    def renamed(self, names: Sequence[str]) -> "Source":
        """The same columns, matched to `names` by position."""
        if len(names) != len(self.names):
            raise ValueError(
                f"{self.role} has {len(self.names)} columns where the model has {len(names)}, "
                "and without column names on both sides they can only be matched by position"
            )
        return replace(self, names=tuple(names), named=True)


def vector_of(column: Cells) -> Vector | Factor:
    """A column in the form that rstyle's functions take."""
    return Factor.of(column) if column.kind == "factor" else Vector.of(column.plain())


def dates_of(column: Cells) -> pd.DatetimeIndex:
    """A column of days as the dates that they count to."""
    return pd.to_datetime(column.values, unit="D").round("us")


def rows_of(x: Any) -> int:
    """R's `NROW`."""
    return len(x) if getattr(x, "ndim", 1) > 1 else size_of(x)


def r_data(x: object, name: str) -> Any:
    """A variable as one of R's values. It must hold no object that a formula could call."""
    if isinstance(x, date) or is_dated(x):
        return vector_of(as_column(x))
    if not _is_plain(x):
        raise TypeError(f"{name} must be a vector, a frame or a list of those, not {shown(x)}")
    if hasattr(x, "rloc") or is_scalar(x) or not is_data(x) or x is None:
        return r_value(x)
    return vector_of(as_column(x)) if is_categorical(x) else as_array(copy.copy(x))


def _is_plain(x: object) -> bool:
    if is_list(x):
        return all(map(_is_plain, list_of(x)))
    return not isinstance(x, type) and (is_data(x) or isinstance(x, pd.DataFrame | Record))


def source_of_rows(like: Any) -> Source:
    """No columns, for a formula without data, and the rows of its first variable `like`."""
    index = like.index if isinstance(like, pd.Series | pd.DataFrame) else None
    if index is None:
        index = index_of(names_of(like), rows_of(like))
    return Source("the formula's first variable", None, (), True, index, [].__getitem__)


def source_of_table(table: Any, role: str) -> Source:
    """`table` as a `Source`. A lone vector is one column."""
    if isinstance(table, Source):
        return table
    if isinstance(table, Mapping) or (isinstance(table, List) and table.names):
        return _list_source(table, role)
    if isinstance(table, pd.DataFrame):
        return _frame_source(table, role)
    if isinstance(table, pd.Series):
        return Source(role, table, (str(table.name or "V1"),), False, table.index, lambda _: table)
    for conversion in () if isinstance(table, RArray) else ("toarray", "to_pandas"):
        if hasattr(table, conversion):  # A sparse matrix, or another library's frame.
            raise TypeError(f"{role} is {shown(table)}: convert it first, with .{conversion}()")
    if isinstance(table, str) or len(shape_of(table, role)) not in (1, 2):
        raise TypeError(f"{role} must be a DataFrame or a matrix, not {shown(table)}")
    return _matrix_source(table, role)


def _list_source(table: Any, role: str) -> Source:
    """The members side by side, paired by position; a single value is repeated."""
    names, items = tuple(map(str, table.keys())), list(table.values())
    rows = max(map(rows_of, items), default=0)
    matrices = {name for name, x in zip(names, items, strict=True) if getattr(x, "ndim", 1) == 2}

    def vector_at(position: int) -> object:
        item, label = items[position], f"column {names[position]!r}"
        if names[position] not in matrices:
            return column_array(item, rows, label)
        if len(item) != rows:
            raise ValueError(f"{label} has {len(item)} rows, for {rows}")
        return r_data(item, label)

    return Source(role, table, names, True, numbered_index(rows), vector_at, matrices)


def _frame_source(frame: pd.DataFrame, role: str) -> Source:
    labels = tuple(map(str, frame.columns.tolist()))
    return Source(role, frame, labels, True, frame.index, partial(array_at, frame))


def _matrix_source(matrix: object, role: str) -> Source:
    cells = np.asarray(matrix)
    row_names, column_names = (*getattr(matrix, "dimnames", ()), None, None)[:2]
    columns = cells[np.newaxis] if cells.ndim == 1 else cells.T
    names = column_names or numbered_labels(len(columns), "V")
    index = index_of(row_names, len(cells))
    return Source(role, matrix, tuple(names), column_names is not None, index, columns.__getitem__)
