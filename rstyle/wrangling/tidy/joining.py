"""The verbs that match the rows of two frames: joins, and the functions of sets."""

from collections.abc import Callable, Container, Iterable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import sets
from rstyle.base.combine import c
from rstyle.declarations import declare
from rstyle.values.cells import Array
from rstyle.values.convert import column_value, is_data_frame, names_of, taken, text_cells
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.binding import bind_rows
from rstyle.wrangling.tidy.combining import combined
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import distinct_rows, frame_like, renumbered_rows
from rstyle.wrangling.tidy.ordering import combination_codes

_HELP = """{what}

Args:
    x: A data frame, whose order of rows is kept.
    y: Another.
    by: The columns to match; by default all that they share. ``c(a="b")`` matches `x`'s a with
        `y`'s b.
"""
_SUFFIX_HELP = "    suffix: What is added to the names of other columns that both have.\n"


def keys_of(x: pd.DataFrame, y: pd.DataFrame, by: object) -> dict[str, str]:
    """Each column of `x` that a join matches, with its partner in `y`."""
    right = [name for name in x if name in y] if by is None else text_cells(by).values.tolist()
    if not right:
        raise ValueError("the frames share no column: say which to match, as in by=c(a='b')")
    left = [own or other for own, other in zip(names_of(by) or right, right, strict=True)]
    if len(keys := dict(zip(left, right, strict=True))) < len(left):
        raise ValueError("by must name each column of x only once")
    return keys


def _stacked_keys(x: pd.DataFrame, y: pd.DataFrame, by: object) -> dict[str, Any]:
    """Each of those columns of `x`, with its partner below it."""
    pairs = keys_of(x, y, by).items()
    return {a: combined([column_value(x[a]), column_value(y[b])], a) for a, b in pairs}


def _key_codes(x: pd.DataFrame, y: pd.DataFrame, by: object) -> list[Array]:
    """For each frame a number for each row. Rows match if their numbers do."""
    codes = combination_codes(list(_stacked_keys(x, y, by).values()), len(x) + len(y))
    return np.split(codes, [len(x)])


def matching_rows(
    x: pd.DataFrame, y: pd.DataFrame, by: object, keeps_x: bool, keeps_y: bool
) -> tuple[Array, Array]:
    """The positions of the pairs, in `x`'s order. A row that is kept without a match has -1."""
    sides = [pd.DataFrame({"code": codes}).reset_index() for codes in _key_codes(x, y, by)]
    pairs = sides[0].merge(sides[1], "outer", "code").sort_values(["index_x", "index_y"])
    left, right = pairs[["index_x", "index_y"]].fillna(-1).to_numpy(np.intp).T
    kept = ((right >= 0) | keeps_x) & ((left >= 0) | keeps_y)
    return left[kept], right[kept]


def _join(name: str, what: str, keeps_x: bool, keeps_y: bool) -> Callable[..., pd.DataFrame]:
    def join(
        x: pd.DataFrame, y: pd.DataFrame, by: object = None, *, suffix: object = (".x", ".y")
    ) -> pd.DataFrame:
        keys = keys_of(checked_frame(x, name), checked_frame(y, name), by)
        both = _stacked_keys(x, y, by)
        left, right = matching_rows(x, y, by, keeps_x, keeps_y)
        own = [column for column in y if column not in keys.values()]
        x_suffix, y_suffix = text_cells(suffix).values
        columns = {}
        for column, new in _suffixed(x, own, x_suffix, unchanged=keys).items():
            if column in keys:
                columns[new] = taken(both[column], np.where(left >= 0, left, len(x) + right))
            else:
                columns[new] = _at_rows(x[column], left)
        for column, new in _suffixed(own, x, y_suffix).items():
            columns[new] = _at_rows(y[column], right)
        return frame_like(x, columns, len(left))

    return _declared(join, name, _HELP.format(what=what) + _SUFFIX_HELP)


def _at_rows(column: pd.Series, rows: Array) -> Any:
    """A column's values at these rows, with NA, and a blank name, for -1."""
    return taken(combined([column_value(column), NA], str(column.name)), rows % (len(column) + 1))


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
        x_codes, y_codes = _key_codes(checked_frame(x, name), checked_frame(y, name), by)
        return renumbered_rows(x, (np.isin(x_codes, y_codes) == keeps_matched).nonzero()[0])

    return _declared(join, name, _HELP.format(what=what))


def _declared(
    join: Callable[..., pd.DataFrame], name: str, text: str
) -> Callable[..., pd.DataFrame]:
    join.__name__, join.__doc__ = name, text
    return declare("dplyr", ignores=("relationship",))(join)


@declare("dplyr", selects=("values",), bare_names=("values",))
def join_by(*values: Any) -> Any:
    """For a join's `by`: in `values`, a column of both frames, or ``c(a="b")`` for R's a == b."""
    return c(*values)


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


_declare_set_function(sets.setdiff, "`x` and not in `y`", anti_join)
_declare_set_function(sets.intersect, "both `x` and `y`", semi_join)
_declare_set_function(sets.union, "`x` or `y`", bind_rows)


@declare("dplyr")
def setequal(x: Any, y: Any) -> bool:
    """Whether `x` and `y` have the same distinct rows, or values."""
    if not is_data_frame(x):
        return sets.setequal(x, y)
    return set(x) == set(y) and anti_join(x, y).empty and anti_join(y, x).empty
