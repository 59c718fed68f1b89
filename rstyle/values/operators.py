"""Operations between an `RArray` and anything else: by position, with R's recycling."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.formatting.undefined import is_not_available, with_undefined
from rstyle.values.arithmetic import COMPARISONS, computed
from rstyle.values.arrays import Matrix, RArray, Table, Vector, shaped
from rstyle.values.cells import Array, Cells
from rstyle.values.columns import cells_of
from rstyle.values.convert import (
    as_array,
    flat_cells,
    is_categorical,
    is_dated,
    numeric_array,
)
from rstyle.values.recycling import recycled, recycled_together
from rstyle.values.results import like


def operate(function: np.ufunc, operands: Sequence[object]) -> Any:
    """Apply a numpy function as R applies an operator.

    A Series or DataFrame among the operands gives the result its index, if it has the result's
    size. Otherwise the shape and the labels come from the first operand that has them.
    """
    if function is np.matmul:
        return matrix_product(*operands)
    first = operands[0]
    if type(first) is Vector and all(type(other) in (int, float) for other in operands[1:]):
        # Loops mostly combine a vector with a number, for which nothing below is needed.
        cells = [first.cells, *map(cells_of, operands[1:])]
        return Vector.of(computed(function, cells), first.dimnames)
    if function in (np.equal, np.not_equal) and any(map(_has_text_levels, operands)):
        operands = [_as_labels(operand) for operand in operands]
    if any(_has_own_rules(operand, function) for operand in operands):
        return _left_to_pandas(function, operands)
    # A Series lends its index whole, so its labels need not be read.
    arrays = [
        Vector.of(flat_cells(operand)) if isinstance(operand, pd.Series) else as_array(operand)
        for operand in operands
    ]
    shapes = {array.shape for array in arrays if not isinstance(array, Vector)}
    if len(shapes) > 1:
        described = " and ".join(" x ".join(map(str, array.shape)) for array in arrays)
        raise ValueError(f"non-conformable arrays: {described}")
    flat = recycled_together([array.cells.flat().values for array in arrays])
    result = computed(
        function, [Cells(values, a.kind) for values, a in zip(flat, arrays, strict=True)]
    )
    size = result.values.size
    for operand in operands:
        if isinstance(operand, pd.DataFrame) and operand.size == size:
            return like(operand, result)
        if isinstance(operand, pd.Series) and operand.size == size and not shapes:
            return like(operand, result)
    return _labelled(result, arrays, is_arithmetic=result.kind != "logical")


def matrix_product(left: object, right: object) -> Matrix:
    """R's `%*%`, in which a vector is a row or a column, whichever fits."""
    x, y = numeric_array(left, "the left of @"), numeric_array(right, "the right of @")
    if x.ndim == 1:
        x = as_row(x) if x.size == y.shape[0] else as_matrix_column(x)
    if y.ndim == 1:
        y = as_matrix_column(y) if y.size == x.shape[1] else as_row(y)
    if x.ndim != 2 or y.ndim != 2 or x.shape[1] != y.shape[0]:
        shapes = (" x ".join(map(str, array.shape)) for array in (x, y))
        raise ValueError(f"non-conformable arguments of @: {' and '.join(shapes)}")
    headings = (x.headings or ("", ""))[0], (y.headings or ("", ""))[1]
    product = Cells(_product(x.cells.floats(), y.cells.floats()), "double")
    return Matrix.of(product, (x.dimnames[0], y.dimnames[1]), headings if any(headings) else None)


def as_row(vector: RArray) -> Matrix:
    """A vector as a matrix of one row."""
    return as_matrix_column(vector).T


def as_matrix_column(vector: RArray) -> Matrix:
    """A vector as a matrix of one column, without its names."""
    return Matrix.of(Cells(vector.values.reshape(-1, 1), vector.kind))


def _product(x: Array, y: Array) -> Array:
    with np.errstate(all="ignore"):
        product: Array = x @ y
    if not np.isnan(product).any():
        return product
    missing = np.logical_or.outer(is_not_available(x).any(axis=1), is_not_available(y).any(axis=0))
    return with_undefined(product, missing)


def _has_text_levels(operand: Any) -> bool:
    return is_categorical(operand) and operand.dtype.categories.inferred_type == "string"


def _as_labels(operand: object) -> object:
    """Numbers as the labels that `factor` gives them, so that `factor(y) == y` throughout."""
    if not isinstance(operand, RArray):
        return operand
    return operand.with_cells(Cells(operand.cells.texts(), "character"))


def _has_own_rules(operand: object, function: np.ufunc) -> bool:
    """Whether only pandas knows the answer: for dates, ordered levels and nullable types."""
    if isinstance(operand, RArray):
        return False
    is_extension = isinstance(getattr(operand, "dtype", None), pd.api.extensions.ExtensionDtype)
    is_nullable_series = is_extension and isinstance(operand, pd.Series)
    is_ordered = is_extension and getattr(getattr(operand, "dtype", None), "ordered", False)
    is_comparison = function in COMPARISONS.values()
    return is_dated(operand) or (is_comparison and (is_nullable_series or is_ordered))


def _left_to_pandas(function: np.ufunc, operands: Sequence[Any]) -> Any:
    length = max(np.size(operand) for operand in operands)

    def plain(array: RArray) -> Any:
        values = array.cells.flat().values
        return values.item() if len(values) == 1 else recycled(values, length)

    return function(*(plain(x) if isinstance(x, RArray) else x for x in operands))


def _labelled(result: Cells, arrays: list[RArray], *, is_arithmetic: bool) -> RArray:
    size = result.values.size
    with_dimensions = [array for array in arrays if not isinstance(array, Vector)]
    if not with_dimensions:
        names = next((a.names for a in arrays if a.names is not None and a.size == size), None)
        return Vector.of(result, (names,))
    first = with_dimensions[0]
    if first.size != size:
        if first.size == 1 or size == 0:
            return Vector.of(result)
        raise ValueError(
            f"a vector of {size} values is too long for an array of {first.size} cells"
        )
    source = next((array for array in with_dimensions if any(array.dimnames)), first)
    cells = Cells(result.values.reshape(first.shape, order="F"), result.kind)
    if not is_arithmetic:
        container = RArray if first.ndim == 1 else type(shaped(cells))
        return container.of(cells, source.dimnames, source.headings)
    is_table = any(isinstance(array, Table) for array in with_dimensions)
    labelled = (Table if is_table else first.plain_type()).of(
        cells, source.dimnames, source.headings
    )
    labelled.attributes = first.attributes
    return labelled
