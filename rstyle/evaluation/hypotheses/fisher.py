"""Fisher's exact test, among all the tables that have the same totals."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rstyle.base.families import special
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.counts import table_of
from rstyle.evaluation.hypotheses.proportions import exact_p_value
from rstyle.evaluation.hypotheses.result import HypothesisTest, interval, named
from rstyle.evaluation.hypotheses.roots import root_between
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.errors import Floats
from rstyle.runtime.limits import EXACT_TABLES, TABLE_CELLS

_METHOD = "Fisher's Exact Test for Count Data"
_EPSILON = float(np.finfo(float).eps)


@declare("stats", quotes=True, ignores=("workspace",))
def fisher_test(
    x: Any, y: Any = None, *, alternative: str = "two.sided", conf_level: float = 0.95
) -> HypothesisTest:
    """Test exactly whether two classifications are independent.

    Args:
        x: A two-way table, or with `y` a vector of classes.
        y: A second vector of classes. Pairs with a missing value are left out.
        alternative: For a table of 2 by 2, what is suspected of its odds ratio, as in `t_test`.
        conf_level: The level of that ratio's confidence interval.

    Examples:
        >>> round(fisher_test(matrix(c(3, 1, 1, 3), 2)).p_value, 4)
        0.4857
    """
    table, name = table_of("fisher_test", x, y, drop_unused=False)
    return exact_test(table.cells.floats(), Tails.of(alternative, conf_level), name)


def exact_test(counts: Floats, tails: Tails, name: str) -> HypothesisTest:
    """Fisher's test of a table of counts, whose data were typed as `name`."""
    if counts.ndim != 2 or min(counts.shape) < 2 or (counts % 1).any():
        raise ValueError("x must have whole counts, in at least 2 rows and 2 columns")
    if counts.size == 4:
        fields = _of_odds_ratio(counts, tails)
    else:
        fields = {"p_value": _chance_of_rarer(counts.astype(int))}
    return HypothesisTest(**fields, alternative=tails.alternative, method=_METHOD, data_name=name)


def _of_odds_ratio(counts: Floats, tails: Tails) -> dict[str, Any]:
    (a, b), (c, d) = counts
    TABLE_CELLS.check(min(a, d) + min(b, c), "the distribution", "use chisq_test")
    shifts, found = np.arange(-min(a, d), min(b, c) + 1), int(min(a, d))
    logs = -special.gammaln(np.array([a + shifts, b - shifts, c - shifts, d + shifts]) + 1).sum(0)

    def chances(odds: float) -> Floats:
        if not odds:
            return np.where(shifts == shifts[0], 1.0, 0.0)
        return np.asarray(special.softmax(logs + math.log(odds) * shifts))

    def odds_where(rising: Callable[[Floats], float]) -> float:
        """The odds ratio at which a function of the chances is 0."""
        if not (at_one := rising(chances(1))):
            return 1
        root = functools.partial(root_between, high=1, tolerance=_EPSILON**0.25)
        if at_one > 0:
            return root(lambda odds: rising(chances(odds)), 0)
        return 1 / root(lambda inverse: rising(chances(1 / inverse)), _EPSILON)

    risk, is_least, is_most = (1 - tails.level) / tails.sides, not found, not shifts[-1]
    low = 0 if is_least else odds_where(lambda p: p[found:].sum() - risk)
    high = math.inf if is_most else odds_where(lambda p: risk - p[: found + 1].sum())
    estimate = 0 if is_least else math.inf if is_most else odds_where(lambda p: float(p @ shifts))
    low, high = tails.ends(low, high)
    return {
        "p_value": exact_p_value(chances(1), found, tails),
        "conf_int": interval(max(low, 0), high, tails.level),
        "estimate": named("odds ratio", estimate),
        "null_value": named("odds ratio", 1),
    }


def _chance_of_rarer(counts: Any) -> float:
    """The chance of a table that is at most as likely, found by filling a column at a time.

    A table's chance is in proportion to the ways of dealing each column's cases to its rows.
    """
    counts = counts.T if len(counts) > counts.shape[1] else counts
    rows, work = tuple(sorted(counts.sum(axis=1).tolist())), 0
    # For what the rows still lack: how many partial tables have each number of ways.
    partial: dict[tuple[int, ...], dict[int, int]] = {rows: {1: 1}}
    for total in counts.sum(axis=0).tolist():
        extended: dict[tuple[int, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for lacking, tables in partial.items():
            for column in _columns(total, lacking):
                EXACT_TABLES.check(work := work + len(tables), "the test", "use chisq_test")
                rest = tuple(sorted(left - n for left, n in zip(lacking, column, strict=True)))
                factor = _ways(column)
                for ways, count in tables.items():
                    extended[rest][ways * factor] += count
        partial = extended
    [tables] = partial.values()
    observed = math.prod(map(_ways, map(tuple, counts.T.tolist())))
    return sum(ways * n for ways, n in tables.items() if ways <= observed) / _ways(rows)


def _columns(total: int, lacking: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Each way to share a total among rows that can take no more than they lack."""
    first, others = lacking[0], lacking[1:]
    for count in range(max(0, total - sum(others)), min(first, total) + 1):
        for rest in _columns(total - count, others) if others else [()]:
            yield count, *rest


def _ways(counts: tuple[int, ...]) -> int:
    return math.prod(map(math.comb, itertools.accumulate(counts), counts))
