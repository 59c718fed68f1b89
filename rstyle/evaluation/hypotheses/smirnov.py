"""Kolmogorov and Smirnov's test of the greatest gap between two distribution functions."""

import math
from typing import Any

import numpy as np

from rstyle.base.cumulative import cumsum
from rstyle.base.families import special
from rstyle.base.functions import checked_function, is_callable
from rstyle.base.kinds import is_character
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.result import HypothesisTest, named
from rstyle.evaluation.hypotheses.samples import samples_of, typed_names
from rstyle.evaluation.metrics.errors import Floats
from rstyle.graphics.coordinates import is_formula
from rstyle.runtime.arguments import match_arg
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of

_FEW_VALUES, _FEW_PAIRS = 100, 10_000  # Below these, R's p-value is exact by default.
# For each alternative: the statistic's name, and the signs of the gaps that count.
_SIDES = {"two.sided": ("D", (1, -1)), "less": ("D^-", (-1,)), "greater": ("D^+", (1,))}

Signs = tuple[int, ...]


@declare("stats", quotes=True, among_columns=("subset",), lacks=("simulate.p.value", "B"))
def ks_test(
    x: object,
    y: object = None,
    *args: Any,
    alternative: str = "two.sided",
    exact: bool | None = None,
    data: object = None,
    subset: object = None,
    **kwargs: Any,
) -> HypothesisTest:
    """Test whether `x` comes from the distribution of another sample, or from a given one.

    Args:
        x: Numbers, or a formula such as ``"y ~ group"`` with `data` and `subset` as in `t_test`.
        y: Other numbers, or a distribution function such as `pnorm`, or its name.
        *args: The parameters of that function.
        alternative: "two.sided", or whether the function of `x` is "less" or "greater".
        exact: Whether the p-value is exact; by default, for small samples.
        **kwargs: Parameters of that function, by name.

    Examples:
        >>> round(ks_test(c(1, 2, 3.5, 7), c(2.2, 5, 9)).p_value, 4)
        0.6571
    """
    statistic, signs = _SIDES[match_arg(alternative, list(_SIDES), "alternative")]
    names: tuple[str, ...] = typed_names("ks_test")
    if is_formula(x):
        given = {"x": x, "y": y, "formula": None, "data": data, "subset": subset, "paired": False}
        x, y, name, *_ = samples_of("ks_test", given)
        names = (name,)
    sample = _sorted(x, "x")
    if is_one := is_callable(y) or is_character(y):
        chances = numbers_of(checked_function(y, "y")(Vector(sample), *args, **kwargs))
        gap, p_value, exact = _against_chances(sample, chances, signs, exact)
    else:
        gap, p_value, exact = _against_sample(sample, _sorted(y, "y"), signs, exact)
    kind = f"{'Exact' if exact else 'Asymptotic'} {'one' if is_one else 'two'}-sample"
    other = "the null hypothesis" if is_one else "that of y"
    one_sided = f"the CDF of x lies {'above' if signs == (1,) else 'below'} {other}"
    return HypothesisTest(
        statistic=named(statistic, gap),
        p_value=min(1.0, float(p_value)),
        alternative="two-sided" if len(signs) == 2 else one_sided,
        method=f"{kind} Kolmogorov-Smirnov test",
        data_name=names[0] if is_one else " and ".join(names),
        exact=exact,
    )


def _sorted(x: object, name: str) -> Floats:
    if not len(sample := np.sort(numbers_of(x, name, na_rm=True))):
        raise ValueError(f"not enough '{name}' data")
    return sample


def _against_chances(
    x: Floats, chances: Floats, signs: Signs, exact: bool | None
) -> tuple[float, float, bool]:
    from scipy.stats import ksone, kstwo

    n, has_ties = len(x), bool((np.diff(x) == 0).any())
    if has_ties:
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test", RWarning)
    excess = chances - np.arange(n) / n
    gap = max(1 / n - excess.min() if sign > 0 else excess.max() for sign in signs)
    if n < _FEW_VALUES and not has_ties if exact is None else exact:
        return gap, (kstwo if len(signs) == 2 else ksone).sf(gap, n), True
    return gap, _limiting_chance(math.sqrt(n) * gap, signs), False


def _against_sample(
    x: Floats, y: Floats, signs: Signs, exact: bool | None
) -> tuple[float, float, bool]:
    m, n, pooled = len(x), len(y), np.concatenate([x, y])
    order = pooled.argsort(kind="stable")
    ends_run = np.append(np.diff(pooled[order]) > 0, True)
    gaps = numbers_of(cumsum(Vector(np.where(order < m, 1 / m, -1 / n))))[ends_run]
    gap = np.outer(signs, gaps).max()
    if m * n < _FEW_PAIRS if exact is None else exact:
        steps = round(gap * m * n)  # Whole numbers, so that equal gaps compare equal.
        return gap, _chance_of_reaching(steps, m, n, ends_run, signs), True
    if not ends_run.all():
        warn("p-value will be approximate in the presence of ties", RWarning)
    return gap, _limiting_chance(math.sqrt(m * n / (m + n)) * gap, signs), False


def _limiting_chance(scaled_gap: float, signs: Signs) -> float:
    """Kolmogorov's distribution. Below 1, R's p-values are those of the series' first term."""
    if len(signs) == 1:
        return math.exp(-2 * scaled_gap**2)
    if not 0 < scaled_gap < 1:
        return float(special.kolmogorov(scaled_gap))
    return 1 - math.sqrt(2 * math.pi) / scaled_gap * math.exp(-((math.pi / scaled_gap) ** 2) / 8)


def _chance_of_reaching(steps: int, m: int, n: int, ends_run: Any, signs: Signs) -> float:
    """Deal the pooled values to the samples at random. A gap counts only after a run of ties."""
    TABLE_CELLS.check(m * n, "an exact test")
    dealt = np.arange(m + 1)  # To the first sample.
    chances, reached = (dealt == 0).astype(np.float64), 0.0
    for count, is_end in enumerate(ends_run):
        moving = chances * (m - dealt) / (m + n - count)
        chances = chances * (n - count + dealt) / (m + n - count) + np.roll(moving, 1)
        gaps = dealt * n - (count + 1 - dealt) * m
        is_out = is_end & (np.outer(signs, gaps).max(axis=0) >= steps)
        reached += chances[is_out].sum()
        chances[is_out] = 0
    return reached
