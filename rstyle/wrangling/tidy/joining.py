"""The verbs of two or more frames."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.declarations import declare
from rstyle.values.cells import Array
from rstyle.values.convert import (
    column_value,
    is_categorical,
    members_of,
    names_of,
    taken,
    text_cells,
)
from rstyle.values.labels import distinct_names, numbered_index
from rstyle.values.lists import List
from rstyle.values.marks import is_tibble
from rstyle.wrangling.tidy.evaluation import checked_frame, joined_column, sort_key, taken_rows
from rstyle.wrangling.tidy.tibbles import tibble

_HELP = """{what}

Args:
    x: A data frame, whose order of rows is kept.
    y: Another.
    by: The columns to match; by default all that they share. ``c(a="b")`` matches `x`'s a with
        `y`'s b.
    suffix: What is added to the names of other columns that both have.
"""


def stacked(parts: list[Any], name: str) -> Any:
    """Columns end to end. Factors stay factors only among themselves."""
    if not all(map(is_categorical, parts)):
        parts = [text_cells(part).values if is_categorical(part) else part for part in parts]
    return joined_column([c(part) for part in parts], name)


def _matches(
    x: pd.DataFrame, y: pd.DataFrame, by: object
) -> tuple[dict[str, str], dict[str, Any], Array, Array]:
    """The keys in both frames, their columns stacked, and a code for each row's combination."""
    right = [name for name in x if name in y] if by is None else text_cells(by).values.tolist()
    if not right:
        raise ValueError("the frames share no column: say which to match, as in by=c(a='b')")
    left = [own or other for own, other in zip(names_of(by) or right, right, strict=True)]
    keys = dict(zip(left, right, strict=True))
    both = {a: stacked([column_value(x[a]), column_value(y[b])], a) for a, b in keys.items()}
    numbers = np.nan_to_num([sort_key(column) for column in both.values()], nan=np.inf)
    codes = np.unique(numbers, axis=1, return_inverse=True)[1].ravel()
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
        for column in x:
            if column in keys:
                columns[column] = both[column].take(np.where(left >= 0, left, len(x) + right))
            else:
                columns[column + x_suffix * (column in own)] = _rows(x[column], left)
        columns |= {column + y_suffix * (column in x): _rows(y[column], right) for column in own}
        return _like(x, columns, len(left))

    return _declared(join, name, what)


def _filtering_join(name: str, what: str, keeps_matched: bool) -> Callable[..., pd.DataFrame]:
    def join(x: pd.DataFrame, y: pd.DataFrame, by: object = None) -> pd.DataFrame:
        *_, x_codes, y_codes = _matches(checked_frame(x, name), checked_frame(y, name), by)
        return taken_rows(x, (np.isin(x_codes, y_codes) == keeps_matched).nonzero()[0])

    return _declared(join, name, what)


def _declared(
    join: Callable[..., pd.DataFrame], name: str, what: str
) -> Callable[..., pd.DataFrame]:
    join.__name__, join.__doc__ = name, _HELP.format(what=what)
    return declare("dplyr", name)(join)


def _rows(column: pd.Series, positions: Array) -> Any:
    return joined_column([taken(column_value(column), positions)], str(column.name))


def _like(template: pd.DataFrame, columns: dict[str, Any], length: int) -> pd.DataFrame:
    """A frame that is a tibble, and grouped, if `template` is."""
    frame = pd.DataFrame(columns, numbered_index(length))
    frame.attrs = dict(template.attrs)
    return frame


inner_join = _join("inner_join", "Each pair of matching rows.", False, False)
left_join = _join("left_join", "Each pair of matching rows, and the rest of `x`.", True, False)
right_join = _join("right_join", "Each pair of matching rows, and the rest of `y`.", False, True)
full_join = _join("full_join", "Each pair of matching rows, and all other rows.", True, True)
semi_join = _filtering_join("semi_join", "The rows of `x` that match one of `y`.", True)
anti_join = _filtering_join("anti_join", "The rows of `x` that match none of `y`.", False)


def _frames(values: tuple[Any, ...], verb: str) -> list[pd.DataFrame]:
    """The frames among the arguments, and in lists among them."""
    nested = (members_of(value) if isinstance(value, List | list) else [value] for value in values)
    return [checked_frame(each, verb) for group in nested for each in group if each is not None]


@declare("dplyr")
def bind_rows(*values: Any) -> pd.DataFrame:
    """The frames in `values`, one below another. A column that one lacks is NA there."""
    frames, columns = _frames(values, "bind_rows"), {}
    for name in dict.fromkeys(name for frame in frames for name in frame):
        sample = next(column_value(frame[name]) for frame in frames if name in frame)
        parts = [
            column_value(frame[name]) if name in frame else taken(sample, np.full(len(frame), -1))
            for frame in frames
        ]
        columns[name] = stacked(parts, name)
    result = _like(frames[0] if frames else pd.DataFrame(), columns, sum(map(len, frames)))
    if all(pd.api.types.is_numeric_dtype(frame.index) for frame in frames):
        return result
    labels = [name if isinstance(name, str) else "" for frame in frames for name in frame.index]
    return result.set_axis(distinct_names(labels))


@declare("dplyr")
def bind_cols(*values: Any, **named: Any) -> pd.DataFrame:
    """The frames in `values` and the vectors in `named`, side by side."""
    frames = _frames(values, "bind_cols")
    columns = [*(pair for frame in frames for pair in frame.items()), *named.items()]
    names = distinct_names([str(name) for name, _ in columns])
    result = tibble(**dict(zip(names, (column for _, column in columns), strict=True)))
    if frames and not is_tibble(frames[0]):
        result.attrs, result.index = {}, frames[0].index
    return result
