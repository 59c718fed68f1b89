"""modelr's measures of how well any model predicts a frame."""

import pandas as pd

from rstyle.base.comparison import divide
from rstyle.base.correlation import var
from rstyle.base.elementwise import sqrt
from rstyle.base.statistics import mean, quantile
from rstyle.base.totals import rsum
from rstyle.declarations import Atomic, Single, declare
from rstyle.models.linear.added_columns import actual_in, errors_in


@declare("modelr")
def mse(model: object, data: pd.DataFrame) -> Single:
    """The `model`'s mean squared error in `data`."""
    return mean(errors_in(data, model) ** 2, na_rm=True)


@declare("modelr")
def rmse(model: object, data: pd.DataFrame) -> Single:
    """The root of the `model`'s mean squared error in `data`."""
    return sqrt(mse(model, data))


@declare("modelr")
def mae(model: object, data: pd.DataFrame) -> Single:
    """The `model`'s mean absolute error in `data`."""
    return mean(abs(errors_in(data, model)), na_rm=True)


@declare("modelr")
def qae(model: object, data: pd.DataFrame, probs: object = (0.05, 0.25, 0.5, 0.75, 0.95)) -> Atomic:
    """The quantiles at `probs` of the `model`'s absolute errors in `data`."""
    return quantile(abs(errors_in(data, model)), probs, na_rm=True)


@declare("modelr")
def mape(model: object, data: pd.DataFrame) -> Single:
    """The mean of the `model`'s absolute errors in `data`, each as a share of the response."""
    return mean(abs(divide(errors_in(data, model), actual_in(data, model))), na_rm=True)


@declare("modelr")
def rsae(model: object, data: pd.DataFrame) -> Single:
    """The sum of the `model`'s absolute errors in `data`, as a share of the response's."""
    errors, actual = errors_in(data, model), actual_in(data, model)
    return rsum(abs(errors), na_rm=True) / rsum(abs(actual), na_rm=True)


@declare("modelr")
def rsquare(model: object, data: pd.DataFrame) -> Single:
    """One less the share of the response's variance in `data` that the `model`'s errors have."""
    return 1 - var(errors_in(data, model), na_rm=True) / var(actual_in(data, model), na_rm=True)
