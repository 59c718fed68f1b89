"""The normal distribution."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.declarations import Doubles, declare
from rstyle.formatting.undefined import settled
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import numbers_of, require_vector
from rstyle.values.numerics import libm
from rstyle.values.recycling import recycled
from rstyle.values.results import like

_DENSITY_AT_ZERO = 0.398942280401432677939946059934
_LOG_OF_ROOT_TWO_PI = 0.918938533204672741780329736406


@declare("stats")
def dnorm(x: object, mean: object = 0, sd: object = 1, log: bool = False) -> Doubles:
    """The normal density at `x`, or its logarithm.

    Examples:
        >>> dnorm(c(0, 1))
        [1] 0.3989423 0.2419707
    """

    def density(at: Array, centre: Array, spread: Array) -> Array:
        z = (at - centre) / spread
        if log:
            values = -(_LOG_OF_ROOT_TWO_PI + 0.5 * z * z + libm.log(spread))
        else:
            values = _DENSITY_AT_ZERO * libm.exp(-0.5 * z * z) / spread
        spike = np.where(at == centre, np.inf, -np.inf if log else 0.0)
        return np.where((spread == 0) & ~np.isnan(at - centre), spike, values)

    return _evaluated(density, x, mean, sd)


@declare("stats")
def pnorm(q: object, mean: object = 0, sd: object = 1, lower_tail: bool = True) -> Doubles:
    """The probability that a normal variable is at most `q`, or without `lower_tail` above it.

    Examples:
        >>> pnorm(c(0, 1.96))
        [1] 0.5000000 0.9750021
    """
    from scipy.special import ndtr

    side = 1 if lower_tail else -1
    return _evaluated(lambda at, centre, spread: ndtr(side * (at - centre) / spread), q, mean, sd)


@declare("stats")
def qnorm(p: object, mean: object = 0, sd: object = 1, lower_tail: bool = True) -> Doubles:
    """The normal quantile: the inverse of `pnorm`.

    Examples:
        >>> qnorm(c(0.025, 0.975))
        [1] -1.959964  1.959964
    """
    from scipy.special import ndtri

    side = 1 if lower_tail else -1
    return _evaluated(lambda at, centre, spread: centre + spread * side * ndtri(at), p, mean, sd)


def _evaluated(function: Callable[[Array, Array, Array], Array], *given: object) -> Any:
    """Recycle the three arguments, and label the result as the first that is as long."""
    for x in given:
        require_vector(x, may_be_null=False)
    arrays = [numbers_of(x, name) for x, name in zip(given, ("x", "mean", "sd"), strict=True)]
    if (arrays[2] < 0).any():
        raise ValueError(f"sd must not be negative, not {arrays[2].min():.15g}")
    size = max(map(len, arrays)) if all(map(len, arrays)) else 0
    at, centre, spread = (recycled(array, size) for array in arrays)
    with np.errstate(all="ignore"):
        values = settled(function(at, centre, spread), at, centre, spread)
    if (np.isnan(values) & ~(np.isnan(at) | np.isnan(centre) | np.isnan(spread))).any():
        warn("NaNs produced", RWarning)
    template = next(x for x, array in zip(given, arrays, strict=True) if len(array) == size)
    return like(template, Cells(values, "double"))
