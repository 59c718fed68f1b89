"""The sums behind class probabilities, in the order and with the formulas of their papers."""

import math

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined, kernel, subroutine

_LEAST_PROBABILITY = 1e-7
_COUPLING_TOLERANCE = 0.005
_LEAST_SWEEP_LIMIT = 100


@inlined
def _falling_sigmoid(z: float) -> tuple[float, float]:
    """1 / (1 + exp(z)) and its complement, without overflow or cancellation."""
    small = math.exp(-abs(z))
    low, high = small / (1 + small), 1 / (1 + small)
    return (low, high) if z >= 0 else (high, low)


@kernel
def sigmoid_loss(
    decisions: NDArray[np.float64],
    targets: NDArray[np.float64],
    a: float,
    b: float,
    derivatives: NDArray[np.float64],
) -> float:
    """The cross-entropy of a sigmoid. Adds its derivatives by a, b, aa, ab and bb to the array."""
    loss = 0.0
    for row in range(len(decisions)):
        decision, target = decisions[row], targets[row]
        z = decision * a + b
        loss += (target if z >= 0 else target - 1) * z + math.log(1 + math.exp(-abs(z)))
        p, q = _falling_sigmoid(z)
        derivatives[0] += decision * (target - p)
        derivatives[1] += target - p
        derivatives[2] += decision * decision * (p * q)
        derivatives[3] += decision * (p * q)
        derivatives[4] += p * q
    return loss


@subroutine
def _minimise(q: NDArray[np.float64], p: NDArray[np.float64], qp: NDArray[np.float64]) -> None:
    """Lower p'Qp, one class at a time, until it has nearly settled."""
    classes = len(p)
    for _ in range(max(_LEAST_SWEEP_LIMIT, classes)):
        pqp = furthest = 0.0
        for t in range(classes):
            total = 0.0
            for other in range(classes):
                total += q[t, other] * p[other]
            qp[t] = total
            pqp += p[t] * total
        for t in range(classes):
            furthest = max(furthest, abs(qp[t] - pqp))
        if furthest < _COUPLING_TOLERANCE / classes:
            return
        for t in range(classes):
            change = (pqp - qp[t]) / q[t, t]
            p[t] += change
            pqp = (pqp + change * (change * q[t, t] + 2 * qp[t])) / (1 + change) / (1 + change)
            for other in range(classes):
                qp[other] = (qp[other] + change * q[t, other]) / (1 + change)
                p[other] /= 1 + change


@kernel
def couple(
    decisions: NDArray[np.float64],
    sigmoids: NDArray[np.float64],
    work: NDArray[np.float64],
    probabilities: NDArray[np.float64],
) -> None:
    """Each row's class probabilities, by the second method of Wu, Lin and Weng (2004).

    Args:
        decisions: For each row, a decision value for each pair of classes.
        sigmoids: For each pair, A and B.
        work: Room for their matrix Q and one more row.
        probabilities: Gets, for each row, a probability for each class.
    """
    classes = probabilities.shape[1]
    q, qp = work, work[classes]
    for row in range(len(decisions)):
        p = probabilities[row]
        for t in range(classes):
            p[t], q[t, t] = 1 / classes, 0.0
        pair = 0
        for i in range(classes):
            for j in range(i + 1, classes):
                win = _falling_sigmoid(
                    decisions[row, pair] * sigmoids[pair, 0] + sigmoids[pair, 1]
                )[0]
                win = min(max(win, _LEAST_PROBABILITY), 1 - _LEAST_PROBABILITY)
                q[i, i] += (1 - win) * (1 - win)
                q[j, j] += win * win
                q[i, j] = q[j, i] = -win * (1 - win)
                pair += 1
        if classes == 2:
            p[0], p[1] = win, 1 - win
        else:
            _minimise(q, p, qp)
