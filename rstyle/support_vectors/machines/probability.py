"""From decision values to class probabilities.

Both methods stop early enough for it to show in print, so they follow their papers step by step:
a general optimiser would give other digits.
"""

import math

import numpy as np
from numpy.typing import NDArray

_MOST_NEWTON_STEPS = 100
_RIDGE = 1e-12
_LEAST_STEP = 1e-10
_FLAT_GRADIENT = 1e-5
_SUFFICIENT_DECREASE = 1e-4

_LEAST_PROBABILITY = 1e-7
_COUPLING_TOLERANCE = 0.005
_LEAST_SWEEP_LIMIT = 100


def fit_sigmoid(decisions: NDArray[np.float64], positives: int) -> tuple[float, float]:
    """A and B of P(positive) = 1 / (1 + exp(A * decision + B)), with the positive rows first.

    This is Platt's method, in the version of Lin, Lin and Weng (2007).
    """
    negatives = len(decisions) - positives
    target = np.full(len(decisions), 1 / (negatives + 2))
    target[:positives] = (positives + 1) / (positives + 2)

    def loss_at(a: float, b: float) -> float:
        z = decisions * a + b
        return float((target * z + np.maximum(-z, 0) + np.log1p(np.exp(-np.abs(z)))).sum())

    a, b = 0.0, math.log((negatives + 1) / (positives + 1))
    loss = loss_at(a, b)
    for _ in range(_MOST_NEWTON_STEPS):
        p = _falling_sigmoid(decisions * a + b)
        slope_a, slope_b = (decisions * (target - p)).sum(), (target - p).sum()
        if abs(slope_a) < _FLAT_GRADIENT and abs(slope_b) < _FLAT_GRADIENT:
            break
        move_a, move_b = _newton_move(decisions, p * (1 - p), slope_a, slope_b)
        promised = _SUFFICIENT_DECREASE * (slope_a * move_a + slope_b * move_b)
        step = 1.0
        while not (trial := loss_at(a + step * move_a, b + step * move_b)) < loss + step * promised:
            step /= 2
            if step < _LEAST_STEP:
                return a, b
        a, b, loss = a + step * move_a, b + step * move_b, trial
    return a, b


def _newton_move(
    decisions: NDArray[np.float64], variance: NDArray[np.float64], slope_a: float, slope_b: float
) -> tuple[float, float]:
    weighted = decisions * variance
    aa, ab, bb = _RIDGE + (decisions * weighted).sum(), weighted.sum(), _RIDGE + variance.sum()
    determinant = aa * bb - ab * ab
    return -(bb * slope_a - ab * slope_b) / determinant, -(aa * slope_b - ab * slope_a) / determinant


def _falling_sigmoid(z: NDArray[np.float64]) -> NDArray[np.float64]:
    """1 / (1 + exp(z)), without overflow. scipy's would cost a small fit its import."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, small, 1.0) / (1 + small)


def class_probabilities(
    decisions: NDArray[np.float64], sigmoids: NDArray[np.float64], classes: int
) -> NDArray[np.float64]:
    """A row for each class, from a row of decision values and a row (A, B) for each pair."""
    first_wins = _falling_sigmoid(decisions * sigmoids[:, :1] + sigmoids[:, 1:])
    first_wins = first_wins.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    if classes == 2:
        return np.concatenate((first_wins, 1 - first_wins))
    first, second = np.triu_indices(classes, 1)
    beats = np.zeros((classes, classes, decisions.shape[1]))
    beats[first, second], beats[second, first] = first_wins, 1 - first_wins
    return _couple(beats)


def _couple(beats: NDArray[np.float64]) -> NDArray[np.float64]:
    """The second method of Wu, Lin and Weng (2004), for all rows at once: minimise p'Qp."""
    classes, _, rows = beats.shape
    q = -beats * beats.transpose(1, 0, 2)
    q[np.diag_indices(classes)] = (beats * beats).sum(axis=0)
    p = np.full((classes, rows), 1 / classes)
    for _ in range(max(_LEAST_SWEEP_LIMIT, classes)):
        qp = (q * p).sum(axis=1)
        pqp = (p * qp).sum(axis=0)
        is_unsettled = np.abs(qp - pqp).max(axis=0) >= _COUPLING_TOLERANCE / classes
        if not is_unsettled.any():
            break
        for t in range(classes):
            change = is_unsettled * (pqp - qp[t]) / q[t, t]
            total = 1 + change
            pqp = (pqp + change * (change * q[t, t] + 2 * qp[t])) / total / total
            qp = (qp + change * q[t]) / total
            p[t] += change
            p /= total
    return p
