"""Combinations: of some of a set's members, and of the levels of factors."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.base.factors import droplevels
from rstyle.base.functions import Function, checked_function, identity
from rstyle.base.groups import factors_of, groups_of
from rstyle.base.kinds import is_numeric
from rstyle.base.mapping import sapply
from rstyle.base.sequences import seq_len
from rstyle.declarations import Simplified, declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.values.arrays import Matrix
from rstyle.values.cells import coded_factor
from rstyle.values.convert import (
    flat_cells,
    has_members,
    is_categorical,
    size_of,
    taken,
)
from rstyle.values.factor import Factor
from rstyle.values.lists import List


@declare("utils")
def combn(
    x: object, m: int, FUN: Function | None = None, simplify: bool = True, **kwargs: Any
) -> Simplified:
    """Every choice of `m` of the values `x`, or of 1 to `x`, as the columns of a matrix.

    With `FUN`, that function of each choice and of the `kwargs`. Unless `simplify`, a list.

    Examples:
        >>> combn(3, 2)
             [,1] [,2] [,3]
        [1,]    1    1    2
        [2,]    2    3    3
    """
    values = seq_len(x) if size_of(x) == 1 and is_numeric(x) else x
    size = one_integer(m, "m", at_least=1, at_most=size_of(values))
    VECTOR_LENGTH.check(size * math.comb(size_of(values), size), "the combinations")
    picks = np.array(list(itertools.combinations(range(size_of(values)), size)))
    if FUN is None and simplify:
        if is_categorical(values) or has_members(values):
            raise NotImplementedError("a matrix holds no factor or list; pass simplify=False")
        return Matrix.of(flat_cells(values).take(picks.T))
    choices = List.of(taken(values, each) for each in picks)
    return sapply(choices, checked_function(FUN or identity), simplify=simplify, **kwargs)


@declare("base", lacks=("lex.order",))
def interaction(*factors: object, drop: bool = False, sep: str = ".") -> Factor:
    """A factor with a level for each combination of those of the `factors`, joined by `sep`.

    With `drop`, only the combinations that occur are levels.

    Examples:
        >>> interaction(c("a", "b"), c(1, 1))
        [1] a.1 b.1
        Levels: a.1 b.1
    """
    columns = [column for given in factors for column in factors_of(given)]
    groups = groups_of(columns, max(map(len, columns)), sep=sep)
    codes = np.full(max(map(len, columns)), -1, np.int32)
    for code, (_, rows) in enumerate(groups.each()):
        codes[rows] = code
    crossed = Factor.of(coded_factor(codes, groups.names, ordered=False))
    return droplevels(crossed) if drop else crossed
