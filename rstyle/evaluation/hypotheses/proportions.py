"""Tests of proportions: exact for one, and by the normal approximation for one or more."""

import math
from typing import Any

import numpy as np

from rstyle.base.families import BINOMIAL, special
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.counts import FEWEST_EXPECTED, ChiSquared, counts_of
from rstyle.evaluation.hypotheses.result import HypothesisTest, defined, interval, named
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.errors import Floats
from rstyle.formatting.numbers import number_text
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of

_AS_LIKELY = 1 + 1e-7  # An outcome whose chance equals the observed one may be rounded to more.


@declare("stats", quotes=True)
def binom_test(
    x: Any,
    n: Any = None,
    p: float = 0.5,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
) -> HypothesisTest:
    """Test exactly whether the chance of success is `p`.

    Args:
        x: The number of successes, or those of successes and failures.
        n: The number of trials.
        p: The chance under the null hypothesis.
        alternative: As in `t_test`, like `conf_level`.

    Examples:
        >>> round(binom_test(7, 20).p_value, 4)
        0.2632
    """
    tails, p = Tails.of(alternative, conf_level), one_number(p, "p", at_least=0, at_most=1)
    counts, name = _outcomes("binom_test", x, n, "and")
    if len(counts) != 1 or (counts % 1).any():
        raise ValueError("x and n must be single whole numbers")
    (hits, misses), trials, risk = counts[0], counts.sum(), (1 - tails.level) / tails.sides
    TABLE_CELLS.check(trials, "the distribution", "use prop_test")
    chances = np.exp(BINOMIAL.log_density(np.arange(trials + 1), trials, p))
    low = special.betaincinv(hits, misses + 1, risk) if hits else 0
    high = special.betaincinv(hits + 1, misses, 1 - risk) if misses else 1
    return HypothesisTest(
        statistic=named("number of successes", hits),
        parameter=named("number of trials", trials),
        p_value=exact_p_value(chances, int(hits), tails),
        conf_int=_clipped(low, high, tails, least=0),
        estimate=named("probability of success", hits / trials),
        null_value=named("probability of success", p),
        alternative=tails.alternative,
        method="Exact binomial test",
        data_name=name,
    )


def exact_p_value(chances: Floats, found: int, tails: Tails) -> float:
    """From the chance of each outcome in order. Two sides count all that are at most as likely."""
    if tails.sides == 1:
        return tails.p_value(chances[: found + 1].sum(), chances[found:].sum())
    return min(float(chances[chances <= chances[found] * _AS_LIKELY].sum()), 1)


@declare("stats", quotes=True)
def prop_test(
    x: Any,
    n: Any = None,
    p: float | None = None,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> HypothesisTest:
    """Test whether the chance of success is `p` in one group, or the same in several.

    Args:
        x: The successes in each group, or a table with columns of successes and failures.
        n: The trials in each.
        p: For one group, the chance under the null hypothesis: by default a half.
        alternative: As in `t_test`, like `conf_level`.
        correct: Apply Yates' correction for continuity, to one group or two.

    Examples:
        >>> round(prop_test(c(15, 25), c(50, 50)).p_value, 3)
        0.066
    """
    counts, name = _outcomes("prop_test", x, n, "out of")
    trials, k = counts.sum(axis=1), len(counts)
    if k > 1 and p is not None:
        raise NotImplementedError("p is only for one group")
    tails = Tails.of(alternative if k <= 2 else "two.sided", conf_level)
    shares, pooled = counts[:, 0] / trials, counts[:, 0].sum() / trials.sum()
    chance = pooled if k > 1 else one_number(0.5 if p is None else p, "p", above=0, at_most=1)
    expected = np.outer(trials, [chance, 1 - chance])
    gap, reach = shares[0] - (shares[1] if k > 1 else chance), (1 / trials).sum()
    yates = min(0.5, abs(gap) / reach) if one_flag(correct, "correct") and k <= 2 else 0
    with np.errstate(all="ignore"):
        statistic = defined(((np.abs(counts - expected) - yates) ** 2 / expected).sum())
    if expected.min() < FEWEST_EXPECTED:
        warn("Chi-squared approximation may be incorrect", RWarning)
    z, df = tails.critical_value(), max(k - 1, 1)
    if k == 1:
        low, high = (
            _wilson(shares[0] + way * yates * reach, trials[0], way * z) for way in (-1, 1)
        )
    else:
        width = z * math.sqrt((shares * (1 - shares) / trials).sum()) + yates * reach
        low, high = gap - width, gap + width
    one_sided = tails.p_value_of(math.copysign(math.sqrt(statistic), gap))
    labels = tuple(f"prop {at + 1}" for at in range(k))
    subject = "proportions test" if k == 1 else "test for equality of proportions"
    return HypothesisTest(
        statistic=named("X-squared", statistic),
        parameter=named("df", df),
        p_value=ChiSquared(statistic, df).p_value if tails.sides == 2 else one_sided,
        estimate=Vector.of(Cells(shares, "double"), (labels if k > 1 else ("p",),)),
        null_value=named("p", chance) if k == 1 else None,
        conf_int=_clipped(low, high, tails, least=0 if k == 1 else -1) if k <= 2 else None,
        alternative=tails.alternative,
        method=f"{k}-sample {subject} {'with' if yates else 'without'} continuity correction",
        data_name=name + f", null probability {number_text(chance)}" * (k == 1),
    )


def _wilson(share: float, trials: float, z: float) -> float:
    """The end of Wilson's interval on the side of `z`."""
    if share >= 1 if z > 0 else share <= 0:
        return float(z > 0)
    pull = z * z / (2 * trials)
    deviation = math.sqrt(share * (1 - share) / trials + pull / (2 * trials))
    return (share + pull + z * deviation) / (1 + 2 * pull)


def _clipped(low: float, high: float, tails: Tails, least: float) -> Vector:
    low, high = tails.ends(low, high)
    return interval(max(low, least), min(high, 1), tails.level)


def _outcomes(function: str, x: Any, n: Any, joiner: str) -> tuple[Floats, str]:
    """A row of successes and failures for each group, and the data as they were typed."""
    typed = typed_arguments(function, ("x", "n"))
    if n is None:
        counts, name = np.atleast_2d(counts_of(x).cells.floats()), typed.get("x", "x")
    else:
        hits, trials = numbers_of(x, "x"), numbers_of(n, "n")
        if len(hits) != len(trials):
            raise ValueError("x and n must have the same length")
        counts = np.column_stack([hits, trials - hits])
        name = f"{typed.get('x', 'x')} {joiner} {typed.get('n', 'n')}"
    if counts.shape[1:] != (2,) or not ((counts >= 0).all() and counts.any(axis=1).all()):
        raise ValueError("x must count the successes among n trials, or successes and failures")
    return counts, name
