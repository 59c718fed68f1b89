"""Tests of Pearson's, Kendall's and Spearman's correlations."""

import math
from typing import Any

import numpy as np

from rstyle.base.correlation import correlation_of
from rstyle.base.families import NORMAL
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses import ranks
from rstyle.evaluation.hypotheses.result import HypothesisTest, interval, named
from rstyle.evaluation.hypotheses.samples import (
    WITH_FORMULA,
    complete_pairs,
    has_response,
    typed_names,
    variables_in,
)
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.errors import Floats
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.convert import numbers_of
from rstyle.values.scalars import NA, Integer

# For each method: its title, and R's names for the estimate and for what it estimates.
_METHODS = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
# The most pairs for which Spearman's test counts orders, and for which it then uses a series.
_MOST_COUNTED, _MOST_IN_SERIES = 9, 1290


@declare("stats", lacks=("na.action",), **WITH_FORMULA)
def cor_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test whether two variables are correlated.

    Args:
        x: Numbers, or a formula such as ``"~ a + b"``.
        y: As many numbers, or the formula's data. Pairs with a missing value are left out.
        alternative: What is suspected of the correlation: "two.sided", "less" or "greater".
        method: "pearson", "kendall" or "spearman".
        exact: Whether to compute the exact p-value of a rank correlation without ties; by default,
            for Kendall's of under 50 pairs, and for Spearman's.
        conf_level: The level of the confidence interval, which only Pearson's has.
        continuity: Correct an approximate p-value of a rank correlation for continuity.
        formula: The formula, by name.
        data: Its data.
        subset: The rows that it uses.

    Examples:
        >>> round(cor_test("~ mpg + qsec", data("mtcars")).p_value, 4)
        0.0171
    """
    arguments = locals()
    if variables := variables_in(arguments):
        if len(variables) != 2 or has_response(arguments):
            raise ValueError('the formula must have two variables right of the ~, as in "~ a + b"')
        names = tuple(variable.name for variable in variables)
        x, y = (column.floats(name) for name, column in variables)
    else:
        names, x, y = typed_names("cor_test"), numbers_of(x, "x"), numbers_of(y, "y")
    x, y = complete_pairs(x, y)
    tails, method = Tails.of(alternative, conf_level), match_arg(method, list(_METHODS), "method")
    if len(x) < (3 if method == "pearson" else 2):
        raise ValueError(f"not enough complete pairs to test a correlation: {len(x)}")
    exact = None if exact is None else one_flag(exact, "exact")
    if method == "pearson":
        estimate, parameter = correlation_of(x, y), named("df", Integer(len(x) - 2))
        t = _t_of(estimate, len(x))
        statistic, p_value = named("t", t), tails.p_value_of(t, len(x) - 2)
    else:
        test, parameter = _kendall if method == "kendall" else _spearman, None
        estimate, statistic, p_value = test(x, y, tails, exact, one_flag(continuity, "continuity"))
    title, estimated, tested = _METHODS[method]
    has_interval = method == "pearson" and len(x) > 3
    return HypothesisTest(
        statistic=statistic,
        parameter=parameter,
        p_value=p_value,
        estimate=named(estimated, estimate),
        null_value=named(tested, 0),
        alternative=tails.alternative,
        method=title,
        data_name=" and ".join(names),
        **({"conf_int": _fisher_interval(estimate, len(x), tails)} if has_interval else {}),
    )


def _t_of(r: float, size: int) -> float:
    return r * math.inf if abs(r) == 1 else math.sqrt(size - 2) * r / math.sqrt(1 - r * r)


def _fisher_interval(r: float, size: int, tails: Tails) -> object:
    z = r * math.inf if abs(r) == 1 else math.atanh(r)
    reach = tails.critical_value() / math.sqrt(size - 3)
    low, high = map(math.tanh, tails.ends(z - reach, z + reach))
    return interval(low, high, tails.level)


def _kendall(
    x: Floats, y: Floats, tails: Tails, exact: bool | None, continuity: bool
) -> tuple[float, object, float]:
    (x, x_groups), (y, y_groups), n = ranks.midranks(x), ranks.midranks(y), len(x)
    if math.isnan(tau := correlation_of(x, y, "kendall")):
        return NA, named("T", NA), NA
    exact = n < ranks.FEWEST_FOR_APPROXIMATION if exact is None else exact
    if _can_be_exact(exact, x_groups, y_groups):
        concordant = round((tau + 1) * n * (n - 1) / 4)
        chances = ranks.tail_chances(ranks.concordance_chances(n), concordant)
        return tau, named("T", concordant), tails.p_value(*chances)
    # Kendall's variance under ties, from the ordered pairs and triples within groups.
    pairs = [(t * (t - 1)).sum() for t in (x_groups, y_groups)]
    triples = [(t * (t - 1) * (t - 2)).sum() for t in (x_groups, y_groups)]
    all_pairs = n * (n - 1)
    variance = (all_pairs * (2 * n + 5) - 2 * sum(triples) - 9 * sum(pairs)) / 18
    variance += math.prod(pairs) / (2 * all_pairs)
    variance += math.prod(triples) / (9 * all_pairs * max(n - 2, 1))
    excess = round(tau * math.sqrt((all_pairs - pairs[0]) * (all_pairs - pairs[1])) / 2)
    z = (excess - continuity * np.sign(excess)) / math.sqrt(variance)
    return tau, named("z", z), tails.p_value_of(z)


def _spearman(
    x: Floats, y: Floats, tails: Tails, exact: bool | None, continuity: bool
) -> tuple[float, object, float]:
    (x, x_groups), (y, y_groups), n = ranks.midranks(x), ranks.midranks(y), len(x)
    if math.isnan(rho := correlation_of(x, y)):
        return NA, named("S", NA), NA
    centre = (n**3 - n) / 6
    distance = (n**3 - n) * (1 - rho) / 6
    if not _can_be_exact(exact is not False, x_groups, y_groups) or n > _MOST_IN_SERIES:
        p_value = tails.p_value_of(_t_of(1 - distance / (centre + continuity), n), n - 2)
    elif n <= _MOST_COUNTED:  # A large distance is a small correlation, so the tails swap.
        p_value = tails.p_value(*ranks.tail_chances(ranks.rank_distance_chances(n), distance)[::-1])
    else:
        mirrored = 2 * centre - round(distance)
        p_value = tails.p_value(_at_least(round(distance), n), _at_least(mirrored, n))
    return rho, named("S", distance), p_value


def _can_be_exact(is_wanted: bool, *groups: Floats) -> bool:
    has_ties = any(sizes.max() > 1 for sizes in groups)
    if is_wanted and has_ties:
        warn("Cannot compute exact p-value with ties", RWarning)
    return is_wanted and not has_ties


def _at_least(distance: float, size: int) -> float:
    """The Edgeworth series of Best and Roberts (Applied Statistics, 1975, algorithm AS 89)."""
    if distance <= 0:
        return 1
    b = 1 / size
    x = (6 * (distance - 1) / (size**3 - size) - 1) * math.sqrt(size - 1)
    coefficients = (
        0.2274 + b * (0.2531 + 0.1745 * b),
        -0.0758 + b * (0.1033 + 0.3932 * b),
        -b * (0.0879 + 0.0151 * b),
        b * (0.0072 - 0.0831 * b),
        0.0131 * b * b,
        -0.00046 * b * b,
    )
    series = x * b * sum(each * x ** (2 * power) for power, each in enumerate(coefficients))
    return float(min(max(series * math.exp(-x * x / 2) + NORMAL.above(x, 0, 1), 0), 1))
