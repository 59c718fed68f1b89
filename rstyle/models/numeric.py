"""For the models that see their predictors as one matrix of numbers, such as `lda` and `knn3`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.display.summaries import summary
from rstyle.formulas.design import Design
from rstyle.formulas.frames import ModelFrame, frame_of_arrays, model_frame
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import Source
from rstyle.formulas.terms import terms_of
from rstyle.kernels.records import Floats
from rstyle.models.arguments import formula_and_data
from rstyle.models.fields import fields_summary
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, terms_field
from rstyle.runtime.saving import State
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.convert import names_of
from rstyle.values.labels import is_automatic
from rstyle.values.lists import List
from rstyle.values.marks import has_names, is_matrix

# Sums of the squares of such values cannot overflow.
_LARGEST_VALUE = 1e150


class NewRows(NamedTuple):
    """Rows to predict.

    Attributes:
        x: The complete ones.
        index: The labels of all of them.
        complete: Which are complete, unless all are.
        named: Whether R's matrix of these rows has row names.
    """

    x: Floats
    index: pd.Index
    complete: NDArray[np.bool_] | None
    named: bool

    @classmethod
    def of(cls, x: Floats, index: pd.Index, names: Sequence[str], *, named: bool = True) -> Self:
        """Set the incomplete rows aside, and refuse an infinite value by its column's name."""
        if is_usable(x):
            return cls(x, index, None, named)
        rows = cls.complete_among(x, index, named=named)
        check_values(rows.x, names, rows.complete_index, "newdata")
        return rows

    @classmethod
    def complete_among(cls, x: Floats, index: pd.Index, *, named: bool = True) -> Self:
        """Set the incomplete rows aside."""
        complete = np.asarray(~np.isnan(x).any(axis=1))
        if complete.all():
            return cls(x, index, None, named)
        return cls(x[complete], index, complete, named)

    @property
    def complete_index(self) -> pd.Index:
        """The labels of the complete rows."""
        return self.index if self.complete is None else self.index[self.complete]

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Results for every row from those for the complete ones, with NA elsewhere."""
        if self.complete is None:
            return values
        spread = np.full((len(self.index), *values.shape[1:]), missing_in(values), values.dtype)
        spread[self.complete] = values
        return spread


@dataclass(frozen=True)
class Predictors:
    """How a model's variables become the columns of a matrix.

    A formula gives R's model matrix without its column of ones. Predictors given as `x` keep one
    column each, in which a factor counts by its codes.

    Attributes:
        schema: The variables.
        intercept: Whether the formula has one, so that its first factor loses a level.
    """

    schema: Schema
    intercept: bool

    @property
    def has_formula(self) -> bool:
        return self.schema.matching == "name"

    @cached_property
    def _design(self) -> Design:
        return Design(self.schema, self.intercept)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the matrix's columns."""
        if self.has_formula:
            return tuple(self._design.names[self.intercept :])
        return self.schema.names

    def matrix(self, columns: Sequence[NDArray[Any]]) -> Floats:
        """A new matrix, in column order, from the values of the schema's predictors."""
        if self.has_formula:
            return self._design.matrix(columns)[:, int(self.intercept) :]
        x = np.empty((len(columns[0]), len(columns)), order="F")
        for at, (variable, values) in enumerate(zip(self.schema.predictors, columns, strict=True)):
            is_factor = variable.kind == "factor"
            x[:, at] = np.where(values < 0, np.nan, values + 1) if is_factor else values
        return x

    def training_matrix(self, frame: ModelFrame) -> Floats:
        """The matrix of the training rows, which must be complete."""
        x = self.matrix([column.values for column in frame.predictors])
        if not x.shape[1]:
            raise ValueError("there is no predictor: a factor needs two levels to be one")
        check_values(x, self.names, frame.index, "the data")
        frame.warn_of_identifiers()
        if frame.response is not None and (missing := frame.response.missing()).any():
            raise ValueError(f"the response is missing in row {frame.index[missing.argmax()]}")
        return x

    def new_rows(self, newdata: object) -> NewRows:
        """Read new data. Without a formula, a vector is one row, as in R."""
        width = len(self.names)
        if not self.has_formula and width > 1 and isinstance(newdata, Vector | np.ndarray):
            newdata = as_row(newdata) if newdata.ndim == 1 else newdata
        source = self.schema.source_of(newdata)
        if not self.has_formula:
            warn_of_other_order(source, self.names)
        columns, index = self.schema.encode(source)
        named = self.has_formula or has_row_names(source.table)
        return NewRows.of(self.matrix(columns), index, self.names, named=named)

    def fields(self) -> dict[str, Any]:
        """R's `terms` and `xlevels`, which only a formula gives."""
        if not self.has_formula:
            return {}
        factors = [each for each in self.schema.predictors if each.kind == "factor"]
        levels = List.of([Vector(f.levels) for f in factors], tuple(f.name for f in factors))
        return {"terms": terms_field(self.schema, self.intercept), "xlevels": levels}


@dataclass(eq=False, repr=False, kw_only=True)
class NumericModel(Model):
    """A model of such a matrix. `intercept` is that of `Predictors`."""

    intercept: bool

    @cached_property
    def predictors(self) -> Predictors:
        return Predictors(self.schema, self.intercept)

    @property
    def terms(self) -> ModelTerms | None:
        """The formula, with its terms written out."""
        return self.predictors.fields().get("terms")

    @property
    def xlevels(self) -> List | None:
        """The levels of each factor in the formula."""
        return self.predictors.fields().get("xlevels")

    def to_state(self) -> State:
        return super().to_state() | {"intercept": self.intercept}

    @staticmethod
    def shared_from(state: State) -> dict[str, Any]:
        return Model.shared_from(state) | {"intercept": state["intercept"]}


@summary.register(NumericModel)
def _summary(object: NumericModel) -> Table:
    return fields_summary(object, {"na.action": "omit"})


def training_frame(
    function: str, x: Any, y: Any, formula: Any, data: Any, subset: Any, na_action: Any
) -> tuple[ModelFrame, Predictors]:
    """The data of a fit that takes a formula and data, or `x` and `y`.

    As in R, without an `na_action` only a formula drops incomplete rows.
    """
    if not (given := formula_and_data(function, x, y, formula, data)):
        frame = frame_of_arrays(x, y, subset=subset, na_action=na_action)
        return frame, Predictors(frame.schema, False)
    formula, data = given
    frame = model_frame(formula, data, subset=subset, na_action=na_action or "na_omit")
    return frame, Predictors(frame.schema, terms_of(formula, frame.schema.columns).intercept)


def as_row(vector: Any) -> Any:
    """A vector as a matrix of one row, with its names as the columns'."""
    return Matrix(np.asarray(vector)[np.newaxis], colnames=names_of(vector))


def has_row_names(table: Any) -> bool:
    """Whether R's `as.matrix` of a table has row names."""
    if isinstance(table, pd.DataFrame):
        return has_names(table) if is_matrix(table) else not is_automatic(table.index)
    return getattr(table, "rownames", None) is not None


def warn_of_other_order(source: Source, names: tuple[str, ...]) -> None:
    """For a table whose columns R would pair with `names` by position."""
    if source.names != names and set(source.names) == set(names):
        differs_from_r(f"the columns of {source.role} are matched by name, and in R by position")


def missing_in(values: NDArray[Any]) -> float:
    """What stands for NA among numbers, or among class codes."""
    return np.nan if values.dtype.kind == "f" else -1


def is_usable(x: Floats) -> bool:
    """Whether every value is a number of a size that can be squared."""
    return bool(not x.size or (x.min() >= -_LARGEST_VALUE and x.max() <= _LARGEST_VALUE))


def check_values(x: Floats, names: Sequence[str], index: pd.Index, role: str) -> None:
    """Refuse a matrix that is not usable, and name the first cell at fault."""
    if not is_usable(x):
        row, column = np.argwhere(~(np.abs(x) <= _LARGEST_VALUE))[0]
        problem = "missing" if np.isnan(x[row, column]) else "infinite or too large"
        raise ValueError(
            f"{names[column]!r} is {problem} in row {index[row]} of {role}: drop the row, or fill "
            "in the value"
        )
