"""Random numbers from R's other common distributions. Their parameters are recycled."""

from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix
from rstyle.base.decompositions import eigen
from rstyle.base.elementwise import exp
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.jit import read_only
from rstyle.streams.distributions import rnorm
from rstyle.streams.generator import as_uniforms, held, uniforms
from rstyle.streams.kernels import rejection
from rstyle.streams.parameters import Floats, Mask, blanked, count_of, parameters_of, spread_over
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Cells
from rstyle.values.convert import names_of, numbers_of
from rstyle.values.numerics import libm

_MOST_FOR_ONE_DRAW = 500  # Far more uniforms than any rejection method ever needs.


@declare("stats", random=True)
def rexp(n: Any, rate: Any = 1) -> Vector:
    """Draw `n` waiting times for events that come at the `rate`.

    Examples:
        >>> set_seed(1)
        >>> rexp(2)
        [1] 0.7551818 1.1816428
    """
    count, [rates] = _positive(n, rate=rate)
    return _drawn(rejection.EXPONENTIAL, count, 1 / rates)


@declare("stats", random=True)
def rgamma(n: Any, shape: Any, rate: Any = 1, scale: Any = None) -> Vector:
    """Draw `n` numbers from the gamma distribution with a `shape`, and a `rate` or a `scale`.

    Examples:
        >>> set_seed(1)
        >>> rgamma(2, 2)
        [1] 0.830865 3.570756
    """
    count, [shapes, size] = _positive(n, shape=shape, scale=rate if scale is None else scale)
    return _drawn(rejection.GAMMA, count, shapes, 1 / size if scale is None else size)


@declare("stats", random=True)
def rchisq(n: Any, df: Any) -> Vector:
    """Draw `n` numbers from the chi-squared distribution with `df` degrees of freedom.

    Examples:
        >>> set_seed(1)
        >>> rchisq(2, 4)
        [1] 1.661730 7.141513
    """
    count, [degrees] = _positive(n, df=df)
    return _drawn(rejection.GAMMA, count, degrees / 2, 2)


@declare("stats", random=True)
def rt(n: Any, df: Any) -> Vector:
    """Draw `n` numbers from Student's distribution with `df` degrees of freedom.

    Examples:
        >>> set_seed(1)
        >>> rt(1, 4)
        [1] -0.6729166
    """
    count, [degrees] = _positive(n, df=df)
    return _drawn(rejection.STUDENT, count, degrees)


@declare("stats", random=True)
def rf(n: Any, df1: Any, df2: Any) -> Vector:
    """Draw `n` numbers from the F distribution with `df1` and `df2` degrees of freedom.

    Examples:
        >>> set_seed(1)
        >>> rf(1, 4, 4)
        [1] 0.232686
    """
    count, degrees = _positive(n, df1=df1, df2=df2)
    return _drawn(rejection.FISHER, count, *degrees)


@declare("stats", random=True)
def rbeta(n: Any, shape1: Any, shape2: Any) -> Vector:
    """Draw `n` numbers from the beta distribution with `shape1` and `shape2`.

    Examples:
        >>> set_seed(1)
        >>> rbeta(1, 1, 1)
        [1] 0.7344913
    """
    count, shapes = _positive(n, shape1=shape1, shape2=shape2)
    return _drawn(rejection.BETA, count, *shapes)


@declare("stats", random=True)
def rpois(n: Any, lambda_: Any) -> Vector:
    """Draw `n` counts with the mean `lambda_`.

    Examples:
        >>> set_seed(1)
        >>> rpois(5, 3)
        [1] 2 2 3 5 2
    """
    count = count_of(n)
    [means] = parameters_of(count, lambda_=lambda_)
    is_valid = np.isfinite(means) & (means >= 0)
    return _counts(rejection.POISSON, count, means, is_valid, "lambda_ must be 0 or more")


@declare("stats", random=True)
def rgeom(n: Any, prob: Any) -> Vector:
    """Draw `n` counts of the failures before a success, which has the chance `prob`.

    Examples:
        >>> set_seed(1)
        >>> rgeom(1, 1)
        [1] 0
    """
    count = count_of(n)
    [chances] = parameters_of(count, prob=prob)
    is_valid = (chances > 0) & (chances <= 1)
    return _counts(rejection.GEOMETRIC, count, chances, is_valid, "prob must be a chance above 0")


@declare("stats", random=True)
def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Vector:
    """Draw `n` numbers whose logarithms are normal, with the mean `meanlog` and the sd `sdlog`.

    Examples:
        >>> set_seed(1)
        >>> rlnorm(1)
        [1] 0.5344838
    """
    return exp(rnorm(n, meanlog, sdlog))  # type: ignore[no-any-return]


@declare("stats", random=True)
def rlogis(n: Any, location: Any = 0, scale: Any = 1) -> Vector:
    """Draw `n` numbers from the logistic distribution with a `location` and a `scale`.

    Examples:
        >>> set_seed(1)
        >>> rlogis(1)
        [1] -1.017531
    """
    count, [scales] = _positive(n, scale=scale)
    [centres], u = parameters_of(count, location=location), uniforms(count)
    return Vector(centres + scales * libm.log(u / (1 - u)))


@declare("stats", random=True)
def rweibull(n: Any, shape: Any, scale: Any = 1) -> Vector:
    """Draw `n` numbers from Weibull's distribution with a `shape` and a `scale`.

    Examples:
        >>> set_seed(1)
        >>> rweibull(1, 1)
        [1] 1.326108
    """
    count, [shapes, scales] = _positive(n, shape=shape, scale=scale)
    return Vector(scales * libm.power(-libm.log(uniforms(count)), 1 / shapes))


@declare("MASS", random=True, lacks=("empirical",))
def mvrnorm(n: int, mu: object, Sigma: object, tol: float = 1e-6) -> Atomic:
    """Draw `n` rows from the normal distribution with the means `mu` and the covariances `Sigma`.

    An eigenvalue of `Sigma` may be below zero by the share `tol` of the largest. One row comes
    as a vector.

    Examples:
        >>> dim(mvrnorm(5, c(0, 0), diag(2)))
        [1] 5 2
    """
    means, count = numbers_of(mu, "mu"), one_integer(n, "n", at_least=1)
    values, vectors = (part.values for part in eigen(Sigma, symmetric=True))
    if len(values) != len(means) or values[-1] < -tol * abs(values[0]):
        raise ValueError(f"Sigma must be a positive definite matrix with {len(means)} rows")
    normals = rnorm(count * len(means)).values.reshape(len(means), count)
    rows = means + (vectors * np.sqrt(np.maximum(values, 0)) @ normals).T
    names = names_of(mu) or as_matrix(Sigma).rownames
    return Vector(rows[0], names) if count == 1 else Matrix(rows, None, names)


def _positive(n: object, **given: object) -> tuple[int, list[Floats]]:
    """The number of draws, and parameters that must be above 0."""
    count = count_of(n)
    parameters = parameters_of(count, **given)
    for name, values in zip(given, parameters, strict=True):
        if not (np.isfinite(values) & (values > 0)).all():
            raise ValueError(f"{name} must be finite and above 0")
    return count, parameters


def _counts(family: int, count: int, parameter: Floats, is_valid: Mask, rule: str) -> Vector:
    is_random = np.broadcast_to(is_valid, count)
    usable = np.broadcast_to(parameter, count)[is_random]
    counts = spread_over(_drawn(family, len(usable), usable).values, is_random)
    if counts.max(initial=0) > LARGEST_R_INTEGER:
        return Vector(blanked(counts, is_valid, rule))
    return Vector.of(Cells(blanked(counts.astype(np.int64), is_valid, rule), "integer"))


def _drawn(family: int, count: int, first: Floats, second: Floats | int = 0) -> Vector:
    firsts, seconds = (read_only(np.broadcast_to(x, count), np.float64) for x in (first, second))
    values, used, done = np.empty(count), np.empty(1, np.int64), 0
    with held() as stream:
        while done < count:
            supply = as_uniforms(stream.peek_for(count - done + _MOST_FOR_ONE_DRAW))
            rest = firsts[done:], seconds[done:], values[done:]
            done += rejection.draw_variables(supply, family, *rest, used)
            stream.skip(used.item())
    return Vector(values)
