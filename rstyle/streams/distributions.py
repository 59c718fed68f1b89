"""Random numbers from the uniform, normal and binomial distributions."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import one_integer, shape_of
from rstyle.runtime.jit import read_only
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.runtime.warnings import RWarning, warn
from rstyle.streams.generator import WORDS_PER_STEP, as_uniforms, held, uniforms
from rstyle.streams.kernels.binomial import draw_binomials
from rstyle.streams.kernels.normal import to_normal_quantiles
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of
from rstyle.values.recycling import recycled

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

# One uniform is too coarse for the tails, so R takes only this many steps from it.
_COARSE_STEPS = 2**27
# Below this mean, R inverts Poisson's distribution with one uniform for each count.
_LEAST_LARGE_MEAN = 10


@declare("stats", random=True)
def runif(n: Any, min: Any = 0, max: Any = 1) -> Vector:
    """Draw `n` numbers evenly between `min` and `max`, which are recycled.

    Examples:
        >>> set_seed(1)
        >>> runif(3)
        [1] 0.2655087 0.3721239 0.5728534
    """
    count = _count(n)
    low, high = _parameters(count, min=min, max=max)
    is_valid = np.isfinite(low) & np.isfinite(high) & (low <= high)
    is_random = np.broadcast_to(is_valid & (low < high), count)
    draws = _spread(uniforms(int(np.count_nonzero(is_random))), is_random)
    with np.errstate(all="ignore"):
        draws *= high - low
        draws += low
    return Vector.of(
        Cells(_blanked(draws, is_valid, "min and max must be finite and in order"), "double")
    )


@declare("stats", random=True)
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Vector:
    """Draw `n` numbers from the normal distribution. `mean` and `sd` are recycled.

    Examples:
        >>> set_seed(1)
        >>> rnorm(3, mean=10)
        [1]  9.373546 10.183643  9.164371
    """
    count = _count(n)
    centre, spread = _parameters(count, mean=mean, sd=sd)
    is_valid = ~np.isnan(centre) & np.isfinite(spread) & (spread >= 0)
    is_random = np.broadcast_to(is_valid & np.isfinite(centre) & (spread > 0), count)
    draws = _spread(_standard_normals(int(np.count_nonzero(is_random))), is_random)
    with np.errstate(all="ignore"):
        draws *= spread
        draws += centre
    rule = "mean must be known, and sd finite and not negative"
    return Vector.of(Cells(_blanked(draws, is_valid, rule), "double"))


@declare("stats", random=True)
def rbinom(n: Any, size: Any, prob: Any) -> Vector:
    """Draw `n` counts of successes in `size` trials. `size` and `prob` are recycled.

    Examples:
        >>> set_seed(1)
        >>> rbinom(8, 1, 0.5)
        [1] 0 0 1 1 0 1 1 1
    """
    count = _count(n)
    trials, chances = _parameters(count, size=size, prob=prob)
    is_valid = (trials >= 0) & (trials == np.floor(trials)) & (chances >= 0) & (chances <= 1)
    trials, chances = np.where(is_valid, trials, 0), np.where(is_valid, chances, 0)
    VECTOR_LENGTH.check(trials.max(initial=0) + 1, "the range 0 to size")
    counts = _binomials(np.broadcast_to(trials, count), np.broadcast_to(chances, count))
    rule = "size must be a whole number from 0, and prob between 0 and 1"
    return Vector.of(Cells(_blanked(counts, is_valid, rule), "integer"))


@declare("stats", random=True)
def rpois(n: Any, lambda_: Any) -> Vector:
    """Draw `n` counts with the mean `lambda_`, which is recycled, and must be below 10.

    Examples:
        >>> set_seed(1)
        >>> rpois(5, 3)
        [1] 2 2 3 5 2
    """
    count = _count(n)
    means = np.broadcast_to(_parameters(count, lambda_=lambda_)[0], count)
    is_valid = np.isfinite(means) & (means >= 0)
    means = np.where(is_valid, means, 0)
    if (means >= _LEAST_LARGE_MEAN).any():
        raise ValueError(
            "lambda_ must be below 10: R draws larger counts in a way that rstyle lacks"
        )
    draws = _spread(uniforms(int(np.count_nonzero(means))), means > 0)
    counts, chances = np.zeros(count, np.int64), np.exp(-means)
    at_most, k = chances.copy(), 0
    while (is_more := draws > at_most).any():
        counts, k = counts + is_more, k + 1
        chances *= means / k
        at_most += chances
    return Vector.of(Cells(_blanked(counts, is_valid, "lambda_ must be 0 or more"), "integer"))


def _standard_normals(count: int) -> Floats:
    values = np.empty(count)
    with held() as stream:
        for start in range(0, count, WORDS_PER_STEP):
            block = values[start : start + WORDS_PER_STEP]
            coarse, fine = stream.uniforms(2 * len(block)).reshape(-1, 2).T
            block[:] = (np.floor(_COARSE_STEPS * coarse) + fine) / _COARSE_STEPS
            to_normal_quantiles(block)
    return values


def _binomials(trials: Floats, chances: Floats) -> NDArray[np.int64]:
    sizes, chances = read_only(trials, np.int64), read_only(chances, np.float64)
    counts = np.empty(len(sizes), np.int64)
    used = np.empty(1, np.int64)
    done = 0
    with held() as stream:
        while done < len(counts):
            draws = as_uniforms(stream.peek_for(len(counts) - done))
            done += draw_binomials(draws, sizes[done:], chances[done:], counts[done:], used)
            stream.skip(used.item())
    return counts


def _count(n: object) -> int:
    """As in R, a vector that does not have one value stands for its length."""
    length = math.prod(shape_of(n, "n"))
    count = one_integer(n, "n", at_least=0) if length == 1 else length
    VECTOR_LENGTH.check(count, "the result")
    return count


def _parameters(count: int, **given: object) -> list[Floats]:
    """Each parameter as one number, or as `count` of them."""
    arrays = {name: numbers_of(value, name) for name, value in given.items()}
    return [x if len(x) == 1 else recycled(x, count, name) for name, x in arrays.items()]


def _spread(draws: Floats, is_random: Mask) -> Floats:
    """The draws in their places, with 0 for each value that is certain: R draws nothing for it."""
    if len(draws) == len(is_random):
        return draws
    values = np.zeros(len(is_random))
    values[is_random] = draws
    return values


def _blanked(values: NDArray[Any], is_valid: Mask, rule: str) -> NDArray[Any]:
    if is_valid.all() or not len(values):
        return values
    warn(f"NAs produced: {rule}", RWarning)
    return np.where(is_valid, values, NOT_A_NUMBER if values.dtype.kind == "f" else np.nan)
