"""`.rloc` on a pandas Series or Index."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.runtime.warnings import differs_from_r
from rstyle.values.bracket.replacement import fits_as_it_is, replaced
from rstyle.values.bracket.subscripts import Axis, is_single, one_cell, only_subscript, select
from rstyle.values.bracket.target import Bracket
from rstyle.values.cells import has_gaps
from rstyle.values.convert import is_categorical, names_of, size_of, taken, with_repeats_numbered
from rstyle.values.factor import level_at
from rstyle.values.labelled import COPIES_ON_WRITE, RSeries
from rstyle.values.labels import (
    Labels,
    index_labels,
    index_of,
    is_automatic,
    lengthened_labels,
    unique_labels,
)
from rstyle.values.marks import has_names, mark_names
from rstyle.values.protocols import r_value
from rstyle.values.scalars import Scalar, cell_at


class SeriesBracket(Bracket[pd.Series]):
    """R's bracket on a Series: positions count from 1, whatever the index."""

    def __getitem__(self, key: Any) -> Any:
        series = with_repeats_numbered(self._target)
        if vars(self).get("_drop") and is_categorical(series):  # That drops unused levels.
            return taken(series, np.arange(len(series))).rloc(drop=True)[key]
        if self._drop and not series.attrs and (cell := one_cell(key, series.shape)):
            return cell_of(series, *cell)
        positions = select(only_subscript(key), _reading_axis(series)).positions
        if has_gaps(positions):  # The index has no label for them.
            part = taken(series, positions)
            return part.rloc[1] if self._drop and len(part) == 1 and is_single(key) else part
        if self._drop and len(positions) == 1 and is_single(key):
            names = index_labels(series.index[positions]) if has_names(series) else None
            return cell_of(series, positions[0], names)
        return RSeries.of(series.take(positions))

    def __setitem__(self, key: Any, value: object) -> None:
        _detach_from_frame(self._target)
        super().__setitem__(key, value)

    def _assign(self, key: Any, value: Any) -> None:
        series = self._target
        selection = select(only_subscript(key), index_axis(series.index, "element"), "add")
        positions, added = selection.known(size_of(value)), selection.added
        is_one_cell = len(positions) == 1 and not added
        if COPIES_ON_WRITE and is_one_cell and fits_as_it_is(series.dtype, value):
            series.iat[positions[0]] = value.real
            return
        index = lengthened_index(series.index, added)
        if added and (any(added) or has_names(series)):
            index = pd.Index(lengthened_labels(names_of(series), len(series), added))
            mark_names(series)
        values = replaced(series, positions, value, len(index), strict=False)
        replace_contents(series, pd.Series(values, index, name=series.name))


class IndexBracket(Bracket[pd.Index]):
    """R's bracket on an Index, such as `d.columns`, which cannot be assigned to."""

    def __getitem__(self, key: Any) -> Any:
        positions = select(only_subscript(key), index_axis(self._target, "element")).positions
        part = taken(self._target, positions) if has_gaps(positions) else self._target[positions]
        return r_value(part[0]) if self._drop and len(part) == 1 and is_single(key) else part


def cell_of(series: pd.Series, position: int, names: Labels = None) -> Any:
    """A cell by its position from 0."""
    if is_categorical(series):
        return level_at(series.array, position, names)
    cell = cell_at(series.array, position)
    return cell.named(names) if isinstance(cell, Scalar) else cell


def index_axis(index: pd.Index, noun: str) -> Axis:
    """A pandas index as what a subscript selects from."""
    return Axis(len(index), noun, lambda: index_labels(index))


def _reading_axis(series: pd.Series) -> Axis:
    def labels() -> Labels:
        if isinstance(series, RSeries) and not has_names(series):
            differs_from_r("in R these values have no names; rstyle looks among their rows' names")
        return index_labels(series.index)

    return Axis(len(series), "element", labels)


def lengthened_index(index: pd.Index, added: tuple[str, ...]) -> pd.Index:
    """The index with the rows that an assignment adds; those without a name get their position."""
    if not added:
        return index
    if any(added):
        return pd.Index([*index_labels(index), *added]) if len(index) else pd.Index(added)
    if is_automatic(index) or index.equals(pd.RangeIndex(1, len(index) + 1)):
        start = index[0] if len(index) else 1
        return pd.RangeIndex(start, start + len(index) + len(added))
    numbers = map(str, range(len(index) + 1, len(index) + len(added) + 1))
    return index_of(tuple(unique_labels([*index_labels(index), *numbers])), 0)


def replace_contents(target: pd.Series | pd.DataFrame, contents: pd.Series | pd.DataFrame) -> None:
    """Change a pandas object's length or type in place, for which pandas has no public method."""
    target._update_inplace(contents)


def _detach_from_frame(series: pd.Series) -> None:
    """Before pandas 3 a frame keeps the Series of `d["a"]`, and takes over any change to it."""
    if not COPIES_ON_WRITE and hasattr(series, "_cacher"):
        if (frame := series._cacher[1]()) is not None:
            frame._clear_item_cache()
        series._reset_cacher()
