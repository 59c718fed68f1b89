"""Measuring text, and testing its ends."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.kinds import is_character
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import match_arg, shown
from rstyle.values.cells import Cells
from rstyle.values.convert import (
    flat_cells,
    has_members,
    is_categorical,
    names_of,
    size_of,
    text_cells,
)
from rstyle.values.lists import list_of
from rstyle.values.recycling import recycled_together
from rstyle.values.results import like, like_unclassed, like_without_names
from rstyle.values.scalars import NA, Integer, Text
from rstyle.values.times import is_time, time_numbers


@declare("base")
def nchar(x: object, type: str = "chars") -> Atomic:
    """The number of characters in each text of `x`. The only `type` is "chars".

    Examples:
        >>> nchar(c("tree", "svm"))
        [1] 4 3
    """
    if type != "chars":
        match_arg(type, ["chars"], "type")
    if x.__class__ is str or (x.__class__ is Text and not names_of(x)):
        return Integer(len(str(x)))
    if is_categorical(x):
        raise TypeError("x must be text, not a factor; see as_character()")
    x = like(x, Cells(time_numbers(x), "double")) if is_time(x) else x  # R counts its digits.
    sizes = [NA if text is None else len(text) for text in text_cells(x).values.tolist()]
    cells = Cells(np.array(sizes, dtype=np.float64), "integer").compact()
    return like_unclassed(list_of(x) if has_members(x) else x, cells)


@declare("base")
def nzchar(x: object) -> Atomic:
    """Whether each text in `x` has any characters, as NA is taken to have.

    Examples:
        >>> nzchar(c("", "a"))
        [1] FALSE  TRUE
    """
    sizes = nchar(x)
    return like_without_names(sizes, Cells(flat_cells(sizes).values != 0, "logical"))


@declare("base")
def startsWith(x: object, prefix: object) -> Atomic:
    """Whether each text in `x` starts with `prefix`.

    Examples:
        >>> startsWith(c("Sepal", "Petal"), "P")
        [1] FALSE  TRUE
    """
    return _has_affix(str.startswith, x, prefix)


@declare("base")
def endsWith(x: object, suffix: object) -> Atomic:
    """Whether each text in `x` ends with `suffix`.

    Examples:
        >>> endsWith("iris.csv", ".csv")
        True
    """
    return _has_affix(str.endswith, x, suffix)


def _has_affix(test: Callable[[str, str], bool], x: object, affix: object) -> Any:
    if not (is_character(x) and is_character(affix)):
        raise TypeError(f"both arguments must be text, not {shown(x)} and {shown(affix)}")
    sides = np.broadcast_arrays(
        *recycled_together([text_cells(x).values, text_cells(affix).values])
    )
    pairs = zip(*(side.tolist() for side in sides), strict=True)
    answers = np.array([NA if None in pair else test(*pair) for pair in pairs], dtype=np.float64)
    return like_without_names(x if size_of(affix) == 1 else (), Cells(answers, "logical").compact())
