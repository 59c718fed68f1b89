"""Choosing columns. In a selection, each column's name stands for its position."""

import functools
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.functions import Function, checked_function, is_callable
from rstyle.base.naming import set_names
from rstyle.base.patterns import grepl
from rstyle.base.tags import Tagged, tagged_arguments
from rstyle.base.text import paste0
from rstyle.declarations import declare
from rstyle.runtime.arguments import did_you_mean, one_flag, one_integer, shown
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.convert import column_value, flat_cells, names_of, text_cells
from rstyle.values.marks import groups_of, with_column_names
from rstyle.wrangling.tidy.evaluation import EXPRESSIONS, checked_frame, current, whole
from rstyle.wrangling.tidy.frames import require_distinct

_NO_COLUMN = 10**6  # Stands for an empty selection, so that a minus sign before one still shows.


def selecting(*parameters: str) -> dict[str, tuple[str, ...]]:
    """For `declare`, the facts of parameters that select columns."""
    return {"among_columns": parameters, "selects": parameters}


def selected(frame: pd.DataFrame, selections: Sequence[Any]) -> list[str]:
    """The names of the columns that some selections add, and take away again."""
    return [old for old, _ in _chosen(frame, [("", selection) for selection in selections])]


def one_selected(frame: pd.DataFrame, selection: Any, parameter: str) -> str:
    """The name of the column that a parameter selects."""
    if len(names := selected(frame, [selection])) != 1:
        raise ValueError(f"{parameter} must be one column, not {shown(names)}")
    return names[0]


def _chosen(frame: pd.DataFrame, selections: Tagged) -> list[tuple[str, str]]:
    """Each selected column's name, with the name that it is to have."""
    parts = []
    for tag, selection in selections:
        positions = _positions(frame, selection)
        if tag and len(positions) != 1:
            raise ValueError(f"{tag} must be one column, not {len(positions)}")
        parts.append(set_names(positions, tag) if tag else positions)
    chosen = _resolved(parts, frame)
    return [(frame.columns[at - 1], new or frame.columns[at - 1]) for at, new in chosen.items()]


def _resolved(parts: list[Vector], frame: pd.DataFrame) -> dict[int, str]:
    """The positions that the negative ones leave, each with its new name or ""."""
    chosen: dict[int, str] = {}
    if parts and len(parts[0]) and parts[0].values[0] < 0:
        chosen = dict.fromkeys(range(1, frame.shape[1] + 1), "")
    for part in parts:
        for position, new in zip(map(int, part.values), part.names or repeat(""), strict=False):
            if position <= 0:
                chosen.pop(-position, None)
            elif new and chosen.get(position):
                raise ValueError(f"{frame.columns[position - 1]!r} is given two names")
            elif position != _NO_COLUMN:
                chosen[position] = new or chosen.get(position, "")
    return chosen


def _positions(frame: pd.DataFrame, selection: Any) -> Vector:
    columns = {str(name): functools.partial(int, at) for at, name in enumerate(frame.columns, 1)}
    return _positions_of(whole(frame).value_of(selection, columns), frame)


def _positions_of(x: Any, frame: pd.DataFrame) -> Vector:
    if is_callable(x):
        raise TypeError(f"{shown(x)} is a function, and no column; see where()")
    cells = flat_cells(x, "a selection").plain()
    if cells.kind == "logical" and len(cells):
        raise TypeError("a selection cannot be True or False: leave columns out with a minus sign")
    if cells.kind != "character":
        if ((size := np.abs(cells.floats())) > frame.shape[1]).any(where=size != _NO_COLUMN):
            raise IndexError(f"there are only {frame.shape[1]} columns")
        return Vector.of(cells, (names_of(x),))
    for name in cells.values:
        if name not in frame.columns:
            raise KeyError(f"there is no column {name!r}{did_you_mean(name, map(str, frame))}")
    return set_names(Vector(frame.columns.get_indexer(cells.values) + 1), names_of(x))  # type: ignore[no-any-return]


def _renamed(frame: pd.DataFrame, new_names: dict[str, str]) -> pd.DataFrame:
    require_distinct(names := [new_names.get(name, name) for name in frame.columns])
    return with_column_names(frame, names)


@declare("dplyr", **selecting(*EXPRESSIONS))
def select(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """The columns of `data` that `values` select, and those that `named` select and rename.

    A selection is names, positions, or a function such as ``lambda: -c(a, b)``. Grouping columns
    always stay.
    """
    frame = checked_frame(data, "select")
    names = dict(_chosen(frame, tagged_arguments(values, named)))
    return _renamed(frame[[*(key for key in groups_of(frame) if key not in names), *names]], names)


@declare("dplyr", **selecting(*EXPRESSIONS))
def rename(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """`data` with new names: each of `named` is ``new="old"``, and `values` are vectors of such."""
    frame = checked_frame(data, "rename")
    return _renamed(frame, dict(_chosen(frame, tagged_arguments(values, named))))


@declare("dplyr", **selecting("_cols"))
def rename_with(
    data: pd.DataFrame, /, _fn: Function, _cols: Any = None, *args: Any, **kwargs: Any
) -> pd.DataFrame:
    """`data` with the function `_fn` applied to its names, or to those that `_cols` selects.

    `args` and `kwargs` go to the function.
    """
    frame = checked_frame(data, "rename_with")
    old = list(frame) if _cols is None else selected(frame, [_cols])
    new = text_cells(checked_function(_fn, "_fn")(Vector(old), *args, **kwargs)).values
    return _renamed(frame, dict(zip(old, new, strict=True)))


@declare("dplyr", **selecting("values", "_before", "_after"))
def relocate(
    data: pd.DataFrame, /, *values: Any, _before: Any = None, _after: Any = None
) -> pd.DataFrame:
    """`data` with the columns that `values` select moved first, or `_before` or `_after` others."""
    frame = checked_frame(data, "relocate")
    names, moved = list(frame), selected(frame, values)
    if _after is not None:
        place = max(map(names.index, selected(frame, [_after]))) + 1
    else:
        place = 0 if _before is None else min(map(names.index, selected(frame, [_before])))
    left, right = ([n for n in side if n not in moved] for side in (names[:place], names[place:]))
    return frame[[*left, *moved, *right]]


def moved_if_asked(frame: pd.DataFrame, new: list[str], before: Any, after: Any) -> pd.DataFrame:
    """`frame` with its `new` columns where a verb's `_before` or `_after` says, if either does."""
    is_asked = before is not None or after is not None
    return relocate(frame, new, _before=before, _after=after) if is_asked else frame


@declare("dplyr", among_columns=("var", "name"))
def pull(data: pd.DataFrame, /, var: Any = -1, name: Any = None) -> Any:
    """The column `var` of `data` as a vector, with the column `name` as its names.

    A negative position counts from the right.
    """
    frame = checked_frame(data, "pull")
    if len(positions := _positions(frame, var).values) != 1:
        raise ValueError(f"var must be one column, not {len(positions)}")
    column = column_value(frame.iloc[:, int(positions[0] - (positions[0] > 0))])
    return column if name is None else set_names(column, pull(frame, name))


@declare("dplyr")
def all_of(*values: Any) -> Vector:
    """In a selection, the columns whose names or positions are in `values`."""
    frame = current("all_of").frame
    chosen = _resolved([_positions_of(value, frame) for value in values], frame)
    positions = Vector(list(chosen) or [_NO_COLUMN])
    return set_names(positions, list(chosen.values())) if any(chosen.values()) else positions


@declare("dplyr")
def any_of(x: object) -> Vector:
    """In a selection, those of the names in `x` that are columns."""
    names = c(x)
    return all_of(names.rloc[np.isin(text_cells(names).values, current("any_of").frame.columns)])


@declare("dplyr")
def one_of(*values: object) -> Vector:
    """`any_of` the names in `values`, with a warning of those that are no columns."""
    if unknown := set(text_cells(c(*values)).values) - set(current("one_of").frame.columns):
        warn(f"there is no column {min(unknown)!r}")
    return any_of(c(*values))


@declare("dplyr")
def everything() -> Vector:
    """In a selection, all the columns."""
    return all_of(range(1, current("everything").frame.shape[1] + 1))


@declare("dplyr")
def last_col(offset: int = 0) -> Vector:
    """In a selection, the last column, or the one that is `offset` places before it."""
    return all_of(current("last_col").frame.shape[1] - one_integer(offset, "offset", at_least=0))


@declare("dplyr")
def where(fn: Function) -> Vector:
    """In a selection, the columns for which the function `fn` is True."""
    test, columns = checked_function(fn, "fn"), current("where").frame.items()
    return all_of([at for at, (_, x) in enumerate(columns, 1) if test(column_value(x))])


@declare("dplyr")
def num_range(prefix: str, range: object) -> Vector:
    """In a selection, the columns whose names are `prefix` and then a number in `range`."""
    return any_of(paste0(prefix, range))


def _by_text(
    function: str, match: object, ignore_case: bool, test: Callable[[str, str], bool]
) -> Vector:
    fold = str.lower if one_flag(ignore_case, "ignore_case") else str
    names = list(enumerate(map(str, current(function).frame.columns), 1))
    words = text_cells(match, "match").values
    return all_of([at for word in words for at, name in names if test(fold(name), fold(word))])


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
def matches(match: object, ignore_case: bool = True) -> Vector:
    """In a selection, the columns whose names fit the pattern `match`, as for `ignore_case`."""
    return _by_text("matches", match, False, lambda x, form: bool(grepl(form, x, ignore_case)))
