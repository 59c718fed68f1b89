"""Whatever the user passes as an `RArray`, as flat cells, or as a frame's column."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from rstyle.formatting.numbers import format_numbers
from rstyle.values.arrays import Matrix, RArray, Vector, shaped
from rstyle.values.cells import Array, Cells, character_cells, concatenated
from rstyle.values.columns import as_column, cells_of
from rstyle.values.factor import Factor
from rstyle.values.labels import (
    Labels,
    index_labels,
    is_automatic,
    labels_of,
    taken_labels,
    unique_labels,
)
from rstyle.values.marks import has_names, is_marked_unordered, is_matrix


def is_scalar(x: object) -> bool:
    """Whether `x` is a single value rather than a container."""
    return bool(pd.api.types.is_scalar(x))


def holds_vectors(x: object) -> TypeGuard[Sequence[Any]]:
    """Whether `x` is R's list of vectors, as `lapply` returns it, and not one vector's values."""
    return isinstance(x, list | tuple) and not all(map(is_scalar, x))


def is_categorical(x: object) -> bool:
    """Whether `x` is what R would call a factor."""
    return isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)


def is_dated(x: object) -> bool:
    """Whether `x` is a vector of dates or durations."""
    return getattr(getattr(x, "dtype", None), "kind", None) in ("M", "m")


def is_data_frame(x: object) -> bool:
    """Whether `x` is a DataFrame that does not stand for a matrix."""
    return isinstance(x, pd.DataFrame) and not is_matrix(x)


def names_of(x: object) -> Labels:
    """R's names of a vector, if it has any."""
    if isinstance(x, RArray | Factor):
        return x.names
    if isinstance(x, pd.Series) and has_names(x):
        return index_labels(x.index)
    if isinstance(x, list):  # Such as the folds of `createFolds`.
        return getattr(x, "names", None) or None
    return labels_of(list(x)) if isinstance(x, Mapping) else None


def text_vector(labels: Labels) -> Vector | None:
    """Labels as a vector, which compares by element."""
    return None if labels is None else Vector.of(character_cells(labels))


def row_names_of(frame: pd.DataFrame) -> tuple[str, ...]:
    """A frame's row names, in which R numbers repeats: 3, 3.1."""
    labels = index_labels(frame.index)
    return labels if frame.index.is_unique or is_matrix(frame) else tuple(unique_labels(labels))


def frame_dimnames(frame: pd.DataFrame) -> tuple[Labels, Labels]:
    """The labels of a frame as a matrix, which has no row names where they only count the rows."""
    is_named = has_names(frame) if is_matrix(frame) else not is_automatic(frame.index)
    columns = None if is_matrix(frame) and is_automatic(frame.columns) else frame.columns
    return (
        row_names_of(frame) if is_named else None,
        None if columns is None else index_labels(columns),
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
    if isinstance(x, RArray | pd.DataFrame | Mapping):
        return as_array(x, name, factor_codes=factor_codes).cells.flat()
    return cells_of(x, name, factor_codes=factor_codes).flat()


def text_cells(x: object, name: str = "x") -> Cells:
    """R's `as.character`, as flat cells. A lone Python int is a count, never written 1e+05."""
    if is_dated(x) or isinstance(x, date | int):
        return Cells(as_column(x, name).texts(), "character")
    return Cells(flat_cells(x, name).texts(), "character")


def numeric_cells(x: object, name: str = "x") -> Cells:
    """`flat_cells` for an argument that must hold numbers."""
    if isinstance(x, pd.DataFrame):
        require_numeric_columns(x, name)
    return flat_cells(x, name).require_numbers(name)


def numbers_of(x: object, name: str = "x", *, na_rm: bool = False) -> Array:
    """The cells of `x` as flat float64, optionally without the missing ones."""
    numbers = numeric_cells(x, name).floats()
    return numbers[~np.isnan(numbers)] if na_rm else numbers


def numeric_array(x: object, name: str = "x") -> RArray:
    """`as_array` for an argument that must hold numbers."""
    if isinstance(x, pd.DataFrame):
        require_numeric_columns(x, name)
    array = as_array(x, name)
    array.cells.require_numbers(name)
    return array


def require_numeric_columns(frame: pd.DataFrame, name: str) -> None:
    """Refuse a frame that has a column of text or a factor, and name that column."""
    for position, (label, dtype) in enumerate(frame.dtypes.items()):
        if dtype.kind not in "biuf":
            kind = as_column(frame.iloc[:, position], f"column {label!r}").kind
            if kind in ("character", "factor", "date"):
                raise TypeError(
                    f"{name} must be numeric, but its column {label!r} is of {kind} type"
                )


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
    elif isinstance(x, date):
        array = pd.DatetimeIndex([x]).array
    else:
        array = flat_cells(x, name).for_pandas()
    if len(array) == length:
        return array.copy()
    if not len(array) or length % len(array):
        raise ValueError(f"{name} has {len(array)} values, for {length} rows")
    return array.take(np.arange(length) % len(array))


def taken(x: object, positions: Array, name: str = "x", *, keep_names: bool = True) -> Any:
    """The values at positions from 0, of the same type but with no index to align on."""
    if isinstance(x, RArray) and x.ndim == 1 and keep_names and len(positions) > 1:
        return x.along(0, positions)  # A one-way table stays one, as in R.
    names = taken_labels(names_of(x), positions) if keep_names else None
    if is_categorical(x):
        return Factor.of(column_of(x, name).take(positions), names)
    if is_dated(x):
        return pd.Index(x).take(positions)
    cells = flat_cells(x, name)
    return Vector.of(cells.take(positions).compact(), (names,))


def taken_rows(frame: pd.DataFrame, positions: Array) -> pd.DataFrame:
    """The rows at positions from 0. As in R, their numbers are names from now on."""
    rows = frame.take(positions)
    if is_automatic(rows.index):
        rows.index = pd.Index(rows.index.to_numpy(), name=rows.index.name)
    return rows


def _frame_matrix(frame: pd.DataFrame, factor_codes: bool) -> Matrix:
    """R's `as.matrix`, or with `factor_codes` its `data.matrix`."""
    dtypes = set(frame.dtypes)
    if len(dtypes) == 1 and isinstance(dtype := dtypes.pop(), np.dtype) and dtype.kind in "biuf":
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
