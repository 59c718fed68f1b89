"""Runs of equal values."""

from typing import Any

import numpy as np

from rstyle.base.kinds import is_atomic, is_vector
from rstyle.base.naming import unname
from rstyle.base.sequences import rep
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import shown
from rstyle.values.arrays import Vector
from rstyle.values.convert import flat_cells, names_of, taken
from rstyle.values.labels import taken_labels
from rstyle.values.lists import ClassedList, list_of


class RunLengths(ClassedList):
    """The `lengths` of the runs in a vector, and their `values`."""

    r_classes = ("rle",)


@declare("base")
def rle(x: object) -> RunLengths:
    """The runs of equal values in the vector `x`. Each missing value is a run of its own.

    Examples:
        >>> rle(c("a", "a", "b")).r.lengths
        [1] 2 1
    """
    if not (is_atomic(x) and is_vector(x)):
        raise TypeError(f"x must be a plain vector, not {shown(x)}; see as_vector()")
    cells, names = flat_cells(x), names_of(x)
    is_last = cells.missing()
    is_last[:-1] |= cells.values[1:] != cells.values[:-1]
    is_last[-1:] = True
    ends = np.flatnonzero(is_last)
    # R names each length after the value that follows the run.
    following = taken_labels(names and (*names[1:], ""), ends)
    lengths = Vector(np.diff(ends, prepend=-1), following)
    return RunLengths.of([lengths, taken(x, ends)], ("lengths", "values"))


@declare("base")
def inverse_rle(x: Any) -> Atomic:
    """The vector whose runs are `x`, a result of `rle`.

    Examples:
        >>> inverse_rle(rle(c(7, 7, 1)))
        [1] 7 7 1
    """
    runs = list_of(x)
    return rep(unname(runs["values"]), runs["lengths"])
