"""Making matrices, and linear algebra."""

import copy
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix, as_vector, matrix_data
from rstyle.base.functions import checked_function
from rstyle.base.naming import set_dimnames
from rstyle.base.shape import dim
from rstyle.declarations import Alike, Atomic, declare
from rstyle.runtime.arguments import one_integer, shown
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Matrix, RArray, Table, shaped
from rstyle.values.bracket.arrays import dropped
from rstyle.values.cells import Cells
from rstyle.values.convert import (
    as_array,
    assignable,
    flat_cells,
    has_members,
    is_categorical,
    is_data_frame,
    numbers_of,
    numeric_array,
    require_vector,
    size_of,
    taken,
)
from rstyle.values.lists import List, list_of, stored
from rstyle.values.operators import matrix_product
from rstyle.values.recycling import recycled
from rstyle.values.scalars import NA

GivenDimnames = List | list[Any] | Mapping[str, Any] | None


@declare("base")
def matrix(
    data: object = NA,
    nrow: object = None,
    ncol: object = None,
    byrow: bool = False,
    dimnames: GivenDimnames = None,
) -> Matrix:
    """A matrix, filled column by column from `data`, which is recycled.

    Args:
        data: The cells.
        nrow: The number of rows; by default, as many as `data` needs.
        ncol: The number of columns; by default, as many as `data` needs, or 1.
        byrow: Fill row by row.
        dimnames: A list of the row names and the column names; a dict gives headings too.

    Examples:
        >>> matrix(seq(1, 6), ncol=3)
             [,1] [,2] [,3]
        [1,]    1    3    5
        [2,]    2    4    6
    """
    cells = _data_cells(data)
    size = len(cells.values)
    rows, columns = (
        None if given is None else one_integer(given, name, at_least=0)
        for given, name in ((nrow, "nrow"), (ncol, "ncol"))
    )
    if rows is None:
        columns = 1 if columns is None else columns
        rows = math.ceil(size / max(1, columns))
    elif columns is None:
        columns = math.ceil(size / max(1, rows))
    if size > 1 and rows * columns % size:
        warn(
            f"the {size} values of data do not fit evenly into a {rows} x {columns} matrix",
            RWarning,
        )
    result: Matrix = _filled(cells, (rows, columns), byrow, dimnames)
    return result


@declare("base")
def array(data: object = NA, dim: object = None, dimnames: GivenDimnames = None) -> RArray:
    """An array with the extents `dim`, filled from `data` with the first index varying fastest.

    `dimnames` is a list of each dimension's labels; a dict gives headings too.

    Examples:
        >>> array(seq(1, 8), c(2, 2, 2)).rloc[2, 1, 2]
        6
    """
    cells = _data_cells(data)
    extents = [len(cells.values)] if dim is None else numbers_of(dim, "dim").tolist()
    shape = tuple(one_integer(extent, "dim", at_least=0) for extent in extents)
    result: RArray = _filled(cells, shape, False, dimnames)
    return result


@declare("base", "dim<-")
def set_dim(x: object, value: object) -> Atomic:
    """The cells of `x` with the extents in `value`, for R's `dim(x) <- value`. None gives a vector.

    Examples:
        >>> set_dim(seq(1, 2), c(1, 2))
             [,1] [,2]
        [1,]    1    2
    """
    if value is None:
        return assignable(x) if dim(x) is None else as_vector(x)
    if is_categorical(x) or has_members(x):
        raise NotImplementedError("rstyle has no matrices of lists or of factors")
    if np.trunc(numbers_of(value, "value")).prod() != size_of(x):
        raise ValueError(f"the extents {shown(value)} do not hold {size_of(x)} cells")
    return array(x, value)


@declare("base")
def t(x: object) -> Matrix:
    """The transpose of `x`. A vector becomes a row, and a data frame a matrix.

    Examples:
        >>> t(c(a=1, b=2))
             a b
        [1,] 1 2
    """
    if is_categorical(x):
        differs_from_r("R keeps the levels of a transposed factor; rstyle gives text")
    given: Any = copy.copy(matrix_data(x))
    if given.ndim > 2:
        raise ValueError(f"x must have one or two dimensions, not {given.ndim}")
    if given.ndim == 1:
        column = Cells(given.values.reshape(-1, 1), given.kind)
        headings = given.headings and (given.headings[0], "")
        container = given.transposed_type or (Table if isinstance(given, Table) else Matrix)
        given = container.of(column, (given.names, None), headings)
    transposed: Matrix = given.T
    transposed.attributes = given.attributes
    return transposed


@declare("base")
def drop(x: object) -> Alike:
    """`x` without its dimensions of length 1. One cell is a scalar.

    Examples:
        >>> drop(matrix(c(1, 2), nrow=1))
        [1] 1 2
    """
    is_flat = getattr(x, "ndim", 1) < 2 or is_data_frame(x)
    return stored(x) if is_flat else dropped(as_array(x).copy())


@declare("base")
def crossprod(x: object, y: object = None) -> Matrix:
    """The product `t(x) @ y`, by position; by default `y` is `x`.

    Examples:
        >>> crossprod(c(1, 2), c(3, 4))
             [,1]
        [1,]   11
    """
    return matrix_product(t(numeric_array(x)), x if y is None else y)


@declare("base")
def solve(a: object, b: object = None) -> Atomic:
    """The solution x of `a @ x = b`, or without `b` the inverse of `a`.

    Examples:
        >>> solve(diag(c(2, 4)))
             [,1] [,2]
        [1,]  0.5 0.00
        [2,]  0.0 0.25
    """
    square = as_matrix(numeric_array(a, "a"))
    right = numeric_array(np.eye(len(square)) if b is None else b, "b")
    if square.shape != (len(right), len(right)):
        raise ValueError(f"a must be square with as many rows as b, not of shape {square.shape}")
    try:
        solution = np.linalg.solve(square.cells.floats(), right.cells.floats())
    except np.linalg.LinAlgError:
        raise ValueError("a is singular") from None
    others = square.dimnames[:1] if b is None else right.dimnames[1:]
    return shaped(Cells(solution, "double"), (square.dimnames[1], *others))


@declare("base", "outer", "%o%")
def outer(X: object, Y: object, FUN: str | Callable[..., Any] = "*") -> RArray:
    """`FUN` of each value of `X` with each of `Y`. It is called once, on two long vectors.

    Examples:
        >>> outer(c(1, 2), c(1, 10, 100))
             [,1] [,2] [,3]
        [1,]    1   10  100
        [2,]    2   20  200
    """
    if X is None or Y is None:
        raise NotImplementedError("rstyle has no outer product with NULL")
    require_vector(X, "X")
    require_vector(Y, "Y")
    left, right = matrix_data(X, "X"), matrix_data(Y, "Y")
    VECTOR_LENGTH.check(left.size * right.size, "the result of outer()")
    rows, columns = (at.ravel(order="F") for at in np.indices((left.size, right.size)))
    pairs = taken(left, rows, keep_names=False), taken(right, columns, keep_names=False)
    if FUN == "*":  # R takes a matrix product, which is of doubles.
        pairs = pairs[0] * 1.0, pairs[1]
    cells = flat_cells(checked_function(FUN)(*pairs), "the result of FUN")
    if len(cells.values) != len(rows):
        raise ValueError(
            f"FUN must give a value for each of {len(rows)} pairs, not {len(cells.values)}"
        )
    headings = tuple(name for x in (left, right) for name in x.headings or ("",) * x.ndim)
    cells, dimnames = cells.shaped(left.shape + right.shape), left.dimnames + right.dimnames
    return shaped(cells, dimnames, headings if left.headings or right.headings else None)


def _filled(cells: Cells, shape: tuple[int, ...], by_row: bool, dimnames: GivenDimnames) -> Any:
    size = math.prod(shape)
    VECTOR_LENGTH.check(size, "the matrix")
    if size and not len(cells.values):
        cells = cells.take_or_na(np.array([-1]))
    values = recycled(cells.values, size).copy().reshape(shape, order="C" if by_row else "F")
    result = (Matrix if len(shape) == 2 else RArray).of(Cells(values, cells.kind))
    return result if dimnames is None else set_dimnames(result, dimnames)


def _data_cells(data: object) -> Cells:
    return matrix_data(list_of(data) if is_data_frame(data) else data, "data").cells.flat()


@declare("base")
def arrayInd(ind: object, dim: object) -> Matrix:
    """A row of subscripts for each position `ind` in an array of the shape `dim`.

    Examples:
        >>> arrayInd(5, c(2, 3))
             [,1] [,2]
        [1,]    1    3
    """
    positions, shape = numbers_of(ind, "ind") - 1, numbers_of(dim, "dim")
    subscripts = np.unravel_index(positions.astype(int), tuple(shape.astype(int)), order="F")
    return Matrix.of(Cells(np.column_stack(subscripts) + 1, "integer"))
