"""The score of a split, from the tallies of its two sides, in R's order of operations."""

import math

import numpy as np

from rstyle.kernels.records import Floats, Rows
from rstyle.models.deviance_trees.kernels.records import Data
from rstyle.runtime.jit import inlined


@inlined
def entropy(weight: float, entropies: Floats) -> float:
    """The weight times its logarithm."""
    if len(entropies) > 0:
        return float(entropies[np.uint32(np.int32(weight))])
    return weight * math.log(weight) if weight > 0 else 0.0


@inlined
def purity(tally: Floats) -> float:
    """The sum of the squares of the classes' shares."""
    total = 0.0
    for code in range(len(tally) - 1):
        share = tally[code] / tally[-1]
        total += share * share
    return total


@inlined
def class_score(left: Floats, right: Floats, entropies: Floats, gini: bool) -> float:
    """The two sides' deviance, or their Gini index."""
    if gini:
        return float(2 * (left[-1] * (1 - purity(left)) + right[-1] * (1 - purity(right))))
    score = entropy(left[-1], entropies) + entropy(right[-1], entropies)
    for code in range(len(left) - 1):
        score -= entropy(left[code], entropies) + entropy(right[code], entropies)
    return 2 * score


@inlined
def regression_score(squares: float, total: float, part: float, left: float, right: float) -> float:
    """The two sides' sum of squares. `part` is the left side's share of the responses' `total`."""
    return squares - part * part / left - (total - part) * (total - part) / right


@inlined
def tally_rows(data: Data, rows: Rows, tally: Floats) -> float:
    """Fill in a tally of these rows, and return the sum of the responses' squares."""
    tally[:] = 0
    total = squares = weight = 0.0
    y, weights = data.y, data.weights
    if data.settings.classes > 0:
        for row in rows:
            tally[np.uint32(np.int32(y[row]))] += weights[row]
            weight += weights[row]
    else:
        for row in rows:
            total += weights[row] * y[row]
            squares += weights[row] * y[row] * y[row]
            weight += weights[row]
        tally[0] = total
    tally[-1] = weight
    return squares
