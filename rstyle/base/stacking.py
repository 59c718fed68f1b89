"""`rbind` of data frames."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import joined_factors
from rstyle.base.factors import with_levels
from rstyle.base.frames import as_data_frame
from rstyle.base.kinds import kind_of
from rstyle.base.shape import NROW
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.bracket.replacement import replaced
from rstyle.values.cells import TEXT_KINDS, Cells, concatenated
from rstyle.values.convert import (
    as_array,
    column_array,
    column_of,
    flat_cells,
    frame_of,
    is_categorical,
    is_data,
    is_data_frame,
    is_dated,
    names_of,
    row_names_of,
    size_of,
    taken,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import index_of, numbered_labels, unique_labels
from rstyle.values.marks import attributes_of, set_attributes
from rstyle.values.recycling import recycled


def stacked_frames(tagged: list[tuple[str, Any]]) -> pd.DataFrame:
    """The rows of frames, matrices, vectors, lists and dicts, under the first frame's columns."""
    if any(is_data_frame(part) and len(part) for _, part in tagged):
        tagged = [(tag, part) for tag, part in tagged if NROW(part)]
    template = _template([part for _, part in tagged])
    columns = template.columns
    frames = [_as_rows(part, template) for _, part in tagged]
    first: Any = next(
        (part for (_, part), frame in zip(tagged, frames, strict=True) if len(frame)), {}
    )
    if not len(template) and not isinstance(first, Mapping) and getattr(first, "ndim", 1) < 2:
        differs_from_r("R names these columns after the first row's values, as in X1")
    filled = [frame for frame in frames if len(frame)] or [template]
    index = _stacked_index(tagged, frames)
    if len(filled) > 1 and len({tuple(frame.dtypes) for frame in filled}) == 1:
        stacked = pd.concat(filled, ignore_index=True)
        stacked.index, stacked.attrs = index, {}
        return set_attributes(stacked, kept) if (kept := attributes_of(template)) else stacked
    by_column = zip(*([values for _, values in frame.items()] for frame in filled), strict=True)
    arrays = [_stacked(pieces) for pieces in by_column]
    return frame_of(arrays, columns, index)


def _template(parts: list[Any]) -> pd.DataFrame:
    """The first frame; or, if a loop began with `data_frame()`, one to fit the first part."""
    for part in parts:
        if isinstance(part, pd.DataFrame):
            return part
    first = parts[0] if parts else {}
    if getattr(first, "ndim", 1) == 2:
        return as_data_frame(first)
    return pd.DataFrame(columns=list(names_of(first) or numbered_labels(size_of(first), "V")))


def _as_rows(part: Any, template: pd.DataFrame) -> pd.DataFrame:
    """Only a frame or a matrix adds levels to a factor; a row's unknown label becomes NA."""
    rows = _as_frame(part, template.columns)
    if getattr(part, "ndim", 1) == 2 or not len(template):
        return rows
    for position, (_, column) in enumerate(template.items()):
        if is_categorical(column):
            places, labels = np.arange(len(rows)), rows.iloc[:, position]
            rows.isetitem(
                position, replaced(column.iloc[:0], places, labels, len(rows), strict=True)
            )
    return rows


def _as_frame(part: Any, columns: pd.Index) -> pd.DataFrame:
    if isinstance(part, pd.DataFrame):
        return _matched(part, columns)
    if _is_record(part):
        values = (as_array(cell) if is_categorical(cell) else cell for cell in part.values())
        cells = [column_array(value, 1, "a row") for value in values]
        return _matched(frame_of(cells, list(part), pd.Index([1])), columns)
    if isinstance(part, Mapping) or getattr(part, "ndim", 1) == 2:
        frame = as_data_frame(part)
        if not isinstance(part, Mapping) and getattr(part, "colnames", None) is None:
            frame.columns = columns[: frame.shape[1]]
        return _matched(frame, columns)
    if isinstance(part, list | tuple):
        if len(part) < len(columns):
            raise ValueError(f"a row has {len(part)} values, for {len(columns)} columns")
        cells = [part[at] for at in recycled(np.arange(len(part)), len(columns), "a row")]
    else:
        positions = recycled(np.arange(size_of(part)), len(columns), "a row")
        part = as_array(part, factor_codes=True) if is_categorical(part) else part
        cells = [taken(part, position) for position in positions.reshape(-1, 1)]
    return frame_of([column_array(cell, 1, "a row") for cell in cells], columns, pd.Index([1]))


def _is_record(part: object) -> bool:
    return isinstance(part, Mapping) and all(is_data(x) and size_of(x) == 1 for x in part.values())


def _matched(frame: pd.DataFrame, columns: pd.Index) -> pd.DataFrame:
    if frame.columns.equals(columns):
        return frame
    if odd := list(frame.columns.symmetric_difference(columns, sort=False)):
        raise ValueError(
            f"rbind() needs the same columns in each frame, but not all have {odd[0]!r}"
        )
    if not (frame.columns.is_unique and columns.is_unique):
        raise ValueError("rbind() cannot match columns whose names repeat")
    return frame[columns]


def _stacked(pieces: tuple[pd.Series, ...]) -> Any:
    if all(piece.dtype == pieces[0].dtype for piece in pieces) or all(map(is_dated, pieces)):
        return pd.concat(pieces, ignore_index=True).array
    if is_categorical(pieces[0]):
        return pd.Categorical(Factor.of(_stacked_factor(pieces)))
    return concatenated([flat_cells(piece) for piece in pieces]).for_pandas()


def _stacked_factor(pieces: tuple[pd.Series, ...]) -> Cells:
    """Only text and factors add levels. A number that is not among those becomes NA."""
    parts = list(map(_levels_as_they_come, pieces))
    pairs = zip(parts, pieces, strict=True)
    levels = joined_factors([part for part, piece in pairs if kind_of(piece) in TEXT_KINDS]).levels
    joined = joined_factors(parts)
    if len(levels) == len(joined.levels):
        return joined
    warn("invalid factor level, NA generated", RWarning)
    return with_levels(joined, list(levels))


def _levels_as_they_come(piece: pd.Series) -> Cells:
    column = column_of(piece)
    if column.kind == "factor":
        return column
    codes, levels = pd.factorize(column.texts())
    return Cells(codes, "factor", tuple(levels))


def _stacked_index(tagged: list[tuple[str, Any]], frames: list[pd.DataFrame]) -> pd.Index:
    """Rows are numbered on while each part's count from 1; after that each keeps its own name."""
    rows = 0
    labels: list[str] | None = None
    for (tag, part), frame in zip(tagged, frames, strict=True):
        is_numbered = any(frame.index.equals(pd.RangeIndex(at, at + len(frame))) for at in (0, 1))
        if labels is None and len(frame) and (tag or not is_numbered):
            labels = list(numbered_labels(rows))
        if labels is not None:
            is_vector = not isinstance(part, list | Mapping) and getattr(part, "ndim", 1) < 2
            own = (str(rows + 1),) if is_vector else row_names_of(frame)
            labels += own if not tag else [tag] if len(own) == 1 else [f"{tag}.{n}" for n in own]
        rows += len(frame)
    return index_of(None if labels is None else tuple(unique_labels(labels, "")), rows)
