"""Wilcoxon's signed rank test, and his rank sum test, which is Mann and Whitney's."""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.hypotheses import ranks
from rstyle.evaluation.hypotheses.result import HypothesisTest, interval, named
from rstyle.evaluation.hypotheses.roots import root_between
from rstyle.evaluation.hypotheses.samples import WITH_FORMULA, samples_of
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.errors import Floats
from rstyle.evaluation.metrics.outcomes import quotient
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.warnings import RWarning, warn

_ROOT_TOLERANCE = 1e-4


class _Ranked(NamedTuple):
    """The statistic, its mean and variance under the null hypothesis, and whether ranks tie."""

    statistic: float
    centre: float
    variance: float
    has_ties: bool

    def score(self, correction: str | None) -> float:
        """The normal score. It is corrected for continuity if the alternative is given."""
        gap = self.statistic - self.centre
        if correction:
            gap -= {"greater": 1, "less": -1}.get(correction, (gap > 0) - (gap < 0)) / 2
        return float(quotient(gap, math.sqrt(self.variance)))


@declare("stats", lacks=("na.action", "tol.root", "digits.rank"), **WITH_FORMULA)
def wilcox_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    conf_int: bool = False,
    conf_level: float = 0.95,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test by ranks whether a sample is centred on `mu`, or is shifted by `mu` from another.

    Args:
        x: A sample of numbers, or a formula such as ``"y ~ group"`` or ``"y ~ 1"``.
        y: A second sample, or the formula's data. Missing values are left out of both.
        alternative: What is suspected of the centre or the shift: "two.sided", "less" or "greater".
        mu: Its value under the null hypothesis.
        paired: Test the differences of `x` and `y`, such as two models' errors on the same folds.
        exact: Whether to compute the exact p-value; by default, for samples of under 50 values.
            Ties, and differences of zero, leave only the normal approximation.
        correct: Correct that approximation for continuity.
        conf_int: Also estimate the centre or the shift, with a confidence interval.
        conf_level: The interval's level.
        formula: The formula, by name.
        data: Its data.
        subset: The rows that it uses.

    Examples:
        >>> wilcox_test(c(5, 7, 9, 12), c(4, 5, 6, 8), paired=True).p_value
        0.125
    """
    samples, tails = samples_of("wilcox_test", locals()), Tails.of(alternative, conf_level)
    mu, wants_interval = one_number(mu, "mu"), one_flag(conf_int, "conf_int")
    correction = tails.alternative if one_flag(correct, "correct") else None
    x, y = samples.x, samples.y
    if not len(x) or (y is not None and not len(y)):
        raise ValueError("not enough observations: each sample needs one that is not missing")
    if y is None:
        x = x[x != mu]
    ranked = _ranked(x - mu, y)
    is_small = max(len(x), 0 if y is None else len(y)) < ranks.FEWEST_FOR_APPROXIMATION
    wants_exact = is_small if exact is None else one_flag(exact, "exact")
    obstacles = ["ties"] * ranked.has_ties + ["zeroes"] * (len(x) < len(samples.x))
    method, estimates = "Wilcoxon signed rank" if y is None else "Wilcoxon rank sum", {}
    if wants_exact and not obstacles:
        chances = (
            ranks.signed_rank_chances(len(x))
            if y is None
            else ranks.rank_sum_chances(len(x), len(y))
        )
        p_value = tails.p_value(*ranks.tail_chances(chances, ranked.statistic))
        method += " exact test"
        if wants_interval:
            estimates = _exact_estimates(x, y, chances, tails)
    else:
        p_value = tails.p_value_of(ranked.score(correction))
        method += " test with continuity correction" if correction else " test"
        if wants_interval:
            estimates = _approximate_estimates(x, y, correction, tails)
        inexact = ["p-value"] + [f"confidence interval{'' if y is None else 's'}"] * wants_interval
        for obstacle in obstacles if wants_exact else ():
            for result in inexact:
                warn(f"cannot compute exact {result} with {obstacle}", RWarning)
    is_shift = y is not None or samples.is_paired
    return HypothesisTest(
        statistic=named("V" if y is None else "W", ranked.statistic),
        parameter=None,
        p_value=p_value,
        null_value=named("location shift" if is_shift else "location", mu),
        alternative=tails.alternative,
        method=method,
        data_name=samples.name,
        **estimates,
    )


def _ranked(x: Floats, y: Floats | None) -> _Ranked:
    if y is None:
        x = x[x != 0]
    places, groups = ranks.midranks(np.abs(x) if y is None else np.concatenate([x, y]))
    size, ties = len(places), float((groups**3 - groups).sum())
    if y is None:
        variance = size * (size + 1) * (2 * size + 1) / 24 - ties / 48
        return _Ranked(float(places[x > 0].sum()), size * (size + 1) / 4, variance, ties > 0)
    statistic, pairs = float(places[: len(x)].sum()) - len(x) * (len(x) + 1) / 2, len(x) * len(y)
    variance = pairs / 12 * (size + 1 - ties / (size * (size - 1)))
    return _Ranked(statistic, pairs / 2, variance, ties > 0)


def _exact_estimates(x: Floats, y: Floats | None, chances: Floats, tails: Tails) -> dict[str, Any]:
    """Hodges and Lehmann's estimate and Bauer's interval, among all pairs' means or differences."""
    if y is None:
        candidates = np.sort(np.add.outer(x, x)[np.triu_indices(len(x))] / 2)
    else:
        candidates = np.sort(np.subtract.outer(x, y), axis=None)
    level, below = tails.level, np.cumsum(chances)
    # The allowance keeps a sum that equals the tail's share from rounding to just below it.
    depth = max(1, int(np.searchsorted(below, (1 - level) / tails.sides - 1e-14)))
    if (missed := tails.sides * below[depth - 1]) > 1.5 * (1 - level):
        warn(f"{'requested' if y is None else 'Requested'} conf.level not achievable", RWarning)
        level = 1 - (float(f"{missed:.2g}") if y is None else missed)
    ends = tails.ends(candidates[depth - 1], candidates[-depth])
    return _estimates(y, float(np.median(candidates)), ends, level)


def _approximate_estimates(
    x: Floats, y: Floats | None, correction: str | None, tails: Tails
) -> dict[str, Any]:
    """The shifts at which the normal score is zero, and at which it is just significant."""
    low, high = (x.min(), x.max()) if y is None else (x.min() - y.max(), x.max() - y.min())
    if not -math.inf < low < high < math.inf:
        raise ValueError("conf_int=True needs finite values that are not all tied")

    def score_at(shift: float, correction: str | None = correction) -> float:
        return _ranked(x - shift, y).score(correction)

    def shift_at(score: float, correction: str | None = correction) -> float:
        if not score_at(high, correction) < score < score_at(low, correction):
            return float(low if score >= score_at(low, correction) else high)
        return root_between(lambda at: score_at(at, correction) - score, low, high, _ROOT_TOLERANCE)

    asked, reach = tails.level, tails.ends(-score_at(low), -score_at(high))
    # One small sample may be significant nowhere. R then doubles the risk until it is.
    while y is None and tails.level > 0 and tails.critical_value() > min(-reach[0], reach[1]):
        tails = tails._replace(level=max(0, 1 - 2 * (1 - tails.level)))
    if tails.level < asked:
        warn("requested conf.level not achievable", RWarning)
    critical = tails.critical_value()
    ends = tails.ends(shift_at(critical), shift_at(-critical))
    if not tails.level:
        ends = tails.ends(*[float(np.median(x))] * 2)
    return _estimates(y, shift_at(0, None), ends, tails.level)


def _estimates(
    y: Floats | None, estimate: float, ends: tuple[float, float], level: float
) -> dict[str, Any]:
    name = "(pseudo)median" if y is None else "difference in location"
    return {"conf_int": interval(*ends, level), "estimate": named(name, estimate)}
