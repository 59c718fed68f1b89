"""Turns the tests of a node's predictors into criteria, and picks the best."""

import math

from rstyle.kernels.records import Floats, Integers, Records
from rstyle.runtime.jit import inlined, kernel

TIE = 1e-12  # Statistics within this share of each other differ only by rounding.
_TIED_LOGARITHMS = 1.5e-154  # partykit's criteria tie when they are this close.


@inlined
def _upper_tail(statistic: float, freedom: float) -> float:
    """The chi-squared p-value, which for whole degrees of freedom is a finite sum."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    p = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    power = freedom / 2 - 1
    while power >= 0:
        p += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
        power -= 1
    return min(p, 1.0)


@kernel
def find_criteria(tests: Records, least_weight: float, power: int, logarithms: bool) -> None:
    """Give each test (1 - p) to the `power`, or if that is 0 its statistic, or else the logarithm.

    A predictor that is known in less than `least_weight` counts as constant.
    """
    for at in range(len(tests)):
        test = tests[at]
        if test.weight < least_weight:
            test.statistic = 0.0
        if power:
            p = _upper_tail(test.statistic, test.freedom)
            log = math.log1p(-p) if p < 1 else -math.inf
            test.criterion = power * log if logarithms else (1 - p) ** float(power)
        elif logarithms:
            test.criterion = math.log(test.statistic) if test.statistic > 0 else -math.inf
        else:
            test.criterion = test.statistic


@kernel
def take_best(tests: Records, threshold: float, logarithms: bool) -> int:
    """Mark as tried, and return, the best other predictor above the threshold. -1 if there is none.

    Equal criteria go to the larger statistic, and then to party's first or partykit's last column.
    """
    least = threshold
    for at in range(len(tests)):
        if not tests[at].tried:
            least = max(least, tests[at].criterion)
    if least == threshold:
        return -1
    least -= _TIED_LOGARITHMS * logarithms
    statistic = freedom = 0.0
    for at in range(len(tests)):
        test = tests[at]
        if not test.tried and test.criterion >= least and test.statistic > statistic:
            statistic, freedom = test.statistic, test.freedom
    winner = -1
    for at in range(len(tests)):
        test = tests[at]
        is_level = not test.tried and (test.criterion >= least or test.freedom == freedom)
        is_tied = is_level and abs(test.statistic - statistic) <= TIE * statistic
        if is_tied and (logarithms or winner < 0):
            winner = at
    tests[winner].tried = True
    return winner


@kernel
def variance_by_rounding(
    column: Floats, rows: Integers, y: Floats, weights: Floats, shares: Floats
) -> float:
    """What partykit finds for a constant predictor's variance, from two terms that should cancel.

    `shares` has a zero for each class, and is empty in regression.
    """
    n = total = squares = y_total = 0.0
    for at in range(len(rows)):
        value, weight = column[rows[at]], weights[at]
        if not math.isnan(value):
            n += weight
            total += weight * value
            squares += weight * value * value
            y_total += weight * y[at]
            if len(shares):
                shares[int(y[at])] += weight
    largest = y_squares = 0.0
    if n <= 1:
        return largest
    for at in range(0 if len(shares) else len(rows)):
        if not math.isnan(column[rows[at]]):
            y_squares += weights[at] * (y[at] - y_total / n) * (y[at] - y_total / n)
    for code in range(max(len(shares), 1)):
        v = shares[code] / n * (1 - shares[code] / n) if len(shares) else y_squares / n
        largest = max(largest, n / (n - 1) * v * squares - 1 / (n - 1) * v * total * total)
    return largest
