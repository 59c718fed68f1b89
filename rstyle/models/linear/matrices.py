"""`model_matrix` and `model_frame`: the numbers that a linear model is fitted to."""

from typing import Any

import pandas as pd

from rstyle.declarations import declare
from rstyle.formulas.text import as_formula
from rstyle.models.linear.model import Lm, design_matrix
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.models.predictions import row_series
from rstyle.values.arrays import Matrix
from rstyle.values.labelled import RSeries
from rstyle.values.marks import is_model_frame, mark_model_frame, response_of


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


@declare("stats", among_columns=("subset",))
def model_frame(
    formula: object, data: object = None, subset: object = None, na_action: object = "na_omit"
) -> pd.DataFrame:
    """The variables of a formula or a linear model, without their incomplete rows.

    Args:
        formula: A formula, or a model from `lm` or `glm`.
        data: The formula's DataFrame.
        subset: The rows to use, as in `lm`.
        na_action: What to do with incomplete rows. None keeps them.

    Examples:
        >>> names(model_frame("log(mpg) ~ wt", data("mtcars")))
        [1] "log(mpg)" "wt"
    """
    found = _observations(formula, data, subset=subset, na_action=na_action or "na_pass")
    return mark_model_frame(found.frame(), found.response_name if found.schema.response else None)


@declare("stats")
def model_response(data: pd.DataFrame) -> RSeries | None:
    """The response in the result of `model_frame`, under the rows' names.

    Args:
        data: The model frame.

    Examples:
        >>> length(model_response(model_frame("mpg ~ wt", data("mtcars"))))
        32
    """
    if not is_model_frame(data):
        raise TypeError("data must come from model_frame()")
    name = response_of(data)
    return row_series(data[name].array.copy(), data.index) if name else None


def _observations(object: object, data: object, **options: Any) -> Observations:
    if isinstance(object, Lm):
        if data is None:
            return object.observations
        raise NotImplementedError("with other data, give the model's formula: as_formula(model)")
    return observations_of(as_formula(object), data, drops_levels=False, **options)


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
