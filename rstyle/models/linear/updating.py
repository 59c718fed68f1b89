"""The rows of a linear model, for fitting other terms to them."""

import contextlib

from rstyle.models.generics import update_method
from rstyle.models.linear.model import Lm
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.models.recipes import Recipe
from rstyle.models.updating import recipe_of, update_model
from rstyle.runtime.arguments import picked
from rstyle.runtime.warnings import differs_from_r

_OF_ROWS = ("data", "subset", "weights", "na_action", "offset", "contrasts")

update_method.register(Lm, update_model)


def observations_by(recipe: Recipe, formula: str) -> Observations:
    """The rows that the call would fit with another formula."""
    return observations_of(recipe.formula(formula), **picked(recipe.arguments, _OF_ROWS))


def recipe_for_same_rows(model: Lm) -> Recipe:
    """What fits other terms to the model's own rows. Its data may have gained columns since."""
    first = recipe_of(model)
    for recipe in (first.read_again(but=["formula"]), first):
        with contextlib.suppress(ValueError):  # Such as a column that has gone.
            if model.observations.equals(observations_by(recipe, model.observations.formula)):
                if recipe is first:
                    differs_from_r(
                        "the model's own rows are used, and R takes its data as it is now"
                    )
                return recipe
    raise ValueError("the data has changed since the model was fitted: fit it again, with update()")
