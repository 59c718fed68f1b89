"""caret's methods "lda" and "qda"."""

from typing import Any

import numpy as np

from rstyle.evaluation.training.methods import Guess, Method, Sample
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.models.discriminants.engine import posteriors
from rstyle.models.discriminants.fit import lda, qda
from rstyle.models.discriminants.prediction import linear_costs, quadratic_costs, scores_of
from rstyle.streams.ties import largest_columns


class _Discriminants(Method):
    TYPES = ("Classification",)

    def call(self, sample: Sample, **candidate: Any) -> tuple[str, dict[str, str]]:
        return self.NAME, {"x": "x", "" if sample.was_frame else "grouping": "y"}

    def fit(self, sample: Sample, **candidate: Any) -> Any:
        return type(self).FUNCTION(sample.x.frame, sample.y, **self.options)

    def costs(self, model: Any, x: Floats) -> Floats:
        raise NotImplementedError

    def guess(self, model: Any, x: Predictors, levels: tuple[str, ...]) -> Guess:
        if x.is_plain and not self.class_probs:
            chances = posteriors(self.costs(model, x.values), model.priors)
            if not np.isnan(chances).any():
                return Guess(np.flatnonzero(model.sizes)[largest_columns(chances)])
        return super().guess(model, x, levels)


class Linear(_Discriminants, name="lda"):
    LABEL = "Linear Discriminant Analysis"
    FUNCTION = lda

    def costs(self, model: Any, x: Floats) -> Floats:
        return linear_costs(*scores_of(model, x, model.priors, None))


class Quadratic(_Discriminants, name="qda"):
    LABEL = "Quadratic Discriminant Analysis"
    FUNCTION = qda

    def costs(self, model: Any, x: Floats) -> Floats:
        return quadratic_costs(model, x)
