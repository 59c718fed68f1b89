"""The training data as arrays, from which `svm` fits one machine and `tune` fits many."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.formulas.design import Design
from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.schema import Schema
from rstyle.models.arguments import frame_of_arguments
from rstyle.models.numeric import is_usable
from rstyle.models.predictions import Classes
from rstyle.models.responses import warn_of_class_codes
from rstyle.models.sparse import SparseColumns, is_sparse, sparse_frame, sparse_source
from rstyle.models.support_vectors.engine.scaling import Scaling, learn_scaling
from rstyle.models.support_vectors.settings import (
    C_CLASSIFICATION,
    CLASSIFICATIONS,
    EPS_REGRESSION,
    ONE_CLASSIFICATION,
    REGRESSIONS,
    TYPES,
    Settings,
    checked_settings,
)
from rstyle.models.support_vectors.solver.layouts import Predictors
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.limits import SVM_CLASSES
from rstyle.runtime.warnings import differs_from_r, warn
from rstyle.values.columns import as_column

_NUMERIC_KINDS = ("integer", "double", "date")
_IF_MISSING = "an svm cannot use them, and na_omit drops their rows"


class Scaled(NamedTuple):
    """Training rows as the solver sees them."""

    x: Predictors
    y: NDArray[Any]
    scaling: Scaling


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """A model frame as finite numbers.

    Attributes:
        type: The full name of the type of machine.
        schema: How the predictors are read from a user's data.
        design: How they become the columns of `x`.
        x: The design matrix, unscaled.
        y: Class codes, or the response of a regression. Zeros for one class.
        classes: What the codes stand for, in classification.
        to_scale: The columns that are scaled unless they are constant.
    """

    type: str
    schema: Schema
    design: Design
    x: Predictors
    y: NDArray[Any]
    classes: Classes | None
    to_scale: NDArray[np.bool_]

    @classmethod
    def of(cls, frame: ModelFrame, type: object = None, scale: object = True) -> Self:
        """The arrays of a model frame, given the `type` and `scale` arguments of `svm`."""
        full_type = _type_for(frame, type)
        schema = _logicals_as_numbers(frame.schema)
        design = Design(schema)
        if not design.width:
            raise ValueError("there is no predictor: every factor has only one level")
        if isinstance(frame.predictors, SparseColumns):
            # As in R, there is no scaling, because centring would fill the matrix.
            x, scale = frame.predictors.matrix.tocsr(), False
        else:
            x = design.matrix([column.values for column in frame.predictors])
        if not is_usable(x):
            _refuse_cells(frame, design, x)
        y, classes = _response(frame, full_type)
        asked = _scale_mask(scale, design.width)
        if (asked & design.of_lone_factor).any():
            _warn_of_quoted_factors(schema)
        to_scale = asked & ~design.of_lone_factor
        frame.warn_of_identifiers()
        return cls(full_type, schema, design, x, y, classes, to_scale)

    def settings(self, **arguments: object) -> Settings:
        """Check the other arguments of `svm`, such as `kernel` and `cost`."""
        levels = self.classes.levels if self.classes else ()
        return checked_settings(self.type, self.design.width, levels, **arguments)

    def scaled(self, rows: NDArray[np.intp] | None = None) -> Scaled:
        """These rows, or all, scaled by their own means and standard deviations."""
        x, y = (self.x, self.y) if rows is None else (self.x[rows], self.y[rows])
        if self.type != ONE_CLASSIFICATION and (y == y[0]).all():
            self._refuse_constant_response(y[0])
        scaling = learn_scaling(x, self.to_scale, y if self.type in REGRESSIONS else None)
        spreads = [*scaling.spread.tolist(), *(scaling.response or ())[1:]]
        if not 0 < min(spreads) <= max(spreads) < np.inf:
            position = next(at for at, spread in enumerate(spreads) if not 0 < spread < np.inf)
            name = [*self.design.names, "the response"][position]
            raise ValueError(f"{name} is too large or too small to be scaled: change its units")
        return Scaled(scaling.predictors(x), scaling.from_units(y), scaling)

    def warn_of_constants(self, scaling: Scaling, argument: str = "scale") -> None:
        """Say which columns could not be scaled, if any. The `argument` turns scaling off."""
        constant = (self.to_scale & ~scaling.scaled).nonzero()[0]
        if not len(constant):
            return
        problem = (
            f"cannot scale constant columns: {shown([self.design.names[at] for at in constant])}"
        )
        if scaling.scaled.any():
            differs_from_r(
                f"{problem}. R would then scale no column, which can ruin a fit; rstyle scales "
                f"the others, and {argument}=False gives R's result"
            )
        else:
            warn(problem)

    def _refuse_constant_response(self, value: Any) -> None:
        if self.classes:
            raise ValueError(
                f"the response has only one class, {self.classes.levels[value]!r}: classification "
                "needs two, and svm's type='one-classification' finds the outliers of one"
            )
        raise ValueError(f"the response is {value:.7g} in every row: regression needs it to vary")


def svm_frame(x: Any, y: Any, formula: Any, data: Any, **options: Any) -> ModelFrame:
    """The model frame of `svm`'s arguments. As in R, a sparse `x` loses its row names."""
    if is_sparse(x) and formula is None:
        return sparse_frame(sparse_source(x, "x", row_names=False), y, **options)
    return frame_of_arguments("svm", x, y, formula, data, **options)


def _warn_of_quoted_factors(schema: Schema) -> None:
    factors = [each for each in schema.predictors if each.kind == "factor"]
    quoted = [each.name for each in factors if each.label != each.name]
    if quoted and schema.matching == "name":
        differs_from_r(
            f"R scales the columns of a factor whose name needs backticks, as {quoted[0]!r} does. "
            "rstyle scales those of no factor"
        )


def _type_for(frame: ModelFrame, type: object) -> str:
    response, variable = frame.response, frame.schema.response
    if type is not None:
        full_type = match_arg(type, TYPES, "type")
        if response is None and full_type != ONE_CLASSIFICATION:
            raise ValueError(f"type={full_type!r} needs a response: give y, or one left of the ~")
        return full_type
    if response is None or variable is None:
        return ONE_CLASSIFICATION
    if response.kind not in _NUMERIC_KINDS:
        return C_CLASSIFICATION
    advice = "pass type='C-classification' or make it a factor with as_factor"
    warn_of_class_codes(response, variable.name, advice)
    return EPS_REGRESSION


def _response(frame: ModelFrame, type: str) -> tuple[NDArray[Any], Classes | None]:
    response, variable = frame.response, frame.schema.response
    if response is None or variable is None or type == ONE_CLASSIFICATION:
        return np.zeros(len(frame)), None
    frame.refuse_missing(_IF_MISSING, in_predictors=False)
    frame.refuse_infinities(in_predictors=False)
    if type not in CLASSIFICATIONS:
        if response.kind == "factor":
            raise TypeError(
                f"regression needs a numeric response, but {variable.name!r} has classes"
            )
        return response.values, None
    if response.kind == "double" and (response.values % 1).any():
        raise ValueError(
            f"this type needs classes, but {variable.name!r} holds fractions: make it a factor "
            "with as_factor, or fit a regression"
        )
    factor = response.as_factor()
    if len(factor.levels) > SVM_CLASSES.most:
        subject = f"the response {variable.name!r}"
        SVM_CLASSES.check(len(np.unique(factor.values)), subject, "each pair needs a machine")
    return factor.values, Classes.of(factor)


def _logicals_as_numbers(schema: Schema) -> Schema:
    """Only a formula makes factors of True and False. In R's `x` they are 1 and 0."""
    if schema.matching == "name" or all(each.kind != "logical" for each in schema.predictors):
        return schema
    predictors = (
        replace(each, kind="double") if each.kind == "logical" else each
        for each in schema.predictors
    )
    return replace(schema, predictors=tuple(predictors))


def _refuse_cells(frame: ModelFrame, design: Design, x: Predictors) -> None:
    """Raise the error for a design matrix that is not usable."""
    frame.refuse_infinities(in_predictors=True)
    frame.refuse_missing(_IF_MISSING, in_predictors=True)
    column = design.names[abs(x).argmax() % x.shape[1]]
    raise ValueError(f"{column} is too large to compute with: change its units")


def _scale_mask(scale: object, width: int) -> NDArray[np.bool_]:
    if isinstance(scale, bool):
        return np.full(width, scale)
    flags = as_column(scale, "scale")
    if (
        flags.kind not in ("logical", "integer", "double")
        or not np.isin(flags.values, (0, 1)).all()
    ):
        raise TypeError(
            f"scale must be True or False, or one of them for each column, not {shown(scale)}"
        )
    if not 0 < len(flags) <= width:
        raise ValueError(
            f"scale has {len(flags)} values, but the design matrix has {width} columns"
        )
    return np.resize(flags.values == 1, width)  # Recycled, as in R.
