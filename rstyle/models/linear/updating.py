"""`update`, for models and for formulas."""

import contextlib
from dataclasses import replace
from typing import Any

from rstyle.formulas.outlines import updated
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula, as_formula, scope_of
from rstyle.models.generics import update_method
from rstyle.models.linear.model import Lm
from rstyle.models.linear.recipes import Recipe
from rstyle.models.linear.rereading import written_in
from rstyle.runtime.warnings import differs_from_r


@update_method.register(Lm)
def _update_model(object: Lm, formula: object, **changes: Any) -> Any:
    recipe = recipe_of(object)
    own = formula_text(recipe.arguments["formula"])
    if formula is not None:
        own = updated(object.observations.formula, formula_text(as_formula(formula)))
        recipe = recipe.with_formula(own)
    recipe = recipe.read_again(but=changes)
    if formula_text(recipe.arguments["formula"]) != own:
        differs_from_r("the model keeps its formula, and R takes what that variable holds now")
        recipe = recipe.with_formula(own)
    recipe = replace(recipe, arguments={**recipe.arguments, **changes})
    model = recipe.fit()
    # R's names for the columns in a lambda are known only once it has run.
    new = written_in("update", ()) if changes else {}
    if recipe.written is None or new is None:
        return replace(recipe, written=None).signed(model)
    written = {**recipe.written, **{name: new[name] for name in changes}}
    removed = {name for name, value in changes.items() if value is None}
    kept = {name: each for name, each in written.items() if name not in removed}
    return replace(recipe, written=kept).signed(model)


@update_method.register(str)
def _update_formula(object: str, formula: object) -> Formula:
    result = Formula(updated(formula_text(object), formula_text(formula)))
    result.scope = scope_of(object)
    return result


def recipe_for_same_rows(model: Lm) -> Recipe:
    """What fits other terms to the model's own rows. Its data may have gained columns since."""
    first = recipe_of(model)
    for recipe in (first.read_again(but=["formula"]), first):
        with contextlib.suppress(ValueError):  # Such as a column that has gone.
            if model.observations.equals(recipe.observations(model.observations.formula)):
                if recipe is first:
                    differs_from_r(
                        "the model's own rows are used, and R takes its data as it is now"
                    )
                return recipe
    raise ValueError("the data has changed since the model was fitted: fit it again, with update()")


def recipe_of(model: Lm) -> Recipe:
    """How the model was asked for."""
    if model.recipe is None:
        raise ValueError("a saved model does not keep its data: fit it again before changing it")
    return model.recipe
