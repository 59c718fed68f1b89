"""From decision values to class probabilities.

Both methods stop early enough for it to show in print, so they follow their papers step by step:
a general optimiser would give other digits.
"""

from __future__ import annotations  # Spares each call the annotations of its inner functions.

import math

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.probability import couple, sigmoid_loss
from rstyle.runtime.jit import read_only

_MOST_NEWTON_STEPS = 100
_LEAST_STEP = 1e-10
_FLAT_GRADIENT = 1e-5
_SUFFICIENT_DECREASE = 1e-4


def fit_sigmoid(
    decisions: NDArray[np.float64], positives: int, ridge: float = 1e-12
) -> tuple[float, float]:
    """A and B of P(positive) = 1 / (1 + exp(A * decision + B)), with the positive rows first.

    This is Platt's method, in the version of Lin, Lin and Weng (2007). `ridge` is added to the
    diagonal of the second derivatives.
    """
    negatives = len(decisions) - positives
    targets = np.full(len(decisions), 1 / (negatives + 2))
    targets[:positives] = (positives + 1) / (positives + 2)

    def loss_at(a: float, b: float) -> tuple[float, NDArray[np.float64]]:
        derivatives = np.array([0.0, 0.0, ridge, 0.0, ridge])
        return sigmoid_loss(decisions, targets, a, b, derivatives), derivatives

    a, b = 0.0, math.log((negatives + 1) / (positives + 1))
    loss, derivatives = loss_at(a, b)
    for _ in range(_MOST_NEWTON_STEPS):
        slope_a, slope_b, aa, ab, bb = derivatives
        if abs(slope_a) < _FLAT_GRADIENT and abs(slope_b) < _FLAT_GRADIENT:
            break
        determinant = aa * bb - ab * ab
        move_a = -(bb * slope_a - ab * slope_b) / determinant
        move_b = -(aa * slope_b - ab * slope_a) / determinant
        step, descent = 1.0, slope_a * move_a + slope_b * move_b
        while True:
            trial, derivatives = loss_at(a + step * move_a, b + step * move_b)
            if trial < loss + _SUFFICIENT_DECREASE * step * descent:
                break
            step /= 2
            if step < _LEAST_STEP:
                return a, b
        a, b, loss = a + step * move_a, b + step * move_b, trial
    return a, b


def class_probabilities(
    decisions: NDArray[np.float64], sigmoids: NDArray[np.float64], classes: int
) -> NDArray[np.float64]:
    """A row for each class, from a row of decision values and a row (A, B) for each pair."""
    probabilities = np.empty((decisions.shape[1], classes))
    work = np.empty((classes + 1, classes))
    couple(read_only(decisions.T, np.float64), read_only(sigmoids, np.float64), work, probabilities)
    return probabilities.T
