"""caret's method "rf", and its measure of a forest's importances."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.base.sequences import seq
from rstyle.display import cat
from rstyle.evaluation.training.importance import importance_method
from rstyle.evaluation.training.methods import Method, Sample
from rstyle.evaluation.training.predictors import Predictors
from rstyle.models.forests.fit import randomForest
from rstyle.models.forests.inspection import importance
from rstyle.models.forests.model import RandomForest
from rstyle.models.forests.preparing import default_mtry
from rstyle.values.convert import numbers_of

_MANY_PREDICTORS = 500


class Forest(Method, name="rf"):
    LABEL = "Random Forest"
    FUNCTION = randomForest
    PARAMETERS: ClassVar = {"mtry": "#Randomly Selected Predictors"}
    CELLS_WORTH_A_THREAD = 0

    def call(self, sample: Sample, **candidate: Any) -> tuple[str, dict[str, str]]:
        return "randomForest", {"x": "x", "y": "y", "mtry": "param$mtry"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        width = len(sample.x.names)
        if length == 1:
            return {"mtry": default_mtry(width, classifies=sample.has_classes)}
        if width < _MANY_PREDICTORS or width <= length:
            steps = numbers_of(seq(2, width, length_out=min(length, width)))
        else:
            steps = 2 ** numbers_of(seq(1, math.log2(width), length_out=length))
        values = np.floor(steps)
        if (count := len(np.unique(values))) < len(values):
            cat(
                f"note: only {count} unique complexity parameters in default grid. "
                f"Truncating the grid to {count} .\n\n"
            )
        return {"mtry": values}

    def fit(self, sample: Sample, **candidate: Any) -> RandomForest:
        return randomForest(sample.x.frame, sample.y, **candidate, **self.options)


@importance_method.register
def _importance(forest: RandomForest) -> pd.DataFrame:
    table = importance(forest)
    if forest.classes is None or table.values.shape[1] == 1:
        return pd.DataFrame({"Overall": table.values[:, 0]}, table.rownames)
    by_class = table.values[:, : len(forest.classes.levels)]
    if by_class.shape[1] == 2:
        by_class = by_class.mean(axis=1, keepdims=True).repeat(2, axis=1)
    return pd.DataFrame(by_class, table.rownames, forest.classes.levels)
