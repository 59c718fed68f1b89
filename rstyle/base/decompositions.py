"""Decompositions of a matrix, by the routines of LAPACK that R calls.

A vector's sign is arbitrary, and so may differ between two builds of LAPACK, in R as here.
"""

import sys
from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix, as_vector
from rstyle.base.equality import all_equal
from rstyle.base.kinds import inherits, is_data_frame, isTRUE
from rstyle.base.margins import rowSums, sweep
from rstyle.base.matrices import solve, t
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import lone_item, match_arg, one_integer, one_number, shown
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import numeric_array
from rstyle.values.lists import ClassedList, List
from rstyle.values.operators import matrix_product

_SYMMETRY_TOLERANCE = 100 * sys.float_info.epsilon
_RANK_TOLERANCE = sys.float_info.epsilon**0.5
_NORMS: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}


class Eigen(ClassedList):
    """The `values` of a matrix from the largest down, and its `vectors` as columns."""

    r_classes = ("eigen",)

    def to_text(self, digits: int | None = None) -> str:
        return "eigen() decomposition\n" + List.of(self.values(), self.names).to_text(digits)


@declare("base")
def svd(x: object, nu: int | None = None, nv: int | None = None) -> List:
    """The singular values `d` of `x`, with `nu` left vectors `u` and `nv` right ones `v`.

    Examples:
        >>> svd(diag(c(1, 3))).r.d
        [1] 3 1
    """
    numbers = finite_matrix(x)
    rank = min(numbers.shape)
    left = rank if nu is None else one_integer(nu, "nu", at_least=0, at_most=numbers.shape[0])
    right = rank if nv is None else one_integer(nv, "nv", at_least=0, at_most=numbers.shape[1])
    u, d, v = np.linalg.svd(numbers, full_matrices=max(left, right) > rank)
    parts = {"d": Vector(d), "u": Matrix(u[:, :left]), "v": Matrix(v[:right].T)}
    kept = {name: part for name, part in parts.items() if part.size}
    return List.of(kept.values(), tuple(kept))


@declare("base")
def eigen(x: object, symmetric: bool = False, only_values: bool = False) -> List:
    """The eigenvalues of `x` and, unless `only_values`, its eigenvectors.

    If `symmetric`, only its lower triangle is read.

    Examples:
        >>> eigen(diag(c(1, 3))).r["values"]
        [1] 3 1
    """
    from scipy.linalg import eigh

    numbers = _square(x)
    if symmetric or np.allclose(numbers, numbers.T, rtol=_SYMMETRY_TOLERANCE, atol=0):
        values, vectors = eigh(numbers, driver="evr")
        order = np.arange(len(values))[::-1]
    else:
        values, vectors = np.linalg.eig(numbers)
        order = np.argsort(-np.abs(values), kind="stable")
    if np.iscomplexobj(values):
        raise NotImplementedError("the eigenvalues of x are complex, which rstyle has no type for")
    kind, columns = (List, None) if only_values else (Eigen, Matrix(vectors[:, order]))
    return kind.of([Vector(values[order]), columns], ("values", "vectors"))


@declare("base")
def isSymmetric(
    object: object, tol: float = _SYMMETRY_TOLERANCE, *, check_attributes: bool = True
) -> bool:
    """Whether the matrix `object` equals its transpose, to the relative tolerance `tol`.

    With `check_attributes`, its rows must also have the names of its columns.

    Examples:
        >>> isSymmetric(diag(2))
        True
    """
    if not inherits(object, "matrix"):
        raise TypeError(f"object must be a matrix, not {shown(object)}; see as_matrix()")
    given = as_matrix(object)
    if given.shape[0] != given.shape[1] or (check_attributes and given.rownames != given.colnames):
        return False
    return isTRUE(all_equal(as_vector(given), as_vector(t(given)), tol))


@declare("MASS")
def ginv(X: object, tol: float = _RANK_TOLERANCE) -> Matrix:
    """The Moore-Penrose inverse of `X`. Singular values up to `tol` of the largest count as 0.

    Examples:
        >>> ginv(diag(c(2, 0)))
             [,1] [,2]
        [1,]  0.5    0
        [2,]  0.0    0
    """
    if is_data_frame(X):
        raise TypeError("X must be a matrix, not a data frame; see as_matrix()")
    return Matrix(np.linalg.pinv(finite_matrix(X, "X"), one_number(tol, "tol", at_least=0)))


@declare("base")
def det(x: object) -> float:
    """The determinant of the square matrix `x`.

    Examples:
        >>> det(diag(2))
        1.0
    """
    return float(np.linalg.det(_square(x)))


@declare("base")
def norm(x: object, type: str = "O") -> float:
    """The size of the matrix `x`.

    Args:
        x: A matrix. A vector is one column.
        type: "O" or "I" for the largest sum of absolute values in a column or in a row, "F" for
            the root of the sum of squares, "M" for the largest absolute value, or "2" for the
            largest singular value.

    Examples:
        >>> norm(c(3, 4), type="2")
        5.0
    """
    numbers = finite_matrix(x)
    kind = match_arg(str(lone_item(type))[:1].upper(), [*_NORMS, "M"], "type")
    return float(np.abs(numbers).max() if kind == "M" else np.linalg.norm(numbers, _NORMS[kind]))


@declare("base")
def chol(x: object) -> Matrix:
    """The upper triangular matrix whose `crossprod` is `x`, which must be positive definite.

    Examples:
        >>> chol(diag(c(4, 9)))
             [,1] [,2]
        [1,]    2    0
        [2,]    0    3
    """
    try:
        root = np.linalg.cholesky(_square(x).T).T
    except np.linalg.LinAlgError:
        raise ValueError("x is not positive definite") from None
    return as_matrix(x).with_cells(Cells(root, "double"))


@declare("base")
def tcrossprod(x: object, y: object = None) -> Matrix:
    """The product `x @ t(y)`, by position; by default `y` is `x`.

    Examples:
        >>> tcrossprod(rbind(c(1, 2)))
             [,1]
        [1,]    5
    """
    return matrix_product(as_matrix(x), t(as_matrix(x if y is None else y)))


@declare("stats")
def cov2cor(V: object) -> Matrix:
    """The correlations that go with the matrix of covariances `V`.

    Examples:
        >>> cov2cor(matrix(c(4, 1, 1, 1), 2)).rloc[1, 2]
        0.5
    """
    numbers = _square(V)
    scales = np.sqrt(1 / np.diagonal(numbers))
    correlations = scales[:, None] * numbers * scales
    np.fill_diagonal(correlations, 1)
    return as_matrix(V).with_cells(Cells(correlations, "double"))


@declare("stats")
def mahalanobis(x: object, center: object, cov: object, inverted: bool = False) -> Atomic:
    """The squared distance of each row of `x` from `center`, given the covariances `cov`.

    If `inverted`, `cov` is already their inverse.

    Examples:
        >>> mahalanobis(c(2, 1), c(0, 0), diag(c(4, 1)))
        [1] 2
    """
    rows = as_matrix(numeric_array(x)) if getattr(x, "ndim", 1) == 2 else t(numeric_array(x))
    centred = sweep(rows, 2, center)
    return rowSums(centred @ (cov if inverted else solve(cov)) * centred)


def finite_matrix(x: object, name: str = "x") -> Array:
    """The numbers of a matrix or a frame, which LAPACK needs to be finite."""
    numbers = as_matrix(numeric_array(x, name)).cells.floats()
    if not (numbers.size and np.isfinite(numbers).all()):
        raise ValueError(f"{name} must hold finite numbers, and no missing ones; see na_omit()")
    return numbers


def _square(x: object) -> Array:
    numbers = finite_matrix(x)
    if numbers.shape[0] != numbers.shape[1]:
        raise ValueError(f"x must be a square matrix, not of shape {numbers.shape}")
    return numbers
