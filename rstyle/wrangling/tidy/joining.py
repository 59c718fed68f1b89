"""The verbs of two or more frames."""

from collections.abc import Callable, Container, Iterable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import sets
from rstyle.base.frames import as_data_frame
from rstyle.base.sequences import rep
from rstyle.base.tags import Tagged, tagged_arguments
from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.values.cells import Array
from rstyle.values.convert import (
    column_value,
    is_data,
    is_data_frame,
    is_list,
    is_null,
    members_of,
    names_of,
    taken,
    text_cells,
)
from rstyle.values.labels import distinct_names, numbered_index, numbered_labels
from rstyle.values.marks import is_tibble, mark_tibble_like
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.combining import (
    combination_codes,
    distinct_rows,
    has_row_labels,
    keep_names,
    renumbered_rows,
    stacked,
)
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.tibbles import tibble

_HELP = """{what}

Args:
    x: A data frame, whose order of rows is kept.
    y: Another.
    by: The columns to match; by default all that they share. ``c(a="b")`` matches `x`'s a with
        `y`'s b.
"""
_SUFFIX_HELP = "    suffix: What is added to the names of other columns that both have.\n"


def _matches(
    x: pd.DataFrame, y: pd.DataFrame, by: object
) -> tuple[dict[str, str], dict[str, Any], Array, Array]:
    """The keys in both frames, their columns stacked, and a code for each row's combination."""
    right = [name for name in x if name in y] if by is None else text_cells(by).values.tolist()
    if not right:
        raise ValueError("the frames share no column: say which to match, as in by=c(a='b')")
    left = [own or other for own, other in zip(names_of(by) or right, right, strict=True)]
    if len(keys := dict(zip(left, right, strict=True))) < len(left):
        raise ValueError("by must name each column of x only once")
    both = {a: stacked([column_value(x[a]), column_value(y[b])], a) for a, b in keys.items()}
    codes = combination_codes(list(both.values()), len(x) + len(y))
    return keys, both, codes[: len(x)], codes[len(x) :]


def _join(name: str, what: str, keeps_x: bool, keeps_y: bool) -> Callable[..., pd.DataFrame]:
    def join(
        x: pd.DataFrame, y: pd.DataFrame, by: object = None, *, suffix: object = (".x", ".y")
    ) -> pd.DataFrame:
        keys, both, x_codes, y_codes = _matches(checked_frame(x, name), checked_frame(y, name), by)
        sides = [pd.DataFrame({"code": codes}).reset_index() for codes in (x_codes, y_codes)]
        pairs = sides[0].merge(sides[1], "outer", "code").sort_values(["index_x", "index_y"])
        left, right = pairs[["index_x", "index_y"]].fillna(-1).to_numpy(np.intp).T
        kept = ((right >= 0) | keeps_x) & ((left >= 0) | keeps_y)
        left, right = left[kept], right[kept]
        own = [column for column in y if column not in keys.values()]
        x_suffix, y_suffix = text_cells(suffix).values
        columns = {}
        for column, new in _suffixed(x, own, x_suffix, unchanged=keys).items():
            if column in keys:
                columns[new] = both[column].take(np.where(left >= 0, left, len(x) + right))
            else:
                columns[new] = _rows(x[column], left)
        columns |= {new: _rows(y[old], right) for old, new in _suffixed(own, x, y_suffix).items()}
        return _like(x, columns, len(left))

    return _declared(join, name, _HELP.format(what=what) + _SUFFIX_HELP)


def _suffixed(
    names: Iterable[str], others: Iterable[str], suffix: str, unchanged: Container[str] = ()
) -> dict[str, str]:
    """Each name, with the suffix as often as it takes to differ from `others` and those before."""
    used, new_names = set(others), {}
    for name in names:
        new = name
        while suffix and new in used and name not in unchanged:
            new += suffix
        used.add(new)
        new_names[name] = new
    return new_names


def _filtering_join(name: str, what: str, keeps_matched: bool) -> Callable[..., pd.DataFrame]:
    def join(x: pd.DataFrame, y: pd.DataFrame, by: object = None) -> pd.DataFrame:
        *_, x_codes, y_codes = _matches(checked_frame(x, name), checked_frame(y, name), by)
        return renumbered_rows(x, (np.isin(x_codes, y_codes) == keeps_matched).nonzero()[0])

    return _declared(join, name, _HELP.format(what=what))


def _declared(
    join: Callable[..., pd.DataFrame], name: str, text: str
) -> Callable[..., pd.DataFrame]:
    join.__name__, join.__doc__ = name, text
    return declare("dplyr", name)(join)


def _rows(column: pd.Series, positions: Array) -> Any:
    return stacked([taken(column_value(column), positions)], str(column.name))


def _like(template: pd.DataFrame, columns: dict[str, Any], length: int) -> pd.DataFrame:
    """A frame that is a tibble, and grouped, if `template` is."""
    return mark_tibble_like(pd.DataFrame(columns, numbered_index(length)), template)


inner_join = _join("inner_join", "Each pair of matching rows.", False, False)
left_join = _join("left_join", "Each pair of matching rows, and the rest of `x`.", True, False)
right_join = _join("right_join", "Each pair of matching rows, and the rest of `y`.", False, True)
full_join = _join("full_join", "Each pair of matching rows, and all other rows.", True, True)
semi_join = _filtering_join("semi_join", "The rows of `x` that match one of `y`.", True)
anti_join = _filtering_join("anti_join", "The rows of `x` that match none of `y`.", False)


def _declare_set_function(
    of_vectors: Callable[..., Any], what: str, rows: Callable[..., Any]
) -> None:
    def function(x: Any, y: Any) -> Any:
        if not is_data_frame(x):
            return of_vectors(x, y)
        if set(x.columns) != set(checked_frame(y, of_vectors.__name__).columns):
            raise ValueError("the frames must have the same columns")
        return distinct_rows(rows(x, y), x.columns)

    function.__name__ = of_vectors.__name__
    function.__doc__ = f"The distinct rows, or values, that are in {what}."
    declare("dplyr")(function)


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
    parts = {
        name: [column_value(f[name]) if name in f else rep(NA, len(f)) for f in frames]
        for name in dict.fromkeys(name for frame in frames for name in frame)
    }
    columns = {name: stacked(each, name) for name, each in parts.items()}
    if _id is not None:
        tags = [tag for tag, _ in pieces]
        sources = tags if all(tags) else numbered_labels(len(tags))
        ids = np.repeat(np.array(sources, dtype=object), list(map(len, frames)))
        columns = columns | {_id: ids} if _id in columns else {_id: ids} | columns
    result = _like(frames[0] if frames else tibble(), columns, sum(map(len, frames)))
    for name, each in parts.items():
        keep_names(result, name, each)
    if is_tibble(result) or not any(map(has_row_labels, frames)):
        return result
    labels = [
        str(name) if has_row_labels(frame) else "" for frame in frames for name in frame.index
    ]
    return result.set_axis(distinct_names(labels))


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
        is_table = getattr(piece, "ndim", 1) == 2
        columns += members_of(as_data_frame(piece)).items() if is_table else [(tag or "", piece)]
    names = distinct_names([name for name, _ in columns])
    result = tibble(**dict(zip(names, (column for _, column in columns), strict=True)))
    frames = [piece for _, piece in pieces if is_data_frame(piece)]
    result = (
        _like(frames[0], {n: x.array for n, x in result.items()}, len(result)) if frames else result
    )
    with_names = [frame.index for frame in frames if has_row_labels(frame)]
    return result.set_axis(with_names[0]) if with_names and not is_tibble(result) else result


@declare("tibble", also_in=("dplyr",), lacks=(".before", ".after"))
def add_row(data: pd.DataFrame, /, **named: Any) -> pd.DataFrame:
    """`data` with more rows, whose values are in `named`. The other columns are NA there."""
    for name in named.keys() - set(checked_frame(data, "add_row").columns):
        raise ValueError(f"there is no column {name!r}")
    return bind_rows(data, tibble(**named))


_declare_set_function(sets.setdiff, "`x` and not in `y`", anti_join)
_declare_set_function(sets.intersect, "both `x` and `y`", semi_join)
_declare_set_function(sets.union, "`x` or `y`", bind_rows)
