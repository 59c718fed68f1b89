"""Between wide frames and long ones."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.frames import as_data_frame
from rstyle.declarations import declare
from rstyle.values.arrays import RArray, Table
from rstyle.values.cells import Array
from rstyle.values.convert import as_array, column_value, is_data_frame
from rstyle.values.labels import numbered_index, numbered_labels
from rstyle.values.marks import is_tibble, mark_tibble
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.joining import stacked
from rstyle.wrangling.tidy.selecting import selected


def _long(
    frame: pd.DataFrame, names: list[str], key: str, value: str, order: Array
) -> pd.DataFrame:
    """Stack some columns. `order` gives the place in that stack of each row of the result."""
    long = frame.drop(columns=names).take(order % max(len(frame), 1))
    long[key] = np.repeat(np.array(names, dtype=object), len(frame))[order]
    long[value] = stacked([column_value(frame[name]) for name in names], value).take(order)
    return long.set_axis(numbered_index(len(long)))


@declare("tidyr", among_columns=("cols",), selects=("cols",))
def pivot_longer(
    data: pd.DataFrame, /, cols: Any, *, names_to: str = "name", values_to: str = "value"
) -> pd.DataFrame:
    """A tibble with a row for each row of `data` and each column that `cols` selects.

    That column's name goes in the column `names_to`, and its value in `values_to`.
    """
    frame = checked_frame(data, "pivot_longer")
    names = selected(frame, [cols])
    order = np.arange(len(frame) * len(names)).reshape(len(names), -1).T.ravel()
    long = _long(frame, names, names_to, values_to, order)
    return long if is_tibble(long) else mark_tibble(long)


@declare("tidyr", among_columns=("values",), selects=("values",), bare_names=("key", "value"))
def gather(
    data: pd.DataFrame, /, key: str = "key", value: str = "value", *values: Any
) -> pd.DataFrame:
    """The columns of `data` that `values` select, one below another, as `key` and `value`."""
    frame = checked_frame(data, "gather")
    names = selected(frame, values) if values else list(frame)
    return _long(frame, names, key, value, np.arange(len(frame) * len(names)))


@declare("reshape2")
def melt(
    data: Any, id_vars: object = None, variable_name: str = "variable", value_name: str = "value"
) -> pd.DataFrame:
    """The columns of `data` other than `id_vars`, one below another; or a matrix, cell by cell.

    By default `id_vars` are the factors and the text. A factor called `variable_name` says which
    column each value in `value_name` is from.
    """
    if not is_data_frame(data):
        array = as_array(data, "data")
        cells = as_data_frame(
            Table.of(array.cells, _all_labels(array), array.headings), responseName=value_name
        )
        return cells.astype(
            {name: int for name in cells.columns[:-1] if cells[name].str.fullmatch(r"-?\d+").all()}
        )
    is_measured = data.dtypes.map(pd.api.types.is_numeric_dtype)
    kept = list(data.columns[~is_measured]) if id_vars is None else selected(data, [id_vars])
    names = [name for name in data if name not in kept]
    long = gather(as_data_frame(data)[[*kept, *names]], variable_name, value_name, names)
    return long.astype({variable_name: pd.CategoricalDtype(names)})


def _all_labels(array: RArray) -> tuple[tuple[str, ...], ...]:
    return tuple(
        labels or numbered_labels(size)
        for labels, size in zip(array.dimnames, array.shape, strict=True)
    )
