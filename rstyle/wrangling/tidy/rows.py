"""The verbs that choose and order rows."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag, one_integer, one_number, shown
from rstyle.streams.samples import sample_int
from rstyle.values.cells import Array
from rstyle.values.columns import as_column
from rstyle.values.convert import flat_cells
from rstyle.values.marks import groups_of
from rstyle.wrangling.tidy.changing import with_keys
from rstyle.wrangling.tidy.evaluation import (
    ANY_NAMES,
    by_row,
    checked_frame,
    column_named_by,
    evaluated,
    row_groups,
    sort_key,
    taken_rows,
)
from rstyle.wrangling.tidy.selecting import selected


def _column(argument: Any, frame: pd.DataFrame, groups: list[Array], name: str) -> Any:
    return by_row([evaluated(argument, frame, rows) for rows in groups], groups, name)


def _key(argument: Any, frame: pd.DataFrame) -> Array:
    if isinstance(argument, str) and (name := column_named_by(argument, frame)):
        return sort_key(frame[name])
    return sort_key(_column(argument, frame, row_groups(frame, ()), "the order"))


def _of_each_group(data: object, verb: str, choose: Callable[[Array], Array]) -> pd.DataFrame:
    frame = checked_frame(data, verb)
    return taken_rows(frame, np.concatenate([choose(rows) for rows in row_groups(frame)]))


def _count(size: int, n: object, prop: object) -> int:
    """How many of a group's rows to take. A negative number says how many to leave."""
    wanted = one_integer(n, "n") if prop is None else math.trunc(one_number(prop, "prop") * size)
    return max(size + wanted, 0) if wanted < 0 else wanted


@declare("dplyr", among_columns=("values",))
def filter(data: pd.DataFrame, /, *values: Any) -> pd.DataFrame:
    """The rows of `data` at which every condition in `values` is True, and not NA."""
    frame = checked_frame(data, "filter")
    kept, groups = np.ones(len(frame), dtype=np.bool_), row_groups(frame)
    for condition in values:
        cells = as_column(column := _column(condition, frame, groups, "a condition"))
        if cells.kind != "logical":
            raise TypeError(f"filter() needs conditions such as lambda: x > 1, not {shown(column)}")
        kept &= cells.values == 1
    return taken_rows(frame, kept.nonzero()[0])


@declare("dplyr", among_columns=("values",))
def arrange(data: pd.DataFrame, /, *values: Any, _by_group: bool = False) -> pd.DataFrame:
    """`data` in the order of `values`, such as ``"age"`` or ``lambda: desc(age)``, with NA last.

    With `_by_group` the grouping columns come first.
    """
    frame = checked_frame(data, "arrange")
    first = groups_of(frame) if one_flag(_by_group, "_by_group") else ()
    keys = [_key(argument, frame) for argument in (*first, *values)]
    return taken_rows(frame, np.lexsort([np.arange(len(frame)), *reversed(keys)]))


@declare("dplyr", among_columns=ANY_NAMES)
def distinct(
    data: pd.DataFrame, /, *values: Any, _keep_all: bool = False, **named: Any
) -> pd.DataFrame:
    """The first row of `data` with each combination of the columns in `values` and `named`.

    By default all columns count. `_keep_all` keeps those that do not.
    """
    frame, names = with_keys("distinct", checked_frame(data, "distinct"), values, named)
    names = [*(g for g in groups_of(frame) if g not in names), *names] if names else list(frame)
    firsts = taken_rows(frame, (~frame.duplicated(names)).to_numpy().nonzero()[0])
    return firsts if one_flag(_keep_all, "_keep_all") else firsts[names]


@declare("tidyr", among_columns=("values",), selects=("values",))
def drop_na(data: pd.DataFrame, /, *values: Any) -> pd.DataFrame:
    """The rows of `data` with no NA in the columns that `values` select; by default, in any."""
    frame = checked_frame(data, "drop_na")
    part = frame[selected(frame, values)] if values else frame
    return taken_rows(frame, part.notna().all(axis=1).to_numpy().nonzero()[0])


@declare("dplyr", among_columns=("values",))
def slice(data: pd.DataFrame, /, *values: Any) -> pd.DataFrame:
    """The rows of each group of `data` at the positions in `values`, or without the negative."""

    def choose(rows: Array) -> Array:
        given = [flat_cells(evaluated(each, data, rows)).floats("a position") for each in values]
        positions = np.nan_to_num(np.concatenate([[], *given])).astype(np.intp)
        if (positions < 0).any() and (positions > 0).any():
            raise ValueError("the positions must be all positive or all negative")
        inside = np.abs(positions[(positions != 0) & (np.abs(positions) <= len(rows))]) - 1
        return np.delete(rows, inside) if (positions < 0).any() else rows[inside]

    return _of_each_group(data, "slice", choose)


@declare("dplyr")
def slice_head(data: pd.DataFrame, /, *, n: int = 1, prop: float | None = None) -> pd.DataFrame:
    """The first `n` rows of each group of `data`, or that share `prop` of them."""
    return _of_each_group(data, "slice_head", lambda rows: rows[: _count(len(rows), n, prop)])


@declare("dplyr")
def slice_tail(data: pd.DataFrame, /, *, n: int = 1, prop: float | None = None) -> pd.DataFrame:
    """The last `n` rows of each group of `data`, or that share `prop` of them."""
    return _of_each_group(
        data, "slice_tail", lambda rows: rows[::-1][: _count(len(rows), n, prop)][::-1]
    )


@declare("dplyr", among_columns=("order_by",))
def slice_min(
    data: pd.DataFrame, /, order_by: Any, *, n: int = 1, with_ties: bool = True
) -> pd.DataFrame:
    """The `n` rows of each group of `data` with the least `order_by`; `with_ties`, maybe more."""
    return _least(data, _key(order_by, checked_frame(data, "slice_min")), n, with_ties)


@declare("dplyr", among_columns=("order_by",))
def slice_max(
    data: pd.DataFrame, /, order_by: Any, *, n: int = 1, with_ties: bool = True
) -> pd.DataFrame:
    """The `n` rows of each group of `data` with the most `order_by`; `with_ties`, maybe more."""
    return _least(data, -_key(order_by, checked_frame(data, "slice_max")), n, with_ties)


def _least(frame: pd.DataFrame, key: Array, n: object, with_ties: object) -> pd.DataFrame:
    def choose(rows: Array) -> Array:
        rows, count = rows[key[rows].argsort(kind="stable")], _count(len(rows), n, None)
        if one_flag(with_ties, "with_ties") and 0 < count < len(rows):
            count = int(key[rows].searchsorted(key[rows[count - 1]], side="right"))
        return rows[:count]

    return _of_each_group(frame, "slice_min", choose)


@declare("dplyr", among_columns=("wt",))
def top_n(x: pd.DataFrame, /, n: int, wt: Any = None) -> pd.DataFrame:
    """The rows of `x` with a group's `n` largest `wt`, and their ties, in their own order.

    A negative `n` gives the smallest. By default `wt` is the last column.
    """
    frame, count = checked_frame(x, "top_n"), one_integer(n, "n")
    key = sort_key(frame.iloc[:, -1]) if wt is None else _key(wt, frame)
    ranks = np.empty(len(frame))
    for rows in row_groups(frame):
        ranks[rows] = pd.Series(key[rows]).rank(method="min", ascending=count < 0)
    return taken_rows(frame, (ranks <= abs(count)).nonzero()[0])


@declare("dplyr", random=True)
def sample_n(tbl: pd.DataFrame, /, size: int, replace: bool = False) -> pd.DataFrame:
    """`size` random rows of each group of `tbl`, with repeats if `replace`."""
    return _of_each_group(tbl, "sample_n", lambda rows: _drawn(rows, size, replace))


@declare("dplyr", random=True)
def sample_frac(tbl: pd.DataFrame, /, size: float = 1, replace: bool = False) -> pd.DataFrame:
    """The share `size` of each group of `tbl` at random, with repeats if `replace`."""
    share = one_number(size, "size", at_least=0)
    return _of_each_group(
        tbl, "sample_frac", lambda rows: _drawn(rows, round(len(rows) * share), replace)
    )


@declare("dplyr", random=True)
def slice_sample(
    data: pd.DataFrame, /, *, n: int = 1, prop: float | None = None, replace: bool = False
) -> pd.DataFrame:
    """`n` random rows of each group of `data`, or the share `prop`; with repeats if `replace`."""

    def choose(rows: Array) -> Array:
        count = _count(len(rows), n, prop)
        return _drawn(rows, count if replace else min(count, len(rows)), replace)

    return _of_each_group(data, "slice_sample", choose)


def _drawn(rows: Array, size: int, replace: bool) -> Array:
    return np.asarray(rows[np.asarray(sample_int(len(rows), size, replace), dtype=np.intp) - 1])
