"""Centres and scales the predictors and a numeric response, to R's last bit."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.solver.layouts import Predictors
from rstyle.values.numerics.sums import plain_mean, total

_CELLS_PER_BLOCK = 250_000  # Extended precision takes twice the memory of the data.


class Scaling(NamedTuple):
    """What is subtracted from each column, and what it is then divided by.

    Attributes:
        scaled: Which columns are scaled. The others have centre 0 and spread 1.
        centre: Each column's mean.
        spread: Its standard deviation.
        response: The same two for the response, if it is scaled.
    """

    scaled: NDArray[np.bool_]
    centre: NDArray[np.float64]
    spread: NDArray[np.float64]
    response: tuple[float, float] | None

    def predictors(self, x: Predictors) -> Predictors:
        """A scaled copy of `x`, stored row by row. Sparse rows are never scaled."""
        if not isinstance(x, np.ndarray):
            return x
        scaled: NDArray[np.float64] = np.subtract(x, self.centre, order="C")
        scaled /= self.spread
        return scaled

    def to_units(self, values: NDArray[Any]) -> NDArray[Any]:
        """Predictions in the units of the response."""
        return values if self.response is None else values * self.response[1] + self.response[0]

    def from_units(self, y: NDArray[Any]) -> NDArray[Any]:
        """The response as the machine sees it."""
        return y if self.response is None else (y - self.response[0]) / self.response[1]


def learn_scaling(
    x: Predictors, wanted: NDArray[np.bool_], response: NDArray[np.float64] | None
) -> Scaling:
    """Scale the wanted columns unless they are constant and, if any is scaled, the response."""
    centre, spread = np.zeros(len(wanted)), np.ones(len(wanted))
    scaled = wanted & (x != x[0]).any(axis=0) if wanted.any() else wanted.copy()
    columns = scaled.nonzero()[0]
    width = 1 + _CELLS_PER_BLOCK // x.shape[0]
    for first in range(0, len(columns), width):
        block = columns[first : first + width]
        centre[block], spread[block] = _moments(x[:, block])
    if response is None or not len(columns):
        return Scaling(scaled, centre, spread, None)
    mean, deviation = _moments(response)
    return Scaling(scaled, centre, spread, (float(mean), float(deviation)))


def _moments(values: NDArray[np.float64]) -> tuple[Any, Any]:
    """The mean and standard deviation, as R's `scale` rounds them."""
    with np.errstate(over="ignore"):  # The caller reports a spread that is out of range.
        mean = plain_mean(values)
        deviations = values - mean
        return mean, np.sqrt(total(deviations * deviations) / (len(values) - 1))
