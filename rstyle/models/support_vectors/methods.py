"""R's generic functions, other than `predict`, on a support vector machine."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle import display
from rstyle.base import Vector
from rstyle.formatting.printable import Printable
from rstyle.models.generics import coef_method, fitted_method, residuals_method
from rstyle.models.predictions import numeric_predictions
from rstyle.models.support_vectors.model import SupportVectorMachine
from rstyle.models.support_vectors.prediction import predict
from rstyle.models.support_vectors.printing import summary_text
from rstyle.runtime.arguments import suggests_arguments


@dataclass(frozen=True, repr=False)
class SvmSummary(Printable):
    """What `summary` returns for a model. As in R, it has all of the model's fields."""

    model: SupportVectorMachine

    def __str__(self) -> str:
        model = self.model
        levels = model.classes.levels if model.classes else ()
        return summary_text(model.call, model.settings, model.fit, levels)

    def __getattr__(self, name: str) -> Any:
        if name == "model" or name.startswith("_"):  # Asked for by pickle, before `model` is set.
            raise AttributeError(name)
        return getattr(self.model, name)


@display.summary.register(SupportVectorMachine)
@suggests_arguments
def summary(object: SupportVectorMachine) -> SvmSummary:
    """The model's text, with its classes and the scores of its cross-validation."""
    return SvmSummary(object)


@fitted_method.register
def fitted(object: SupportVectorMachine) -> pd.Series | None:
    """The training rows' predictions; None, R's NULL, after ``fitted=False``."""
    return None if object.fit.fitted is None else predict(object)


@residuals_method.register(SupportVectorMachine)
@suggests_arguments
def residuals(object: SupportVectorMachine) -> pd.Series | None:
    """A regression's errors on the training rows; None, R's NULL, for the other types."""
    if object.fit.residuals is None:
        return None
    return numeric_predictions(*object.rows.restore(object.fit.residuals, np.nan), named=True)


@coef_method.register
def coef(object: SupportVectorMachine) -> Vector:
    """The intercept and the weights of the one decision function, for scaled columns."""
    machine = object.fit.machine
    if object.settings.kernel != "linear":
        raise ValueError(f"coef() needs kernel='linear', not {object.settings.kernel!r}")
    if len(machine.rho) > 1:
        raise ValueError(f"coef() needs a regression or two classes, not {object.nclasses} classes")
    values = np.concatenate((-machine.rho, machine.weights()[0]))
    return Vector(values, ["(Intercept)", *object.column_names])
