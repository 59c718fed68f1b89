"""`.rloc` on a pandas Series or Index."""

from typing import Any

import pandas as pd

from rstyle.values.bracket.replacement import fits_as_it_is, replaced
from rstyle.values.bracket.subscripts import (
    Axis,
    is_single,
    one_cell,
    positions_of,
    select,
    split_key,
)
from rstyle.values.bracket.target import Bracket
from rstyle.values.factor import cell_at
from rstyle.values.labels import index_labels, is_automatic
from rstyle.values.marks import mark_names


class SeriesBracket(Bracket[pd.Series]):
    """R's bracket on a Series: positions count from 1, whatever the index."""

    def __getitem__(self, key: Any) -> Any:
        series = self._target
        if self._drop and (cell := one_cell(key, series.shape)):
            return cell_at(series.array, *cell)
        positions = positions_of(_one_subscript(key), index_axis(series.index, "element"))
        if self._drop and len(positions) == 1 and is_single(key):
            return cell_at(series.array, positions[0])
        return series.take(positions)

    def __setitem__(self, key: Any, value: object) -> None:
        series = self._lasting_target()
        axis = index_axis(series.index, "element")
        positions, added = select(_one_subscript(key), axis, growing=True)
        if len(positions) == 1 and not added and fits_as_it_is(series.dtype, value):
            series.iat[positions[0]] = value
            return
        index = lengthened_index(series.index, added)
        values = replaced(series, positions, value, len(index), strict=False)
        replace_contents(series, pd.Series(values, index, name=series.name))
        if any(added):
            mark_names(series)


class IndexBracket(Bracket[pd.Index]):
    """R's bracket on an Index, such as `d.columns`, which cannot be assigned to."""

    def __getitem__(self, key: Any) -> Any:
        positions = positions_of(_one_subscript(key), index_axis(self._target, "element"))
        is_scalar = self._drop and len(positions) == 1 and is_single(key)
        return self._target[positions[0] if is_scalar else positions]


def index_axis(index: pd.Index, noun: str) -> Axis:
    """A pandas index as what a subscript selects from."""
    return Axis(len(index), noun, lambda: index_labels(index))


def lengthened_index(index: pd.Index, added: tuple[str, ...]) -> pd.Index:
    """The index with the rows that an assignment adds; those without a name get a fresh number."""
    if not added:
        return index
    if any(added):
        return pd.Index([*index_labels(index), *added]) if len(index) else pd.Index(added)
    if is_automatic(index):
        start = index.start if len(index) else 1
        return pd.RangeIndex(start, start + len(index) + len(added))
    if index.dtype.kind in "iu":
        first = max(len(index), index.max() if len(index) else 0) + 1
        return index.append(pd.RangeIndex(first, first + len(added)))
    numbers = range(len(index) + 1, len(index) + len(added) + 1)
    return pd.Index([*index_labels(index), *map(str, numbers)])


def replace_contents(target: pd.Series | pd.DataFrame, contents: pd.Series | pd.DataFrame) -> None:
    """Change a pandas object's length or type in place, for which pandas has no public method."""
    target._update_inplace(contents)


def _one_subscript(key: Any) -> Any:
    return split_key(key, 1, "a Series") if isinstance(key, tuple) else key
