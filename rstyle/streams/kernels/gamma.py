"""Gamma and beta variables, by the published methods that R's help pages name."""

import math

from rstyle.runtime.jit import subroutine
from rstyle.streams.kernels.supply import Supply, double_exponential, exponential, normal, uniform

_ONE_OVER_E = 0.36787944117144233
_LOG_OF_FOUR = 1.3862944  # To the digits of Cheng's paper.
_LARGEST = 1.7976931348623157e308
_LEAST_OF_HAT = -0.71874483771719
# In powers of 1 / shape, the logarithm of the gamma density over the normal one at the centre.
_AT_CENTRE = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669)


@subroutine
def gamma(supply: Supply, shape: float) -> float:
    """A gamma variable of scale 1."""
    return _small_gamma(supply, shape) if shape < 1 else _large_gamma(supply, shape)


@subroutine
def _small_gamma(supply: Supply, shape: float) -> float:
    """Algorithm GS of Ahrens and Dieter (Computing 12, 1974)."""
    area = 1 + _ONE_OVER_E * shape
    while True:
        p = area * uniform(supply)
        x = -math.log((area - p) / shape) if p >= 1 else math.exp(math.log(p) / shape)
        if exponential(supply) >= ((1 - shape) * math.log(x) if p >= 1 else x):
            return x


@subroutine
def _large_gamma(supply: Supply, shape: float) -> float:
    """Their algorithm GD (Communications of the ACM 25, 1982): the root is nearly normal."""
    s = math.sqrt(shape - 0.5)
    t = normal(supply)
    if t < 0:
        u = uniform(supply)
        is_squeezed = (5.656854 - 12 * s) * u <= t * t * t
        if not is_squeezed and (s + t / 2 <= 0 or math.log(1 - u) > _log_quotient(shape, s, t)):
            t = _from_hat(supply, shape, s)
    return (s + t / 2) * (s + t / 2)


@subroutine
def _from_hat(supply: Supply, shape: float, s: float) -> float:
    """A draw from where the wanted density exceeds the normal one."""
    if shape <= 3.686:
        centre, spread, height = 0.463 + s + 0.178 * s * s, 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif shape <= 13.022:
        centre, spread, height = 1.654 + 0.0076 * s * s, 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        centre, spread, height = 1.77, 0.75, 0.1515 / s
    while True:
        e, u = double_exponential(supply)
        t = centre + spread * e
        if t >= _LEAST_OF_HAT:
            excess = math.expm1(_log_quotient(shape, s, t))
            if height * u <= excess * math.exp(abs(e) - t * t / 2):
                return t


@subroutine
def _log_quotient(shape: float, s: float, t: float) -> float:
    at_centre = 0.0
    for coefficient in _AT_CENTRE:
        at_centre = (at_centre + coefficient) / shape
    return at_centre - s * t + t * t / 4 + 2 * s * s * math.log1p(t / (2 * s))


@subroutine
def beta(supply: Supply, first: float, second: float) -> float:
    """Algorithms BB and BC of Cheng (Communications of the ACM 21, 1978), without squeezes."""
    small, large, total = min(first, second), max(first, second), first + second
    if small > 1:
        a, b, rate = small, large, math.sqrt((total - 2) / (2 * small * large - total))
    else:
        a, b, rate = large, small, 1 / small
    while True:
        u = uniform(supply)
        v = rate * math.log(u / (1 - u))
        w = min(a * math.exp(v), _LARGEST)
        bound = total * math.log(total / (b + w)) + (a + 1 / rate) * v - _LOG_OF_FOUR
        if bound >= math.log(u * u * uniform(supply)):
            is_first = first == a if small > 1 else first != b
            return (w if is_first else b) / (b + w)
