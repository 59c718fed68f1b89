"""`predict` and `coef` for `lda` and `qda`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats
from rstyle.models.discriminants.engine import posteriors, projected, squared_distances
from rstyle.models.discriminants.model import Discriminants, Lda, Qda
from rstyle.models.discriminants.preparing import checked_prior
from rstyle.models.generics import coef_method, predict_method
from rstyle.models.numeric import NewRows
from rstyle.models.outcomes import class_chances, outcomes
from rstyle.models.predictions import Classes, row_matrix
from rstyle.runtime.arguments import match_arg, one_integer, suggests_arguments
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.streams.ties import largest_columns
from rstyle.values.arrays import Matrix
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List

# Lessons pass these, and R returns the same list whichever it is.
_IGNORED_TYPES = ("class", "response", "prob", "posterior", "raw")


@predict_method.register(Lda)
@suggests_arguments
def _predict_linear(
    object: Lda,
    newdata: Any = None,
    type: str = "class",
    prior: Any = None,
    dimen: int | None = None,
    method: str = "plug-in",
) -> List:
    """A list of each row's `class`, its `posterior` probabilities, and its discriminants `x`."""
    rows, priors = _inputs(object, newdata, type, prior, method)
    scores, means = scores_of(object, rows.x, priors, dimen)
    members = _classified(object, posteriors(linear_costs(scores, means), priors), rows)
    labels = numbered_labels(scores.shape[1], "LD")
    members["x"] = row_matrix(rows.spread(scores), rows.index, labels, named=rows.named)
    return List.of(members.values(), tuple(members))


@predict_method.register(Qda)
@suggests_arguments
def _predict_quadratic(
    object: Qda,
    newdata: Any = None,
    type: str = "class",
    prior: Any = None,
    method: str = "plug-in",
) -> List:
    """A list of each row's `class` and its `posterior` probabilities."""
    rows, priors = _inputs(object, newdata, type, prior, method)
    members = _classified(object, posteriors(quadratic_costs(object, rows.x), priors), rows)
    return List.of(members.values(), tuple(members))


@coef_method.register(Lda)
def _coef(object: Lda) -> Matrix:
    return object.scaling


def scores_of(model: Lda, x: Floats, priors: Floats, dimen: object) -> tuple[Floats, Floats]:
    """The rows and the groups' means on the first `dimen` discriminants, centred by `priors`."""
    count = None if dimen is None else one_integer(dimen, "dimen", at_least=1)
    centre, coefficients = priors @ model.centres, model.coefficients[:, :count]
    return projected(x, centre, coefficients).T, (model.centres - centre) @ coefficients


def linear_costs(scores: Floats, means: Floats) -> Floats:
    """Group by row: the squared distance between them, but for what all groups share."""
    return np.asarray((means**2).sum(axis=1)[:, np.newaxis] - 2 * means @ scores.T)


def quadratic_costs(model: Qda, x: Floats) -> Floats:
    """The same in each group's own metric, with the logarithm of its spread."""
    distances = squared_distances(x, model.centres, model.spheres)
    return distances + model.log_determinants[:, np.newaxis]


def _inputs(
    model: Discriminants, newdata: Any, type: str, prior: Any, method: str
) -> tuple[NewRows, Floats]:
    match_arg(type, _IGNORED_TYPES, "type")
    match_arg(method, ("plug-in",), "method")
    priors = model.priors if prior is None else checked_prior(prior, model.groups)
    if newdata is None:
        rows = model.training_rows("predict").rows
    else:
        rows = model.predictors.new_rows(newdata)
    DESIGN_CELLS.check(len(priors) * len(rows.x), "the result", "predict fewer rows at a time")
    return rows, priors


def _classified(model: Discriminants, chances: Floats, rows: NewRows) -> dict[str, Any]:
    return classified(chances, rows, model.classes, np.flatnonzero(model.sizes))


def classified(
    chances: Floats, rows: NewRows, classes: Classes, groups: NDArray[np.intp]
) -> dict[str, Any]:
    """`class` and `posterior`, from the chances of the classes that are `groups`.

    As in R the class is picked by `max_col`, which draws wherever two chances are close.
    """
    known = ~np.isnan(chances[:, 0])
    codes = np.full(len(chances), -1)
    codes[known] = groups[largest_columns(chances if known.all() else chances[known])]
    labels = [classes.levels[code] for code in groups]
    return {
        "class": classes.predictions(rows.spread(codes), rows.index, named=False),
        "posterior": row_matrix(rows.spread(chances), rows.index, labels, named=rows.named),
    }


@outcomes.register
def _outcomes(model: Discriminants, newdata: object) -> Any:
    return predict_method(model, newdata)["class"]


@class_chances.register
def _probabilities(model: Discriminants, newdata: object) -> Any:
    return predict_method(model, newdata)["posterior"]
