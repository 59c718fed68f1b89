"""What a tree is grown from: the rows, and the controls."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers
from rstyle.values.numerics import sums


class Control(NamedTuple):
    """The checked arguments of `rpart_control`, apart from `xval`."""

    minsplit: float
    minbucket: float
    cp: float
    maxcompete: int
    maxsurrogate: int
    usesurrogate: int
    surrogatestyle: int
    maxdepth: int


class Parms(NamedTuple):
    """The checked `parms` of a classification tree. None stands for the default."""

    prior: Floats | None = None
    loss: Floats | None = None
    information: bool = False


@dataclass(frozen=True, eq=False)
class Problem:
    """The training rows.

    Attributes:
        x: Predictor by row. NaN is missing. A factor is its code from 0, but an ordered one
            counts from 1, as in R: that decides where its missing values sort.
        levels: The number of levels of each unordered factor, and 0 for any other predictor.
        ordered: Which predictors are ordered factors.
        costs: What each predictor's improves are divided by.
        y: The response: a number, or a class code from 0.
        weights: None if every row weighs 1.
        parms: None for anova.
    """

    x: Floats
    levels: Integers
    ordered: NDArray[np.bool_]
    costs: Floats
    y: Floats
    weights: Floats | None
    parms: Parms | None

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Integers) -> Self:
        """The problem of fitting to these rows, counted from 0, in this order."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, x=self.x.take(rows, axis=1), y=self.y[rows], weights=weights)


class ClassTotals(NamedTuple):
    """What R works out about the classes once, from all rows. The folds reuse it.

    Attributes:
        total: The weight of all rows.
        weights: Each class's total weight.
        prior: Each class's probability.
        loss: True class by predicted class.
        odds: A class's prior over its frequency, which scales its losses.
        altered: The prior altered by the losses, over the frequency, which scales its impurity.
    """

    total: float
    weights: Floats
    prior: Floats
    loss: Floats
    odds: Floats
    altered: Floats

    def probabilities(self, counts: Floats) -> Floats:
        """The probability of each class in nodes with these class weights."""
        joint = counts * (self.prior / np.where(self.weights > 0, self.weights, 1))
        with np.errstate(invalid="ignore"):
            probabilities: Floats = joint / sums.total(joint.T)[:, None]
        return probabilities


def describe_classes(codes: Integers, weights: Floats | None, parms: Parms) -> ClassTotals:
    """The classes up to the highest that occurs. `cumsum` and `bincount` are R's running sums."""
    running = np.bincount(codes, weights).astype(np.float64)
    count = len(running)
    if weights is None:
        totals, total = running, float(len(codes))
        prior = frequency = running / total
    else:
        total = sums.total(weights)
        totals = np.array([sums.total(weights[codes == code]) for code in range(count)])
        prior, frequency = totals / sums.total(totals), running / weights.cumsum()[-1]
    if parms.prior is not None:
        prior = parms.prior[:count]
    loss = 1 - np.eye(count) if parms.loss is None else parms.loss[:count, :count]

    terms = loss * prior[:, None]
    frequency = np.where(frequency > 0, frequency, 1.0)
    scale = terms.cumsum()[-1] or 1.0  # 0 if there is only one class.
    altered = terms.cumsum(axis=1)[:, -1] / (scale * frequency)
    return ClassTotals(total, totals, prior, loss, prior / frequency, altered)
