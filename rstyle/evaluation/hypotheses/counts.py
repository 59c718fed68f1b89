"""Pearson's and McNemar's chi-squared tests on tables of counts."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.families import CHI_SQUARED
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.result import HypothesisTest, defined, named
from rstyle.evaluation.hypotheses.samples import typed_names
from rstyle.evaluation.hypotheses.simulation import random_counts, random_tables
from rstyle.evaluation.metrics.errors import Floats
from rstyle.evaluation.pairs import crossed
from rstyle.formatting.numbers import format_number
from rstyle.formatting.undefined import NOT_A_NUMBER, with_undefined
from rstyle.runtime.arguments import one_flag, one_integer, shown
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import RArray, Vector, shaped
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of, numeric_array
from rstyle.values.numerics import sums
from rstyle.values.scalars import Integer

FEWEST_EXPECTED = 5  # With fewer in a cell, the statistic is not close to chi-squared.
_LONGEST_HEADING = 30
_SUM_TOLERANCE = 1.5e-8
_ALMOST = 1 - 2.0**-46  # A statistic that equals the observed one may be rounded to less.


class ChiSquared(NamedTuple):
    """A statistic, its degrees of freedom, and whether it is corrected for continuity."""

    statistic: float
    df: float
    is_corrected: bool = False

    @property
    def p_value(self) -> float:
        return defined(CHI_SQUARED.above(self.statistic, self.df))


@declare("stats", quotes=True, random=True)
def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HypothesisTest:
    """Test whether two classifications are independent, or whether counts fit given chances.

    The result also has the fields `observed`, `expected`, `residuals` and `stdres`.

    Args:
        x: A two-way table, a vector of counts, or with `y` a vector of classes.
        y: A second vector of classes. Pairs with a missing value are left out.
        correct: Apply Yates' correction for continuity to a table of 2 by 2.
        p: The chance of each of a vector of counts; by default they are equal.
        rescale_p: Divide `p` by its sum, which must otherwise be 1.
        simulate_p_value: Find the p-value among random counts with the same totals, which is better
            where few are expected.
        B: How many such counts to draw.

    Examples:
        >>> round(chisq_test(matrix(c(30, 10, 20, 40), 2)).p_value, 6)
        0.000105
    """
    observed, name = table_of("chisq_test", x, y, drop_unused=True)
    simulates = one_flag(simulate_p_value, "simulate_p_value")
    if observed.ndim != 2 or min(observed.shape) == 1:
        if y is not None:
            raise ValueError("x and y must each have at least 2 different values")
        observed = observed if observed.ndim == 1 else Vector.of(observed.cells.flat())
        test = goodness_test(observed, _chances(p, observed.size, rescale_p), name)
    else:
        test = independence_test(
            observed, name, correct=one_flag(correct, "correct") and not simulates
        )
    if simulates:
        return _simulated(test, one_integer(B, "B", at_least=1))
    warn_if_sparse(test)
    return test


def _simulated(test: HypothesisTest, times: int) -> HypothesisTest:
    observed, expected = test.observed.values, test.expected.values
    if (observed % 1).any() or not expected.all():
        raise ValueError("a simulated p-value needs whole counts, and no cell that expects none")
    counts = observed.astype(np.int64)
    if counts.ndim == 2:
        TABLE_CELLS.check(times * counts.size, "the simulation", "lower B")
        drawn = random_tables(counts.sum(axis=1), counts.sum(axis=0), times)
    else:
        TABLE_CELLS.check(times * int(counts.sum()), "the simulation", "lower B")
        drawn = random_counts(int(counts.sum()), expected, times)
    least = float(test.statistic) * _ALMOST
    extremes = sum(bool(((each - expected) ** 2 / expected).sum() >= least) for each in drawn)
    basis = f"(based on {format_number(float(times))} replicates)"
    method = f"{test.method} with simulated p-value\n\t {basis}"
    changes = {
        "parameter": named("df", math.nan),
        "p_value": (1 + extremes) / (1 + times),
        "method": method,
    }
    return HypothesisTest(**vars(test) | changes)


def independence_test(observed: RArray, name: str, *, correct: bool) -> HypothesisTest:
    """Pearson's test of a two-way table."""
    counts = observed.cells.floats()
    rows, columns, total = counts.sum(axis=1), counts.sum(axis=0), counts.sum()
    expected = np.outer(rows, columns) / total
    variances = expected * np.outer(1 - rows / total, 1 - columns / total)
    yates = min(0.5, np.abs(counts - expected).min()) if correct and counts.size == 4 else 0
    df = Integer((len(rows) - 1) * (len(columns) - 1))
    method = "Pearson's Chi-squared test" + " with Yates' continuity correction" * bool(yates)
    return _pearson(observed, expected, variances, yates, df, method, name)


def goodness_test(observed: RArray, chances: Floats, name: str) -> HypothesisTest:
    """Pearson's test of a vector of counts against their chances."""
    expected, method = observed.values.sum() * chances, "Chi-squared test for given probabilities"
    return _pearson(observed, expected, expected * (1 - chances), 0, len(chances) - 1, method, name)


def warn_if_sparse(test: HypothesisTest) -> None:
    """Give R's warning where a cell expects too few cases."""
    if test.expected.values.min() < FEWEST_EXPECTED:
        warn("Chi-squared approximation may be incorrect", RWarning)


@declare("stats", quotes=True)
def mcnemar_test(x: Any, y: Any = None, correct: bool = True) -> HypothesisTest:
    """Test whether two classifications of the same cases disagree as often one way as the other.

    Args:
        x: A square table, or with `y` a vector of classes, such as whether one model was right.
        y: A second vector of classes. Pairs with a missing value are left out.
        correct: Apply the correction for continuity to a table of 2 by 2.

    Examples:
        >>> round(mcnemar_test(matrix(c(80, 3, 12, 5), 2)).p_value, 4)
        0.0389
    """
    table, name = table_of("mcnemar_test", x, y, drop_unused=False)
    if table.ndim != 2 or not table.shape[0] == table.shape[1] > 1:
        raise ValueError(f"the table must be square, with at least 2 rows, not {shown(table)}")
    counts, rows, columns = table.cells.floats(), table.rownames or (), table.colnames or ()
    if rows != columns and len(set(rows)) == len(counts) and set(rows) == set(columns):
        differs_from_r("the rows and columns are matched by label; R matches them by position")
        counts = counts[:, [columns.index(label) for label in rows]]
    return mcnemar_result(symmetry_test(counts, correct=one_flag(correct, "correct")), name)


def symmetry_test(counts: Floats, *, correct: bool) -> ChiSquared:
    """McNemar's statistic of a square table, or for more than two classes Bowker's."""
    df, statistic = math.comb(len(counts), 2), 0.0
    is_corrected = correct and df == 1 and counts.item(0, 1) != counts.item(1, 0)
    for i, j in itertools.combinations(range(len(counts)), 2):
        one_way, other_way = counts.item(i, j), counts.item(j, i)
        if not one_way + other_way:
            return ChiSquared(NOT_A_NUMBER, df, is_corrected)
        statistic += (abs(one_way - other_way) - is_corrected) ** 2 / (one_way + other_way)
    return ChiSquared(statistic, df, is_corrected)


def mcnemar_result(test: ChiSquared, name: str) -> HypothesisTest:
    """A `symmetry_test` as R reports it."""
    return HypothesisTest(
        statistic=named("McNemar's chi-squared", test.statistic),
        parameter=named("df", test.df),
        p_value=test.p_value,
        method="McNemar's Chi-squared test" + " with continuity correction" * test.is_corrected,
        data_name=name,
    )


def counts_of(x: object) -> RArray:
    """A table that the user gave, checked."""
    table = numeric_array(x, "x")
    if not (table.values.size and 0 <= table.values.min() <= table.values.max() < np.inf):
        raise ValueError("x must hold counts, which are not negative, infinite or missing")
    if not table.values.any():
        raise ValueError("at least one count in x must be positive")
    return table


def table_of(function: str, x: Any, y: object, *, drop_unused: bool) -> tuple[RArray, str]:
    """The counts, and the data as they were typed."""
    names = typed_names(function)
    if y is None:
        return counts_of(x), names[0]
    if min(getattr(x, "shape", (1,))) > 1 and getattr(x, "ndim", 1) > 1:
        raise TypeError("y goes with a vector x, not with a table; name any other argument")
    first, second = (name if len(name) <= _LONGEST_HEADING else "" for name in names)
    return crossed(x, y, (first, second), drop_unused=drop_unused), " and ".join(names)


def _chances(p: object, count: int, rescale: bool) -> Floats:
    if count < 2:
        raise ValueError("x must have at least 2 counts")
    chances = np.full(count, 1 / count) if p is None else numbers_of(p, "p")
    if len(chances) != count or not (chances >= 0).all():
        raise ValueError(f"p must have {count} chances, none negative, not {shown(p)}")
    if abs((total := chances.sum()) - 1) <= _SUM_TOLERANCE:
        return chances
    if not one_flag(rescale, "rescale_p"):
        raise ValueError(f"p must sum to 1, not {total:g}; see rescale_p")
    return np.asarray(chances / total)


def _pearson(
    observed: RArray,
    expected: Floats,
    variances: Floats,
    yates: float,
    df: float,
    method: str,
    name: str,
) -> HypothesisTest:
    gaps = observed.values - expected
    with np.errstate(all="ignore"):
        statistic = defined(sums.total(((np.abs(gaps) - yates) ** 2 / expected).ravel("F")))
        residuals, stdres = (
            observed.with_cells(Cells(with_undefined(gaps / np.sqrt(scale)), "double"))
            for scale in (expected, variances)
        )
    headings = observed.headings if observed.ndim == 2 else None
    return HypothesisTest(
        statistic=named("X-squared", statistic),
        parameter=named("df", df),
        p_value=ChiSquared(statistic, df).p_value,
        method=method,
        data_name=name,
        observed=observed.copy(),
        expected=shaped(Cells(expected, "double"), observed.dimnames, headings),
        residuals=residuals,
        stdres=stdres,
    )
