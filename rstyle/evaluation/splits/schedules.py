"""caret's other lists of training rows, for `trainControl(index=)`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.pairs import refuse_missing
from rstyle.evaluation.splits.partitions import createFolds
from rstyle.evaluation.splits.row_sets import padded_names, resample_sets, row_sets
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.streams.sampling import with_replacement
from rstyle.values.arrays import Matrix
from rstyle.values.columns import as_column
from rstyle.values.convert import size_of
from rstyle.values.lists import List, list_of


@declare("caret", random=True)
def createResample(y: Any, times: int = 10, list: bool = True) -> List | Matrix:
    """Draw bootstrap samples of the rows.

    Args:
        y: The response, of which only the length counts.
        times: How many samples to draw.
        list: Whether to return a list, rather than a matrix with a column for each sample.

    Examples:
        >>> set_seed(1)
        >>> createResample(c(7, 8, 9), times=1)[0]
        [1] 1 1 3
    """
    size, count = len(as_column(y, "y")), one_integer(times, "times", at_least=1)
    TABLE_CELLS.check(count * size, "the result", "ask for fewer times")
    as_list = one_flag(list, "list")
    return resample_sets([np.sort(with_replacement(size, size)) for _ in range(count)], as_list)


@declare("caret", random=True)
def createMultiFolds(y: Any, k: int = 10, times: int = 5) -> List:
    """The training rows of each fold of a repeated cross-validation.

    Args:
        y: The response.
        k: The number of folds.
        times: How often to deal them.

    Examples:
        >>> rprint(names(createMultiFolds(c(1, 2, 3, 4), k=2, times=2)))
        [1] "Fold1.Rep1" "Fold2.Rep1" "Fold1.Rep2" "Fold2.Rep2"
    """
    count = one_integer(times, "times", at_least=1)
    size = len(as_column(y, "y"))
    cells = count * size * min(size, one_integer(k, "k"))
    TABLE_CELLS.check(cells, "the result", "ask for fewer times")
    folds = {
        name + suffix: rows
        for suffix in padded_names(".Rep", count)
        for name, rows in list_of(createFolds(y, k, returnTrain=True)).items()
    }
    return list_of(folds)


@declare("caret", random=True)
def groupKFold(group: Any, k: int | None = None) -> List:
    """The training rows of folds that keep each group together.

    Each group draws its fold by itself, so there may be fewer than `k`.

    Args:
        group: The group of each row.
        k: The number of folds; by default that of the groups.

    Examples:
        >>> set_seed(1)
        >>> groupKFold(c("a", "a", "b"))[0]
        [1] 3
    """
    column = as_column(group, "group")
    refuse_missing(column, "group")
    codes, groups = pd.factorize(column.values)
    count = one_integer(len(groups) if k is None else k, "k", at_least=1, at_most=len(groups))
    TABLE_CELLS.check(count * len(codes), "the result", "ask for fewer folds")
    folds = with_replacement(count, len(groups))[codes]
    sets = [np.flatnonzero(folds != fold) for fold in np.unique(folds)]
    return row_sets(sets, padded_names("Fold", len(sets)))


@declare("caret")
def createTimeSlices(
    y: Any, initialWindow: int, horizon: int = 1, fixedWindow: bool = True, skip: int = 0
) -> List:
    """Lists `train` and `test` of runs of rows, in which each test follows its training rows.

    Args:
        y: The response, in order of time. Only its length counts.
        initialWindow: The number of rows in the first training set.
        horizon: The number of rows in each test set.
        fixedWindow: Whether the training sets move along, rather than grow.
        skip: How many slices to pass over after each.

    Examples:
        >>> createTimeSlices(seq(1, 5), 3).r.train.r.Training4
        [1] 2 3 4
    """
    size, ahead = size_of(y), one_integer(horizon, "horizon", at_least=1)
    window = one_integer(initialWindow, "initialWindow", at_least=1, at_most=size - ahead)
    moves = one_flag(fixedWindow, "fixedWindow")
    ends = range(window, size - ahead + 1, one_integer(skip, "skip", at_least=0) + 1)
    cells = len(ends) * (window + ahead if moves else size)
    TABLE_CELLS.check(cells, "the result", "skip more slices")
    labels = [f"{end:0{len(str(ends[-1]))}}" for end in ends]
    training = (np.arange(end - window if moves else 0, end) for end in ends)
    testing = (np.arange(end, end + ahead) for end in ends)
    return list_of(
        {
            "train": row_sets(training, [f"Training{label}" for label in labels]),
            "test": row_sets(testing, [f"Testing{label}" for label in labels]),
        }
    )
