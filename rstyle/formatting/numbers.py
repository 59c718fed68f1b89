"""R's number formatting: how many digits to show, and in fixed or scientific notation."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.formatting.digits import fill_template, fixed_texts
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import is_undefined

CHARACTER_DIGITS = 15

# Up to this many values, a Python loop costs less than setting up the array operations.
_FEW = 24


class Notation(NamedTuple):
    """One way to write all the numbers of a vector."""

    width: int
    decimals: int
    scientific: bool

    @property
    def template(self) -> str:
        return f"%{self.width}.{self.decimals}{'e' if self.scientific else 'f'}"

    def texts(self, finite: NDArray[np.float64]) -> list[str]:
        if self.scientific:
            return fill_template(self.template, finite.tolist())
        return fixed_texts(finite, self.decimals, self.width)


class _Needs(NamedTuple):
    """What a set of finite numbers needs, once rounded and rid of trailing zeros."""

    significant: int
    decimals: int
    long_exponent: bool


def format_numbers(
    values: ArrayLike,
    digits: int | None = None,
    nsmall: int = 0,
    *,
    scipen: int | None = None,
    na: str = "NA",
    first: int | None = None,
) -> list[str]:
    """Write numbers in a common notation and width, as R's `format` does.

    Args:
        values: Numbers, read in C order. An integer array is R's integer type, which never
            takes scientific notation.
        digits: Significant digits that every value must show; by default the `digits` option.
        nsmall: The fewest decimals in fixed notation.
        scipen: How many characters wider than scientific notation the fixed one may be; by
            default the `scipen` option.
        na: The text of a missing value.
        first: Write only this many values, in the notation that all of them need.
    """
    array = np.asarray(values).ravel()
    if array.dtype.kind in "iu":
        return _format_integers(array, first)
    array = array.astype(np.float64, copy=False)
    is_finite = np.isfinite(array)
    finite = array[is_finite] + 0.0  # Adding zero turns -0 into 0.
    notation = _choose_notation(finite, digits, nsmall, scipen)
    if finite.size == array.size:
        return notation.texts(finite[:first])
    words = non_finite_words(array[~is_finite], na)
    notation = notation._replace(width=max(notation.width, *map(len, words)))
    stand_ins = np.where(is_finite, array, 0)[:first] + 0.0
    cells = notation.texts(stand_ins)
    for position, word in zip(np.flatnonzero(~is_finite[:first]).tolist(), words, strict=False):
        cells[position] = word.rjust(notation.width)
    return cells


def format_number(x: float, digits: int | None = None, nsmall: int = 0) -> str:
    """Write one number with no padding, as R's `format` and `cat` do."""
    if isinstance(x, int | np.integer):
        return str(int(x))
    digits = digits or settings.digits
    x = float(x) + 0.0
    text = f"{x:.{digits}g}"
    return _one_number(x, digits, nsmall) if nsmall or _needs_care(text) else text


def format_each(values: NDArray[np.float64], digits: int | None = None) -> list[str]:
    """`format_number` of each value of a one-dimensional array."""
    digits = digits or settings.digits
    numbers = np.where(values == 0, 0.0, values).tolist()
    return [
        _one_number(x, digits, 0) if _needs_care(text) else text
        for x, text in zip(numbers, fill_template(f"%.{digits}g", numbers), strict=True)
    ]


def number_text(x: float) -> str:
    """Write one number as R's `as.character` and `paste` do, to 15 significant digits."""
    return format_number(x, CHARACTER_DIGITS)


def non_finite_words(values: NDArray[np.float64], na: str = "NA") -> list[str]:
    """Name each of an array of missing, undefined and infinite values."""
    words = np.where(np.isinf(values), np.where(values > 0, "Inf", "-Inf"), na)
    return list(np.where(is_undefined(values), "NaN", words).tolist())


def _choose_notation(
    finite: NDArray[np.float64],
    digits: int | None = None,
    nsmall: int = 0,
    scipen: int | None = None,
) -> Notation:
    """Find the narrowest notation that shows each finite value to `digits` digits."""
    if finite.size == 0:
        return Notation(0, 0, scientific=False)
    digits = digits or settings.digits
    if finite.size <= _FEW:
        few = finite.tolist()
        needs, low, high = _needs_of_few(few, digits), min(few), max(few)
    else:
        needs, low, high = _needs_of_many(finite, digits), finite.min(), finite.max()
    whole_width = max(_whole_width(low, digits), _whole_width(high, digits))
    return _narrowest(needs, whole_width, bool(low < 0), nsmall, scipen)


def _needs_care(text: str) -> bool:
    """Whether R might not write a number as C's %g has, which it does for most."""
    return "e" in text or "n" in text or "000" in text or settings.scipen < 0


def _one_number(x: float, digits: int, nsmall: int) -> str:
    if not math.isfinite(x):
        return non_finite_words(np.array([x]))[0]
    notation = _narrowest(_needs_of_few([x], digits), _whole_width(x, digits), x < 0, nsmall, None)
    return (notation.template % x).lstrip()


def _whole_width(x: float, digits: int) -> int:
    """Count the characters before the point, allowing for 9.9996 to become 10."""
    size = abs(x)
    whole = round(size) if size >= 10**digits else int(float(f"{size:.{digits}g}"))
    return len(str(whole)) + int(x < 0)


def _narrowest(
    needs: _Needs, whole_width: int, has_sign: bool, nsmall: int, scipen: int | None
) -> Notation:
    def fixed(decimals: int) -> Notation:
        return Notation(whole_width + (decimals > 0) + decimals, decimals, scientific=False)

    mantissa_width = has_sign + needs.significant + (needs.significant > 1)
    scientific_width = mantissa_width + len("e+00") + needs.long_exponent
    penalty = settings.scipen if scipen is None else scipen
    if fixed(needs.decimals).width > scientific_width + penalty:
        return Notation(scientific_width, needs.significant - 1, scientific=True)
    return fixed(max(needs.decimals, nsmall))


def _needs_of_few(values: list[float], digits: int) -> _Needs:
    most, decimals, long_exponent = 1, 0, False
    for value in values:
        mantissa, _, exponent = f"{abs(value):#.{digits - 1}e}".partition("e")
        significant = len(mantissa.rstrip("0")) - 1
        most = max(most, significant)
        decimals = max(decimals, significant - int(exponent) - 1)
        long_exponent |= len(exponent) > len("+00")
    return _Needs(most, decimals, long_exponent)


def _needs_of_many(values: NDArray[np.float64], digits: int) -> _Needs:
    """Round by array arithmetic, and leave to exact conversion the values it cannot decide."""
    sizes = np.abs(values[values != 0])
    exponents = np.floor(np.log10(sizes))
    with np.errstate(over="ignore", invalid="ignore"):
        scaled = sizes * 10.0 ** (digits - 1 - exponents)
        rounded = np.rint(scaled)
        is_clear = (np.abs(scaled - rounded) < 0.5 - scaled * 4e-16) & (rounded < 10.0**digits)
    exact = _needs_of_few(np.unique(sizes[~is_clear]).tolist(), digits)
    if not is_clear.any():
        return exact
    mantissas, exponents = rounded[is_clear].astype(np.int64), exponents[is_clear]
    significant = np.full(mantissas.size, digits)
    for zeros in range(1, min(digits, CHARACTER_DIGITS + 1)):
        significant -= mantissas % 10**zeros == 0
    return _Needs(
        max(exact.significant, int(significant.max())),
        max(exact.decimals, int((significant - exponents).max()) - 1),
        exact.long_exponent or bool(np.abs(exponents).max() >= 100),
    )


def _format_integers(values: NDArray[np.integer], first: int | None) -> list[str]:
    if values.size == 0:
        return []
    width = max(len(str(values.min())), len(str(values.max())))
    return fill_template(f"%{width}d", values[:first].tolist())
