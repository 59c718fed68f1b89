"""From the classes' scores to the best class, or to probabilities."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rstyle.models.bayes.kernels.evidence import pick_classes
from rstyle.models.bayes.likelihoods import Floats, Likelihoods
from rstyle.models.bayes.sparse import Column

# Scores this close, relative to their size, may be in another order under R's rounding.
_TIE_MARGIN = 1e-11
_TIE_TERMS_AT_ONCE = 1 << 20
# R divides by the odds against a class, so where those overflow its probability is 0.
_LEAST_LOG_ODDS = -math.log(np.finfo(np.float64).max)


def best_classes(
    logs: Floats, likelihoods: Likelihoods, columns: Sequence[Column]
) -> NDArray[np.int32]:
    """For each row of `columns`, the row of `logs` with the best score: the first, in a tie."""
    best, close = np.empty(logs.shape[1], np.int32), np.empty(logs.shape[1], np.bool_)
    pick_classes(logs, _TIE_MARGIN, best, close)
    tied = np.flatnonzero(close)
    size = max(_TIE_TERMS_AT_ONCE // (len(columns) * len(logs)), 1)
    for start in range(0, len(tied), size):
        rows = tied[start : start + size]
        best[rows] = likelihoods.scores_to_the_bit([v[rows] for v in columns]).argmax(axis=0)
    return best


def probabilities(logs: Floats) -> Floats:
    """The scores as probabilities, still with a row for each class."""
    # With threshold=0 no class may be possible.
    with np.errstate(invalid="ignore", under="ignore"):
        odds = logs - logs.max(axis=0)
        odds[odds < _LEAST_LOG_ODDS] = -np.inf
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=0)
    return np.asarray(odds)


def rows_changed(logs: Floats, logs_in_r: Floats, *, only_classes: bool) -> int:
    """In how many rows the two sets of scores give another class, or other probabilities."""
    apart = (logs != logs_in_r).any(axis=0)
    ours, theirs = logs[:, apart], logs_in_r[:, apart]
    if only_classes:
        return int(np.count_nonzero(ours.argmax(axis=0) != theirs.argmax(axis=0)))
    alike = np.isclose(probabilities(ours), probabilities(theirs), rtol=1e-8, atol=0)
    return int(np.count_nonzero(~alike.all(axis=0)))
