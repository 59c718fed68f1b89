"""Whether two objects are the same, or nearly."""

from typing import Any

import numpy as np

from rstyle.base.kinds import is_numeric, kind_of, rclass
from rstyle.declarations import declare
from rstyle.formatting.numbers import format_number
from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import RArray, Table, Vector, shaped
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import (
    as_array,
    column_of,
    flat_cells,
    has_members,
    is_categorical,
    is_data,
    is_data_frame,
    names_of,
    row_names_of,
)
from rstyle.values.labels import index_labels
from rstyle.values.lists import List, list_of
from rstyle.values.marks import is_tibble
from rstyle.values.numerics import sums
from rstyle.values.scalars import Text


class _OwnWords(Text):
    """A difference that R describes otherwise. That matters only if it is shown."""

    @property
    def size(self) -> int:
        """R may give several lines."""
        return len(self.__r_cells__())

    def __r_cells__(self) -> Cells:
        differs_from_r("R describes this difference in other words")
        return character_cells([str(self)])


@declare("base")
def identical(x: object, y: object) -> bool:
    """Whether `x` and `y` have the same type, names and values.

    Examples:
        >>> identical(c(a=1), c(b=1))
        False
    """
    return _difference(x, y, None) is None


@declare("base")
def all_equal(
    target: object, current: object, tolerance: float = 1.5e-8, *, check_attributes: bool = True
) -> bool | str:
    """True if `target` and `current` are equal but for rounding error, or else how they differ.

    Numbers may have a mean relative difference of up to `tolerance`. As in R, the description is no
    False: to test, write `isTRUE(all_equal(x, y))`. Without `check_attributes`, the names of
    numbers do not count.

    Examples:
        >>> all_equal(1, 1.1)
        'Mean relative difference: 0.1'
    """
    if not one_flag(check_attributes, "check_attributes"):
        target, current = (_bare(x) for x in (target, current))
    difference = _difference(target, current, one_number(tolerance, "tolerance"))
    if difference is None:
        return True
    return (
        difference if difference.startswith("Mean") and is_data(target) else _OwnWords(difference)
    )


def _bare(x: Any) -> Any:
    if has_members(x):
        return List.of(map(_bare, list_of(x)))
    return shaped(as_array(x).cells) if is_numeric(x) else x


def _difference(x: Any, y: Any, tolerance: float | None) -> str | None:
    """The first difference found. Without a tolerance, integers differ from doubles."""
    if x is y:
        return None
    both_numeric = tolerance is not None and is_numeric(x) and is_numeric(y)
    if kind_of(x) != kind_of(y) and not both_numeric:
        return f"target is {kind_of(x) or rclass(x)}, current is {kind_of(y) or rclass(y)}"
    if _labels(x) != _labels(y):
        return "Names or dimensions differ"
    if kind_of(x) is not None:
        return _vector_difference(x, y, tolerance)
    is_alike = is_data_frame(x) == is_data_frame(y) and is_tibble(x) == is_tibble(y)
    if not (has_members(x) and has_members(y) and is_alike):
        return "Objects differ"
    left, right = list_of(x), list_of(y)
    if len(left) != len(right):
        return f"Lengths ({len(left)}, {len(right)}) differ"
    return next(filter(None, map(_difference, left, right, [tolerance] * len(left))), None)


def _labels(x: Any) -> object:
    """The names and the dimensions of `x`, in a form that Python can compare."""
    if is_data_frame(x):
        return index_labels(x.columns), row_names_of(x)
    if getattr(x, "ndim", 1) > 1 or (isinstance(x, RArray) and not isinstance(x, Vector)):
        array = as_array(x)
        return (
            array.shape,
            [x or None for x in array.dimnames],
            array.headings,
            isinstance(array, Table),
        )
    return names_of(x)


def _vector_difference(x: Any, y: Any, tolerance: float | None) -> str | None:
    left, right = flat_cells(x), flat_cells(y)
    if len(left.values) != len(right.values):
        return f"Lengths ({len(left.values)}, {len(right.values)}) differ"
    if is_categorical(x) and _levels(x) != _levels(y):
        return "Levels differ"
    if (left.missing() != right.missing()).any():
        return "Missing values differ"
    if (
        tolerance is None
        and left.kind == "double"
        and (is_undefined(left.values) != is_undefined(right.values)).any()
    ):
        return "NA is not NaN"
    unequal = (left.values != right.values) & ~left.missing()
    if not unequal.any():
        return None
    if tolerance is None or left.kind in ("character", "logical"):
        return f"{unequal.sum()} element mismatch{'' if unequal.sum() == 1 else 'es'}"
    expected = left.floats()[unequal]
    gap, size = sums.mean(np.abs(expected - right.floats()[unequal])), sums.mean(np.abs(expected))
    scale, gap = ("relative", gap / size) if tolerance < size < np.inf else ("absolute", gap)
    return None if gap <= tolerance else f"Mean {scale} difference: {format_number(gap)}"


def _levels(factor: object) -> tuple[tuple[str, ...], bool]:
    column = column_of(factor)
    return column.levels, column.ordered
