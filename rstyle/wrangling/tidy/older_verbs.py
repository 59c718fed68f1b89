"""The verbs with _all, _if and _at, which came before `across`."""

import inspect
import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.functions import Function, is_callable
from rstyle.declarations import declare
from rstyle.language.names import python_name
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.convert import flat_cells
from rstyle.values.marks import groups_of
from rstyle.wrangling.tidy.across import EVERYTHING, functions_in
from rstyle.wrangling.tidy.changing import mutate, transmute
from rstyle.wrangling.tidy.evaluation import Across, checked_frame, current
from rstyle.wrangling.tidy.selecting import rename_with, select, selected, selecting, where
from rstyle.wrangling.tidy.summarising import group_by, summarise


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
    scope, functions, results = current("across"), functions_in(given), {}
    names, numbers = [name for name in names if name not in scope.keys], itertools.count(1)
    for tag, function in functions:
        suffix = tag or (f"fn{next(numbers)}" if len(functions) > 1 else "")
        if suffix != tag and _was_formula(function):
            differs_from_r("R names these columns after each formula's call: write mean = ~mean(.)")
        for name in names:
            key = f"{name}_{suffix}" if suffix and len(names) > 1 else suffix or name
            results[key] = function(scope.column(name), *args, **kwargs)
    return Across(results.values(), tuple(results))


def _without_groups(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.drop(columns=list(groups_of(frame)))


def _was_formula(function: Function) -> bool:
    """Whether it is the translation of R's ``~ mean(.)`` or ``~ mean(.x)``."""
    return list(inspect.signature(function).parameters) in ([python_name(".")], [python_name(".x")])


def _declare_older_forms(verb: Callable[..., pd.DataFrame], *spellings: str) -> None:
    def at(
        data: pd.DataFrame, /, _vars: Any, _funs: Function, *args: Any, **kwargs: Any
    ) -> pd.DataFrame:
        """`{}` of the columns `_vars` of `data`, by `_funs` with `args` and `kwargs`."""
        frame = checked_frame(data, verb.__name__)
        # Unlike the others, summarise_at() does not count the grouping columns in a position.
        names = selected(_without_groups(frame) if verb is summarise else frame, [_vars])
        return verb(data, partial(_applied, names, _funs, args, kwargs))

    def if_(
        data: pd.DataFrame, /, _predicate: Function, _funs: Function, *args: Any, **kwargs: Any
    ) -> pd.DataFrame:
        """`{}` of `data`'s columns that pass `_predicate`, by `_funs` with `args` and `kwargs`."""
        frame = _without_groups(checked_frame(data, verb.__name__))
        return at(data, selected(frame, [_passing(_predicate)]), _funs, *args, **kwargs)

    def all_(data: pd.DataFrame, /, _funs: Function, *args: Any, **kwargs: Any) -> pd.DataFrame:
        """`{}` of every column of `data`, by `_funs` with `args` and `kwargs`."""
        return at(data, EVERYTHING, _funs, *args, **kwargs)

    forms: dict[str, Callable[..., pd.DataFrame]] = {"at": at, "if": if_, "all": all_}
    for ending, form in forms.items():
        form.__name__ = f"{verb.__name__}_{ending}"
        form.__doc__ = str(form.__doc__).format(verb.__name__)
        declare("dplyr", *(f"{spelling}_{ending}" for spelling in spellings))(form)


@declare("dplyr")
def rename_all(data: pd.DataFrame, /, _funs: Function) -> pd.DataFrame:
    """`data` with the function `_funs` applied to its names."""
    return rename_with(data, _funs)


@declare("dplyr")
def rename_at(data: pd.DataFrame, /, _vars: Any, _funs: Function) -> pd.DataFrame:
    """`data` with the function `_funs` applied to the names of the columns `_vars`."""
    return rename_with(data, _funs, _vars)


@declare("dplyr")
def group_by_at(data: pd.DataFrame, /, _vars: Any) -> pd.DataFrame:
    """`data` grouped by the columns `_vars`."""
    return group_by(data, *selected(checked_frame(data, "group_by_at"), [_vars]))


_declare_older_forms(mutate, "mutate")
_declare_older_forms(summarise, "summarise", "summarize")
_declare_older_forms(transmute, "transmute")
