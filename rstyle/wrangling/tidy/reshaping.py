"""Between wide frames and long ones."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.factors import as_factor
from rstyle.base.frames import as_data_frame, data_frame
from rstyle.base.functions import Function, checked_function
from rstyle.base.patterns import gsub
from rstyle.base.shape import length
from rstyle.base.text import paste
from rstyle.declarations import declare
from rstyle.formulas.terms import sides_of
from rstyle.language import tree
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.cells import Array, character_cells
from rstyle.values.convert import (
    as_array,
    column_array,
    column_value,
    flat_cells,
    is_data_frame,
    is_dated,
    taken,
    text_cells,
)
from rstyle.values.labels import numbered_index, numbered_labels
from rstyle.values.marks import groups_of, mark_tibble
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.combining import (
    as_text_if_factor,
    combination_codes,
    require_distinct,
    stacked,
)
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.grouping import scopes_of
from rstyle.wrangling.tidy.selecting import one_selected, selected, selecting
from rstyle.wrangling.tidy.vectors import cast_like, coalesce


def _long(frame: pd.DataFrame, names: list[str], key: str, value: str, stack: Any) -> pd.DataFrame:
    """A row for each cell of some columns, which `stack` holds end to end. The index is its row."""
    rows = np.tile(np.arange(len(frame)), len(names))
    long = frame.drop(columns=names).take(rows).set_axis(rows)
    require_distinct([*long, key, value])
    long[key] = np.repeat(np.array(names, dtype=object), len(frame))
    long[value] = column_array(stack, len(long), value)
    return long


def _as_tibble(frame: pd.DataFrame) -> pd.DataFrame:
    return mark_tibble(frame, groups_of(frame))


@declare("tidyr", **selecting("cols"))
def pivot_longer(
    data: pd.DataFrame,
    /,
    cols: Any,
    *,
    names_to: str = "name",
    values_to: str = "value",
    values_drop_na: bool = False,
) -> pd.DataFrame:
    """A tibble with a row for each row of `data` and each column that `cols` selects.

    That column's name goes in the column `names_to`, and its value in `values_to`.
    `values_drop_na` leaves out the rows whose value is NA.
    """
    frame = checked_frame(data, "pivot_longer")
    if not isinstance(names_to, str) or names_to == ".value":
        raise NotImplementedError("names_to must be the name of one new column in rstyle")
    names = selected(frame, [cols])
    stack = stacked([column_value(frame[name]) for name in names], values_to)
    long = _long(frame, names, names_to, values_to, stack).sort_index(kind="stable")
    drops_na = one_flag(values_drop_na, "values_drop_na")
    return _as_tibble(long.dropna(subset=values_to) if drops_na else long)


@declare("tidyr", **selecting("values"), bare_names=("key", "value"))
def gather(
    data: pd.DataFrame, /, key: str = "key", value: str = "value", *values: Any, na_rm: bool = False
) -> pd.DataFrame:
    """The columns of `data` that `values` select, one below another, as `key` and `value`.

    `na_rm` leaves out the rows whose value is NA.
    """
    frame = checked_frame(data, "gather")
    names = selected(frame, values) if values else list(frame)
    parts = [as_text_if_factor(column_value(frame[name])) for name in names]
    stack = c(*(parts if all(map(is_dated, parts)) else (Vector.of(flat_cells(x)) for x in parts)))
    replaced = [name for name in (key, value) if name in frame and name not in names]  # As in R.
    long = _long(frame.drop(columns=replaced), names, key, value, stack)
    long = long.set_axis(numbered_index(len(long)))
    return (
        long.rloc(drop=False)[long[value].notna().to_numpy(), :]
        if one_flag(na_rm, "na_rm")
        else long
    )


def _wide(
    frame: pd.DataFrame, key: str, value: str, fill: object, number: Callable[[list[Any]], Array]
) -> tuple[pd.DataFrame, list[tuple[str | None, Any]]]:
    """The other columns' combinations, and the column of values for each label in `key`.

    `number` gives the combinations of some columns their places from 0.
    """
    others = frame.drop(columns=[key, value])
    rows, columns = number([x for _, x in others.items()]), number([frame[key]])
    if len(set(zip(rows, columns, strict=True))) < len(frame):
        raise ValueError(f"several rows differ only in {value!r}: summarise() them first")
    first_rows, first_columns = (np.unique(x, return_index=True)[1] for x in (rows, columns))
    sources = np.full((len(first_columns), len(first_rows)), len(frame))  # Where `fill` is.
    sources[columns, rows] = np.arange(len(frame))
    values = stacked([column_value(frame[value]), cast_like(fill, frame[value])], value)
    labels = text_cells(frame[key]).values[first_columns]
    wide = others.take(first_rows).set_axis(numbered_index(len(first_rows)))
    return wide, list(zip(labels, map(values.take, sources), strict=True))


def _sorted_places(length: int, columns: list[Any]) -> Array:
    """`combination_codes` with text in base R's order."""
    return combination_codes(list(map(as_factor, columns)), length)


def _beside(frame: pd.DataFrame, columns: list[tuple[str, Any]]) -> pd.DataFrame:
    """`frame` with more columns. Added one at a time, thousands would take pandas seconds."""
    require_distinct([*frame, *(name for name, _ in columns)])
    wide = pd.concat([frame, pd.DataFrame(dict(columns), frame.index)], axis=1)
    wide.attrs = frame.attrs
    return wide


@declare("tidyr", **selecting("names_from", "values_from"))
def pivot_wider(
    data: pd.DataFrame,
    /,
    *,
    names_from: Any = "name",
    values_from: Any = "value",
    names_prefix: str = "",
    values_fill: object = NA,
) -> pd.DataFrame:
    """A tibble of `data` with a column of `values_from` for each value of `names_from`.

    Their names start with `names_prefix`. `values_fill` stands where `data` has no row.
    """
    frame = checked_frame(data, "pivot_wider")
    key = one_selected(frame, names_from, "names_from")
    value = one_selected(frame, values_from, "values_from")
    wide, columns = _wide(
        frame,
        key,
        value,
        values_fill,
        lambda xs: pd.factorize(combination_codes(xs, len(frame)))[0],
    )
    named = [(names_prefix + ("NA" if label is None else label), x) for label, x in columns]
    return _as_tibble(_beside(wide, named))


@declare("tidyr", **selecting("key", "value"))
def spread(data: pd.DataFrame, /, key: Any, value: Any, fill: object = NA) -> pd.DataFrame:
    """`data` with a column of `value` for each `key`, sorted both ways, and `fill` for each NA."""
    frame = checked_frame(data, "spread")
    names = one_selected(frame, key, "key"), one_selected(frame, value, "value")
    wide, columns = _wide(frame, *names, NA, partial(_sorted_places, len(frame)))
    filled = [
        ("<NA>" if label is None else label, column_array(coalesce(x, fill), len(wide), "fill"))
        for label, x in columns
    ]
    return _beside(wide, filled)


@declare("tidyr", **selecting("col"))
def separate(
    data: pd.DataFrame, /, col: Any, into: object, sep: str = "[^[:alnum:]]+", remove: bool = True
) -> pd.DataFrame:
    """`data` with the text in `col` split at the pattern `sep` into the columns named in `into`.

    An NA in `into` leaves that piece out. Unless `remove`, the column `col` stays.
    """
    frame, names = checked_frame(data, "separate").copy(), text_cells(into).values
    if not isinstance(sep, str):
        raise NotImplementedError("sep must be a pattern in rstyle; see substr()")
    source = one_selected(frame, col, "col")
    place = frame.columns.get_loc(source) + 1
    # A mark in place of each match keeps an empty last piece, which `strsplit` would drop.
    marked = text_cells(gsub(sep, "\x1f", Vector.of(text_cells(frame[source])), perl=True)).values
    rows = [[None] * len(names) if text is None else text.split("\x1f") for text in marked]
    if any(len(row) != len(names) for row in rows):
        warn(f"not all rows have {len(names)} pieces: further ones are dropped, and absent ones NA")
    if one_flag(remove, "remove"):
        frame, place = frame.drop(columns=source), place - 1
    for at, name in reversed(list(enumerate(names))):
        if name is not None:
            pieces = character_cells([row[at] if at < len(row) else None for row in rows])
            frame.insert(place, name, pieces.for_pandas())
    return frame


@declare("tidyr", **selecting("values"), bare_names=("col",), lacks=("na.rm",))
def unite(
    data: pd.DataFrame, /, col: str, *values: Any, sep: str = "_", remove: bool = True
) -> pd.DataFrame:
    """`data` with the columns that `values` select pasted with `sep` into one, called `col`.

    Unless `remove`, they stay.
    """
    frame = checked_frame(data, "unite")
    names = selected(frame, values) if values else list(frame)
    pasted = paste(*(column_value(frame[name]) for name in names), sep=sep)
    united = frame.drop(columns=names if one_flag(remove, "remove") else [])
    united.insert(min(map(list(frame).index, names)), col, column_array(pasted, len(frame), col))
    return united


@declare("reshape2", lacks=("margins", "subset", "drop"))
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
    down, across = (list(tree.names_in(side)) if side else [] for side in sides_of(formula))
    keys = selected(frame, [down + across])
    values = column_value(frame[value_var or ("value" if "value" in frame else frame.columns[-1])])
    groups = [scope.rows for scope in scopes_of(frame, keys)]
    empty: object
    if fun_aggregate is None and len(groups) == len(frame):
        cells, empty = [values], NA
    else:
        function = partial(checked_function(fun_aggregate or length, "fun_aggregate"), **kwargs)
        cells = [function(taken(values, rows)) for rows in groups]
        empty = function(taken(values, np.arange(0))) if fill is None else fill
    long = frame[keys].take([rows[0] for rows in groups])
    codes = _sorted_places(len(long), [long[name] for name in across])
    labels = text_cells(paste(*(column_value(long[name]) for name in across), sep="_")).values
    key = pd.Categorical(labels, pd.unique(labels[codes.argsort()]))
    long = long[down].assign(**{".key": key, ".value": stacked(cells, "fun_aggregate's result")})
    wide, columns = _wide(
        long, ".key", ".value", empty if fill is None else fill, partial(_sorted_places, len(long))
    )
    return _beside(wide, [(str(label), column) for label, column in columns])


@declare("reshape2")
def melt(
    data: Any,
    id_vars: object = None,
    measure_vars: object = None,
    variable_name: str = "variable",
    value_name: str = "value",
) -> pd.DataFrame:
    """The columns of `data` other than `id_vars`, one below another; or a matrix, cell by cell.

    By default those are all but any `measure_vars`, or else the columns that are not numbers. A
    factor called `variable_name` says which column each value in `value_name` is from.
    """
    if not is_data_frame(data):
        return _melted_array(as_array(data, "data"), value_name)
    if measure_vars is not None:
        names = selected(data, [measure_vars])
    elif id_vars is not None:
        names = list(data.columns.drop(selected(data, [id_vars])))
    else:
        names = [name for name in data if data[name].dtype.kind in "iufM"]
    kept = [n for n in data if n not in names] if id_vars is None else selected(data, [id_vars])
    require_distinct([*kept, variable_name, value_name])
    long = gather(as_data_frame(data)[[*kept, *names]], variable_name, value_name, names)
    return long.astype({variable_name: pd.CategoricalDtype(names)})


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
