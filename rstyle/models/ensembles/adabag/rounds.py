"""The rounds of bagging and of boosting, with R's draws in R's order."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import Floats, Integers
from rstyle.models.ensembles.growing import Training, classes_of
from rstyle.models.trees.model import Rpart
from rstyle.runtime.progress import Progress
from rstyle.streams.sampling import permutation, with_replacement
from rstyle.streams.weighted import weighted_positions
from rstyle.values.numerics import sums

# R draws again, for ever, while a sample's tree is only a root.
_MOST_ROOTS_IN_A_ROW = 500
_MARGIN = 0.001  # How far inside its bounds an error is put, to keep a tree's vote finite.


class Rounds(NamedTuple):
    """The trees, the weight of each one's vote, and for bagging the rows that each drew."""

    trees: list[Rpart]
    weights: Floats
    bags: list[Integers] | None = None


def bag(training: Training, mfinal: int) -> Rounds:
    """Grow trees on bootstrap samples until `mfinal` of them have a split."""
    _begin(training)
    trees: list[Rpart] = []
    bags, roots = [], 0
    while len(trees) < mfinal:
        drawn = [_draw(training) for _ in range(mfinal - len(trees))]
        for rows, tree in zip(drawn, training.grow_each(drawn), strict=True):
            if not (roots := _roots_in_a_row(tree, roots)):
                trees.append(tree)
                bags.append(rows)
    return Rounds(trees, np.ones(mfinal), bags)


def boost(training: Training, mfinal: int, boos: bool, coeflearn: str) -> Rounds:
    """Grow each tree with more weight on the rows that the earlier ones got wrong."""
    assert training.classes is not None
    _begin(training)
    classes, count = len(training.classes.levels), len(training)
    limit = 1 - 1 / classes if coeflearn == "Zhu" else 0.5
    weights = equal = np.full(count, 1 / count)
    trees, votes = [], []
    with Progress("boosting", mfinal) as progress:
        for _ in range(mfinal):
            tree, predicted = (_resampled if boos else _reweighted)(training, weights)
            is_wrong = predicted != training.problem.y
            error = float(sums.total(weights[is_wrong]))
            if 0 < error < limit:
                vote = _vote(error, coeflearn, classes)
                weights = np.where(is_wrong, weights * math.exp(vote), weights)
                weights /= sums.total(weights)
            else:
                vote = _vote(limit - _MARGIN if error else _MARGIN, coeflearn, classes)
                weights = equal
            trees.append(tree)
            votes.append(vote)
            progress.advance()
    return Rounds(trees, np.array(votes))


def _begin(training: Training) -> None:
    """R first cross-validates a tree that it throws away, whatever the control."""
    permutation(int(np.count_nonzero(training.usable)))


def _draw(training: Training, weights: Floats | None = None) -> Integers:
    count = len(training)
    if weights is None:
        rows = with_replacement(count, count)
    else:
        rows = weighted_positions(weights, count, replace=True)
    training.spend_folds(rows)
    return rows


def _resampled(training: Training, weights: Floats) -> tuple[Rpart, Integers]:
    """A tree of rows drawn by their weights, and its class for each of all the rows."""
    roots = 0
    while roots := _roots_in_a_row(tree := training.grow(_draw(training, weights)), roots):
        pass
    return tree, classes_of(tree, training.columns)


def _reweighted(training: Training, weights: Floats) -> tuple[Rpart, Integers]:
    """A tree of all the rows, and the class of the node where each ended as it grew."""
    training.spend_folds()
    tree = training.grow(np.arange(len(training)), weights)
    predicted = classes_of(tree, training.columns)
    predicted[training.usable] = tree.tree.nodes["value"][tree.tree.where]
    return tree, predicted


def _roots_in_a_row(tree: Rpart, before: int) -> int:
    if len(tree.tree.nodes) > 1:
        return 0
    if before == _MOST_ROOTS_IN_A_ROW:
        raise ValueError(
            f"{before} samples in a row gave a tree without a split: lower cp or minsplit, as in "
            "control=rpart_control(cp=0, minsplit=2)"
        )
    return before + 1


def _vote(error: float, coeflearn: str, classes: int) -> float:
    odds = math.log((1 - error) / error)
    if coeflearn == "Zhu":
        return odds + math.log(classes - 1)
    return odds / 2 if coeflearn == "Breiman" else odds
