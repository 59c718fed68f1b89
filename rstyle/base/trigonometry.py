"""The circular and the hyperbolic functions."""

import math

import numpy as np

from rstyle.base.elementwise import mapped, mapped_together
from rstyle.declarations import Doubles, declare
from rstyle.values.numerics import libm


@declare("base")
def sin(x: object) -> Doubles:
    """The sine of `x`, which is in radians.

    Examples:
        >>> sin(pi / 2)
        1.0
    """
    return mapped(x, np.sin, math.sin)


@declare("base")
def cos(x: object) -> Doubles:
    """The cosine of `x`, which is in radians.

    Examples:
        >>> cos(c(0, pi))
        [1]  1 -1
    """
    return mapped(x, np.cos, math.cos)


@declare("base")
def tan(x: object) -> Doubles:
    """The tangent of `x`, which is in radians.

    Examples:
        >>> tan(c(0, pi / 4))
        [1] 0 1
    """
    return mapped(x, np.tan)


@declare("base")
def asin(x: object) -> Doubles:
    """The angle whose sine is `x`.

    Examples:
        >>> asin(c(0, 1))
        [1] 0.000000 1.570796
    """
    return mapped(x, np.arcsin)


@declare("base")
def acos(x: object) -> Doubles:
    """The angle whose cosine is `x`.

    Examples:
        >>> acos(c(0, 1))
        [1] 1.570796 0.000000
    """
    return mapped(x, np.arccos)


@declare("base")
def atan(x: object) -> Doubles:
    """The angle whose tangent is `x`.

    Examples:
        >>> atan(c(0, 1))
        [1] 0.0000000 0.7853982
    """
    return mapped(x, np.arctan)


@declare("base")
def atan2(y: object, x: object) -> Doubles:
    """The angle from the horizontal axis to the point at `x` and `y`.

    Examples:
        >>> atan2(c(1, -1), 0)
        [1]  1.570796 -1.570796
    """
    return mapped_together(np.arctan2, y=y, x=x)


@declare("base")
def sinh(x: object) -> Doubles:
    """The hyperbolic sine of `x`.

    Examples:
        >>> sinh(c(0, 1))
        [1] 0.000000 1.175201
    """
    return mapped(x, np.sinh)


@declare("base")
def cosh(x: object) -> Doubles:
    """The hyperbolic cosine of `x`.

    Examples:
        >>> cosh(c(0, 1))
        [1] 1.000000 1.543081
    """
    return mapped(x, np.cosh)


@declare("base")
def tanh(x: object) -> Doubles:
    """The hyperbolic tangent of `x`, as in the sigmoid kernel.

    Examples:
        >>> tanh(c(0, 1))
        [1] 0.0000000 0.7615942
    """
    return mapped(x, libm.tanh)
