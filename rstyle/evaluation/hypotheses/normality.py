"""Shapiro and Wilk's test, by the approximations in Royston's papers of 1992 and 1995."""

import math

import numpy as np
from numpy.polynomial.polynomial import polyval

from rstyle.base.distributions import pnorm, qnorm
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.result import HypothesisTest, named
from rstyle.evaluation.hypotheses.samples import typed_names
from rstyle.evaluation.metrics.errors import Floats
from rstyle.values.convert import numbers_of

_FEWEST, _MOST_OF_FEW, _MOST = 3, 11, 5000
# What is added to the largest weight and the next, as polynomials in 1 / sqrt(n).
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


@declare("stats", quotes=True)
def shapiro_test(x: object) -> HypothesisTest:
    """Test whether the 3 to 5,000 known numbers of `x` come from a normal distribution.

    Examples:
        >>> round(shapiro_test(data("mtcars").mpg).p_value, 4)
        0.1229
    """
    sample = np.sort(numbers_of(x, na_rm=True))
    if not _FEWEST <= len(sample) <= _MOST:
        raise ValueError(f"x must have from {_FEWEST} to {_MOST} known values, not {len(sample)}")
    if sample[0] == sample[-1] or not np.isfinite(sample).all():
        raise ValueError("x must be finite, and its values must not all be the same")
    w = min(np.corrcoef(_weights(len(sample)), sample)[0, 1] ** 2, 1.0)
    return HypothesisTest(
        statistic=named("W", w),
        p_value=_p_value(w, len(sample)),
        method="Shapiro-Wilk normality test",
        data_name=typed_names("shapiro_test")[0],
    )


def _weights(n: int) -> Floats:
    scores: Floats = np.array(qnorm((np.arange(1, n + 1) - 0.375) / (n + 0.25)))
    if n == _FEWEST:
        return scores
    count = 1 if n <= 5 else 2
    ends = -scores[:count] / np.linalg.norm(scores)
    ends += [polyval(n**-0.5, terms) for terms in _CORRECTIONS[:count]]
    middle = scores[count:-count]
    middle *= math.sqrt(1 - 2 * (ends @ ends)) / np.linalg.norm(middle)
    return np.concatenate([-ends, middle, ends[::-1]])


def _p_value(w: float, n: int) -> float:
    """Exact for three values. For more, a function of `w` is nearly normal."""
    if n == _FEWEST:
        return max(0.0, 6 / math.pi * (math.asin(math.sqrt(w)) - math.pi / 3))
    y = math.log1p(-w) if w < 1 else -math.inf
    if n <= _MOST_OF_FEW:
        y = -math.log(0.459 * n - 2.273 - y)
        centre = polyval(n, (0.544, -0.39978, 0.025054, -6.714e-4))
        log_spread = polyval(n, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        centre = polyval(math.log(n), (-1.5861, -0.31082, -0.083751, 0.0038915))
        log_spread = polyval(math.log(n), (-0.4803, -0.082676, 0.0030302))
    return float(pnorm(y, centre, math.exp(log_spread), lower_tail=False))
