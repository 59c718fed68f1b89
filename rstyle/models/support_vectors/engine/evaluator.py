"""A machine's decision values: quickly, and with R's bits wherever the last bits matter."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import WIDTH
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.kernels.decisions import Expansion, decide, decide_sparse
from rstyle.models.support_vectors.kernels.functions import LINEAR, POLYNOMIAL, RADIAL
from rstyle.models.support_vectors.solver.layouts import (
    Predictors,
    as_sparse,
    compressed,
    for_kernels,
    squared_lengths,
)
from rstyle.models.support_vectors.solver.matrix import TOO_LARGE, padded, row_cost
from rstyle.runtime.jit import read_only

# A quick decision value is within this of R's, relative to the size that its terms can have.
_QUICK_ERROR = 1e-12
_LARGEST_REACH = 50  # gamma times a squared length, up to which that holds for `_with_norms`.
# With coefficients that add up to more, the terms cancel so far that their last bits would show.
_LARGEST_QUICK_WEIGHT = 1e7
_FEWEST_VECTORS_FOR_SHORTCUTS = 128
_NO_NORMS = np.zeros(0)


class Evaluator:
    """Computes a machine's decision values.

    Unless `exact`, they may differ from R's in the last few bits, but never in sign.
    """

    def __init__(self, machine: Machine, *, exact: bool = False) -> None:
        kind, weight = machine.function.kind, float(np.abs(machine.coefs).sum())
        points, sparse = for_kernels(machine.vectors)
        self._whole = Expansion(
            machine.function,
            read_only(points, np.float64),
            _NO_NORMS,
            read_only(machine.coefs.T, np.float64),
            np.array(machine.runs(), dtype=np.int64).reshape(-1, 3),  # A fold may have one class.
            read_only(machine.rho, np.float64),
            sparse,
        )
        self._quick: Expansion | None = None
        self._doubt = _QUICK_ERROR * weight
        # A fold with an infeasible nu has no finite values, and as in R that is no error.
        self._can_overflow = kind == POLYNOMIAL and bool(np.isfinite(machine.rho).all())

        is_large = len(points) >= _FEWEST_VECTORS_FOR_SHORTCUTS + len(machine.rho)
        if exact or kind == POLYNOMIAL:
            return
        if kind == LINEAR and is_large:
            self._quick = _collapsed(self._whole, machine.weights())
            self._doubt *= abs(machine.vectors).max()
        elif kind != LINEAR and weight <= _LARGEST_QUICK_WEIGHT:
            is_by_norms = kind == RADIAL and is_large
            self._quick = _with_norms(self._whole, machine.vectors) if is_by_norms else self._whole

    @property
    def cost_per_row(self) -> int:
        """The work in one row's decision values, in the units of `row_cost`."""
        expansion = self._quick or self._whole
        return row_cost(*expansion.points.shape) + expansion.coefs.size

    def __call__(self, x: Predictors) -> NDArray[np.float64]:
        """A row for each decision function, and a column for each row of `x`."""
        if self._quick is None:
            decisions = _evaluate(self._whole, x, exact=True)
            if self._can_overflow and not np.isfinite(decisions).all():
                raise ValueError(TOO_LARGE)
            return decisions
        decisions = _evaluate(self._quick, x, exact=False)
        size = abs(x).sum(axis=1) if self._quick.function.kind == LINEAR else 1.0
        is_close = np.abs(decisions) <= self._doubt * size
        if np.count_nonzero(is_close):
            rows = is_close.any(axis=0)
            decisions[:, rows] = _evaluate(self._whole, x[rows], exact=True)
        return decisions


def _with_norms(radial: Expansion, vectors: Predictors) -> Expansion:
    """Distances from dot products take half the work, but cancel if points are far from 0."""
    with np.errstate(over="ignore"):
        norms = squared_lengths(vectors)
    is_near = radial.function.gamma * float(norms.max()) <= _LARGEST_REACH
    return radial._replace(norms=norms) if is_near else radial


def _collapsed(linear: Expansion, weights: NDArray[np.float64]) -> Expansion:
    """A linear function is the kernel's value at a single point: its weights."""
    runs = np.zeros_like(linear.runs)
    runs[0::2, 1:] = np.arange(len(weights))[:, None] + (0, 1)
    ones = read_only(np.ones((1, len(weights))), np.float64)
    points, sparse = for_kernels(weights if linear.sparse is None else as_sparse(weights))
    return linear._replace(
        points=read_only(points, np.float64), sparse=sparse, coefs=ones, runs=runs
    )


def _evaluate(expansion: Expansion, x: Predictors, exact: bool) -> NDArray[np.float64]:
    decisions = np.empty((len(expansion.rho), padded(x.shape[0])))
    values = np.empty(len(expansion.points) * WIDTH)
    if expansion.sparse is None:
        decide(expansion, x, exact, np.empty(x.shape[1] * WIDTH), values, decisions)
    else:
        decide_sparse(expansion, expansion.sparse, compressed(x), exact, values, decisions)
    return decisions[:, : x.shape[0]]
