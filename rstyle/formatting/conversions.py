"""C's % conversions with R's additions: missing values, "fg", and marks between thousands."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.digits import fill_template, fixed_texts
from rstyle.formatting.numbers import non_finite_words
from rstyle.formatting.text import pad

_WHOLE_PART = re.compile(r"\d+")


@dataclass(frozen=True)
class Conversion:
    """One conversion, such as ``%-8.3f``, in its parts."""

    letter: str
    flags: str = ""
    width: int = 0
    precision: int | None = None

    @property
    def template(self) -> str:
        precision = "" if self.precision is None else f".{self.precision}"
        return f"%{self.flags}{self.width or ''}{precision}{self.letter}"

    def padded(self, text: str) -> str:
        """Fill text to the field's width, with spaces whatever the flags."""
        return pad(text, self.width, "left" if "-" in self.flags else "right")


def convert_numbers(values: NDArray[np.float64], conversion: Conversion) -> list[str]:
    """Apply a numeric conversion to each value; NA, NaN and Inf are written as words."""
    is_finite = np.isfinite(values)
    texts = _finite_texts(np.where(is_finite, values, 0), conversion)
    words = non_finite_words(values[~is_finite])
    for position, word in zip(np.flatnonzero(~is_finite).tolist(), words, strict=True):
        texts[position] = conversion.padded(_signed(word, conversion))
    return texts


def mark_thousands(text: str, mark: str) -> str:
    """Put a mark between each three digits before a number's point."""

    def grouped(match: re.Match[str]) -> str:
        digits = match[0]
        ends = range(len(digits) % 3 or 3, len(digits) + 1, 3)
        return mark.join(digits[max(0, end - 3) : end] for end in ends)

    return _WHOLE_PART.sub(grouped, text, count=1) if mark else text


def drop_trailing_zeros(text: str) -> str:
    """Turn 1.50 into 1.5 and 2.0 into 2. Like R, keep the zeros before an exponent."""
    if "." not in text:
        return text
    return text.removesuffix("e+00") if "e" in text else text.rstrip("0").removesuffix(".")


def _finite_texts(numbers: NDArray[np.float64], conversion: Conversion) -> list[str]:
    match conversion:
        case Conversion("fg"):
            return [_significant_fixed(number, conversion) for number in numbers.tolist()]
        case Conversion("x" | "X" | "o"):
            return [_unsigned(int(number), conversion) for number in numbers.tolist()]
        case Conversion("f", flags="", precision=int(decimals)):
            return fixed_texts(numbers, decimals, conversion.width)
        case Conversion("d" | "i", flags="", precision=None):
            return fixed_texts(np.trunc(numbers) + 0.0, 0, conversion.width)
    return fill_template(conversion.template, numbers.tolist())


def _signed(word: str, conversion: Conversion) -> str:
    if conversion.letter in "dixXo" or word == "-Inf":
        return word
    if word == "Inf" and "+" in conversion.flags:
        return "+Inf"
    return " " + word if " " in conversion.flags else word


def _unsigned(value: int, conversion: Conversion) -> str:
    """Write a 32-bit integer in base 8 or 16, where Python's rules are not C's."""
    bits = value % 2**32 if value < 0 else value
    if conversion.letter == "o" and "#" in conversion.flags:
        precision = max(conversion.precision or 0, len(f"{bits:o}") + 1)
        conversion = replace(conversion, flags=conversion.flags.strip("#"), precision=precision)
    return conversion.template % bits


def _significant_fixed(value: float, conversion: Conversion) -> str:
    """Write at least `precision` significant digits, and never an exponent."""
    if value == 0:
        return "0"
    digits = max(1, 4 if conversion.precision is None else conversion.precision)
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    decimals = max(0, digits - 1 - int(exponent))
    if abs(value) < 10.0 ** int(exponent):  # It has rounded up to a power of ten.
        value = float(f"{mantissa}e{exponent}")
    if "#" not in conversion.flags:
        decimals = len(f"{value:.{decimals}f}".partition(".")[2].rstrip("0"))
    return replace(conversion, letter="f", precision=decimals).template % value
