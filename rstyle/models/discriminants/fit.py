"""`lda` and `qda`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.formulas.text import Call
from rstyle.kernels.records import Floats
from rstyle.language.calls import call_text
from rstyle.models.arguments import formula_and_data
from rstyle.models.discriminants import engine
from rstyle.models.discriminants.model import Lda, Qda
from rstyle.models.discriminants.prediction import classified
from rstyle.models.discriminants.preparing import Problem
from rstyle.models.generics import update_method
from rstyle.models.numeric import has_row_names, training_frame
from rstyle.models.recipes import Recipe
from rstyle.models.updating import update_model
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.values.arrays import Vector
from rstyle.values.convert import is_data_frame
from rstyle.values.lists import List

_FACTS: dict[str, Any] = {
    "random": True,
    "quotes": True,
    "among_columns": ("subset",),
    "ignores_others": True,
    "lacks": ("nu",),
}


@declare("MASS", **_FACTS)
def lda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Lda | List:
    """Linear discriminant analysis: normal classes that share one covariance matrix.

    Args:
        x: A formula such as ``"y ~ ."``, or the predictors as a DataFrame or a matrix.
        grouping: After a formula, its data. After predictors, the class of each row.
        prior: Each class's probability; by default its share of the rows.
        tol: The least standard deviation within classes, below which a predictor is constant or a
            combination of standardised predictors is left out.
        method: "moment" for the usual covariance, or "mle" to divide by the number of rows.
        CV: Whether to return, in place of a model, a list with each row's `class` and `posterior`
            under a fit to all the other rows.
        formula: The formula, given by name.
        data: Its data.
        subset: The rows to use: a mask, or positions from 1.
        na_action: What to do with incomplete rows. By default a formula drops them.

    Examples:
        >>> iris = data("iris")
        >>> fit = lda("Species ~ .", iris)
        >>> table(predict(fit, iris).r["class"], iris.Species)
                     setosa versicolor virginica
          setosa         50          0         0
          versicolor      0         48         1
          virginica       0          2        49
    """
    arguments = dict(locals())
    tol = one_number(tol, "tol", above=0)
    problem, call = _problem("lda", x, grouping, prior, method, formula, data, subset, na_action)
    sphere = engine.sphering(problem.groups, tol, problem.predictors.names)
    if _leaves_out(problem, CV):
        return _left_out(problem, engine.linear_costs_left_out(problem.groups, sphere), call)
    coefficients, ratios = engine.discriminants(
        problem.groups, sphere, problem.shared["priors"], tol
    )
    return Lda(
        call=call,
        recipe=_recipe(lda, arguments),
        coefficients=coefficients,
        ratios=ratios,
        **problem.shared,
    )


@declare("MASS", **_FACTS)
def qda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Qda | List:
    """Quadratic discriminant analysis: normal classes, each with its own covariance matrix.

    Args:
        x: A formula, or the predictors. `grouping`, `prior`, `method`, `CV`, `formula`, `data`,
            `subset` and `na_action` are as in `lda`.

    Examples:
        >>> iris = data("iris")
        >>> mean(qda("Species ~ .", iris, CV=True).r["class"] == iris.Species)
        0.9733333333333334
    """
    arguments = dict(locals())
    problem, call = _problem("qda", x, grouping, prior, method, formula, data, subset, na_action)
    spheres, logs = engine.own_spherings(problem.groups, problem.labels, problem.predictors.names)
    if _leaves_out(problem, CV):
        return _left_out(
            problem, engine.quadratic_costs_left_out(problem.groups, spheres, logs), call
        )
    return Qda(
        call=call,
        recipe=_recipe(qda, arguments),
        spheres=spheres,
        log_determinants=logs,
        **problem.shared,
    )


def _problem(
    function: str, x: Any, grouping: Any, prior: Any, method: str, *others: Any
) -> tuple[Problem, str | None]:
    frame, predictors = training_frame(function, x, grouping, *others)
    # R records the call of the method for `x`, and each method names other arguments.
    named: tuple[str, ...] = ("x",) if is_data_frame(x) else ("x", "grouping")
    if predictors.has_formula:
        named = ("formula", "data")
    last = () if is_data_frame(x) else ("subset", "na_action")
    call = call_text(function, named, (*named, "...", *last))
    has_names = predictors.has_formula or has_row_names(x)
    return Problem.of(frame, predictors, has_names, prior, method), call


def _recipe(function: Callable[..., Any], arguments: dict[str, Any]) -> Recipe | None:
    first = [arguments.pop(name) for name in ("x", "grouping", "formula", "data")]
    if not (given := formula_and_data(function.__name__, *first)):
        return None
    order = ("formula", "data", "...", "subset", "na_action")
    return Recipe.of(function, {"formula": given[0], "data": given[1], **arguments}, order)


update_method.register(Lda, update_model)
update_method.register(Qda, update_model)


def _leaves_out(problem: Problem, CV: bool) -> bool:
    if is_wanted := one_flag(CV, "CV"):
        cells = len(problem.groups.x) * len(problem.labels)
        DESIGN_CELLS.check(cells, "the result", "hold out a test set in place of CV=True")
    return is_wanted


def _left_out(problem: Problem, costs: Floats, call: str | None) -> List:
    shared = problem.shared
    groups = np.flatnonzero(shared["sizes"])
    chances = engine.posteriors(costs, shared["priors"])
    members = classified(chances, shared["training"].rows, shared["classes"], groups)
    fields = problem.predictors.fields()
    further = {"terms": fields.get("terms"), "call": call and Call(call)} | fields
    if shared["omitted"]:
        further["na.action"] = Vector(*shared["omitted"])
    members |= {name: value for name, value in further.items() if value is not None}
    return List.of(members.values(), tuple(members))
