"""How a factor's levels become fewer columns than there are levels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.base.polynomials import centred_powers, orthonormal
from rstyle.runtime.limits import POLYNOMIAL_LEVELS

_POLYNOMIAL_SUFFIXES = {1: ".L", 2: ".Q", 3: ".C"}


@dataclass(frozen=True, eq=False)
class Contrasts:
    """A `matrix` with a row for each level, and what each column adds to the factor's name."""

    matrix: NDArray[np.float64]
    suffixes: tuple[str, ...]


def polynomial_contrasts(levels: int, subject: str) -> Contrasts:
    """Orthonormal polynomials of degrees 1 and up, on equally spaced points."""
    POLYNOMIAL_LEVELS.check(levels, subject, "use it as a number")
    powers = centred_powers(np.arange(float(levels)), levels - 1)
    suffixes = (_POLYNOMIAL_SUFFIXES.get(degree, f"^{degree}") for degree in range(1, levels))
    return Contrasts(orthonormal(powers), tuple(suffixes))
