"""`anova`: the terms of one model in turn, or several models side by side."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rstyle.formatting.undefined import with_undefined
from rstyle.models.generics import anova_method
from rstyle.models.linear.engine.tails import chi_square_tail, f_tail
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, require_linear
from rstyle.models.linear.submodels import rao_score
from rstyle.models.linear.summaries import dispersion_of
from rstyle.models.linear.tables import Anova
from rstyle.runtime.arguments import lone_item, match_arg, suggests_arguments
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.numerics.householder import Floats
from rstyle.values.numerics.products import inner

VARIANCE_TITLE, DEVIANCE_TITLE = "Analysis of Variance Table\n", "Analysis of Deviance Table"


@anova_method.register(Lm)
@suggests_arguments
def _anova(
    object: Lm, *more: object, test: object = None, dispersion: float | None = None
) -> pd.DataFrame:
    models = [object, *(require_linear(each, "anova") for each in more)]
    if more:
        return _comparison(models, test, dispersion)
    if isinstance(object, Glm):
        return _deviance_by_term(object, test, dispersion)
    return _variance_by_term(object)


def _variance_by_term(model: Lm) -> pd.DataFrame:
    if model.deviance < 1e-10 * inner(model.row_means, model.row_means):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable", RWarning)
    names, columns = variance_columns(model)
    return Anova.of(columns, names, VARIANCE_TITLE, f"Response: {model.observations.response_name}")


def variance_columns(model: Lm) -> tuple[list[str], dict[str, Floats]]:
    """The names of the rows, and the columns, of the analysis of a model's terms in turn."""
    rows, solution = model.observations, model.solution
    assign, labels = rows.design.assign[solution.independent], rows.outline.labels
    terms = np.unique(assign[assign > 0])
    df = np.append(np.bincount(assign)[terms], int(model.df_residual))
    squares = np.append(np.bincount(assign, solution.effects**2)[terms], model.deviance)
    with np.errstate(all="ignore"):
        means = with_undefined(squares / df)
        statistics = np.append(with_undefined(means[:-1] / means[-1]), np.nan)
    columns = {"Df": df, "Sum Sq": squares, "Mean Sq": means, "F value": statistics}
    columns["Pr(>F)"] = f_tail(statistics, df, df[-1])
    return [*(labels[term - 1] for term in terms), "Residuals"], columns


def _deviance_by_term(model: Glm, test: object, dispersion: object) -> pd.DataFrame:
    rows, problem = model.observations, model.problem
    x, labels = rows.matrix(), rows.outline.labels
    fits = [problem.fit(x[:, rows.design.assign <= term]) for term in range(1, len(labels))]
    df = [model.df_null, *(model.nobs - fit.solution.rank for fit in fits), model.df_residual]
    deviances = [model.null_deviance, *(fit.point.deviance for fit in fits), model.deviance]
    left_df, left = (np.array(each[: len(labels) + 1], float) for each in (df, deviances))
    columns = {"Df": _falls(left_df), "Deviance": np.maximum(_falls(left), 0)}
    columns |= {"Resid. Df": left_df, "Resid. Dev": left}
    if _is_rao(test):
        designs = [x[:, rows.design.assign <= term] for term in range(len(labels) + 1)]
        columns["Rao"] = _scores(model, designs)
    gains = columns.get("Rao", columns["Deviance"])
    columns |= _tests(model, test, dispersion, gains, left_df, left)
    heading = (
        f"{DEVIANCE_TITLE}\n\nModel: {model.family.family}, link: {model.family.link}\n\n"
        f"Response: {rows.response_name}\n\nTerms added sequentially (first to last)\n\n"
    )
    return Anova.of(columns, ["NULL", *labels], heading)


def _comparison(models: Sequence[Lm], test: object, dispersion: object) -> pd.DataFrame:
    if len({isinstance(model, Glm) for model in models}) > 1:
        raise TypeError("anova() compares models from lm, or models from glm, but not the two")
    if len({model.observations.outline.response for model in models}) > 1:
        raise ValueError("the models must all have the same response")
    if len({len(model.observations) for model in models}) > 1:
        raise ValueError("models were not all fitted to the same size of dataset")
    df = np.array([model.df_residual for model in models], float)
    left = np.array([model.deviance for model in models])
    title, names = VARIANCE_TITLE, ("Res.Df", "RSS", "Df", "Sum of Sq")
    if isinstance(models[0], Glm):
        title, names = f"{DEVIANCE_TITLE}\n", ("Resid. Df", "Resid. Dev", "Df", "Deviance")
    columns = dict(zip(names, (df, left, _falls(df), _falls(left)), strict=True))
    if isinstance(models[0], Glm) and _is_rao(test):
        columns["Rao"] = _scores(models[0], [model.observations.matrix() for model in models])
    gains = columns.get("Rao", _falls(left))
    columns |= _tests(models[int(df.argmin())], test, dispersion, gains, df, left)
    width = len(str(len(models)))
    formulas = (f"Model {at:{width}}: {model.formula!s}" for at, model in enumerate(models, 1))
    return Anova.of(columns, pd.RangeIndex(1, len(models) + 1), title, *formulas)


def _is_rao(test: object) -> bool:
    return lone_item(test) == "Rao"


def _scores(model: Glm, designs: list[Floats]) -> Floats:
    """The score of each design against the one before it."""
    return np.array([np.nan, *(rao_score(model.problem, *pair) for pair in pairwise(designs))])


def _falls(values: Floats) -> Floats:
    """How much less each value is than the one before it."""
    return np.append(np.nan, values[:-1] - values[1:])


def _tests(
    largest: Lm, test: Any, given: object, gains: Floats, left_df: Floats, left: Floats
) -> dict[str, Floats]:
    """The columns that test each gain in deviance, against the largest model's dispersion."""
    dispersion, df_dispersion = dispersion_of(largest, given)
    if test is None:
        test = "Chisq" if df_dispersion == math.inf else "F"
    if not lone_item(test):
        return {}
    test = match_arg(test, ("Chisq", "LRT", "F", "Cp", *["Rao"] * isinstance(largest, Glm)), "test")
    if test == "Cp":
        return {"Cp": left + 2 * dispersion * (len(largest.observations) - left_df)}
    df = _falls(left_df)
    with np.errstate(all="ignore"):
        statistics = with_undefined(gains / df / dispersion, np.isnan(df))
    statistics[(df == 0) | (statistics < 0)] = np.nan
    if test != "F":
        return {"Pr(>Chi)": chi_square_tail(statistics * np.abs(df), np.abs(df))}
    if isinstance(largest, Glm) and not largest.family.distribution.has_dispersion:
        warn(f"using F test with a '{largest.family.family}' family is inappropriate", RWarning)
    return {"F": statistics, "Pr(>F)": f_tail(statistics, np.abs(df), df_dispersion)}
