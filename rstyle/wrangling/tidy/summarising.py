"""Groups, and the verbs that give a row for each."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.functions import Function
from rstyle.base.tags import named
from rstyle.base.totals import rsum
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.values.convert import size_of
from rstyle.values.labels import numbered_index
from rstyle.values.marks import groups_of, is_tibble, mark_tibble
from rstyle.values.scalars import Integer
from rstyle.wrangling.tidy.changing import over_columns, results_of, with_keys
from rstyle.wrangling.tidy.evaluation import (
    ANY_NAMES,
    checked_frame,
    current,
    evaluated,
    joined_column,
    row_groups,
    taken_rows,
    with_names,
)
from rstyle.wrangling.tidy.selecting import everything, where


@declare("dplyr", among_columns=ANY_NAMES)
def group_by(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """`data` as a tibble on which later verbs work group by group.

    `values` are the grouping columns, as ``"g"`` or ``lambda: g``. `named` are new ones.
    """
    frame, names = with_keys("group_by", ungroup(checked_frame(data, "group_by")), values, named)
    return mark_tibble(frame, names)


@declare("dplyr")
def ungroup(x: pd.DataFrame) -> pd.DataFrame:
    """The frame `x` without its groups."""
    frame = checked_frame(x, "ungroup").copy()
    return mark_tibble(frame) if is_tibble(frame) else frame


@declare("dplyr", "summarise", "summarize", among_columns=ANY_NAMES)
def summarise(
    data: pd.DataFrame, /, *values: Any, _groups: str = "drop_last", **named: Any
) -> pd.DataFrame:
    """A row for each group of `data`, with the columns in `named`, such as ``m=lambda: mean(x)``.

    `values` are those without a name. The result loses its last grouping column as a group, or
    by `_groups` all of them (``"drop"``) or none (``"keep"``).
    """
    frame, keys = checked_frame(data, "summarise"), groups_of(data)
    kept = {"drop_last": keys[:-1], "drop": (), "keep": keys}
    groups = row_groups(frame)
    results: list[dict[str, Any]] = [{} for _ in groups]
    for tag, argument in with_names("summarise", frame, values, named):
        found = [evaluated(argument, frame, *each) for each in zip(groups, results, strict=True)]
        for name, by_group in results_of(tag, found):
            for result, value in zip(results, by_group, strict=True):
                if size_of(value) != 1:
                    raise ValueError(f"{name} must be one value for a group, not {size_of(value)}")
                result[name] = value
    firsts = [rows[0] for rows in groups if len(rows)]
    columns = {name: frame[name].array.take(firsts) for name in keys}
    for name in results[0]:
        column = joined_column([result[name] for result in results], name)
        columns[name] = column[: len(firsts)] if keys else column
    summary = pd.DataFrame(columns, numbered_index(len(firsts) if keys else 1))
    return (
        mark_tibble(summary, kept[match_arg(_groups, list(kept), "_groups")])
        if is_tibble(frame)
        else summary
    )


@declare("dplyr", "summarise_all", "summarize_all")
def summarise_all(
    data: pd.DataFrame, /, _funs: Function, *args: Any, **kwargs: Any
) -> pd.DataFrame:
    """`summarise` of `data` by the function `_funs`, given `args` and `kwargs`, of every column."""
    return over_columns(summarise, data, partial(everything), _funs, *args, **kwargs)


@declare("dplyr", "summarise_if", "summarize_if")
def summarise_if(
    data: pd.DataFrame, /, _predicate: Function, _funs: Function, *args: Any, **kwargs: Any
) -> pd.DataFrame:
    """`summarise_all` of `data`, `_funs`, `args` and `kwargs`, where `_predicate` holds."""
    return over_columns(summarise, data, partial(where, _predicate), _funs, *args, **kwargs)


@declare("dplyr", among_columns=(*ANY_NAMES, "wt"))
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
    frame, keys = with_keys("count", checked_frame(x, "count"), values, named)
    grouped = mark_tibble(frame.copy(), list(dict.fromkeys([*groups_of(x), *keys])))
    counts = tally(grouped, wt, sort, name)
    counts.attrs = {}
    return mark_tibble(counts, groups_of(x)) if is_tibble(x) else counts


@declare("dplyr", among_columns=("wt",))
def tally(x: pd.DataFrame, /, wt: Any = None, sort: bool = False, name: str = "") -> pd.DataFrame:
    """The number of rows in each group of `x`. `wt`, `sort` and `name` are as in `count`."""
    name = name or next("n" * size for size in range(1, 99) if "n" * size not in groups_of(x))

    def total() -> Any:
        return n() if wt is None else rsum(evaluated(wt, *current("tally")), na_rm=True)

    counts = summarise(x, named(**{name: partial(total)}))
    if not one_flag(sort, "sort"):
        return counts
    return taken_rows(counts, np.argsort(-counts[name].to_numpy(), kind="stable"))


@declare("dplyr")
def n() -> Integer:
    """Within a verb, the number of rows in the current group."""
    return Integer(len(current("n").rows))
