"""P-values that allow for the number of tests."""

import numpy as np

from rstyle.declarations import Doubles, declare
from rstyle.runtime.arguments import match_arg, one_integer
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of
from rstyle.values.numerics.sums import Floats
from rstyle.values.results import like

METHODS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")
p_adjust_methods = Vector(METHODS)


@declare("stats")
def p_adjust(p: object, method: str = "holm", n: int | None = None) -> Doubles:
    """The p-values `p`, raised to allow for their number.

    Args:
        method: "holm", "hochberg", "hommel" or "bonferroni" for the chance of any false
            discovery; "BH", "fdr" or "BY" for their share; or "none".
        n: The number of tests, if not all of them are in `p`.

    Examples:
        >>> p_adjust(c(0.01, 0.04), "bonferroni")
        [1] 0.02 0.08
    """
    method, values = match_arg(method, METHODS, "method"), numbers_of(p, "p").copy()
    known = int(np.count_nonzero(~np.isnan(values)))
    count = known if n is None else one_integer(n, "n", at_least=known)
    TABLE_CELLS.check(count**2 if method == "hommel" else count, "the tests", 'use "hochberg"')
    order = np.argsort(values)[:known]
    rising = np.append(values[order], np.ones(count - known))
    values[order] = (_hommel(rising) if method == "hommel" else _stepwise(rising, method))[:known]
    return like(p, Cells(values, "double"))


def _stepwise(rising: Floats, method: str) -> Floats:
    count, ranks = len(rising), np.arange(1, len(rising) + 1)
    factors = {"bonferroni": count, "none": 1, "BY": count / ranks * (1 / ranks).sum()}
    usual = count + 1 - ranks if method in ("holm", "hochberg") else count / ranks
    raised = np.minimum(factors.get(method, usual) * rising, 1)
    # The order of the p-values must not change.
    if method == "holm":
        return np.maximum.accumulate(raised)
    return np.minimum.accumulate(raised[::-1])[::-1]


def _hommel(rising: Floats) -> Floats:
    """The largest of Simes' p-values among the sets of tests that hold each one.

    Of the sets of one size, that with the largest other p-values has the largest.
    """
    adjusted = rising
    for size in range(2, len(rising) + 1):
        others = (size * rising[1 - size :] / np.arange(2, size + 1)).min()
        least = np.minimum(rising, rising[-size])
        adjusted = np.maximum(adjusted, np.minimum(size * least, others))
    return adjusted
