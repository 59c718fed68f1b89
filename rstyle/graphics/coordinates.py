"""The many forms in which R takes the x and y of points."""

import functools
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.frames import model_frame, subset_rows
from rstyle.graphics.frames import typed_as
from rstyle.graphics.parameters import Floats, numbers_in, recycled
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import size_of
from rstyle.values.lists import List

# The arguments that R evaluates among the columns of a formula's data.
MARKS = ("subset", "col", "pch", "cex", "bg", "lty", "lwd")


class Variable(NamedTuple):
    """A vector, and what to call it on an axis."""

    name: str
    column: Cells

    def numbers(self) -> Floats:
        return numbers_in(self.column, self.name)


def is_formula(x: object) -> bool:
    """Whether `x` is the text of a formula."""
    return isinstance(x, str) and "~" in x


def formula_variables(formula: str, data: object, subset: object = None) -> list[Variable]:
    """The response, if there is one, and then each predictor, with their missing values."""
    frame = model_frame(
        formula,
        data,
        subset=subset,
        na_action="na_pass",
        needs_response=False,
        needs_predictor=False,
    )
    if frame.response is None and not frame.predictors:
        raise ValueError("the formula has no variable")
    described = (frame.schema.response, *frame.schema.predictors)
    pairs = zip(described, (frame.response, *frame.predictors), strict=True)
    return [Variable(one.name, column) for one, column in pairs if one and column is not None]


def columns_of(table: Any, name: str = "x") -> list[Variable]:
    """The columns of a data frame or matrix."""
    if isinstance(table, pd.DataFrame):
        return [_variable(str(label), column) for label, column in table.items()]
    values = np.asarray(table)
    names = getattr(table, "dimnames", (None, None))[1]
    names = names or [f"{name}[,{position + 1}]" for position in range(values.shape[1])]
    return [_variable(label, column) for label, column in zip(names, values.T, strict=True)]


@functools.singledispatch
def own_variables(x: object) -> list[Variable]:
    """The x and y of a result that is a curve. Its class registers them, for `lines` to draw."""
    return []


@own_variables.register(List)
def _listed_variables(x: List) -> list[Variable]:
    """Those of a list such as `lowess` gives."""
    return [_variable(name, x[name]) for name in "xy"] if {"x", "y"} <= set(x.keys()) else []


def variables_of(function: str, x: Any, y: object, data: object) -> list[Variable]:
    """The variables in the first arguments of a call, in the order of the axes."""
    if own := own_variables(x):
        return own
    if is_formula(x):
        variables = formula_variables(x, y if data is None else data)
        has_two_sides = len(variables) == 2 and not x.lstrip().startswith("~")
        return variables[::-1] if has_two_sides else variables
    name = typed_as(function, "x", x)
    if y is not None:
        return [_variable(name, x), _variable(typed_as(function, "y", y), y)]
    return columns_of(x, name) if getattr(x, "ndim", 1) == 2 else [_variable(name, x)]


def in_subset(
    variables: list[Variable], subset: object, data: object, **marks: object
) -> tuple[list[Variable], dict[str, object]]:
    """The rows that a formula's `subset` chooses: of the variables, and of marks such as ``col``.

    A mark may be an expression among the columns. One without a value for each row stays whole.
    """
    marks = {name: among_columns(mark, data) for name, mark in marks.items()}
    if (subset := among_columns(subset, data)) is None:
        return variables, marks
    count = len(variables[0].column)
    index = data.index if isinstance(data, pd.DataFrame) else pd.RangeIndex(count)
    rows = subset_rows(subset, index)
    for name, mark in marks.items():
        if mark is not None and size_of(mark) == count:
            marks[name] = pd.Series(as_column(mark, name).take(rows).for_pandas())
    return [Variable(name, column.take(rows)) for name, column in variables], marks


def marked_variables(
    function: str, x: object, y: object, data: object, subset: object, **marks: object
) -> tuple[list[Variable], dict[str, object]]:
    """`variables_of` a call, `in_subset`. After a formula, `y` is the data."""
    data = y if data is None and is_formula(x) else data
    return in_subset(variables_of(function, x, y, data), subset, data, **marks)


def points_of(function: str, x: object, y: object, recycle: bool = False) -> tuple[Floats, Floats]:
    """The coordinates in the first two arguments of a call."""
    across, up = as_points(variables_of(function, x, y, None), recycle=recycle)
    return across.numbers(), up.numbers()


def as_points(variables: list[Variable], *, recycle: bool = False) -> tuple[Variable, Variable]:
    """The first two variables, or a lone one against its positions."""
    if not variables:
        raise ValueError("x has no columns to draw")
    if len(variables) == 1:
        positions = np.arange(1.0, len(variables[0].column) + 1)
        return Variable("Index", Cells(positions, "double")), variables[0]
    across, up = variables[:2]
    counts = len(across.column), len(up.column)
    if counts[0] == counts[1]:
        return across, up
    if not (recycle and all(counts)):
        raise ValueError(f"x and y must have one length, not {counts[0]} and {counts[1]}")
    across, up = (
        Variable(name, column.take(recycled(np.arange(len(column)), max(counts), name)))
        for name, column in (across, up)
    )
    return across, up


def _variable(name: str, values: object) -> Variable:
    """Text is a factor, unless all of it reads as numbers, as R takes a table's names."""
    column = as_column(values, name)
    if column.kind == "character":
        numbers = pd.to_numeric(column.values, errors="coerce").astype(float)
        is_numeric = (np.isnan(numbers) == column.missing()).all()
        column = Cells(numbers, "double") if is_numeric else column.as_factor()
    return Variable(name, column)
