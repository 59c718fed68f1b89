"""boot's `cv.glm`: the error of a generalised linear model, by cross-validation."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import mean
from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.formatting.printable import Printable
from rstyle.formulas.text import Call
from rstyle.language.calls import call_text
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.prediction import predict_glm
from rstyle.models.updating import recipe_of
from rstyle.runtime.arguments import checked_function, one_number, shown
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.streams.sampling import without_replacement
from rstyle.values.arrays import Vector
from rstyle.values.lists import List
from rstyle.values.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Record, Printable):
    """The result of `cv_glm`.

    Attributes:
        K: The number of folds.
        delta: The mean cost in the held-out rows; and that, corrected for the fewer training rows.
    """

    FIELDS = ("call", "K", "delta")

    call: str | None
    K: float
    delta: Vector

    def __str__(self) -> str:
        differs_from_r("R also lists the state of the random stream, as $seed")
        return r_text(List([self.field(name) for name in self.FIELDS], self.FIELDS))


@declare("boot", random=True, quotes=True)
def cv_glm(
    data: Any, glmfit: Any, cost: Callable[..., Any] | None = None, K: float | None = None
) -> CrossValidation:
    """Estimate a model's error in new rows, by fitting it again without each of `K` folds.

    Args:
        data: The DataFrame that the model was fitted to, with no other rows.
        glmfit: A model from `glm`.
        cost: A function of the responses and their predictions. By default, the mean squared error.
        K: The number of folds, by default one for each row. As in R, it is moved to the nearest
            that gives folds of about one size.

    Examples:
        >>> cars = data("mtcars")
        >>> cv_glm(cars, glm("mpg ~ wt", data=cars)).delta
        [1] 10.25071 10.22491
    """
    if not isinstance(glmfit, Glm):
        raise TypeError(f"glmfit must be a model from glm, not {shown(glmfit)}")
    if not isinstance(data, pd.DataFrame) or len(data) != len(glmfit.observations):
        raise ValueError("data must be a DataFrame with just the model's rows: see na_omit()")
    if cost is not None:
        checked_function(cost, "cost", "the responses", "their predictions")
    size, y = len(data), glmfit.by_row(glmfit.response.y)
    count = _fold_count(size if K is None else one_number(K, "K", above=1, at_most=size), size)
    folds = without_replacement(count * math.ceil(size / count), size) % count
    recipe = replace(recipe_of(glmfit).read_again(but=["data"]), written=None)

    def cost_in(rows: Any, predicted: Any) -> float:
        truths, guesses = y.iloc[rows], predicted.iloc[rows]
        found = mean((truths - guesses) ** 2) if cost is None else cost(truths, guesses)
        return float(found)

    held_out, bias = 0.0, cost_in(slice(None), glmfit.fitted_values)
    for is_out in (folds == fold for fold in np.unique(folds)):
        fit = replace(recipe, arguments={**recipe.arguments, "data": data[~is_out]}).fit()
        predicted = predict_glm(fit, data, "response")
        held_out += is_out.mean() * cost_in(is_out, predicted)
        bias -= is_out.mean() * cost_in(slice(None), predicted)
    call = call_text("cv_glm", ("data", "glmfit", "cost", "K"), r_function="cv.glm")
    return CrossValidation(call and Call(call), float(count), Vector([held_out, held_out + bias]))


def _fold_count(asked: float, size: int) -> int:
    counts = np.round(size / np.arange(1, size // 2 + 1))
    count = int(counts[np.abs(counts - round(asked)).argmin()])
    if count != asked:
        warn(f"'K' has been set to {count:f}", RWarning)
    return count
