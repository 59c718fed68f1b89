"""car's `vif`: how much the other terms inflate the variance of each term's coefficients."""

import numpy as np

from rstyle.declarations import declare
from rstyle.display.console import message
from rstyle.models.linear.model import labelled_matrix, named_numbers, require_linear
from rstyle.models.linear.submodels import Mask
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, Vector


@declare("car", lacks=("type",))
def vif(mod: object) -> Vector | Matrix:
    """The variance inflation factor of each term, which is 1 if no other term explains it.

    If a term has several columns, the result is a matrix of Fox and Monette's generalised factors.

    Args:
        mod: A model from `lm` or `glm`.

    Examples:
        >>> vif(lm("mpg ~ wt + hp + disp", data("mtcars")))
              wt       hp     disp
        4.844618 2.736633 7.324517
    """
    model = require_linear(mod, "vif")
    rows = model.observations
    if model.solution.rank < rows.design.width:
        raise ValueError("there are aliased coefficients in the model")
    if len(labels := rows.outline.labels) < 2:
        raise ValueError("model contains fewer than 2 terms")
    if not rows.intercept:
        warn("No intercept: vifs may not be sensible.", RWarning)
    if any(len(term) > 1 for term in rows.outline.terms):
        message("there are higher-order terms (interactions) in this model")
    first = int(rows.intercept)
    covariance, terms = model.solution.covariance[first:, first:], rows.design.assign[first:]

    def volume(chosen: Mask | slice) -> float:
        return float(np.linalg.slogdet(covariance[chosen][:, chosen]).logabsdet)

    owns = [terms == term for term in range(1, len(labels) + 1)]
    factors = np.exp([volume(own) + volume(~own) - volume(slice(None)) for own in owns])
    if len(terms) == len(labels):
        return named_numbers(factors, labels)
    df = np.sum(owns, axis=1)
    table = np.column_stack([factors, df, factors ** (1 / (2 * df))])
    return labelled_matrix(table, labels, ("GVIF", "Df", "GVIF^(1/(2*Df))"))
