"""P-values and critical values. Infinite degrees of freedom mean that the dispersion is known."""

import math
from typing import Any

import numpy as np

from rstyle.base.families import CHI_SQUARED, FISHER, NORMAL, STUDENT
from rstyle.formatting.undefined import settled


def t_tails(statistics: Any, df: float) -> Any:
    """The two-sided p-values of t or z."""
    sizes = np.abs(statistics)
    tails = NORMAL.above(sizes, 0, 1) if df == math.inf else STUDENT.above(sizes, df)
    return settled(2 * tails, statistics)


def t_quantile(share: Any, df: float) -> Any:
    with np.errstate(all="ignore"):
        found = NORMAL.quantile(share, 0, 1) if df == math.inf else STUDENT.quantile(share, df)
    return settled(np.asarray(found))


def chi_square_tail(statistics: Any, df: Any) -> Any:
    return settled(np.asarray(CHI_SQUARED.above(statistics, df)), np.asarray(statistics))


def f_tail(statistics: Any, above: Any, below: Any) -> Any:
    if np.all(below == math.inf):
        return chi_square_tail(statistics * above, above)
    with np.errstate(all="ignore"):
        return settled(np.asarray(FISHER.above(statistics, above, below)), np.asarray(statistics))
