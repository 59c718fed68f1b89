"""modelr's measures of how well any model predicts a frame."""

import pandas as pd

from rstyle.base.correlation import var
from rstyle.base.elementwise import sqrt
from rstyle.base.statistics import mean
from rstyle.declarations import Single, declare
from rstyle.models.linear.added_columns import actual_in, errors_in


@declare("modelr")
def rmse(model: object, data: pd.DataFrame) -> Single:
    """The root of the `model`'s mean squared error in `data`."""
    return sqrt(mean(errors_in(data, model) ** 2, na_rm=True))


@declare("modelr")
def mae(model: object, data: pd.DataFrame) -> Single:
    """The `model`'s mean absolute error in `data`."""
    return mean(abs(errors_in(data, model)), na_rm=True)


@declare("modelr")
def rsquare(model: object, data: pd.DataFrame) -> Single:
    """One less the share of the response's variance in `data` that the `model`'s errors have."""
    return 1 - var(errors_in(data, model), na_rm=True) / var(actual_in(data, model), na_rm=True)
