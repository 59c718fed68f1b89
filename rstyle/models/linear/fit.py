"""`lm`, `aov` and `glm`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.language.calls import call_text
from rstyle.models.linear.engine.least_squares import Solution, solve_with_residuals
from rstyle.models.linear.engine.scoring import Control, Problem, Scored
from rstyle.models.linear.families import family_of, gaussian
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.models.linear.preparing import checked_matrix, numeric_response, problem_of, start_of
from rstyle.models.linear.variance import Aov
from rstyle.models.recipes import Recipe
from rstyle.runtime.arguments import (
    match_arg,
    one_flag,
    one_integer,
    one_number,
    positional_names,
)
from rstyle.values.lists import List, plain_list
from rstyle.values.numerics.householder import Floats

_BY_ROW = ("subset", "weights", "offset")
_FLAGS = {"singular_ok": True, "model": True, "x": False, "y": False}  # As `aov` has them.


@declare("stats", among_columns=_BY_ROW, quotes=True, ignores=("family",))
def lm(
    formula: str,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    method: str = "qr",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
    singular_ok: bool = True,
    contrasts: Any = None,
    offset: Any = None,
) -> Lm:
    """Fit a linear model by least squares, as R's `lm` does.

    A column that is a combination of earlier ones is aliased, and its coefficient is NA.

    Args:
        formula: Text such as ``"y ~ a * b + poly(x, 2)"``. ``- 1`` removes the intercept.
        data: A DataFrame.
        subset: The rows to use: a mask, or positions from 1.
        weights: A weight for each row, or the name of a column.
        na_action: By default, incomplete rows are dropped. `na_exclude` gives them NA residuals.
        method: ``"qr"``; or ``"model.frame"``, to get that in place of a model.
        model: Whether to have the field `model`: the variables in the rows that were used.
        x: Whether to have the field `x`: the design matrix.
        y: Whether to have the field `y`: the response.
        qr: Accepted for R's sake. The field `qr` is worked out when it is read.
        singular_ok: False raises if a column is aliased.
        contrasts: Other codings of factors, such as ``{"g": "contr.sum"}``.
        offset: Numbers to add to the prediction, as ``offset()`` in the formula does.

    Examples:
        >>> mtcars = data("mtcars")
        >>> coef(lm("mpg ~ wt + factor(cyl)", data=mtcars))
         (Intercept)            wt  factor(cyl)6  factor(cyl)8
           33.990794    -3.205613    -4.255582    -6.070860
    """
    arguments = dict(locals())
    rows = observations_of(formula, data, subset, weights, na_action, offset, contrasts)
    if match_arg(method, ("qr", "model.frame"), "method") == "model.frame":
        return rows.frame()  # type: ignore[no-any-return]
    return Lm(**_regression(lm, arguments, rows))


@declare("stats", among_columns=_BY_ROW, quotes=True)
def aov(
    formula: str,
    data: Any = None,
    *,
    contrasts: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    offset: Any = None,
) -> Aov:
    """Fit the model of `lm`, so that it and its `summary` print as an analysis of variance.

    Args:
        formula: As in `lm`, like `data`, `contrasts`, `subset`, `weights`, `na_action` and
            `offset`. It cannot have ``Error()`` strata.

    Examples:
        >>> summary(aov("weight ~ group", data("PlantGrowth")))[0]["Df"].tolist()
        [2, 27]
    """
    arguments = dict(locals())
    rows = observations_of(formula, data, subset, weights, na_action, offset, contrasts)
    return Aov(**_regression(aov, arguments, rows))


def _regression(
    function: Callable[..., Lm], arguments: dict[str, Any], rows: Observations
) -> dict[str, Any]:
    """The attributes of a model that is fitted by least squares."""
    response, matrix = numeric_response(rows), checked_matrix(rows)
    own = response if rows.offset is None else response - rows.offset
    solution, residuals = _least_squares(matrix, own, rows.weights)
    shared = _shared(function, arguments, rows, solution)
    return shared | {"row_residuals": residuals, "row_means": response - residuals}


def _least_squares(x: Floats, y: Floats, weights: Floats | None) -> tuple[Solution, Floats]:
    if weights is None or weights.all():
        return solve_with_residuals(x, y, None if weights is None else np.sqrt(weights))
    counted = weights > 0
    solution, own = solve_with_residuals(x[counted], y[counted], np.sqrt(weights[counted]))
    residuals = y - x @ solution.coefficients
    residuals[counted] = own
    return solution, residuals


@declare("stats", among_columns=_BY_ROW, quotes=True)
def glm(
    formula: str,
    family: Any = gaussian,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    start: Any = None,
    offset: Any = None,
    control: Any = None,
    model: bool = True,
    method: str = "glm.fit",
    x: bool = False,
    y: bool = True,
    singular_ok: bool = True,
    contrasts: Any = None,
    *,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
) -> Glm:
    """Fit a generalised linear model, such as a logistic regression, as R's `glm` does.

    It warns if the fit does not converge, or if the classes are separated.

    Args:
        formula: As in `lm`. A binomial response is a factor, whose first level is the failure, or
            logicals, or shares from 0 to 1, or ``cbind(successes, failures)``.
        family: `binomial`, `poisson`, `gaussian` or another: as it is, by name, or called with a
            link, as in ``binomial(link="probit")``.
        data: A DataFrame. Give it by name, unless `family` comes before it.
        weights: A weight for each row. For shares, the numbers of trials.
        subset: As in `lm`, like `na_action`, `offset`, `model`, `x`, `y`, `singular_ok` and
            `contrasts`.
        start: The coefficients to start from.
        control: The result of `glm_control`, or a dict of its arguments.
        method: ``"glm.fit"``, the only one.
        epsilon: As in `glm_control`, like `maxit` and `trace`. They count only without `control`.

    Examples:
        >>> fit = glm("am ~ wt", family=binomial, data=data("mtcars"))
        >>> rprint(predict(fit, data_frame(wt=c(2.5, 3.5)), type="response"))
                1         2
        0.8787286 0.1147083
    """
    arguments = dict(locals())
    match_arg(method, ("glm.fit",), "method")
    family, settings = (
        family_of(family),
        _settings(control, epsilon=epsilon, maxit=maxit, trace=trace),
    )
    rows = observations_of(formula, data, subset, weights, na_action, offset, contrasts)
    problem, matrix = problem_of(rows, family, settings), checked_matrix(rows)
    scored = problem.fit(matrix, start_of(start, problem, matrix))
    point = scored.point
    assert point.coefficients is not None
    return Glm(
        family=family,
        response=problem.response,
        settings=settings,
        scored_estimates=point.coefficients,
        row_predictors=point.eta,
        row_means=point.mu,
        row_residuals=problem.working_residuals(point),
        working=scored.working,
        working_roots=scored.roots,
        scored_deviance=point.deviance,
        null_deviance=_null_deviance(problem, scored, rows.intercept),
        aic=_aic(problem, scored),
        iterations=scored.iterations if rows.design.width else 0,
        converged=scored.converged,
        boundary=scored.boundary,
        **_shared(glm, arguments, rows, scored.solution),
    )


@declare("stats")
def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> List:
    """When `glm` stops.

    Args:
        epsilon: It has converged once the deviance changes by a smaller share than this.
        maxit: The most iterations.
        trace: Whether to print the deviance after each.

    Examples:
        >>> glm_control(maxit=50).r.maxit
        50
    """
    checked = one_number(epsilon, "epsilon", above=0), one_integer(maxit, "maxit", at_least=1)
    return List([*checked, one_flag(trace, "trace")], ("epsilon", "maxit", "trace"))


def _settings(control: Any, **beside: Any) -> Control:
    given = dict(beside if control is None else plain_list(control))
    checked = glm_control(**{name: value for name, value in given.items() if value is not None})
    return Control(float(checked["epsilon"]), int(checked["maxit"]), bool(checked["trace"]))


def _null_deviance(problem: Problem, scored: Scored, intercept: bool) -> float:
    y, weights, *_ = problem.response
    if not intercept:
        with np.errstate(all="ignore"):
            eta = np.zeros_like(y) if problem.offset is None else problem.offset
            return problem.deviance(problem.link.mean(eta))
    if problem.offset is not None:
        return problem.fit(np.ones((len(y), 1)), problem.of_means(scored.point.mu)).point.deviance
    with np.errstate(all="ignore"):
        return problem.deviance(np.full_like(y, (weights * y).sum() / weights.sum()))


def _aic(problem: Problem, scored: Scored) -> float:
    distribution, point = problem.distribution, scored.point
    if not distribution.has_likelihood:
        return math.nan
    with np.errstate(all="ignore"):
        likelihood = distribution.log_likelihood(problem.response, point.mu, point.deviance)
    return float(2 * (scored.solution.rank + distribution.has_dispersion) - 2 * likelihood)


def _shared(
    function: Callable[..., Lm], arguments: dict[str, Any], rows: Observations, solution: Solution
) -> dict[str, Any]:
    """The attributes of all these models."""
    flags = {name: one_flag(arguments.get(name, usual), name) for name, usual in _FLAGS.items()}
    if not flags.pop("singular_ok") and solution.rank < rows.design.width:
        raise ValueError("singular fit encountered")
    name, positional = function.__name__, positional_names(function)
    return {
        "call": call_text(name, positional),
        "schema": rows.schema,
        "classes": None,
        "observations": rows,
        "solution": solution,
        "kept": flags,
        "recipe": Recipe.of(function, arguments),
    }
