"""broom's tibbles about a linear model: of its terms, its fit and its rows."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.distributions import pf
from rstyle.declarations import declare
from rstyle.display import summary
from rstyle.language import tree
from rstyle.models.generics import anova, confint, predict
from rstyle.models.likelihoods import AIC, BIC, logLik
from rstyle.models.linear.added_columns import errors_in, response_of
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.influence import Influence
from rstyle.models.linear.model import require_linear
from rstyle.models.linear.tables import Anova
from rstyle.models.linear.variance import Aov
from rstyle.runtime.arguments import one_flag
from rstyle.values.convert import numbers_of
from rstyle.values.labels import numbered_index
from rstyle.values.marks import is_tibble
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.changing import mutate
from rstyle.wrangling.tidy.tibbles import as_tibble, tibble

_OF_ANOVA = {
    "Df": "df", "Sum Sq": "sumsq", "Mean Sq": "meansq", "F value": "statistic", "Pr(>F)": "p.value",
}  # fmt: skip


@declare("broom")
def tidy(
    x: object, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """A row for each coefficient of the `lm` or `glm` `x`, or for each term of an `anova` or `aov`.

    `conf_int` adds intervals at `conf_level`. `exponentiate` applies to those and the estimates.
    """
    table = anova(x) if isinstance(x, Aov) else x
    if isinstance(table, Anova) and list(table) == list(_OF_ANOVA):
        return as_tibble(pd.DataFrame(table).rename(columns=_OF_ANOVA), rownames="term")
    model = require_linear(x, "tidy")
    values = model.with_aliased(summary(model).coefficients.values).T
    columns = dict(zip(("estimate", "std.error", "statistic", "p.value"), values, strict=True))
    if one_flag(conf_int, "conf_int"):
        ends = np.reshape(confint(model, level=conf_level).values, (-1, 2))
        columns["conf.low"], columns["conf.high"] = ends.T
    if one_flag(exponentiate, "exponentiate"):
        for name in columns.keys() & {"estimate", "conf.low", "conf.high"}:
            columns[name] = np.exp(columns[name])
    return tibble(term=model.observations.design.names, **columns)


@declare("broom")
def glance(x: object) -> pd.DataFrame:
    """One row of measures of the whole fit of `x`, a model from `lm` or `glm`."""
    model = require_linear(x, "glance")
    if isinstance(model, Glm):
        own = {"null.deviance": model.null_deviance, "df.null": model.df_null}
    else:
        described = summary(model)
        own = {name: described.r[name] for name in ("r.squared", "adj.r.squared", "sigma")}
        own |= dict.fromkeys(("statistic", "p.value", "df"), NA)
        if described.fstatistic is not None:
            ratio, df, df_residual = numbers_of(described.fstatistic)
            chance = pf(ratio, df, df_residual, lower_tail=False)
            own |= {"statistic": ratio, "p.value": chance, "df": df}
    shared = {
        "logLik": numbers_of(logLik(model)), "AIC": AIC(model), "BIC": BIC(model),
        "deviance": model.deviance, "df.residual": model.df_residual, "nobs": model.nobs,
    }  # fmt: skip
    return tibble(**own, **shared)


@declare("broom", lacks=("interval",))
def augment(
    x: object,
    data: pd.DataFrame | None = None,
    newdata: pd.DataFrame | None = None,
    *,
    type_predict: str | None = None,
    se_fit: bool = False,
) -> pd.DataFrame:
    """The rows of a model from `lm` or `glm`, with their fitted values, residuals and influence.

    Args:
        x: The model.
        data: The rows that it was fitted to; by default, only with the columns that it uses.
        newdata: Other rows to predict, in place of those.
        type_predict: The `type` of `predict`, such as "response".
        se_fit: Whether to add the standard errors of the fitted values.
    """
    model = require_linear(x, "augment")
    frame = next(each for each in (newdata, data, model.observations.frame()) if each is not None)
    options = {"type": type_predict} if type_predict else {}
    found = predict(model, newdata, se_fit=True, **options)
    columns: dict[str, Any] = {".fitted": numbers_of(found.r["fit"])}
    if one_flag(se_fit, "se_fit"):
        columns[".se.fit"] = numbers_of(found.r["se.fit"])
    if newdata is None:
        influence = Influence(model)
        columns |= {
            ".resid": influence.residuals("deviance")
            if isinstance(model, Glm)
            else model.row_residuals,
            ".hat": influence.leverages,
            ".sigma": np.sqrt(influence.variances_without),
            ".cooksd": influence.cooks_distances(),
            ".std.resid": influence.standardised(),
        }
    elif not isinstance(model, Glm) and {*tree.names_in(response_of(model))} <= {*newdata}:
        columns[".resid"] = errors_in(newdata, model)
    is_numbered = is_tibble(frame) or frame.index.equals(numbered_index(len(frame)))
    return mutate(as_tibble(frame, rownames=None if is_numbered else ".rownames"), **columns)
