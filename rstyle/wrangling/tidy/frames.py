"""Making a verb's result: which row names, and which names within columns, it keeps."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.cells import Array
from rstyle.values.convert import column_array, column_value, names_of, row_names_of, size_of, taken
from rstyle.values.labels import NUMBERS_AS_TEXT, distinct_names, numbered_index
from rstyle.values.marks import columns_with_attributes, mark_tibble_like, set_column_attributes
from rstyle.wrangling.tidy.ordering import combination_codes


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


def frame_like(template: pd.DataFrame, columns: dict[str, Any], length: int) -> pd.DataFrame:
    """A frame of vectors, which keep their names. It is a tibble, and grouped, if `template` is."""
    frame = mark_tibble_like(plain_frame(columns, length), template)
    for name, values in columns.items():
        keep_names(frame, name, [values])
    return frame


def plain_frame(columns: dict[str, Any], length: int) -> pd.DataFrame:
    """A data frame of vectors, without their names."""
    arrays = {name: column_array(values, length, name) for name, values in columns.items()}
    return pd.DataFrame(arrays, numbered_index(length))


def without_row_names(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` with its rows numbered from 1."""
    return frame.set_axis(numbered_index(len(frame)))


def has_row_labels(frame: pd.DataFrame) -> bool:
    """Whether the row names are text in R, as 5 and 5.1 are. The verbs keep only such names."""
    is_text = frame.index.dtype == NUMBERS_AS_TEXT or not pd.api.types.is_numeric_dtype(frame.index)
    return is_text or not frame.index.is_unique


def renumbered_rows(frame: pd.DataFrame, rows: Array) -> pd.DataFrame:
    """Some rows, numbered afresh unless their names are text."""
    part = frame.take(rows)
    if not has_row_labels(frame):
        part.index = numbered_index(len(part))
    elif not (frame.index.is_unique and part.index.is_unique):
        part.index = pd.Index(distinct_names(np.take(row_names_of(frame), rows).tolist()))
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
