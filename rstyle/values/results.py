"""Results in the form that the input came in: a Series for a Series, a number for a number."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.arrays import Matrix, RArray, Vector, shaped
from rstyle.values.cells import Cells
from rstyle.values.columns import cells_of
from rstyle.values.convert import (
    flat_cells,
    frame_dimnames,
    frame_of,
    is_scalar,
    names_of,
    require_numeric_columns,
)
from rstyle.values.factor import Factor
from rstyle.values.labelled import ColumnFrame, RFrame, RSeries
from rstyle.values.labels import Labels
from rstyle.values.marks import (
    attributes_of,
    has_names,
    is_matrix,
    mark_matrix,
    mark_names,
    mark_tibble_like,
    set_attributes,
)
from rstyle.values.scalars import scalar_from


def like(template: object, cells: Cells) -> Any:
    """One result for each cell of `template`, in its form and with its labels."""
    if isinstance(template, pd.Series):
        return series_like(template, cells.for_pandas())
    if isinstance(template, pd.DataFrame):
        values = cells.values.reshape(template.shape, order="F")
        if not is_matrix(template):
            return pd.DataFrame(values, template.index, template.columns, copy=True)
        if values.dtype.kind == "f" and cells.kind != "double":  # Floats would lose R's type.
            return Matrix.of(cells.with_values(values), frame_dimnames(template))
        matrix = RFrame(values, template.index, template.columns, copy=True)
        if cells.kind == "double" and (attributes := attributes_of(template)):
            set_attributes(matrix, attributes)
        return mark_matrix(matrix, row_names=has_names(template))
    if isinstance(template, RArray):
        return template.with_cells(cells)
    if is_scalar(template):
        return scalar_of(cells, names_of(template))
    if isinstance(template, np.ndarray) and template.ndim > 1:
        return shaped(Cells(cells.values.reshape(template.shape, order="F"), cells.kind))
    return Vector.of(cells.flat(), (names_of(template),))


def like_unclassed(template: object, cells: Cells) -> Any:
    """`like` for the functions that leave a table's class and other attributes behind."""
    result = like(template, cells)
    if not isinstance(result, RArray):
        return result
    is_one_way = result.ndim == 1 and not isinstance(result, Vector)
    dimnames = (result.names,) if is_one_way else result.dimnames
    return (RArray.of if is_one_way else shaped)(result.cells, dimnames, result.headings)


def like_without_names(template: object, cells: Cells) -> Any:
    """`like` for the functions that give a plain vector. A Series still keeps its index."""
    if isinstance(template, pd.Series):
        return series_like(template, cells.for_pandas(), named=False)
    return scalar_of(cells) if is_scalar(template) else Vector.of(cells.flat())


def factor_like(template: object, factor: Cells) -> pd.Series | Factor:
    """A factor with one value for each of `template`'s: a Series if that has an index."""
    if isinstance(template, pd.Series):
        return series_like(template, pd.Categorical(Factor.of(factor)))
    return Factor.of(factor, names_of(template))


def series_like(template: pd.Series, values: object, *, named: bool | None = None) -> RSeries:
    """New values under the index of `template`, which by default are names if its are."""
    series = RSeries(values, template.index, name=template.name, copy=True)
    return mark_names(series) if (has_names(template) if named is None else named) else series


def scalar_of(cells: Cells, names: Labels = None) -> Any:
    """The first cell as a `Scalar`."""
    return scalar_from(cells.values.item(0), cells.kind).named(names)


def map_cells(x: object, function: Callable[[Cells], Cells]) -> Any:
    """Apply a function of flat cells to `x`, and a frame's columns one by one."""
    if not isinstance(x, pd.DataFrame) or is_matrix(x):
        return like(x, function(flat_cells(x)))
    require_numeric_columns(x, "x")
    results = [function(cells_of(column)).for_pandas() for _, column in x.items()]
    frame = frame_of(results, x.columns, x.index)
    keeps_class = hasattr(type(x), "r_classes") or isinstance(x, ColumnFrame)
    return type(x)(frame).__finalize__(x) if keeps_class else mark_tibble_like(frame, x)
