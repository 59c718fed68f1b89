"""A frame split by some variables, and a function or a count of each piece."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_numeric
from rstyle.base.combine import c
from rstyle.base.frames import as_data_frame, data_frame
from rstyle.base.functions import (
    Function,
    called,
    checked_function,
    identity,
    is_callable,
    is_delayed,
)
from rstyle.base.tags import tagged_arguments
from rstyle.base.totals import rsum
from rstyle.declarations import DECLARATIONS, declare
from rstyle.formulas.among_columns import among_columns, spellings_of
from rstyle.language.calls import argument_texts
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, character_cells
from rstyle.values.convert import column_value, has_members, taken, text_cells
from rstyle.wrangling.plyr.lists import RUNNING_OPTIONS, as_rows
from rstyle.wrangling.tidy.evaluation import (
    EXPRESSIONS,
    Argument,
    by_row,
    checked_frame,
    in_rs_spelling,
    whole,
)
from rstyle.wrangling.tidy.frames import plain_frame, without_row_names
from rstyle.wrangling.tidy.grouping import rows_by_code, variables_in_formula
from rstyle.wrangling.tidy.ordering import base_sort_key, combination_codes
from rstyle.wrangling.tidy.selecting import selected


class Quoted(tuple[Argument, ...]):
    """The result of `dot`: variables that wait for a frame."""


@declare("plyr", ".", among_columns=EXPRESSIONS, bare_names=EXPRESSIONS)
def dot(*values: Any, **named: Any) -> Quoted:
    """R's ``.(a, b)``: in `values` and `named`, names of columns or such as ``lambda: a > 1``."""
    tagged = tagged_arguments(values, named)
    texts = [*argument_texts("dot", len(values)), *[""] * len(tagged)]
    return Quoted(Argument(x, tag, text) for (tag, x), text in zip(tagged, texts, strict=False))


def _variables_of(frame: pd.DataFrame, variables: Any) -> dict[str, Any]:
    """Each variable's name, and its value for each row."""
    if isinstance(variables, str) and "~" in variables:
        variables = [name for side in variables_in_formula(variables) for name in side]
    if not isinstance(variables, Quoted):
        variables = map(Argument, () if variables is None else selected(frame, [variables]))
    found = {}
    for value, name, text in variables:
        if isinstance(value, str):
            found[name or value] = column_value(frame[selected(frame, [value])[0]])
        else:
            argument = Argument(value, name, in_rs_spelling(text, frame))
            for label, values in argument.results(scopes := [whole(frame)]).items():
                found[label] = column_value(pd.Series(by_row(values, scopes, label)))
    return found


def _split(frame: pd.DataFrame, variables: Any) -> tuple[list[Array], dict[str, Any]]:
    """The rows of each piece, in base R's order with NA last, and the variables' values there."""
    columns = _variables_of(frame, variables)
    groups = rows_by_code(combination_codes(list(map(base_sort_key, columns.values())), len(frame)))
    groups = [rows for rows in groups if len(rows)]
    firsts = np.array([rows[0] for rows in groups], dtype=np.intp)
    return groups, {name: taken(x, firsts, keep_names=False) for name, x in columns.items()}


# Any call among the further arguments is `lazy`, so that each piece gets its own runif(1).
@declare("plyr", among_columns=EXPRESSIONS, lazy=EXPRESSIONS, lacks=(".drop", *RUNNING_OPTIONS))
def ddply(
    _data: pd.DataFrame, _variables: Any, _fun: Any = identity, *values: Any, **named: Any
) -> pd.DataFrame:
    """A function of each piece of a frame, with the results one below another.

    Args:
        _data: A data frame.
        _variables: What splits it: names of columns, a formula such as ``"~ a + b"``, or `dot`.
        _fun: A function that gives a frame or a vector, or the names of several, such as "nrow".
        *values: More arguments for the function.
        **named: More keywords. For a verb such as `summarise` or `transform` they are among the
            piece's columns, as in ``m=lambda: mean(x)``.
    """
    frame = as_data_frame(checked_frame(_data, "ddply"))
    if not len(frame):
        return frame.copy()
    groups, labels = _split(frame, _variables)
    function = _with_arguments(
        _fun if is_callable(_fun) else partial(_each, _fun), frame, values, named
    )
    results = [function(without_row_names(frame.take(rows))) for rows in groups]
    return as_rows(results, labels or {".id": Vector.of(character_cells([None]))})


def _each(functions: object, *args: Any, **kwargs: Any) -> Any:
    """The result of each of the functions that have these names, under its name."""
    names = text_cells(functions, "_fun").values
    return c(**{name: checked_function(name, "_fun")(*args, **kwargs) for name in names})


def _with_arguments(
    function: Function, frame: pd.DataFrame, values: tuple[Any, ...], named: dict[str, Any]
) -> Function:
    """A function of a piece alone. Only a verb takes expressions, and others get their values."""
    tagged = tagged_arguments(values, named)
    if not any(each.function is function and each.among_columns for each in DECLARATIONS):
        tagged = [(tag, among_columns(value, None)) for tag, value in tagged]
        return lambda piece: called(function, [("", piece), *tagged])
    local = {name for _, x in tagged if is_delayed(x) for name in x.__code__.co_freevars}
    if local := local - {*spellings_of([*map(str, frame.columns), *named])}:
        differs_from_r(f"R's ddply() does not let the verb see the local variable {min(local)}")
    return lambda piece: function(piece, *values, **named)


@declare("plyr")
def count(df: Any, vars: Any = None, wt_var: str | None = None) -> pd.DataFrame:
    """How often each combination occurs in a frame or a vector `df`, as a column "freq".

    `vars` are as in `ddply`; by default all the columns. With a column `wt_var`, or else with one
    called "freq", the count is its sum.
    """
    frame = checked_frame(df, "count") if has_members(df) else data_frame(x=df)
    groups, labels = _split(frame, list(frame) if vars is None else vars)
    counts: object
    if wt_var is None and "freq" not in frame:
        counts = Vector(np.array(list(map(len, groups)), dtype=int))
    else:
        (weights,) = _variables_of(frame, wt_var or "freq").values()
        counts = as_numeric(c(*(rsum(taken(weights, rows)) for rows in groups)))
    return data_frame(plain_frame(labels, len(groups)), freq=counts)
