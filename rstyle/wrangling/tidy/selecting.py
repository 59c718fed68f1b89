"""Choosing columns. In a selection, each column's name stands for its position."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.functions import Function, checked_function, is_callable
from rstyle.base.patterns import grepl
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.runtime.arguments import did_you_mean, one_flag, shown
from rstyle.values.arrays import Vector
from rstyle.values.convert import column_value, flat_cells, text_cells
from rstyle.values.marks import groups_of, mark_tibble
from rstyle.wrangling.tidy.evaluation import ANY_NAMES, Scope, checked_frame, current, value_among

_SELECTS = {"among_columns": ANY_NAMES, "selects": ANY_NAMES}
_NO_COLUMN = 10**6


def selected(frame: pd.DataFrame, selections: Sequence[Any]) -> list[str]:
    """The names of the columns that some selections add, and take away again."""
    chosen: dict[int, None] = {}
    width = frame.shape[1]
    for number, selection in enumerate(selections):
        positions = _positions(frame, selection)
        if number == 0 and len(positions) and positions[0] < 0:
            chosen = dict.fromkeys(range(1, width + 1))
        for position in positions:
            if position > 0:
                chosen[position] = None
            else:
                chosen.pop(-position, None)
    return [frame.columns[position - 1] for position in chosen if position <= width]


def _positions(frame: pd.DataFrame, selection: Any) -> list[int]:
    columns = {str(name): functools.partial(int, at) for at, name in enumerate(frame.columns, 1)}
    value = value_among(selection, columns, Scope(frame, np.arange(len(frame))))
    return [int(position) for position in _positions_of(value, frame)]


def _matching(function: str, is_chosen: Callable[[pd.DataFrame], Any]) -> Vector:
    """Positions from 1. With none it gives one far past the last, which a minus sign can mark."""
    frame = current(function).frame
    positions = np.flatnonzero(np.asarray(is_chosen(frame), dtype=np.bool_)) + 1
    return Vector(positions if len(positions) else [_NO_COLUMN])


def _by_text(
    function: str, match: object, ignore_case: bool, test: Callable[[str, str], bool]
) -> Vector:
    fold = str.lower if one_flag(ignore_case, "ignore_case") else str
    words = [fold(word) for word in text_cells(match, "match").values]
    return _matching(function, lambda d: [any(test(fold(str(n)), w) for w in words) for n in d])


@declare("dplyr", **_SELECTS)
def select(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """The columns of `data` that `values` select, and those that `named` select and rename.

    A selection is names, positions, or a function such as ``lambda: -c(a, b)``. Grouping columns
    always stay.
    """
    frame, tagged = checked_frame(data, "select"), tagged_arguments(values, named)
    names = selected(frame, [selection for _, selection in tagged])
    names = [name for name in groups_of(frame) if name not in names] + names
    return _renamed(frame[names], frame, {tag: each for tag, each in tagged if tag})


@declare("dplyr", **_SELECTS)
def rename(data: pd.DataFrame, /, **named: Any) -> pd.DataFrame:
    """`data` with other names for some columns. Each of `named` is ``new="old"``."""
    return _renamed(checked_frame(data, "rename"), data, named)


def _renamed(part: pd.DataFrame, whole: pd.DataFrame, selections: dict[str, Any]) -> pd.DataFrame:
    new = {_one(whole, selection, name): name for name, selection in selections.items()}
    result = part.rename(columns=new)
    if not result.columns.is_unique:
        raise ValueError(
            f"two columns would be called {result.columns[result.columns.duplicated()][0]!r}"
        )
    groups = [new.get(name, name) for name in groups_of(whole)]
    return mark_tibble(result, groups) if groups else result


def _one(frame: pd.DataFrame, selection: Any, purpose: str) -> str:
    if len(names := selected(frame, [selection])) != 1:
        raise ValueError(f"{purpose} must be one column, not {shown(names)}")
    return names[0]


@declare("dplyr", among_columns=("var",))
def pull(data: pd.DataFrame, /, var: Any = -1) -> Any:
    """The column `var` of `data` as a vector. A negative position counts from the right."""
    frame = checked_frame(data, "pull")
    (position, *_) = _positions(frame, var)
    return column_value(frame.iloc[:, position] if position < 0 else frame[_one(frame, var, "var")])


@declare("dplyr")
def select_if(data: pd.DataFrame, /, predicate: Function) -> pd.DataFrame:
    """The columns of `data` for which the function `predicate` is True."""
    return select(data, functools.partial(where, predicate))


@declare("dplyr", "all_of", "one_of")
def all_of(x: Any) -> Vector:
    """In a selection, the columns whose names or positions are in `x`."""
    return _positions_of(x, current("all_of").frame)


def _positions_of(x: Any, frame: pd.DataFrame) -> Vector:
    if is_callable(x):
        raise TypeError(f"{shown(x)} is a function, and no column; see where()")
    cells = flat_cells(x, "a selection").plain()
    if cells.kind == "logical" and len(cells):
        raise TypeError("a selection cannot be True or False: leave columns out with a minus sign")
    if cells.kind != "character":
        if ((size := np.abs(cells.floats())) > frame.shape[1]).any(where=size < _NO_COLUMN):
            raise IndexError(f"there are only {frame.shape[1]} columns")
        return Vector.of(cells)
    for name in cells.values:
        if name not in frame.columns:
            raise KeyError(f"there is no column {name!r}{did_you_mean(name, map(str, frame))}")
    return Vector(frame.columns.get_indexer(cells.values) + 1)


@declare("dplyr")
def any_of(x: object) -> Vector:
    """In a selection, those of the names in `x` that are columns."""
    present = [name for name in text_cells(x).values if name in current("any_of").frame.columns]
    return all_of(present) if present else _matching("any_of", lambda _: [])


@declare("dplyr")
def everything() -> Vector:
    """In a selection, all the columns."""
    return _matching("everything", lambda frame: np.ones(frame.shape[1]))


@declare("dplyr")
def where(fn: Function) -> Vector:
    """In a selection, the columns for which the function `fn` is True."""
    test = checked_function(fn, "fn")
    return _matching("where", lambda d: [bool(test(column_value(x))) for _, x in d.items()])


@declare("dplyr")
def starts_with(match: object, ignore_case: bool = True) -> Vector:
    """In a selection, the columns whose names start with `match`, in any case if `ignore_case`."""
    return _by_text("starts_with", match, ignore_case, str.startswith)


@declare("dplyr")
def ends_with(match: object, ignore_case: bool = True) -> Vector:
    """In a selection, the columns whose names end with `match`, in any case if `ignore_case`."""
    return _by_text("ends_with", match, ignore_case, str.endswith)


@declare("dplyr")
def contains(match: object, ignore_case: bool = True) -> Vector:
    """In a selection, the columns whose names contain `match`, in any case if `ignore_case`."""
    return _by_text("contains", match, ignore_case, str.__contains__)


@declare("dplyr")
def matches(match: str, ignore_case: bool = True) -> Vector:
    """In a selection, the columns whose names fit the pattern `match`, as for `ignore_case`."""
    return _matching("matches", lambda d: grepl(match, list(d.columns), ignore_case=ignore_case))
