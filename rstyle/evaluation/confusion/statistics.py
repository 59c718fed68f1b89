"""The statistics of a square table of counts, with predicted classes down and true ones across.

R tells apart NA, for a rate among no cases, and NaN, for a formula that comes to 0/0.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER

Floats = NDArray[np.float64]

_TAIL = 0.025  # On each side of the 95% interval.


def overall(counts: Floats) -> dict[str, float]:
    """Accuracy with its exact binomial interval and test, Cohen's kappa, and McNemar's test."""
    from scipy.special import betainc, betaincinv

    total, right = counts.sum(), counts.trace()
    wrong = total - right
    true_shares = counts.sum(axis=0) / total
    by_chance = (counts.sum(axis=1) / total) @ true_shares
    no_information = true_shares.max()
    statistics = {
        "Accuracy": right / total,
        "Kappa": _quotient(right / total - by_chance, 1 - by_chance),
        "AccuracyLower": betaincinv(right, wrong + 1, _TAIL) if right else 0,
        "AccuracyUpper": betaincinv(right + 1, wrong, 1 - _TAIL) if wrong else 1,
        "AccuracyNull": no_information,
        "AccuracyPValue": betainc(right, wrong + 1, no_information) if right else 1,
        "McnemarPValue": _mcnemar_p_value(counts),
    }
    return {name: float(value) for name, value in statistics.items()}


def by_class(counts: Floats, prevalence: Floats | None) -> dict[str, Floats]:
    """The statistics of each class against all the others."""
    total, hits = counts.sum(), counts.diagonal()
    actual, predicted = counts.sum(axis=0), counts.sum(axis=1)
    share = actual / total if prevalence is None else prevalence
    sensitivity = _quotient(hits, actual, np.nan)
    specificity = _quotient(total - actual - predicted + hits, total - actual, np.nan)
    precision = _quotient(hits, predicted, np.nan)
    true_positive, true_negative = sensitivity * share, specificity * (1 - share)
    false_positive, false_negative = (1 - specificity) * (1 - share), (1 - sensitivity) * share
    return {
        "Sensitivity": sensitivity,
        "Specificity": specificity,
        "Pos Pred Value": _quotient(true_positive, true_positive + false_positive),
        "Neg Pred Value": _quotient(true_negative, false_negative + true_negative),
        "Precision": precision,
        "Recall": sensitivity,
        "F1": _quotient(2 * precision * sensitivity, precision + sensitivity),
        "Prevalence": share,
        "Detection Rate": hits / total,
        "Detection Prevalence": predicted / total,
        "Balanced Accuracy": (sensitivity + specificity) / 2,
    }


def _mcnemar_p_value(counts: Floats) -> float:
    """The test of symmetry, with a correction for continuity where there are two classes."""
    from scipy.special import chdtrc

    upper = np.triu_indices(len(counts), 1)
    gaps, totals = np.abs(counts - counts.T)[upper], (counts + counts.T)[upper]
    if not totals.all():
        return NOT_A_NUMBER
    if len(counts) == 2 and gaps.any():
        gaps -= 1
    return float(chdtrc(len(gaps), (gaps**2 / totals).sum()))


def _quotient(top: ArrayLike, bottom: ArrayLike, undefined: float = NOT_A_NUMBER) -> Floats:
    result = np.full(np.shape(top), undefined)
    np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))
    return result
