"""A statistic of each group, put to use: beside each value, or as the order of the groups."""

from typing import Any

import numpy as np

from rstyle.base.combine import c
from rstyle.base.factors import factor_column, with_levels
from rstyle.base.functions import Function, checked_function
from rstyle.base.groups import factors_of, groups_of, tapply
from rstyle.base.ordering import order
from rstyle.base.statistics import mean
from rstyle.declarations import Atomic, declare
from rstyle.values.arrays import Vector
from rstyle.values.convert import assignable, names_of, size_of, taken
from rstyle.values.factor import Factor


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
