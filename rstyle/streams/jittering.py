"""A little noise, to part the points that would be drawn on each other."""

import math

import numpy as np

from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_number
from rstyle.streams.distributions import runif
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import numbers_of
from rstyle.values.numerics.rounding import round_values
from rstyle.values.results import like


@declare("base", random=True)
def jitter(x: object, factor: float = 1, amount: float | None = None) -> Atomic:
    """The numbers `x`, each moved at random by up to `amount`.

    By default that is `factor` fifths of the least gap between them. An `amount` of 0 stands for
    `factor` fiftieths of their range.

    Examples:
        >>> set_seed(1)
        >>> jitter(c(1, 2, 2))
        [1] 0.9062035 1.9488496 2.0291413
    """
    numbers = numbers_of(x)
    known = numbers[np.isfinite(numbers)]
    if not len(known):
        return x
    span, scale = np.ptp(known) or abs(known[0]) or 1, one_number(factor, "factor")
    if amount is None:
        reach = scale / 5 * _least_gap(known, span)
    else:
        reach = one_number(amount, "amount") or scale * (span / 50)
    return like(x, Cells(numbers + runif(len(numbers), -reach, reach).values, "double"))


def _least_gap(known: Array, span: float) -> float:
    """Numbers that agree to four digits of their range count as one."""
    distinct = np.unique(round_values(known, 3 - math.floor(math.log10(span))))
    return float(np.diff(distinct).min() if len(distinct) > 1 else abs(distinct[0] or span) / 10)
