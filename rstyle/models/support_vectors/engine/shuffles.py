"""Every random draw of a fit, made before the work so that threads cannot change their order."""

import itertools
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.engine.training import pairs_of, rows_by_class
from rstyle.models.support_vectors.settings import CLASSIFICATIONS, Settings
from rstyle.streams.generator import uniforms

Rows: TypeAlias = NDArray[np.intp]


class Draws(NamedTuple):
    """The uniform draws behind each shuffle.

    Attributes:
        probability: For each pair of classes, or once for a regression; none without probabilities.
        cross: For the cross-validation, if there is one.
    """

    probability: list[NDArray[np.float64]]
    cross: NDArray[np.float64] | None


def draw(y: NDArray[Any], settings: Settings) -> Draws:
    """Take from the random stream exactly what R's fit to this response takes."""
    probability = [uniforms(size) for size in _probability_sizes(y, settings)]
    if not settings.cross:
        return Draws(probability, None)
    cross = uniforms(len(y))
    if settings.probability:
        # R fits probabilities in each fold too, and never uses them.
        for fold in folds(cross, settings.cross):
            uniforms(sum(_probability_sizes(y[fold.training], settings)))
    return Draws(probability, cross)


def _probability_sizes(y: NDArray[Any], settings: Settings) -> list[int]:
    if not settings.probability:
        return []
    if settings.type in CLASSIFICATIONS:
        return [len(pair.positives) + len(pair.negatives) for pair in pairs_of(rows_by_class(y))]
    return [len(y)]


class Fold(NamedTuple):
    """A run of shuffled rows that is held out."""

    order: Rows
    start: int
    stop: int

    @property
    def held_out(self) -> Rows:
        return self.order[self.start : self.stop]

    @property
    def training(self) -> Rows:
        """The other rows, still shuffled. Made on demand, as there may be a fold for each row."""
        return np.concatenate((self.order[: self.start], self.order[self.stop :]))


def folds(draws: NDArray[np.float64], count: int) -> list[Fold]:
    """Those of `count` folds that hold any row."""
    order = _shuffled(draws)
    limits = [fold * len(order) // count for fold in range(count + 1)]
    return [Fold(order, start, stop) for start, stop in itertools.pairwise(limits) if start < stop]


def _shuffled(draws: NDArray[np.float64]) -> Rows:
    """Each position in turn trades places with the one, from there on, that its draw picks."""
    positions = np.arange(len(draws))
    partners = positions + (draws * (len(draws) - positions)).astype(np.intp)
    order = positions.tolist()
    for position, partner in enumerate(partners.tolist()):
        order[position], order[partner] = order[partner], order[position]
    return np.array(order)
