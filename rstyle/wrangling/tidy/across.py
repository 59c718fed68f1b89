"""Within a verb, one function for many columns."""

import functools
import operator
from functools import partial
from typing import Any

from rstyle.base.functions import Function, checked_function
from rstyle.declarations import Atomic, declare
from rstyle.values.arrays import Vector
from rstyle.values.convert import is_list, members_of
from rstyle.wrangling.tidy.evaluation import Across, current
from rstyle.wrangling.tidy.selecting import everything, selected, selecting
from rstyle.wrangling.tidy.tibbles import tibble

EVERYTHING = partial(everything)


def _columns(helper: str, selection: Any) -> dict[str, Any]:
    """The current group's part of the selected columns, which are never grouping columns."""
    scope = current(helper)
    names = selected(scope.frame.drop(columns=list(scope.keys)), [selection])
    return {name: scope.column(name) for name in names}


def functions_in(given: Any) -> list[tuple[str, Function]]:
    """One function, or a list of them, each with its name or ""."""
    items = members_of(given).items() if is_list(given) else [("", given)]
    return [(tag or "", checked_function(function, "the function")) for tag, function in items]


@declare("dplyr", **selecting("_cols"), lacks=(".unpack",))
def across(
    _cols: Any = EVERYTHING,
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
        for number, (tag, function) in enumerate(functions_in(_fns), 1):
            key = form.replace("{col}", name).replace("{.col}", name)
            key = key.replace("{fn}", "{.fn}").replace("{.fn}", tag or str(number))
            if key in results or "{" in key.replace(name, ""):
                raise ValueError("_names must give distinct names, from {.col} and {.fn} alone")
            results[key] = function(column, *args, **kwargs)
    return Across(results.values(), tuple(results))


@declare("dplyr", **selecting("values"))
def pick(*values: Any) -> Any:
    """In a verb, a tibble of the columns that `values` select."""
    return across(partial(lambda: selected(current("pick").frame, values)))


@declare("dplyr", **selecting("_cols"))
def if_any(_cols: Any, _fns: Function) -> Atomic:
    """For each row, whether the function `_fns` is True of any column that `_cols` selects."""
    return functools.reduce(operator.or_, across(_cols, _fns), Vector([False]))


@declare("dplyr", **selecting("_cols"))
def if_all(_cols: Any, _fns: Function) -> Atomic:
    """For each row, whether the function `_fns` is True of every column that `_cols` selects."""
    return functools.reduce(operator.and_, across(_cols, _fns), Vector([True]))
