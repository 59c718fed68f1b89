"""The fitted model, with the fields of R's."""

import functools
import itertools
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base import Matrix, Vector
from rstyle.formulas.design import Design
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, levels_field, terms_field
from rstyle.models.predictions import row_matrix, row_series
from rstyle.models.rows import TrainingRows
from rstyle.models.sparse import is_sparse
from rstyle.models.support_vectors.engine.fitting import Fit
from rstyle.models.support_vectors.fields import column_names_of, x_scale_field, y_scale_field
from rstyle.models.support_vectors.printouts import model_text
from rstyle.models.support_vectors.saving import fit_from, fit_state
from rstyle.models.support_vectors.settings import (
    KERNELS,
    ONE_CLASSIFICATION,
    REGRESSIONS,
    TYPES,
    Settings,
)
from rstyle.runtime.saving import State
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List
from rstyle.values.scalars import Double, Integer, Logical, Whole

# R lists these even where they are NULL.
_LISTED_FIELDS = (
    "call", "type", "kernel", "cost", "degree", "gamma", "coef0", "nu", "epsilon", "sparse",
    "scaled", "x.scale", "y.scale", "nclasses", "levels", "tot.nSV", "nSV", "labels", "SV", "index",
    "rho", "compprob", "probA", "probB", "sigma", "coefs", "na.action", "xlevels",
)  # fmt: skip
_OPTIONAL_FIELDS = (
    "accuracies", "tot.accuracy", "MSE", "tot.MSE", "scorrcoeff", "fitted", "decision.values",
    "residuals", "terms",
)  # fmt: skip


def _setting(name: str) -> Any:
    def field(model: "SupportVectorMachine") -> Double:
        return Double(getattr(model.settings, name))

    return property(field)


@dataclass(eq=False, repr=False, kw_only=True)
class SupportVectorMachine(Model, kind="svm"):
    """What `svm` returns. The properties are R's fields, and None where R's are NULL.

    Attributes:
        rows: The labels of the training rows.
        settings: The arguments of the fit.
        fit: Its results, as arrays.
    """

    FIELDS = _LISTED_FIELDS + _OPTIONAL_FIELDS
    R_OMITS_ROWS = True
    PROBABILITY_ARGUMENT = "probability"

    rows: TrainingRows
    settings: Settings
    fit: Fit

    def __str__(self) -> str:
        return model_text(self.call, self.settings, self.fit)

    cost, degree, gamma, coef0, nu, epsilon = map(
        _setting, ("cost", "degree", "gamma", "coef0", "nu", "epsilon")
    )

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("svm.formula", "svm") if self.schema.matching == "name" else ("svm",)

    def field_names(self) -> tuple[str, ...]:
        return _LISTED_FIELDS + tuple(n for n in _OPTIONAL_FIELDS if self.field(n) is not None)

    @property
    def terms(self) -> ModelTerms | None:
        """The formula, with each predictor written out."""
        return terms_field(self.schema, zeroes_intercept=True)

    @property
    def xlevels(self) -> List | None:
        """The levels of each factor in the formula."""
        return None if self.terms is None else levels_field(self.schema)

    @property
    def na_action(self) -> Vector | None:
        """The positions of the rows that were dropped for their missing values."""
        return self.rows.omitted_field()

    @property
    def sparse(self) -> Logical:
        """Whether it was fitted to a sparse matrix."""
        return Logical(is_sparse(self.fit.machine.vectors))

    @property
    def type(self) -> Whole:
        """R's code, from 0 for C-classification. `settings.type` has the name."""
        return Whole(TYPES.index(self.settings.type))

    @property
    def kernel(self) -> Whole:
        """R's code: 0 linear, 1 polynomial, 2 radial, 3 sigmoid."""
        return Whole(KERNELS.index(self.settings.kernel))

    @property
    def compprob(self) -> Logical:
        """Whether the model was fitted with ``probability=True``."""
        return Logical(self.settings.probability)

    @property
    def scaled(self) -> Vector:
        """Whether each column was scaled."""
        return Vector(self.fit.scaling.scaled.copy())

    @property
    def x_scale(self) -> List | None:
        """The scaled columns' means and standard deviations."""
        return x_scale_field(self.fit.scaling, self.column_names)

    @property
    def y_scale(self) -> List | None:
        """The response's mean and standard deviation, if it was scaled."""
        return y_scale_field(self.fit.scaling)

    @property
    def levels(self) -> Vector | None:
        """The levels of the response."""
        return None if self.classes is None else Vector(list(self.classes.levels))

    @property
    def nclasses(self) -> Integer:
        """The number of classes that have rows. R gives 2 where there are no classes."""
        return Integer(len(self.fit.machine.classes) or 2)

    @property
    def labels(self) -> Vector:
        """The classes' positions in `levels`, in the order of their first appearance."""
        return Vector(self.fit.machine.classes + 1 if self.classes else np.zeros(2, int))

    @property
    def nSV(self) -> Vector:
        """The number of support vectors in each class, in the order of `labels`."""
        return Vector(np.array(self.fit.machine.counts or (0, 0)))

    @property
    def tot_nSV(self) -> Integer:
        """The number of support vectors."""
        return Integer(len(self.fit.machine.index))

    @property
    def index(self) -> Vector:
        """Their positions, from 1, among the rows that `subset` and `na_action` left."""
        positions = Vector(self.fit.machine.index + 1)
        positions.are_positions = True
        return positions

    @property
    def SV(self) -> RFrame | Any:
        """The support vectors, scaled. Sparse ones are scipy's `csr_array`."""
        machine = self.fit.machine
        if is_sparse(machine.vectors):
            return machine.vectors.copy()
        labels = self.rows.index[machine.index]
        return row_matrix(machine.vectors.copy(), labels, self.column_names)

    @property
    def coefs(self) -> Matrix:
        """Each support vector's coefficient against each of the other classes."""
        return Matrix(self.fit.machine.coefs.copy())

    @property
    def rho(self) -> Vector:
        """The negative intercept of each decision function."""
        return Vector(self.fit.machine.rho.copy())

    @property
    def probA(self) -> Vector | None:
        """For each pair of classes, A of the probability 1 / (1 + exp(A * decision + B))."""
        return self._sigmoid_parameter(0)

    @property
    def probB(self) -> Vector | None:
        """For each pair of classes, B of the same."""
        return self._sigmoid_parameter(1)

    @property
    def sigma(self) -> Double | None:
        """The scale of a Laplace distribution of a regression's errors, in scaled units."""
        return Double(self.fit.sigma or 0.0) if self.compprob else None

    @property
    def accuracies(self) -> Vector | None:
        """The percentage correct in each fold of ``cross=``."""
        scores = None if self._is_regression else self.fit.validation
        return scores and Vector(scores.by_fold)

    @property
    def tot_accuracy(self) -> Double | None:
        """The percentage correct in all folds together."""
        scores = None if self._is_regression else self.fit.validation
        return scores and Double(scores.total)

    @property
    def MSE(self) -> Vector | None:
        """The mean squared error in each fold of ``cross=``."""
        scores = self.fit.validation if self._is_regression else None
        return scores and Vector(scores.by_fold)

    @property
    def tot_MSE(self) -> Double | None:
        """The mean squared error in all folds together."""
        scores = self.fit.validation if self._is_regression else None
        return scores and Double(scores.total)

    @property
    def scorrcoeff(self) -> Double | None:
        """The squared correlation of the cross-validated predictions with the response."""
        value = self.fit.validation.squared_correlation if self.fit.validation else None
        return None if value is None else Double(value)

    @property
    def fitted(self) -> RSeries | None:
        """The predictions of the training rows."""
        fitted = self.fit.fitted
        return self.label_predictions(fitted.values.copy(), self.rows.index) if fitted else None

    @property
    def decision_values(self) -> RFrame | None:
        """The training rows' decision values, with a column for each pair of classes."""
        if self.fit.fitted is None:
            return None
        return self.label_decisions(self.fit.fitted.decisions().T.copy(), self.rows.index)

    @property
    def residuals(self) -> RSeries | None:
        """A regression's errors on the training rows."""
        errors = self.fit.residuals
        return None if errors is None else row_series(errors.copy(), self.rows.index)

    @functools.cached_property
    def design(self) -> Design:
        """How the predictors become the columns that the machine sees."""
        return Design(self.schema)

    @property
    def column_names(self) -> list[str]:
        """R's names for those columns."""
        return column_names_of(self.schema, self.design)

    def label_predictions(self, values: NDArray[Any], index: pd.Index) -> RSeries:
        """Predictions for `index` from class codes or decision `values`: -1 or NaN if missing."""
        if self.classes:
            return self.classes.predictions(values, index, named=True)
        if self.settings.type != ONE_CLASSIFICATION:
            return row_series(self.fit.scaling.to_units(values), index)
        is_missing = np.isnan(values)
        inside = pd.arrays.BooleanArray(values > 0, is_missing) if is_missing.any() else values > 0
        return row_series(inside, index)

    def label_decisions(self, decisions: NDArray[np.float64], index: pd.Index) -> RFrame:
        """The values `decisions`, with a row for each of `index`, under R's column names."""
        names = ["/"]
        if self.classes:
            labels = [self.classes.levels[code] for code in self.fit.machine.classes]
            names = list(map("/".join, itertools.combinations(labels, 2)))
        return row_matrix(decisions, index, names)

    @property
    def _is_regression(self) -> bool:
        return self.settings.type in REGRESSIONS

    def _sigmoid_parameter(self, position: int) -> Vector | None:
        if self.fit.sigmoids is None:
            return Vector([0.0]) if self.compprob else None
        return Vector(self.fit.sigmoids[:, position].copy())

    def to_state(self) -> State:
        return super().to_state() | {
            "rows": self.rows.to_state(),
            "settings": self.settings._asdict(),
            "fit": fit_state(self.fit),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        settings = Settings(**state["settings"])
        return cls(
            **cls.shared_from(state),
            rows=TrainingRows.from_state(state["rows"]),
            settings=settings,
            fit=fit_from(state["fit"], settings),
        )
