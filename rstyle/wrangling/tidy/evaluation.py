"""A verb's arguments, evaluated among the columns of each group of rows."""

import functools
import re
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.tags import Named
from rstyle.formulas.among_columns import Columns, among_columns, spellings_of
from rstyle.language.calls import argument_texts
from rstyle.language.names import python_name, valid_name
from rstyle.runtime.arguments import lone_item, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Array
from rstyle.values.convert import column_value, is_data_frame, members_of, size_of, taken
from rstyle.values.lists import List
from rstyle.wrangling.tidy.combining import stacked

EXPRESSIONS = ("values", "named")  # The parameters of a verb that take expressions.
_LONGEST_NAME = 60  # Of those that R makes from the text of an expression.
# Among columns a translation writes pi as pi_, since a column may hide it.
_CONSTANTS = {
    f"{python_name(name)}_": name
    for name in ("pi", "letters", "LETTERS", "month.abb", "month.name")
}

_scope: ContextVar["Scope"] = ContextVar("scope")


@dataclass
class Scope:
    """One group of the frame that a verb works on.

    Attributes:
        rows: The group's positions from 0.
        keys: The grouping columns.
        made: What `summarise` or `tibble` has made so far. It hides columns of those names.
        read: The columns that arguments have asked for, with what they were given.
    """

    frame: pd.DataFrame
    rows: Array
    keys: tuple[str, ...] = ()
    made: dict[str, Any] = field(default_factory=dict)
    read: dict[str, Any] = field(default_factory=dict)

    def column(self, name: str) -> Any:
        """The group's part of a column."""
        if name in self.made:
            self.read[name] = self.made[name]
        else:
            self.read[name] = column_value(self.frame[name].take(self.rows))
        return self.read[name]

    def value_of(self, argument: Any, columns: Columns | None = None) -> Any:
        """The value of an argument, whose helpers, such as `n` and `across`, see this scope.

        What one verb passes to another is a partial function, in which no column hides a variable.
        """
        if columns is None:
            names = (*self.frame.columns, *self.made)
            readers = {str(name): functools.partial(self.column, name) for name in names}
            columns = {".data": lambda: _DataPronoun(readers), **readers}
        token = _scope.set(self)
        try:
            if isinstance(argument, functools.partial):
                return argument()
            return among_columns(argument, self.frame, lambda _: columns)
        finally:
            _scope.reset(token)


class _DataPronoun:
    """R's `.data`, as in ``_data.r[name]``. It reads only the column that is asked for."""

    def __init__(self, readers: Columns) -> None:
        self.r, self._readers = self, readers

    def __getitem__(self, name: str) -> Any:
        return self._readers[str(lone_item(name))]()

    def __getattr__(self, spelling: str) -> Any:
        return self[spellings_of(self._readers).get(spelling, spelling)]


def whole(frame: pd.DataFrame) -> Scope:
    """All of a frame as one group."""
    return Scope(frame, np.arange(len(frame)))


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


class Across(List):
    """Several results of one argument, each under the name of its column."""


class Argument(NamedTuple):
    """One of a verb's expressions. Without a `name`, its column is called by its `text` in R."""

    value: Any
    name: str = ""
    text: str = ""

    def results(self, scopes: list[Scope]) -> dict[str, list[Any]]:
        """Each column that it gives, with that column's value in each group."""
        if isinstance(self.value, str) and not self.name and self.value in scopes[0].frame:
            return {self.value: [scope.column(self.value) for scope in scopes]}
        values = [scope.value_of(self.value) for scope in scopes]
        if isinstance(values[0], Across) or is_data_frame(values[0]):
            if self.name:
                raise TypeError(f"{self.name} is a data frame, which cannot be a column in rstyle")
            parts = [dict(members_of(value).items()) for value in values]
            return {name: [part[name] for part in parts] for name in parts[0]}
        # A bare column keeps its name, even where the call's text is not to be had.
        own = (name for name, given in scopes[0].read.items() if given is values[0])
        if not (name := self.name or next(own, self.text)):
            raise TypeError("each new column needs a name, as in total=lambda: a + b")
        if name == self.text and len(name) > _LONGEST_NAME:
            differs_from_r(f"R shortens the name {name!r}: give the column a name of your own")
        return {name: values}


def arguments_of(
    verb: str, frame: pd.DataFrame, values: Sequence[Any], named: dict[str, Any]
) -> list[Argument]:
    """A verb's arguments after the data, with R's spelling of the columns in them."""
    arguments = []
    for value, text in zip(values, argument_texts(verb, 1 + len(values))[1:], strict=True):
        if isinstance(value, Named):
            arguments += arguments_of(verb, frame, (), dict(value.arguments))
        else:
            arguments.append(Argument(value, "", in_rs_spelling(text, frame)))
    spelt = _columns_by_spelling(frame)
    return arguments + [Argument(value, spelt.get(tag, tag)) for tag, value in named.items()]


def _columns_by_spelling(frame: pd.DataFrame) -> dict[str, str]:
    return spellings_of(map(str, frame.columns)) | {name: name for name in frame.columns}


def in_rs_spelling(text: str, frame: pd.DataFrame) -> str:
    """An expression's text, with R's names for the frame's columns and for R's constants."""
    spelt = _CONSTANTS | _columns_by_spelling(frame)
    return re.sub(
        r"\w+", lambda word: as_typed(spelt[word[0]]) if word[0] in spelt else word[0], text
    )


def as_typed(name: str) -> str:
    """A column's name as it is written in R, in backticks if it needs them."""
    return name if valid_name(name) == name else f"`{name}`"


def by_row(values: list[Any], scopes: list[Scope], name: str) -> Any:
    """A column from each group's value, which is for each of its rows or for all of them."""
    parts = []
    for value, scope in zip(values, scopes, strict=True):
        size, length = size_of(value), len(scope.rows)
        if getattr(value, "ndim", 1) > 1 and value.shape[1] > 1:
            raise ValueError(f"{name} is a matrix, which cannot be a column in rstyle")
        if size not in (1, length):
            raise ValueError(f"{name} has {size} values, for {length} rows")
        parts.append(taken(value, np.arange(length) % max(size, 1), keep_names=False))
    return stacked(parts, name).take(places_of(scopes))


def places_of(scopes: list[Scope]) -> Array:
    """Where each of the frame's rows is, if the groups stand one after another."""
    return np.concatenate([scope.rows for scope in scopes]).argsort()


def column_of_groups(argument: Any, scopes: list[Scope], name: str) -> Any:
    """An argument's value for every row."""
    return by_row([scope.value_of(argument) for scope in scopes], scopes, name)
