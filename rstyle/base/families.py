"""The table of probability distributions: each one's formulas, on scipy's special functions.

The formulas take numbers or arrays, and check nothing.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.values.numerics import libm

Formula = Callable[..., Any]

_DENSITY_AT_ZERO = 0.398942280401432677939946059934
_LOG_OF_ROOT_TWO_PI = 0.918938533204672741780329736406
_NEARLY_ONE = 1 - 64 * np.finfo(float).eps  # So that a sum of chances reaches its own value.
_COUNT_ALLOWANCE = 1e-7  # A count that arithmetic has left this far short is still that count.
_MANY_DEGREES = 1e18  # Stands for infinite degrees of freedom, where a formula cannot take those.
_MOST_EXACT_TRIALS = 30


class Family(NamedTuple):
    """A distribution. Each formula takes a value or a chance, and then the parameters.

    Attributes:
        parameters: Their names in R.
        is_valid: Whether they are in range.
        log_density: The logarithm of the density, or for counts of the probability.
        below: The chance of at most the value.
        above: The chance of more.
        quantile: The inverse of `below`.
        upper_quantile: The inverse of `above`.
        density: The density itself, where that is more exact than by its logarithm.
    """

    parameters: tuple[str, ...]
    is_valid: Formula
    log_density: Formula
    below: Formula
    above: Formula
    quantile: Formula
    upper_quantile: Formula
    density: Formula | None = None


class _Special:
    """`scipy.special`, which is imported when a formula first needs it."""

    def __getattr__(self, name: str) -> Any:
        import scipy.special

        function = vars(self)[name] = getattr(scipy.special, name)
        return function


special = _Special()


def _located(
    names: tuple[str, str], log_density: Formula, below: Formula, quantile: Formula
) -> Family:
    """A symmetric distribution with a centre and a scale, from the formulas of its standard one."""
    return Family(
        names,
        lambda centre, scale: scale >= 0,
        lambda x, centre, scale: np.where(
            scale == 0,
            np.where(x == centre, np.inf, -np.inf),
            log_density((x - centre) / scale) - libm.log(scale),
        ),
        lambda q, centre, scale: below((q - centre) / scale),
        lambda q, centre, scale: below((centre - q) / scale),
        lambda p, centre, scale: centre + scale * quantile(p),
        lambda p, centre, scale: centre - scale * quantile(p),
    )


def _counted(
    names: tuple[str, ...],
    is_valid: Formula,
    log_chance: Formula,
    below: Formula,
    above: Formula,
    most: Formula,
) -> Family:
    """A distribution of counts, from its formulas for those from 0 to `most`."""

    def tail(formula: Formula, before: int, q: Any, *parameters: Any) -> Any:
        count, last = np.floor(q + _COUNT_ALLOWANCE), most(*parameters)
        inside = formula(count, *parameters)
        return np.where(count < 0, before, np.where(count >= last, 1 - before, inside))

    at_most, beyond = functools.partial(tail, below, 0), functools.partial(tail, above, 1)

    def quantile(is_upper: bool, p: Any, *parameters: Any) -> Any:
        share = np.clip(p, 0, 1)

        def is_enough(count: Any) -> Any:
            if is_upper:
                return ~(beyond(count, *parameters) > share / _NEARLY_ONE)
            return ~(at_most(count, *parameters) < share * _NEARLY_ONE)

        count = np.where(p == 1 - is_upper, most(*parameters), _least_count(is_enough, p.shape))
        return np.where(p == share, count, np.nan)

    def log_density(x: Any, *parameters: Any) -> Any:
        count = np.rint(x)
        is_count = (
            (abs(x - count) <= _COUNT_ALLOWANCE) & (count >= 0) & (count <= most(*parameters))
        )
        return np.where(is_count, log_chance(count, *parameters), -np.inf)

    inverses = functools.partial(quantile, False), functools.partial(quantile, True)
    return Family(names, is_valid, log_density, at_most, beyond, *inverses)


def _least_count(is_enough: Formula, shape: tuple[int, ...]) -> Any:
    """The least count for which `is_enough` holds, by doubling and then by halving."""
    short, step = np.full(shape, -1.0), 1.0
    while not is_enough(short + step).all():
        step *= 2
    while (step := step // 2) >= 1:
        short += step * ~is_enough(short + step)
    return short + 1


def _normal_density(x: Any, mean: Any, sd: Any) -> Any:
    z = (x - mean) / sd
    spike = np.where(x == mean, np.inf, 0)
    return np.where(sd == 0, spike, _DENSITY_AT_ZERO * libm.exp(-0.5 * z * z) / sd)


def _t_log_density(x: Any, df: Any) -> Any:
    df = np.minimum(df, _MANY_DEGREES)
    height = special.poch(df / 2, 0.5) / np.sqrt(df * math.pi)
    return np.log(height) - (df + 1) / 2 * np.log1p(x * x / df)


def _t_quantile(p: Any, df: Any) -> Any:
    inside = np.where(p == 0.5, 0, special.stdtrit(np.minimum(df, _MANY_DEGREES), p))
    return np.where((p == 0) | (p == 1), (p - 0.5) * np.inf, inside)


def _gamma_log_density(x: Any, shape: Any, scale: Any) -> Any:
    value = special.xlogy(shape - 1, x / scale) - x / scale - special.gammaln(shape) - np.log(scale)
    return np.where((x < 0) | np.isinf(x), -np.inf, value)


def _beta_log_density(x: Any, a: Any, b: Any) -> Any:
    value = special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x) - special.betaln(a, b)
    return np.where((x < 0) | (x > 1), -np.inf, value)


def _f_below(q: Any, df1: Any, df2: Any) -> Any:
    """Through whichever of the beta variable and its complement is the smaller, and so exact."""
    df1, df2 = np.minimum(df1, _MANY_DEGREES), np.minimum(df2, _MANY_DEGREES)
    odds = np.maximum(q, 0) * df1 / df2
    small = special.betainc(df1 / 2, df2 / 2, odds / (1 + odds))
    return np.where(odds < 1, small, special.betaincc(df2 / 2, df1 / 2, 1 / (1 + odds)))


def _f_quantile(p: Any, df1: Any, df2: Any) -> Any:
    df1, df2 = np.minimum(df1, _MANY_DEGREES), np.minimum(df2, _MANY_DEGREES)
    share = special.betaincinv(df1 / 2, df2 / 2, p)
    return share / special.betainccinv(df2 / 2, df1 / 2, p) * df2 / df1


def _binomial_log_chance(count: Any, size: Any, prob: Any) -> Any:
    ways = -special.betaln(count + 1, size - count + 1) - np.log1p(size)
    return ways + special.xlogy(count, prob) + special.xlog1py(size - count, -prob)


def _binomial_chance(x: Any, size: Any, prob: Any) -> Any:
    """For few trials the plain product, which gives a fair coin's chances exactly."""
    chance, count = np.exp(BINOMIAL.log_density(x, size, prob)), np.rint(x)
    product = np.rint(special.binom(size, count)) * prob**count * (1 - prob) ** (size - count)
    return np.where((size <= _MOST_EXACT_TRIALS) & (chance > 0), product, chance)


NORMAL = _located(
    ("mean", "sd"),
    lambda z: -(_LOG_OF_ROOT_TWO_PI + 0.5 * z * z),
    lambda z: special.ndtr(z),
    lambda p: special.ndtri(p),
)._replace(density=_normal_density)

LOGISTIC = _located(
    ("location", "scale"),
    lambda z: special.log_expit(z) + special.log_expit(-z),
    lambda z: special.expit(z),
    lambda p: special.logit(p),
)

STUDENT = Family(
    ("df",),
    lambda df: df > 0,
    _t_log_density,
    lambda q, df: special.stdtr(df, q),
    lambda q, df: special.stdtr(df, -q),
    _t_quantile,
    lambda p, df: 0 - _t_quantile(p, df),
)

GAMMA = Family(
    ("shape", "scale"),
    lambda shape, scale: (shape >= 0) & (scale > 0),
    _gamma_log_density,
    lambda q, shape, scale: special.gammainc(shape, np.maximum(q, 0) / scale),
    lambda q, shape, scale: special.gammaincc(shape, np.maximum(q, 0) / scale),
    lambda p, shape, scale: scale * special.gammaincinv(shape, p),
    lambda p, shape, scale: scale * special.gammainccinv(shape, p),
)

CHI_SQUARED = Family(
    ("df",),
    lambda df: df >= 0,
    lambda x, df: GAMMA.log_density(x, df / 2, 2),
    lambda q, df: GAMMA.below(q, df / 2, 2),
    lambda q, df: GAMMA.above(q, df / 2, 2),
    lambda p, df: GAMMA.quantile(p, df / 2, 2),
    lambda p, df: GAMMA.upper_quantile(p, df / 2, 2),
)

BETA = Family(
    ("shape1", "shape2"),
    lambda a, b: (a >= 0) & (b >= 0),
    _beta_log_density,
    lambda q, a, b: special.betainc(a, b, np.clip(q, 0, 1)),
    lambda q, a, b: special.betaincc(a, b, np.clip(q, 0, 1)),
    lambda p, a, b: special.betaincinv(a, b, p),
    lambda p, a, b: special.betainccinv(a, b, p),
)

FISHER = Family(
    ("df1", "df2"),
    lambda df1, df2: (df1 > 0) & (df2 > 0),
    NotImplemented,  # R's name for it, `df`, is what most scripts call their data.
    _f_below,
    lambda q, df1, df2: _f_below(1 / np.maximum(q, 0), df2, df1),
    _f_quantile,
    lambda p, df1, df2: 1 / _f_quantile(p, df2, df1),
)

BINOMIAL = _counted(
    ("size", "prob"),
    lambda size, prob: (size >= 0) & (size % 1 == 0) & (prob >= 0) & (prob <= 1),
    _binomial_log_chance,
    below=lambda count, size, prob: special.betaincc(count + 1, size - count, prob),
    above=lambda count, size, prob: special.betainc(count + 1, size - count, prob),
    most=lambda size, prob: size,
)._replace(density=_binomial_chance)

POISSON = _counted(
    ("lambda",),
    lambda rate: (rate >= 0) & (rate < np.inf),
    lambda count, rate: special.xlogy(count, rate) - rate - special.gammaln(count + 1),
    below=lambda count, rate: special.gammaincc(count + 1, rate),
    above=lambda count, rate: special.gammainc(count + 1, rate),
    most=lambda rate: np.where(rate == 0, 0, np.inf),
)

UNIFORM: Family = Family(
    ("min", "max"),
    lambda low, high: low < high,
    lambda x, low, high: np.where((low <= x) & (x <= high), -np.log(high - low), -np.inf),
    lambda q, low, high: np.clip((q - low) / (high - low), 0, 1),
    lambda q, low, high: np.clip((high - q) / (high - low), 0, 1),
    lambda p, low, high: np.where((p >= 0) & (p <= 1), low + p * (high - low), np.nan),
    lambda p, low, high: UNIFORM.quantile(1 - p, low, high),
)

EXPONENTIAL = Family(
    ("rate",),
    lambda rate: rate > 0,
    lambda x, rate: np.where(x < 0, -np.inf, np.log(rate) - rate * x),
    lambda q, rate: -np.expm1(-rate * np.maximum(q, 0)),
    lambda q, rate: np.exp(-rate * np.maximum(q, 0)),
    lambda p, rate: np.where(p < 0, np.nan, -np.log1p(-p) / rate),
    lambda p, rate: np.where(p > 1, np.nan, 0 - np.log(p) / rate),
)
