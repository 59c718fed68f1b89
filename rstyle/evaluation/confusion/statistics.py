"""The statistics of a square table of counts, with predicted classes down and true ones across.

R tells apart NA, for a rate among no cases, and NaN, for a formula that comes to 0/0.
"""

import numpy as np

from rstyle.evaluation.hypotheses.counts import symmetry_test
from rstyle.evaluation.metrics.outcomes import Floats, Outcomes, agreement

_TAIL = 0.025  # On each side of the 95% interval.


def overall(counts: Floats) -> dict[str, float]:
    """Accuracy with its exact binomial interval and test, Cohen's kappa, and McNemar's test."""
    from scipy.special import betainc, betaincinv

    total, right = counts.sum(), counts.trace()
    wrong = total - right
    no_information = counts.sum(axis=0).max() / total
    statistics = {
        **agreement(counts),
        "AccuracyLower": betaincinv(right, wrong + 1, _TAIL) if right else 0,
        "AccuracyUpper": betaincinv(right + 1, wrong, 1 - _TAIL) if wrong else 1,
        "AccuracyNull": no_information,
        "AccuracyPValue": betainc(right, wrong + 1, no_information) if right else 1,
        "McnemarPValue": symmetry_test(counts, correct=True).p_value,
    }
    return {name: float(value) for name, value in statistics.items()}


def by_class(counts: Floats, prevalence: Floats | None) -> dict[str, Floats]:
    """The statistics of each class against all the others."""
    each = Outcomes.by_class(counts, undefined=np.nan)
    share = each.prevalence() if prevalence is None else prevalence
    sensitivity, specificity = each.sensitivity(), each.specificity()
    positive_value, negative_value = each.predictive_values(share)
    return {
        "Sensitivity": sensitivity,
        "Specificity": specificity,
        "Pos Pred Value": positive_value,
        "Neg Pred Value": negative_value,
        "Precision": each.precision(),
        "Recall": sensitivity,
        "F1": each.f_measure(),
        "Prevalence": share,
        "Detection Rate": each.tp / each.size(),
        "Detection Prevalence": each.positive_share(),
        "Balanced Accuracy": (sensitivity + specificity) / 2,
    }
