"""A machine's decision values, votes and probabilities, by kernlab's rules.

The matrices have a column for each row of the data.
"""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats
from rstyle.models.support_vectors.engine.fitted import unsure_rows
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.prediction import apply
from rstyle.models.support_vectors.engine.training import Trained
from rstyle.runtime.limits import SVM_DECISION_VALUES

_CELLS_PER_BLOCK = 1_000_000


def decisions_of(machine: Machine, x: Floats) -> Floats:
    """A row for each pair of classes. Unlike in `svm`, a positive value is for the second."""
    SVM_DECISION_VALUES.check(len(x) * len(machine.rho), "the prediction", "use fewer rows")
    decisions = apply(machine, x, keep_decisions=True).decisions
    assert decisions is not None
    return 0.0 - decisions


def votes_of(machine: Machine, x: Floats) -> Floats:
    """How many pairs each class wins. A decision value of 0 is a vote for neither."""
    votes = np.zeros((len(machine.classes), len(x)))
    pairs = itertools.combinations(range(len(votes)), 2)
    for (first, second), decisions in zip(pairs, decisions_of(machine, x), strict=True):
        votes[first] += decisions < 0
        votes[second] += decisions > 0
    return votes


def values_of(machine: Machine, x: Floats) -> NDArray[Any]:
    """The code of the earliest class with the most votes, or a regression's scaled values."""
    if not len(machine.classes):
        return apply(machine, x).values
    codes: NDArray[np.intp] = machine.classes[votes_of(machine, x).argmax(axis=0)]
    return codes


def fitted_values(trained: Trained, x: Floats, y: NDArray[Any]) -> NDArray[Any]:
    """`values_of` the training rows, without predicting those whose class is sure."""
    if (unsure := unsure_rows(trained, x, y)) is None:
        return values_of(trained.machine, x)
    codes = y.astype(np.intp)
    codes[unsure] = values_of(trained.machine, x[unsure])
    return codes


def probabilities_of(machine: Machine, x: Floats, sigmoids: Floats, coupler: str) -> Floats:
    """The probability of each of the machine's classes, from those within each pair."""
    count, couple = len(machine.classes), COUPLERS[coupler]
    firsts, seconds = np.triu_indices(count, 1)
    probabilities, length = np.empty((len(x), count)), 1 + _CELLS_PER_BLOCK // count**2
    for start in range(0, len(x), length):
        decisions = decisions_of(machine, x[start : start + length]).T
        wins = np.zeros((len(decisions), count, count))
        with np.errstate(over="ignore", divide="ignore"):
            odds = np.exp(decisions * sigmoids[:, 0] + sigmoids[:, 1])
            wins[:, firsts, seconds] = 1 - 1 / (1 + odds)
            wins[:, seconds, firsts] = 1 - wins[:, firsts, seconds]
            shares = couple(wins)
        probabilities[start : start + length] = shares / shares.sum(axis=1, keepdims=True)
    return probabilities.T


def _least_squares(wins: Floats) -> Floats:
    """The second method of Wu, Lin and Weng (2004), by its linear system.

    `wins[row, i, j]` is the probability of class i against class j.
    """
    rows, count, _ = wins.shape
    system, diagonal = np.ones((rows, count + 1, count + 1)), np.arange(count)
    system[:, :count, :count] = -wins * wins.transpose(0, 2, 1)
    system[:, diagonal, diagonal] = np.square(wins).sum(axis=1)
    system[:, count, count] = 0
    right = np.zeros((rows, count + 1, 1))
    right[:, count] = 1
    return np.asarray(np.linalg.solve(system, right)[:, :count, 0])


def _reciprocals(wins: Floats) -> Floats:
    """The method of Price, Knerr, Personnaz and Dreyfus (1995)."""
    count = wins.shape[1]
    others = ~np.eye(count, dtype=np.bool_)
    return np.asarray(1 / ((1 / wins).sum(axis=2, where=others) - (count - 2)))


COUPLERS = {"minpair": _least_squares, "pkpd": _reciprocals}
