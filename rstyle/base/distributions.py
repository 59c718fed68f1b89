"""Densities, distribution functions and quantiles, under R's names. Arguments are recycled."""

from typing import Any

import numpy as np

from rstyle.base.comparison import divide
from rstyle.base.elementwise import mapped_together
from rstyle.base.families import (
    BETA,
    BINOMIAL,
    CHI_SQUARED,
    EXPONENTIAL,
    FISHER,
    GAMMA,
    LOGISTIC,
    NORMAL,
    POISSON,
    STUDENT,
    UNIFORM,
    Family,
    Formula,
)
from rstyle.declarations import Doubles, declare
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Array


@declare("stats")
def dnorm(x: object, mean: object = 0, sd: object = 1, log: bool = False) -> Doubles:
    """The density of the normal distribution.

    Args:
        x: The values.
        mean: The mean.
        sd: The standard deviation.
        log: Give the logarithm.

    Examples:
        >>> dnorm(c(0, 1))
        [1] 0.3989423 0.2419707
    """
    return _density(NORMAL, log, x, mean, sd)


@declare("stats")
def pnorm(q: object, mean: object = 0, sd: object = 1, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the normal distribution.

    Args:
        q: The values.
        mean: The mean.
        sd: The standard deviation.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pnorm(c(0, 1.96))
        [1] 0.5000000 0.9750021
    """
    return _probability(NORMAL, lower_tail, q, mean, sd)


@declare("stats")
def qnorm(p: object, mean: object = 0, sd: object = 1, lower_tail: bool = True) -> Doubles:
    """The quantiles of the normal distribution: the inverse of `pnorm`.

    Args:
        p: The probabilities.
        mean: The mean.
        sd: The standard deviation.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qnorm(c(0.025, 0.975))
        [1] -1.959964  1.959964
    """
    return _quantile(NORMAL, lower_tail, p, mean, sd)


@declare("stats")
def dt(x: object, df: object, *, log: bool = False) -> Doubles:
    """The density of Student's t distribution.

    Args:
        x: The values.
        df: The degrees of freedom.
        log: Give the logarithm.

    Examples:
        >>> dt(c(0, 1), 1)
        [1] 0.3183099 0.1591549
    """
    return _density(STUDENT, log, x, df)


@declare("stats")
def pt(q: object, df: object, *, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in Student's t distribution.

    Args:
        q: The values.
        df: The degrees of freedom.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pt(c(0, 1), 1)
        [1] 0.50 0.75
    """
    return _probability(STUDENT, lower_tail, q, df)


@declare("stats")
def qt(p: object, df: object, *, lower_tail: bool = True) -> Doubles:
    """The quantiles of Student's t distribution: the inverse of `pt`.

    Args:
        p: The probabilities.
        df: The degrees of freedom.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qt(c(0.95, 0.975), 9)
        [1] 1.833113 2.262157
    """
    return _quantile(STUDENT, lower_tail, p, df)


@declare("stats")
def dchisq(x: object, df: object, *, log: bool = False) -> Doubles:
    """The density of the chi-squared distribution.

    Args:
        x: The values.
        df: The degrees of freedom.
        log: Give the logarithm.

    Examples:
        >>> dchisq(c(0, 2), 2)
        [1] 0.5000000 0.1839397
    """
    return _density(CHI_SQUARED, log, x, df)


@declare("stats")
def pchisq(q: object, df: object, *, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the chi-squared distribution.

    Args:
        q: The values.
        df: The degrees of freedom.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pchisq(c(1, 4), 1, lower_tail=False)
        [1] 0.31731051 0.04550026
    """
    return _probability(CHI_SQUARED, lower_tail, q, df)


@declare("stats")
def qchisq(p: object, df: object, *, lower_tail: bool = True) -> Doubles:
    """The quantiles of the chi-squared distribution: the inverse of `pchisq`.

    Args:
        p: The probabilities.
        df: The degrees of freedom.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qchisq(0.95, c(1, 2))
        [1] 3.841459 5.991465
    """
    return _quantile(CHI_SQUARED, lower_tail, p, df)


@declare("stats")
def pf(q: object, df1: object, df2: object, *, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the F distribution.

    Args:
        q: The values.
        df1: The degrees of freedom of the numerator.
        df2: Those of the denominator.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pf(c(1, 3), 2, 2)
        [1] 0.50 0.75
    """
    return _probability(FISHER, lower_tail, q, df1, df2)


@declare("stats")
def qf(p: object, df1: object, df2: object, *, lower_tail: bool = True) -> Doubles:
    """The quantiles of the F distribution: the inverse of `pf`.

    Args:
        p: The probabilities.
        df1: The degrees of freedom of the numerator.
        df2: Those of the denominator.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qf(c(0.5, 0.95), 2, 2)
        [1]  1 19
    """
    return _quantile(FISHER, lower_tail, p, df1, df2)


@declare("stats")
def dbinom(x: object, size: object, prob: object, log: bool = False) -> Doubles:
    """The probability of each count in the binomial distribution.

    Args:
        x: The values.
        size: The number of trials.
        prob: The chance of success in each.
        log: Give the logarithm.

    Examples:
        >>> dbinom(c(0, 1), 2, 0.5)
        [1] 0.25 0.50
    """
    return _density(BINOMIAL, log, x, size, prob)


@declare("stats")
def pbinom(q: object, size: object, prob: object, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the binomial distribution.

    Args:
        q: The values.
        size: The number of trials.
        prob: The chance of success in each.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pbinom(c(0, 1), 2, 0.5)
        [1] 0.25 0.75
    """
    return _probability(BINOMIAL, lower_tail, q, size, prob)


@declare("stats")
def qbinom(p: object, size: object, prob: object, lower_tail: bool = True) -> Doubles:
    """The quantiles of the binomial distribution: the inverse of `pbinom`.

    Args:
        p: The probabilities.
        size: The number of trials.
        prob: The chance of success in each.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qbinom(c(0.025, 0.975), 100, 0.5)
        [1] 40 60
    """
    return _quantile(BINOMIAL, lower_tail, p, size, prob)


@declare("stats")
def dpois(x: object, lambda_: object, log: bool = False) -> Doubles:
    """The probability of each count in the Poisson distribution.

    Args:
        x: The values.
        lambda_: The mean.
        log: Give the logarithm.

    Examples:
        >>> dpois(c(0, 2), 1)
        [1] 0.3678794 0.1839397
    """
    return _density(POISSON, log, x, lambda_)


@declare("stats")
def ppois(q: object, lambda_: object, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the Poisson distribution.

    Args:
        q: The values.
        lambda_: The mean.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> ppois(c(0, 1), 1)
        [1] 0.3678794 0.7357589
    """
    return _probability(POISSON, lower_tail, q, lambda_)


@declare("stats")
def qpois(p: object, lambda_: object, lower_tail: bool = True) -> Doubles:
    """The quantiles of the Poisson distribution: the inverse of `ppois`.

    Args:
        p: The probabilities.
        lambda_: The mean.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qpois(c(0.5, 0.95), 4)
        [1] 4 8
    """
    return _quantile(POISSON, lower_tail, p, lambda_)


@declare("stats")
def dlogis(x: object, location: object = 0, scale: object = 1, log: bool = False) -> Doubles:
    """The density of the logistic distribution.

    Args:
        x: The values.
        location: The centre.
        scale: The scale.
        log: Give the logarithm.

    Examples:
        >>> dlogis(c(0, 1))
        [1] 0.2500000 0.1966119
    """
    return _density(LOGISTIC, log, x, location, scale)


@declare("stats")
def plogis(q: object, location: object = 0, scale: object = 1, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the logistic distribution.

    Args:
        q: The values.
        location: The centre.
        scale: The scale.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> plogis(c(0, 1))
        [1] 0.5000000 0.7310586
    """
    return _probability(LOGISTIC, lower_tail, q, location, scale)


@declare("stats")
def qlogis(p: object, location: object = 0, scale: object = 1, lower_tail: bool = True) -> Doubles:
    """The quantiles of the logistic distribution: the inverse of `plogis`.

    Args:
        p: The probabilities.
        location: The centre.
        scale: The scale.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qlogis(c(0.5, 0.9))
        [1] 0.000000 2.197225
    """
    return _quantile(LOGISTIC, lower_tail, p, location, scale)


@declare("stats")
def dunif(x: object, min: object = 0, max: object = 1, log: bool = False) -> Doubles:
    """The density of the uniform distribution.

    Args:
        x: The values.
        min: The lower end.
        max: The upper end.
        log: Give the logarithm.

    Examples:
        >>> dunif(c(1, 5), 0, 4)
        [1] 0.25 0.00
    """
    return _density(UNIFORM, log, x, min, max)


@declare("stats")
def punif(q: object, min: object = 0, max: object = 1, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the uniform distribution.

    Args:
        q: The values.
        min: The lower end.
        max: The upper end.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> punif(c(1, 5), 0, 4)
        [1] 0.25 1.00
    """
    return _probability(UNIFORM, lower_tail, q, min, max)


@declare("stats")
def qunif(p: object, min: object = 0, max: object = 1, lower_tail: bool = True) -> Doubles:
    """The quantiles of the uniform distribution: the inverse of `punif`.

    Args:
        p: The probabilities.
        min: The lower end.
        max: The upper end.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qunif(c(0.25, 1), 0, 4)
        [1] 1 4
    """
    return _quantile(UNIFORM, lower_tail, p, min, max)


@declare("stats")
def dexp(x: object, rate: object = 1, log: bool = False) -> Doubles:
    """The density of the exponential distribution.

    Args:
        x: The values.
        rate: One over the mean.
        log: Give the logarithm.

    Examples:
        >>> dexp(c(0, 1))
        [1] 1.0000000 0.3678794
    """
    return _density(EXPONENTIAL, log, x, rate)


@declare("stats")
def pexp(q: object, rate: object = 1, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the exponential distribution.

    Args:
        q: The values.
        rate: One over the mean.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pexp(c(0, 1))
        [1] 0.0000000 0.6321206
    """
    return _probability(EXPONENTIAL, lower_tail, q, rate)


@declare("stats")
def qexp(p: object, rate: object = 1, lower_tail: bool = True) -> Doubles:
    """The quantiles of the exponential distribution: the inverse of `pexp`.

    Args:
        p: The probabilities.
        rate: One over the mean.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qexp(c(0, 0.5))
        [1] 0.0000000 0.6931472
    """
    return _quantile(EXPONENTIAL, lower_tail, p, rate)


@declare("stats")
def dgamma(
    x: object, shape: object, rate: object = None, scale: object = None, log: bool = False
) -> Doubles:
    """The density of the gamma distribution.

    Args:
        x: The values.
        shape: The shape.
        rate: One over the scale; by default 1.
        scale: The scale, in place of `rate`.
        log: Give the logarithm.

    Examples:
        >>> dgamma(c(0, 1), 2)
        [1] 0.0000000 0.3678794
    """
    return _density(GAMMA, log, x, shape, _scale(rate, scale))


@declare("stats")
def pgamma(
    q: object, shape: object, rate: object = None, scale: object = None, lower_tail: bool = True
) -> Doubles:
    """The probability of at most `q`, in the gamma distribution.

    Args:
        q: The values.
        shape: The shape.
        rate: One over the scale; by default 1.
        scale: The scale, in place of `rate`.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pgamma(c(0, 1), 2)
        [1] 0.0000000 0.2642411
    """
    return _probability(GAMMA, lower_tail, q, shape, _scale(rate, scale))


@declare("stats")
def qgamma(
    p: object, shape: object, rate: object = None, scale: object = None, lower_tail: bool = True
) -> Doubles:
    """The quantiles of the gamma distribution: the inverse of `pgamma`.

    Args:
        p: The probabilities.
        shape: The shape.
        rate: One over the scale; by default 1.
        scale: The scale, in place of `rate`.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qgamma(c(0, 0.5), 2)
        [1] 0.000000 1.678347
    """
    return _quantile(GAMMA, lower_tail, p, shape, _scale(rate, scale))


@declare("stats")
def dbeta(x: object, shape1: object, shape2: object, *, log: bool = False) -> Doubles:
    """The density of the beta distribution.

    Args:
        x: The values.
        shape1: The shape that draws the values towards 1.
        shape2: The one that draws them towards 0.
        log: Give the logarithm.

    Examples:
        >>> dbeta(c(0, 0.5), 2, 2)
        [1] 0.0 1.5
    """
    return _density(BETA, log, x, shape1, shape2)


@declare("stats")
def pbeta(q: object, shape1: object, shape2: object, *, lower_tail: bool = True) -> Doubles:
    """The probability of at most `q`, in the beta distribution.

    Args:
        q: The values.
        shape1: The shape that draws the values towards 1.
        shape2: The one that draws them towards 0.
        lower_tail: If False, give the probability of more than `q`.

    Examples:
        >>> pbeta(c(0.25, 0.5), 2, 2)
        [1] 0.15625 0.50000
    """
    return _probability(BETA, lower_tail, q, shape1, shape2)


@declare("stats")
def qbeta(p: object, shape1: object, shape2: object, *, lower_tail: bool = True) -> Doubles:
    """The quantiles of the beta distribution: the inverse of `pbeta`.

    Args:
        p: The probabilities.
        shape1: The shape that draws the values towards 1.
        shape2: The one that draws them towards 0.
        lower_tail: If False, `p` is the probability of a larger value.

    Examples:
        >>> qbeta(c(0.25, 1), 2, 1)
        [1] 0.5 1.0
    """
    return _quantile(BETA, lower_tail, p, shape1, shape2)


def _scale(rate: object, scale: object) -> object:
    if rate is None:
        return 1 if scale is None else scale
    if scale is not None:
        raise ValueError("give rate or scale, but not both")
    return divide(1, rate)


def _density(family: Family, log: bool, *given: object) -> Any:
    if one_flag(log, "log"):
        return _evaluated(family, family.log_density, given)
    return _evaluated(family, family.density or (lambda *x: np.exp(family.log_density(*x))), given)


def _probability(family: Family, lower_tail: bool, *given: object) -> Any:
    is_lower = one_flag(lower_tail, "lower_tail")
    return _evaluated(family, family.below if is_lower else family.above, given)


def _quantile(family: Family, lower_tail: bool, *given: object) -> Any:
    is_lower = one_flag(lower_tail, "lower_tail")
    return _evaluated(family, family.quantile if is_lower else family.upper_quantile, given)


def _evaluated(family: Family, formula: Formula, given: tuple[object, ...]) -> Any:
    def where_valid(at: Array, *parameters: Array) -> Array:
        is_usable = family.is_valid(*parameters) & ~(np.isnan(at) | np.isnan(parameters[0]))
        values = np.where(is_usable, formula(at, *parameters), np.nan)
        if (is_usable & np.isnan(values) & (at >= 0) & (at <= 1)).any():
            differs_from_r("R may give a limit where all the chance lies at one value")
        return values

    return mapped_together(where_valid, **dict(zip(("x", *family.parameters), given, strict=True)))
