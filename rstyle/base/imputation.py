"""Filling in missing values."""

from rstyle.base.mapping import apply
from rstyle.base.missing import is_na
from rstyle.base.selection import replace
from rstyle.base.statistics import mean, median
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import match_arg
from rstyle.values.convert import numeric_array


@declare("e1071")
def impute(x: object, what: str = "median") -> Atomic:
    """The matrix or frame `x` as a matrix, with each NA replaced by `what` its column has.

    That is its "median" or its "mean".

    Examples:
        >>> impute(cbind(c(1, NA, 5))).rloc[2, 1]
        3.0
    """
    centre = median if match_arg(what, ["median", "mean"], "what") == "median" else mean
    return apply(
        numeric_array(x),
        2,
        lambda column: replace(column, is_na(column), centre(column, na_rm=True)),
    )
