"""The fitted model, with the slots of R's."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formatting.numbers import format_each, format_number, number_text
from rstyle.formulas.design import Design
from rstyle.models.kernel_machines.kernel import Kernel
from rstyle.models.model import Model
from rstyle.models.predictions import row_matrix, row_series
from rstyle.models.rows import TrainingRows
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.scaling import Scaling
from rstyle.models.support_vectors.fields import column_names_of, x_scale_field, y_scale_field
from rstyle.models.support_vectors.saving import machine_state
from rstyle.models.support_vectors.settings import (
    C_CLASSIFICATION,
    EPS_REGRESSION,
    NU_CLASSIFICATION,
    Settings,
)
from rstyle.runtime.saving import State
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.labels import index_labels, is_automatic, numbered_index
from rstyle.values.lists import List
from rstyle.values.numerics.rounding import round_values
from rstyle.values.records import Slotted
from rstyle.values.scalars import Double, Integer, Text

Part = TypeVar("Part")

TYPES = {"C-svc": C_CLASSIFICATION, "nu-svc": NU_CLASSIFICATION, "eps-svr": EPS_REGRESSION}

_SAVED_AS_THEY_ARE = (
    "objectives", "response", "has_numeric_classes", "predicted", "cross_error", "probability"
)  # fmt: skip


@dataclass(eq=False, repr=False, kw_only=True)
class KernelMachine(Model, Slotted, kind="ksvm"):
    """What `ksvm` returns. The properties are R's slots.

    With classes, a slot that describes the support vectors is a list with a member for each pair.

    Attributes:
        rows: The labels of the training rows.
        kernelf: The kernel.
        settings: The arguments of the fit, in the terms of `svm`.
        scales: How the data were scaled.
        machine: The machine, with the signs of `svm`, which are the opposite of kernlab's.
        objectives: The least value of each dual problem.
        response: The training rows' class codes, or their scaled response.
        has_numeric_classes: Whether the classes were given as numbers, as R then predicts them.
        predicted: The predictions of `response`, unless ``fit=False``.
        cross_error: The error of the cross-validation, if there was one.
        probability: A row (A, B) for each pair of classes, or a regression's Laplace width.
    """

    R_PACKAGE = "kernlab"
    FIELDS = (
        "param", "scaling", "coef", "alphaindex", "b", "obj", "SVindex", "nSV", "prior",
        "prob.model", "alpha", "type", "kernelf", "kpar", "xmatrix", "ymatrix", "fitted", "lev",
        "nclass", "error", "cross",
    )  # fmt: skip
    R_OMITS_ROWS = True
    PROBABILITY_ARGUMENT = "prob_model"
    r_classes = ("ksvm",)

    rows: TrainingRows
    kernelf: Kernel
    settings: Settings
    scales: Scaling
    machine: Machine
    objectives: NDArray[np.float64]
    response: NDArray[Any]
    has_numeric_classes: bool
    predicted: NDArray[Any] | None
    cross_error: float | None
    probability: NDArray[np.float64] | None

    def __str__(self) -> str:
        task = "classification" if self.classes else "regression"
        parameters = (
            f" {'cost C' if name == 'C' else name} = {number_text(value)} "
            for name, value in self.param.items()
        )
        objectives = " ".join(format_each(round_values(self.objectives, 4)))
        lines = [
            'Support Vector Machine object of class "ksvm" ',
            "",
            f"SV type: {self.type}  ({task}) ",
            f" parameter :{''.join(parameters)}",
            "",
            str(self.kernelf),
            "",
            f"Number of Support Vectors : {self.nSV} ",
            "",
            f"Objective Function Value : {objectives} ",
        ]
        width = None if self.classes else self.probability
        figures = {
            "Training error": self.error,
            "Cross validation error": self.cross_error,
            "Laplace distr. width": width,
        }
        for label, figure in figures.items():
            if figure is not None:
                written = number_text if label == "Training error" else format_number
                lines.append(f"{label} : {written(float(round_values(figure, 6)))} ")
        if self.classes and self.probability is not None:
            lines.append("Probability model included. ")
        return "\n".join(lines)

    @property
    def type(self) -> Text:
        """The type's name, such as "C-svc"."""
        return next(Text(name) for name, in_svm in TYPES.items() if in_svm == self.settings.type)

    @property
    def param(self) -> List:
        """Those of `epsilon`, `nu` and `C` that the type uses."""
        values = {"epsilon": self.settings.epsilon, "nu": self.settings.nu, "C": self.settings.cost}
        names = {"C-svc": ("C",), "nu-svc": ("nu",), "eps-svr": ("epsilon", "C")}[self.type]
        return List.of([values[name] for name in names], names)

    @property
    def kpar(self) -> List:
        """An empty list, as in R. The kernel has the parameters: ``kpar(kernelf(fit))``."""
        return List()

    @property
    def scaling(self) -> List | None:
        """Which columns were scaled, and the means and standard deviations."""
        if (x_scale := x_scale_field(self.scales, self._column_names)) is None:
            return None
        members = [Vector(self.scales.scaled.copy()), x_scale, y_scale_field(self.scales)]
        return List.of(members, ("scaled", "x.scale", "y.scale"))

    @property
    def coef(self) -> Vector | List:
        """The support vectors' coefficients. Those of a pair's first class are negative."""
        return self._by_function(lambda _, coefficients: Vector(coefficients))

    @property
    def alpha(self) -> Vector | List:
        """The coefficients, for classes without their signs."""
        return self._by_function(lambda _, coefs: Vector(abs(coefs) if self.classes else coefs))

    @property
    def alphaindex(self) -> Vector | List:
        """The support vectors' positions, from 1, among the training rows."""
        return self._by_function(lambda places, _: _positions(self.machine.index[places]))

    @property
    def xmatrix(self) -> Matrix | List:
        """The support vectors, scaled."""

        def vectors(places: NDArray[np.intp], _: object) -> Matrix:
            labels = index_labels(self.rows.index[self.machine.index[places]])
            dimnames = (labels, tuple(self._column_names))
            return Matrix.of(Cells(self.machine.vectors[places], "double"), dimnames)

        return self._by_function(vectors)

    @property
    def b(self) -> Vector:
        """The negative intercept of each decision function."""
        return Vector(0.0 - self.machine.rho if self.classes else self.machine.rho.copy())

    @property
    def obj(self) -> Vector:
        """The least value of each dual problem."""
        return Vector(self.objectives.copy())

    @property
    def SVindex(self) -> Vector:
        """The positions, from 1, of the rows that are a support vector of any pair."""
        return _positions(np.sort(self.machine.index))

    @property
    def nSV(self) -> Integer:
        """The number of those."""
        return Integer(len(self.machine.index))

    @property
    def prior(self) -> List:
        """For each pair of classes, the numbers of rows in its second and in its first."""
        if not self.classes:
            return List([None])
        counts = map(Integer, np.bincount(self.response)[self.machine.classes])
        pairs = itertools.combinations(counts, 2)
        return List.of(List.of(pair[::-1], ("prior1", "prior0")) for pair in pairs)

    @property
    def prob_model(self) -> List:
        """For each pair of classes A and B of its sigmoid, or a regression's Laplace width."""
        if self.probability is None or not self.classes:
            return List([None if self.probability is None else float(self.probability)])
        return List.of(List.of(pair, ("A", "B")) for pair in self.probability.tolist())

    @property
    def ymatrix(self) -> Vector:
        """The response: scaled, or the classes' numbers."""
        if self.classes and self.has_numeric_classes:
            return Vector(np.array(self.classes.categories)[self.response])
        return Vector(self.response + 1 if self.classes else self.response.copy())

    @property
    def lev(self) -> Vector:
        """The levels of the response, or its distinct scaled values."""
        if not self.classes:
            return Vector(np.unique(self.response))
        classes = self.classes
        return Vector(list(classes.categories if self.has_numeric_classes else classes.levels))

    @property
    def nclass(self) -> Integer:
        """The number of those that have rows."""
        return Integer(len(np.unique(self.response)))

    @property
    def fitted(self) -> RSeries | RFrame | None:
        """The predictions of the training rows. As in R, a regression's are in scaled units."""
        if self.predicted is None:
            return None
        return self.label_predictions(self.predicted.copy(), self.rows.index)

    @property
    def error(self) -> Double | None:
        """The share of training rows that are misclassified, or their scaled mean squared error."""
        if self.predicted is None:
            return None
        differences = self.predicted - self.response
        return Double(np.mean(differences != 0 if self.classes else differences * differences))

    @property
    def cross(self) -> Double:
        """The error of the cross-validation, or -1 without one."""
        return Double(-1 if self.cross_error is None else self.cross_error)

    @functools.cached_property
    def design(self) -> Design:
        """How the predictors become the columns that the machine sees."""
        return Design(self.schema)

    def label_predictions(self, values: NDArray[Any], index: pd.Index) -> RSeries | RFrame:
        """Predictions for `index` from `values`: class codes, with -1 for NA, or numbers.

        In R, numbers come as a matrix.
        """
        if not self.classes:
            # Only the linear kernel passes row names on. A formula and a fit make some if need be.
            are_made = self.schema.matching == "name" or index is self.rows.index
            named = self.settings.kernel == "linear" and (are_made or not is_automatic(index))
            return row_matrix(values[:, np.newaxis], index, numbered_index(1), named=named)
        if self.has_numeric_classes:
            numbers = np.array([*self.classes.categories, np.nan], dtype=np.float64)
            return row_series(numbers[values], index, named=False)
        return self.classes.predictions(values, index, named=False)

    @property
    def _column_names(self) -> list[str]:
        names = column_names_of(self.schema, self.design)
        return [f"X{name}" for name in names] if self.schema.matching == "position" else names

    def _by_function(
        self, describe: Callable[[NDArray[np.intp], NDArray[np.float64]], Part]
    ) -> Part | List:
        """Describe each function's support vectors, by their places and coefficients."""
        machine, runs, described = self.machine, self.machine.runs(), []
        for both in zip(runs[0::2], runs[1::2], strict=True):
            coefs = np.zeros(len(machine.index))
            for column, start, stop in both:
                coefs[start:stop] = machine.coefs[start:stop, column]
            used = coefs.nonzero()[0]
            used = used[machine.index[used].argsort()]
            described.append(describe(used, -coefs[used] if self.classes else coefs[used]))
        return List.of(described) if self.classes else described[0]

    def to_state(self) -> State:
        return super().to_state() | {
            "rows": self.rows.to_state(),
            "kernelf": vars(self.kernelf),
            "settings": self.settings._asdict(),
            "scales": self.scales._asdict(),
            "machine": machine_state(self.machine),
            **{name: getattr(self, name) for name in _SAVED_AS_THEY_ARE},
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        settings = Settings(**state["settings"])
        return cls(
            **cls.shared_from(state),
            rows=TrainingRows.from_state(state["rows"]),
            kernelf=Kernel(**state["kernelf"]),
            settings=settings,
            scales=Scaling(**state["scales"]),
            machine=Machine(settings.function, **state["machine"]),
            **{name: state[name] for name in _SAVED_AS_THEY_ARE},
        )


def _positions(rows: NDArray[np.intp]) -> Vector:
    positions = Vector(rows + 1)
    positions.are_positions = True
    return positions
