"""Whatever the user passes as an `RArray`, as flat cells, or as a frame's column."""

from collections.abc import Mapping, Sized
from datetime import date, timedelta
from typing import Any, cast

import numpy as np
import pandas as pd

from rstyle.formatting.numbers import format_numbers
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Null, RArray, Vector, shaped
from rstyle.values.cells import Array, Cells, character_cells, concatenated
from rstyle.values.columns import as_column, cells_of
from rstyle.values.deparsing import member_texts
from rstyle.values.factor import Factor, Level, level_at
from rstyle.values.labelled import RSeries, own_column, snapshot
from rstyle.values.labels import (
    Labels,
    index_labels,
    is_automatic,
    labels_of,
    numbered_index,
    taken_labels,
    unique_labels,
)
from rstyle.values.lists import List, list_of, stored
from rstyle.values.marks import (
    attributes_of,
    column_attributes,
    column_parts,
    has_names,
    is_marked_unordered,
    is_matrix,
    is_tibble,
    mark_row_names,
    numbers_repeats,
    set_attributes,
)
from rstyle.values.protocols import r_value
from rstyle.values.records import Record, Slotted
from rstyle.values.scalars import Scalar, scalars_from
from rstyle.values.times import TimeDifference, is_date, on_the_clock, unit_of


def is_scalar(x: object) -> bool:
    """Whether `x` is a single value rather than a container or NULL."""
    return x is not None and bool(pd.api.types.is_scalar(x))


def is_null(x: object) -> bool:
    """Whether `x` is R's NULL."""
    return x is None or isinstance(x, Null)


def is_list(x: object) -> bool:
    """Whether `x` is a list in R. A plain list of nothing but single values is a vector."""
    if isinstance(x, list | tuple):
        return not all(map(pd.api.types.is_scalar, x))
    return isinstance(x, List | Mapping)


def has_members(x: object) -> bool:
    """Whether `x` is a list or a data frame, which is a list of columns."""
    return is_list(x) or is_data_frame(x)


def require_vector(x: object, name: str = "x", *, may_be_null: bool = True) -> None:
    """Refuse a list or a data frame where R takes only cells, and NULL unless it `may_be_null`."""
    if isinstance(x, List) or is_data_frame(x) or (x is None and not may_be_null):
        raise TypeError(f"{name} must be a vector, not {shown(x)}; see unlist() and sapply()")


def is_data(x: object) -> bool:
    """Whether `x` is made of cells, and so is no list, data frame, model or function."""
    is_array = hasattr(x, "dtype") or isinstance(x, range) or is_matrix(x)
    return is_array or is_scalar(x) or x is None or (isinstance(x, list | tuple) and not is_list(x))


def size_of(x: Any) -> int:
    """R's `length`."""
    if type(x) is Vector:
        return len(x)
    if x is None or is_scalar(x):
        return int(getattr(x, "size", x is not None))
    if isinstance(x, Record):
        return 1 if isinstance(x, Slotted) else len(x.field_names())
    if is_data_frame(x):
        return len(x.columns)
    return int(x.size) if hasattr(x, "shape") else len(x) if isinstance(x, Sized) else 1


def members_of(x: Any) -> List:
    """R's `as.list`: a list's members, a frame's columns, or each value of a vector."""
    if own := getattr(type(x), "as_list", None):  # A corpus has a method of its own.
        return cast(List, own(x))
    if isinstance(x, Record):
        return List(map(x.field, x.field_names()), x.field_names())
    if parts := column_parts(x):
        return List.of((x.r[name] for name in parts), tuple(parts))
    if is_list(x) or is_data_frame(x) or isinstance(x, list | tuple):
        return list_of(x)
    if not is_data(x):
        return List.of([x])
    if is_categorical(x):
        factor = Factor.of(column_of(x))
        return List.of((level_at(factor, at) for at in range(len(factor))), names_of(x))
    if is_dated(x) or is_date(x):
        return List.of(map(r_value, pd.Index([x] if is_scalar(x) else x)), names_of(x))
    return List.of(scalars_from(flat_cells(x)), names_of(x))


def plain_members(x: Any) -> List:
    """`members_of` what goes into a list by `c` or `[`, where a factor is only its codes."""
    return members_of(as_array(x, factor_codes=True) if is_categorical(x) else x)


def column_value(column: pd.Series) -> Any:
    """A frame's column as R has it, without the index. Only pandas has a type for dates."""
    attributes = dict(column_attributes(column))
    names = attributes.pop("names", None)  # Only the tidyverse's verbs leave a column any.
    if is_categorical(column):
        factor = Factor.of(as_column(column))
        factor.attributes, factor.names = attributes, names
        return factor
    if is_dated(column):
        return RSeries.of(snapshot(column))
    vector = Vector.of_column(own_column(column))
    vector.attributes, vector.dimnames = attributes, (names,)
    return vector


def assignable(x: Any) -> Any:
    """A copy of `x` that can be assigned into, even if `x` is NULL or a single value."""
    if is_null(x):
        return Null()
    if is_scalar(x) or isinstance(x, pd.Index):
        x = taken(x, np.arange(size_of(x)))
    return RSeries(x, numbered_index(len(x))) if isinstance(x, pd.Index) else stored(x)


def is_categorical(x: object) -> bool:
    """Whether `x` is what R would call a factor."""
    return isinstance(x, Level) or isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)


def is_dated(x: object) -> bool:
    """Whether `x` is a vector of dates or durations."""
    return getattr(getattr(x, "dtype", None), "kind", None) in ("M", "m")


def is_data_frame(x: object) -> bool:
    """Whether `x` is a DataFrame that does not stand for a matrix."""
    return isinstance(x, pd.DataFrame) and not is_matrix(x)


def names_of(x: object) -> Labels:
    """R's names of a vector, if it has any."""
    if isinstance(x, RArray | Factor | List | Scalar):
        return x.names
    if isinstance(x, pd.Series) and has_names(x):
        labels = index_labels(x.index)
        return tuple(unique_labels(labels)) if numbers_repeats(x) else labels
    return labels_of(list(x)) if isinstance(x, Mapping) else None


def text_vector(labels: Labels) -> Vector | None:
    """Labels as a vector, which compares by element."""
    return None if labels is None else Vector.of(character_cells(labels))


def row_names_of(frame: pd.DataFrame) -> tuple[str, ...]:
    """A frame's row names, in which R numbers repeats: 3, 3.1."""
    labels = index_labels(frame.index)
    keeps_repeats = is_matrix(frame) and not numbers_repeats(frame)
    return labels if keeps_repeats or frame.index.is_unique else tuple(unique_labels(labels))


def frame_dimnames(frame: pd.DataFrame) -> tuple[Labels, Labels]:
    """The labels of a frame as a matrix, which has no row names where they only count the rows."""
    is_named = has_names(frame) if is_matrix(frame) else not is_automatic(frame.index)
    columns = None if is_matrix(frame) and is_automatic(frame.columns) else frame.columns
    return (
        row_names_of(frame) if is_named and len(frame) else None,
        None if columns is None else index_labels(columns) or None,
    )


def column_of(x: object, name: str = "x") -> Cells:
    """`as_column`, with a factor ordered only if it is so in R."""
    column = as_column(x, name)
    if column.ordered and isinstance(x, pd.Series) and is_marked_unordered(x):
        return Cells(column.values, "factor", column.levels, False, column.categories)
    return column


def as_array(x: object, name: str = "x", *, factor_codes: bool = False) -> RArray:
    """`x` with its shape and names. A frame becomes a matrix; see `cells_of` for factors."""
    if isinstance(x, RArray):
        return x
    if isinstance(x, pd.DataFrame):
        return _frame_matrix(x, factor_codes)
    if isinstance(x, Mapping):
        return Vector.of(cells_of(list(x.values()), name), (names_of(x),))
    cells = cells_of(x, name, factor_codes=factor_codes)
    return Vector.of(cells, (names_of(x),)) if cells.values.ndim == 1 else shaped(cells)


def flat_cells(x: object, name: str = "x", *, factor_codes: bool = False) -> Cells:
    """The cells of `x` in R's order, without the cost of reading its names."""
    if type(x) is Vector:
        return x.cells
    if isinstance(x, pd.DataFrame | Mapping):
        return as_array(x, name, factor_codes=factor_codes).cells.flat()
    return cells_of(x, name, factor_codes=factor_codes).flat()


def text_cells(x: object, name: str = "x") -> Cells:
    """R's `as.character`, as flat cells."""
    if has_members(x):
        return character_cells(member_texts(list_of(x)))
    if is_date(x):
        return Cells(as_column(on_the_clock(x), name).texts(), "character")
    return Cells(flat_cells(x, name).texts(), "character")


def numeric_cells(x: object, name: str = "x") -> Cells:
    """`flat_cells` for an argument that must hold numbers."""
    require_numeric_parts(x, name)
    return flat_cells(x, name).require_numbers(name)


def numbers_of(x: object, name: str = "x", *, na_rm: bool = False) -> Array:
    """The cells of `x` as flat float64, optionally without the missing ones."""
    numbers = numeric_cells(x, name).floats()
    return numbers[~np.isnan(numbers)] if na_rm else numbers


def numeric_array(x: object, name: str = "x") -> RArray:
    """`as_array` for an argument that must hold numbers."""
    require_numeric_parts(x, name)
    array = as_array(x, name)
    array.cells.require_numbers(name)
    return array


def require_numeric_parts(x: object, name: str) -> None:
    """Refuse a list, and a frame that holds anything but numbers."""
    if isinstance(x, pd.DataFrame):
        require_numeric_columns(x, name)
    else:
        require_vector(x, name)


def require_numeric_columns(frame: pd.DataFrame, name: str) -> None:
    """Refuse a frame that has a column of text or a factor, and name that column."""
    for position, (label, dtype) in enumerate(frame.dtypes.items()):
        if dtype.kind not in "biuf":
            kind = as_column(frame.iloc[:, position], f"column {label!r}").kind
            if kind in ("character", "factor", "date"):
                raise TypeError(
                    f"{name} must be numeric, but its column {label!r} is of {kind} type"
                )


def array_at(frame: pd.DataFrame, position: int) -> Any:
    """A frame's own array for a column, which is only to be read.

    pandas has no public way to a column without building a Series, which on a wide or a small
    frame takes as long as the rest of a prediction.
    """
    return frame._get_column_array(position)


def frame_of(arrays: list[Any], columns: object, index: pd.Index) -> pd.DataFrame:
    """A DataFrame of copies of `arrays`, whose labels may repeat."""
    frame = pd.DataFrame(dict(enumerate(arrays)), index=index, copy=True)
    frame.columns = columns
    return frame


def column_array(x: Any, length: int, name: str) -> Any:
    """`x` as a fresh array for a frame's column: of its own type, and recycled to `length`."""
    if isinstance(x, pd.Series | pd.Index) and not isinstance(x, pd.MultiIndex):
        array = x.to_numpy() if isinstance(x.dtype, np.dtype) else x.array
    elif isinstance(x, pd.api.extensions.ExtensionArray) or is_dated(x):
        array = pd.Categorical(x) if isinstance(x, Factor) else x
    elif isinstance(x, Level):
        array = pd.Categorical(Factor.of(as_column(x)))
    elif isinstance(x, date | timedelta):
        array = (pd.DatetimeIndex if is_date(x) else pd.TimedeltaIndex)([x]).array
    else:
        if isinstance(x, TimeDifference):
            differs_from_r(f"{name} keeps the numbers of {unit_of(x)}, where R shows the unit too")
        array = flat_cells(x, name).for_pandas()
    if len(array) == length:
        return array.copy()
    if not len(array) or length % len(array):
        raise ValueError(f"{name} has {len(array)} values, for {length} rows")
    return array.take(np.arange(length) % len(array))


def taken(x: Any, positions: Array, name: str = "x", *, keep_names: bool = True) -> Any:
    """The values at positions from 0, and NA for -1, of the same type but without an index."""
    if is_null(x):
        return Null()
    if is_list(x):
        members = list_of(x).take(positions)
        return members if keep_names else List.of(members)
    is_flat = isinstance(x, RArray) and x.ndim == 1 and x.names != ()
    if is_flat and keep_names and len(positions) > 1:
        part = x.along(0, positions)  # A one-way table stays one, as in R.
    else:
        names = taken_labels(names_of(x), positions) if keep_names else None
        if is_categorical(x):
            return Factor.of(column_of(x, name).take_or_na(positions), names)
        if is_dated(x) or isinstance(x, date):
            return pd.Index([x] if is_scalar(x) else x).take(positions, fill_value=pd.NaT)
        part = Vector.of(flat_cells(x, name).take_or_na(positions), (names,))
        if isinstance(x, TimeDifference):
            return TimeDifference.in_unit(part, unit_of(x))
    part.are_positions = isinstance(x, RArray) and x.are_positions
    return part


def with_repeats_numbered(x: Any) -> Any:
    """A frame or a prediction with R's row names, 3 and 3.1, which a part of it must keep."""
    if not (numbers_repeats(x) or is_data_frame(x)) or x.index.is_unique:
        return x
    return mark_row_names(x.set_axis(pd.Index(unique_labels(index_labels(x.index)))))


def taken_rows(frame: pd.DataFrame, positions: Array) -> pd.DataFrame:
    """The rows at positions from 0. As in R, their numbers are names from now on.

    A tibble numbers its rows afresh.
    """
    attributes = attributes_of(frame)
    rows = with_repeats_numbered(frame).take(positions)
    if is_tibble(rows):
        rows.index = numbered_index(len(rows))
    elif is_automatic(rows.index):
        rows.index = pd.Index(rows.index.to_numpy(), name=rows.index.name)
    return set_attributes(rows, {} if is_matrix(frame) else attributes) if attributes else rows


def _frame_matrix(frame: pd.DataFrame, factor_codes: bool) -> Matrix:
    """R's `as.matrix`, or with `factor_codes` its `data.matrix`."""
    dtypes = set(frame.dtypes)
    if not len(frame) and not factor_codes:
        cells = Cells(np.empty(frame.shape, dtype=bool), "logical")
    elif len(dtypes) == 1 and isinstance(dtype := dtypes.pop(), np.dtype) and dtype.kind in "biuf":
        cells = cells_of(frame.to_numpy(copy=True))
    else:
        cells = _frame_cells(frame, factor_codes)
    return Matrix.of(cells, frame_dimnames(frame))


def _frame_cells(frame: pd.DataFrame, factor_codes: bool) -> Cells:
    sources = [
        as_column(column, f"column {label!r}", text_as_factor=factor_codes)
        for label, column in frame.items()
    ]
    if not factor_codes and any(c.kind in ("character", "factor", "date") for c in sources):
        parts = [Cells(_formatted(column), "character") for column in sources]
    else:
        parts = [column.plain(factor_codes=True) for column in sources]
    cells = concatenated(parts)
    return cells.shaped(frame.shape)


def _formatted(column: Cells) -> Array:
    """A column as text. Among text, R pads numbers to a common width."""
    if column.kind not in ("integer", "double"):
        return column.texts()
    missing = column.missing()
    if column.kind == "integer":
        texts = format_numbers(column.values, scipen=99)
    else:
        texts = format_numbers(column.values)
    return np.where(missing, np.array(None), np.array(texts, dtype=object))
