"""Logarithms and powers with the C library's bits, which R has.

On some processors numpy uses vectorised versions that differ in the last place, and that is enough
to move a tree's split point.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels import elementary
from rstyle.runtime.jit import INTERPRETED, read_only

Floats = NDArray[np.float64]

# Up to this many values, a loop over `math` costs less than loading a kernel.
_FEW = 20_000


@dataclass(frozen=True)
class _Function:
    """A function of each value of an array.

    Attributes:
        number: What the kernel knows it by.
        scalar: Its version in `math`, which raises outside `domain`.
        edges: numpy's version, which gives the infinities and NaNs there.
        domain: An open interval.
    """

    number: int
    scalar: Callable[[float], float]
    edges: np.ufunc
    domain: tuple[float, float] = (0, math.inf)

    def __call__(self, x: Floats) -> Floats:
        if x.size > _FEW and not INTERPRETED:
            results = np.empty(x.shape)
            elementary.evaluate(self.number, read_only(x, np.float64).ravel(), results.ravel())
            return results
        with np.errstate(all="ignore"):
            results = self.edges(x)
        usual = (x > self.domain[0]) & (x < self.domain[1])
        results[usual] = list(map(self.scalar, x[usual].tolist()))
        return np.asarray(results)


log = _Function(elementary.LOG, math.log, np.log)
# On Windows, the log2 of Python 3.11 is its own, and numpy's is the C library's.
log2 = _Function(elementary.LOG2, np.log2 if sys.platform == "win32" else math.log2, np.log2)
log10 = _Function(elementary.LOG10, math.log10, np.log10)
log1p = _Function(elementary.LOG1P, math.log1p, np.log1p, (-1, math.inf))
exp = _Function(elementary.EXP, math.exp, np.exp, (-math.inf, 709))
tanh = _Function(elementary.TANH, math.tanh, np.tanh, (-math.inf, math.inf))


def power(x: Floats, y: Floats) -> Floats:
    """R's `^`, in which a square is a product."""
    with np.errstate(all="ignore"):
        if y.size == 1 and y.item() == 2:
            return x * x
        return np.where(y == 2, x * x, np.float_power(x, y))
