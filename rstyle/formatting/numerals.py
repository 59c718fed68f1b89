"""Numbers from text, to the same bits as R.

R divides a numeral's digits by a power of ten in extended precision, and then rounds again to a
double. Now and then that is one bit from the nearest double, which pandas and Python give, and one
bit is enough to move a tree's split.
"""

import contextlib
import functools
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.kernels import decimals
from rstyle.kernels.extended import add, multiply, narrow, widen
from rstyle.runtime.jit import read_only

# Room for any double written out in full. Each cell of a column takes the room of its longest.
_LONGEST_NUMERAL = 400
# Up to this many texts, a loop in Python costs less than loading the kernel.
_FEW = 1000
_USUAL_LENGTH = 32
_HUGE_POWER = 1e6
_PLAIN_NUMERAL = re.compile(r"[-+]?([0-9]+)\.?([0-9]*)")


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
    if _rounds_as_in_python(text):
        return float(text)
    numeral = text.strip().lower()
    if not numeral_pattern(".").fullmatch(numeral):
        raise ValueError(f"{text!r} is not a number")
    unsigned = numeral.lstrip("+-")
    if unsigned == "nan":
        return NOT_A_NUMBER
    size = math.inf if unsigned.startswith("inf") else _size(unsigned)
    return -size if numeral.startswith("-") else size


def read_numbers(texts: Sequence[str]) -> NDArray[np.float64]:
    """`read_number` of each text, or NA where that is no number."""
    values, unread = np.full(len(texts), np.nan), np.arange(len(texts))
    if len(texts) > _FEW:
        usual = [text if len(text) < _USUAL_LENGTH and text.isascii() else "" for text in texts]
        _, values = _decimals(np.array(usual, f"S{_USUAL_LENGTH}"), ".")
        unread = np.flatnonzero(np.isnan(values))
    for at in unread.tolist():
        with contextlib.suppress(ValueError):
            values[at] = read_number(texts[at])
    return values


def numbers_in(cells: NDArray[np.bytes_], dec: str, na_strings: Sequence[str]) -> Numbers | None:
    """The numbers in `cells`, or None if one is text or so long that it may have been cut short."""
    cells = np.ascontiguousarray(cells)
    if _characters(cells)[:, -1].any():
        return None
    kinds, values = _decimals(cells, dec)
    missing = kinds == decimals.BLANK
    unusual = np.flatnonzero(kinds == decimals.OTHER)
    for marker in na_strings:
        rows = slice(None) if numeral_pattern(dec).fullmatch(marker) else unusual
        missing[rows] |= cells[rows] == marker.encode()
    for row in unusual[~missing[unusual]]:
        text = cells[row].decode()
        if not numeral_pattern(dec).fullmatch(text):
            return None
        values[row] = read_number(text.replace(dec, "."))
    values[missing] = np.nan
    return Numbers(values, missing, bool(((kinds == decimals.INTEGER) | missing).all()))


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


def _characters(cells: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return read_only(cells, cells.dtype).view(np.uint8).reshape(len(cells), cells.itemsize)


def _decimals(cells: NDArray[np.bytes_], dec: str) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    kinds, values = np.empty(len(cells), np.uint8), np.empty(len(cells))
    decimals.read_decimals(_characters(cells), ord(dec), kinds, values)
    if decimals.LONG in kinds:
        decimals.read_long_decimals(_characters(cells), kinds, values)
    return kinds, values


def _rounds_as_in_python(text: str) -> bool:
    """A quick test that most numerals pass: they lie well off the middle of two doubles."""
    if len(text) > 19 or not (plain := _PLAIN_NUMERAL.fullmatch(text)):
        return False
    whole, fraction = plain.groups()
    bits = (int(whole + fraction) << 128) // 10 ** len(fraction)
    ten_past_a_double = bits >> max(bits.bit_length() - 63, 0) & 0b11111_11111
    return ten_past_a_double not in (0b01111_11111, 0b10000_00000)


def _size(numeral: str) -> float:
    """The value of a numeral in lower case, without a sign."""
    is_hexadecimal = numeral.startswith("0x")
    mantissa, _, exponent = numeral.removeprefix("0x").partition("p" if is_hexadecimal else "e")
    whole, _, fraction = mantissa.partition(".")
    power = int(max(-_HUGE_POWER, min(float(exponent or 0), _HUGE_POWER)))
    if not is_hexadecimal:
        return decimals.size_of(mantissa.encode(), power - len(fraction))
    value = widen(0.0)
    for digit in whole + fraction:
        value = add(multiply(value, widen(16.0)), widen(int(digit, 16)))
    return narrow(value._replace(exponent=value.exponent + power - 4 * len(fraction)))
