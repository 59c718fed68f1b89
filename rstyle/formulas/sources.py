"""The user's table, be it a DataFrame, a dict or a matrix, as named columns."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.language.parser import excerpt
from rstyle.runtime.arguments import did_you_mean, shape_of, shown
from rstyle.values.arrays import RArray
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import column_array, frame_of
from rstyle.values.labels import index_of, numbered_index, numbered_labels
from rstyle.values.lists import plain_list


@dataclass
class Source:
    """Columns by name, each converted when it is first asked for.

    Attributes:
        role: The argument that the table was given as, for errors.
        names: The columns' labels as text; V1, V2, ... for a matrix without any.
        named: Whether those are the user's own names.
        index: The rows' labels; 1, 2, ... for a matrix without any.
    """

    role: str
    names: tuple[str, ...]
    named: bool
    index: pd.Index
    _vector_at: Callable[[int], object]
    _positions: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self._positions = {name: position for position, name in enumerate(self.names)}
        if len(self._positions) < len(self.names):
            repeated = next(name for name, count in Counter(self.names).items() if count > 1)
            raise ValueError(f"{self.role} has more than one column named {repeated!r}: rename one")

    def __contains__(self, name: str) -> bool:
        return name in self._positions

    def column(self, name: str, *, text_as_factor: bool = False) -> Cells:
        if name not in self._positions:
            hint = did_you_mean(name, self.names) or f"; it has {shown(self.names)}"
            raise ValueError(f"{self.role} has no column {excerpt(name)}{hint}")
        vector = self._vector_at(self._positions[name])
        return as_column(vector, f"column {name!r} of {self.role}", text_as_factor=text_as_factor)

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
        return Source(self.role, tuple(names), True, self.index, self._vector_at)


def source_of_table(table: Any, role: str) -> Source:
    """`table` as a `Source`. A lone vector is one column."""
    if isinstance(table := plain_list(table), Mapping):
        table = _frame_of_dict(table)
    if isinstance(table, pd.DataFrame):
        return _frame_source(table, role)
    if isinstance(table, pd.Series):
        return Source(role, (str(table.name or "V1"),), False, table.index, lambda _: table)
    for conversion in () if isinstance(table, RArray) else ("toarray", "to_pandas"):
        if hasattr(table, conversion):  # A sparse matrix, or another library's frame.
            raise TypeError(f"{role} is {shown(table)}: convert it first, with .{conversion}()")
    if isinstance(table, str) or len(shape_of(table, role)) not in (1, 2):
        raise TypeError(f"{role} must be a DataFrame or a matrix, not {shown(table)}")
    return _matrix_source(table, role)


def _frame_of_dict(columns: Mapping[object, Any]) -> pd.DataFrame:
    """The vectors side by side, paired by position; a single value is repeated."""
    rows = max(map(np.size, columns.values()), default=0)
    arrays = [column_array(vector, rows, f"column {name!r}") for name, vector in columns.items()]
    return frame_of(arrays, list(columns), numbered_index(rows))


def _frame_source(frame: pd.DataFrame, role: str) -> Source:
    # pandas has no public way to a column without building a Series, which on a wide or a small
    # frame takes as long as the rest of a prediction.
    labels = tuple(map(str, frame.columns.tolist()))
    return Source(role, labels, True, frame.index, frame._get_column_array)


def _matrix_source(matrix: object, role: str) -> Source:
    cells = np.asarray(matrix)
    row_names, column_names = (*getattr(matrix, "dimnames", ()), None, None)[:2]
    columns = cells[np.newaxis] if cells.ndim == 1 else cells.T
    names = column_names or numbered_labels(len(columns), "V")
    index = index_of(row_names, len(cells))
    return Source(role, tuple(names), column_names is not None, index, columns.__getitem__)
