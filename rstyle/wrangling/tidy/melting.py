"""reshape2's ways between wide frames and long ones."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_matrix
from rstyle.base.frames import as_data_frame, data_frame
from rstyle.base.functions import Function, checked_function
from rstyle.base.naming import set_rownames
from rstyle.base.shape import length
from rstyle.base.text import paste
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import RArray, Table
from rstyle.values.convert import as_array, column_value, is_categorical, is_data_frame, taken
from rstyle.values.labels import numbered_labels
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.combining import combined
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import require_distinct
from rstyle.wrangling.tidy.grouping import scopes_of, variables_in_formula
from rstyle.wrangling.tidy.ordering import in_base_order
from rstyle.wrangling.tidy.reshaping import gather, widened
from rstyle.wrangling.tidy.selecting import selected

_NO_VARIABLE = "."  # A side of the formula with only this gives one row or column, so labelled.
_LACKING = ("margins", "subset", "drop")


def _sides(formula: str) -> list[list[str]]:
    return [names or [_NO_VARIABLE] for names in variables_in_formula(formula)]


@declare("reshape2", lacks=_LACKING)
def dcast(
    data: pd.DataFrame,
    formula: str,
    fun_aggregate: Function | None = None,
    *,
    fill: object = None,
    value_var: str | None = None,
    **kwargs: Any,
) -> pd.DataFrame:
    """A wide frame, with a row for each value left of a formula's ~ and a column for each right.

    Args:
        data: A data frame.
        formula: Names of columns, such as ``"a + b ~ c"``.
        fun_aggregate: What makes one value of a cell's; by default `length`, if any has several.
        fill: The value of an empty cell; by default NA, or that function's result for no values.
        value_var: The column of values; by default "value", or else the last.
        **kwargs: More keywords for the function.
    """
    frame = as_data_frame(checked_frame(data, "dcast"))
    values = column_value(frame[value_var or ("value" if "value" in frame else frame.columns[-1])])
    down, across = _sides(formula)
    frame = frame.assign(**{_NO_VARIABLE: _NO_VARIABLE})
    keys = selected(frame, [down + across])
    groups = [scope.rows for scope in scopes_of(frame, keys)]
    empty: object
    if fun_aggregate is None and len(groups) == len(frame):
        cells, empty = [values], NA
    else:
        function = partial(checked_function(fun_aggregate or length, "fun_aggregate"), **kwargs)
        cells = [function(taken(values, rows)) for rows in groups]
        empty = function(taken(values, np.arange(0))) if fill is None else fill
    long = frame[keys].take([rows[0] for rows in groups])
    filled = {"": (combined(cells, "fun_aggregate's result"), empty if fill is None else fill)}
    return widened(long, down, across, filled, (in_base_order, in_base_order))


@declare("reshape2", lacks=_LACKING)
@shares_arguments(dcast)
def acast(
    data: pd.DataFrame,
    formula: str,
    fun_aggregate: Function | None = None,
    *,
    fill: object = None,
    value_var: str | None = None,
    **kwargs: Any,
) -> Atomic:
    """`dcast` as a matrix, whose row names are the values left of the ~, joined by "_"."""
    wide = dcast(data, formula, fun_aggregate, fill=fill, value_var=value_var, **kwargs)
    down, _ = _sides(formula)
    if is_categorical(wide.iloc[:, -1]):
        differs_from_r("the matrix holds the labels of a factor, and in R is a factor itself")
    labels = paste(*(column_value(wide[name]) for name in down), sep="_")
    return set_rownames(as_matrix(wide.drop(columns=down)), labels)


@declare("reshape2")
def melt(
    data: Any,
    id_vars: object = None,
    measure_vars: object = None,
    variable_name: str = "variable",
    value_name: str = "value",
    *,
    na_rm: bool = False,
) -> pd.DataFrame:
    """The columns of `data` other than `id_vars`, one below another; or a matrix, cell by cell.

    By default those are all but any `measure_vars`, or else the columns that are not numbers. A
    factor called `variable_name` says which column each value in `value_name` is from. `na_rm`
    leaves out the rows whose value is NA.
    """
    if not is_data_frame(data):
        cells = _melted_array(as_array(data, "data"), value_name)
        return cells.dropna(subset=value_name) if one_flag(na_rm, "na_rm") else cells
    if measure_vars is not None:
        names = selected(data, [measure_vars])
    elif id_vars is not None:
        names = list(data.columns.drop(selected(data, [id_vars])))
    else:
        names = [name for name in data if data[name].dtype.kind in "iufM"]
    kept = [n for n in data if n not in names] if id_vars is None else selected(data, [id_vars])
    require_distinct([*kept, variable_name, value_name])
    wide = as_data_frame(data)[[*kept, *names]]
    return gather(wide, variable_name, value_name, names, na_rm=na_rm, factor_key=True)


def _melted_array(array: RArray, value_name: str) -> pd.DataFrame:
    """A row for each cell. Labels that are all numbers become numbers."""
    if array.ndim == 1 and not isinstance(array, Table):
        return data_frame({value_name: array})
    sizes = zip(array.dimnames, array.shape, strict=True)
    labels = tuple(given or numbered_labels(size) for given, size in sizes)
    cells = as_data_frame(Table.of(array.cells, labels, array.headings), responseName=value_name)
    for name in cells.columns[:-1]:
        if (numbers := pd.to_numeric(cells[name].astype(str), errors="coerce")).notna().all():
            cells[name] = numbers
    return cells
