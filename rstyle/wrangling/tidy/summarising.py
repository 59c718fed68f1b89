"""Groups, and the verbs that give a row for each."""

import itertools
from collections.abc import Callable, Container
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.tags import named
from rstyle.base.totals import rsum
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.values.convert import column_array, column_value, size_of, taken
from rstyle.values.lists import List
from rstyle.values.marks import groups_of, is_tibble, mark_tibble, mark_tibble_like
from rstyle.values.scalars import Integer
from rstyle.wrangling.tidy.changing import mutate, with_keys
from rstyle.wrangling.tidy.combining import combined
from rstyle.wrangling.tidy.evaluation import EXPRESSIONS, arguments_of, checked_frame, current
from rstyle.wrangling.tidy.frames import frame_like, renumbered_rows, without_row_names
from rstyle.wrangling.tidy.grouping import scopes_of
from rstyle.wrangling.tidy.selecting import selected, selecting


@declare("dplyr", among_columns=EXPRESSIONS, lacks=(".drop",))
def group_by(data: pd.DataFrame, /, *values: Any, _add: bool = False, **named: Any) -> pd.DataFrame:
    """`data` as a tibble on which later verbs work group by group.

    `values` are the grouping columns, as ``"g"`` or ``lambda: g``, and `named` are new ones. They
    replace the present groups, unless `_add`.
    """
    frame, names = with_keys("group_by", ungroup(checked_frame(data, "group_by")), values, named)
    present = groups_of(data) if one_flag(_add, "_add") else ()
    return mark_tibble(frame, list(dict.fromkeys([*present, *names])))


@declare("dplyr", **selecting("values"))
def ungroup(x: pd.DataFrame, *values: Any) -> pd.DataFrame:
    """The frame `x` without its groups, or without those that `values` select."""
    frame = checked_frame(x, "ungroup").copy()
    kept = [key for key in groups_of(frame) if values and key not in selected(frame, values)]
    return mark_tibble(frame, kept) if is_tibble(frame) else frame


@declare("dplyr", among_columns=EXPRESSIONS, lacks=(".keep",))
def group_split(data: pd.DataFrame, /, *values: Any, **named: Any) -> List:
    """A list of a tibble for each group of `data`, or of its columns in `values` and `named`."""
    frame, keys = with_keys("group_split", data, values, named)
    scopes = scopes_of(mark_tibble(frame, groups_of(data) or keys))
    return List(mark_tibble(frame.take(scope.rows)) for scope in scopes if len(scope.rows))


@declare("dplyr", "summarise", "summarize", among_columns=(*EXPRESSIONS, "_by"), selects=("_by",))
def summarise(
    data: pd.DataFrame, /, *values: Any, _by: Any = None, _groups: str = "drop_last", **named: Any
) -> pd.DataFrame:
    """A row for each group of a frame.

    Args:
        data: A data frame.
        *values: Summaries without a name, such as ``lambda: across(...)``.
        _by: The columns to group by, for this verb alone.
        _groups: The result loses its last grouping column as a group, or with "drop" all of them,
            or with "keep" none.
        **named: The summaries, such as ``m=lambda: mean(x)``. Each may use those before it.
    """
    frame = checked_frame(data, "summarise").copy()
    scopes, own = scopes_of(frame, _by), groups_of(data)
    keys = frame[list(scopes[0].keys)].take([s.rows[0] for s in scopes if len(s.rows)])
    columns = {name: column_value(column) for name, column in keys.items()}
    length = len(keys) if columns else 1
    for argument in arguments_of("summarise", frame, values, named):
        for name, by_group in argument.results(scopes).items():
            for scope, value in zip(scopes, by_group, strict=True):
                if length and size_of(value) != 1:
                    raise ValueError(f"{name} must be one value for a group, not {size_of(value)}")
                scope.made[name] = value
            columns[name] = taken(
                combined(by_group, name), np.arange(length), keep_names=is_tibble(data)
            )
            # A later selection, as by `where`, must find the summary and its type in the frame.
            frame[name] = column_array(columns[name], length, name).take(np.zeros(len(frame), int))
    summary = frame_like(data, columns, length)
    kept = {"drop_last": own[:-1], "drop": (), "keep": own}
    groups = kept[match_arg(_groups, list(kept), "_groups")]
    return mark_tibble(summary, groups) if is_tibble(data) else summary


@declare("dplyr", among_columns=(*EXPRESSIONS, "wt"), lacks=(".drop",))
def count(
    x: pd.DataFrame,
    /,
    *values: Any,
    wt: Any = None,
    sort: bool = False,
    name: str = "",
    **named: Any,
) -> pd.DataFrame:
    """The number of rows of `x` for each combination of the columns in `values` and `named`.

    With `wt` it is the sum of that column. `sort` puts the largest first, and `name` replaces "n".
    """
    frame, keys = with_keys("count", ungroup(checked_frame(x, "count")), values, named)
    counts = tally(mark_tibble(frame, list(dict.fromkeys([*groups_of(x), *keys]))), wt, sort, name)
    counts.attrs = {}
    return mark_tibble_like(counts, x)


@declare("dplyr", among_columns=("wt",))
def tally(x: pd.DataFrame, /, wt: Any = None, sort: bool = False, name: str = "") -> pd.DataFrame:
    """The number of rows in each group of `x`. `wt`, `sort` and `name` are as in `count`."""
    return _counted(
        summarise, x, wt, sort, name or _free_name(groups_of(checked_frame(x, "tally")))
    )


@declare("dplyr", among_columns=(*EXPRESSIONS, "wt"))
def add_count(
    x: pd.DataFrame,
    /,
    *values: Any,
    wt: Any = None,
    sort: bool = False,
    name: str = "",
    **named: Any,
) -> pd.DataFrame:
    """`x` with each row's `count` by `values`, `named`, `wt`, `sort` and `name`, as a column."""
    frame, keys = with_keys("add_count", checked_frame(x, "add_count"), values, named)
    verb = partial(mutate, _by=[*groups_of(x), *keys] or None)
    counted = _counted(verb, ungroup(frame), wt, sort, name or _free_name(frame))
    return mark_tibble_like(without_row_names(counted) if keys else counted, x)


def _free_name(used: Container[Any]) -> str:
    return next("n" * size for size in itertools.count(1) if "n" * size not in used)


def _counted(
    verb: Callable[..., pd.DataFrame], x: pd.DataFrame, wt: Any, sort: bool, name: str
) -> pd.DataFrame:
    def total() -> Any:
        return n() if wt is None else rsum(current("tally").value_of(wt), na_rm=True)

    counts = verb(x, named(**{name: partial(total)}))
    if not one_flag(sort, "sort"):
        return counts
    return renumbered_rows(counts, np.argsort(-counts[name].to_numpy(), kind="stable"))


@declare("dplyr")
def n() -> Integer:
    """Within a verb, the number of rows in the current group."""
    return Integer(len(current("n").rows))
