"""A trained machine as arrays, and its decision values."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import read_only
from rstyle.support_vectors.kernels.decisions import Expansion, count_votes, decide
from rstyle.support_vectors.kernels.functions import LINEAR, POLYNOMIAL, RADIAL, KernelFunction
from rstyle.support_vectors.kernels.lanes import WIDTH
from rstyle.support_vectors.solver.matrix import TOO_LARGE, padded, row_cost

# A quick decision value is within this of R's, relative to the size that its terms can have.
_QUICK_ERROR = 1e-12
_LARGEST_REACH = 50  # gamma times a squared length, up to which that holds for `_with_norms`.
_FEWEST_VECTORS_FOR_SHORTCUTS = 128
_NO_NORMS = np.zeros(0)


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
    vectors: NDArray[np.float64]
    coefs: NDArray[np.float64]
    rho: NDArray[np.float64]

    def runs(self) -> list[tuple[int, int, int]]:
        """Two for each decision function: a column of `coefs`, and a start and a stop in it."""
        if not self.counts:
            return [(0, 0, len(self.vectors)), (0, 0, 0)]
        spans = list(itertools.pairwise(itertools.accumulate(self.counts, initial=0)))
        pairs = itertools.combinations(range(len(spans)), 2)
        return [run for i, j in pairs for run in ((j - 1, *spans[i]), (i, *spans[j]))]

    def weights(self) -> NDArray[np.float64]:
        """For a linear kernel, each decision function's weights on the columns."""
        # Unlike a matrix product, this gives the same bits on every CPU.
        by_run = [
            (self.coefs[start:stop, column, None] * self.vectors[start:stop]).sum(axis=0)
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


class Evaluator:
    """Computes a machine's decision values."""

    def __init__(self, machine: Machine) -> None:
        kind = machine.function.kind
        self._exact = self._quick = Expansion(
            machine.function,
            read_only(machine.vectors, np.float64),
            _NO_NORMS,
            read_only(machine.coefs.T, np.float64),
            np.array(machine.runs(), dtype=np.int64),
            read_only(machine.rho, np.float64),
        )
        is_large = len(machine.vectors) >= _FEWEST_VECTORS_FOR_SHORTCUTS + len(machine.rho)
        if is_large and kind == RADIAL:
            self._quick = _with_norms(self._exact)
        elif is_large and kind == LINEAR:
            self._quick = _collapsed(self._exact, machine.weights())
        self._can_overflow = kind == POLYNOMIAL and bool(np.isfinite(machine.rho).all())
        is_exact = kind == POLYNOMIAL or (kind == LINEAR and not is_large)
        self._doubt = 0.0 if is_exact else _QUICK_ERROR * float(np.abs(machine.coefs).sum())
        if is_large and kind == LINEAR:
            self._doubt *= np.abs(machine.vectors).max()

    @property
    def cost_per_row(self) -> int:
        """The work in one row's decision values, in the units of `row_cost`."""
        return row_cost(*self._quick.points.shape) + self._quick.coefs.size

    def __call__(self, x: NDArray[np.float64], *, exact: bool = False) -> NDArray[np.float64]:
        """The decision values, with a row for each function and a column for each row of `x`.

        Unless `exact`, they may differ from R's in the last few bits, but never in sign.
        """
        decisions = _evaluate(self._exact if exact else self._quick, x, exact)
        if self._can_overflow and not np.isfinite(decisions).all():
            raise ValueError(TOO_LARGE)
        if self._doubt and not exact:
            size = np.abs(x).sum(axis=1) if self._exact.function.kind == LINEAR else 1.0
            is_close = np.abs(decisions) <= self._doubt * size
            if np.count_nonzero(is_close):
                rows = is_close.any(axis=0)
                decisions[:, rows] = self(x[rows], exact=True)
        return decisions


def _with_norms(radial: Expansion) -> Expansion:
    """Distances from dot products take half the work, but cancel if points are far from 0."""
    with np.errstate(over="ignore"):
        norms = (radial.points * radial.points).sum(axis=1)
    is_near = radial.function.gamma * float(norms.max()) <= _LARGEST_REACH
    return radial._replace(norms=norms) if is_near else radial


def _collapsed(linear: Expansion, weights: NDArray[np.float64]) -> Expansion:
    """A linear function is the kernel's value at a single point: its weights."""
    runs = np.zeros_like(linear.runs)
    runs[0::2, 1:] = np.arange(len(weights))[:, None] + (0, 1)
    ones = read_only(np.ones((1, len(weights))), np.float64)
    return linear._replace(points=read_only(weights, np.float64), coefs=ones, runs=runs)


def _evaluate(expansion: Expansion, x: NDArray[np.float64], exact: bool) -> NDArray[np.float64]:
    decisions = np.empty((len(expansion.rho), padded(len(x))))
    tile, values = np.empty(x.shape[1] * WIDTH), np.empty(len(expansion.points) * WIDTH)
    decide(expansion, x, exact, tile, values, decisions)
    return decisions[:, : len(x)]
