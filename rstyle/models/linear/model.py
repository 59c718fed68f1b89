"""The fitted models, with R's fields."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.formulas.text import Formula
from rstyle.models.linear.coding import default_choice, matrix_of
from rstyle.models.linear.engine.least_squares import Solution, weighted
from rstyle.models.linear.observations import Observations
from rstyle.models.linear.printouts import lm_text
from rstyle.models.linear.tables import path_table
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, levels_field
from rstyle.models.predictions import row_series
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import State
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import row_names_of
from rstyle.values.labelled import RSeries
from rstyle.values.lists import List
from rstyle.values.numerics import sums
from rstyle.values.numerics.householder import TOLERANCE, Floats, Householder
from rstyle.values.scalars import Integer


def named_numbers(values: Any, names: Any) -> Vector:
    return Vector.of(Cells(np.array(values, np.float64), "double"), (tuple(names) or None,))


def labelled_matrix(values: Any, rows: Any, columns: Any) -> Matrix:
    labels = tuple(rows) or None, tuple(columns) or None
    return Matrix.of(Cells(np.array(values, np.float64), "double"), labels)


def contrasts_field(observations: Observations) -> List | None:
    """How each factor was coded: the name of R's function, or else the matrix."""
    codings = {}
    for variable in observations.schema.predictors:
        if variable.coded_levels:
            choice = observations.choices.get(variable.name, default_choice(variable.ordered))
            codings[variable.name] = (
                choice if isinstance(choice, str) else matrix_of(choice, variable)
            )
    return List(codings.values(), tuple(codings)) if codings else None


def design_matrix(observations: Observations) -> Matrix:
    """R's `model.matrix`."""
    labels = row_labels(observations), tuple(observations.design.names) or None
    matrix = Matrix.of(Cells(observations.matrix(), "double"), labels)
    assign = Vector.of(Cells(observations.design.assign.copy(), "integer"))
    contrasts = contrasts_field(observations)
    matrix.attributes = {"assign": assign} | ({"contrasts": contrasts} if contrasts else {})
    return matrix


def row_labels(observations: Observations) -> tuple[str, ...]:
    return row_names_of(pd.DataFrame(index=observations.rows.index))


@dataclass(eq=False, repr=False, kw_only=True)
class Lm(Model, kind="lm"):
    """A model from `lm`, and the base of `Glm`.

    It has R's fields: `coefficients`, `residuals`, `fitted_values`, `df_residual`, `rank`, `model`
    and the others that `names` lists. After `step`, `anova` has the steps that were taken.

    Examples:
        >>> lm("mpg ~ wt", data("mtcars")).coefficients
        (Intercept)          wt
          37.285126   -5.344472
    """

    FIELDS: ClassVar[tuple[str, ...]] = (
        *("coefficients", "residuals", "effects", "rank", "fitted.values", "assign", "qr"),
        *("df.residual", "weights", "na.action", "offset", "contrasts", "xlevels", "call", "terms"),
        *("model", "x", "y", "anova"),
    )

    observations: Observations
    solution: Solution
    row_residuals: Floats
    row_means: Floats
    kept: Mapping[str, bool]
    path: Mapping[str, Any] | None = None

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("lm",)

    def field_names(self) -> tuple[str, ...]:
        names = self.FIELDS
        if self.weights is not None:
            names = ("coefficients", "residuals", "fitted.values", "effects", "weights", *names)
        return tuple(name for name in dict.fromkeys(names) if self.field(name) is not None)

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        return lm_text(self, digits)

    @property
    def written_out(self) -> str:
        return self.observations.formula

    # On plain arrays, for the functions that take a model.

    @property
    def estimates(self) -> Floats:
        """The coefficients, with 0 for an aliased one."""
        return self.solution.coefficients

    @property
    def prior(self) -> Floats | None:
        """The rows' weights before the fit."""
        return self.observations.weights

    @property
    def row_weights(self) -> Floats | None:
        """Their weights in the last regression."""
        return self.prior

    @property
    def roots(self) -> Floats | None:
        return None if self.row_weights is None else np.sqrt(self.row_weights)

    @cached_property
    def is_counted(self) -> NDArray[np.bool_]:
        """Which rows have any weight."""
        return np.ones(len(self.observations), bool) if self.prior is None else self.prior > 0

    @cached_property
    def nobs(self) -> int:
        return int(np.count_nonzero(self.is_counted))

    @cached_property
    def weighted_squares(self) -> float:
        """The sum of the squared residuals, by those weights."""
        return float(sums.total(weighted(self.row_residuals**2, self.row_weights)))

    @property
    def deviance(self) -> float:
        return self.weighted_squares

    @property
    def dispersion(self) -> float:
        return self.weighted_squares / int(self.df_residual) if self.df_residual else NOT_A_NUMBER

    def independent_names(self) -> list[str]:
        return [self.observations.design.names[at] for at in self.solution.independent]

    def with_aliased(self, values: Floats) -> Floats:
        """The `values` of the independent columns, with NA for the others."""
        complete = np.full((self.observations.design.width, *values.shape[1:]), np.nan)
        complete[self.solution.independent] = values
        return complete

    def by_row(self, values: Floats) -> RSeries:
        """A copy of `values`, labelled by the training rows."""
        return row_series(values.copy(), self.observations.rows.index)

    def restored(self, values: Floats) -> RSeries:
        """`by_row` of `values`, with NA for the rows that `na_exclude` dropped."""
        return row_series(*self.observations.rows.restore(values, np.nan))

    # R's fields.

    @property
    def coefficients(self) -> Vector:
        values = self.with_aliased(self.estimates[self.solution.independent])
        return named_numbers(values, self.observations.design.names)

    @property
    def residuals(self) -> RSeries:
        return self.by_row(self.row_residuals)

    @property
    def fitted_values(self) -> RSeries:
        return self.by_row(self.row_means)

    @property
    def rank(self) -> int:
        return Integer(self.solution.rank)

    @property
    def df_residual(self) -> int:
        return Integer(self.nobs - self.solution.rank)

    @property
    def weights(self) -> Any:
        return None if self.prior is None else named_numbers(self.prior, ())

    @property
    def offset(self) -> Vector | None:
        offset = self.observations.offset
        return None if offset is None else named_numbers(offset, ())

    @property
    def assign(self) -> Vector:
        return Vector.of(Cells(self.observations.design.assign.copy(), "integer"))

    @property
    def effects(self) -> Vector:
        response = weighted(self._regressed(), self.roots)[self.is_counted]
        names = self.independent_names() + [""] * int(self.df_residual)
        return named_numbers(self._decomposition().rotated(response), names)

    @property
    def qr(self) -> List:
        found, names = self._decomposition(), self.observations.design.names
        rows = np.array(row_labels(self.observations))[self.is_counted].tolist()
        packed = labelled_matrix(found.packed, rows, [names[at] for at in found.pivot])
        pivot = Vector.of(Cells(found.pivot + 1, "integer"))
        parts = packed, Vector(found.heads), pivot, self.tolerance, Integer(found.rank)
        return List(parts, ("qr", "qraux", "pivot", "tol", "rank"))

    @property
    def tolerance(self) -> float:
        return TOLERANCE

    def _decomposition(self) -> Householder:
        x = weighted(self.observations.matrix(), self.roots)
        return Householder(x[self.is_counted], self.tolerance)

    def _regressed(self) -> Floats:
        """The response of the last regression."""
        offset = self.observations.offset
        return np.asarray(self.observations.response - (0 if offset is None else offset))

    @property
    def na_action(self) -> Vector | None:
        return self.observations.rows.omitted_field()

    @property
    def contrasts(self) -> List | None:
        return contrasts_field(self.observations)

    @property
    def xlevels(self) -> List:
        return levels_field(self.schema)

    @property
    def formula(self) -> Formula:
        text = self.observations.formula
        return self.recipe.formula(text) if self.recipe else Formula(text)

    @property
    def terms(self) -> ModelTerms:
        return ModelTerms.of(self.formula, schema=self.schema)

    @property
    def model(self) -> pd.DataFrame | None:
        return self.observations.frame() if self.kept["model"] else None

    @property
    def x(self) -> Matrix | None:
        return design_matrix(self.observations) if self.kept["x"] else None

    @property
    def y(self) -> RSeries | None:
        return self.by_row(self.observations.response) if self.kept["y"] else None

    @property
    def anova(self) -> pd.DataFrame | None:
        return None if self.path is None else path_table(self.path)

    def to_state(self) -> State:
        solution = {each.name: getattr(self.solution, each.name) for each in fields(Solution)}
        own = {name: getattr(self, name) for name in ("row_residuals", "row_means", "kept", "path")}
        parts = {"observations": self.observations.to_state(), "solution": solution}
        return super().to_state() | own | parts

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**cls._restored(state))

    @classmethod
    def _restored(cls, state: State) -> State:
        observations = Observations.from_state(state["observations"])
        parts = {"observations": observations, "solution": Solution(**state["solution"])}
        return state | cls.shared_from(state) | parts


def require_linear(model: object, function: str) -> Lm:
    if not isinstance(model, Lm):
        raise TypeError(f"{function}() needs a model from lm or glm first, not {shown(model)}")
    return model
