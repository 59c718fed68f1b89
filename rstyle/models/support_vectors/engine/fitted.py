"""A machine's predictions of its own training rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.prediction import apply
from rstyle.models.support_vectors.engine.training import Trained, pairs_of
from rstyle.models.support_vectors.kernels.functions import POLYNOMIAL, RADIAL, SIGMOID
from rstyle.models.support_vectors.solver.layouts import Predictors, squared_lengths

_FEWEST_KERNEL_VALUES_TO_SKIP = 500_000
# Twice the error of rounding to float32, which leaves room for the solver's own rounding.
_SINGLE_ERROR = 2.0**-23
_DOUBLE_ERROR = 2.0**-52


class Fitted:
    """The training rows' class codes or decision values, and all their decision values.

    A large classifier may hold its scaled rows in place of the latter, until they are asked for.
    """

    def __init__(
        self,
        values: NDArray[Any],
        decisions: NDArray[np.float64] | tuple[Machine, Predictors],
    ) -> None:
        self.values, self._decisions = values, decisions

    def decisions(self) -> NDArray[np.float64]:
        """A row for each decision function, and a column for each training row."""
        decisions = self._decisions
        if isinstance(decisions, tuple):
            computed = apply(*decisions, keep_decisions=True).decisions
            assert computed is not None
            decisions = self._decisions = computed
        return decisions


def fitted_of(trained: Trained, x: Predictors, y: NDArray[Any]) -> Fitted:
    """Predict the training rows, leaving out those that the solver has as good as classified."""
    machine = trained.machine
    if (unsure := unsure_rows(trained, x, y)) is not None:
        codes = y.astype(np.intp)
        codes[unsure] = apply(machine, x[unsure]).values
        return Fitted(codes, (machine, x))
    values, decisions, _ = apply(machine, x, keep_decisions=True)
    assert decisions is not None
    return Fitted(values, decisions)


def unsure_rows(trained: Trained, x: Predictors, y: NDArray[Any]) -> NDArray[np.bool_] | None:
    """The training rows that need predicting, or None if it is as well to predict them all.

    In each of the others, its own class wins every pair by more than the rough sums can be off.
    """
    machine = trained.machine
    is_large = x.shape[0] * len(machine.index) >= _FEWEST_KERNEL_VALUES_TO_SKIP
    if not (machine.counts and is_large and machine.function.kind in (POLYNOMIAL, RADIAL, SIGMOID)):
        return None
    wins, error = np.ones(len(y), dtype=np.bool_), _kernel_error(machine, x)
    classes = {code: (y == code).nonzero()[0] for code in machine.classes.tolist()}
    for pair, decision in zip(pairs_of(classes), trained.decisions, strict=True):
        assert decision.rough_sums is not None
        doubt = error * np.abs(decision.coefficients).sum()
        values = decision.rough_sums - decision.rho
        wins[pair.positives] &= values[: len(pair.positives)] > doubt
        wins[pair.negatives] &= values[len(pair.positives) :] < -doubt
    return ~wins


def _kernel_error(machine: Machine, x: Predictors) -> float:
    """How far a kernel value in the solver can be from the same in a prediction."""
    kind, degree, gamma, coef0 = machine.function
    if kind == SIGMOID:
        return _SINGLE_ERROR
    reach = gamma * squared_lengths(x).max()
    if kind == RADIAL:  # The solver finds distances from norms, which cancel far from the origin.
        return float(_SINGLE_ERROR + 4 * x.shape[1] * _DOUBLE_ERROR * reach)
    with np.errstate(over="ignore"):
        return float(_SINGLE_ERROR * (reach + abs(coef0)) ** degree)
