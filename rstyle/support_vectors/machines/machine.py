"""A trained machine as arrays, and its decision values."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.support_vectors.kernels.expansion import Expansion, add_expansion
from rstyle.support_vectors.kernels.functions import LINEAR, RADIAL, KernelFunction
from rstyle.support_vectors.kernels.lanes import WIDTH
from rstyle.support_vectors.solver.matrix import as_tiles, padded, row_cost

# A quick decision value is within this of R's, relative to the size that its terms can have.
_QUICK_ERROR = 1e-13
_FEWEST_VECTORS_TO_COLLAPSE = 128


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
        converged: False if the solver reached its limit on steps.
    """

    function: KernelFunction
    classes: NDArray[np.intp]
    counts: NDArray[np.intp]
    index: NDArray[np.intp]
    vectors: NDArray[np.float64]
    coefs: NDArray[np.float64]
    rho: NDArray[np.float64]
    converged: bool = True

    @property
    def cost_per_row(self) -> int:
        """The work in one row's decision values, in the units of `row_cost`."""
        expansion = self._quick_expansion
        return row_cost(*expansion.points.shape) + 4 * len(expansion.weights)

    def decide(self, x: NDArray[np.float64], *, exact: bool = False) -> NDArray[np.float64]:
        """The decision values, with a row for each function and a column for each row of `x`.

        Unless `exact`, they may differ from R's in the last few bits, but never in sign.
        """
        if exact:
            return self._evaluate(self._expansion, x, exact=True)
        values = self._evaluate(self._quick_expansion, x, exact=False)
        if self._doubt is not None:
            size = np.abs(x).sum(axis=1) if self.function.kind == LINEAR else 1.0
            is_close = np.abs(values) <= self._doubt * size
            if is_close.any():
                rows = is_close.any(axis=0)
                values[:, rows] = self.decide(x[rows], exact=True)
        return values

    def vote(self, decisions: NDArray[np.float64]) -> NDArray[np.intp]:
        """The code of the class that wins the most pairs. The earliest wins a tie."""
        first_wins = (decisions > 0).view(np.int8)
        count = len(self.classes)
        if count == 2:
            return self.classes.take(1 - first_wins[0])
        votes = np.empty((count, decisions.shape[1]), dtype=np.int16)
        votes[:] = np.arange(count)[:, None]  # As if the later class won every pair.
        for first in range(count - 1):
            wins, first_wins = first_wins[: count - 1 - first], first_wins[count - 1 - first :]
            votes[first] += wins.sum(axis=0, dtype=np.int16)
            votes[first + 1 :] -= wins
        winners: NDArray[np.intp] = self.classes[votes.argmax(axis=0)]
        return winners

    def weights(self) -> NDArray[np.float64]:
        """For a linear kernel, each decision function's weights on the columns."""
        expansion = self._expansion
        point_of_term = np.repeat(np.arange(len(self.vectors)), np.diff(expansion.first_term))
        return np.column_stack(
            [
                np.bincount(
                    expansion.sum_of_term, expansion.weights * column[point_of_term], len(self.rho)
                )
                for column in self.vectors.T
            ]
        )

    def _evaluate(
        self, expansion: Expansion, x: NDArray[np.float64], exact: bool
    ) -> NDArray[np.float64]:
        rows, width = len(x), padded(len(x))
        points = np.zeros((width, x.shape[1]))
        points[:rows] = x
        sums = np.zeros((width // WIDTH, len(self.rho), WIDTH))
        add_expansion(expansion, as_tiles(points), exact, sums)
        return sums.transpose(1, 0, 2).reshape(-1, width)[:, :rows] - self.rho[:, None]

    @functools.cached_property
    def _expansion(self) -> Expansion:
        vector, opponent = np.nonzero(self.coefs)
        if len(self.classes) > 2:
            own = np.repeat(np.arange(len(self.classes)), self.counts)[vector]
            pair = _pair_against(len(self.classes))[own, opponent]
        else:
            pair = np.zeros(len(vector), dtype=np.int64)
        first_term = vector.searchsorted(np.arange(len(self.vectors) + 1))
        # A model that was memory-mapped is read-only, which would be a second signature.
        vectors = np.require(self.vectors, requirements=["C", "W"])
        return Expansion(self.function, vectors, first_term, pair, self.coefs[vector, opponent])

    @functools.cached_property
    def _quick_expansion(self) -> Expansion:
        """The expansion, or for a large linear machine its weights in the place of its vectors."""
        pairs = len(self.rho)
        if self.function.kind != LINEAR or len(self.vectors) < _FEWEST_VECTORS_TO_COLLAPSE + pairs:
            return self._expansion
        each = np.arange(pairs + 1)
        return Expansion(self.function, self.weights(), each, each[:-1], np.ones(pairs))

    @functools.cached_property
    def _doubt(self) -> NDArray[Any] | None:
        """How far each quick decision value can be from R's, or None if they are exact."""
        expansion = self._expansion
        if self.function.kind >= RADIAL:
            largest_term = 1.0
        elif self._quick_expansion is not expansion:
            largest_term = np.abs(self.vectors).max()
        else:
            return None
        total_weight = np.bincount(expansion.sum_of_term, np.abs(expansion.weights), len(self.rho))
        return total_weight[:, None] * (_QUICK_ERROR * largest_term)


@functools.lru_cache(maxsize=8)
def _pair_against(count: int) -> NDArray[np.int64]:
    """For each class, the number of its pair with each of the other classes."""
    first, second = np.triu_indices(count, 1)
    pairs = np.empty((count, count - 1), dtype=np.int64)
    pairs[first, second - 1] = pairs[second, first] = np.arange(len(first))
    return pairs
