"""Splits decimal numerals into their digits and their power of ten."""

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined, kernel

BLANK, INTEGER, DECIMAL, OTHER = range(4)

_END, _TAB, _SPACE, _PLUS, _MINUS, _ZERO, _NINE, _UPPER_E, _LOWER_E = b"\0\t +-09Ee"
_LARGEST_INTEGER = 2**31 - 1


@kernel
def split_decimals(
    cells: NDArray[np.uint8],
    point: int,
    most_digits: int,
    most_power: int,
    kinds: NDArray[np.uint8],
    digits: NDArray[np.uint64],
    powers: NDArray[np.int64],
    signs: NDArray[np.float64],
) -> None:
    """Write each row of `cells`, which must end in a zero byte, as sign * digits * 10 ** power.

    A numeral with more digits or a larger power than allowed counts as OTHER, like any text.
    """
    for row in range(len(cells)):
        cell = cells[row]
        start = _after_blanks(cell, 0)
        signs[row] = -1.0 if cell[start] == _MINUS else 1.0
        at = _after_sign(cell, start)
        value, length, significant, power, has_point = np.uint64(0), 0, 0, 0, False
        while _ZERO <= cell[at] <= _NINE or (cell[at] == point and not has_point):
            if cell[at] == point:
                has_point = True
            else:
                value = value * np.uint64(10) + np.uint64(cell[at] - _ZERO)
                length += 1
                significant += significant > 0 or cell[at] != _ZERO
                power -= has_point
            at += 1
        is_integer = not has_point and cell[at] == _END and value <= _LARGEST_INTEGER
        at, exponent = _exponent(cell, at)
        power += exponent
        complete = length > 0 and cell[_after_blanks(cell, at)] == _END
        if complete and significant <= most_digits and abs(power) <= most_power:
            kinds[row], digits[row], powers[row] = INTEGER if is_integer else DECIMAL, value, power
        else:
            kinds[row], digits[row], powers[row] = BLANK if cell[start] == _END else OTHER, 0, 0


@inlined
def _after_blanks(cell: NDArray[np.uint8], at: int) -> int:
    while cell[at] == _SPACE or cell[at] == _TAB:
        at += 1
    return at


@inlined
def _after_sign(cell: NDArray[np.uint8], at: int) -> int:
    return at + 1 if cell[at] == _PLUS or cell[at] == _MINUS else at


@inlined
def _exponent(cell: NDArray[np.uint8], start: int) -> tuple[int, int]:
    """Where an exponent that begins at `start` ends, and its value; 0 if there is none."""
    if cell[start] != _LOWER_E and cell[start] != _UPPER_E:
        return start, 0
    first = at = _after_sign(cell, start + 1)
    size = 0
    while _ZERO <= cell[at] <= _NINE and size < 10_000:
        size = size * 10 + cell[at] - _ZERO
        at += 1
    return at if at > first else start, -size if cell[start + 1] == _MINUS else size
