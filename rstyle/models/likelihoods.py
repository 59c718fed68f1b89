"""`logLik`, for which each model registers a method, and the criteria that follow from it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.formatting.numbers import format_number, format_numbers
from rstyle.language.calls import argument_texts
from rstyle.models.generics import generic
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.scalars import Integer

if TYPE_CHECKING:
    from functools import _SingleDispatchCallable as Generic


class LogLik(Vector):
    """A log-likelihood, with the attributes "df" and "nobs". As in R, arithmetic keeps them."""

    r_classes = ("logLik",)

    @classmethod
    def of_fit(cls, value: float, parameters: int, rows: int) -> Self:
        result = cls.of(Cells(np.array([value]), "double"))
        result.attributes = {"nobs": Integer(rows), "df": parameters}
        return result

    def to_text(self, digits: int | None = None) -> str:
        if self.kind != "double" or "df" not in self.attributes:
            return str(Vector.of(self.cells))
        values = ", ".join(format_numbers(self.values, digits))
        return f"'log Lik.' {values} (df={format_number(self.attributes['df'])})"

    def str_line(self, digits: int) -> str:
        """Its line in `rstr`."""
        return "Class 'logLik' :" + self.to_text(digits).removeprefix("'log Lik.'")

    def __str__(self) -> str:
        return self.to_text()


log_lik_method: Generic[LogLik] = generic("logLik")


@declare("stats")
def logLik(object: object, REML: bool = False) -> Vector:
    """A model's log-likelihood.

    Args:
        object: A fitted model.
        REML: For `lm`, whether to give the restricted likelihood, which is that of the residuals.

    Examples:
        >>> logLik(lm("mpg ~ wt", data("mtcars")))
        'log Lik.' -80.01471 (df=3)
    """
    if isinstance(object, LogLik):
        return object
    return log_lik_method(object, one_flag(REML, "REML"))


@declare("stats", quotes=True)
def AIC(object: object, *more: object, k: float = 2) -> Any:
    """Akaike's information criterion, or a frame with that of each model. Less is better.

    Args:
        object: A fitted model.
        *more: Other models of the same rows.
        k: The penalty for each parameter.

    Examples:
        >>> rprint(AIC(lm("mpg ~ wt", data("mtcars"))))
        [1] 166.0294
    """
    k = one_number(k, "k")
    return _criterion("AIC", [object, *more], lambda _: k)


@declare("stats", quotes=True)
def BIC(object: object, *more: object) -> Any:
    """Schwarz's criterion: `AIC` with the logarithm of the number of rows as its penalty.

    Args:
        object: A fitted model.
        *more: Other models of the same rows.

    Examples:
        >>> rprint(BIC(lm("mpg ~ wt", data("mtcars"))))
        [1] 170.4266
    """
    return _criterion("BIC", [object, *more], math.log)


def _criterion(name: str, models: list[object], penalty: Callable[[int], float]) -> Any:
    found = list(map(logLik, models))
    parameters, rows = ([each.attributes[key] for each in found] for key in ("df", "nobs"))
    values = [
        penalty(count) * float(df) - 2 * float(each.values[0])
        for each, df, count in zip(found, parameters, rows, strict=True)
    ]
    if len(found) == 1:
        return values[0]
    if len(set(rows)) > 1:
        warn("models are not all fitted to the same number of observations", RWarning)
    labels = [text or str(at) for at, text in enumerate(argument_texts(name, len(found)), 1)]
    return pd.DataFrame({"df": np.array(parameters, float), name: values}, labels)
