"""Tests of whether several groups have the same centre, or the same variance."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.base.families import FISHER
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.counts import ChiSquared
from rstyle.evaluation.hypotheses.ranks import midranks
from rstyle.evaluation.hypotheses.result import HypothesisTest, defined, interval, named, named_pair
from rstyle.evaluation.hypotheses.samples import WITH_FORMULA, samples_of, typed_names, variables_in
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.errors import Floats
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import one_number
from rstyle.values.columns import as_column
from rstyle.values.convert import is_list, numbers_of
from rstyle.values.lists import list_of
from rstyle.values.scalars import Integer

_LINEAR = (("lm",), ("aov", "lm"))


@declare("stats", lacks=("na.action",), **WITH_FORMULA)
def kruskal_test(
    x: Any = None, g: Any = None, *, formula: Any = None, data: Any = None, subset: Any = None
) -> HypothesisTest:
    """Test by ranks whether several groups have the same centre.

    Args:
        x: Numbers, a list of samples, or a formula such as ``"y ~ group"``.
        g: The group of each number, or the formula's data.
        formula: The formula, by name.
        data: Its data.
        subset: The rows that it uses.

    Examples:
        >>> round(kruskal_test("mpg ~ gear", data("mtcars")).p_value, 4)
        0.0008
    """
    groups, name = _groups("kruskal_test", locals())
    ranks, ties = midranks(np.concatenate(groups))
    parts, n = np.split(ranks, np.cumsum(list(map(len, groups)))[:-1]), len(ranks)
    spread = 12 * sum(part.sum() ** 2 / len(part) for part in parts) / (n * (n + 1)) - 3 * (n + 1)
    with np.errstate(all="ignore"):
        statistic = defined(spread / (1 - (ties**3 - ties).sum() / (n**3 - n)))
    return HypothesisTest(
        statistic=named("Kruskal-Wallis chi-squared", statistic),
        parameter=named("df", Integer(len(groups) - 1)),
        p_value=ChiSquared(statistic, len(groups) - 1).p_value,
        method="Kruskal-Wallis rank sum test",
        data_name=name,
    )


@declare("stats", lacks=("na.action",), **WITH_FORMULA)
def bartlett_test(
    x: Any = None, g: Any = None, *, formula: Any = None, data: Any = None, subset: Any = None
) -> HypothesisTest:
    """Test whether several normal groups have the same variance.

    Args:
        x: As in `kruskal_test`, like `g`, `formula`, `data` and `subset`.

    Examples:
        >>> round(bartlett_test("mpg ~ cyl", data("mtcars")).p_value, 3)
        0.015
    """
    groups, name = _groups("bartlett_test", locals())
    (dfs, variances), df = _variances(groups), len(groups) - 1
    correction = 1 + ((1 / dfs).sum() - 1 / dfs.sum()) / (3 * df)
    with np.errstate(all="ignore"):
        statistic = defined(dfs @ np.log(dfs @ variances / dfs.sum() / variances) / correction)
    return HypothesisTest(
        statistic=named("Bartlett's K-squared", statistic),
        parameter=named("df", df),
        p_value=ChiSquared(statistic, df).p_value,
        data_name=name,
        method="Bartlett test of homogeneity of variances",
    )


@declare("stats", lacks=("na.action",), **WITH_FORMULA)
def var_test(
    x: Any = None,
    y: Any = None,
    ratio: float = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test whether the variances of two normal samples are in a given `ratio`.

    Args:
        x: As in `t_test`, like `y`, `alternative`, `conf_level`, `formula`, `data` and `subset`.
            For two linear models, their residual variances are compared.

    Examples:
        >>> round(var_test("mpg ~ am", data("mtcars")).p_value, 3)
        0.067
    """
    (dfs, variances), name = _two_variances(locals())
    tails = Tails.of(alternative, conf_level)
    estimate, risk = variances[0] / variances[1], (1 - tails.level) / tails.sides
    statistic = estimate / one_number(ratio, "ratio", above=0)
    low, high = tails.ends(*(estimate / FISHER.quantile(p, *dfs) for p in (1 - risk, risk)))
    return HypothesisTest(
        statistic=named("F", statistic),
        parameter=named_pair(("num df", "denom df"), *dfs),
        p_value=tails.p_value(FISHER.below(statistic, *dfs), FISHER.above(statistic, *dfs)),
        conf_int=interval(max(low, 0), high, tails.level),
        estimate=named("ratio of variances", estimate),
        null_value=named("ratio of variances", ratio),
        alternative=tails.alternative,
        method="F test to compare two variances",
        data_name=name,
    )


def _two_variances(arguments: Mapping[str, Any]) -> tuple[tuple[Floats, Floats], str]:
    """`_variances` of two samples or of two models' residuals, and those as they were typed."""
    models = arguments["x"], arguments["y"]
    if all(tuple(getattr(model, "r_classes", ())) in _LINEAR for model in models):
        dfs, squares = np.array([(model.df_residual, model.deviance) for model in models], float).T
        return (dfs, squares / dfs), " and ".join(typed_names("var_test"))
    samples = samples_of("var_test", {**arguments, "paired": False})
    if samples.y is None:
        raise TypeError("var_test() needs two samples")
    return _variances([samples.x, samples.y]), samples.name


def _variances(groups: list[Floats]) -> tuple[Floats, Floats]:
    """The degrees of freedom and the variance of each group."""
    if min(map(len, groups)) < 2:
        raise ValueError("each group needs at least 2 observations")
    return np.array([len(x) - 1.0 for x in groups]), np.array([x.var(ddof=1) for x in groups])


def _groups(function: str, arguments: Mapping[str, Any]) -> tuple[list[Floats], str]:
    """The known values of each group that has any, and the data as they were typed."""
    x, g, typed = arguments["x"], arguments["g"], typed_arguments(function, ("x", "g"))
    if variables := variables_in({**arguments, "y": g}):
        if len(variables) != 2:
            raise ValueError('the formula must be like "y ~ group"')
        groups = split_by(variables[0].numbers(), variables[1].column.as_factor().values)
        name = " by ".join(each.name for each in variables)
    elif is_list(x):
        groups, name = [numbers_of(each, "x") for each in list_of(x).values()], typed.get("x", "x")
    else:
        groups = split_by(numbers_of(x, "x"), as_column(g, "g").as_factor().values)
        name = f"{typed.get('x', 'x')} and {typed.get('g', 'g')}"
    groups = [known for each in groups if len(known := each[~np.isnan(each)])]
    if len(groups) < 2:
        raise ValueError("all observations are in the same group")
    return groups, name


def split_by(values: Floats, codes: Any) -> list[Floats]:
    """The values at each of a factor's codes that occurs."""
    if len(values) != len(codes):
        raise ValueError(f"x and g must have the same length, not {len(values)} and {len(codes)}")
    return [values[codes == code] for code in np.unique(codes[codes >= 0])]
