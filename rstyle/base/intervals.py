"""Cutting numbers into intervals."""

from typing import Any

import numpy as np

from rstyle.base.factors import Categorical, set_levels
from rstyle.base.kinds import is_integer, is_numeric
from rstyle.base.naming import unname
from rstyle.base.sequences import seq
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_integer, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import LARGEST_R_INTEGER, Array, Cells
from rstyle.values.convert import names_of, numbers_of
from rstyle.values.labels import labels_of
from rstyle.values.results import factor_like, like_without_names

_MOST_DIGITS = 12
_MARGIN = 1000


@declare("base")
def cut(
    x: object,
    breaks: object,
    labels: object = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Categorical:
    """The interval in which each number falls, as a factor. Numbers outside all of them are NA.

    Args:
        x: The numbers.
        breaks: The intervals' ends, or the number of intervals of equal width.
        labels: A name for each interval, or False for its number in place of a factor.
        include_lowest: Close the outermost interval at its open end too.
        right: Close intervals on the right, as in (0,1], rather than on the left.
        dig_lab: Significant digits in the labels.
        ordered_result: Make the factor ordered.

    Examples:
        >>> cut(c(1, 5, 9), c(0, 5, 10))
        [1] (0,5]  (0,5]  (5,10]
        Levels: (0,5] (5,10]
    """
    if not is_numeric(x):
        raise TypeError(f"x must be numeric, not {shown(x)}; see as_numeric()")
    numbers = numbers_of(x)
    cuts = numbers_of(breaks, "breaks", na_rm=True)
    ends = _interval_ends(numbers, cuts)
    if len(cuts) == 1 and is_integer(x) and np.ptp(numbers[~np.isnan(numbers)]) > LARGEST_R_INTEGER:
        differs_from_r("R fails to cut integers whose range is too large for an integer")
    codes = np.searchsorted(ends, numbers, side="left" if right else "right") - 1
    if include_lowest:
        codes[numbers == ends[0 if right else -1]] = 0 if right else len(ends) - 2
    codes[codes == len(ends) - 1] = -1
    names = _interval_names(ends, one_integer(dig_lab, "dig_lab"), right, include_lowest)
    column = Cells(codes, "factor", names, ordered_result, names)
    if labels is False:
        positions: Any = like_without_names(x, column.plain(factor_codes=True))
        return positions
    result = factor_like(x, column)
    result = result if names_of(x) is None else unname(result)
    return result if labels is None else set_levels(result, labels_of(labels, len(names), "labels"))


@declare("base")
def findInterval(
    x: object,
    vec: object,
    rightmost_closed: bool = False,
    all_inside: bool = False,
    left_open: bool = False,
) -> Atomic:
    """For each value, how many of some rising numbers it has reached.

    Args:
        x: The values.
        vec: The rising numbers, which are the ends of intervals.
        rightmost_closed: Close the outermost interval at its open end too.
        all_inside: Put a value outside all the intervals in the nearest.
        left_open: Count only the numbers that a value has passed.

    Examples:
        >>> findInterval(c(0, 5, 12), c(1, 5, 10))
        [1] 0 2 3
    """
    numbers, ends = numbers_of(x), numbers_of(vec, "vec")
    if np.isnan(ends).any() or (np.diff(ends) < 0).any():
        raise ValueError("vec must be sorted, and have no missing values")
    counts = np.searchsorted(ends, numbers, side="left" if left_open else "right")
    if all_inside and len(ends):
        counts = np.where(counts == 0, 1, np.minimum(counts, len(ends) - 1))
    elif rightmost_closed and len(ends):
        counts[numbers == ends[0 if left_open else -1]] = 1 if left_open else len(ends) - 1
    cells = Cells(np.where(np.isnan(numbers), np.nan, counts), "integer")
    return like_without_names(x, cells.compact())


def _interval_ends(numbers: Array, breaks: Array) -> Array:
    if len(breaks) != 1:
        ends = np.unique(breaks)
        if len(ends) < max(2, len(breaks)):
            raise ValueError("breaks must be two or more different numbers; see unique()")
        return ends
    count = one_integer(breaks, "a number of breaks", at_least=2) + 1
    known = numbers[~np.isnan(numbers)]
    if not len(known) or np.isinf(known).any():
        raise ValueError("to be cut into equal intervals, x must have a finite range")
    low, high = known.min(), known.max()
    margin = (high - low or abs(low) or 1) / _MARGIN
    if low == high:
        return numbers_of(seq(low - margin, high + margin, length_out=count))
    inner = numbers_of(seq(low, high, length_out=count))[1:-1]
    return np.array([low - margin, *inner, high + margin])


def _interval_names(ends: Array, digits: int, right: bool, closed: bool) -> tuple[str, ...]:
    for count in range(digits, max(_MOST_DIGITS, digits) + 1):
        texts = [f"{end + 0.0:.{count}g}".replace("inf", "Inf") for end in ends]
        if len(set(texts)) == len(texts):
            break
    else:
        return tuple(f"Range_{number}" for number in range(1, len(ends)))
    if np.isinf(ends[[0, -1]]).all():
        texts[-1] = " Inf"  # R pads it to the width of -Inf.
    template = "({},{}]" if right else "[{},{})"
    names = list(map(template.format, texts, texts[1:]))
    if closed:
        outermost = 0 if right else -1
        names[outermost] = f"[{names[outermost][1:-1]}]"
    return tuple(names)


@declare("base", ".bincode")
def bincode(x: object, breaks: object, right: bool = True, include_lowest: bool = False) -> Atomic:
    """The interval of each of `x`, by number. `breaks`, `right` and `include_lowest` are `cut`'s.

    Examples:
        >>> bincode(c(1, 7), c(0, 5, 10))
        [1] 1 2
    """
    return cut(x, breaks, False, include_lowest, right)
