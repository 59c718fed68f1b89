"""Weighted least squares, in which a column that depends on earlier ones gets no coefficient.

A small problem is decomposed as R does it, and so has R's rounding errors. A large one is first
reduced to a triangle that has the same solution, in one pass over the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rstyle.values.numerics.householder import TOLERANCE, Floats, Householder
from rstyle.values.numerics.products import inner

_SMALL_CELLS, _SMALL_WIDTH = 100_000, 50
_BLOCK_ROWS = 8192  # A block stays in the processor's cache; numpy is slow on shorter columns.
_UNTHREADED_PRODUCTS = 2**18  # Up to this many multiplications, OpenBLAS keeps to one thread.
_FEWEST_PIECE_ROWS = 64
_FEW_ROWS = 1000  # Up to this many, QR is as quick as cross-products.
# Cross-products square the condition number: up to this one, they keep about eleven digits.
_MOST_CONDITION = 500
_FAR = 10  # Standard deviations.


@dataclass(frozen=True, eq=False)
class Solution:
    """What least squares leaves of a matrix x and a response.

    Attributes:
        pivot: The positions of x's columns, from 0, with the independent ones first.
        triangle: R of x's QR decomposition: a row for each independent column, in that order.
        effects: The response along each of them, once the earlier ones are allowed for.
        unexplained: The weighted sum of the squared residuals.
    """

    pivot: NDArray[np.intp]
    triangle: Floats
    effects: Floats
    unexplained: float

    @property
    def rank(self) -> int:
        return len(self.effects)

    @property
    def independent(self) -> NDArray[np.intp]:
        return self.pivot[: self.rank]

    @cached_property
    def coefficients(self) -> Floats:
        """One for each column of x, with 0 for a dependent one."""
        from scipy.linalg.blas import daxpy

        solved = self.effects.copy()
        for at in reversed(range(self.rank)):
            solved[at] /= self.triangle[at, at]
            if at:
                daxpy(self.triangle[:, at], solved, at, -solved[at])
        coefficients = np.zeros(len(self.pivot))
        coefficients[self.independent] = solved
        return coefficients

    @cached_property
    def inverse(self) -> Floats:
        """The inverse of the independent columns' triangle."""
        from scipy.linalg.lapack import dtrtri

        square = self.triangle[:, : self.rank]
        return np.asarray(dtrtri(square)[0]) if self.rank else square

    @cached_property
    def covariance(self) -> Floats:
        """That of the independent columns' coefficients, for a dispersion of 1."""
        from scipy.linalg.lapack import dlauum

        upper = dlauum(self.inverse)[0] if self.rank else self.inverse
        return np.asarray(upper + upper.T - np.diag(upper.diagonal()))

    def variances(self, x: Floats) -> Floats:
        """The variance of the prediction for each row of `x`, for a dispersion of 1."""
        whitened = x[:, self.independent] @ self.inverse
        return np.asarray(np.einsum("ij,ij->i", whitened, whitened))

    def inestimable(self, x: Floats, tolerance: float) -> NDArray[np.bool_]:
        """The rows of `x` in which the dependent columns do not depend as they did in the fit."""
        dependence = self.inverse @ self.triangle[:, self.rank :]
        basis, _ = np.linalg.qr(np.vstack([np.eye(self.rank), dependence.T]))
        x = x[:, self.pivot]
        outside = np.linalg.norm(x - x @ basis @ basis.T, axis=1)
        return np.asarray(outside > tolerance * np.linalg.norm(x, axis=1))


def solve(
    x: Floats,
    y: Floats,
    roots: Floats | None = None,
    tolerance: float = TOLERANCE,
    *,
    rounds_as_r: bool = True,
) -> Solution:
    """Regress `y` on `x`, with weights whose square `roots` are given.

    `rounds_as_r` is worth its time only where coefficients are shown.
    """
    if len(x) <= x.shape[1] or (rounds_as_r and is_small(x)):
        decomposition = Householder(weighted(x, roots), tolerance)
        return _solution(decomposition, decomposition.rotated(weighted(y, roots)))
    reduced = reduce_rows(x, y, roots)
    x, y = reduced[:, :-1], reduced[:, -1]
    if (np.abs(x.diagonal()) > tolerance * np.hypot.reduce(x, axis=0)).all():
        return Solution(np.arange(x.shape[1]), x[:-1], y[:-1], float(y[-1] ** 2))
    decomposition = Householder(x, tolerance)
    return _solution(decomposition, decomposition.rotated(y))


def solve_with_residuals(x: Floats, y: Floats, roots: Floats | None) -> tuple[Solution, Floats]:
    """`solve`, and the residual of each row. No root may be 0."""
    if len(x) > x.shape[1] and not is_small(x):
        solution = solve(x, y, roots)
        return solution, y - linear_predictor(x, solution.coefficients)
    decomposition = Householder(weighted(x, roots))
    rotated = decomposition.rotated(weighted(y, roots))
    solution = _solution(decomposition, rotated)
    rotated[: solution.rank] = 0
    residuals = decomposition.restored(rotated)
    return solution, residuals if roots is None else residuals / roots


def linear_predictor(x: Floats, coefficients: Floats) -> Floats:
    """`x` times the coefficients: by BLAS as in R, unless it would wait for its threads."""
    is_threaded = x.size > _UNTHREADED_PRODUCTS
    return np.asarray(np.einsum("ij,j", x, coefficients) if is_threaded else x @ coefficients)


def weighted(values: Floats, roots: Floats | None) -> Floats:
    """Each row times its root."""
    return values if roots is None else np.asarray((values.T * roots).T)


def reduce_rows(x: Floats, y: Floats, roots: Floats | None) -> Floats:
    """A triangle with the same cross-products as the weighted `x` and, in its last column, `y`."""
    from scipy.linalg.lapack import dgeqrf

    if len(x) > _FEW_ROWS and (triangle := _by_cross_products(x, y, roots)) is not None:
        return triangle
    triangle = None
    for block in _blocks(x, y, roots, None):
        stacked = block if triangle is None else np.hstack([triangle.T, block.T]).T
        triangle = np.triu(dgeqrf(stacked, 64 * block.shape[1])[0][: block.shape[1]])
    assert triangle is not None
    return np.asarray(triangle)


def is_small(x: Floats) -> bool:
    """Whether to decompose `x` as R does."""
    return x.size <= _SMALL_CELLS and x.shape[1] <= _SMALL_WIDTH


def _solution(decomposition: Householder, rotated: Floats) -> Solution:
    rank = decomposition.rank
    triangle, rest = decomposition.top(rank), rotated[rank:]
    for row in range(1, rank):  # For a small triangle, np.triu takes as long as the decomposition.
        triangle[row, :row] = 0
    return Solution(decomposition.pivot, triangle, rotated[:rank].copy(), float(inner(rest, rest)))


def _by_cross_products(x: Floats, y: Floats, roots: Floats | None) -> Floats | None:
    """Cholesky's triangle, which is several times faster than QR; None if it would lose digits."""
    from scipy.linalg.lapack import dpotrf

    with np.errstate(all="ignore"):
        centres = _centres(x, y)
        products = sum(map(_cross_products, _blocks(x, y, roots, centres)))
        triangle, failure = dpotrf(products)
        scaled = triangle / np.sqrt(np.diagonal(products))
    if failure or not np.isfinite(scaled).all() or np.linalg.cond(scaled) > _MOST_CONDITION:
        return None
    if centres is not None:
        triangle[0] += triangle[0, 0] * centres
    return np.asarray(triangle)


def _cross_products(block: Floats) -> Floats:
    """A narrow block goes in pieces, as waking BLAS's threads would take longer than the work."""
    rows = _UNTHREADED_PRODUCTS // block.shape[1] ** 2
    rows = rows if rows >= _FEWEST_PIECE_ROWS else len(block)
    pieces = (block[start : start + rows] for start in range(0, len(block), rows))
    return np.asarray(sum(piece.T @ piece for piece in pieces))


def _centres(x: Floats, y: Floats) -> Floats | None:
    """Rough means, if a column is so far from 0 that it nearly depends on the intercept."""
    rows = slice(None, None, len(x) // 128)
    sample = np.column_stack([x[rows], y[rows]])[:, 1:]
    means = sample.mean(axis=0)
    if (np.abs(means) > _FAR * sample.std(axis=0)).any() and (x[:, 0] == 1).all():
        return np.append(0, means)
    return None


def _blocks(x: Floats, y: Floats, roots: Floats | None, centres: Floats | None) -> Iterator[Floats]:
    """Rows of `x` and `y` side by side, centred and weighted. Each block overwrites the last."""
    size = min(max(_BLOCK_ROWS, 4 * x.shape[1]), len(x))
    buffer = np.empty((size, x.shape[1] + 1), order="F")
    for start in range(0, len(x), size):
        rows = slice(start, start + size)
        block, left, right = buffer[: len(y[rows])], x[rows], y[rows]
        if centres is not None:
            left = np.subtract(left, centres[:-1], out=block[:, :-1])
            right = right - centres[-1]
        own = np.ones(len(block)) if roots is None else roots[rows]
        np.multiply(left.T, own, out=block.T[:-1])
        np.multiply(right, own, out=block[:, -1])
        yield block
