"""One function for many columns: `across`, and the older verbs with _all, _if and _at."""

import functools
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.functions import Function, checked_function, is_callable
from rstyle.declarations import Atomic, declare
from rstyle.values.arrays import Vector
from rstyle.values.convert import flat_cells, is_list, members_of
from rstyle.wrangling.tidy.changing import mutate, transmute
from rstyle.wrangling.tidy.evaluation import Across, checked_frame, current
from rstyle.wrangling.tidy.selecting import (
    everything,
    rename_with,
    select,
    selected,
    selecting,
    where,
)
from rstyle.wrangling.tidy.summarising import summarise
from rstyle.wrangling.tidy.tibbles import tibble

_EVERYTHING = partial(everything)


def _columns(helper: str, selection: Any) -> dict[str, Any]:
    """The current group's part of the selected columns, which are never grouping columns."""
    scope = current(helper)
    names = selected(scope.frame.drop(columns=list(scope.keys)), [selection])
    return {name: scope.column(name) for name in names}


def _functions(given: Any) -> list[tuple[str, Function]]:
    items = members_of(given).items() if is_list(given) else [("", given)]
    return [(tag or "", checked_function(function, "the function")) for tag, function in items]


@declare("dplyr", **selecting("_cols"), lacks=(".unpack",))
def across(
    _cols: Any = _EVERYTHING,
    _fns: Function | None = None,
    *args: Any,
    _names: str | None = None,
    **kwargs: Any,
) -> Any:
    """In a verb, a function of each of several columns.

    Args:
        _cols: Selects the columns.
        _fns: The function, or a named list of them. Without it the result is the columns' tibble.
        *args: More arguments for the function.
        _names: The results' names, such as ``"{.col}_{.fn}"``.
        **kwargs: More keywords for the function.
    """
    columns = _columns("across", _cols)
    if _fns is None:
        return tibble(**columns)
    form, results = _names or ("{.col}_{.fn}" if is_list(_fns) else "{.col}"), {}
    for name, column in columns.items():
        for number, (tag, function) in enumerate(_functions(_fns), 1):
            key = form.replace("{col}", name).replace("{.col}", name)
            key = key.replace("{fn}", "{.fn}").replace("{.fn}", tag or str(number))
            if key in results or "{" in key.replace(name, ""):
                raise ValueError("_names must give distinct names, from {.col} and {.fn} alone")
            results[key] = function(column, *args, **kwargs)
    return Across(results.values(), tuple(results))


@declare("dplyr", **selecting("_cols"))
def if_any(_cols: Any, _fns: Function) -> Atomic:
    """For each row, whether the function `_fns` is True of any column that `_cols` selects."""
    return functools.reduce(operator.or_, across(_cols, _fns), Vector([False]))


@declare("dplyr", **selecting("_cols"))
def if_all(_cols: Any, _fns: Function) -> Atomic:
    """For each row, whether the function `_fns` is True of every column that `_cols` selects."""
    return functools.reduce(operator.and_, across(_cols, _fns), Vector([True]))


@declare("dplyr", "vars", **selecting("values"))
def columns(*values: Any) -> Callable[[], Any]:
    """R's `vars`: the selections in `values` as one, for `mutate_at` and `summarise_at`."""
    return partial(lambda: selected(current("vars").frame, values))


def _passing(predicate: Any) -> Any:
    """The selection of the columns that pass a test, or have True in a vector."""
    if is_callable(predicate):
        return partial(where, predicate)
    return np.flatnonzero(flat_cells(predicate).floats("the predicate")) + 1


@declare("dplyr")
def select_if(data: pd.DataFrame, /, _predicate: Function) -> pd.DataFrame:
    """The columns of `data` for which the function `_predicate` is True."""
    return select(data, _passing(_predicate))


def _applied(names: list[str], given: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Across:
    """`across` as the older verbs have it: function by function, and with names of their own."""
    scope, functions, results = current("across"), _functions(given), {}
    names = [name for name in names if name not in scope.keys]
    for number, (tag, function) in enumerate(functions, 1):
        suffix = tag or (f"fn{number}" if len(functions) > 1 else "")
        for name in names:
            key = f"{name}_{suffix}" if suffix and len(names) > 1 else suffix or name
            results[key] = function(scope.column(name), *args, **kwargs)
    return Across(results.values(), tuple(results))


def _declare_older_forms(verb: Callable[..., pd.DataFrame], *spellings: str) -> None:
    def at(
        data: pd.DataFrame, /, _vars: Any, _funs: Function, *args: Any, **kwargs: Any
    ) -> pd.DataFrame:
        """`{}` of the columns `_vars` of `data`, by `_funs` with `args` and `kwargs`."""
        names = selected(checked_frame(data, verb.__name__), [_vars])
        return verb(data, partial(_applied, names, _funs, args, kwargs))

    def if_(
        data: pd.DataFrame, /, _predicate: Function, _funs: Function, *args: Any, **kwargs: Any
    ) -> pd.DataFrame:
        """`{}` of `data`'s columns that pass `_predicate`, by `_funs` with `args` and `kwargs`."""
        return at(data, _passing(_predicate), _funs, *args, **kwargs)

    def all_(data: pd.DataFrame, /, _funs: Function, *args: Any, **kwargs: Any) -> pd.DataFrame:
        """`{}` of every column of `data`, by `_funs` with `args` and `kwargs`."""
        return at(data, _EVERYTHING, _funs, *args, **kwargs)

    forms: dict[str, Callable[..., pd.DataFrame]] = {"at": at, "if": if_, "all": all_}
    for ending, form in forms.items():
        form.__name__ = f"{verb.__name__}_{ending}"
        form.__doc__ = str(form.__doc__).format(verb.__name__)
        declare("dplyr", *(f"{spelling}_{ending}" for spelling in spellings))(form)


@declare("dplyr")
def rename_all(data: pd.DataFrame, /, _funs: Function) -> pd.DataFrame:
    """`data` with the function `_funs` applied to its names."""
    return rename_with(data, _funs)


_declare_older_forms(mutate, "mutate")
_declare_older_forms(summarise, "summarise", "summarize")
_declare_older_forms(transmute, "transmute")
