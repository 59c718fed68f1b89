"""What all scores share. One that has no value is NaN, with a warning that says why."""

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.runtime.warnings import warn
from rstyle.values.labels import labels_of


def undefined(score: str, reason: str) -> float:
    """Warn that `score` has no value, and return NaN."""
    warn(f"{score} is undefined, because {reason}")
    return NOT_A_NUMBER


def ratio(numerator: float, denominator: float, score: str, reason_for_zero: str) -> float:
    """The quotient, unless the denominator is zero."""
    return float(numerator / denominator) if denominator else undefined(score, reason_for_zero)


def can_score(missing: NDArray[np.bool_], na_rm: bool) -> bool:
    """Whether there are pairs to score, given which have a missing value. If not, it warns."""
    count = np.count_nonzero(missing)
    if count == len(missing):
        undefined("the score", "every pair of trues and preds has a missing value")
        return False
    if not one_flag(na_rm, "na_rm") and count:
        reason = f"{count} of the {len(missing)} pairs of trues and preds have a missing value"
        undefined("the score", f"{reason}; na_rm=True leaves them out")
        return False
    return True


def chosen_scores(stats: object, known: list[str], default: list[str]) -> list[str]:
    """The names of the scores that a `stats` argument asks for."""
    return [match_arg(name, known, "stats") for name in labels_of(stats, name="stats") or default]
