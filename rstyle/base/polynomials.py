"""Polynomials of a vector, for the terms of a formula."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import flat_cells, names_of, numbers_of
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List
from rstyle.values.numerics import libm, sums
from rstyle.values.numerics.householder import Householder


def _learnt(result: Matrix) -> dict[str, object]:
    coefs = result.attributes.get("coefs")
    return {} if coefs is None else {"degree": result.shape[1], "coefs": coefs}


@declare("stats", learns=_learnt)
def poly(x: object, degree: int = 1, coefs: Any = None, raw: bool = False) -> Matrix:
    """Polynomials of degrees 1 to `degree` that are orthonormal on the values of `x`.

    Args:
        x: A vector of numbers.
        degree: The highest degree, which must be less than the number of distinct values.
        coefs: The attribute "coefs" of an earlier result, for the same polynomials on a new `x`.
        raw: Give the plain powers of `x`.

    Examples:
        >>> poly(c(1, 2, 4), 2).rloc[3, ]
                1         2
        0.7715167 0.2672612
    """
    values = flat_cells(x, factor_codes=True).floats()
    count = one_number(degree, "degree", at_least=1)
    DESIGN_CELLS.check(max(len(values), 1) * count, "the matrix of polynomials")
    degrees = np.arange(1, int(count) + 1)
    attributes: dict[str, object] = {}
    with np.errstate(all="ignore"):
        if one_flag(raw, "raw"):
            columns = values[:, np.newaxis] ** degrees
        elif coefs is None:
            attributes["coefs"] = coefs = _recurrence(values, len(degrees))
            powers = centred_powers(values, len(degrees))
            # Decomposed, they have R's rounding errors. Powers that are too alike cannot be.
            is_sound = powers.rank > len(degrees)
            columns = orthonormal(powers) if is_sound else _polynomials(values, len(degrees), coefs)
        else:
            attributes["coefs"] = coefs
            columns = _polynomials(values, len(degrees), coefs)
    result = Matrix.of(Cells(columns, "double"), (names_of(x), numbered_labels(len(degrees))))
    result.attributes = attributes | {
        "degree": Vector.of(Cells(degrees, "integer")),
        "class": Vector(["poly", "matrix"]),
    }
    return result


def centred_powers(x: Array, degree: int) -> Householder:
    """The decomposition of the powers 0 to `degree` of `x` less its mean."""
    return Householder(libm.power((x - sums.mean(x))[:, np.newaxis], np.arange(degree + 1.0)))


def orthonormal(powers: Householder) -> Array:
    """What each power but the constant adds to the earlier ones, scaled to a length of 1."""
    lengths = (packed := powers.packed).diagonal()
    along = np.eye(*packed.T.shape) * lengths[:, np.newaxis]
    orthogonal = np.column_stack([powers.restored(row) for row in along[1:]])
    return np.asarray(orthogonal / np.sqrt(sums.total(orthogonal**2)))


def _recurrence(x: Array, degree: int) -> List:
    """The centre of each polynomial, and its squared length after a leading 1, as R lists them."""
    if not np.isfinite(x).all():
        raise ValueError("x must have no missing or infinite values, unless raw=True")
    if degree >= len(np.unique(x)):
        raise ValueError("degree must be less than the number of distinct values of x")
    centres, squares = [], [1.0, float(len(x))]
    before, current = np.zeros_like(x), np.ones_like(x)
    for _ in range(degree):
        centres.append(x.mean() + np.sum((x - x.mean()) * current**2) / squares[-1])
        before, current = current, (x - centres[-1]) * current - squares[-1] / squares[-2] * before
        squares.append(np.sum(current**2))
    return List(map(np.array, (centres, squares)), ("alpha", "norm2"))


def _polynomials(x: Array, degree: int, coefs: Any) -> Array:
    centres, squares = (numbers_of(coefs[name], "coefs") for name in ("alpha", "norm2"))
    if len(centres) < degree or len(squares) < degree + 2:
        raise ValueError(f"coefs has no polynomial of degree {degree}")
    columns = [np.zeros_like(x), np.ones_like(x)]
    for at in range(degree):
        ratio = squares[at + 1] / squares[at]
        columns.append((x - centres[at]) * columns[-1] - ratio * columns[-2])
    return np.asarray(np.column_stack(columns[2:]) / np.sqrt(squares[2 : degree + 2]))
