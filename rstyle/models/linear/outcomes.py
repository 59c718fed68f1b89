"""A `glm` as any other model: it predicts the mean, or one of a factor's two classes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.models.generics import predict
from rstyle.models.linear.generalised import Glm
from rstyle.models.outcomes import class_chances, outcomes
from rstyle.models.predictions import Classes, row_matrix
from rstyle.values.labelled import RFrame
from rstyle.values.numerics.householder import Floats


def class_codes(second: Floats) -> NDArray[np.int32]:
    """From the chances of the second class."""
    return np.where(np.isnan(second), -1, second >= 0.5).astype(np.int32)


def both_chances(second: Floats) -> Floats:
    """From the chances of the second class."""
    return np.column_stack([1 - second, second])


@outcomes.register
def _outcomes(model: Glm, newdata: object) -> object:
    means = predict(model, newdata, "response")
    if not (levels := _levels(model)):
        return means
    return Classes(levels, levels).categorical(class_codes(np.asarray(means)))


@class_chances.register
def _probabilities(model: Glm, newdata: object) -> RFrame:
    second: Any = predict(model, newdata, "response")
    return row_matrix(both_chances(np.asarray(second)), second.index, _levels(model))


def _levels(model: Glm) -> tuple[str, ...]:
    return model.schema.response.levels if model.schema.response else ()
