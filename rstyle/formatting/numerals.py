"""Numbers from text, to the same bits as R.

R divides a numeral's digits by a power of ten in extended precision, and then rounds again to a
double. Now and then that is one bit from the nearest double, which pandas and Python give, and one
bit is enough to move a tree's split.
"""

import functools
import math
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.kernels.decimals import BLANK, INTEGER, OTHER, split_decimals
from rstyle.kernels.emulated import Number, add, divide, multiply, narrow, rounded, widen
from rstyle.runtime.jit import read_only

# Where there is no extended type, only numerals that one division rounds correctly go that way.
_MOST_DIGITS, _MOST_POWER = (19, 280) if np.finfo(np.longdouble).nmant >= 63 else (15, 22)
# Room for any double written out in full. Each cell of a column takes the room of its longest.
_LONGEST_NUMERAL = 400
# With up to four decimals, no number lies so near the middle of two doubles that R's is the other.
_is_short = re.compile(r"[-+]?[0-9]{1,11}(?:\.[0-9]{0,4})?").fullmatch
_ONE, _TEN = widen(1.0), widen(10.0)
_LARGEST_DOUBLE = widen(sys.float_info.max)


class Numbers(NamedTuple):
    """A column of numbers, with NaN where `missing`."""

    values: NDArray[np.float64]
    missing: NDArray[np.bool_]
    are_integers: bool


@functools.cache
def numeral_pattern(marks: str) -> re.Pattern[str]:
    """What R takes for a number, with any of `marks` as the decimal mark."""
    point = f"[{re.escape(marks)}]"
    return re.compile(
        rf"[ \t]*[-+]?(?:(?:\d+(?:{point}\d*)?|{point}\d+)(?:e[-+]?\d+)?"
        rf"|0x(?:[\da-f]+(?:{point}[\da-f]*)?|{point}[\da-f]+)(?:p[-+]?\d+)?"
        r"|inf|infinity|(?-i:(?!NA))nan)[ \t]*",
        re.IGNORECASE | re.ASCII,
    )


def read_number(text: str) -> float:
    """The number that R reads from a decimal or hexadecimal numeral, Inf or NaN.

    Raises:
        ValueError: If `text`, without the white space around it, is none of those.
    """
    if _is_short(text):
        return float(text)
    numeral = text.strip().lower()
    if not numeral_pattern(".").fullmatch(numeral):
        raise ValueError(f"{text!r} is not a number")
    unsigned = numeral.lstrip("+-")
    if unsigned == "nan":
        return NOT_A_NUMBER
    size = math.inf if unsigned.startswith("inf") else _size(unsigned)
    return -size if numeral.startswith("-") else size


def numbers_in(cells: NDArray[np.bytes_], dec: str, na_strings: Sequence[str]) -> Numbers | None:
    """The numbers in `cells`, or None if one is text or so long that it may have been cut short."""
    count = len(cells)
    characters = read_only(cells, cells.dtype).view(np.uint8).reshape(count, cells.itemsize)
    if characters[:, -1].any():
        return None
    kinds, digits = np.empty(count, np.uint8), np.empty(count, np.uint64)
    powers, values = np.empty(count, np.int64), np.empty(count)
    split_decimals(characters, ord(dec), _MOST_DIGITS, _MOST_POWER, kinds, digits, powers, values)
    values *= _scaled(digits, powers)

    missing = kinds == BLANK
    unusual = np.flatnonzero(kinds == OTHER)
    for marker in na_strings:
        rows = slice(None) if numeral_pattern(dec).fullmatch(marker) else unusual
        missing[rows] |= cells[rows] == marker.encode()
    for row in unusual[~missing[unusual]]:
        text = cells[row].decode()
        if not numeral_pattern(dec).fullmatch(text):
            return None
        values[row] = read_number(text.replace(dec, "."))
    values[missing] = np.nan
    return Numbers(values, missing, bool(((kinds == INTEGER) | missing).all()))


def numbers_in_texts(texts: Sequence[str], dec: str, na_strings: Sequence[str]) -> Numbers | None:
    """`numbers_in` for Python's strings."""
    is_numeral = numeral_pattern(dec).fullmatch
    if not all(is_numeral(text) or text in na_strings or not text.strip(" \t") for text in texts):
        return None
    encoded = [text.encode() for text in texts]
    width = max(map(len, encoded), default=0) + 1
    if width > _LONGEST_NUMERAL:
        return None
    return numbers_in(np.array(encoded, dtype=f"S{width}"), dec, na_strings)


def _scaled(digits: NDArray[np.uint64], powers: NDArray[np.int64]) -> NDArray[np.float64]:
    if not powers.any():
        return digits.astype(np.float64)
    scales = _powers_of_ten()
    extended = digits / scales[np.maximum(-powers, 0)]
    large = np.flatnonzero(powers > 0)
    extended[large] *= scales[powers[large]]
    with np.errstate(over="ignore"):
        return extended.astype(np.float64)


@functools.cache
def _powers_of_ten() -> NDArray[np.longdouble]:
    """By repeated squaring: R's results show its rounding errors past 10 ** 27."""
    exponents = np.arange(_MOST_POWER + 1)
    scales, square = np.ones(len(exponents), np.longdouble), np.longdouble(10)
    for bit in range(_MOST_POWER.bit_length()):
        scales[exponents >> bit & 1 == 1] *= square
        square *= square
    return scales


def _size(numeral: str) -> float:
    """The value of a numeral in lower case, without a sign."""
    base, marker = (16, "p") if numeral.startswith("0x") else (10, "e")
    mantissa, _, exponent = numeral.removeprefix("0x").partition(marker)
    whole, _, fraction = mantissa.partition(".")
    digits = whole + fraction
    power = int(max(-1e6, min(float(exponent or 0), 1e6)))
    # The first 16 digits fit in 64 bits. Each further one may be rounded in.
    value = rounded(1.0, first, 0) if (first := int(digits[:16], base)) else widen(0.0)
    for digit in digits[16:]:
        value = add(multiply(value, widen(base)), widen(int(digit, base)))
    if base == 16:
        value = value._replace(exponent=value.exponent + power - 4 * len(fraction))
    else:
        value = _times_power_of_ten(value, len(digits), power - len(fraction))
    # R does not round down to the largest double.
    return (
        math.inf
        if value.significand and add(_LARGEST_DOUBLE, value._replace(sign=-1.0)).sign < 0
        else narrow(value)
    )


def _times_power_of_ten(value: Number, length: int, power: int) -> Number:
    """Scale `length` digits. Near the smallest doubles, R's last bits show two other routes."""
    if power + length < -300:
        for _ in range(length):
            value = divide(value, _TEN)
        power += length
    if -307 <= power < 0:
        return divide(value, _power_of_ten(-power))
    return multiply(value, _power_of_ten(power))


@functools.lru_cache(maxsize=1024)
def _power_of_ten(power: int) -> Number:
    """By repeated squaring: R's results show its rounding errors past 10 ** 27."""
    result, square, step = _ONE, _TEN, divide if power < 0 else multiply
    for bit in reversed(f"{abs(power):b}"):
        if bit == "1":
            result = step(result, square)
        square = multiply(square, square)
    return result
