"""`.rloc` on a pandas DataFrame."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.bracket.replacement import fits_as_it_is, replaced, sources
from rstyle.values.bracket.series import (
    index_axis,
    lengthened_index,
    replace_contents,
)
from rstyle.values.bracket.subscripts import (
    ALL,
    Axis,
    Selection,
    cell_positions,
    is_all,
    is_single,
    one_cell,
    positions_of,
    select,
    split_key,
)
from rstyle.values.bracket.target import Bracket
from rstyle.values.cells import Array
from rstyle.values.convert import (
    as_array,
    column_array,
    frame_of,
    holds_vectors,
    is_scalar,
    row_names_of,
    taken,
    taken_rows,
)
from rstyle.values.factor import cell_at
from rstyle.values.labels import index_labels, is_automatic, unique_labels
from rstyle.values.marks import is_matrix, mark_names
from rstyle.values.scalars import NA, plain_scalar

# Before pandas 3, a column or a slice is a view, and writing to it would change its frame.
_COPIES_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3


class FrameBracket(Bracket[pd.DataFrame]):
    """R's bracket on a DataFrame: `d.rloc[rows, columns]`, or `d.rloc[columns]`."""

    def __getitem__(self, key: Any) -> Any:
        frame = self._target
        if not isinstance(key, tuple):
            if self._selects_cells(key):
                return as_array(frame).rloc[key]
            return self._taken_columns(positions_of(key, self._columns()))
        if self._drop and (cell := one_cell(key, frame.shape)):
            return _cell(frame, *cell)
        row_key, column_key = split_key(key, 2, "a data frame")
        rows = None if is_all(row_key) else positions_of(row_key, self._rows())
        columns = None if is_all(column_key) else positions_of(column_key, self._columns())
        if self._drop and columns is not None and len(columns) == 1:
            if rows is not None and len(rows) == 1 and (is_single(row_key) or is_matrix(frame)):
                return _cell(frame, rows[0], columns[0])
            return self._read_column(rows, columns[0])
        part = frame if columns is None else self._taken_columns(columns)
        if rows is None:
            return part.copy(deep=not _COPIES_ON_WRITE) if part is frame else part
        if self._drop and len(rows) == 1 and is_matrix(frame):
            row = part.iloc[rows[0]].copy()
            row.attrs = {}
            return mark_names(row)
        return taken_rows(part, rows)

    def __setitem__(self, key: Any, value: object) -> None:
        frame = self._lasting_target()
        if not isinstance(key, tuple) and self._selects_cells(key):
            self._write_cells(key, value)
            return
        row_key, column_key = (
            split_key(key, 2, "a data frame") if isinstance(key, tuple) else (ALL, key)
        )
        # As in R, a matrix cannot grow by assignment.
        can_grow = not is_matrix(frame)
        columns = select(column_key, self._columns(), growing=can_grow)
        width = frame.shape[1]
        if len({at for at in columns.positions.tolist() if at >= width}) < len(columns.added):
            raise IndexError(f"a new column must be number {width + 1}, to leave no gap")
        if not is_all(row_key):
            self._write_rows(select(row_key, self._rows(), growing=can_grow), columns, value)
        elif value is None:
            self._remove_columns(columns.positions)
        else:
            self._replace_columns(columns, value)

    def _rows(self) -> Axis:
        return Axis(len(self._target), "row", lambda: row_names_of(self._target))

    def _columns(self) -> Axis:
        return index_axis(self._target.columns, "column")

    def _selects_cells(self, key: object) -> bool:
        return is_matrix(self._target) or getattr(key, "ndim", 1) == 2

    def _taken_columns(self, positions: Array) -> pd.DataFrame:
        part = self._target.take(positions, axis=1)
        if not is_matrix(part) and len(set(positions.tolist())) < len(positions):
            part.columns = unique_labels(index_labels(part.columns))
        return part

    def _read_column(self, rows: Array | None, position: int) -> Any:
        column = column_at(self._target, position)
        if rows is not None:
            return column.take(rows)
        return column if _COPIES_ON_WRITE else column.copy()

    def _remove_columns(self, positions: Array) -> None:
        kept = np.setdiff1d(np.arange(self._target.shape[1]), positions)
        replace_contents(self._target, self._target.take(kept, axis=1))

    def _replace_columns(self, columns: Selection, value: object) -> None:
        """Whole columns take the type of the value."""
        length = len(self._target)
        parts = _by_column(value, length, len(columns.positions))
        arrays = [column_array(part, length, "the replacement") for part in parts]
        self._commit(columns, arrays)

    def _write_rows(self, rows: Selection, columns: Selection, value: object) -> None:
        frame, count = self._target, len(rows.positions)
        if count == len(columns.positions) == 1 and not rows.added and not columns.added:
            row, column = rows.positions[0], columns.positions[0]
            if fits_as_it_is(column_at(frame, column).dtype, value):
                frame.iat[row, column] = value
                return
        index = _index_after(frame.index, rows.added, value)
        parts = _by_column(value, count, len(columns.positions))
        arrays = [
            replaced(
                self._column_or_blank(position, part), rows.positions, part, len(index), strict=True
            )
            for position, part in zip(columns.positions, parts, strict=True)
        ]
        if rows.added:
            nowhere = np.arange(0)
            longer = [
                replaced(old, nowhere, NA, len(index), strict=True) for _, old in frame.items()
            ]
            replace_contents(frame, frame_of(longer, frame.columns, index))
        self._commit(columns, arrays)

    def _column_or_blank(self, position: int, part: object) -> Any:
        frame = self._target
        if position < frame.shape[1]:
            return column_at(frame, position)
        dtype = getattr(part, "dtype", None)
        is_factor = isinstance(dtype, pd.CategoricalDtype)
        return pd.Series(index=frame.index, dtype=dtype if is_factor else "boolean")

    def _write_cells(self, key: Any, value: Any) -> None:
        """Assign through a mask or a matrix of positions, as in `d.rloc[is_na(d)] = 0`."""
        frame = self._target
        if isinstance(key, pd.DataFrame) and is_scalar(value):
            key = _known_truths(key)
        flat = cell_positions(key, [self._rows(), self._columns()])
        if flat is None:
            flat = positions_of(key, Axis(frame.size, "cell", lambda: None))
        columns, rows = np.divmod(flat, max(1, len(frame)))
        picks = sources(np.size(value), len(flat))
        touched = np.unique(columns)
        arrays = []
        for position in touched:
            here = columns == position
            part = value if is_scalar(value) else taken(value, picks[here], keep_names=False)
            arrays.append(
                replaced(column_at(frame, position), rows[here], part, len(frame), strict=True)
            )
        self._commit(Selection(touched), arrays)

    def _commit(self, columns: Selection, arrays: list[Any]) -> None:
        """Store finished columns, so that a refused assignment changes nothing."""
        frame = self._target
        for position, name in enumerate(columns.added, start=frame.shape[1]):
            frame.insert(position, name or f"V{position + 1}", NA, allow_duplicates=True)
        for position, array in zip(columns.positions.tolist(), arrays, strict=True):
            frame.isetitem(position, array)


def column_at(frame: pd.DataFrame, position: int) -> pd.Series:
    """A column by its position from 0. By label is several times faster than `.iloc`."""
    columns = frame.columns
    return frame[columns[position]] if columns.is_unique else frame.iloc[:, position]


def _known_truths(subscript: pd.DataFrame) -> Any:
    """A frame's comparison with NA as False, as in R's `d[d == 0] <- NA`."""
    matrix = as_array(subscript)
    return matrix == 1 if matrix.kind == "logical" else matrix


def _cell(frame: pd.DataFrame, row: int, column: int) -> Any:
    cell = frame.iat[row, column]
    if isinstance(cell, str):  # Only its column tells whether it is a factor's.
        return cell_at(column_at(frame, column).array, row)
    return plain_scalar(cell)


def _index_after(index: pd.Index, added: tuple[str, ...], value: object) -> pd.Index:
    """The index after an assignment. Another frame's rows bring their names, if those are new."""
    if added and isinstance(value, pd.DataFrame) and added == ("",) * len(value):
        named = index.append(value.index)
        if named.is_unique and not is_automatic(value.index):
            return named
    return lengthened_index(index, added)


def _by_column(value: Any, rows: int, columns: int) -> list[Any]:
    """Split a replacement into a part for each column that it fills."""
    if isinstance(value, pd.DataFrame):
        parts = [column for _, column in value.items()]
    elif isinstance(value, Mapping):
        parts = list(value.values())
    elif is_scalar(value) or (columns == 1 and not holds_vectors(value)):
        return [value] * columns
    elif holds_vectors(value) or (_may_mix_types(value) and len(value) == columns):
        parts = list(value)
    else:
        picks = sources(np.size(value), rows * columns)
        parts = [taken(value, part, keep_names=False) for part in picks.reshape(columns, rows)]
    if len(parts) not in (1, columns):
        raise ValueError(f"the replacement has {len(parts)} columns, for {columns} places")
    return parts if len(parts) == columns else parts * columns


def _may_mix_types(value: object) -> bool:
    """Whether `value` is a list, or a row as pandas' `.iloc` gives it."""
    return isinstance(value, list | tuple) or (
        isinstance(value, pd.Series) and value.dtype == object
    )
