"""Results in the form that the input came in: a Series for a Series, a number for a number."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.arrays import Matrix, RArray, Vector, shaped
from rstyle.values.cells import Array, Cells
from rstyle.values.columns import cells_of
from rstyle.values.convert import (
    flat_cells,
    frame_of,
    is_scalar,
    names_of,
    require_numeric_columns,
)
from rstyle.values.factor import Factor
from rstyle.values.marks import has_names, is_matrix, mark_matrix, mark_names


def like(template: object, cells: Cells) -> Any:
    """One result for each cell of `template`, in its form and with its labels."""
    if isinstance(template, pd.Series):
        return series_like(template, cells.for_pandas())
    if isinstance(template, pd.DataFrame):
        values = cells.values.reshape(template.shape, order="F")
        frame = pd.DataFrame(values, template.index, template.columns, copy=True)
        return mark_matrix(frame, row_names=has_names(template)) if is_matrix(template) else frame
    if isinstance(template, RArray):
        return template.with_cells(cells)
    if is_scalar(template):
        return scalar_of(cells)
    if isinstance(template, np.ndarray) and template.ndim > 1:
        return shaped(Cells(cells.values.reshape(template.shape, order="F"), cells.kind))
    return Vector.of(cells.flat(), (names_of(template),))


def like_truths(template: object, truths: Array) -> Any:
    """`like` for a test of each cell, which leaves a table's class and other attributes behind."""
    result = like(template, Cells(truths, "logical"))
    if isinstance(result, RArray) and not isinstance(result, Vector):
        return (Matrix if result.ndim == 2 else RArray).of(
            result.cells, result.dimnames, result.headings
        )
    return Vector.of(result.cells, result.dimnames) if isinstance(result, Vector) else result


def like_without_names(template: object, cells: Cells) -> Any:
    """`like` for the functions that give a plain vector. A Series still keeps its index."""
    if isinstance(template, pd.Series):
        return pd.Series(cells.for_pandas(), template.index, name=template.name, copy=True)
    return scalar_of(cells) if is_scalar(template) else Vector.of(cells.flat())


def factor_like(template: object, factor: Cells) -> pd.Series | Factor:
    """A factor with one value for each of `template`'s: a Series if that has an index."""
    if isinstance(template, pd.Series):
        return series_like(template, pd.Categorical(Factor.of(factor)))
    return Factor.of(factor, names_of(template))


def series_like(template: pd.Series, values: object) -> pd.Series:
    """New values under the index and the names of `template`."""
    series = pd.Series(values, template.index, name=template.name, copy=True)
    return mark_names(series) if has_names(template) else series


def scalar_of(cells: Cells) -> Any:
    """The first cell as a Python scalar. A logical is numpy's, on which `~` means "not"."""
    values = cells.compact().values
    return values.flat[0] if values.dtype == bool else values.item(0)


def map_cells(x: object, function: Callable[[Cells], Cells]) -> Any:
    """Apply a function of flat cells to `x`, and a frame's columns one by one."""
    if not isinstance(x, pd.DataFrame) or is_matrix(x):
        return like(x, function(flat_cells(x)))
    require_numeric_columns(x, "x")
    results = [function(cells_of(column)).for_pandas() for _, column in x.items()]
    return frame_of(results, x.columns, x.index)
