"""Adds one column's log likelihoods to the scores, which have a row for each class."""

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel

# The numbers that describe one class's normal density, in `add_normal`.
MEAN, PRECISION, LOG_PEAK, REACH, FLOOR = range(5)

_LARGEST_SQUARE = 1e300


@kernel
def add_normal(
    values: NDArray[np.float64], normals: NDArray[np.float64], scores: NDArray[np.float64]
) -> int:
    """Add log densities, and return how many of them were beyond their class's reach.

    REACH is a squared distance in standard deviations. From there on the log density is FLOOR,
    unless that is NaN.
    """
    beyond = 0
    for k in range(len(scores)):
        mean, precision, log_peak = normals[k, MEAN], normals[k, PRECISION], normals[k, LOG_PEAK]
        reach, floor = normals[k, REACH], normals[k, FLOOR]
        for row in range(len(values)):
            distance = (values[row] - mean) * precision
            square = distance * distance
            term = log_peak - 0.5 * (square if square < _LARGEST_SQUARE else _LARGEST_SQUARE)
            is_beyond = square >= reach
            beyond += is_beyond
            term = floor if is_beyond & (floor == floor) else term
            scores[k, row] += term if square == square else 0.0
    return beyond


@kernel
def add_level(
    codes: NDArray[np.int32], logs: NDArray[np.float64], scores: NDArray[np.float64]
) -> None:
    """Add each row's log probability. `logs` ends in a column of 0, which the code -1 picks."""
    for k in range(len(scores)):
        for row in range(len(codes)):
            scores[k, row] += logs[k, codes[row]]


@kernel
def pick_classes(
    scores: NDArray[np.float64], margin: float, best: NDArray[np.int32], close: NDArray[np.bool_]
) -> None:
    """Write each row's first best class, and whether another is within a relative `margin`."""
    for row in range(len(best)):
        winner, top, second = 0, scores[0, row], -np.inf
        for k in range(1, len(scores)):
            score = scores[k, row]
            lower = score if score < top else top
            second = lower if lower > second else second
            winner = k if score > top else winner
            top = score if score > top else top
        best[row] = winner
        close[row] = top - second < margin * (1 + abs(top))
