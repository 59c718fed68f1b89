"""Running totals and differences."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.coercion import text_as_numbers
from rstyle.base.combine import c
from rstyle.base.shape import NROW
from rstyle.declarations import Alike, Atomic, declare
from rstyle.formatting.undefined import is_not_available, with_undefined
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import RArray, Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Array, Cells
from rstyle.values.convert import is_list, numeric_array, require_vector, taken
from rstyle.values.numerics import sums
from rstyle.values.results import map_cells
from rstyle.values.times import is_moment, is_time, spans_of, time_numbers, unit_of


@declare("base")
def cumsum(x: object) -> Alike:
    """The running total of `x`. From a missing value on, it is NA.

    Examples:
        >>> cumsum(c(1, 2, 3))
        [1] 1 3 6
    """
    return _running(x, sums.running_total)


@declare("base")
def cumprod(x: object) -> Alike:
    """The running product of `x`.

    Examples:
        >>> cumprod(c(1, 2, 3))
        [1] 1 2 6
    """
    return _running(x, sums.running_product, whole=False)


@declare("base")
def cummax(x: object) -> Alike:
    """The largest value of `x` so far.

    Examples:
        >>> cummax(c(1, 3, 2))
        [1] 1 3 3
    """
    return _running(x, np.maximum.accumulate)


@declare("base")
def cummin(x: object) -> Alike:
    """The smallest value of `x` so far.

    Examples:
        >>> cummin(c(2, 3, 1))
        [1] 2 2 1
    """
    return _running(x, np.minimum.accumulate)


@declare("base")
def diff(x: object, lag: object = 1, differences: object = 1) -> Atomic:
    """Each value, or row, of `x` less the one `lag` before it; taken `differences` times over.

    Examples:
        >>> diff(c(1, 4, 9))
        [1] 3 5
    """
    require_vector(x)
    step = one_integer(lag, "lag", at_least=1)
    times = one_integer(differences, "differences", at_least=1)
    if is_time(x):
        unit = "auto" if is_moment(x) else unit_of(x)
        return spans_of(diff(time_numbers(x), step, times), unit)
    if NROW(x) <= step * times:
        return taken(x, np.arange(0))
    array = numeric_array(c(x) if getattr(x, "ndim", 1) == 1 else x)
    for _ in range(times):
        later = np.arange(step, len(array))
        array = array.along(0, later) - array.along(0, later - step)
    return array


def _running(x: object, accumulate: Callable[[Array], Array], *, whole: bool = True) -> Any:
    def accumulated(cells: Cells) -> Cells:
        with np.errstate(all="ignore"):
            values = accumulate(numbers := cells.floats())
        if np.isnan(values[-1:]).any():
            values = with_undefined(values, np.logical_or.accumulate(is_not_available(numbers)))
        if not whole or cells.kind == "double" or x is None or is_list(x):
            return Cells(values, "double")
        is_past = np.logical_or.accumulate(np.abs(values) > LARGEST_R_INTEGER)
        if is_past.any() and not (np.abs(numbers) > LARGEST_R_INTEGER).any():
            warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'", RWarning)
            values = np.where(is_past, np.nan, values)
        return Cells(values, "integer").compact()

    x = text_as_numbers(x)
    if isinstance(x, RArray | np.ndarray):
        array = numeric_array(x)
        x = Vector.of(array.cells.flat(), (array.names,))
    return map_cells(x, accumulated)
