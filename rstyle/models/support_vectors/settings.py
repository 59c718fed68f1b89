"""The arguments of `svm` that shape a fit, checked."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.functions import KernelFunction
from rstyle.runtime.arguments import (
    did_you_mean,
    match_arg,
    one_flag,
    one_integer,
    one_number,
    shown,
)
from rstyle.values.cells import label_of
from rstyle.values.columns import as_column
from rstyle.values.lists import plain_list

# Both in the order of R's codes.
TYPES = (
    "C-classification",
    "nu-classification",
    "one-classification",
    "eps-regression",
    "nu-regression",
)
KERNELS = ("linear", "polynomial", "radial", "sigmoid")
_KINDS = (*KERNELS, "laplace")  # Only ksvm has the last.

C_CLASSIFICATION, NU_CLASSIFICATION, ONE_CLASSIFICATION, EPS_REGRESSION, NU_REGRESSION = TYPES
CLASSIFICATIONS = (C_CLASSIFICATION, NU_CLASSIFICATION)
REGRESSIONS = (EPS_REGRESSION, NU_REGRESSION)


class Settings(NamedTuple):
    """How to fit. The fields are the arguments of `svm`, with defaults that the data have settled.

    `class_weights` has one weight for each level of the response, unless it is None or "inverse".
    """

    type: str
    kernel: str
    degree: float
    gamma: float
    coef0: float
    cost: float
    nu: float
    class_weights: tuple[float, ...] | Literal["inverse"] | None
    cachesize: float
    tolerance: float
    epsilon: float
    shrinking: bool
    cross: int
    probability: bool

    @property
    def function(self) -> KernelFunction:
        """The kernel with its parameters. Fits with equal functions can share kernel rows."""
        return KernelFunction(_KINDS.index(self.kernel), int(self.degree), self.gamma, self.coef0)

    def for_classes(self, codes: NDArray[Any]) -> "Settings":
        """These settings, with "inverse" weights worked out for a response."""
        if self.class_weights != "inverse":
            return self
        return self._replace(class_weights=tuple((1 / np.maximum(np.bincount(codes), 1)).tolist()))


SETTING_NAMES = Settings._fields[1:]  # All but the type, which the response helps to settle.


def checked_settings(
    type: str,
    columns: int,
    levels: Sequence[str],
    *,
    kernel: object = "radial",
    degree: object = 3,
    gamma: object = None,
    coef0: object = 0,
    cost: object = 1,
    nu: object = 0.5,
    class_weights: object = None,
    cachesize: object = 40,
    tolerance: object = 0.001,
    epsilon: object = 0.1,
    shrinking: object = True,
    cross: object = 0,
    probability: object = False,
) -> Settings:
    """Check the arguments for a machine of this type, number of columns and response levels.

    As in R, `cost`, `nu` and `epsilon` may be out of range where the type has no use for them.
    """
    uses_cost = type == C_CLASSIFICATION or type in REGRESSIONS
    uses_nu = type not in (C_CLASSIFICATION, EPS_REGRESSION)
    settings = Settings(
        type,
        match_arg(kernel, KERNELS, "kernel"),
        one_number(degree, "degree", at_least=0, at_most=2**31 - 1),
        1 / columns if gamma is None else one_number(gamma, "gamma", at_least=0),
        one_number(coef0, "coef0"),
        one_number(cost, "cost", above=0 if uses_cost else None),
        one_number(nu, "nu", above=0, at_most=1) if uses_nu else one_number(nu, "nu"),
        checked_weights(class_weights, levels) if type in CLASSIFICATIONS else None,
        one_number(cachesize, "cachesize", above=0),
        one_number(tolerance, "tolerance", above=0),
        one_number(epsilon, "epsilon", at_least=0 if type == EPS_REGRESSION else None),
        one_flag(shrinking, "shrinking"),
        one_integer(cross, "cross", at_least=0),
        one_flag(probability, "probability"),
    )
    if settings.cross == 1:
        raise ValueError("cross must be at least 2 folds, or 0 for no cross-validation, not 1")
    if isinstance(settings.class_weights, tuple) and type == C_CLASSIFICATION:
        for weight in settings.class_weights:
            one_number(settings.cost * weight, "cost times a class weight", above=0)
    if settings.probability and type == ONE_CLASSIFICATION:
        raise ValueError("probability=True is for classification and regression, not one class")
    return settings


def checked_weights(
    given: object, levels: Sequence[str]
) -> tuple[float, ...] | Literal["inverse"] | None:
    """The argument `class_weights` as a weight for each of the levels."""
    if given is None:
        return None
    if isinstance(given, str) and given == "inverse":
        return "inverse"
    weights = dict.fromkeys(levels, 1.0)
    for name, weight in named_weights(given):
        label = label_of(name)
        if label not in weights:
            hint = did_you_mean(label, levels) or f"; the classes are {shown(list(levels))}"
            raise ValueError(f"class_weights names {label!r}, which is not a class{hint}")
        weights[label] = one_number(weight, f"class_weights[{label!r}]", above=0)
    return tuple(weights.values())


def named_weights(given: object) -> list[tuple[object, object]]:
    """The names and values of `class_weights`, in the order given."""
    if isinstance(given := plain_list(given), Mapping | pd.Series):
        return list(given.items())
    dimnames: Sequence[Any] = getattr(given, "dimnames", ())  # A named vector, or a table.
    if len(dimnames) == 1 and dimnames[0] is not None:
        return list(zip(dimnames[0], as_column(given, "class_weights").values, strict=True))
    raise ValueError(
        f"class_weights must name its classes, as in dict(a=2, b=1), or be 'inverse', "
        f"not {shown(given)}"
    )
