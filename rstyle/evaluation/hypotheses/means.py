"""Student's and Welch's t tests."""

import math
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.result import HypothesisTest, defined, interval, named, named_pair
from rstyle.evaluation.hypotheses.samples import WITH_FORMULA, Samples, samples_of
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.outcomes import quotient
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.numerics import sums

_ROUNDING_ERROR = 10 * sys.float_info.epsilon


class _Spread(NamedTuple):
    """The standard error of a mean or a difference, and its degrees of freedom."""

    stderr: float
    df: float


@declare("stats", lacks=("na.action",), **WITH_FORMULA)
def t_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test whether a mean, or the difference between two means, is `mu`.

    Args:
        x: A sample of numbers, or a formula such as ``"y ~ group"`` or ``"y ~ 1"``.
        y: A second sample, or the formula's data. Missing values are left out of both.
        alternative: What is suspected of it: "two.sided", "less" or "greater".
        mu: Its value under the null hypothesis.
        paired: Test the differences of `x` and `y`, such as two models' errors on the same folds.
        var_equal: Assume equal variances, in place of Welch's approximation.
        conf_level: The level of the confidence interval.
        formula: The formula, by name.
        data: Its data.
        subset: The rows that it uses.

    Examples:
        >>> round(t_test("mpg ~ am", data("mtcars")).p_value, 4)
        0.0014
    """
    samples, tails = samples_of("t_test", locals()), Tails.of(alternative, conf_level)
    mu, is_pooled = one_number(mu, "mu"), one_flag(var_equal, "var_equal")
    parts = [sample for sample in (samples.x, samples.y) if sample is not None]
    sizes = list(map(len, parts))
    if min(sizes) < (1 if is_pooled else 2) or sum(sizes) <= len(parts):
        raise ValueError(f"not enough observations for a t test: {' and '.join(map(str, sizes))}")
    means = [float(sums.mean(sample)) for sample in parts]
    if not math.isfinite(sum(means)):
        raise ValueError("a t test needs finite values")
    deviations = (sample - mean for sample, mean in zip(parts, means, strict=True))
    squares = [float(np.square(each, out=each).sum()) for each in deviations]
    stderr, df = (_pooled if is_pooled or len(parts) == 1 else _welch)(squares, sizes)
    if stderr < _ROUNDING_ERROR * max(map(abs, means)):
        raise ValueError("data are essentially constant")
    t = defined(quotient(means[0] - sum(means[1:]) - mu, stderr))
    reach = tails.critical_value(df)
    low, high = (defined(mu + end * stderr) for end in tails.ends(t - reach, t + reach))
    method, tested, estimate = _wording(samples, means, is_pooled)
    return HypothesisTest(
        statistic=named("t", t),
        parameter=named("df", df),
        p_value=tails.p_value_of(t, df),
        conf_int=interval(low, high, tails.level),
        estimate=estimate,
        null_value=named(tested, mu),
        stderr=stderr,
        alternative=tails.alternative,
        method=method,
        data_name=samples.name,
    )


def welch_df(first: float, second: float, sizes: Sequence[int]) -> float:
    """The degrees of freedom of a difference, given the variances of its two estimates."""
    spread = first**2 / (sizes[0] - 1) + second**2 / (sizes[1] - 1)
    return defined(quotient((first + second) ** 2, spread))


def _pooled(squares: list[float], sizes: list[int]) -> _Spread:
    df = sum(sizes) - len(sizes)
    return _Spread(math.sqrt(sum(squares) / df * sum(1 / size for size in sizes)), df)


def _welch(squares: list[float], sizes: list[int]) -> _Spread:
    first, second = (total / (n - 1) / n for total, n in zip(squares, sizes, strict=True))
    return _Spread(math.sqrt(first + second), welch_df(first, second, sizes))


def _wording(samples: Samples, means: list[float], is_pooled: bool) -> tuple[str, str, object]:
    """The test's name, what it tests, and the estimates under their names."""
    if samples.is_paired:
        return "Paired t-test", "mean difference", named("mean difference", means[0])
    if samples.y is None:
        return "One Sample t-test", "mean", named("mean of x", means[0])
    method, tested = f"{'' if is_pooled else 'Welch'} Two Sample t-test", "difference in means"
    if not samples.groups:
        return method, tested, named_pair(("mean of x", "mean of y"), *means)
    first, second = (f"group {level}" for level in samples.groups)
    names = f"mean in {first}", f"mean in {second}"
    return method, f"{tested} between {first} and {second}", named_pair(names, *means)
