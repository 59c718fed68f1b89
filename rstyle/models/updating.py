"""`update`, for models and for formulas."""

from dataclasses import replace
from typing import Any

from rstyle.formulas.outlines import updated
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula, as_formula, scope_of
from rstyle.models.generics import update_method
from rstyle.models.model import Model
from rstyle.models.recipes import Recipe
from rstyle.models.rereading import written_in
from rstyle.runtime.warnings import differs_from_r


def update_model(object: Model, formula: object, **changes: Any) -> Any:
    """The method of `update` for any model that keeps its `recipe`."""
    recipe = recipe_of(object)
    own = formula_text(recipe.arguments["formula"])
    if formula is not None:
        own = updated(object.written_out, formula_text(as_formula(formula)))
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


def recipe_of(model: Model) -> Recipe:
    """How the model was asked for."""
    if model.recipe is None:
        raise ValueError(
            "only a model that a formula fitted in this session can be fitted again: a saved model "
            "does not keep its data"
        )
    return model.recipe
