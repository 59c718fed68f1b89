"""Random numbers from the uniform, normal, binomial and multinomial distributions."""

from fractions import Fraction
from itertools import accumulate
from operator import sub
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.jit import read_only
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.streams.generator import WORDS_PER_STEP, as_uniforms, held, uniforms
from rstyle.streams.kernels.binomial import draw_binomials
from rstyle.streams.kernels.normal import COARSE_STEPS, to_normal_quantiles
from rstyle.streams.parameters import Floats, blanked, count_of, parameters_of, spread_over
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import names_of, numbers_of


@declare("stats", random=True)
def runif(n: Any, min: Any = 0, max: Any = 1) -> Vector:
    """Draw `n` numbers evenly between `min` and `max`, which are recycled.

    Examples:
        >>> set_seed(1)
        >>> runif(3)
        [1] 0.2655087 0.3721239 0.5728534
    """
    count = count_of(n)
    low, high = parameters_of(count, min=min, max=max)
    is_valid = np.isfinite(low) & np.isfinite(high) & (low <= high)
    is_random = np.broadcast_to(is_valid & (low < high), count)
    draws = spread_over(uniforms(int(np.count_nonzero(is_random))), is_random)
    with np.errstate(all="ignore"):
        draws *= high - low
        draws += low
    return Vector.of(
        Cells(blanked(draws, is_valid, "min and max must be finite and in order"), "double")
    )


@declare("stats", random=True)
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Vector:
    """Draw `n` numbers from the normal distribution. `mean` and `sd` are recycled.

    Examples:
        >>> set_seed(1)
        >>> rnorm(3, mean=10)
        [1]  9.373546 10.183643  9.164371
    """
    count = count_of(n)
    centre, spread = parameters_of(count, mean=mean, sd=sd)
    is_valid = ~np.isnan(centre) & np.isfinite(spread) & (spread >= 0)
    is_random = np.broadcast_to(is_valid & np.isfinite(centre) & (spread > 0), count)
    draws = spread_over(_standard_normals(int(np.count_nonzero(is_random))), is_random)
    with np.errstate(all="ignore"):
        draws *= spread
        draws += centre
    rule = "mean must be known, and sd finite and not negative"
    return Vector.of(Cells(blanked(draws, is_valid, rule), "double"))


@declare("stats", random=True)
def rbinom(n: Any, size: Any, prob: Any) -> Vector:
    """Draw `n` counts of successes in `size` trials. `size` and `prob` are recycled.

    Examples:
        >>> set_seed(1)
        >>> rbinom(8, 1, 0.5)
        [1] 0 0 1 1 0 1 1 1
    """
    count = count_of(n)
    trials, chances = parameters_of(count, size=size, prob=prob)
    is_valid = (trials >= 0) & (trials == np.floor(trials)) & (chances >= 0) & (chances <= 1)
    trials, chances = np.where(is_valid, trials, 0), np.where(is_valid, chances, 0)
    VECTOR_LENGTH.check(trials.max(initial=0) + 1, "the range 0 to size")
    counts = _binomials(np.broadcast_to(trials, count), np.broadcast_to(chances, count))
    rule = "size must be a whole number from 0, and prob between 0 and 1"
    return Vector.of(Cells(blanked(counts, is_valid, rule), "integer"))


@declare("stats", random=True)
def rmultinom(n: Any, size: Any, prob: Any) -> Matrix:
    """Draw `n` columns of counts, each of `size` things put into boxes with the weights `prob`.

    Examples:
        >>> set_seed(1)
        >>> rmultinom(2, 10, c(a=1, b=2, c=3))
          [,1] [,2]
        a    1    2
        b    3    5
        c    6    3
    """
    count, weights = one_integer(n, "n", at_least=0), numbers_of(prob, "prob")
    things = one_integer(size, "size", at_least=0)
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        raise ValueError("prob must be finite and not negative, with a value above 0")
    VECTOR_LENGTH.check(max(count * len(weights), things), "the result")
    chances = _chances_in_turn(weights)
    counts = np.zeros((len(weights), count), np.int64)
    for column in counts.T:
        left = things
        for box, chance in enumerate(chances):
            if left:
                drawn = left if chance >= 1 else _binomials(np.array([left]), np.array([chance]))[0]
                column[box], left = drawn, left - drawn
        column[-1] = left
    return Matrix(counts, names_of(prob))


def _chances_in_turn(weights: Floats) -> list[float]:
    """For each box but the last, the chance that it gets a thing that those before it did not.

    The arithmetic is exact, since a chance just above a half gives another draw than a half.
    """
    shares = list(map(Fraction, (weights / np.cumsum(weights)[-1]).tolist()))
    rests = accumulate(shares, sub, initial=sum(shares, Fraction()))
    pairs = zip(shares[:-1], rests, strict=False)
    return [float(share / rest) if rest > 0 else 1 for share, rest in pairs]


def _standard_normals(count: int) -> Floats:
    values = np.empty(count)
    with held() as stream:
        for start in range(0, count, WORDS_PER_STEP):
            block = values[start : start + WORDS_PER_STEP]
            coarse, fine = stream.uniforms(2 * len(block)).reshape(-1, 2).T
            block[:] = (np.floor(COARSE_STEPS * coarse) + fine) / COARSE_STEPS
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
