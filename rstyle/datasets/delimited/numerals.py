"""Numbers from text, to the same bits as R.

R divides a numeral's digits by a power of ten in extended precision, and then rounds again to a
double. Now and then that is one bit from the nearest double, which pandas and Python give, and one
bit is enough to move a tree's split.
"""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.datasets.kernels.decimals import BLANK, INTEGER, OTHER, split_decimals
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.jit import read_only

# Where there is no extended type, only numerals that one division rounds correctly go that way.
_MOST_DIGITS, _MOST_POWER = (19, 300) if np.finfo(np.longdouble).nmant >= 63 else (15, 22)
# Room for any double written out in full. Each cell of a column takes the room of its longest.
_LONGEST_NUMERAL = 400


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
        r"|0x[\da-f]{1,32}(?:p[-+]?\d{1,2})?|inf|infinity|(?-i:(?!NA))nan)[ \t]*",
        re.IGNORECASE | re.ASCII,
    )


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
        values[row] = _unusual_number(text.replace(dec, "."))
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


def _unusual_number(text: str) -> float:
    if "x" in text.lower():
        return float.fromhex(text)
    number = float(text)
    return NOT_A_NUMBER if number != number else number
