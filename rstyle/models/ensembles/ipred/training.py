"""caret's method "treebag", and its measure of the bagged trees' importances."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.evaluation.training.importance import importance_method, overall
from rstyle.evaluation.training.methods import Candidate, Guess, Method, Sample
from rstyle.evaluation.training.predictors import Predictors
from rstyle.models.ensembles.ipred.fit import default_control, ipredbagg
from rstyle.models.ensembles.ipred.model import BaggedTrees
from rstyle.models.trees.training import improvements, only_what_routes, unused_variables
from rstyle.values.collation import sorted_text
from rstyle.values.numerics import sums


class Bagged(Method, name="treebag"):
    LABEL = "Bagged CART"
    FUNCTION = ipredbagg

    def fit(self, sample: Sample, **candidate: Any) -> BaggedTrees:
        options: dict[str, Any] = {"keepX": False} | self.options
        return ipredbagg(sample.y, sample.x.frame, **options)

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        control = default_control(sample.has_classes) | only_what_routes(sample.x, held_out)
        quick = replace(self, options={"control": control} | self.options)
        return Method.guesses(quick, sample, held_out, candidates)


@importance_method.register
def _importance(model: BaggedTrees) -> pd.DataFrame:
    used = list(map(improvements, model.trees))
    by_tree = [each | unused_variables(model.schema, each) for each in used]
    names = sorted_text(list(set().union(*by_tree)))
    table = np.array([[each.get(name, 0.0) for name in names] for each in by_tree])
    return overall(dict(zip(names, sums.mean(table), strict=True)))
