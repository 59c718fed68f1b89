"""caret's method "knn"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from rstyle.evaluation.training.methods import Candidate, Grid, Guess, Method, Sample
from rstyle.evaluation.training.predictors import Predictors
from rstyle.models.neighbours.engine import Search
from rstyle.models.neighbours.fit import knn3, knnreg
from rstyle.models.neighbours.prediction import voted
from rstyle.runtime.arguments import one_integer


class Neighbours(Method, name="knn"):
    LABEL = "k-Nearest Neighbors"
    FUNCTION = knn3
    PARAMETERS: ClassVar = {"k": "#Neighbors"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        return {"k": 5 + 2 * np.arange(length)}

    def complexity(self, grid: Grid) -> list[Any]:
        return [-grid["k"]]

    def fit(self, sample: Sample, **candidate: Any) -> Any:
        function = knn3 if sample.has_classes else knnreg
        return function(sample.x.frame, sample.y, **candidate, **self.options)

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        model, x = self.fit(sample), np.ascontiguousarray(held_out.values)
        for candidate in candidates:
            k = one_integer(candidate["k"], "k", at_least=1)
            if sample.has_classes and held_out.is_plain and not self.class_probs:
                yield Guess(voted(Search(model.x, x, k), model.y)[0])
            else:
                yield self.guess(replace(model, k=k), held_out, sample.response.levels)
