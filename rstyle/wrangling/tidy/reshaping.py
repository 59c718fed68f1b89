"""tidyr's ways between wide frames and long ones."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.functions import Function
from rstyle.base.patterns import sub
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array
from rstyle.values.convert import (
    column_array,
    column_value,
    flat_cells,
    is_dated,
    is_list,
    members_of,
    text_cells,
)
from rstyle.values.marks import groups_of, mark_tibble, mark_tibble_like
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.across import across
from rstyle.wrangling.tidy.combining import as_text_if_factor, combined, stacked
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import require_distinct, without_row_names
from rstyle.wrangling.tidy.ordering import as_they_appear, combination_codes, in_base_order
from rstyle.wrangling.tidy.selecting import one_selected, selected, selecting
from rstyle.wrangling.tidy.splitting import pieces_of
from rstyle.wrangling.tidy.summarising import summarise, ungroup
from rstyle.wrangling.tidy.vectors import cast_like, coalesce

Key = dict[str, Any]  # New columns that say, for each of several old ones, which it was.
Numbering = Callable[[list[Any], int], Array]  # Gives the rows' combinations places from 0.


def _long(frame: pd.DataFrame, names: list[str], key: Key, value: str, stack: Any) -> pd.DataFrame:
    """A row for each cell of some columns, which `stack` holds end to end. The index is its row."""
    columns, rows = np.indices((len(names), len(frame))).reshape(2, -1)
    long = frame.drop(columns=names).take(rows).set_axis(rows)
    added = [(name, column_array(x, len(names), name).take(columns)) for name, x in key.items()]
    return _beside(long, [*added, (value, column_array(stack, len(long), value))])


def _as_tibble(frame: pd.DataFrame) -> pd.DataFrame:
    return mark_tibble(frame, groups_of(frame))


@declare("tidyr", **selecting("cols"))
def pivot_longer(
    data: pd.DataFrame,
    /,
    cols: Any,
    *,
    names_to: object = "name",
    names_prefix: str = "",
    names_sep: str | None = None,
    values_to: str = "value",
    values_drop_na: bool = False,
) -> pd.DataFrame:
    """A tibble with a row for each row of a frame and each of some columns.

    Args:
        data: A data frame.
        cols: Selects the columns.
        names_to: The new column for their names, or one for each piece of a name.
        names_prefix: A pattern to drop from the start of each name.
        names_sep: The pattern between the pieces.
        values_to: The new column for their values.
        values_drop_na: Leave out the rows whose value is NA.
    """
    frame, headings = checked_frame(data, "pivot_longer"), text_cells(names_to).values.tolist()
    if ".value" in headings:
        raise NotImplementedError("names_to cannot hold '.value' in rstyle; see pivot_wider()")
    if (len(headings) > 1) != (names_sep is not None):
        raise ValueError("names_sep goes with several names in names_to, and only with them")
    names = selected(frame, [cols])
    labels = sub(f"^{names_prefix}", "", Vector(names))
    key = {headings[0]: labels} if names_sep is None else pieces_of(labels, headings, names_sep)
    stack = combined([column_value(frame[name]) for name in names], values_to)
    long = _long(frame, names, key, values_to, stack).sort_index(kind="stable")
    drops_na = one_flag(values_drop_na, "values_drop_na")
    return _as_tibble(long.dropna(subset=values_to) if drops_na else long)


@declare("tidyr", **selecting("values"), bare_names=("key", "value"))
def gather(
    data: pd.DataFrame,
    /,
    key: str = "key",
    value: str = "value",
    *values: Any,
    na_rm: bool = False,
    factor_key: bool = False,
) -> pd.DataFrame:
    """The columns of `data` that `values` select, one below another, as `key` and `value`.

    `na_rm` leaves out the rows whose value is NA, and `factor_key` makes the key a factor.
    """
    frame = checked_frame(data, "gather")
    names = selected(frame, values) if values else list(frame)
    parts = [as_text_if_factor(column_value(frame[name])) for name in names]
    stack = c(*(parts if all(map(is_dated, parts)) else (Vector.of(flat_cells(x)) for x in parts)))
    replaced = [name for name in (key, value) if name in frame and name not in names]  # As in R.
    labels = pd.Categorical(names, names) if one_flag(factor_key, "factor_key") else Vector(names)
    long = _long(frame.drop(columns=replaced), names, {key: labels}, value, stack)
    long = without_row_names(long)
    if one_flag(na_rm, "na_rm"):
        return long.rloc(drop=False)[long[value].notna().to_numpy(), :]
    return long


def widened(
    frame: pd.DataFrame,
    ids: list[str],
    keys: list[str],
    values: dict[str, tuple[Any, Any]],
    numberings: tuple[Numbering, Numbering],
    missing_label: str = "NA",
) -> pd.DataFrame:
    """A row for each combination of the columns `ids`, and columns for each of `keys`.

    Args:
        frame: A frame with at most one row for each cell of the result.
        ids: The columns that stay.
        keys: Those whose values, joined by "_", become names.
        values: For each prefix of the new names, a vector with a value for each row of `frame`,
            and what fills the cells that have no row.
        numberings: The order of the rows, and that of the columns.
        missing_label: What an NA is called in a name.
    """
    rows, columns = (
        number([frame[name] for name in names], len(frame))
        for number, names in zip(numberings, (ids, keys), strict=True)
    )
    if len(set(zip(rows, columns, strict=True))) < len(frame):
        raise ValueError("several rows differ only in their values: summarise() them first")
    first_rows, first_columns = (np.unique(x, return_index=True)[1] for x in (rows, columns))
    sources = np.full((len(first_columns), len(first_rows)), len(frame))  # Where `fill` is.
    sources[columns, rows] = np.arange(len(frame))
    parts = zip(*(text_cells(frame[key]).values[first_columns] for key in keys), strict=True)
    labels = ["_".join(missing_label if x is None else x for x in each) for each in parts]
    added = []
    for prefix, (vector, filler) in values.items():
        filled = stacked([vector, cast_like(filler, vector)], "a column")
        added += [(prefix + x, filled.take(at)) for x, at in zip(labels, sources, strict=True)]
    return _beside(without_row_names(frame[ids].take(first_rows)), added)


def _beside(frame: pd.DataFrame, columns: list[tuple[str, Any]]) -> pd.DataFrame:
    """`frame` with more columns. Added one at a time, thousands would take pandas seconds."""
    require_distinct([*frame, *(name for name, _ in columns)])
    both = pd.concat([frame, pd.DataFrame(dict(columns), frame.index)], axis=1)
    both.attrs = frame.attrs
    return both


@declare("tidyr", **selecting("id_cols", "names_from", "values_from"))
def pivot_wider(
    data: pd.DataFrame,
    /,
    *,
    id_cols: Any = None,
    names_from: Any = "name",
    names_prefix: str = "",
    names_sort: bool = False,
    values_from: Any = "value",
    values_fill: object = NA,
    values_fn: Function | None = None,
) -> pd.DataFrame:
    """A tibble with a column for each value that some columns of a frame have.

    Args:
        data: A data frame.
        id_cols: Selects the columns that tell the rows apart; by default all the others.
        names_from: Selects those whose values become names.
        names_prefix: What each such name starts with.
        names_sort: Put the new columns in order, and not as their values first appear.
        values_from: Selects the columns whose values fill the new ones.
        values_fill: What stands where `data` has no row, or a list of that by column.
        values_fn: What makes one value of those of several rows.
    """
    frame = checked_frame(data, "pivot_wider")
    keys, names = selected(frame, [names_from]), selected(frame, [values_from])
    others = frame.drop(columns=keys + names)
    ids = list(others) if id_cols is None else selected(others, [id_cols])
    if values_fn is not None:
        summaries = partial(across, names, values_fn)
        frame = mark_tibble_like(summarise(ungroup(frame), summaries, _by=ids + keys), frame)
    fills = members_of(values_fill) if is_list(values_fill) else dict.fromkeys(names, values_fill)
    values = {
        f"{name}_" * (len(names) > 1) + names_prefix: (
            column_value(frame[name]),
            fills.get(name, NA),
        )
        for name in names
    }
    order = combination_codes if one_flag(names_sort, "names_sort") else as_they_appear
    return _as_tibble(widened(frame, ids, keys, values, (as_they_appear, order)))


@declare("tidyr", **selecting("key", "value"))
def spread(data: pd.DataFrame, /, key: Any, value: Any, fill: object = NA) -> pd.DataFrame:
    """`data` with a column of `value` for each `key`, sorted both ways, and `fill` for each NA."""
    frame = checked_frame(data, "spread")
    key, value = one_selected(frame, key, "key"), one_selected(frame, value, "value")
    values = {"": (coalesce(column_value(frame[value]), fill), fill)}
    ids = list(frame.columns.drop([key, value]))
    return widened(frame, ids, [key], values, (in_base_order, in_base_order), "<NA>")
