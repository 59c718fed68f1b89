"""Joining two data frames, with the rows in R's order."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.binding import rbind
from rstyle.base.coercion import as_character
from rstyle.base.combine import c
from rstyle.base.frames import as_data_frame
from rstyle.base.ordering import order
from rstyle.base.sets import matches
from rstyle.base.text import paste
from rstyle.declarations import declare
from rstyle.runtime.arguments import did_you_mean, one_flag
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.values.cells import Array
from rstyle.values.convert import (
    column_array,
    column_value,
    flat_cells,
    frame_of,
    is_categorical,
    row_names_of,
    taken,
)
from rstyle.values.labels import labels_of, numbered_index


@declare("base")
def merge(
    x: object,
    y: object,
    by: object = ...,
    by_x: object = ...,
    by_y: object = ...,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: object = (".x", ".y"),
) -> pd.DataFrame:
    """A row for each pair of rows of `x` and `y` whose keys are equal. NA equals NA.

    Args:
        x: A data frame.
        y: Another.
        by: The names or positions of the keys; by default, the columns that both have.
            "row.names" or 0 is the row names, and None pairs every row with every row.
        by_x: The keys of `x`, if they differ. `by_y` is alike.
        all: Keep the rows that have no partner, filled with NA.
        all_x: Keep those of `x`. `all_y` is alike.
        sort: Put the rows in the order of their keys.
        suffixes: What tells apart two other columns of one name.

    Examples:
        >>> a, b = data_frame(id=c(2, 1), x=c(5, 6)), data_frame(id=c(2, 3), y=c("u", "v"))
        >>> rprint(merge(a, b, all_x=True))
          id x    y
        1  1 6 <NA>
        2  2 5    u
    """
    left, right = as_data_frame(x), as_data_frame(y)
    by = [name for name in left.columns if name in right.columns] if by is ... else by
    x_keys, left = _keys_and_rest(left, by if by_x is ... else by_x)
    y_keys, right = _keys_and_rest(right, by if by_y is ... else by_y)
    if x_keys.shape[1] != y_keys.shape[1]:
        raise ValueError("by_x and by_y must give the same number of columns")
    names = _column_names(x_keys, left, right, labels_of(suffixes, 2, "suffixes") or ())
    if not x_keys.shape[1]:
        VECTOR_LENGTH.check(len(left) * len(right), "the merged frame")
        y_rows, x_rows = np.indices((len(right), len(left))).reshape(2, -1)
        return _side_by_side([(left, x_rows), (right, y_rows)], names)

    x_key, y_key = _one_key(x_keys), _one_key(y_keys)
    x_rows, y_rows, x_alone, y_alone = _pairs(x_key, y_key)
    x_alone = x_alone[: None if one_flag(all if all_x is None else all_x, "all_x") else 0]
    y_alone = y_alone[: None if one_flag(all if all_y is None else all_y, "all_y") else 0]
    key_rows = np.concatenate([x_rows, x_alone, len(left) + np.arange(len(y_alone))])
    x_rows = np.concatenate([x_rows, x_alone, np.full(len(y_alone), -1)])
    y_rows = np.concatenate([y_rows, np.full(len(x_alone), -1), y_alone])
    if len(y_alone):
        x_keys = rbind(x_keys, y_keys.set_axis(x_keys.columns, axis=1).take(y_alone))
    if one_flag(sort, "sort"):
        # Where every row has a partner, R sorts several keys as one text: 10 comes before 2.
        keys = _columns(x_keys) if len(x_alone) or len(y_alone) else [x_key]
        arranged = order(*(taken(key, key_rows) for key in keys)).values - 1
        key_rows, x_rows, y_rows = key_rows[arranged], x_rows[arranged], y_rows[arranged]
    return _side_by_side([(x_keys, key_rows), (left, x_rows), (right, y_rows)], names)


def _keys_and_rest(frame: pd.DataFrame, by: object) -> tuple[pd.DataFrame, pd.DataFrame]:
    cells, known = flat_cells(by, "by"), ["row.names", *map(str, frame.columns)]
    if cells.kind == "character":
        for name in set(cells.values) - set(known):
            raise ValueError(f"there is no column {name!r} to merge by{did_you_mean(name, known)}")
        positions = list(map(known.index, cells.values))
    else:
        is_mask = cells.kind == "logical"
        positions = (np.flatnonzero(cells.values) + 1 if is_mask else cells.values).tolist()
    if any(at not in range(len(known)) for at in positions):
        raise ValueError(f"by must hold positions from 0 to {frame.shape[1]}")
    positions = list(dict.fromkeys(map(int, positions)))
    whole = frame.copy(deep=False)
    whole.insert(0, "Row.names", row_names_of(frame) if 0 in positions else 0, True)
    rest = [at for at in range(1, len(known)) if at not in positions]
    return whole.iloc[:, positions], whole.iloc[:, rest]


def _column_names(
    keys: pd.DataFrame, left: pd.DataFrame, right: pd.DataFrame, suffixes: tuple[str, ...]
) -> list[str]:
    return [
        *keys.columns,
        *(f"{name}{suffixes[0]}" if name in right else name for name in left.columns),
        *(f"{name}{suffixes[1]}" if name in left or name in keys else name for name in right),
    ]


def _columns(frame: pd.DataFrame) -> list[Any]:
    return [column_value(column) for _, column in frame.items()]


def _one_key(keys: pd.DataFrame) -> Any:
    first, *others = _columns(keys)
    if others:
        return c(paste(first, *others, sep="\r"))
    return c(as_character(first)) if is_categorical(first) else first


def _pairs(x_key: Any, y_key: Any) -> tuple[Array, Array, Array, Array]:
    """The rows of `x` and of `y` in each pair, and the rows of each that have no partner."""
    # A key's number is its first row in x, or -1 if only one side has it.
    y_codes = matches(y_key, x_key)
    x_codes = np.where(matches(x_key, y_key) < 0, -1, matches(x_key, x_key))
    x_order, y_order = _shell_order(x_codes), _shell_order(y_codes)
    x_alone, x_paired = np.split(x_order, [np.count_nonzero(x_codes < 0)])
    y_alone, y_paired = np.split(y_order, [np.count_nonzero(y_codes < 0)])
    starts, stops = (
        np.searchsorted(y_codes[y_paired], x_codes[x_paired], side) for side in ("left", "right")
    )
    counts = stops - starts
    VECTOR_LENGTH.check(counts.sum(), "the merged frame")
    partners = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - stops, counts)
    return np.repeat(x_paired, counts), y_paired[partners], x_alone, y_alone


def _shell_order(codes: Array) -> Array:
    """The order that Shell's sort gives with the gaps ..., 13, 4, 1. It shuffles ties as R does."""
    positions, gap = np.arange(len(codes)), 1
    while gap <= len(codes) // 9:
        gap = 3 * gap + 1
    last = np.append(codes, len(codes) + codes.max(initial=0) + 1)  # Padding stays at the end.
    while gap:
        chains = np.append(positions, np.full(-len(codes) % gap, -1)).reshape(-1, gap)
        chains = np.take_along_axis(chains, np.argsort(last[chains], 0, kind="stable"), 0)
        positions, gap = chains.ravel()[: len(codes)], gap // 3
    return positions


def _side_by_side(parts: list[tuple[pd.DataFrame, Array]], names: list[str]) -> pd.DataFrame:
    """The columns of each frame at its rows, with NA for -1."""
    size = len(parts[0][1])
    arrays = [
        column_array(taken(column, rows), size, "a column")
        for frame, rows in parts
        for column in _columns(frame)
    ]
    return frame_of(arrays, names, numbered_index(size))
