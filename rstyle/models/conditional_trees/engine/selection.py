"""Tests the predictors at a node, and ranks those that may split it."""

from collections.abc import Iterator

import numpy as np

from rstyle.kernels.records import Floats, Integers, Records
from rstyle.models.conditional_trees.engine.problem import TIE, Problem, Rules, Sample
from rstyle.models.conditional_trees.kernels.association import TEST, run_tests
from rstyle.runtime.jobs import map_jobs
from rstyle.streams.generator import uniforms
from rstyle.streams.weighted import weighted_positions

# Each package takes a predictor for constant if its linear statistic has less variance than this.
LEAST_VARIANCE = {"party": 1e-10, "partykit": 2.0**-26}
_TIED_LOGARITHMS = 1.5e-154  # partykit's criteria tie when they are this close.
_THREADED_CELLS = 500_000


def tested(problem: Problem, rules: Rules, sample: Sample) -> tuple[Records, Floats]:
    """Each predictor's test, and its criterion, which in partykit is a logarithm."""
    from scipy.special import chdtrc

    variables = _candidates(len(problem.x), rules)
    tests = _run(problem, variables, sample)
    statistics, freedom = tests["statistic"], tests["freedom"]
    if rules.package == "party":
        enough = tests["weight"] >= rules.minsplit
        statistics *= enough
        count = np.count_nonzero(enough[variables])
    else:
        count = _count_varying(problem, variables, sample, tests)
    exponent = max(count, 1) if rules.testtype == "Bonferroni" else 1
    p = chdtrc(np.maximum(freedom, 1), statistics)
    is_statistic = rules.testtype == "Teststatistic"
    if rules.package == "party":
        return tests, statistics.copy() if is_statistic else (1 - p) ** exponent
    with np.errstate(divide="ignore"):
        return tests, np.log(statistics) if is_statistic else exponent * np.log1p(-p)


def ranked(tests: Records, criteria: Floats, rules: Rules) -> Iterator[int]:
    """The predictors to try, best first."""
    is_party = rules.package == "party"
    threshold = rules.mincriterion
    if not is_party:
        threshold = np.log(threshold) if threshold > 0 else -np.inf
    left = (criteria > threshold).nonzero()[0].tolist()
    if not left:
        return
    values, statistics = criteria.tolist(), tests["statistic"].tolist()
    freedom = tests["freedom"].tolist()
    for _ in range(min(rules.splittry, len(left))):
        least = max(values[at] for at in left) - (0 if is_party else _TIED_LOGARITHMS)
        best = max((at for at in left if values[at] >= least), key=statistics.__getitem__)
        tied = [
            at
            for at in left
            if abs(statistics[at] - statistics[best]) <= TIE * statistics[best]
            and (values[at] >= least or freedom[at] == freedom[best])
        ]
        left.remove(winner := tied[0 if is_party else -1])
        yield winner


def _candidates(count: int, rules: Rules) -> Integers:
    if rules.mtry is not None and rules.package == "partykit":
        return weighted_positions(np.ones(count), min(rules.mtry, count), replace=False)
    if rules.mtry is None or rules.mtry > count:
        return np.arange(count, dtype=np.int64)
    pool, picked = list(range(count)), []
    for draw in uniforms(rules.mtry).tolist():
        position = int(draw * len(pool))
        picked.append(pool[position])
        pool[position] = pool[-1]
        pool.pop()
    return np.array(picked, np.int64)


def _run(problem: Problem, variables: Integers, sample: Sample) -> Records:
    tests = np.zeros(len(problem.x), TEST)
    room = (int(problem.levels.max()) + 2) * (problem.classes + 2)

    def run(some: Integers) -> None:
        run_tests(problem.x, problem.levels, some, *sample, problem.classes, np.empty(room), tests)

    blocks = min(len(sample.rows) * len(variables) // _THREADED_CELLS, len(variables))
    if blocks > 1:
        map_jobs(run, np.array_split(variables, blocks), threaded=True)
    else:
        run(variables)
    return tests


def _count_varying(problem: Problem, variables: Integers, sample: Sample, tests: Records) -> int:
    """How many tests partykit adjusts for: those whose variance, as it rounds, is not too small."""
    least = LEAST_VARIANCE["partykit"]
    count = int(np.count_nonzero(tests["variance"] >= least))
    constant = variables[(tests["freedom"][variables] == 0) & (problem.levels[variables] == 0)]
    for variable in constant.tolist() if count else ():
        values = problem.x[variable].take(sample.rows)
        known = (np.abs(values) > 0).nonzero()[0]
        if len(known) > 1:
            count += _variance_by_rounding(values[known], sample.where(known), problem) >= least
    return count


def _variance_by_rounding(x: Floats, sample: Sample, problem: Problem) -> float:
    """What is left of two terms that should cancel, for a constant `x`."""
    y, weights = sample.y, sample.weights
    n, total, squares = (
        float(each.cumsum()[-1]) for each in (weights, weights * x, weights * x * x)
    )
    if n <= 1:
        return 0.0
    if problem.classes:
        shares = np.bincount(y.astype(np.intp), weights) / n
        v = shares * (1 - shares)
    else:
        deviations = y - (weights * y).cumsum()[-1] / n
        v = (weights * deviations * deviations).cumsum()[-1:] / n
    return float((n / (n - 1) * v * squares - 1 / (n - 1) * v * total * total).max())
