"""Tests the predictors at a node, and ranks those that may split it."""

import math
from collections.abc import Iterator

import numpy as np

from rstyle.kernels.records import Integers, Records
from rstyle.models.conditional_trees.engine.problem import Problem, Rules, Sample
from rstyle.models.conditional_trees.kernels.association import TEST, run_tests
from rstyle.models.conditional_trees.kernels.criteria import (
    find_criteria,
    take_best,
    variance_by_rounding,
)
from rstyle.runtime.jobs import map_jobs
from rstyle.streams.generator import uniforms
from rstyle.streams.weighted import weighted_positions

# Each package takes a predictor for constant if its linear statistic has less variance than this.
LEAST_VARIANCE = {"party": 1e-10, "partykit": 2.0**-26}
_THREADED_CELLS = 500_000


class Selector:
    """Chooses the predictors for one tree's nodes."""

    def __init__(self, problem: Problem, rules: Rules) -> None:
        self._problem, self._rules = problem, rules
        self._is_partykit = rules.package == "partykit"
        self._all = np.arange(len(problem.x), dtype=np.int64)
        self._scratch = np.empty((problem.levels.max() + 2) * (problem.classes + 2))
        self._threshold = rules.mincriterion
        if self._is_partykit:
            self._threshold = math.log(rules.mincriterion) if rules.mincriterion else -math.inf

    def tested(self, sample: Sample) -> Records:
        """Each predictor's test, with its criterion."""
        rules, variables = self._rules, self._candidates()
        tests = self._run(variables, sample)
        least_weight = 0.0 if self._is_partykit else rules.minsplit
        if rules.testtype != "Bonferroni":
            power = int(rules.testtype == "Univariate")
        elif self._is_partykit:
            power = self._count_varying(variables, sample, tests) or 1
        else:
            power = int(np.count_nonzero(tests["weight"][variables] >= least_weight)) or 1
        find_criteria(tests, least_weight, power, self._is_partykit)
        return tests

    def ranked(self, tests: Records) -> Iterator[int]:
        """The predictors to try, best first."""
        for _ in range(self._rules.splittry):
            if (variable := take_best(tests, self._threshold, self._is_partykit)) < 0:
                return
            yield variable

    def _candidates(self) -> Integers:
        count, mtry = len(self._all), self._rules.mtry
        if mtry is not None and self._is_partykit:
            return weighted_positions(np.ones(count), min(mtry, count), replace=False)
        if mtry is None or mtry > count:
            return self._all
        pool, picked = list(range(count)), []
        for draw in uniforms(mtry).tolist():
            position = int(draw * len(pool))
            picked.append(pool[position])
            pool[position] = pool[-1]
            pool.pop()
        return np.array(picked, np.int64)

    def _run(self, variables: Integers, sample: Sample) -> Records:
        x, levels, _, _, classes = self._problem
        tests = np.zeros(len(x), TEST)
        blocks = min(len(sample.rows) * len(variables) // _THREADED_CELLS, len(variables))
        if blocks > 1:
            map_jobs(
                lambda some: run_tests(
                    x, levels, some, *sample, classes, self._scratch.copy(), tests
                ),
                np.array_split(variables, blocks),
                threaded=True,
            )
        else:
            run_tests(x, levels, variables, *sample, classes, self._scratch, tests)
        return tests

    def _count_varying(self, variables: Integers, sample: Sample, tests: Records) -> int:
        """How many tests partykit adjusts for: those whose variance, as it rounds, is enough."""
        problem, least = self._problem, LEAST_VARIANCE["partykit"]
        count = int(np.count_nonzero(tests["variance"] >= least))
        if 0 < count < len(variables):
            is_constant = (tests["freedom"] == 0) & (problem.levels == 0)
            for at in variables[is_constant[variables]].tolist():
                count += (
                    variance_by_rounding(problem.x[at], *sample, np.zeros(problem.classes)) >= least
                )
        return count
