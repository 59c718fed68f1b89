"""What a forest found as it grew: its predictions of some rows, and its predictors' importance."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formatting.undefined import with_undefined
from rstyle.kernels.records import Floats
from rstyle.models.forests.engine.growth import Growth
from rstyle.models.forests.engine.problem import Problem
from rstyle.models.predictions import Classes, row_series
from rstyle.models.rows import index_from, index_state
from rstyle.runtime.saving import State
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import row_names_of
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.labels import Labels
from rstyle.values.marks import set_attributes
from rstyle.values.numerics import sums


@dataclass(frozen=True, eq=False)
class Outcome:
    """How the training rows fared out of bag, or how the test rows did.

    Attributes:
        index: The rows' labels.
        named: Whether R has those as names.
        truths: Their responses or their classes from 0, unless they are unknown.
        predicted: The same as predicted, and NaN where no tree has left a row out.
        times: How many trees predicted each row.
        votes: Each row's votes for each class.
        errors: After each tree the mean squared error; or the error rate, and that in each class.
        proximity: How often each row shares a leaf with each other, if that was asked for.
    """

    index: pd.Index
    named: bool
    truths: Floats | None
    predicted: Floats
    times: NDArray[np.int32]
    votes: NDArray[np.int32]
    errors: Floats
    proximity: Floats | None

    @property
    def labels(self) -> Labels:
        """The rows' names in R."""
        return row_labels(self.index) if self.named else None

    def mse(self) -> Vector:
        """The mean squared error after each tree."""
        return Vector(self.errors[:, 0])

    def rsq(self) -> Vector:
        """The share of the variance that is explained after each tree."""
        assert self.truths is not None
        with np.errstate(all="ignore"):
            return Vector(with_undefined(1 - self.errors[:, 0] / spread_of(self.truths)))

    def error_rates(self, classes: Classes, heading: str) -> Matrix:
        """The error rates after each tree."""
        return matrix_of(self.errors, None, (heading, *classes.levels))

    def confusion(self, classes: Classes) -> Matrix:
        """The rows by true and predicted class, and each true class's error rate."""
        assert self.truths is not None
        width, is_known = len(classes.levels), self.times > 0
        cells = (self.truths * width + self.predicted)[is_known].astype(np.intp)
        counts = np.bincount(cells, minlength=width * width).reshape(width, width)
        with np.errstate(invalid="ignore"):
            wrong = with_undefined(1 - counts.diagonal() / counts.sum(axis=1))
        table = np.column_stack([counts, wrong])
        return matrix_of(table, classes.levels, (*classes.levels, "class.error"))

    def vote_counts(self, *, as_shares: bool) -> Floats:
        """Each row's votes for each class."""
        with np.errstate(invalid="ignore"):
            return with_undefined(self.votes / (self.times[:, None] if as_shares else 1))

    def to_state(self) -> State:
        """Plain data, for a saved model."""
        return vars(self) | {"index": index_state(self.index)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The outcome that `to_state` described."""
        fields: State = state | {"index": index_from(state["index"])}
        return cls(**fields)


@dataclass(frozen=True, eq=False)
class Importances:
    """Each predictor's importance, averaged over the trees.

    Attributes:
        purity: The impurity that its splits remove.
        losses: What shuffling it loses: in each class, and last in all rows.
        errors: The standard errors of those.
        local: What shuffling it loses for each row.
    """

    purity: Floats
    losses: Floats | None = None
    errors: Floats | None = None
    local: Floats | None = None


def outcomes_of(
    problem: Problem,
    growth: Growth,
    truths: NDArray[Any],
    centre: float,
    indexes: list[tuple[pd.Index, bool]],
    out_of_bag_proximity: bool | None,
) -> list[Outcome]:
    """The outcome of the training rows, and of any test rows.

    `indexes` has the labels of each, and whether they are names. The last argument is None for no
    proximities.
    """
    parts = [slice(problem.tested, None), slice(problem.tested)]
    predicted = np.where(growth.times > 0, growth.predicted + centre, np.nan)
    proximities: list[Floats | None] = [None, None]
    if out_of_bag_proximity is not None:
        assert growth.trees is not None
        leaves = growth.trees.leaves(problem.x, problem.classes)
        is_counted = np.asarray(growth.inbag == 0) if out_of_bag_proximity else None
        proximities[0] = growth.trees.proximity(leaves[:, parts[0]], problem.rows, is_counted)
        proximities[1] = growth.trees.proximity(leaves, problem.tested) if problem.tested else None
    return [
        Outcome(
            index=index,
            named=named,
            truths=None if np.isnan(truths[rows][0]) else truths[rows].astype(np.float64),
            predicted=predicted[rows],
            times=growth.times[rows],
            votes=growth.votes[rows],
            errors=with_undefined(growth.errors[:, 1 - at]),
            proximity=proximities[at],
        )
        for at, ((index, named), rows) in enumerate(zip(indexes, parts, strict=False))
    ]


def importances_of(problem: Problem, growth: Growth) -> Importances:
    """The importances that the forest measured."""
    purity = growth.gains / problem.ntree
    if growth.permutations is None:
        return Importances(purity)
    if growth.permutations.lacked_rows and not problem.classes:
        differs_from_r("a tree that drew every row adds 0 to %IncMSE, which in R it makes NaN")
    losses, errors = map(with_undefined, growth.permutations.means_and_errors())
    if not problem.measures_rows:
        return Importances(purity, losses, errors)
    with np.errstate(invalid="ignore"):
        local = with_undefined(growth.permutations.local / growth.times[problem.tested :])
    return Importances(purity, losses, errors, local)


def spread_of(y: Floats) -> np.float64:
    """The mean squared distance of `y` from its mean."""
    return np.float64(sums.variance(y - sums.mean(y)) * (len(y) - 1) / len(y))


def row_labels(index: pd.Index) -> tuple[str, ...]:
    """R's row names for the rows of a frame with this index."""
    return row_names_of(pd.DataFrame(index=index))


def matrix_of(values: NDArray[Any], rows: Labels, columns: Labels) -> Matrix:
    """R's matrix of these numbers. It copies them before any change."""
    kind: Any = "double" if values.dtype.kind == "f" else "integer"
    return Matrix.of(
        Cells(values if kind == "double" else values.astype(np.int64), kind), (rows, columns)
    )


def response_series(
    values: Floats, index: pd.Index, classes: Classes | None, named: bool
) -> RSeries:
    """Numbers, or classes from their codes, with NaN for NA."""
    if classes is None:
        return row_series(values.copy(), index, named=named)
    return classes.predictions(np.fmax(values, -1).astype(np.int32), index, named=named)


def votes_frame(votes: Floats, index: pd.Index, classes: Classes, named: bool) -> RFrame:
    """Votes, which in R have a class of their own."""
    frame = classes.probabilities(votes, index, named=named)
    return set_attributes(frame, {"class": Vector(["matrix", "array", "votes"])})
