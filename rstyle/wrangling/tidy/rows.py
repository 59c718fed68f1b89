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
from rstyle.wrangling.tidy.changing import after_groups, with_keys
from rstyle.wrangling.tidy.evaluation import (
    EXPRESSIONS,
    Argument,
    Scope,
    by_row,
    checked_frame,
    column_of_groups,
    whole,
)
from rstyle.wrangling.tidy.frames import distinct_rows, renumbered_rows
from rstyle.wrangling.tidy.grouping import scopes_of
from rstyle.wrangling.tidy.ordering import Descending, base_sort_key, sort_key
from rstyle.wrangling.tidy.selecting import selected, selecting


def _keys(argument: Any, scope: Scope, key: Callable[[Any], Array] = sort_key) -> list[Array]:
    """The sort key of each column that an argument names or computes, within a group."""
    results = Argument(argument, text="the order").results([scope])
    return [key(_for_each_row(x, scope, name)) for name, (x,) in results.items()]


def _for_each_row(x: Any, scope: Scope, name: str) -> Any:
    is_whole = isinstance(x, Descending) and len(x) == len(scope.rows)
    return x if is_whole else by_row([x], [scope], name)


def _of_each_group(
    verb: str, data: object, by: Any, choose: Callable[[Scope], Array]
) -> pd.DataFrame:
    frame = checked_frame(data, verb)
    return renumbered_rows(frame, np.concatenate(list(map(choose, scopes_of(frame, by)))))


def _count(scope: Scope, n: object, prop: object) -> int:
    """How many of a group's rows to take. A negative number says how many to leave."""
    size = len(scope.rows)
    if prop is not None:
        wanted = one_number(prop, "prop") * size
    else:
        wanted = size if n == math.inf else one_integer(n, "n")
    return max(size + math.trunc(wanted), 0) if wanted < 0 else math.trunc(wanted)


@declare("dplyr", among_columns=("values", "_by"), selects=("_by",))
def filter(data: pd.DataFrame, /, *values: Any, _by: Any = None) -> pd.DataFrame:
    """The rows of `data` at which every condition in `values` is True, and not NA.

    `_by` selects the columns to group by, for this verb alone.
    """
    frame = checked_frame(data, "filter")
    kept, scopes = np.ones(len(frame), dtype=np.bool_), scopes_of(frame, _by)
    for condition in values:
        cells = as_column(column := column_of_groups(condition, scopes, "a condition"))
        if cells.kind != "logical":
            raise TypeError(f"filter() needs conditions such as lambda: x > 1, not {shown(column)}")
        kept &= cells.values == 1
    return renumbered_rows(frame, kept.nonzero()[0])


@declare("dplyr", among_columns=("values",))
def arrange(data: pd.DataFrame, /, *values: Any, _by_group: bool = False) -> pd.DataFrame:
    """`data` in the order of `values`, such as ``"age"`` or ``lambda: desc(age)``, with NA last.

    With `_by_group` the grouping columns come first.
    """
    frame = checked_frame(data, "arrange")
    first = groups_of(frame) if one_flag(_by_group, "_by_group") else ()
    keys = [key for x in (*first, *values) for key in _keys(x, whole(frame), _arranging_key)]
    return renumbered_rows(frame, np.lexsort([np.arange(len(frame)), *reversed(keys)]))


def _arranging_key(x: Any) -> Array:
    """Only `arrange` sees through `desc`, to reverse dplyr's order of text and not base R's."""
    original = x.original if isinstance(x, Descending) else None
    return sort_key(x) if original is None else -sort_key(original)


@declare("dplyr", among_columns=EXPRESSIONS)
def distinct(
    data: pd.DataFrame, /, *values: Any, _keep_all: bool = False, **named: Any
) -> pd.DataFrame:
    """The first row of `data` with each combination of the columns in `values` and `named`.

    By default all columns count. `_keep_all` keeps those that do not.
    """
    frame, names = with_keys("distinct", data, values, named)
    names = after_groups(frame, names) if names else list(frame)
    firsts = distinct_rows(frame, names)
    return firsts if one_flag(_keep_all, "_keep_all") else firsts[names]


@declare("tidyr", **selecting("values"))
def drop_na(data: pd.DataFrame, /, *values: Any) -> pd.DataFrame:
    """The rows of `data` with no NA in the columns that `values` select; by default, in any."""
    frame = checked_frame(data, "drop_na")
    part = frame[selected(frame, values)] if values else frame
    return renumbered_rows(frame, part.notna().all(axis=1).to_numpy().nonzero()[0])


@declare("dplyr", among_columns=("values", "_by"), selects=("_by",))
def slice(data: pd.DataFrame, /, *values: Any, _by: Any = None) -> pd.DataFrame:
    """The rows of each group of `data` at the positions in `values`, or without the negative.

    `_by` selects the columns to group by, for this verb alone.
    """

    def choose(scope: Scope) -> Array:
        given = [flat_cells(scope.value_of(each)).floats("a position") for each in values]
        positions, rows = np.nan_to_num(np.concatenate([[], *given])).astype(np.intp), scope.rows
        if (positions < 0).any() and (positions > 0).any():
            raise ValueError("the positions must be all positive or all negative")
        inside = np.abs(positions[(positions != 0) & (np.abs(positions) <= len(rows))]) - 1
        return np.delete(rows, inside) if (positions < 0).any() else rows[inside]

    return _of_each_group("slice", data, _by, choose)


@declare("dplyr", **selecting("by"))
def slice_head(
    data: pd.DataFrame, /, *, n: int = 1, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """The first `n` rows, or that share `prop`, of each group of `data` or of its columns `by`."""
    return _of_each_group("slice_head", data, by, lambda s: s.rows[: _count(s, n, prop)])


@declare("dplyr", **selecting("by"))
def slice_tail(
    data: pd.DataFrame, /, *, n: int = 1, prop: float | None = None, by: Any = None
) -> pd.DataFrame:
    """The last `n` rows, or that share `prop`, of each group of `data` or of its columns `by`."""
    return _of_each_group(
        "slice_tail", data, by, lambda s: s.rows[::-1][: _count(s, n, prop)][::-1]
    )


def _declare_extreme_slice(name: str, word: str, sign: int) -> None:
    def extremes(
        data: pd.DataFrame,
        /,
        order_by: Any,
        *,
        n: int = 1,
        prop: float | None = None,
        by: Any = None,
        with_ties: bool = True,
    ) -> pd.DataFrame:
        """The `n` rows, or that share `prop`, with the {} `order_by` in each group of `data`.

        `by` selects the columns to group by. `with_ties` adds the rows that tie with the last.
        """

        def choose(scope: Scope) -> Array:
            (key,), count = _keys(order_by, scope), _count(scope, n, prop)
            order = (key := sign * key).argsort(kind="stable")
            if one_flag(with_ties, "with_ties") and 0 < count < len(order):
                count = int(key[order].searchsorted(key[order[count - 1]], side="right"))
            return scope.rows[order[:count]]

        return _of_each_group(name, data, by, choose)

    extremes.__name__, extremes.__doc__ = name, str(extremes.__doc__).format(word)
    declare("dplyr", among_columns=("order_by", "by"), selects=("by",))(extremes)


_declare_extreme_slice("slice_min", "least", 1)
_declare_extreme_slice("slice_max", "most", -1)


@declare("dplyr", among_columns=("wt",))
def top_n(x: pd.DataFrame, /, n: int, wt: Any = None) -> pd.DataFrame:
    """The rows of `x` with a group's `n` largest `wt`, and their ties, in their own order.

    A negative `n` gives the smallest. By default `wt` is the last column.
    """
    frame, count = checked_frame(x, "top_n"), one_integer(n, "n")
    ranks = np.empty(len(frame))
    order = base_sort_key if count > 0 else sort_key  # As R orders text here.
    for scope in scopes_of(frame):
        (key,) = _keys(frame.columns[-1] if wt is None else wt, scope, order)
        ranks[scope.rows] = pd.Series(key).rank(method="min", ascending=count < 0)
    return renumbered_rows(frame, (ranks <= abs(count)).nonzero()[0])


@declare("dplyr", random=True, among_columns=("size", "weight"))
def sample_n(
    tbl: pd.DataFrame, /, size: Any, replace: bool = False, weight: Any = None
) -> pd.DataFrame:
    """`size` random rows of each group of `tbl`, with repeats if `replace`, and by any `weight`."""
    return _of_each_group(
        "sample_n", tbl, None, lambda s: _drawn(s, s.value_of(size), replace, weight)
    )


@declare("dplyr", random=True, among_columns=("weight",))
def sample_frac(
    tbl: pd.DataFrame, /, size: float = 1, replace: bool = False, weight: Any = None
) -> pd.DataFrame:
    """`sample_n` of `tbl`, `replace` and `weight`, with `size` as a share of each group."""
    share = one_number(size, "size", at_least=0)
    return _of_each_group(
        "sample_frac", tbl, None, lambda s: _drawn(s, round(len(s.rows) * share), replace, weight)
    )


@declare("dplyr", random=True, among_columns=("by", "weight_by"), selects=("by",))
def slice_sample(
    data: pd.DataFrame,
    /,
    *,
    n: int = 1,
    prop: float | None = None,
    by: Any = None,
    weight_by: Any = None,
    replace: bool = False,
) -> pd.DataFrame:
    """`n` random rows, or that share `prop`, of each group of `data` or of its columns `by`.

    `weight_by` gives the rows' chances, and `replace` allows repeats.
    """

    def choose(scope: Scope) -> Array:
        count = _count(scope, n, prop)
        return _drawn(scope, count if replace else min(count, len(scope.rows)), replace, weight_by)

    return _of_each_group("slice_sample", data, by, choose)


def _drawn(scope: Scope, size: int, replace: bool, weight: Any) -> Array:
    drawn = sample_int(len(scope.rows), size, replace, scope.value_of(weight))
    return np.asarray(scope.rows[np.asarray(drawn, dtype=np.intp) - 1])
