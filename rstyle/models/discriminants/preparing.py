"""From the user's arguments to the groups of a discriminant analysis."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from rstyle.formulas.frames import ModelFrame
from rstyle.kernels.records import Floats
from rstyle.models.discriminants.engine import Groups
from rstyle.models.discriminants.model import Training
from rstyle.models.numeric import NewRows, Predictors
from rstyle.models.predictions import Classes
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.limits import DISCRIMINANT_CLASSES
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.cells import recoded
from rstyle.values.convert import names_of, numbers_of
from rstyle.values.labels import Labels, index_labels


@dataclass(frozen=True)
class Problem:
    """The data of a fit, and the attributes that either model takes from it."""

    predictors: Predictors
    groups: Groups
    labels: list[str]
    shared: dict[str, Any]

    @classmethod
    def of(
        cls, frame: ModelFrame, predictors: Predictors, named: bool, prior: object, method: object
    ) -> Self:
        """`named` is whether R's matrix of the training rows has row names."""
        unbiased = match_arg(method, ("moment", "mle"), "method") == "moment"
        assert frame.response is not None
        x, response = predictors.training_matrix(frame), frame.response.as_factor()
        sizes, levels = response.level_counts(), np.array(response.levels, object)
        labels, empty = levels[sizes > 0].tolist(), levels[sizes == 0].tolist()
        if len(labels) < 2:
            raise ValueError(
                f"every row is of class {labels[0]!r}, so there is none to tell it from"
            )
        DISCRIMINANT_CLASSES.check(len(labels), "the response", "it must be a factor of classes")
        priors = sizes / len(x) if prior is None else checked_prior(prior, response.levels)
        if empty:
            subject = "group {} is" if len(empty) == 1 else "groups {} are"
            warn(f"{subject.format(' '.join(empty))} empty", RWarning)
        codes = recoded(response.values, (sizes > 0).cumsum() - 1)
        groups, dropped = Groups.of(x, codes, unbiased), frame.omitted_index
        shared = {
            "schema": frame.schema,
            "classes": Classes.of(response),
            "intercept": predictors.intercept,
            "sizes": sizes,
            "priors": priors[sizes > 0],
            "centres": groups.means,
            "omitted": None if dropped is None else (frame.omitted + 1, index_labels(dropped)),
            "training": Training(NewRows(x, frame.index, None, named), codes),
        }
        return cls(predictors, groups, labels, shared)


def checked_prior(prior: object, levels: Sequence[str]) -> Floats:
    """A probability for each of the `levels`, in their order or under their names."""
    names: Labels
    if isinstance(prior, dict):
        values, names = numbers_of(list(prior.values()), "prior"), tuple(map(str, prior))
    else:
        values, names = numbers_of(prior, "prior"), names_of(prior)
    if len(values) != len(levels):
        raise ValueError(
            f"prior must have a value for each of {shown(list(levels))}, and has {len(values)}"
        )
    if not (values >= 0).all() or round(values.sum(), 5) != 1:
        raise ValueError(f"prior must be probabilities that sum to 1, not {shown(values.tolist())}")
    if names and set(names) == set(levels):
        ordered = values[[names.index(level) for level in levels]]
        if (ordered != values).any():
            differs_from_r("prior is matched to the classes by its names, and in R by position")
        return np.asarray(ordered)
    return values.copy()
