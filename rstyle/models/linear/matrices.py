"""`model_matrix` and `model_frame`: the numbers that a linear model is fitted to."""

from typing import Any

import pandas as pd

from rstyle.declarations import declare
from rstyle.formulas.text import as_formula
from rstyle.models.linear.model import Lm, design_matrix
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.values.arrays import Matrix


@declare("stats")
def model_matrix(object: object, data: object = None, contrasts_arg: object = None) -> Matrix:
    """The design matrix of a formula or a linear model, without its incomplete rows.

    Args:
        object: A formula, with a response or without, or a model from `lm` or `glm`.
        data: The formula's DataFrame.
        contrasts_arg: As `contrasts` in `lm`.

    Examples:
        >>> model_matrix("~ Species", data("iris")).rloc[c(1, 51), ]
           (Intercept) Speciesversicolor Speciesvirginica
        1            1                 0                0
        51           1                 1                0
    """
    return design_matrix(_observations(object, data, contrasts=contrasts_arg))


@declare("stats")
def model_frame(formula: object, data: object = None) -> pd.DataFrame:
    """The variables of a formula or a linear model, without their incomplete rows.

    Args:
        formula: A formula, or a model from `lm` or `glm`.
        data: The formula's DataFrame.

    Examples:
        >>> names(model_frame("log(mpg) ~ wt", data("mtcars")))
        [1] "log(mpg)" "wt"
    """
    return _observations(formula, data).frame()


def _observations(object: object, data: object, contrasts: object = None) -> Observations:
    if isinstance(object, Lm):
        if data is None:
            return object.observations
        raise NotImplementedError("with other data, give the model's formula: as_formula(model)")
    return observations_of(as_formula(object), data, contrasts=contrasts, drops_levels=False)


@declare("stats", pure=True, returns=("object",))
def offset(object: object) -> Any:
    """In the formula of `lm` or `glm`, a term whose coefficient is known to be 1.

    Args:
        object: Numbers, such as the logarithm of the time at risk.

    Examples:
        >>> names(coef(glm("carb ~ wt + offset(log(hp))", poisson, data("mtcars"))))
        [1] "(Intercept)" "wt"
    """
    return object
