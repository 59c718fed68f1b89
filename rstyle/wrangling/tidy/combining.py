"""The tidyverse's rules for ordering and combining values, which are not base R's."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.formatting.undefined import is_not_available
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS, Array
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    column_array,
    column_value,
    is_categorical,
    names_of,
    size_of,
    taken,
    text_cells,
)
from rstyle.values.labels import NUMBERS_AS_TEXT, distinct_names, numbered_index
from rstyle.values.marks import columns_with_attributes, set_column_attributes


def sort_key(x: object) -> Array:
    """Numbers in dplyr's order of `x`, with NaN for NA. Text goes by its code points."""
    cells = as_column(x)
    if cells.kind == "double":
        return cells.values
    codes = pd.factorize(cells.values, sort=True)[0] if cells.kind == "character" else cells.values
    return np.where(cells.missing(), np.nan, codes)


def combination_codes(columns: list[Any], length: int) -> Array:
    """A number from 0 for each row's combination of values, in their order, with NA last."""
    codes = np.zeros(length, dtype=np.intp)
    for column in columns:
        distinct, own = np.unique(key := sort_key(column), return_inverse=True)
        own += is_not_available(key)  # NA is a value of its own, after NaN.
        codes = np.unique(codes * (len(distinct) + 1) + own, return_inverse=True)[1]
    return codes


def as_text_if_factor(x: Any) -> Any:
    """`x`, or a factor's labels."""
    return Vector.of(text_cells(x)) if is_categorical(x) else x


def combined(parts: list[Any], name: str) -> Any:
    """Vectors end to end. Text, numbers and dates do not mix, but a plain NA suits any of them."""
    cells = [as_column(part, name) for part in parts]
    typed = [each.kind != "logical" or not each.missing().all() for each in cells]
    kinds = {each.kind for each, has_type in zip(cells, typed, strict=True) if has_type}
    if len(kinds) > 1 and kinds & {*TEXT_KINDS, "date"} and kinds != TEXT_KINDS:
        raise TypeError(f"{name} cannot hold both {' and '.join(sorted(kinds))} values")
    if kinds == TEXT_KINDS:
        parts = list(map(as_text_if_factor, parts))
    sample = parts[typed.index(True) if kinds else 0]
    return c(
        *(
            part if has_type else taken(sample, np.full(size_of(part), -1), keep_names=False)
            for part, has_type in zip(parts, typed, strict=True)
        )
    )


def stacked(parts: list[Any], name: str) -> Any:
    """`combined`, as an array for a frame."""
    values = combined(parts, name)
    return column_array(values, size_of(values), name)


def keep_names(
    frame: pd.DataFrame, name: str, parts: list[Any], order: Array | None = None
) -> None:
    """Give a column, in place, any names of the `parts` that it was stacked from, in that order."""
    if any(names := list(map(names_of, parts))):
        own = (each or ("",) * size_of(part) for each, part in zip(names, parts, strict=True))
        labels = np.resize(np.array(list(itertools.chain(*own)), object), len(frame))
        set_column_attributes(
            frame, name, {"names": tuple(labels if order is None else labels[order])}
        )


def has_row_labels(frame: pd.DataFrame) -> bool:
    """Whether the row names are text. The verbs keep those, and forget numbers."""
    return frame.index.dtype == NUMBERS_AS_TEXT or not pd.api.types.is_numeric_dtype(frame.index)


def renumbered_rows(frame: pd.DataFrame, rows: Array) -> pd.DataFrame:
    """Some rows, numbered afresh unless their names are text."""
    part = frame.take(rows)
    if not has_row_labels(frame):
        part.index = numbered_index(len(part))
    elif not part.index.is_unique:
        part.index = pd.Index(distinct_names(list(map(str, part.index))))
    for name in columns_with_attributes(frame):
        keep_names(part, name, [taken(column_value(frame[name]), rows)])
    return part


def distinct_rows(frame: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """The first row with each combination of those columns."""
    codes = combination_codes([frame[name] for name in names], len(frame))
    return renumbered_rows(frame, np.sort(np.unique(codes, return_index=True)[1]))


def require_distinct(names: Iterable[str]) -> None:
    """Refuse a result in which one column would take the place of another."""
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"two columns would be called {name!r}")
