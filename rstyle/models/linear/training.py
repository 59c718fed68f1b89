"""caret's methods "lm" and "glm", and its measure of their importances."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.display import summary
from rstyle.evaluation.training.importance import importance_method, overall
from rstyle.evaluation.training.methods import FORMULA, OUTCOME, Method, Sample
from rstyle.evaluation.training.predictors import Predictors
from rstyle.formulas.design import INTERCEPT
from rstyle.models.generics import predict
from rstyle.models.linear.families import binomial, gaussian
from rstyle.models.linear.fit import glm, lm
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm
from rstyle.models.predictions import Classes, row_matrix
from rstyle.runtime.arguments import one_flag
from rstyle.values.convert import as_array


class LeastSquares(Method, name="lm"):
    LABEL = "Linear Regression"
    FUNCTION = lm
    PARAMETERS: ClassVar = {"intercept": "intercept"}
    TYPES = ("Regression",)
    TAKES_WEIGHTS = MENDS_ROW_NAMES = True

    def call(self, sample: Sample, **candidate: Any) -> tuple[str, dict[str, str]]:
        weights = {} if sample.weights is None else {"weights": "wts"}
        return "lm", {"formula": _formula(**candidate), "data": "dat"} | weights

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        return {"intercept": True}

    def fit(self, sample: Sample, **candidate: Any) -> Lm:
        return lm(_formula(**candidate), sample.data, weights=sample.weights, **self.options)


def _formula(intercept: object) -> str:
    return FORMULA if one_flag(intercept, "intercept") else f"{OUTCOME} ~ 0 + ."


class Generalised(Method, name="glm"):
    LABEL = "Generalized Linear Model"
    FUNCTION = glm
    TAKES_WEIGHTS = MENDS_ROW_NAMES = True

    def fit(self, sample: Sample, **candidate: Any) -> Glm:
        if len(sample.response.levels) > 2:
            raise TypeError(f'method "glm" needs 2 classes, not {len(sample.response.levels)}')
        family = binomial if sample.has_classes else gaussian
        options: dict[str, Any] = {"family": family} | self.options
        return glm(FORMULA, data=sample.data, weights=sample.weights, **options).called("NULL")

    def predict(self, model: Glm, x: Predictors) -> Any:
        means = predict(model, x.frame, "response")
        if not (levels := _levels(model)):
            return means
        chances = np.asarray(means)
        return Classes(levels, levels).categorical(np.where(np.isnan(chances), -1, chances >= 0.5))

    def probabilities(self, model: Glm, x: Predictors) -> Any:
        second = np.asarray(predict(model, x.frame, "response"))
        return row_matrix(np.column_stack([1 - second, second]), x.index, _levels(model))


def _levels(model: Glm) -> tuple[str, ...]:
    return model.schema.response.levels if model.schema.response else ()


@importance_method.register
def _importance(model: Lm) -> pd.DataFrame:
    table = as_array(summary(model).coefficients)
    statistics = zip(table.rownames or (), np.abs(table.values[:, 2]), strict=True)
    return overall({name: value for name, value in statistics if name != INTERCEPT})
