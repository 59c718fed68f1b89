"""The verbs that add and change columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from rstyle.base.functions import Function, checked_function, is_callable
from rstyle.base.tags import Tagged
from rstyle.declarations import declare
from rstyle.values.convert import column_value, is_null, members_of
from rstyle.values.lists import List
from rstyle.values.marks import groups_of
from rstyle.wrangling.tidy.evaluation import (
    ANY_NAMES,
    by_row,
    checked_frame,
    column_named_by,
    current,
    evaluated,
    row_groups,
    with_names,
)
from rstyle.wrangling.tidy.selecting import everything, selected, where


class Across(List):
    """Several results of one argument, each under the name of its column."""


def results_of(name: str, values: list[Any]) -> list[tuple[str, list[Any]]]:
    """Each column that an argument gives, with its value in each group."""
    if isinstance(values[0], Across):
        return [(key, [each[key] for each in values]) for key in values[0].keys()]  # noqa: SIM118
    if not name:
        raise TypeError("each new column needs a name, as in total=lambda: a + b")
    return [(name, values)]


def with_columns(data: pd.DataFrame, arguments: Tagged) -> tuple[pd.DataFrame, list[str]]:
    """A frame with the columns that these arguments give, one after another, and their names."""
    frame, groups, made = data.copy(), row_groups(data), []
    for tag, argument in arguments:
        values = [evaluated(argument, frame, rows) for rows in groups]
        for name, by_group in results_of(tag, values):
            if is_null(by_group[0]):
                frame = frame.drop(columns=name, errors="ignore")
            else:
                frame[name] = by_row(by_group, groups, name)
                made.append(name)
    return frame, [name for name in dict.fromkeys(made) if name in frame.columns]


def with_keys(
    verb: str, frame: pd.DataFrame, values: tuple[Any, ...], named: dict[str, Any]
) -> tuple[pd.DataFrame, list[str]]:
    """The same for arguments that may just name a column, as those of `group_by` do."""
    names = []
    for number, (tag, argument) in enumerate(with_names(verb, frame, values, named)):
        if number < len(values) and (name := column_named_by(argument, frame)):
            names.append(name)
        else:
            frame, made = with_columns(frame, [(tag, argument)])
            names += made
    return frame, names


@declare("dplyr", among_columns=ANY_NAMES)
def mutate(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """`data` with the columns in `named` added or replaced, in turn. None removes one.

    Each is a value, or a function of the columns such as ``lambda: a / b``, which is called for
    each group. `values` are those without a name, such as ``lambda: across(...)``.
    """
    frame = checked_frame(data, "mutate")
    return with_columns(frame, with_names("mutate", frame, values, named))[0]


@declare("dplyr", among_columns=ANY_NAMES)
def transmute(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """`mutate` of `data` with `values` and `named`, keeping only those and the grouping columns."""
    frame, made = with_keys("transmute", checked_frame(data, "transmute"), values, named)
    return frame[list(dict.fromkeys([*groups_of(frame), *made]))]


@declare("dplyr", among_columns=("_cols",), selects=("_cols",))
def across(_cols: Any, _fns: Function | List, *args: Any, **kwargs: Any) -> List:
    """In `mutate` or `summarise`, the function `_fns` of each column that `_cols` selects.

    `_fns` may be a named list of functions. They are given `args` and `kwargs` too.
    """
    frame, rows = current("across")
    free = frame.drop(columns=list(groups_of(frame)))
    functions = [("", _fns)] if is_callable(_fns) else members_of(_fns).items()
    results = {}
    for name in selected(free, [_cols]):
        for number, (tag, function) in enumerate(functions, 1):
            key = name if is_callable(_fns) else f"{name}_{tag or number}"
            column = column_value(frame[name].take(rows))
            results[key] = checked_function(function, "_fns")(column, *args, **kwargs)
    return Across(results.values(), tuple(results))


def over_columns(
    verb: Callable[..., pd.DataFrame], data: object, columns: Any, *given: Any, **kwargs: Any
) -> pd.DataFrame:
    """A verb whose one argument is `across` some columns, as in dplyr's older forms."""
    return verb(data, partial(across, columns, *given, **kwargs))


@declare("dplyr")
def mutate_all(data: pd.DataFrame, /, _funs: Function, *args: Any, **kwargs: Any) -> pd.DataFrame:
    """`data` with the function `_funs`, given `args` and `kwargs` too, applied to every column."""
    return over_columns(mutate, data, partial(everything), _funs, *args, **kwargs)


@declare("dplyr")
def mutate_if(
    data: pd.DataFrame, /, _predicate: Function, _funs: Function, *args: Any, **kwargs: Any
) -> pd.DataFrame:
    """`mutate_all` of `data`, `_funs`, `args` and `kwargs`, for columns that pass `_predicate`."""
    return over_columns(mutate, data, partial(where, _predicate), _funs, *args, **kwargs)


@declare("dplyr")
def mutate_at(
    data: pd.DataFrame, /, _vars: Any, _funs: Function, *args: Any, **kwargs: Any
) -> pd.DataFrame:
    """`mutate_all` of `data`, `_funs`, `args` and `kwargs`, for the columns in `_vars`."""
    return over_columns(mutate, data, _vars, _funs, *args, **kwargs)


@declare("dplyr", "vars", among_columns=("values",), selects=("values",))
def columns(*values: Any) -> Callable[[], Any]:
    """R's `vars`: the selections in `values` as one, for `mutate_at`."""
    return partial(lambda: selected(current("vars").frame, values))
