"""Reads decimal numerals: their digits, and then their power of ten, in extended precision."""

import math
import sys

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.extended import (
    Extended,
    add,
    divide,
    multiply,
    narrow,
    subtract,
    widen,
    widen_unsigned,
)
from rstyle.kernels.x87 import extended_kernel
from rstyle.runtime.jit import inlined, subroutine

BLANK, INTEGER, DECIMAL, LONG, OTHER = range(5)

_END, _TAB, _SPACE, _PLUS, _MINUS, _ZERO, _NINE, _UPPER_E, _LOWER_E = b"\0\t +-09Ee"
_LARGEST_INTEGER = 2**31 - 1
_MOST_DIGITS = 19  # So many fit in 64 bits.
# With so few digits and decimals, no number lies near enough to the middle of two doubles for
# R's two roundings to differ from one.
_SHORT_DIGITS, _SHORT_DECIMALS = 15, 4
_LARGEST_DOUBLE = sys.float_info.max
_EXACT_POWERS = np.array([float(10**power) for power in range(23)])


@extended_kernel
def read_decimals(
    cells: NDArray[np.uint8], point: int, kinds: NDArray[np.uint8], values: NDArray[np.float64]
) -> None:
    """Write the kind and the value of each row of `cells`, which must end in a zero byte.

    What is no decimal numeral is BLANK or OTHER, and its value is NaN. One with very many digits or
    a large power is LONG, and its value is only that power, until `read_long_decimals` has run.
    """
    for row in range(len(cells)):
        cell = cells[row]
        start = _after_blanks(cell, 0)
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
        if length == 0 or cell[_after_blanks(cell, at)] != _END:
            kinds[row], values[row] = BLANK if cell[start] == _END else OTHER, np.nan
            continue
        if significant > _MOST_DIGITS or abs(power) >= len(_EXACT_POWERS):
            kinds[row], values[row] = LONG, power
            continue
        scale = _EXACT_POWERS[abs(power)]
        if significant <= _SHORT_DIGITS and -_SHORT_DECIMALS <= power <= 0:
            size = value / scale
        elif power < 0:
            size = narrow(divide(widen_unsigned(value), widen(scale)))
        else:
            size = narrow(multiply(widen_unsigned(value), widen(scale)))
        kinds[row] = INTEGER if is_integer else DECIMAL
        values[row] = -size if cell[start] == _MINUS else size


@extended_kernel
def read_long_decimals(
    cells: NDArray[np.uint8], kinds: NDArray[np.uint8], values: NDArray[np.float64]
) -> None:
    """Finish the LONG rows. They are rare, so most users never wait for this to compile."""
    for row in range(len(cells)):
        if kinds[row] == LONG:
            cell = cells[row]
            size = size_of(cell, int(values[row]))
            values[row] = -size if cell[_after_blanks(cell, 0)] == _MINUS else size


@subroutine
def size_of(characters: bytes | NDArray[np.uint8], power: int) -> float:
    """The digits before any exponent, times ten to `power`. Every other route is a shortcut."""
    value, length = widen(0.0), 0
    for character in characters:
        if character in (_LOWER_E, _UPPER_E):
            break
        if _ZERO <= character <= _NINE:
            value = add(multiply(value, widen(10.0)), widen(float(character - _ZERO)))
            length += 1
    if narrow(value) == 0:
        return 0.0
    if power + length < -300:  # Here R's last bits show that it moves the point first.
        for _ in range(length):
            value, power = divide(value, widen(10.0)), power + 1
    if -307 <= power < 0:
        value = divide(value, _power_of_ten(-power))
    else:
        value = multiply(value, _power_of_ten(power))
    # R does not round down to the largest double.
    return math.inf if narrow(subtract(value, widen(_LARGEST_DOUBLE))) > 0 else narrow(value)


@inlined
def _power_of_ten(power: int) -> Extended:
    """By repeated squaring: R's results show its rounding errors past 10 ** 27."""
    result, square, bits = widen(1.0), widen(10.0), abs(power)
    while bits:
        if bits & 1:
            result = divide(result, square) if power < 0 else multiply(result, square)
        square, bits = multiply(square, square), bits >> 1
    return result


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
