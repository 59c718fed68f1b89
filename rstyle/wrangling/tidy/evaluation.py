"""A verb's arguments, evaluated among the columns of each group of rows."""

import functools
import re
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.tags import Tagged, tagged_arguments
from rstyle.formulas.among_columns import Columns, among_columns, spellings_of
from rstyle.language.calls import argument_texts
from rstyle.runtime.arguments import shown
from rstyle.values.cells import Array
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    column_array,
    column_value,
    is_data_frame,
    is_dated,
    size_of,
    taken,
)
from rstyle.values.labels import distinct_names, numbered_index
from rstyle.values.marks import groups_of

ANY_NAMES = ("values", "named")  # The parameters of a verb that take expressions.


class Scope(NamedTuple):
    """The frame that a running verb works on, and the rows of its current group."""

    frame: pd.DataFrame
    rows: Array


_scope: ContextVar[Scope] = ContextVar("scope")


def value_among(argument: Any, columns: Columns, scope: Scope) -> Any:
    """The value of an argument, for which helpers such as `n` and `starts_with` see the scope.

    A verb's own arguments to another are partial functions, in which no column hides a variable.
    """
    token = _scope.set(scope)
    try:
        if isinstance(argument, functools.partial):
            return argument()
        return among_columns(argument, scope.frame, lambda _: columns)
    finally:
        _scope.reset(token)


def current(function: str) -> Scope:
    """What the running verb works on."""
    if (scope := _scope.get(None)) is None:
        raise TypeError(f"{function}() works only within a verb, as in lambda: {function}()")
    return scope


def checked_frame(data: object, verb: str) -> pd.DataFrame:
    """The first argument of a verb."""
    if not is_data_frame(data):
        raise TypeError(f"{verb}() needs a data frame first, not {shown(data)}")
    return data


def sort_key(x: object) -> Array:
    """Numbers in dplyr's order of `x`, with NaN for NA. Text goes by its code points."""
    cells = as_column(x)
    codes = pd.factorize(cells.values, sort=True)[0] if cells.kind == "character" else cells.values
    return np.where(cells.missing(), np.nan, codes)


def row_groups(frame: pd.DataFrame, names: Sequence[str] | None = None) -> list[Array]:
    """The positions of each group's rows, with the groups in order. By default, the frame's own."""
    names = groups_of(frame) if names is None else names
    if not names or not len(frame):
        return [np.arange(len(frame))]
    keys = np.nan_to_num([sort_key(frame[name]) for name in names], nan=np.inf)
    order = np.lexsort(keys[::-1])
    return np.split(order, (keys[:, order[1:]] != keys[:, order[:-1]]).any(axis=0).nonzero()[0] + 1)


def evaluated(
    argument: Any, frame: pd.DataFrame, rows: Array, earlier: Mapping[str, Any] | None = None
) -> Any:
    """The value of an argument for some rows. `earlier` results hide columns of their names."""
    return _with_its_column(argument, frame, rows, earlier or {})[0]


def column_named_by(argument: Any, frame: pd.DataFrame) -> str | None:
    """The column that an argument merely names, as ``lambda: age`` and ``"age"`` do."""
    if isinstance(argument, str):
        return argument if argument in frame.columns else None
    return _with_its_column(argument, frame, np.arange(len(frame)), {})[1]


def _with_its_column(
    argument: Any, frame: pd.DataFrame, rows: Array, earlier: Mapping[str, Any]
) -> tuple[Any, str | None]:
    handed_out: dict[str, Any] = {}

    def column(name: str) -> Any:
        value = earlier[name] if name in earlier else column_value(frame[name].take(rows))
        return handed_out.setdefault(name, value)

    columns = {str(name): functools.partial(column, name) for name in (*frame.columns, *earlier)}
    value = value_among(argument, columns, Scope(frame, rows))
    return value, next((name for name, given in handed_out.items() if given is value), None)


def by_row(values: list[Any], groups: list[Array], name: str) -> Any:
    """A column from each group's value, which is for each of its rows or for all of them."""
    parts = []
    for value, rows in zip(values, groups, strict=True):
        if size_of(value) not in (1, len(rows)):
            raise ValueError(f"{name} has {size_of(value)} values, for {len(rows)} rows")
        if getattr(value, "ndim", 1) > 1 and value.shape[1] > 1:
            raise ValueError(f"{name} is a matrix, which cannot be a column in rstyle")
        parts.append(taken(value, np.arange(len(rows)) % max(size_of(value), 1), keep_names=False))
    return joined_column(parts, name, np.concatenate(groups).argsort())


def joined_column(parts: list[Any], name: str, order: Array | None = None) -> Any:
    """Vectors end to end, as an array for a frame."""
    whole = parts[0] if len(parts) == 1 and not is_dated(parts[0]) else c(*parts)
    array = column_array(whole, size_of(whole), name)
    return array if order is None else array.take(order)


def with_names(
    verb: str, frame: pd.DataFrame, values: Sequence[Any], named: Mapping[str, Any]
) -> Tagged:
    """A verb's arguments after the data, each with the name of its column: by default, its text."""
    spelt = spellings_of(map(str, frame.columns)) | {name: name for name in frame.columns}
    typed = argument_texts(verb, 1 + len(values))[1:]
    texts = [re.sub(r"\w+", lambda word: spelt.get(word[0], word[0]), text) for text in typed]
    return [(spelt.get(tag, tag), value) for tag, value in tagged_arguments(values, named, texts)]


def taken_rows(frame: pd.DataFrame, rows: Array) -> pd.DataFrame:
    """Some rows, numbered afresh unless their names are text."""
    part = frame.take(rows)
    if pd.api.types.is_numeric_dtype(frame.index):
        part.index = numbered_index(len(part))
    elif not part.index.is_unique:
        part.index = pd.Index(distinct_names(list(map(str, part.index))))
    return part
