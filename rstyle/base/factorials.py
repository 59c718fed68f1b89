"""Factorials, the gamma and beta functions, and counts of choices."""

import numpy as np

from rstyle.base.elementwise import mapped, mapped_together
from rstyle.base.families import special
from rstyle.declarations import Doubles, declare
from rstyle.values.cells import Array


@declare("base")
def factorial(x: object) -> Doubles:
    """The product of the whole numbers up to each value of `x`.

    Examples:
        >>> factorial(c(0, 5))
        [1]   1 120
    """
    return mapped(x, lambda numbers: _gamma(numbers + 1))


@declare("base")
def lfactorial(x: object) -> Doubles:
    """The logarithm of the `factorial` of `x`, which is finite for large values too.

    Examples:
        >>> lfactorial(c(1, 500))
        [1]    0.00 2611.33
    """
    return mapped(x, lambda numbers: special.gammaln(numbers + 1))


@declare("base")
def gamma(x: object) -> Doubles:
    """The gamma function, which for a whole number is the `factorial` of `x` - 1.

    Examples:
        >>> gamma(c(0.5, 5))
        [1]  1.772454 24.000000
    """
    return mapped(x, _gamma)


@declare("base")
def lgamma(x: object) -> Doubles:
    """The logarithm of the absolute value of the gamma function of `x`.

    Examples:
        >>> lgamma(c(1, 5))
        [1] 0.000000 3.178054
    """
    return mapped(x, special.gammaln)


@declare("base")
def beta(a: object, b: object) -> Doubles:
    """The beta function of `a` and `b`.

    Examples:
        >>> beta(2, c(1, 3))
        [1] 0.50000000 0.08333333
    """
    return mapped_together(_beta, a=a, b=b)


@declare("base")
def choose(n: object, k: object) -> Doubles:
    """The number of ways to pick `k` things out of `n`.

    Examples:
        >>> choose(5, c(1, 2))
        [1]  5 10
    """
    return mapped_together(_ways, n=n, k=k)


@declare("base")
def lchoose(n: object, k: object) -> Doubles:
    """The logarithm of `choose` of `n` and `k`, which is finite for large values too.

    Examples:
        >>> lchoose(2000, c(1, 1000))
        [1]    7.600902 1382.267994
    """
    return mapped_together(_log_ways, n=n, k=k)


def _gamma(x: Array) -> Array:
    return np.where((x <= 0) & (np.floor(x) == x), np.nan, special.gamma(x))


def _beta(a: Array, b: Array) -> Array:
    least = np.minimum(a, b)
    limits = [least < 0, least == 0, np.isinf(a + b)]
    return np.select(limits, [np.nan, np.inf, 0], special.beta(a, b))


def _ways(n: Array, k: Array) -> Array:
    if (n < 0).any():
        raise ValueError("n must not be negative")
    ways = special.binom(n, np.rint(k))
    return np.asarray(np.where(n % 1 == 0, np.rint(ways) + 0, ways))


def _log_ways(n: Array, k: Array) -> Array:
    ways, picks = np.abs(_ways(n, k)), np.rint(k)
    of_many = -special.betaln(picks + 1, n - picks + 1) - np.log1p(n)
    return np.where(np.isinf(ways), of_many, np.log(ways))
