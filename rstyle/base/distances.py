"""The distances between rows, and points that lie at given distances from each other."""

from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix
from rstyle.base.totals import rsum
from rstyle.conventions import method_of
from rstyle.declarations import Atomic, declare
from rstyle.formatting.cells import Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_numbers
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number, shown
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import as_array, numeric_array, require_vector
from rstyle.values.labels import labels_of, numbered_labels
from rstyle.values.lists import List
from rstyle.values.scalars import Integer


class Distances(Vector):
    """The lower triangle of a matrix of distances, by columns. As in R, arithmetic keeps it one."""

    r_classes = ("dist",)

    def square(self) -> Matrix:
        """The whole matrix, with the rows' names if they had any."""
        size, labels = int(self.attributes["Size"]), labels_of(self.attributes.get("Labels"))
        values = np.zeros((size, size))
        above = np.triu_indices(size, 1)
        values[above] = values[above[::-1]] = self.values
        return Matrix(values, labels, labels)

    def to_text(self, digits: int | None = None) -> str:
        if self.kind != "double" or "Size" not in self.attributes:
            return Vector.of(self.cells, self.dimnames).to_text(digits)
        if not len(self):
            return "dist(0)"
        whole = as_matrix(self)
        texts = np.array(format_numbers(whole.values.ravel(), digits), object).reshape(whole.shape)
        cells = np.where(np.tri(len(whole), k=-1), texts, "")[1:, :-1]
        labels = whole.rownames or ()
        return matrix_text(cells, labels[1:], labels[:-1], style=Style(quote=False, right=True))

    def __str__(self) -> str:
        return self.to_text()


@method_of(as_matrix, Distances)
def _as_matrix(x: Distances) -> Matrix:
    if "Size" not in x.attributes:
        return as_matrix(Vector.of(x.cells, x.dimnames))
    whole = x.square()
    labels = whole.rownames or numbered_labels(len(whole))
    return Matrix(whole.values, labels, labels)


@declare("stats")
def dist(x: Any, method: str = "euclidean", *, p: float = 2) -> Vector:
    """The distance between each two rows. `as_matrix` makes a square of them.

    Args:
        x: A DataFrame or a matrix of numbers. Of two rows, only the columns that both have count,
            and their sum is scaled up to all the columns.
        method: "euclidean", "manhattan", "maximum" or "minkowski".
        p: The power of Minkowski's distance.

    Examples:
        >>> dist(c(0, 3, 7))
          1 2
        2 3
        3 7 4
    """
    p = one_number(p, "p", above=0)
    powers = {"euclidean": 2, "manhattan": 1, "maximum": np.inf, "minkowski": p}
    power, matrix = powers[match_arg(method, list(powers), "method")], numeric_array(as_matrix(x))
    rows = matrix.values.astype(np.float64)
    TABLE_CELLS.check(len(rows) * (len(rows) - 1) // 2, "the table of distances", "use fewer rows")
    columns = [_norms(np.abs(rows[at + 1 :] - row), power) for at, row in enumerate(rows)]
    return _between_rows(matrix, np.concatenate([[], *columns]))


@declare("stats")
def as_dist(m: Any) -> Vector:
    """The lower triangle of the square matrix `m`, as distances.

    Examples:
        >>> as_dist(1 - diag(2))
          1
        2 1
    """
    matrix = numeric_array(as_matrix(m), "m")
    if len(matrix) != matrix.shape[1]:
        raise ValueError(f"m must be a square matrix, not {shown(m)}")
    return _between_rows(matrix, matrix.cells.floats().T[np.triu_indices(len(matrix), 1)])


@declare("e1071")
def hamming_distance(x: object, y: object = None) -> Atomic:
    """The number of places at which the vectors `x` and `y` differ.

    For a matrix `x`, a matrix of that number for each two of its rows.

    Examples:
        >>> hamming_distance(c(1, 0, 0), c(1, 1, 1))
        2
    """
    require_vector(x)
    given = as_array(x)
    if given.ndim != 2:
        return rsum(given != y)
    counts = np.array([(given.values != row).sum(axis=1) for row in given.values], float)
    has_na = given.cells.missing().any(axis=1)
    counts[has_na] = counts[:, has_na] = np.nan
    np.fill_diagonal(counts, 0)
    return Matrix(counts, given.rownames, given.rownames)


def _between_rows(matrix: Any, values: Array) -> Distances:
    result = Distances.of(Cells(values, "double"))
    result.attributes = {"Size": Integer(len(matrix))}
    if matrix.rownames:
        result.attributes |= {"Labels": Vector(matrix.rownames)}
    return result


def _norms(gaps: Array, power: float) -> Array:
    """Of each row, and NA if all of it is missing."""
    if power == np.inf:
        return np.asarray(np.fmax.reduce(gaps, axis=1))
    shares = (~np.isnan(gaps)).mean(axis=1)
    totals = np.nancumsum(gaps**power, axis=1)[:, -1]  # In R's order, so that ties are R's.
    return np.asarray((totals / np.where(shares > 0, shares, np.nan)) ** (1 / power))


@declare("stats")
def cmdscale(d: Any, k: int = 2, eig: bool = False, *, x_ret: bool = False) -> Any:
    """Classical multidimensional scaling: a row of `k` coordinates for each point.

    Args:
        d: The distances: a result of `dist`, or a symmetric matrix.
        k: The number of dimensions.
        eig: Whether to give a list of the `points`, all the eigenvalues `eig`, and the shares
            `GOF` of them that the dimensions hold.
        x_ret: Whether to give that list with `x`, the squared distances centred both ways.

    Examples:
        >>> rprint(abs(cmdscale(dist(c(0, 3, 6)), 1)).rloc[1])
        [1] 3
    """
    from scipy.linalg import eigh

    matrix = d.square() if isinstance(d, Distances) else numeric_array(as_matrix(d), "d")
    squares = matrix.values.astype(np.float64) ** 2
    if squares.shape != squares.T.shape or not np.isfinite(squares).all():
        raise ValueError(f"d must be a square matrix of distances, none missing, not {shown(d)}")
    count = one_integer(k, "k", at_least=1, at_most=len(squares) - 1)
    squares -= squares.mean(axis=1, keepdims=True)
    squares -= squares.mean(axis=0)
    # R's own routine, which gives each axis the same sign.
    values, vectors = (found[..., ::-1] for found in eigh(-squares / 2, driver="evr"))
    if len(kept := values[:count][values[:count] > 0]) < count:
        warn(f"only {len(kept)} of the first {count} eigenvalues are > 0", RWarning)
    points = Matrix(vectors[:, : len(kept)] * np.sqrt(kept), matrix.rownames)
    if not (one_flag(eig, "eig") or one_flag(x_ret, "x_ret")):
        return points
    shares = kept.sum() / np.array([np.abs(values).sum(), values[values > 0].sum()])
    asked = Vector(values) if eig else None, Matrix(squares) if x_ret else None
    return List((points, *asked, 0.0, Vector(shares)), ("points", "eig", "x", "ac", "GOF"))
