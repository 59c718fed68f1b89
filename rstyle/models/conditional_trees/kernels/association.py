"""Tests each predictor's independence of the response.

The quadratic statistic of Hothorn, Hornik and Zeileis (2006) is n - 1 times a share of variation:
the squared correlation of two numbers, the between-group share of a number's sum of squares, or
for two factors Pearson's chi-squared over n. So no matrix needs inverting.
"""

import math

import numpy as np

from rstyle.kernels.records import Floats, Integers, Record, Records, record
from rstyle.runtime.jit import inlined, kernel

# `weight` is that of the rows where the predictor is known. `freedom` is 0 if it or the response is
# constant there. `variance` is the largest of the linear statistic, which has the data's units.
TEST = record(
    weight=np.float64,
    statistic=np.float64,
    freedom=np.float64,
    variance=np.float64,
    criterion=np.float64,
    tried=np.bool_,
)

_NOISE = 1e-28  # A variance below this share of the squared values comes from their last bits.


@kernel
def run_tests(
    x: Floats,
    levels: Integers,
    variables: Integers,
    rows: Integers,
    y: Floats,
    weights: Floats,
    classes: int,
    scratch: Floats,
    tests: Records,
) -> None:
    """Fill in the `tests` of some variables, which start as zeros.

    `y` and `weights` are those of the `rows`. `levels` and `classes` are 0 for a number. `scratch`
    has room for a table of levels by classes, with its margins.
    """
    for variable in variables:
        column, test, count = x[variable], tests[variable], levels[variable]
        if count and classes:
            _two_factors(column, rows, y, weights, count, classes, scratch, test)
        elif count or classes:
            _factor_and_number(column, rows, y, weights, count + classes, count > 0, scratch, test)
        else:
            _two_numbers(column, rows, y, weights, test)


@inlined
def _first_known(column: Floats, rows: Integers) -> int:
    """Sums are taken about this row's values, so that a constant's are exactly 0."""
    at = 0
    while at < len(rows) - 1 and math.isnan(column[rows[at]]):
        at += 1
    return at


@inlined
def _sum_of_squares(squares: float, total: float, weight: float, origin: float) -> float:
    about_mean = squares - total * total / weight
    return about_mean if about_mean > _NOISE * weight * origin * origin else 0.0


@inlined
def _describe_groups(sizes: Floats, weight: float) -> tuple[int, float]:
    """The degrees of freedom of a factor, and the largest sum of squares of its indicators."""
    present, largest = 0, 0.0
    for size in sizes:
        present += size > 0
        largest = max(largest, size * (weight - size) / weight)
    return max(present - 1, 0), largest


@inlined
def _finish(test: Record, weight: float, share: float, freedom: int, spreads: float) -> None:
    test.weight = weight
    if freedom > 0 and spreads > 0 and weight > 1:
        test.statistic, test.freedom = (weight - 1) * max(share, 0.0), freedom
        test.variance = spreads / (weight - 1)


@inlined
def _two_numbers(column: Floats, rows: Integers, y: Floats, weights: Floats, test: Record) -> None:
    first = _first_known(column, rows)
    x_origin, y_origin = column[rows[first]], y[first]
    n = x_sum = y_sum = x_squares = y_squares = products = 0.0
    for at in range(len(rows)):
        a, b, weight = column[np.uintp(rows[at])] - x_origin, y[at] - y_origin, weights[at]
        if not math.isnan(a):
            n += weight
            x_sum += weight * a
            y_sum += weight * b
            x_squares += weight * a * a
            y_squares += weight * b * b
            products += weight * a * b
    if n > 0:
        spreads = _sum_of_squares(x_squares, x_sum, n, x_origin)
        spreads *= _sum_of_squares(y_squares, y_sum, n, y_origin)
        cross = products - x_sum * y_sum / n
        _finish(test, n, cross * cross / spreads if spreads > 0 else 0.0, 1, spreads)


@inlined
def _factor_and_number(
    column: Floats,
    rows: Integers,
    y: Floats,
    weights: Floats,
    groups: int,
    x_is_factor: bool,
    scratch: Floats,
    test: Record,
) -> None:
    sizes, sums = scratch[:groups], scratch[groups : 2 * groups]
    for group in range(groups):
        sizes[group] = sums[group] = 0.0
    first = _first_known(column, rows)
    origin = y[first] if x_is_factor else column[rows[first]]
    n = total = squares = 0.0
    for at in range(len(rows)):
        value, weight = column[np.uintp(rows[at])], weights[at]
        if not math.isnan(value):
            code = np.uint32(value if x_is_factor else y[at])
            number = (y[at] if x_is_factor else value) - origin
            sizes[code] += weight
            sums[code] += weight * number
            n += weight
            total += weight * number
            squares += weight * number * number
    if n > 0:
        between = 0.0
        for group in range(groups):
            if sizes[group] > 0:
                excess = sums[group] - sizes[group] * total / n
                between += excess * excess / sizes[group]
        spread = _sum_of_squares(squares, total, n, origin)
        freedom, largest = _describe_groups(sizes, n)
        _finish(test, n, between / spread if spread > 0 else 0.0, freedom, spread * largest)


@inlined
def _two_factors(
    column: Floats,
    rows: Integers,
    y: Floats,
    weights: Floats,
    levels: int,
    classes: int,
    scratch: Floats,
    test: Record,
) -> None:
    margins = levels + classes
    by_level, by_class, table = scratch[:levels], scratch[levels:margins], scratch[margins:]
    for cell in range(margins + levels * classes):
        scratch[cell] = 0.0
    for at in range(len(rows)):
        value = column[np.uintp(rows[at])]
        if not math.isnan(value):
            table[np.uintp(int(value) * classes + int(y[at]))] += weights[at]
    n = 0.0
    for level in range(levels):
        for code in range(classes):
            by_level[level] += table[level * classes + code]
            by_class[code] += table[level * classes + code]
        n += by_level[level]
    if n > 0:
        pearson = 0.0
        for level in range(levels):
            for code in range(classes):
                expected = by_level[level] * by_class[code] / n
                if expected > 0:
                    excess = table[level * classes + code] - expected
                    pearson += excess * excess / expected
        x_freedom, x_spread = _describe_groups(by_level, n)
        y_freedom, y_spread = _describe_groups(by_class, n)
        _finish(test, n, pearson / n, x_freedom * y_freedom, x_spread * y_spread)
