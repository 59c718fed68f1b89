"""The user's data, be it a formula with a frame, or predictors with a response."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.frames import data_frame
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.control import Function
from rstyle.formulas.frames import model_frame
from rstyle.formulas.sources import Source, source_of_table
from rstyle.formulas.text import as_formula
from rstyle.models.sparse import is_sparse, sparse_source
from rstyle.runtime.arguments import shape_of
from rstyle.values.arrays import RArray, Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import taken
from rstyle.values.factor import Factor
from rstyle.values.lists import plain_list


@dataclass(frozen=True, eq=False)
class Cases:
    """Rows to train or to validate on.

    Attributes:
        formula: The formula, if the data came with one.
        table: The formula's data, or else the predictors, as the user gave them.
        y: Without a formula, the response as the user gave it.
        response: The response of every row, which may be missing.
        incomplete: The rows in which one of the formula's variables is missing.
    """

    formula: str | None
    table: Any
    y: Any
    response: Cells
    incomplete: NDArray[np.bool_]

    @classmethod
    def of_formula(cls, formula: str, data: Any) -> Self:
        if isinstance(data := plain_list(data), Mapping):
            data = data_frame(**data, check_names=False)
        formula = as_formula(formula)  # Its variables are the caller's, in any thread.
        frame = model_frame(formula, data, na_action="na_pass")
        assert frame.response is not None
        missing = [column.missing() for column in (frame.response, *frame.predictors)]
        return cls(formula, data, None, frame.response, np.any(missing, axis=0))

    @classmethod
    def of_arrays(cls, x: Any, y: Any, names: tuple[str, str]) -> Self:
        if y is None:
            raise TypeError(f"{names[1]} is missing: predictors in {names[0]} need a response")
        rows = len(_source_of(x, names[0]).index)
        response = as_column(y, names[1], text_as_factor=True)
        if len(response) != rows:
            raise ValueError(
                f"{names[1]} has {len(response)} values, but {names[0]} has {rows} rows"
            )
        return cls(None, x, y, response, np.zeros(rows, bool))

    def __len__(self) -> int:
        return len(self.response)

    @cached_property
    def index(self) -> pd.Index:
        """The rows' labels."""
        return _source_of(self.table, "data").index

    def are_out_of_step_in_r(self, *, omits_rows: bool) -> bool:
        """Whether R pairs true values with the predictions of other rows.

        It drops the true values of `incomplete` rows. A model that `omits_rows` drops the
        prediction of each row with any missing value, and the others drop none.
        """
        omitted = np.zeros(len(self), bool)
        if omits_rows:
            source = _source_of(self.table, "data")
            omitted = np.any(list(map(source.missing, source.names)), axis=0)
        return bool((omitted != self.incomplete).any())

    def with_text_as_factors(self) -> Self:
        """The cases with their text predictors as factors, whose levels every split then knows."""
        if not isinstance(self.table, pd.DataFrame):
            return self
        names = list(map(str, self.table.columns))
        predictors = set(names)
        if self.formula is not None:
            schema = model_frame(self.formula, self.table, na_action="na_pass").schema
            predictors = {each.name for each in schema.predictors if each.kind == "factor"}
        table = self.table.copy(deep=False)
        for at, (name, dtype) in enumerate(zip(names, table.dtypes, strict=True)):
            if name in predictors and dtype.kind in "OU" and dtype != "category":
                column = as_column(table.iloc[:, at], name, text_as_factor=True)
                if column.kind == "factor":
                    table.isetitem(at, Factor.of(column).to_pandas().array)
        return replace(self, table=table)

    def table_rows(self, rows: Rows) -> Any:
        """These rows of the table, in a container of its own kind."""
        return _rows_of(self.table, rows)

    def fit(self, method: Function, arguments: Mapping[str, Any], rows: Rows | None = None) -> Any:
        """Call a model's function on these rows, or on all."""
        if self.formula is None:
            return method(_rows_of(self.table, rows), _rows_of(self.y, rows), **arguments)
        if rows is not None and "subset" in inspect.signature(method).parameters:
            return method(self.formula, data=self.table, subset=Vector(rows + 1), **arguments)
        # R passes `subset` regardless. A function that let it fall into its `**options` unused
        # would then train on the rows that it is judged by.
        if len(shape_of(weights := arguments.get("weights"), "weights")) == 1:
            arguments = {**arguments, "weights": _rows_of(weights, rows)}
        return method(self.formula, data=_rows_of(self.table, rows), **arguments)


def _source_of(table: Any, role: str) -> Source:
    return sparse_source(table, role) if is_sparse(table) else source_of_table(table, role)


def _rows_of(values: Any, rows: Rows | None) -> Any:
    if rows is None:
        return values
    if isinstance(values, pd.DataFrame | pd.Series | np.ndarray):
        return values.take(rows, axis=0)
    if isinstance(values, RArray):
        return values.along(0, rows)
    if is_sparse(values):
        return values.tocsr()[rows]
    if isinstance(values, list | tuple):
        return [values[row] for row in rows]
    return taken(values, rows)
