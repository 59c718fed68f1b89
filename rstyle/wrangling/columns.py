"""Base R's functions that evaluate an expression among a frame's columns."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.frames import as_data_frame, data_frame
from rstyle.base.naming import colnames
from rstyle.base.tags import Named, tagged_arguments
from rstyle.declarations import Alike, declare
from rstyle.formulas.among_columns import Columns, among_columns, spellings_of
from rstyle.runtime.arguments import shown
from rstyle.values.convert import as_array, column_value, flat_cells, is_data_frame


@declare("base", "with", among_columns=("expr",), returns=("expr",))
def with_(data: object, expr: object) -> Any:
    """The value of `expr`, a function without arguments whose variables may be columns of `data`.

    Examples:
        >>> rprint(with_(data("iris"), lambda: mean(Sepal_Length / Sepal_Width)))
        [1] 1.953681
    """
    return among_columns(expr, data)


@declare("base", among_columns=("subset", "select"), ignores_others=True)
def subset(x: Any, subset: object = None, select: object = None, drop: bool = False) -> Alike:
    """The rows or values of `x` at which the condition `subset` is True, and not NA.

    Args:
        x: A data frame, a matrix or a vector.
        subset: A condition on each row, such as `lambda: age > 30` or `d["age"] > 30`.
        select: The columns to keep, as for `.rloc`. In a function without arguments each
            column's name stands for its position: `lambda: -c(a, b)`, `lambda: seq(a, d)`.
        drop: Give a single column as a vector.

    Examples:
        >>> subset(data_frame(x=c(1, 2, 3), y=c(4, 5, 6)), lambda: x > 1, select=lambda: -x)
             y
        2  5.0
        3  6.0
    """
    if subset is not None:
        condition = among_columns(subset, x if isinstance(x, pd.DataFrame) else None)
        cells = flat_cells(condition, "subset")
        if cells.kind != "logical":
            raise TypeError(
                f"subset must be a condition such as lambda: x > 1, not {shown(condition)}"
            )
        rows = cells.values == 1
    indexed = x if hasattr(x, "rloc") else as_array(x)
    if getattr(indexed, "ndim", 1) == 1:
        if subset is None:
            raise TypeError("subset() of a vector or a list needs a condition")
        return indexed.rloc[rows]
    if subset is None:  # R selects every row, and so their numbers become names.
        rows = np.ones(len(indexed), dtype=bool)
    select = among_columns(select, indexed, _positions_by_name)
    return indexed.rloc(drop=drop)[rows, True if select is None else select]


def _positions_by_name(table: object) -> Columns:
    labels = colnames(table)
    numbered = reversed(list(enumerate(() if labels is None else labels, 1)))
    return {str(name): functools.partial(int, at) for at, name in numbered}


@declare("base", among_columns=("columns",))
def transform(data: object, /, **columns: object) -> pd.DataFrame:
    """A copy of the frame `data` with these `columns` replaced or added. None removes one.

    Each is a value, or a function without arguments of the columns as they were before.

    Examples:
        >>> rprint(transform(data_frame(x=c(1, 2)), x=lambda: -x, y=lambda: x * 10))
           x  y
        1 -1 10
        2 -2 20
    """
    frame = as_data_frame(data)
    values = {name: among_columns(value, frame) for name, value in columns.items()}
    present = {str(name): name for name in frame.columns}
    known = spellings_of(present) | {name: name for name in present}
    frame, added = frame.copy(), {}
    for name, value in values.items():
        if name in known:
            frame.rloc[:, present[known[name]]] = value
        elif value is not None:
            added[name] = value
    return data_frame(frame, check_names=False, **added) if added else frame


@declare("base", among_columns=("steps", "columns"))
def within(data: pd.DataFrame, /, *steps: Named, **columns: object) -> pd.DataFrame:
    """A copy of the frame `data` with these `columns` assigned in turn. None removes one.

    Unlike in `transform`, each sees those before it. `steps`, made by `named`, come first and may
    assign a column again. As in R, the new columns end up in reverse order.

    Examples:
        >>> rprint(within(data_frame(x=c(1, 2)), y=lambda: x * 10, z=lambda: y + 1))
          x  z  y
        1 1 11 10
        2 2 21 20
    """
    if not is_data_frame(data) or not all(isinstance(step, Named) for step in steps):
        raise TypeError("within() takes a data frame, and then its columns as keywords")
    known = spellings_of(map(str, data.columns)) | {name: name for name in data.columns}
    variables = {name: column_value(column) for name, column in data.items()}
    changed = {}
    for spelling, step in tagged_arguments(steps, columns):
        name = known.get(spelling, spelling)
        changed[name] = variables[name] = among_columns(step, variables)
    frame = data.copy()
    for name, value in reversed(changed.items()):
        frame.r[name] = value
    return frame
