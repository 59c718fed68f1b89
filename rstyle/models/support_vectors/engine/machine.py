"""A trained machine as arrays."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.decisions import count_votes
from rstyle.models.support_vectors.kernels.functions import KernelFunction
from rstyle.models.support_vectors.solver.layouts import Predictors


@dataclass(frozen=True, eq=False)
class Machine:
    """Support vectors and their coefficients, in R's layout.

    There is one decision function for each pair of classes, in the order (0, 1), (0, 2), ...,
    (1, 2), ...; regression and one-class machines have a single one, and no classes.

    Attributes:
        function: The kernel.
        classes: The classes' codes, in the order of their first appearance.
        counts: How many support vectors each of those has.
        index: The training rows, from 0, that are support vectors, class by class.
        vectors: Those rows.
        coefs: For each support vector, its coefficient against each of the other classes.
        rho: What each decision function subtracts.
    """

    function: KernelFunction
    classes: NDArray[np.intp]
    counts: list[int]
    index: NDArray[np.intp]
    vectors: Predictors
    coefs: NDArray[np.float64]
    rho: NDArray[np.float64]

    def runs(self) -> list[tuple[int, int, int]]:
        """Two for each decision function: a column of `coefs`, and a start and a stop in it."""
        if not self.counts:
            return [(0, 0, len(self.index)), (0, 0, 0)]
        spans = list(itertools.pairwise(itertools.accumulate(self.counts, initial=0)))
        pairs = itertools.combinations(range(len(spans)), 2)
        return [run for i, j in pairs for run in ((j - 1, *spans[i]), (i, *spans[j]))]

    def weights(self) -> NDArray[np.float64]:
        """For a linear kernel, each decision function's weights on the columns."""
        by_run = [
            _weighted_sum(self.coefs[start:stop, column], self.vectors[start:stop])
            for column, start, stop in self.runs()
        ]
        weights: NDArray[np.float64] = np.add(by_run[0::2], by_run[1::2])
        return weights

    def vote(self, decisions: NDArray[np.float64]) -> NDArray[np.intp]:
        """The code of the class that wins the most pairs. The earliest wins a tie."""
        votes = np.zeros((len(self.classes), decisions.shape[1]), dtype=np.int64)
        count_votes(np.ascontiguousarray(decisions), votes)
        winners: NDArray[np.intp] = self.classes[votes.argmax(axis=0)]
        return winners


def _weighted_sum(weights: NDArray[np.float64], rows: Predictors) -> NDArray[np.float64]:
    # Unlike a dense matrix product, this gives the same bits on every CPU.
    is_dense = isinstance(rows, np.ndarray)
    return np.asarray((weights[:, None] * rows).sum(axis=0) if is_dense else weights @ rows)
