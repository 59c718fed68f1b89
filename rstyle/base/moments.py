"""The shape of a sample: its hinges, its robust spread, its skewness and its kurtosis."""

import numpy as np

from rstyle.base.combine import c
from rstyle.base.ordering import sort
from rstyle.base.statistics import mean, median
from rstyle.declarations import declare
from rstyle.formatting.undefined import settled
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of, size_of
from rstyle.values.scalars import NA_real_


@declare("stats")
def fivenum(x: object, na_rm: bool = True) -> Vector:
    """The least of `x`, its lower hinge, median, upper hinge and greatest. `na_rm` drops NA.

    Examples:
        >>> fivenum(seq(1, 6))
        [1] 1.0 2.0 3.5 5.0 6.0
    """
    known = sort(c(x))
    if not (count := len(known)) or (count < size_of(x) and not na_rm):
        return Vector(np.full(5, np.nan))
    hinge = (count + 3) // 2 / 2
    places = np.array([1, hinge, (count + 1) / 2, count + 1 - hinge, count])
    middle: Vector = 0.5 * (known.rloc[np.floor(places)] + known.rloc[np.ceil(places)])
    return middle


@declare("stats", lacks=("low", "high"))
def mad(x: object, center: object = None, constant: float = 1.4826, na_rm: bool = False) -> float:
    """The median distance of the values from their centre.

    Args:
        x: Numbers.
        center: The centre; by default, their median.
        constant: A factor. The default makes the result estimate a normal sample's `sd`.
        na_rm: Drop missing values first.

    Examples:
        >>> mad(c(1, 2, 4, 8), constant=1)
        1.5
    """
    numbers = Vector(numbers_of(x, na_rm=na_rm))
    distances = abs(numbers - (median(numbers) if center is None else center))
    return float(one_number(constant, "constant") * median(distances))


@declare("e1071")
def skewness(x: object, na_rm: bool = False, type: int = 3) -> float:
    """How far the numbers `x` lean to the right. `na_rm` drops missing values.

    `type` chooses among the three estimates in Joanes and Gill (The Statistician 47, 1998).

    Examples:
        >>> round(skewness(c(1, 2, 9)), 4)
        0.3622
    """
    n, g = _standard_moment(x, 3, na_rm, type)
    if type == 2:
        return float(g * np.sqrt(n * (n - 1)) / (n - 2))
    return g if type == 1 else float(g * (1 - 1 / n) ** 1.5)


@declare("e1071")
def kurtosis(x: object, na_rm: bool = False, type: int = 3) -> float:
    """How much heavier the tails of `x` are than a normal's; `na_rm` and `type` as in `skewness`.

    Examples:
        >>> round(kurtosis(c(1, 2, 9)), 4)
        -2.3333
    """
    n, g = _standard_moment(x, 4, na_rm, type)
    if type == 2:
        return ((n + 1) * (g - 3) + 6) * (n - 1) / ((n - 2) * (n - 3))
    return g - 3 if type == 1 else g * (1 - 1 / n) ** 2 - 3


def _standard_moment(x: object, power: int, na_rm: bool, estimate: int) -> tuple[int, float]:
    """The number of values, and the mean power of their standard scores."""
    numbers = numbers_of(x, na_rm=na_rm)
    least = power if one_integer(estimate, "type", at_least=1, at_most=3) == 2 else 1
    if len(numbers) < least:
        raise ValueError(f"x must have at least {least} values")
    centred = numbers - float(mean(numbers))
    with np.errstate(all="ignore"):
        moment = np.mean(centred**power) / np.mean(centred**2) ** (power / 2)
    return len(numbers), NA_real_.real if np.isnan(numbers).any() else float(settled(moment))
