"""Scores the cuts of one predictor.

The response is one column of numbers, or with `classes` an indicator column for each class. party
settles ties by the last bit, so its sums and formulas are in its own order.
"""

import math

import numpy as np

from rstyle.kernels.records import Floats, Integers
from rstyle.runtime.jit import inlined, kernel

# The rows of `moments`, which has a column for each of the response's.
MEAN, VARIANCE, LEFT_SUM = range(3)


@kernel
def find_moments(y: Floats, weights: Floats, classes: int, moments: Floats) -> float:
    """Fill in the mean and the variance of each response column, and return the total weight."""
    means, variances = moments[MEAN], moments[VARIANCE]
    n = 0.0
    for at in range(len(y)):
        n += weights[at]
        _add(means, y[at], weights[at], classes)
    for column in range(len(means)):
        mean, squares = means[column] / n, 0.0
        for at in range(len(y) if mean or not classes else 0):
            deviation = ((1.0 if y[at] == column else 0.0) if classes else y[at]) - mean
            squares += weights[at] * deviation * deviation
        means[column], variances[column] = mean, squares / n
    return n


@inlined
def _add(sums: Floats, y: float, weight: float, classes: int) -> None:
    if classes:
        sums[np.uint32(y)] += weight
    else:
        sums[0] += y * weight


@kernel
def score_cuts(
    keys: Floats,
    order: Integers,
    y: Floats,
    weights: Floats,
    classes: int,
    moments: Floats,
    n: float,
    least: float,
    most: float,
    quadratic: bool,
    scores: Floats,
) -> None:
    """Score the cut after each row, in the `order` of rising `keys`.

    The scores start as zeros, and stay so where the next key is the same, or where the weight on
    the left is not from `least` to `most`.
    """
    means, variances, sums = moments[MEAN], moments[VARIANCE], moments[LEFT_SUM]
    for column in range(len(sums)):
        sums[column] = 0.0
    left = 0.0
    for place in range(len(order) - 1):
        at = np.uintp(order[place])
        left += weights[at]
        _add(sums, y[at], weights[at], classes)
        if left < least or left > most or keys[at] == keys[np.uintp(order[place + 1])]:
            continue
        score = 0.0
        for column in range(len(sums)):
            excess, v = sums[column] - left * means[column], variances[column]
            if v > 0 and quadratic:
                score += excess * excess / (means[column] if classes else v)
            elif v > 0:
                variance = n / (n - 1) * left * v - 1 / (n - 1) * left * left * v
                score = max(score, abs(excess) / math.sqrt(variance))
        scores[at] = score / (left * (n - left)) if quadratic else score
