"""The variance of an area, after DeLong, DeLong and Clarke-Pearson (Biometrics, 1988)."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import var
from rstyle.base.equality import identical
from rstyle.conventions import method_of
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.means import welch_df
from rstyle.evaluation.hypotheses.result import HypothesisTest, interval, named, named_pair
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.outcomes import Floats, quotient
from rstyle.evaluation.roc.cutoffs import Ranking
from rstyle.evaluation.roc.proc import building
from rstyle.evaluation.roc.proc.curve import Area, Interval, Roc, curve_behind
from rstyle.graphics.coordinates import is_formula
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import match_arg, one_flag, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.numerics import sums

_POSITIONAL = ("roc1", "roc2", "method")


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
    roc1: Any,
    roc2: Any = None,
    method: Any = None,
    *,
    data: Any = None,
    alternative: str = "two.sided",
    paired: bool | None = None,
    conf_level: float = 0.95,
) -> HypothesisTest:
    """Test whether the areas under two ROC curves differ, by DeLong's method.

    Args:
        roc1: A result of `roc` or `auc`. Or the true classes, or a formula with two scores.
        roc2: Another result. After the classes, the first scores, or a frame of both.
        method: "delong". It must be given for curves of opposite directions, for which R's default
            is a bootstrap. After the classes and the first scores, this is the second.
        data: The formula's data, which may also come second.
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
    typed = typed_arguments("roc_test", _POSITIONAL)
    texts = [typed.get(name, name) for name in _POSITIONAL]
    if isinstance(roc1, Roc | Area):
        roc1, roc2, data_name = curve_behind(roc1), curve_behind(roc2), " and ".join(texts[:2])
    else:
        texts[1] = typed.get("data", texts[1])
        scores = [each for each in (roc2, data, method) if not isinstance(each, str | None)]
        (roc1, roc2), data_name = _curves_of(roc1, scores, texts)
        method = method if isinstance(method, str) else None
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
    return HypothesisTest(
        alternative=tails.alternative,
        data_name=data_name,
        estimate=named_pair(("AUC of roc1", "AUC of roc2"), roc1.area().real, roc2.area().real),
        null_value=named("difference in AUC", 0),
        **fields,
        roc1=roc1,
        roc2=roc2,
    )


def _curves_of(response: Any, given: list[Any], texts: list[str]) -> tuple[list[Roc], str]:
    """The curves of two scores for the same classes, and R's description of them."""
    response_text, *names = texts
    if is_formula(response):
        response_text, response, table = building.several_from(response, next(iter(given), None))
        place, given = f" in {names[0]}" * bool(given), [table]
    else:
        place = f" in {names[0]}" * (len(given) == 1)
    if len(given) == 1 and isinstance(table := given[0], pd.DataFrame):
        names, given = list(table.columns), [column for _, column in table.items()]
    if len(given) != 2:
        raise TypeError("roc_test() needs two results of roc(), or the classes and two scores")
    curves = []
    for classes, scores in (building.from_vectors(response, each) for each in given):
        labels = building.two_levels(classes.column, None, quiet=False)
        curves.append(
            building.curve_of(classes, scores, labels, "auto", percent=False, quiet=False)
        )
    return curves, f"{' and '.join(names)}{place} by {response_text} ({', '.join(labels)})"


@method_of(var, Roc)
@method_of(var, Area)
def _variance_of_area(x: Roc | Area) -> float:
    _require_whole(curve := curve_behind(x))
    return _variance(curve.ranking) * int(curve.whole) ** 2


def _require_whole(curve: object) -> None:
    if not isinstance(curve, Roc):
        raise TypeError(f"a result of roc() is needed, not {shown(curve)}")
    if curve.smoothing or (curve.auc is not None and curve.auc.span):
        raise ValueError(
            "a smoothed curve or partial area has no interval or test here: those need a bootstrap"
        )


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
