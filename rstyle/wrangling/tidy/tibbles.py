"""Tibbles: data frames without row names, whose brackets always give a frame."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.frames import as_data_frame
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.language.calls import argument_texts
from rstyle.values.arrays import Table
from rstyle.values.convert import column_array, is_data_frame, row_names_of, size_of
from rstyle.values.labels import numbered_index
from rstyle.values.marks import mark_tibble
from rstyle.wrangling.tidy.evaluation import ANY_NAMES, checked_frame, evaluated
from rstyle.wrangling.tidy.selecting import selected


@declare("tibble", also_in=("dplyr",), among_columns=ANY_NAMES)
def tibble(*values: Any, **named: Any) -> pd.DataFrame:
    """A tibble of the columns in `values` and `named`. A function may use the earlier ones."""
    columns: dict[str, Any] = {}
    for name, argument in tagged_arguments(values, named, argument_texts("tibble", len(values))):
        value = evaluated(argument, pd.DataFrame(), np.arange(0), columns)
        columns |= dict(value.items()) if is_data_frame(value) else {name: value}
    sizes = set(map(size_of, columns.values()))
    if len(sizes - {1}) > 1:
        raise ValueError(f"the columns must have one length or one value, not {sorted(sizes)}")
    length = next(iter(sizes - {1}), len(sizes))
    arrays = {name: column_array(value, length, name) for name, value in columns.items()}
    return mark_tibble(pd.DataFrame(arrays, numbered_index(length)))


@declare("tibble", "as_tibble", "as.tibble", also_in=("dplyr",))
def as_tibble(x: object, *, rownames: str | None = None) -> pd.DataFrame:
    """A frame, a matrix or a list `x` as a tibble. Its row names go, or to a column `rownames`."""
    if getattr(x, "ndim", 1) == 1 and hasattr(x, "dtype") and not isinstance(x, Table):
        return tibble(value=x)
    frame = as_data_frame(x, responseName="n", stringsAsFactors=False)
    return mark_tibble(frame if rownames is None else rownames_to_column(frame, rownames))


@declare("tibble", among_columns=("_before", "_after"))
def add_column(
    data: pd.DataFrame, /, *, _before: Any = None, _after: Any = None, **named: Any
) -> pd.DataFrame:
    """`data` with the new columns in `named`: last, or `_before` or `_after` a column."""
    frame = checked_frame(data, "add_column").copy()
    beside = _after if _before is None else _before
    place = frame.shape[1]
    if beside is not None:
        place = frame.columns.get_loc(selected(frame, [beside])[0]) + (_before is None)
    for at, (name, value) in enumerate(named.items(), place):
        frame.insert(at, name, column_array(value, len(frame), name))
    return frame


@declare("tibble")
def rownames_to_column(data: pd.DataFrame, /, var: str = "rowname") -> pd.DataFrame:
    """`data` with its row names as a first column, called `var`."""
    frame = checked_frame(data, "rownames_to_column").set_axis(numbered_index(len(data)))
    frame.insert(0, str(var), list(row_names_of(data)))
    return frame


@declare("tibble")
def column_to_rownames(data: pd.DataFrame, /, var: str = "rowname") -> pd.DataFrame:
    """`data` as a plain data frame, with its column `var` as the row names."""
    frame = as_data_frame(checked_frame(data, "column_to_rownames"))
    return as_data_frame(frame.drop(columns=var), row_names=frame[var].astype(str))
