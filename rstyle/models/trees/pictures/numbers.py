"""Numbers as rpart.plot writes them."""

import math

from rstyle.formatting.numbers import format_number
from rstyle.formatting.settings import settings

_PLAIN_RANGE = (0.001, 9999)


def significant_digits(digits: int) -> int:
    """What ``digits=`` comes to: 0 means R's option, and the sign only chooses a notation."""
    return abs(digits) or settings.digits


def short_number(value: float, digits: int) -> str:
    """A number to about `digits` digits. Large and small ones get an exponent, as in 16e+3."""
    size, precision = abs(value), significant_digits(digits)
    if digits < 0 or not 0 < size < math.inf or _PLAIN_RANGE[0] <= size <= _PLAIN_RANGE[1]:
        return format_number(value, precision)
    # Not `log10`: with this rounding a million is 1000e+3, as it is in R.
    exponent = 3 * math.floor(math.log(size) / math.log(10) / 3)
    return f"{format_number(value / 10.0**exponent, precision)}e{exponent:+}"


def shown_cut(cut: float, whole: bool) -> float:
    """The threshold to show: the next integer for whole numbers, and else one that rounds up."""
    return float(math.ceil(cut)) if whole else cut + abs(cut) * 1e-10


def probability(value: float, digits: int) -> str:
    """One probability, such as 0.25."""
    return f"{value:.{significant_digits(digits)}f}"


def probabilities(values: tuple[float, ...], digits: int) -> list[str]:
    """The probabilities of all classes, each without its leading zero."""
    return [probability(value, digits).removeprefix("0") for value in values]


def percentage(share: float, digits: int) -> str:
    """A share such as 36%."""
    return f"{100 * share:.{max(significant_digits(digits) - 2, 0)}f}%"
