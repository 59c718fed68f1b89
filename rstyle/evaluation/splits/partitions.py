"""caret's `createDataPartition` and `createFolds`."""

import math
from typing import Any

import numpy as np

from rstyle.base.intervals import cut
from rstyle.base.sequences import seq
from rstyle.base.statistics import quantiles
from rstyle.declarations import declare
from rstyle.evaluation.pairs import refuse_missing
from rstyle.evaluation.splits.row_sets import padded_names, resample_sets, row_sets
from rstyle.evaluation.splits.strata import Rows, rows_by_code
from rstyle.runtime.arguments import one_flag, one_integer, one_number, shown
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import warn
from rstyle.streams.generator import held
from rstyle.streams.sampling import permutation, without_replacement
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells, recoded
from rstyle.values.collation import text_order
from rstyle.values.columns import as_column
from rstyle.values.convert import numbers_of
from rstyle.values.lists import List

_FEWEST_BREAKS, _MOST_BREAKS = 2, 5


@declare("caret", random=True)
def createDataPartition(
    y: Any, times: int = 1, p: float = 0.5, list: bool = True, groups: int | None = None
) -> List | Matrix:
    """Choose training rows so that each class, or each range of numbers, keeps its share.

    Args:
        y: The response.
        times: How many partitions to make.
        p: The share of rows to choose. It is rounded up within each class.
        list: Whether to return a list, rather than a matrix with a column for each partition.
        groups: For numbers, at how many quantiles to cut them; by default 5, which gives quartiles.

    Examples:
        >>> set_seed(1)
        >>> createDataPartition(c("a", "a", "b", "b"), p=0.5, list=False)
             Resample1
        [1,]         1
        [2,]         4
    """
    column = _response(y)
    count = one_integer(times, "times", at_least=1)
    TABLE_CELLS.check(count * len(column), "the result", "ask for fewer times")
    share = one_number(p, "p", above=0, at_most=1)
    as_list = one_flag(list, "list")
    breaks = min(_MOST_BREAKS, len(column)) if groups is None else one_integer(groups, "groups")
    factor = _stratified(column, breaks)
    if column.kind == "factor" and not column.level_counts().all():
        factor = _in_text_order(factor)  # A side effect of the way caret drops unused levels.
    # Rows whose class is missing are a class of their own, which comes last.
    strata = rows_by_code(np.where(factor.missing(), len(factor.levels), factor.values))
    if not _is_numeric(column):
        _warn_of_lone_rows(factor, strata)
    with held():
        chosen = [
            np.sort(np.concatenate([_share_of(rows, share) for rows in strata]))
            for _ in range(count)
        ]
    return resample_sets(chosen, as_list)


@declare("caret", random=True)
def createFolds(y: Any, k: int = 10, list: bool = True, returnTrain: bool = False) -> List | Vector:
    """Deal the rows into `k` folds, evenly within each class or each range of numbers.

    Args:
        y: The response.
        k: The number of folds.
        list: Whether to return each fold's rows, rather than each row's fold.
        returnTrain: In a list, give the rows outside each fold.

    Examples:
        >>> set_seed(1)
        >>> createFolds(c("a", "a", "b", "b"), k=2)[0]
        [1] 1 3
    """
    column = _response(y)
    refuse_missing(column, "y")
    count = one_integer(k, "k", at_least=1)
    as_list, as_training = one_flag(list, "list"), one_flag(returnTrain, "returnTrain")
    folds = np.arange(len(column))
    if count < len(column):
        factor = _stratified(column, min(len(column) // count, _MOST_BREAKS))
        with held():
            for rows in rows_by_code(_in_text_order(factor).values):
                folds[rows] = _dealt(len(rows), count)
    if not as_list:
        return Vector.of(Cells(folds + 1, "integer"))
    sets = rows_by_code(folds)
    if as_training:
        TABLE_CELLS.check(len(sets) * len(folds), "the result", "ask for fewer folds")
        sets = [np.delete(np.arange(len(folds)), rows) for rows in sets]
    return row_sets(sets, padded_names("Fold", len(sets)))


def _response(y: object) -> Cells:
    column = as_column(y, "y", text_as_factor=True)
    if len(column) < 2:
        raise ValueError(f"y must be a response with at least 2 values, not {shown(y)}")
    return column


def _is_numeric(column: Cells) -> bool:
    return column.kind in ("integer", "double", "date")


def _stratified(column: Cells, breaks: int) -> Cells:
    """Classes as they are, and numbers cut at so many evenly spaced quantiles."""
    if not _is_numeric(column):
        return column.as_factor()
    refuse_missing(column, "y")
    shares = numbers_of(seq(0, 1, length_out=max(breaks, _FEWEST_BREAKS)))
    ends = np.unique(quantiles(column.values, shares))
    if len(ends) == 1:
        return column.as_factor()
    return as_column(cut(column.values, ends, include_lowest=True))


def _in_text_order(factor: Cells) -> Cells:
    """The factor with its levels sorted as text, which is the order that caret draws them in."""
    order = text_order(factor.levels)
    codes = recoded(factor.values, np.argsort(order))
    return Cells(codes, "factor", tuple(factor.levels[at] for at in order))


def _warn_of_lone_rows(factor: Cells, strata: list[Rows]) -> None:
    codes = [factor.values[rows[0]] for rows in strata if len(rows) == 1]
    if labels := [factor.levels[code] for code in codes if code >= 0]:
        warn(f"the classes {shown(labels)} have one row each, which is always chosen for training")


def _share_of(rows: Rows, share: float) -> Rows:
    if len(rows) == 1:
        return rows
    return rows[without_replacement(len(rows), math.ceil(len(rows) * share))]


def _dealt(size: int, folds: int) -> Rows:
    """A fold for each of `size` rows: whole rounds, and then different folds for the rest."""
    rounds, rest = divmod(size, folds)
    spare = without_replacement(folds, rest)
    if not rounds:
        return spare
    return np.concatenate([np.tile(np.arange(folds), rounds), spare])[permutation(size)]
