"""From a model's observations to the checked arrays that it is fitted to."""

import numpy as np

from rstyle.models.linear.engine.links import LINKS
from rstyle.models.linear.engine.scoring import Control, Point, Problem
from rstyle.models.linear.families import Family
from rstyle.models.linear.observations import Observations
from rstyle.runtime.warnings import warn
from rstyle.values.convert import numbers_of
from rstyle.values.numerics.householder import Floats


def checked_matrix(rows: Observations) -> Floats:
    """The design matrix, once it and the weights and offsets are known to be sound."""
    matrix = rows.matrix()
    with np.errstate(all="ignore"):
        suspects = np.flatnonzero(~np.isfinite(matrix.sum(axis=0)))
    for at in suspects:
        _require_finite(matrix[:, at], repr(rows.design.names[at]), rows)
    _require_finite(rows.offset, "the offset", rows)
    return matrix


def numeric_response(rows: Observations) -> Floats:
    variable, response = rows.schema.response, _checked_response(rows)
    if variable and variable.kind == "factor":
        raise TypeError(
            f"the response {variable.name!r} has classes, and must be numbers. For two classes, "
            "use glm() with family=binomial"
        )
    if response.ndim > 1:
        raise NotImplementedError("the response must be one column: fit a model for each")
    return response


def problem_of(rows: Observations, family: Family, control: Control) -> Problem:
    variable = rows.schema.response
    if not family.family.endswith("binomial"):
        y = numeric_response(rows)
    elif (y := _checked_response(rows)).ndim > 1 and y.shape[1] != 2:
        raise ValueError("a binomial response has two columns at most: successes and failures")
    elif variable and variable.kind == "factor":
        if len(variable.levels) > 2:
            warn(
                f"the response has {len(variable.levels)} classes. As in R, the model sets "
                f"{variable.levels[0]!r} against all the others together"
            )
        y = (y > 0).astype(np.float64)
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    response = family.distribution.response(y, weights)
    if not response.weights.any():
        raise ValueError("no row has any trials")
    return Problem(response, rows.offset, family.distribution, LINKS[family.link], control)


def start_of(start: object, problem: Problem, matrix: Floats) -> Point | None:
    if start is None:
        return None
    if len(coefficients := numbers_of(start, "start")) != matrix.shape[1]:
        raise ValueError(f"start must have a value for each of the {matrix.shape[1]} coefficients")
    return problem.of_coefficients(matrix, coefficients)


def _checked_response(rows: Observations) -> Floats:
    """The response as numbers, once it and the weights are known to be sound."""
    if (variable := rows.schema.response) is None:
        raise ValueError('the formula needs a response left of the ~, as in "y ~ ."')
    response = np.asarray(rows.response, np.float64)
    if variable.kind == "factor":
        response = np.where(response < 0, np.nan, response)
    _require_finite(response, repr(variable.name), rows)
    _require_finite(rows.weights, "the weight", rows)
    if rows.weights is not None and (rows.weights.min() < 0 or not rows.weights.any()):
        raise ValueError("weights must not be negative, and not all 0")
    return response


def _require_finite(values: Floats | None, name: str, rows: Observations) -> None:
    if values is not None and not np.isfinite(values).all():
        row = rows.rows.index[np.nonzero(~np.isfinite(values))[0][0]]
        raise ValueError(f"{name} is infinite or missing in row {row}: drop the row")
