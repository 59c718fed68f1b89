"""`.rloc` on a pandas DataFrame."""

from collections.abc import Container
from typing import Any

import numpy as np
import pandas as pd

from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix
from rstyle.values.bracket.replacement import fits_as_it_is, replaced, sources
from rstyle.values.bracket.series import (
    cell_of,
    index_axis,
    lengthened_index,
    replace_contents,
)
from rstyle.values.bracket.subscripts import (
    ALL,
    NA_IN_ASSIGNMENT,
    Absent,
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
from rstyle.values.cells import Array, has_gaps
from rstyle.values.convert import (
    as_array,
    column_array,
    flat_cells,
    frame_of,
    has_members,
    is_list,
    is_null,
    is_scalar,
    row_names_of,
    size_of,
    taken,
    taken_rows,
    with_repeats_numbered,
)
from rstyle.values.labelled import ColumnFrame, RSeries, own_column, snapshot
from rstyle.values.labels import index_labels, is_automatic, taken_labels, unique_labels
from rstyle.values.lists import List, list_of
from rstyle.values.marks import (
    attributes_of,
    column_parts,
    is_matrix,
    is_tibble,
    mark_column_source,
    mark_tibble_like,
    set_attributes,
)
from rstyle.values.protocols import r_value
from rstyle.values.scalars import NA
from rstyle.values.times import is_time

MATRIX_AS_COLUMN = "a column cannot be a matrix in rstyle; see cbind()"
_NO_ROWS = "R refuses to fill a column of a frame that has no rows"


class FrameBracket(Bracket[pd.DataFrame]):
    """R's bracket on a DataFrame: `d.rloc[rows, columns]`, or `d.rloc[columns]`."""

    def __getitem__(self, key: Any) -> Any:
        frame = self._target
        if is_tibble(frame) and "_drop" not in vars(self):
            part = self(drop=False)[key]
            return ColumnFrame.of(part) if isinstance(key, tuple) and part.shape[1] == 1 else part
        if not isinstance(key, tuple):
            if self._selects_cells(key):
                return as_array(frame).rloc[key]
            return self._taken_columns(self._column_positions(key))
        if self._drop and (cell := one_cell(key, frame.shape)) and not is_matrix(frame):
            return _cell(frame, *cell)
        row_key, column_key = split_key(key, 2, "a data frame")
        absent: Absent = "raise" if is_matrix(frame) else "give NA"
        rows = None if is_all(row_key) else select(row_key, self._rows(), absent).positions
        is_one_row = len(frame if rows is None else rows) == 1
        if is_matrix(frame) and (is_one_row or (rows is not None and has_gaps(rows))):
            return as_array(frame).rloc(drop=self._drop)[key]  # No part of the index is left.
        columns = self._column_positions(column_key)
        if self._drop and len(columns) > 1 and is_single(column_key):  # Together they are a matrix.
            (name,) = column_parts(part := self._taken_columns(columns))
            return part.r[name].rloc(drop=False)[row_key, :]
        if self._drop and len(columns) == 1:
            if rows is not None and is_matrix(frame):
                frame = with_repeats_numbered(frame)
            return _column_part(column_at(frame, columns[0]), rows, row_key)
        part = frame if is_all(column_key) else self._taken_columns(columns)
        if rows is None:
            return r_value(snapshot(part) if part is frame else part)
        return _rows_with_gaps(part, rows) if has_gaps(rows) else r_value(taken_rows(part, rows))

    def _assign(self, key: Any, value: Any) -> None:
        attributes = attributes_of(self._target)
        self._write(key, value)
        if attributes:
            set_attributes(self._target, attributes)

    def _write(self, key: Any, value: Any) -> None:
        frame = self._target
        if not isinstance(key, tuple) and self._selects_cells(key):
            self._write_cells(key, value)
            return
        row_key, column_key = (
            split_key(key, 2, "a data frame") if isinstance(key, tuple) else (ALL, key)
        )
        # As in R, a matrix cannot grow by assignment.
        absent: Absent = "raise" if is_matrix(frame) else "add"
        columns = select(column_key, self._columns(), absent)
        rows = None if is_all(row_key) else select(row_key, self._rows(), absent)
        if has_gaps(columns.positions) or (rows and has_gaps(rows.positions)):
            raise ValueError(NA_IN_ASSIGNMENT)
        if (
            rows
            and rows.added
            and not isinstance(row_key, slice)
            and flat_cells(row_key).kind == "logical"
        ):
            raise IndexError(f"the mask is longer than the {len(frame)} rows")
        width = frame.shape[1]
        if len({at for at in columns.positions.tolist() if at >= width}) < len(columns.added):
            raise IndexError(f"a new column must be number {width + 1}, to leave no gap")
        if rows is not None:
            self._write_rows(rows, columns, value)
        elif is_null(value) or (isinstance(value, List) and len(value) == 1 and is_null(value[0])):
            self._remove_columns(columns.positions)
        else:
            self._replace_columns(columns, value)

    def _rows(self) -> Axis:
        return Axis(len(self._target), "row", lambda: row_names_of(self._target))

    def _columns(self) -> Axis:
        return index_axis(self._target.columns, "column")

    def _column_positions(self, key: object) -> Array:
        """A matrix that is spread over columns counts as one, unless a part of it is named."""
        parts = {} if is_all(key) else column_parts(self._target)
        if parts and not _has_other_names(key, parts):
            chosen = positions_of(key, Axis(len(parts), "column", lambda: tuple(parts)))
            groups = list(parts.values())
            return np.array([at for each in chosen for at in groups[each]], dtype=np.intp)
        return positions_of(key, self._columns())

    def _selects_cells(self, key: object) -> bool:
        return is_matrix(self._target) or getattr(key, "ndim", 1) == 2

    def _taken_columns(self, positions: Array) -> pd.DataFrame:
        part = self._target.take(positions, axis=1)
        if attributes_of(part):
            set_attributes(part, {})
        is_unique = self._target.columns.is_unique and len({*positions.tolist()}) == len(positions)
        if not is_unique and not is_matrix(part):
            part.columns = unique_labels(index_labels(part.columns))
        return part

    def _remove_columns(self, positions: Array) -> None:
        kept = np.setdiff1d(np.arange(self._target.shape[1]), positions)
        replace_contents(self._target, self._target.take(kept, axis=1))

    def _replace_columns(self, columns: Selection, value: object) -> None:
        """Whole columns take the type of the value."""
        length = len(self._target)
        parts = _by_column(value, length, len(columns.positions))
        if not length and any(size_of(part) > 1 for part in parts):
            raise ValueError("the replacement has several values, for 0 rows")
        if not length and (isinstance(value, Matrix) or any(map(size_of, parts))):
            differs_from_r(_NO_ROWS)
        arrays = [column_array(part, length, "the replacement") for part in parts]
        if not all(columns.added) and has_members(value) and (names := list_of(value).names):
            old = index_labels(self._target.columns)  # New columns bring their names.
            new = [names[at % len(names)] for at in np.flatnonzero(columns.positions >= len(old))]
            columns = columns._replace(added=tuple(unique_labels([*old, *new])[len(old) :]))
        self._commit(columns, arrays)
        for label, part in zip(self._target.columns[columns.positions], parts, strict=True):
            mark_column_source(self._target, label, was_matrix=isinstance(part, Matrix))
            if isinstance(part, Matrix) and part.colnames not in (None, (label,)):
                differs_from_r(f"R prints the column {label!r} under the name in its matrix")

    def _write_rows(self, rows: Selection, columns: Selection, value: Any) -> None:
        frame, count = self._target, len(rows.positions)
        if not count and not columns.added:  # Unlike a vector, a frame then keeps its types.
            return
        if any(rows.added) and (rows.positions >= len(frame)).sum() > len(rows.added):
            differs_from_r("R adds a row for each repeat of a new name; rstyle adds one")
        if columns.added and not (len(frame) or count):
            differs_from_r(_NO_ROWS)
        if columns.added and isinstance(value, Matrix) and value.shape[1] > len(columns.positions):
            raise NotImplementedError(MATRIX_AS_COLUMN)
        if count == len(columns.positions) == 1 and not rows.added and not columns.added:
            row, column = rows.positions[0], columns.positions[0]
            if fits_as_it_is(column_at(frame, column).dtype, value):
                frame.iat[row, column] = value.real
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
        flat = cell_positions(key, [self._rows(), self._columns()])
        if flat is None:
            flat = select(key, Axis(frame.size, "cell", lambda: None), "raise").positions
        flat = Selection(flat).known(size_of(value))
        columns, rows = np.divmod(flat, max(1, len(frame)))
        picks = sources(size_of(value), len(flat))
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


def _has_other_names(key: object, known: Container[str]) -> bool:
    given = () if isinstance(key, slice) else flat_cells(key).values.tolist()
    return any(isinstance(each, str) and each not in known for each in given)


def _column_part(column: pd.Series, rows: Array | None, row_key: object) -> Any:
    if rows is None:
        return RSeries.of(own_column(column))
    if has_gaps(rows):
        part = taken(column, rows)
        return part.rloc[1] if len(rows) == 1 and is_single(row_key) else part
    if len(rows) == 1 and is_single(row_key):
        return cell_of(column, rows[0])
    return RSeries.of(column.take(rows))


def _rows_with_gaps(frame: pd.DataFrame, rows: Array) -> pd.DataFrame:
    """The rows at positions from 0, and for each -1 a row of NA that is called NA."""
    names = [name or "NA" for name in taken_labels(row_names_of(frame), rows) or ()]
    columns = [column_array(taken(c, rows), len(rows), "a column") for _, c in frame.items()]
    part = mark_tibble_like(frame_of(columns, frame.columns, pd.Index(unique_labels(names))), frame)
    return set_attributes(part, kept) if (kept := attributes_of(frame)) else part


def _cell(frame: pd.DataFrame, row: int, column: int) -> Any:
    cell = frame.iat[row, column]
    if type(cell) in (np.float64, np.int64):
        return r_value(cell)
    # Only its column tells whether text is a factor's, and which type a missing value has.
    return cell_of(column_at(frame, column), row)


def _index_after(index: pd.Index, added: tuple[str, ...], value: object) -> pd.Index:
    """The index after an assignment. Another frame's rows bring their names, if those are new."""
    if added and isinstance(value, pd.DataFrame) and added == ("",) * len(value):
        named = index.append(value.index)
        if named.is_unique and not is_automatic(value.index):
            return named
    longer = lengthened_index(index, added)
    is_rs = added and is_automatic(longer) and longer.start == 1  # Its numbers become names.
    return pd.Index(longer.to_numpy()) if is_rs else longer


def _by_column(value: Any, rows: int, columns: int) -> list[Any]:
    """Split a replacement into a part for each column that it fills."""
    only = value[0] if isinstance(value, list) and len(value) == 1 else value
    if columns == 1 and rows and isinstance(only, Matrix) and len(only) != rows:
        raise ValueError(f"the replacement has {len(only)} rows, for {rows}")
    if is_list(value) or isinstance(value, pd.DataFrame):
        parts = list_of(value).values()
    elif is_scalar(value) or columns == 1:
        return [only if is_time(only) else value] * columns
    elif _may_mix_types(value) and len(value) == columns:
        parts = list(value)
    else:
        picks = sources(size_of(value), rows * columns)
        parts = [taken(value, part, keep_names=False) for part in picks.reshape(columns, rows)]
    if len(parts) not in (1, columns):
        raise ValueError(f"the replacement has {len(parts)} columns, for {columns} places")
    return parts if len(parts) == columns else parts * columns


def _may_mix_types(value: object) -> bool:
    """Whether `value` is a list, or a row as pandas' `.iloc` gives it."""
    return isinstance(value, list | tuple) or (
        isinstance(value, pd.Series) and value.dtype == object
    )
