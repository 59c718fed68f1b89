"""`drop1` and `add1`: what each single term is worth to a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.formatting.numbers import format_number
from rstyle.formatting.undefined import with_undefined
from rstyle.formulas.outlines import Term, labels_of, outline_of, updated
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import as_formula
from rstyle.models.linear.engine.logarithms import log
from rstyle.models.linear.engine.tails import chi_square_tail, f_tail
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.measures import extractAIC
from rstyle.models.linear.model import Lm, require_linear
from rstyle.models.linear.observations import Observations
from rstyle.models.linear.preparing import problem_of
from rstyle.models.linear.submodels import Mask, fits_of, rao_score
from rstyle.models.linear.tables import Anova
from rstyle.models.linear.updating import observations_by, recipe_for_same_rows
from rstyle.models.recipes import Recipe
from rstyle.runtime.arguments import match_arg, one_number
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.convert import is_data, text_cells
from rstyle.values.numerics.householder import Floats

Columns = dict[str, Floats]  # A table, whose first row is the model as it stands.

NONE = "<none>"


@dataclass(frozen=True)
class Criterion:
    """How models are judged: `drop1`'s arguments, checked."""

    scale: float
    test: str
    k: float

    @classmethod
    def of(cls, scale: object, test: object, k: object) -> "Criterion":
        test = match_arg(test, ("none", "Chisq", "F", "Rao"), "test", {"LRT": "Chisq"})
        return cls(one_number(scale, "scale", at_least=0), test, one_number(k, "k"))

    def of_model(self, model: Lm) -> float:
        return float(extractAIC(model, self.scale, self.k).values[1])

    def name(self, model: Lm) -> str:
        return "Cp" if self.scale and not isinstance(model, Glm) else "AIC"


@declare("stats")
def drop1(
    object: object, scope: object = None, scale: float = 0, *, test: str = "none", k: float = 2
) -> pd.DataFrame:
    """Fit a linear model without each of its terms in turn, and compare.

    Args:
        object: A model from `lm` or `glm`.
        scope: A formula, or the terms' labels. By default, all that no interaction contains.
        scale: A known dispersion. For `lm`, the criterion is then Mallows' Cp.
        test: ``"F"``, ``"Chisq"`` for the ratio of likelihoods, or for `glm` ``"Rao"``.
        k: The penalty for each coefficient, which is 2 for AIC.

    Examples:
        >>> drop1(lm("mpg ~ wt + qsec", data("mtcars")))
        Single term deletions
        Model:
        mpg ~ wt + qsec
               Df Sum of Sq    RSS     AIC
        <none>              195.46  63.908
        wt      1    733.19 928.66 111.776
        qsec    1     82.86 278.32  73.217
    """
    model, criterion = require_linear(object, "drop1"), Criterion.of(scale, test, k)
    own = model.observations.outline.terms
    terms = droppable(own, ()) if scope is None else _terms_in(scope, model)
    if not all(is_among(term, own) for term in terms):
        raise ValueError("scope is not a subset of term labels")
    return _table("deletions", model, terms, deletions(model, terms, criterion), criterion)


@declare("stats")
def add1(
    object: object, scope: object, scale: float = 0, test: str = "none", *, k: float = 2
) -> pd.DataFrame:
    """Fit a linear model with each of some further terms in turn, and compare.

    Args:
        object: A model from `lm` or `glm`.
        scope: The formula of the largest model, such as ``"~ . + a + b"``, or the terms' labels.
        scale: As in `drop1`, like `test` and `k`.

    Examples:
        >>> add1(lm("mpg ~ wt", data("mtcars")), "~ . + qsec")["Df"].tolist()
        [nan, 1.0]
    """
    model, criterion = require_linear(object, "add1"), Criterion.of(scale, test, k)
    terms = _terms_in(scope, model)
    if not _are_labels(scope):
        terms = addable(model.observations.outline.terms, terms)
    if not terms:
        raise ValueError("no terms in scope for adding to object")
    columns = additions(model, recipe_for_same_rows(model), terms, criterion)
    return _table("additions", model, terms, columns, criterion)


def _are_labels(scope: object) -> bool:
    return is_data(scope) and not any("~" in str(text) for text in text_cells(scope).values)


def _terms_in(scope: object, model: Lm) -> list[Term]:
    if _are_labels(scope):
        return [term for text in text_cells(scope).values for term in outline_of(f"~{text}").terms]
    return terms_within(scope, model)


def terms_within(scope: object, model: Lm) -> list[Term]:
    """The terms of a formula in which a dot is the model's, or those of another model."""
    text = formula_text(as_formula(scope))
    return list(outline_of(updated(model.observations.formula, text)).terms)


def is_among(term: Term, terms: Sequence[Term]) -> bool:
    return set(term) in map(set, terms)


def droppable(own: Sequence[Term], kept: Sequence[Term]) -> list[Term]:
    """The terms that may go: a main effect stays while an interaction has it."""
    free = [term for term in own if not is_among(term, kept)]
    return [term for term in free if not any(set(term) < set(other) for other in free)]


def addable(own: Sequence[Term], offered: Sequence[Term]) -> list[Term]:
    """The terms that may come: an interaction waits for its main effects."""
    new = [term for term in offered if not is_among(term, own)]
    return [term for term in new if not any(set(other) < set(term) for other in new)]


def deletions(model: Lm, terms: Sequence[Term], criterion: Criterion) -> Columns:
    rows = model.observations
    masks = [~_columns_of([term], rows) for term in terms]
    if rows.offsets and not isinstance(model, Glm) and not all(map(np.any, masks)):
        differs_from_r("the model without its last term keeps its offset, which R forgets")
    fits = [(model.solution.rank, model.deviance), *fits_of(model, rows, masks)]
    columns = _compared(model, np.array(fits), len(rows), criterion, sign=-1)
    if criterion.test == "Rao":
        pairs = [(mask, np.ones_like(mask)) for mask in masks]
        columns |= _score_tests(model, rows, pairs, columns["Df"], criterion)
    return columns


def additions(model: Lm, recipe: Recipe, terms: Sequence[Term], criterion: Criterion) -> Columns:
    outline = model.observations.outline
    rows = observations_by(recipe, str(replace(outline, terms=(*outline.terms, *terms))))
    if len(rows) < len(model.observations):
        warn(f"using the {len(rows)}/{len(model.observations)} rows from a combined fit", RWarning)
    own = _columns_of(outline.terms, rows) | (rows.design.assign == 0)
    masks = [own, *(own | _columns_of([term], rows) for term in terms)]
    columns = _compared(model, np.array(fits_of(model, rows, masks)), len(rows), criterion, sign=1)
    if criterion.test == "Rao":
        pairs = [(own, mask) for mask in masks[1:]]
        columns |= _score_tests(model, rows, pairs, columns["Df"], criterion)
    return columns


def _score_tests(
    model: Lm, rows: Observations, pairs: list[tuple[Mask, Mask]], df: Floats, criterion: Criterion
) -> Columns:
    """Rao's test of each pair of a smaller and a larger choice of columns."""
    if not isinstance(model, Glm):
        raise ValueError('test="Rao" needs a model from glm')
    x, problem = rows.matrix(), problem_of(rows, model.family, model.settings)
    scores = [np.nan, *(rao_score(problem, x[:, few], x[:, more]) for few, more in pairs)]
    dispersion = criterion.scale or model.dispersion
    scaled = np.maximum(scores, 0) / dispersion
    return {
        "Rao score" if dispersion == 1 else "scaled Rao sc.": scaled,
        "Pr(>Chi)": chi_square_tail(np.where(df > 0, scaled, np.nan), df),
    }


def _columns_of(terms: Sequence[Term], rows: Observations) -> Any:
    wanted = set(map(frozenset, terms))
    is_wanted = [False, *(frozenset(term) in wanted for term in rows.outline.terms)]
    return np.array(is_wanted)[rows.design.assign]


def _compared(model: Lm, fits: Floats, rows: int, criterion: Criterion, sign: int) -> Columns:
    """R's table of the ranks and deviances in `fits`. `sign` is 1 if the others are larger."""
    ranks, deviances = fits.T
    df = np.append(np.nan, sign * (ranks[1:] - ranks[0]))
    gains = np.where(df == 0, 0, sign * (deviances[0] - deviances)) + 0 * df
    is_glm = isinstance(model, Glm)
    is_normal = not isinstance(model, Glm) or model.family.family == "gaussian"
    dispersion = criterion.scale or model.dispersion
    with np.errstate(all="ignore"):
        misfits = deviances / dispersion - rows
        if is_normal and not criterion.scale:
            misfits = rows * log(deviances / rows)
        values = misfits + criterion.k * ranks
        if is_glm:
            values += criterion.of_model(model) - values[0]
        columns = {"Df": df} | (
            {"Deviance": deviances} if is_glm else {"Sum of Sq": gains, "RSS": deviances}
        )
        if not np.isnan(values).all():
            columns[criterion.name(model)] = values
        untested = np.where(df > 0, 0, np.nan)
        if criterion.test == "Chisq":
            ratios = np.maximum(sign * (misfits[0] - misfits), 0) * (df != 0) + 0 * df
            if is_glm:
                columns["LRT" if dispersion == 1 else "scaled dev."] = ratios
            columns["Pr(>Chi)"] = chi_square_tail(ratios + untested, df)
        elif criterion.test == "F":
            if isinstance(model, Glm) and not model.family.distribution.has_dispersion:
                warn(f"F test assumes 'quasi{model.family.family}' family", RWarning)
            left_df = int(model.df_residual) - (df if sign > 0 else 0)
            left = deviances if sign > 0 else deviances[0]
            statistics = np.maximum(gains, 0) / df / (left / left_df)
            columns["F value"] = with_undefined(statistics + untested, np.isnan(untested))
            columns["Pr(>F)"] = f_tail(columns["F value"], df, left_df)
    return columns


def _table(
    what: str, model: Lm, terms: Sequence[Term], columns: Columns, criterion: Criterion
) -> pd.DataFrame:
    scale = [f"\nscale:  {format_number(criterion.scale)} \n"] if criterion.scale else []
    heading = f"Single term {what}\n\nModel:", str(model.formula), *scale
    return Anova.of(columns, [NONE, *labels_of(terms)], *heading)
