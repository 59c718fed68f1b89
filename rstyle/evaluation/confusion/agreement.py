"""e1071's coefficients of agreement between two classifications."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.metrics.outcomes import quotient
from rstyle.values.convert import numeric_array
from rstyle.values.lists import List, list_of


@declare("e1071", lacks=("match.names",))
def classAgreement(tab: Any) -> List:
    """The share on the diagonal, Cohen's kappa, and Rand's index before and after its correction.

    Args:
        tab: A two-way table of counts.

    Examples:
        >>> classAgreement(matrix(c(8, 2, 1, 9), 2)).r.diag
        0.85
    """
    counts = numeric_array(tab, "tab").cells.floats()
    if counts.ndim != 2:
        raise ValueError("tab must be a table with two dimensions")
    total, rows, columns = counts.sum(), counts.sum(axis=1), counts.sum(axis=0)
    shared = min(counts.shape)
    right, by_chance = counts.trace() / total, rows[:shared] @ columns[:shared] / total**2
    # Hubert and Arabie (1985) count the pairs of cases that each classification keeps together.
    both, down, across, pairs = (np.sum(n * (n - 1) / 2) for n in (counts, rows, columns, total))
    expected = quotient(down * across, pairs)
    return list_of(
        {
            "diag": right,
            "kappa": quotient(right - by_chance, 1 - by_chance),
            "rand": 1 + quotient(2 * both - down - across, pairs),
            "crand": quotient(both - expected, (down + across) / 2 - expected),
        }
    )
