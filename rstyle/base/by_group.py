"""Results for each group, put to use: in the rows' places, as sums, or as the groups' order."""

from typing import Any

import numpy as np

from rstyle.base.binding import rbind
from rstyle.base.coercion import as_matrix
from rstyle.base.combine import c
from rstyle.base.factors import factor_column, with_levels
from rstyle.base.functions import Function, checked_function
from rstyle.base.groups import factors_of, groups_of, tapply
from rstyle.base.kinds import is_numeric
from rstyle.base.missing import anyNA
from rstyle.base.ordering import order, sort
from rstyle.base.sets import matches, unique
from rstyle.base.shape import NROW
from rstyle.base.statistics import mean
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Cells
from rstyle.values.convert import (
    assignable,
    frame_of,
    is_data_frame,
    members_of,
    names_of,
    size_of,
    taken,
    taken_rows,
    text_cells,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import held_as_text, index_of


@declare("stats")
def ave(x: object, *groups: object, FUN: Function = mean) -> Atomic:
    """For each value of `x`, `FUN` of all the values that share its levels of the `groups`.

    Examples:
        >>> ave(c(1, 3, 10), c("a", "a", "b"))
        [1]  2  2 10
    """
    function = checked_function(FUN)
    result = assignable(taken(x, np.arange(size_of(x))))
    values = assignable(result)
    factors = [factor for each in groups for factor in factors_of(each)]
    for _, rows in groups_of(factors, size_of(x)).each():
        if len(rows):
            result.rloc[Vector(rows + 1)] = function(taken(values, rows))
    return result


@declare("base")
def unsplit(value: object, f: object, drop: bool = False) -> Any:
    """The vectors or frames in the list `value`, back in the places that `split` took them from.

    `f` and `drop` are those that `split` was given.

    Examples:
        >>> unsplit(rlist(c(1, 2), 9), c("a", "b", "a"))
        [1] 1 9 2
    """
    parts, factors = members_of(value).values(), factors_of(f)
    size = len(factors[0])
    places = [rows for _, rows in groups_of(factors, size).each() if len(rows) or not drop]
    if len(parts) != len(places):
        raise ValueError(f"value has {len(parts)} members, for {len(places)} groups")
    if is_data_frame(parts[0]):
        if list(map(len, parts)) != list(map(len, places)) or sum(map(len, parts)) < size:
            raise ValueError("each row of the frames must have a place in f, and each place a row")
        return taken_rows(rbind(*parts), np.argsort(np.concatenate(places)))
    result = assignable(taken(parts[0], np.full(size, -1)))
    for rows, part in zip(places, parts, strict=True):
        result.rloc[Vector(rows + 1)] = part
    return result


@declare("base")
def rowsum(x: Any, group: object, reorder: bool = True, na_rm: bool = False) -> Any:
    """The sum of each column within each group of rows.

    Args:
        x: A vector or a matrix, which gives a matrix, or a data frame, which gives one.
        group: The group of each row. Missing values are a group too.
        reorder: Sort the groups, rather than take them as they come.
        na_rm: Leave out missing values of `x`.

    Examples:
        >>> rowsum(c(1, 2, 6), c("a", "b", "b"))
          [,1]
        a    1
        b    8
    """
    if size_of(group) != NROW(x):
        raise ValueError(f"group must have a value for each of the {NROW(x)} rows")
    if anyNA(group):
        warn("missing values for 'group'", RWarning)
    keys = unique(group)
    keys = sort(keys, na_last=True) if reorder else keys
    places, labels = matches(group, keys), tuple(text_cells(keys).values)

    def summed(part: object) -> Cells:
        if not is_numeric(part):
            raise TypeError(f"x must be numeric, not {shown(part)}")
        cells = as_matrix(part).cells
        totals = np.zeros((len(labels), cells.values.shape[1]))
        np.add.at(totals, places, np.where(cells.missing() & na_rm, 0, cells.values))
        if cells.kind == "integer":
            totals[np.abs(totals) > LARGEST_R_INTEGER] = np.nan
        return cells.with_values(totals).compact()

    if not is_data_frame(x):
        return Matrix.of(summed(x), (labels, as_matrix(x).colnames))
    columns = [summed(column).for_pandas() for _, column in x.items()]
    return frame_of(columns, x.columns, held_as_text(index_of(labels, len(labels))))


@declare("stats", lacks=("order",))
def reorder(
    x: object,
    X: object,
    FUN: Function = mean,
    *args: Any,
    decreasing: bool = False,
    **kwargs: Any,
) -> Factor:
    """The factor `x` with its levels in the order of `FUN` of their values in `X`.

    The largest comes first if `decreasing`. `args` and `kwargs` go to `FUN`, whose results are the
    attribute "scores".

    Examples:
        >>> levels(reorder(c("a", "b", "a"), c(3, 1, 2)))
        [1] "b" "a"
    """
    column = factor_column(x)
    scores = tapply(X, Factor.of(column), FUN, *args, **kwargs)
    wanted = [column.levels[at - 1] for at in order(c(scores), decreasing=decreasing).values]
    result = Factor.of(with_levels(column, wanted), names_of(x))
    result.attributes = {"scores": scores}
    return result
