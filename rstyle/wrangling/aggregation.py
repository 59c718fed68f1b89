"""A frame of one summary for each group."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.frames import as_data_frame
from rstyle.base.functions import (
    Function,
    after_keywords,
    checked_function,
    is_callable,
)
from rstyle.base.groups import factors_of, group_members, groups_of
from rstyle.declarations import declare
from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.frames import subset_rows
from rstyle.formulas.missing import na_action_named, rows_to_drop
from rstyle.formulas.sources import dates_of, vector_of
from rstyle.formulas.variables import evaluation_of, variable_name
from rstyle.language import tree
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Table
from rstyle.values.cells import Array, Cells, common_kind
from rstyle.values.convert import (
    column_array,
    frame_of,
    has_members,
    is_data,
    is_data_frame,
    names_of,
    size_of,
    taken,
)
from rstyle.values.labels import numbered_index, numbered_labels
from rstyle.values.lists import list_of
from rstyle.values.marks import mark_matrix_column

Columns = dict[str, Any]


@declare("stats", among_columns=("subset",))
def aggregate(
    x: Any,
    by: Any = None,
    FUN: Function | None = None,
    *args: Any,
    data: object = None,
    subset: object = None,
    na_action: object = "na_omit",
    **kwargs: Any,
) -> pd.DataFrame:
    """`FUN` of each column within each group that occurs.

    Args:
        x: A vector, a frame, or a formula such as ``"y ~ a + b"``, ``"cbind(y, z) ~ a"``
            or ``". ~ a"``.
        by: A list, dict or frame of grouping vectors; after a formula, its data.
        FUN: Gives one value for a group's values, or several, which get a column each.
        *args: Further arguments for `FUN`.
        data: The formula's data, by name.
        subset: The rows that the formula uses.
        na_action: Which of those it leaves out. By default all that have a missing value.
        **kwargs: Further arguments for `FUN`.

    Examples:
        >>> rprint(aggregate("mpg ~ am", data("mtcars"), mean))
          am      mpg
        1  0 17.14737
        2  1 24.39231
    """
    if FUN is None and is_callable(by):
        by, FUN = None, by  # As in aggregate("y ~ g", mean, data=d).
    if FUN is None:
        raise TypeError("FUN must be given: a function such as mean")
    function = after_keywords(checked_function(FUN), kwargs)
    if isinstance(by, str) and is_data_frame(x):
        x, by = by, x  # As after a pipe: aggregate(d, "y ~ g", mean).
    if isinstance(x, str):
        values, keys = _of_formula(x, by if data is None else data, subset, na_action)
    elif subset is not None:
        raise TypeError("subset goes with a formula: take the rows of x and by with .rloc")
    else:
        values, keys = _columns(x), _keys(by)
    sizes = {size_of(column) for column in (*values.values(), *keys.values())}
    if len(sizes) != 1 or not (keys or isinstance(x, str)):
        raise ValueError("by must hold vectors with a value for each of the rows of x")
    groups = [rows for _, rows in groups_of(factors_of(keys), *sizes).each() if len(rows)]
    if not groups:
        raise ValueError("x has no complete rows to aggregate")
    firsts = np.array([rows[0] for rows in groups])
    columns = [(name, group_members(key, firsts)) for name, key in keys.items()]
    matrices = {}
    for name, column in values.items():
        results = [function(group_members(column, rows), *args, **kwargs) for rows in groups]
        columns += (summaries := _summaries(name, results))
        if len(summaries) > 1:
            within = names_of(results[0]) or [""] * len(summaries)
            matrices[name] = dict(zip((label for label, _ in summaries), within, strict=True))
    arrays = [column_array(column, len(groups), name) for name, column in columns]
    frame = frame_of(arrays, [name for name, _ in columns], numbered_index(len(groups)))
    for name, parts in matrices.items():
        mark_matrix_column(frame, name, parts)
        differs_from_r(
            f"R keeps FUN's values as a matrix in the one column {name!r}. Here each has a column "
            f"of its own, such as {next(iter(parts))!r}, which shows in a merge or a renaming"
        )
    return frame


def _summaries(name: str, results: list[Any]) -> list[tuple[str, Any]]:
    """A column for each of the values that `FUN` gives for a group."""
    width = size_of(results[0])
    if not width or not all(is_data(each) and size_of(each) == width for each in results):
        raise ValueError("FUN must give equally many values for each group; tapply() takes any")
    joined = c(*results)
    if width == 1:
        return [(name, joined)]
    suffixes = names_of(results[0]) or numbered_labels(width)
    return [
        (f"{name}.{suffix}", taken(joined, np.arange(at, len(joined), width)))
        for at, suffix in enumerate(suffixes)
    ]


def _columns(x: Any) -> Columns:
    if getattr(x, "ndim", 1) == 1 and not has_members(x):
        return {"x": c(x)}
    return {str(name): column for name, column in as_data_frame(x).items()}


def _keys(by: Any) -> Columns:
    if not (has_members(by) or isinstance(by, list | tuple)):
        raise TypeError("by must be a list, a dict or a frame of grouping vectors, such as [g]")
    keys = enumerate(list_of(by).items(), 1)
    return {name or f"Group.{number}": c(key) for number, (name, key) in keys}


def _of_formula(
    formula: str, data: object, subset: object, na_action: object
) -> tuple[Columns, Columns]:
    data = as_data_frame(data) if isinstance(data, Table) else data
    terms, evaluation = evaluation_of(formula, data)
    source = evaluation.source

    def variables(nodes: Iterable[tree.Node]) -> dict[str, Cells]:
        return {variable_name(n, source): evaluation.column(n, text_as_factor=False) for n in nodes}

    keys = variables(terms.mentioned)
    if terms.response is None:
        raise ValueError("the formula needs what to summarise left of the ~, as in 'y ~ a + b'")
    if tree.is_word(terms.response, "."):
        values = variables(tree.variable(name) for name in source.names if name not in keys)
    elif columns := evaluation.matrix_columns(terms.response):
        values = {name or f"V{at}": x for at, (name, x) in enumerate(columns, 1)}
    else:
        values = variables([terms.response])
    rows = np.arange(len(source.index))
    if subset is not None:
        rows = subset_rows(among_columns(subset, data), source.index)
    used = [(name, x.take(rows)) for name, x in (values | keys).items()]
    if (dropped := rows_to_drop(na_action_named(na_action), None, used, None)) is not None:
        rows = rows[~dropped]
    if len(values) > 1:  # R binds them into a matrix, which has one type.
        plain = {name: column.plain(factor_codes=True) for name, column in values.items()}
        kind = common_kind(plain.values())
        values = {name: Cells(column.widened(kind), kind) for name, column in plain.items()}
    return _in_rows(values, rows), _in_rows(keys, rows)


def _in_rows(columns: dict[str, Cells], rows: Array) -> Columns:
    kept = {name: column.take(rows) for name, column in columns.items()}
    return {name: dates_of(x) if x.kind == "date" else vector_of(x) for name, x in kept.items()}
