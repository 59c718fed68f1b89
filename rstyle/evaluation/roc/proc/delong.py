"""The variance of an area, after DeLong, DeLong and Clarke-Pearson (Biometrics, 1988)."""

import math
from typing import Any

import numpy as np

from rstyle.base.equality import identical
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.means import welch_df
from rstyle.evaluation.hypotheses.result import HypothesisTest, interval, named, named_pair
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.outcomes import Floats, quotient
from rstyle.evaluation.roc.cutoffs import Ranking
from rstyle.evaluation.roc.proc.curve import Interval, Roc
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import match_arg, one_flag, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.numerics import sums


def interval_of(curve: Roc, conf_level: object) -> Interval:
    """The confidence interval of a curve's whole area."""
    _require_whole(curve)
    tails, area = Tails.of("two.sided", conf_level), curve.ranking.area()
    if area == 1:
        warn("ci.auc() of a ROC curve with AUC == 1 is always 1-1 and can be misleading.", RWarning)
    reach = tails.critical_value() * math.sqrt(_variance(curve.ranking))
    ends = Interval(np.clip([area - reach, area, area + reach], 0, 1) * curve.whole)
    ends.level, ends.is_percent = tails.level, curve.percent
    return ends


@declare("pROC", quotes=True)
def roc_test(
    roc1: Roc,
    roc2: Roc,
    method: str | None = None,
    *,
    alternative: str = "two.sided",
    paired: bool | None = None,
    conf_level: float = 0.95,
) -> HypothesisTest:
    """Test whether the areas under two ROC curves differ, by DeLong's method.

    Args:
        roc1: A result of `roc`.
        roc2: Another.
        method: "delong". It must be given for curves of opposite directions, for which R's default
            is a bootstrap.
        alternative: What is suspected of the first area: "two.sided", "less" or "greater".
        paired: Whether the curves are of the same cases; by default, if their responses are
            identical. That of a formula has the rows' names, and so differs from a plain vector.
        conf_level: The level of the interval for the difference, which a paired test has.

    Examples:
        >>> cars = data("mtcars")
        >>> by_mpg, by_axle = (roc(cars.am, cars[x], quiet=True) for x in ("mpg", "drat"))
        >>> round(roc_test(by_mpg, by_axle).p_value, 4)
        0.3181
    """
    tails = Tails.of(alternative, conf_level)
    for curve in (roc1, roc2):
        _require_whole(curve)
    if method is not None:
        match_arg(method, ["delong"], "method")
    if roc1.direction != roc2.direction:
        if method is None:
            raise ValueError('the curves have opposite directions: pass method="delong"')
        warn(
            "DeLong's test should not be applied to ROC curves with a different direction.",
            RWarning,
        )
    is_paired = _are_paired(roc1, roc2, paired)
    if is_paired:
        roc1, roc2 = _on_shared_rows(roc1, roc2)
    difference = roc1.ranking.area() - roc2.ranking.area()
    fields: dict[str, Any]
    if is_paired:
        spread = math.sqrt(_variance_of_difference(roc1, roc2))
        z = _ratio(difference, spread)
        reach = tails._replace(alternative="two.sided").critical_value() * spread
        fields = {
            "statistic": named("Z", z),
            "method": "DeLong's test for two correlated ROC curves",
            "conf_int": interval(difference - reach, difference + reach, tails.level),
            "p_value": tails.p_value_of(z),
        }
    else:
        first, second = (_variance(curve.ranking) for curve in (roc1, roc2))
        t = _ratio(difference, math.sqrt(first + second))
        df = welch_df(first, second, (len(roc1.scores), len(roc2.scores)))
        fields = {
            "statistic": named("D", t),
            "parameter": named("df", df),
            "method": "DeLong's test for two ROC curves",
            "p_value": tails.p_value_of(t, df),
        }
    typed = typed_arguments("roc_test", ("roc1", "roc2"))
    return HypothesisTest(
        alternative=tails.alternative,
        data_name=" and ".join(typed.get(name, name) for name in ("roc1", "roc2")),
        estimate=named_pair(("AUC of roc1", "AUC of roc2"), roc1.area().real, roc2.area().real),
        null_value=named("difference in AUC", 0),
        **fields,
        roc1=roc1,
        roc2=roc2,
    )


def _require_whole(curve: object) -> None:
    if not isinstance(curve, Roc):
        raise TypeError(f"a result of roc() is needed, not {shown(curve)}")
    if curve.auc is not None and curve.auc.span:
        raise ValueError("a partial area has no interval or test here: those need a bootstrap")


def _placements(ranking: Ranking) -> tuple[Floats, Floats]:
    """The share of the other class that a case, and a control, with each score ranks rightly."""
    _, tp, fp = ranking
    return 1 - (fp[:-1] + fp[1:]) / (2 * fp[-1]), (tp[:-1] + tp[1:]) / (2 * tp[-1])


def _variance(ranking: Ranking) -> float:
    """Of one area, which is the mean placement of either class."""
    area, variance = ranking.area(), 0.0
    for placements, reached in zip(_placements(ranking), ranking[1:], strict=True):
        squares = ((reached[1:] - reached[:-1]) * (placements - area) ** 2).sum()
        variance += quotient(squares, reached[-1] * (reached[-1] - 1), math.nan)
    return float(variance)


def _variance_of_difference(roc1: Roc, roc2: Roc) -> float:
    def by_row(curve: Roc) -> Floats:
        _, at = np.unique(-curve.sign * curve.scores, return_inverse=True)  # Among the cutoffs.
        return np.where(curve.is_case, *(each[at] for each in _placements(curve.ranking)))

    gaps = by_row(roc1) - by_row(roc2)
    parts = gaps[roc1.is_case], gaps[~roc1.is_case]
    return float(sum(sums.variance(part) / len(part) for part in parts))


def _ratio(difference: float, spread: float) -> float:
    if spread:
        return difference / spread
    return math.copysign(math.inf, difference) if difference else 0


def _are_paired(roc1: Roc, roc2: Roc, asked: object) -> bool:
    seem_paired = roc1.labels == roc2.labels and (
        roc1.given_response.is_identical(roc2.given_response)
        or identical(roc1.response, roc2.response)
    )
    is_paired = bool(seem_paired) if asked is None else one_flag(asked, "paired")
    if seem_paired and not is_paired:
        warn("The ROC curves seem to be paired. Consider performing a paired roc.test.", RWarning)
    return is_paired


def _on_shared_rows(roc1: Roc, roc2: Roc) -> tuple[Roc, Roc]:
    """The two curves without the rows for which either lacks a score."""
    if len(roc1.rows) == len(roc2.rows) and not np.array_equal(roc1.rows, roc2.rows):
        roc1, roc2 = (curve.within(roc1.rows & roc2.rows) for curve in (roc1, roc2))
    if not np.array_equal(roc1.is_case, roc2.is_case):
        raise ValueError("paired curves need the same responses")
    if roc1.is_case.all() or not roc1.is_case.any():
        raise ValueError("the curves need a control and a case for which both have a score")
    return roc1, roc2
