"""Importance by permutation: what the trees lose out of bag when a variable is shuffled."""

import numpy as np

from rstyle.kernels.records import Floats
from rstyle.models.forests.engine.problem import Problem
from rstyle.models.forests.kernels.assessment import permute_variables
from rstyle.models.forests.kernels.records import Batch
from rstyle.runtime.jobs import Job

_DESCENTS_PER_STEP = 5_000_000


class Permutations:
    """The losses of the trees so far.

    Attributes:
        local: For each variable, each row's own losses in all the trees, if they are wanted.
        lacked_rows: Whether some tree drew every row, and so could lose nothing.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._x, self._y = problem.x[problem.tested :], problem.y[problem.tested :]
        variables = len(problem.levels)
        self.local = np.zeros((variables if problem.measures_rows else 0, problem.rows))
        self.lacked_rows = False
        self._sums, self._squares = np.zeros((2, variables, problem.classes + 1))
        self._members = np.ones((problem.rows, problem.classes + 1))
        self._members[:, :-1] = self._y[:, None] == np.arange(problem.classes)

    def measure(self, batch: Batch) -> Job[None]:
        """Take in the trees of a batch."""
        problem, trees = self._problem, len(batch.inbag)
        shuffles, changes = problem.rules.shuffles, np.zeros((trees, *self._sums.shape))
        lists = np.empty((3, problem.rows + 1), np.uint32)
        room = (np.empty_like(self._x), lists, np.empty(problem.rows), changes, self.local)
        step = max(_DESCENTS_PER_STEP // (self._x.size * shuffles), 1)
        for first in range(0, trees, step):
            last = min(first + step, trees)
            permute_variables(batch, first, last, problem.levels, self._x, self._y, shuffles, *room)
            yield 0
        out_of_bag = np.einsum("tr,rk->tk", batch.inbag == 0, self._members)
        self.lacked_rows |= not out_of_bag[:, -1].all()
        changes /= np.maximum(out_of_bag, 1)[:, None, :]
        # A running sum adds the trees one by one, as R does.
        self._sums = np.concatenate([[self._sums], changes]).cumsum(axis=0)[-1]
        self._squares = np.concatenate([[self._squares], changes * changes]).cumsum(axis=0)[-1]

    def means_and_errors(self) -> tuple[Floats, Floats]:
        """Each variable's mean loss, by class and last in all rows; and its standard error."""
        ntree = self._problem.ntree
        means = self._sums / ntree
        with np.errstate(invalid="ignore"):
            return means, np.sqrt((self._squares / ntree - means * means) / ntree)
