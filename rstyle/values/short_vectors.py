"""Shortcuts for the short vectors that `apply` hands to a function, row after row.

R's rules for NA, infinities and overflow take far longer to check than a few numbers take to add.
These functions return None wherever one of those rules might apply.
"""

import math
from typing import Any

import numpy as np

from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, Kind

_LONGEST = 200
# Products and quotients of numbers within these bounds are finite.
_LARGEST, _SMALLEST = 1e150, 1e-150
_RESULT_KINDS: dict[np.ufunc, Kind] = {
    **dict.fromkeys([np.add, np.subtract, np.multiply, np.divide], "double"),
    **dict.fromkeys([np.less, np.less_equal, np.greater, np.greater_equal], "logical"),
    **dict.fromkeys([np.equal, np.not_equal], "logical"),
}


def ordinary_doubles(x: object) -> Any:
    """The array of a short, plain vector of doubles, none of them missing, infinite or huge."""
    if type(x) is not Vector or x.attributes:
        return None
    cells = x.cells
    values = cells.values
    is_short = cells.kind == "double" and values.dtype.kind == "f" and 0 < len(values) <= _LONGEST
    return values if is_short and math.hypot(*values.tolist()) < _LARGEST else None


def operate_on_short(function: np.ufunc, vector: Any, other: Any) -> Vector | None:
    """An operator between such a vector and a number, or another such vector of its length."""
    if (left := ordinary_doubles(vector)) is None:
        return None
    if isinstance(other, int | float):
        right = float(other)
        if function is np.power and right == 2:
            function, right = np.multiply, left
        elif not (_SMALLEST if function is np.divide else 0) <= abs(right) < _LARGEST:
            return None
        if len(left) == 1:  # It may take the number's name.
            return None
    else:
        right = ordinary_doubles(other)
        if right is None or function is np.divide or len(right) != len(left):
            return None
    if not (kind := _RESULT_KINDS.get(function)):
        return None
    labelled = other if vector.dimnames[0] is None and type(other) is Vector else vector
    return Vector.of(Cells(function(left, right), kind), labelled.dimnames)
