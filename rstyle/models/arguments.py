"""For the models that take either a formula and data, or predictors `x` and a response `y`."""

from typing import Any

from rstyle.formulas.frames import ModelFrame, frame_of_arrays, model_frame
from rstyle.runtime.arguments import lone_item


def formula_and_data(
    function: str, x: Any, y: Any, formula: Any, data: Any, *, needs_y: bool = True
) -> tuple[Any, Any] | None:
    """The formula and its data, named or in the places of `x` and `y`; None if there is no formula.

    As in R, `data` beside predictors and a response is not read.
    """
    if formula is not None or isinstance(lone_item(x), str):
        first, *others = (each for each in (formula, x, y, data) if each is not None)
        if len(others) > 1:
            raise TypeError(f"{function}() takes either a formula and data, or x and y, not both")
        return first, others[0] if others else None
    if x is None or (y is None and (needs_y or data is not None)):
        raise TypeError(
            f'{function}() needs a formula and data, as in {function}("y ~ .", d), or else the '
            "predictors and the response"
        )
    return None


def frame_of_arguments(
    function: str, x: Any, y: Any, formula: Any, data: Any, **options: Any
) -> ModelFrame:
    """The model frame, for a model that may have no response. `options` go to `model_frame`."""
    if given := formula_and_data(function, x, y, formula, data, needs_y=False):
        return model_frame(*given, needs_response=False, **options)
    return frame_of_arrays(x, y, **options)
