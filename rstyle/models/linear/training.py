"""caret's methods "lm" and "glm", and its measure of their importances."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.display import summary
from rstyle.evaluation.training.importance import importance_method, overall
from rstyle.evaluation.training.methods import FORMULA, OUTCOME, Candidate, Guess, Method, Sample
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.formulas.design import INTERCEPT
from rstyle.models.generics import predict
from rstyle.models.linear.engine.links import LINKS
from rstyle.models.linear.engine.scoring import Control, Problem
from rstyle.models.linear.families import binomial, family_of, gaussian
from rstyle.models.linear.fit import glm, lm
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm
from rstyle.models.linear.outcomes import both_chances, class_codes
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

    def _options(self, sample: Sample) -> dict[str, Any]:
        if len(sample.response.levels) > 2:
            raise TypeError(f'method "glm" needs 2 classes, not {len(sample.response.levels)}')
        return {"family": binomial if sample.has_classes else gaussian} | self.options

    def fit(self, sample: Sample, **candidate: Any) -> Glm:
        options = self._options(sample)
        return glm(FORMULA, data=sample.data, weights=sample.weights, **options).called("NULL")

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        means = self._plain_means(sample, held_out)
        if means is None:
            means = np.asarray(predict(self.fit(sample), held_out.frame, "response"))
        if sample.has_classes:
            yield Guess(class_codes(means), both_chances(means) if self.class_probs else None)
        else:
            yield Guess(means)

    def _plain_means(self, sample: Sample, held_out: Predictors) -> Floats | None:
        """The predicted means, straight from the engine; None if `glm` has more to do or say."""
        options = self._options(sample)
        family = family_of(options.pop("family"))
        is_plain = sample.x.is_plain and held_out.is_plain and sample.weights is None
        if options or not is_plain or sample.has_classes != (family.family == "binomial"):
            return None
        y = sample.response.values
        if sample.has_classes:  # As in R, the first class that occurs in these rows is the failure.
            y = (y > y.min()).astype(np.float64)
        response, link = family.distribution.response(y, np.ones(len(y))), LINKS[family.link]
        x = _with_intercept(sample.x)
        scored = Problem(response, None, family.distribution, link, Control()).fit(x)
        if scored.boundary or scored.solution.rank < x.shape[1]:
            return None
        with np.errstate(all="ignore"):
            return np.asarray(link.mean(_with_intercept(held_out) @ scored.solution.coefficients))


def _with_intercept(x: Predictors) -> Floats:
    return np.vstack([np.ones(len(x)), x.values.T]).T


@importance_method.register
def _importance(model: Lm) -> pd.DataFrame:
    table = as_array(summary(model).coefficients)
    statistics = zip(table.rownames or (), np.abs(table.values[:, 2]), strict=True)
    return overall({name: value for name, value in statistics if name != INTERCEPT})
