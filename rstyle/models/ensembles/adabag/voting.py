"""Adding up the trees' votes, and judging the classes that win."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import table
from rstyle.kernels.records import Floats, Integers
from rstyle.models.ensembles.growing import classes_of
from rstyle.models.predictions import Classes, row_matrix, row_series
from rstyle.models.trees.model import Rpart
from rstyle.values.cells import Cells
from rstyle.values.factor import Factor
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.labels import numbered_index
from rstyle.values.numerics import sums


def running_votes(
    trees: Sequence[Rpart], weights: Floats, columns: list[Floats]
) -> Iterator[Floats]:
    """The votes by row and class after each tree, in one array that is updated."""
    assert trees[0].classes is not None
    votes = np.zeros((len(columns[0]), len(trees[0].classes.levels)))
    starts = np.arange(len(votes)) * votes.shape[1]
    for tree, weight in zip(trees, weights, strict=False):
        votes.ravel()[starts + classes_of(tree, columns)] += weight
        yield votes


def total_votes(trees: Sequence[Rpart], weights: Floats, columns: list[Floats]) -> Floats:
    """The votes of all the trees."""
    return deque(running_votes(trees, weights, columns), maxlen=1)[0]


def class_sizes(codes: Any, classes: Classes) -> Integers:
    """How many of the codes are of each class. A missing one is negative or NaN."""
    return np.bincount(codes[codes >= 0].astype(np.int64), minlength=len(classes.levels))


def winners(votes: Floats, sizes: Integers) -> Integers:
    """The class with the most votes. Of those that tie it is the largest, and then the first."""
    preferred = np.argsort(-sizes, kind="stable")
    codes: Integers = preferred.take(votes[:, preferred].argmax(axis=1))
    return codes


def votes_matrix(votes: Floats, index: pd.Index, *, as_shares: bool = False) -> RFrame:
    """R's `votes` or `prob`, whose columns are in the order of the levels and have no names."""
    values = votes / sums.total(votes.T)[:, None] if as_shares else votes.copy()
    return row_matrix(values, index, numbered_index(votes.shape[1]), named=False)


def class_texts(codes: Integers, classes: Classes, index: pd.Index) -> RSeries:
    """R's `class`, which is text."""
    return row_series(np.array(classes.levels, object).take(codes), index, named=False)


def codes_of(observed: Cells, classes: Classes) -> Integers:
    """A factor's values as codes of the classes: -1 if missing, and -2 for another label."""
    known = {level: code for code, level in enumerate(classes.levels)}
    codes: Integers = np.array([*(known.get(each, -2) for each in observed.levels), -1])
    return codes.take(observed.values)


def error_rate(predicted: Integers, observed: Integers) -> float:
    """The share of wrong classes, which is NA if a true one is missing."""
    if not len(observed) or (observed == -1).any():
        return np.nan
    return 1 - int(np.count_nonzero(predicted == observed)) / len(observed)


def judgement(
    codes: Integers, classes: Classes, index: pd.Index, observed: Cells | None
) -> dict[str, Any]:
    """R's `class`, and if the true classes are known its `confusion` and `error`."""
    texts = class_texts(codes, classes, index)
    if observed is None:
        return {"class": texts, "confusion": None, "error": None}
    confusion = table(texts, Factor.of(observed), dnn=["Predicted Class", "Observed Class"])
    error = error_rate(codes, codes_of(observed, classes))
    return {"class": texts, "confusion": confusion, "error": error}
