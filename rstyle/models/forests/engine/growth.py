"""Grows a forest in batches of trees, and assesses each batch while the next one grows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers
from rstyle.models.forests.engine import workspace
from rstyle.models.forests.engine.permutations import Permutations
from rstyle.models.forests.engine.problem import Problem
from rstyle.models.forests.engine.trees import Trees
from rstyle.models.forests.kernels.assessment import update_means
from rstyle.models.forests.kernels.class_trees import MOST_SAMPLES_OF_ONE_CLASS, grow_class_trees
from rstyle.models.forests.kernels.records import NO_SPLIT, ONE_CLASS, UNFINISHED, Ballots, Batch
from rstyle.models.forests.kernels.regression_trees import grow_regression_trees
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.streams.generator import held

_ROWS_PER_BATCH = 100_000
_VISITS_PER_STEP = 10_000_000
_FAILURES = {
    ONE_CLASS: f"{MOST_SAMPLES_OF_ONE_CLASS} samples in a row held only one class: raise sampsize, "
    "or give it a size for each class",
    NO_SPLIT: "no predictor can split the rows: they are all constant, or nearly so",
}


@dataclass(frozen=True, eq=False)
class Growth:
    """What a forest showed as it grew. Any test rows come before the training rows.

    Attributes:
        trees: The trees, if they were kept.
        inbag: For each tree how often each training row was drawn, if that was kept.
        times: How many trees predicted each row.
        predicted: Their mean prediction, or the class that they elected.
        votes: Each row's votes for each class.
        errors: After each tree, for the test rows and for the others: the mean squared error, or
            the error rate in all rows and then in each class.
        gains: The impurity that each variable's splits removed, in all the trees.
        permutations: What shuffling each variable lost, if that was measured.
    """

    trees: Trees | None
    inbag: NDArray[np.int32] | None
    times: NDArray[np.int32]
    predicted: Floats
    votes: NDArray[np.int32]
    errors: Floats
    gains: Floats
    permutations: Permutations | None


def grow_forest(problem: Problem, report: Callable[[int, Floats], None] | None = None) -> Growth:
    """Grow the trees from R's stream. `report` is told each batch's first tree and its errors."""
    grower = (_ClassGrower if problem.classes else _RegressionGrower)(problem)
    with held() as stream:
        twister = stream.twister()
        label = None if report else "randomForest"
        run_jobs([grower.grow_all(twister, report)], label=label, total=problem.ntree)
        stream.follow(twister)
    return grower.growth()


class _Grower:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.columns = problem, workspace.ranked_columns(problem)
        self.sampling = workspace.sampling_of(problem.sample)
        self.layout, self.search = workspace.empty_layout(problem), workspace.empty_search(problem)
        self.times = np.zeros(len(problem.x), np.int32)
        self.votes = np.zeros((len(problem.x), problem.classes), np.int32)
        self.errors = np.empty((problem.ntree, 2, problem.classes + 1))
        self.permutations = Permutations(problem) if problem.rules.shuffles else None
        self.parts: list[Trees] = []
        self.inbag = None
        if problem.keeps_inbag:
            self.inbag = np.empty((problem.ntree, problem.rows), np.int32)

    def grow(self, batch: Batch, twister: Integers, errors: Floats) -> Job[None]:
        """Fill the batch with trees."""
        raise NotImplementedError

    def score(self, batch: Batch, errors: Floats) -> None:
        """Fill in the grown batch's `errors`, unless `grow` did."""

    def predicted(self) -> Floats:
        """What the forest predicts for each row."""
        raise NotImplementedError

    def grow_all(
        self, twister: Integers, report: Callable[[int, Floats], None] | None
    ) -> Job[None]:
        problem = self.problem
        size = max(_ROWS_PER_BATCH // len(problem.x), 1)
        waiting: list[Job[None]] = []
        for first in range(0, problem.ntree, size):
            errors = self.errors[first : first + size]
            batch = workspace.empty_batch(problem, len(errors))
            run_jobs([self.grow(batch, twister, errors), *waiting], threaded=True)
            waiting = [self._assess(batch, first, errors, report)]
            yield len(errors)
        run_jobs(waiting)

    def _assess(
        self, batch: Batch, first: int, errors: Floats, report: Callable[[int, Floats], None] | None
    ) -> Job[None]:
        self.score(batch, errors)
        if report:
            report(first, errors)
        if self.permutations:
            yield from self.permutations.measure(batch)
        if self.inbag is not None:
            self.inbag[first : first + len(errors)] = batch.inbag
        if self.problem.keeps_trees:
            used = slice(batch.starts[-1])
            nodes, values = batch.nodes[used].copy(), batch.values[used].copy()
            self.parts.append(Trees(nodes, values, batch.starts, self.problem.levels))

    def growth(self) -> Growth:
        return Growth(
            trees=Trees.joined(self.parts) if self.parts else None,
            inbag=self.inbag,
            times=self.times,
            predicted=self.predicted(),
            votes=self.votes,
            errors=self.errors,
            gains=self.layout.gains,
            permutations=self.permutations,
        )


class _ClassGrower(_Grower):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.classes, self.truth = workspace.classes_of(problem), problem.codes
        self.groups = self.truth.copy()
        self.groups[problem.tested :] += problem.classes
        self.winners, self.draws = np.zeros_like(self.truth), np.zeros_like(self.times)

    def grow(self, batch: Batch, twister: Integers, errors: Floats) -> Job[None]:
        problem = self.problem
        tallies = np.zeros((2, len(errors), 2 * problem.classes), np.int64)
        voters = (problem.x, self.groups, self.truth, problem.cutoff, self.votes, self.times)
        ballots = Ballots(*voters, self.winners, self.draws, tallies[0], tallies[1])
        inputs = (
            self.columns,
            self.classes,
            self.sampling,
            problem.rules,
            self.layout,
            self.search,
        )
        while (
            end := grow_class_trees(*inputs, ballots, batch, twister, _VISITS_PER_STEP)
        ) == UNFINISHED:
            yield 0
        if end in _FAILURES:
            raise ValueError(_FAILURES[end])
        wrong, counted = tallies.reshape(2, len(errors), 2, problem.classes)
        with np.errstate(invalid="ignore"):  # A class may have had no row out of bag yet.
            errors[:, :, 0], errors[:, :, 1:] = wrong.sum(2) / counted.sum(2), wrong / counted

    def predicted(self) -> Floats:
        return self.winners.astype(np.float64)


class _RegressionGrower(_Grower):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.means, self.drawn = np.zeros(len(problem.x)), np.empty(len(self.sampling.picks))
        self.rows, self.leaves = np.empty((2, len(problem.x) + 1), np.uint32)

    def grow(self, batch: Batch, twister: Integers, errors: Floats) -> Job[None]:
        y, rules = self.problem.y[self.problem.tested :], self.problem.rules
        inputs = (self.columns, y, self.sampling, rules, self.layout, self.search, self.drawn)
        while grow_regression_trees(*inputs, batch, twister, _VISITS_PER_STEP) == UNFINISHED:
            yield 0

    def score(self, batch: Batch, errors: Floats) -> None:
        problem = self.problem
        room = (self.rows, self.leaves, self.means, self.times, errors.reshape(-1, 2))
        update_means(batch, problem.levels, problem.x, problem.y, *room)

    def predicted(self) -> Floats:
        return self.means
