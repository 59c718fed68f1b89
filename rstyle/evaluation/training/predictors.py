"""Columns of any type in one matrix of numbers, so that a resample's rows are quick to take."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.evaluation.splits.strata import Rows
from rstyle.formulas.frames import frame_of_arrays
from rstyle.formulas.schema import Schema, Variable
from rstyle.formulas.sources import Source, dates_of
from rstyle.language import tree
from rstyle.models.numeric import is_usable
from rstyle.models.predictions import Classes
from rstyle.models.rows import index_from, index_state
from rstyle.runtime.saving import State
from rstyle.values.cells import Cells
from rstyle.values.convert import frame_of

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Predictors:
    """Rows of predictors.

    Attributes:
        variables: The name and type of each column.
        values: Row by column, with NaN for a missing value. A factor is its code from 0.
        index: The labels of the rows.
        is_passing: Whether no user will see them. Models then get them without a DataFrame, which
            takes longer to build than most take to fit.
    """

    variables: tuple[Variable, ...]
    values: Floats
    index: pd.Index
    is_passing: bool = False

    @classmethod
    def of(
        cls, variables: Sequence[Variable], columns: Sequence[NDArray[Any]], index: pd.Index
    ) -> Self:
        """A copy of columns in the form that `Schema.encode` gives."""
        values = np.empty((len(index), len(variables)), order="F")
        for at, (variable, column) in enumerate(zip(variables, columns, strict=True)):
            is_factor = variable.kind == "factor"
            values[:, at] = np.where(column < 0, np.nan, column) if is_factor else column
        return cls(tuple(variables), values, index)

    @classmethod
    def of_table(cls, x: object) -> Self:
        """A copy of the user's table, with any missing values."""
        frame = frame_of_arrays(x, na_action="na_pass")
        columns = [column.values for column in frame.predictors]
        return cls.of(frame.schema.predictors, columns, frame.index)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def are_numbers(self) -> list[bool]:
        return [variable.kind in ("integer", "double") for variable in self.variables]

    @functools.cached_property
    def is_plain(self) -> bool:
        """Whether it holds only numbers that any model's engine can take as they are."""
        return all(self.are_numbers) and is_usable(self.values)

    def take(self, rows: Rows) -> Self:
        """These rows, without their labels, which no fit to a resample reads."""
        values = self.values.T.take(rows, axis=1).T  # Each column stays in one piece.
        return replace(self, values=values, index=pd.RangeIndex(len(rows)), is_passing=True)

    def table(self, further: Mapping[str, Any]) -> Any:
        """The columns in their own types, and then the `further` ones: a model's data."""
        arrays = [*map(_typed, self.variables, self.values.T), *further.values()]
        names = (*self.names, *further)
        if self.is_passing and all(self.are_numbers):
            return Source("data", arrays, names, True, self.index, arrays.__getitem__)
        return frame_of(arrays, list(names), self.index)

    @functools.cached_property
    def frame(self) -> Any:
        """The `table` of these columns alone."""
        return self.table({})

    def to_state(self) -> State:
        schema = Schema(None, self.variables, ()).to_state()
        return {"schema": schema, "values": self.values, "index": index_state(self.index)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        variables = Schema.from_state(state["schema"]).predictors
        return cls(variables, state["values"], index_from(state["index"]))


def numeric_variables(names: Sequence[str]) -> tuple[Variable, ...]:
    """Columns of numbers with these names."""
    return tuple(Variable(name, tree.variable(name), "double") for name in names)


def _typed(variable: Variable, values: Floats) -> Any:
    if variable.kind == "double":
        return values
    if variable.kind == "factor":
        codes = np.nan_to_num(values, nan=-1).astype(np.int32)
        return Classes(variable.levels, variable.levels, variable.ordered).categorical(codes)
    cells = Cells(values, variable.kind)
    return dates_of(cells).array if variable.kind == "date" else cells.for_pandas()
