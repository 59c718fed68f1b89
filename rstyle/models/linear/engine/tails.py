"""P-values and critical values. Infinite degrees of freedom mean that the dispersion is known."""

import math
from typing import Any

import numpy as np

from rstyle.formatting.undefined import settled


def t_tails(statistics: Any, df: float) -> Any:
    """The two-sided p-values of t or z."""
    from scipy.special import ndtr, stdtr

    sizes = -np.abs(statistics)
    return settled(2 * (ndtr(sizes) if df == math.inf else stdtr(df, sizes)), statistics)


def t_quantile(share: Any, df: float) -> Any:
    from scipy.special import ndtri, stdtrit

    return settled(np.asarray(ndtri(share) if df == math.inf else stdtrit(df, share)))


def chi_square_tail(statistics: Any, df: Any) -> Any:
    from scipy.special import chdtrc

    return settled(np.asarray(chdtrc(df, np.maximum(statistics, 0))), np.asarray(statistics))


def f_tail(statistics: Any, above: Any, below: Any) -> Any:
    from scipy.special import fdtrc

    if np.all(below == math.inf):
        return chi_square_tail(statistics * above, above)
    tails = np.asarray(fdtrc(above, below, np.maximum(statistics, 0)))
    return settled(tails, np.asarray(statistics))
