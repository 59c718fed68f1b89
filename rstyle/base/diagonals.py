"""The diagonal of a matrix or a table, the cells off it, and diagonal matrices."""

import numpy as np

from rstyle.base.matrices import matrix
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import differs_from_r, warn
from rstyle.values.arrays import Matrix, RArray, Table, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import as_array, flat_cells, require_vector, size_of
from rstyle.values.labels import numbered_labels, taken_labels


@declare("base")
def diag(x: object = 1, nrow: object = None, ncol: object = None, names: bool = True) -> Atomic:
    """The diagonal of a matrix or a table; or a diagonal matrix, of a vector or of size `x`.

    A new matrix has `nrow` rows and `ncol` columns, if they are given. With `names`, a diagonal
    keeps the labels that its rows and columns share. Where a table's rows and columns share only
    some labels, or have them in another order, the cells with equal labels are taken. R takes cells
    that pair different classes there. The labels 0, 1 or -1, 1 against their codes 1, 2 are paired
    by position, as in R.

    Examples:
        >>> diag(table(c("a", "b", "b"), c("a", "b", "a")))
        a b
        1 1
        >>> diag(2)
             [,1] [,2]
        [1,]    1    0
        [2,]    0    1
    """
    require_vector(x)
    given = as_array(x)
    if given.ndim == 2:
        return _diagonal(given, names)
    if given.ndim > 2:
        raise ValueError(f"x must have one or two dimensions, not {given.ndim}")
    values = given.cells.floats()
    if given.size == 1 and nrow is None and ncol is None:
        values, nrow = np.ones(1), values[0]
    rows = len(values) if nrow is None else one_integer(nrow, "nrow", at_least=0)
    result = matrix(0.0, rows, rows if ncol is None else ncol)
    np.fill_diagonal(result.values, values)
    return result


@declare("base", "diag<-")
def set_diag(x: object, value: object) -> RArray:
    """A copy of the matrix or table `x` with `value` on its diagonal, for R's `diag(x) <- value`.

    Examples:
        >>> set_diag(matrix(1, 2, 2), 0)
             [,1] [,2]
        [1,]    0    1
        [2,]    1    0
    """
    result, places = as_array(x).copy(), row(x) == col(x)
    if size_of(value) not in (1, min(result.shape)):
        raise ValueError(f"value must have 1 or {min(result.shape)} values, not {size_of(value)}")
    result.rloc[places] = value
    return result


def _diagonal(square: RArray, with_names: bool) -> Vector:
    rows = columns = np.arange(min(square.shape))
    row_labels, column_labels = square.dimnames
    if isinstance(square, Table) and row_labels and column_labels and row_labels != column_labels:
        rows, columns = _cells_of_one_class(row_labels, column_labels)
    labels = taken_labels(row_labels, rows)
    is_named = with_names and labels == taken_labels(column_labels, columns)
    cells = Cells(square.values[rows, columns], square.kind)
    return Vector.of(cells, (labels if is_named else None,))


def _cells_of_one_class(rows: tuple[str, ...], columns: tuple[str, ...]) -> Array:
    """The row positions and the column positions of a table's diagonal."""
    column_of = {label: position for position, label in enumerate(columns)}
    by_label = [(at, column_of[label]) for at, label in enumerate(rows) if label in column_of]
    by_position = [(at, at) for at in range(min(len(rows), len(columns)))]
    if not by_label or by_label == by_position:
        return np.transpose(by_position)
    if _are_two_numberings(rows, columns):
        warn(
            "the table's rows and columns seem to be numbered differently, so diag() pairs them by "
            "position; if equal numbers are one class, give both vectors the same factor levels"
        )
        return np.transpose(by_position)
    differs_from_r(
        "the table's rows and columns have different labels, so diag() pairs the equal "
        "ones; R pairs them by position, and so counts cells of two different classes"
    )
    return np.transpose(by_label)


def _are_two_numberings(rows: tuple[str, ...], columns: tuple[str, ...]) -> bool:
    """Whether the labels are 0, 1, ... or -1, 1 on one side, and their codes on the other."""
    from_one = numbered_labels(len(rows))
    return {rows, columns} in ({from_one, ("0", *from_one[:-1])}, {("1", "2"), ("-1", "1")})


@declare("base")
def row(x: object) -> Matrix:
    """The row number of each cell of the matrix `x`. With `col`, it finds the diagonal.

    Examples:
        >>> m = matrix(seq(1, 4), 2)
        >>> m.rloc[row(m) != col(m)]
        [1] 2 3
    """
    return _positions(x, 0)


@declare("base")
def col(x: object) -> Matrix:
    """The column number of each cell of the matrix `x`.

    Examples:
        >>> c(col(matrix(0, 2, 2)))
        [1] 1 1 2 2
    """
    return _positions(x, 1)


@declare("base")
def lower_tri(x: object, diag: bool = False) -> Matrix:
    """Whether each cell of `x` is below the diagonal or, with `diag`, on it.

    Examples:
        >>> c(lower_tri(matrix(0, 2, 2)))
        [1] FALSE  TRUE FALSE FALSE
    """
    return Matrix(row(x).values + one_flag(diag, "diag") > col(x).values)


@declare("base")
def upper_tri(x: object, diag: bool = False) -> Matrix:
    """Whether each cell of `x` is above the diagonal or, with `diag`, on it.

    Examples:
        >>> c(upper_tri(matrix(0, 2, 2)))
        [1] FALSE FALSE  TRUE FALSE
    """
    return Matrix(col(x).values + one_flag(diag, "diag") > row(x).values)


def _positions(x: object, axis: int) -> Matrix:
    shape = getattr(x, "shape", ())
    if len(shape) != 2:
        raise TypeError("x must have rows and columns: a matrix, a two-way table or a data frame")
    return Matrix(np.indices(shape)[axis] + 1)


@declare("stats", lacks=("r", "symmetric"))
def toeplitz(x: object) -> Matrix:
    """The symmetric matrix whose first row is `x`, and whose diagonals are each of one value.

    Examples:
        >>> toeplitz(c(1, 0.5))
             [,1] [,2]
        [1,]  1.0  0.5
        [2,]  0.5  1.0
    """
    cells = flat_cells(x)
    TABLE_CELLS.check(len(cells) ** 2, "the matrix")
    places = np.arange(len(cells))
    return Matrix.of(cells.with_values(cells.values[np.abs(np.subtract.outer(places, places))]))
