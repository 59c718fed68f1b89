"""Single facts about a fitted model: its likelihood, its size, and its coefficients' covariance."""

import math

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.undefined import with_undefined
from rstyle.models.generics import deviance_method
from rstyle.models.likelihoods import LogLik, log_lik_method
from rstyle.models.linear.engine.distributions import Distribution, Response
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, labelled_matrix, require_linear
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.scalars import Integer

deviance_method.register(Lm, lambda object: object.deviance)


@log_lik_method.register(Lm)
def _lm_likelihood(object: Lm, is_restricted: bool) -> LogLik:
    means = object.row_means[object.is_counted]
    weights = np.ones_like(means) if object.prior is None else object.prior[object.is_counted]
    with np.errstate(divide="ignore"):
        value = Distribution().log_likelihood(
            Response(means, weights, means), means, object.deviance
        )
        rank, rows = object.solution.rank, object.nobs
        if is_restricted:
            rows -= rank
            spread = rows * (np.log(2 * math.pi * object.deviance / rows) + 1)
            volume = np.log(np.abs(object.solution.inverse.diagonal())).sum()
            value = (np.log(weights).sum() - spread) / 2 + volume
    return LogLik.of_fit(value, rank + 1, rows)


@log_lik_method.register(Glm)
def _glm_likelihood(object: Glm, is_restricted: bool) -> LogLik:
    if is_restricted:
        raise ValueError("REML=True needs a model from lm")
    distribution = object.family.distribution
    parameters = object.solution.rank + (
        distribution.has_dispersion and distribution.has_likelihood
    )
    return LogLik.of_fit(parameters - object.aic / 2, parameters, len(object.observations))


@declare("stats")
def extractAIC(fit: object, scale: float = 0, k: float = 2) -> Vector:
    """The number of coefficients, and the criterion that `step` goes by.

    For `lm` it differs from `AIC` by a constant.

    Args:
        fit: A model from `lm` or `glm`.
        scale: For `lm`, a known variance of the errors. The criterion is then Mallows' Cp.
        k: The penalty for each coefficient.

    Examples:
        >>> extractAIC(lm("mpg ~ wt", data("mtcars")))
        [1]  2.00000 73.21736
    """
    model = require_linear(fit, "extractAIC")
    scale, k = one_number(scale, "scale", at_least=0), one_number(k, "k")
    rows = len(model.observations)
    size = rows - int(model.df_residual)
    if isinstance(model, Glm):
        return Vector([float(size), model.aic + (k - 2) * size])
    if scale:
        return Vector([float(size), model.deviance / scale - rows + k * size])
    misfit = rows * math.log(model.deviance / rows) if model.deviance else -math.inf
    return Vector([float(size), misfit + k * size])


@declare("stats")
def vcov(object: object, complete: bool = True) -> Matrix:
    """The covariance matrix of a model's coefficients.

    Args:
        object: A model from `lm` or `glm`.
        complete: Whether aliased coefficients have rows and columns too, of NA.

    Examples:
        >>> rprint(sqrt(diag(vcov(lm("mpg ~ wt", data("mtcars"))))))
        (Intercept)          wt
           1.877627    0.559101
    """
    model = require_linear(object, "vcov")
    values, names = model.solution.covariance * model.dispersion, model.independent_names()
    if one_flag(complete, "complete"):
        names = model.observations.design.names
        DESIGN_CELLS.check(len(names) ** 2, "the covariance matrix", "pass complete=False")
        values = model.with_aliased(model.with_aliased(values).T)
    return labelled_matrix(values, names, names)


@declare("stats")
def nobs(object: object) -> int:
    """How many rows a model was fitted to, without those of weight 0.

    Args:
        object: A model from `lm` or `glm`.

    Examples:
        >>> nobs(lm("Ozone ~ Wind", data("airquality")))
        116
    """
    return Integer(require_linear(object, "nobs").nobs)


@declare("stats")
def df_residual(object: object) -> int:
    """A model's residual degrees of freedom: its rows less its coefficients.

    Args:
        object: A model from `lm` or `glm`.

    Examples:
        >>> df_residual(lm("mpg ~ wt", data("mtcars")))
        30
    """
    return require_linear(object, "df_residual").df_residual


@declare("stats")
def sigma(object: object) -> float:
    """The residual standard error: the root of the dispersion, which some families fix at 1.

    Args:
        object: A model from `lm` or `glm`.

    Examples:
        >>> rprint(sigma(lm("mpg ~ wt", data("mtcars"))))
        [1] 3.045882
    """
    return float(with_undefined(np.sqrt(require_linear(object, "sigma").dispersion)))
