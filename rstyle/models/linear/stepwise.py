"""`step`: add or drop the term that lowers AIC most, until none does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.numbers import format_number
from rstyle.formulas.outlines import Term, labels_of, updated
from rstyle.models.linear.analysis import DEVIANCE_TITLE
from rstyle.models.linear.model import Lm, require_linear
from rstyle.models.linear.selection import (
    NONE,
    Columns,
    Criterion,
    addable,
    additions,
    deletions,
    droppable,
    is_among,
    terms_within,
)
from rstyle.models.linear.tables import Anova
from rstyle.models.linear.updating import recipe_for_same_rows
from rstyle.models.recipes import Recipe
from rstyle.runtime.arguments import match_arg, one_integer, one_number
from rstyle.runtime.writing import write_text
from rstyle.values.convert import is_list
from rstyle.values.lists import list_of
from rstyle.values.numerics.rounding import round_values

Change = tuple[str, Term]  # A term with its sign, "+" or "-".

_WORSE = 1e-7  # A step that raises the criterion by this much is the last.


@declare("stats", lacks=("keep",))
def step(
    object: object,
    scope: object = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> Lm:
    """Choose a linear model's terms by AIC, one at a time, and print each step.

    The chosen model's field `anova` lists the steps.

    Args:
        object: The model from `lm` or `glm` to start from.
        scope: The formula of the largest model to consider, or a dict of the `lower` and the
            `upper` one. By default they are the empty model and `object`.
        scale: A known dispersion. For `lm`, the criterion is then Mallows' Cp.
        direction: ``"backward"``, ``"forward"`` or ``"both"``. The default is the last with a
            `scope`, and the first without.
        trace: 0 prints nothing.
        steps: The most steps to take.
        k: The penalty for each coefficient. The logarithm of the number of rows gives BIC.
        test: ``"F"`` or ``"Chisq"`` adds that test to the printed tables.

    Examples:
        >>> as_formula(step(lm("mpg ~ .", data("mtcars")), trace=0))
        mpg ~ wt + qsec + am
    """
    model = require_linear(object, "step")
    search = _Search.of(model, scope, direction, trace, Criterion.of(scale, test, k))
    return search.run(model, steps)


@declare("MASS", "stepAIC", lacks=("keep", "use.start"))
def stepAIC(
    object: object,
    scope: object = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
) -> Lm:
    """MASS's `step`, which puts the first and the last formula above its table of steps.

    Args:
        object: As in `step`, like `scope`, `scale`, `direction`, `trace`, `steps` and `k`.

    Examples:
        >>> as_formula(stepAIC(lm("mpg ~ .", data("mtcars")), trace=False))
        mpg ~ wt + qsec + am
    """
    model = require_linear(object, "stepAIC")
    search = _Search.of(model, scope, direction, trace, Criterion.of(scale, "none", k))
    final = search.run(model, steps)
    heading = [f"Stepwise Model Path \n{DEVIANCE_TITLE}", "\nInitial Model:", str(model.formula)]
    heading += ["\nFinal Model:", str(final.formula), "\n"]
    return replace(final, path={**(final.path or {}), "heading": heading})


@dataclass(frozen=True)
class _Search:
    """`lower` is None if no term may go. `upper` is empty if none may come."""

    recipe: Recipe
    lower: Sequence[Term] | None
    upper: Sequence[Term]
    criterion: Criterion
    is_traced: bool

    @classmethod
    def of(
        cls, model: Lm, scope: Any, direction: object, trace: object, criterion: Criterion
    ) -> "_Search":
        default = "backward" if scope is None else "both"
        direction = match_arg(direction or default, ("both", "backward", "forward"), "direction")
        own = model.observations.outline.terms
        ends = dict(list_of(scope).items()) if is_list(scope) else {"upper": scope}
        lower, upper = (
            None if ends.get(end) is None else terms_within(ends[end], model)
            for end in ("lower", "upper")
        )
        upper = list(own) if scope is None else upper
        if direction != "forward":
            _require_within(lower or (), own, "the lower scope has {}, which the model lacks")
        if direction != "backward" and upper is not None:
            _require_within(own, upper, "the model has {}, which the upper scope lacks")
        return cls(
            recipe_for_same_rows(model),
            None if direction == "forward" else lower or (),
            () if direction == "backward" else upper or (),
            criterion,
            one_number(trace, "trace") > 0,
        )

    def run(self, model: Lm, steps: object) -> Lm:
        value = self.criterion.of_model(model)
        if not math.isfinite(value):
            state = "not defined" if math.isnan(value) else "infinite"
            raise ValueError(f"AIC is {state} for this model, so 'step' cannot proceed")
        model = self.recipe.with_formula(model.observations.formula).signed(model)
        self._show("Start:", model, value)
        path = [("", model.deviance, model.df_residual, value)]
        for _ in range(one_integer(steps, "steps", at_least=0)):
            if (change := self._best_change(model)) is None:
                break
            formula = updated(model.observations.formula, f"~ . {change[0]} {':'.join(change[1])}")
            rows, model = model.nobs, self.recipe.with_formula(formula).fit()
            if model.nobs != rows:
                raise ValueError("number of rows in use has changed: remove missing values?")
            before, value = value, self.criterion.of_model(model)
            self._show("\nStep:", model, value)
            if value >= before + _WORSE:
                break
            path.append((_label(change), model.deviance, model.df_residual, value))
        return replace(model, path={"columns": self._path_columns(model, path), "heading": []})

    def _best_change(self, model: Lm) -> Change | None:
        """None if the model is best as it is."""
        own, tables = model.observations.outline.terms, []
        changes: list[Change | None] = [None]
        if going := [] if self.lower is None else droppable(own, self.lower):
            changes += [("-", term) for term in going]
            tables.append(deletions(model, going, self.criterion))
            if len(aliased := np.flatnonzero(tables[0]["Df"] == 0)):
                return changes[int(aliased[-1])]
        if coming := addable(own, self.upper):
            changes += [("+", term) for term in coming]
            tables.append(additions(model, self.recipe, coming, self.criterion))
        if not tables:
            return None
        columns: Columns = {
            name: np.concatenate([values, *(table[name][1:] for table in tables[1:])])
            for name, values in tables[0].items()
        }
        order = columns[self.criterion.name(model)].argsort(kind="stable")
        order = order[columns["Df"][order] != 0]
        if self.is_traced:
            shown = {name: values[order] for name, values in columns.items()}
            write_text("", f"{Anova.of(shown, [_label(changes[at]) for at in order])}\n")
        return changes[int(order[0])]

    def _show(self, title: str, model: Lm, value: float) -> None:
        if self.is_traced:
            rounded = format_number(float(round_values(value, 2)))
            write_text("", f"{title}  AIC={rounded}\n{model.formula!s}\n\n")

    def _path_columns(self, model: Lm, path: list[tuple[str, float, int, float]]) -> dict[str, Any]:
        changes, *numbers = zip(*path, strict=True)
        deviances, df, values = np.array(numbers, float)
        return {
            "Step": list(changes),
            "Df": np.diff(df, prepend=np.nan),
            "Deviance": np.abs(np.diff(deviances, prepend=np.nan)),
            "Resid. Df": df,
            "Resid. Dev": deviances,
            self.criterion.name(model): values,
        }


def _label(change: Change | None) -> str:
    return NONE if change is None else f"{change[0]} {labels_of([change[1]])[0]}"


def _require_within(terms: Sequence[Term], others: Sequence[Term], problem: str) -> None:
    if outside := [term for term in terms if not is_among(term, others)]:
        raise ValueError(problem.format(", ".join(labels_of(outside))))
