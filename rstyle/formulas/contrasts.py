"""How a factor's levels become fewer columns than there are levels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.limits import POLYNOMIAL_LEVELS
from rstyle.values.numerics import sums
from rstyle.values.numerics.householder import Householder

_POLYNOMIAL_SUFFIXES = {1: ".L", 2: ".Q", 3: ".C"}


@dataclass(frozen=True, eq=False)
class Contrasts:
    """A `matrix` with a row for each level, and what each column adds to the factor's name."""

    matrix: NDArray[np.float64]
    suffixes: tuple[str, ...]


def polynomial_contrasts(levels: int, subject: str) -> Contrasts:
    """Orthonormal polynomials of degrees 1 and up, on equally spaced points."""
    POLYNOMIAL_LEVELS.check(levels, subject, "use it as a number")
    points = np.arange(levels) - (levels - 1) / 2
    powers = Householder(points[:, np.newaxis] ** np.arange(levels))
    orthogonal = np.column_stack([powers.restored(row) for row in np.diag(np.diag(powers.packed))])
    suffixes = (_POLYNOMIAL_SUFFIXES.get(degree, f"^{degree}") for degree in range(1, levels))
    return Contrasts((orthogonal / np.sqrt(sums.total(orthogonal**2)))[:, 1:], tuple(suffixes))
