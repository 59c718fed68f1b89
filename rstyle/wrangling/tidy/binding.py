"""Frames one below another, and side by side."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.frames import as_data_frame
from rstyle.base.naming import colnames
from rstyle.base.sequences import rep
from rstyle.base.tags import Tagged, tagged_arguments
from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.values.convert import (
    column_value,
    is_data,
    is_data_frame,
    is_list,
    is_null,
    members_of,
    names_of,
    row_names_of,
)
from rstyle.values.labels import distinct_names, numbered_labels
from rstyle.values.marks import is_tibble
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.combining import combined
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import frame_like, has_row_labels
from rstyle.wrangling.tidy.tibbles import tibble


def _pieces(values: tuple[Any, ...], named: dict[str, Any]) -> Tagged:
    """The arguments that are not NULL, with each list's members in its place."""
    pieces: Tagged = []
    for tag, value in tagged_arguments(values, named):
        pieces += members_of(value).items() if is_list(value) else [(tag, value)]
    return [(tag, piece) for tag, piece in pieces if not is_null(piece)]


def _as_row(x: Any) -> pd.DataFrame:
    if not names_of(x):
        raise TypeError(
            f"bind_rows() takes frames, and vectors or lists with names, not {shown(x)}"
        )
    return tibble(**dict(members_of(x).items()))


@declare("dplyr")
def bind_rows(*values: Any, _id: str | None = None, **named: Any) -> pd.DataFrame:
    """The frames, or rows with names, in `values` and `named`, one below another.

    A column that one lacks is NA there. A first column called `_id` says where each row is from.
    """
    # A list of plain columns is one frame, and no list of rows.
    values = tuple(_as_row(x) if _holds_columns(x) else x for x in values)
    pieces = _pieces(values, named)
    frames = [piece if is_data_frame(piece) else _as_row(piece) for _, piece in pieces]
    columns = stacked_columns(frames, combined)
    if _id is not None:
        tags = [tag for tag, _ in pieces]
        sources = tags if all(tags) else numbered_labels(len(tags))
        ids = np.repeat(np.array(sources, dtype=object), list(map(len, frames)))
        columns = columns | {_id: ids} if _id in columns else {_id: ids} | columns
    result = frame_like(frames[0] if frames else tibble(), columns, sum(map(len, frames)))
    if is_tibble(result) or not any(map(has_row_labels, frames)):
        return result
    labels = [name if has_row_labels(f) else "" for f in frames for name in row_names_of(f)]
    return result.set_axis(distinct_names(labels))


def stacked_columns(
    frames: list[pd.DataFrame], combine: Callable[[list[Any], str], Any]
) -> dict[str, Any]:
    """Each column that any frame has, as `combine` joins its parts. It is NA in the others."""
    return {
        name: combine(
            [column_value(f[name]) if name in f else rep(NA, len(f)) for f in frames], name
        )
        for name in dict.fromkeys(name for frame in frames for name in frame)
    }


def _holds_columns(x: Any) -> bool:
    return (
        is_list(x)
        and bool(names_of(x))
        and all(is_data(m) and not names_of(m) for m in members_of(x))
    )


@declare("dplyr", lacks=(".name_repair",))
def bind_cols(*values: Any, **named: Any) -> pd.DataFrame:
    """The frames and vectors in `values` and `named`, side by side."""
    pieces, columns = _pieces(values, named), []
    for tag, piece in pieces:
        if getattr(piece, "ndim", 1) != 2:
            columns.append((tag or "", piece))
        else:
            has_names = colnames(piece) is not None
            columns += [(n * has_names, x) for n, x in members_of(as_data_frame(piece)).items()]
    names = distinct_names([name for name, _ in columns])
    result = tibble(**dict(zip(names, (column for _, column in columns), strict=True)))
    frames = [piece for _, piece in pieces if is_data_frame(piece)]
    if frames:
        vectors = {name: column_value(column) for name, column in result.items()}
        result = frame_like(frames[0], vectors, len(result))
    with_names = [frame.index for frame in frames if has_row_labels(frame)]
    return result.set_axis(with_names[0]) if with_names and not is_tibble(result) else result


@declare("tibble", also_in=("dplyr",), lacks=(".before", ".after"))
def add_row(data: pd.DataFrame, /, **named: Any) -> pd.DataFrame:
    """`data` with more rows, whose values are in `named`. The other columns are NA there."""
    for name in named.keys() - set(checked_frame(data, "add_row").columns):
        raise ValueError(f"there is no column {name!r}")
    return bind_rows(data, tibble(**named))
