"""modelr's frames with the predictions or the residuals of one model, or of several."""

from typing import Any

import pandas as pd

from rstyle.base.naming import unname
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.sources import source_of_table
from rstyle.formulas.terms import formula_text, sides_of
from rstyle.formulas.text import as_formula
from rstyle.language.calls import argument_texts
from rstyle.models.generics import predict
from rstyle.values.convert import numbers_of
from rstyle.wrangling.tidy.binding import bind_rows
from rstyle.wrangling.tidy.changing import mutate


@declare("modelr")
def add_predictions(
    data: pd.DataFrame, model: object, var: str = "pred", type: str | None = None
) -> pd.DataFrame:
    """`data` with a column called `var`, of the predictions of any `model`, of that `type`."""
    predicted = predict(model, data, **({"type": type} if type else {}))
    return mutate(data, **{var: unname(predicted)})


@declare("modelr")
def add_residuals(data: pd.DataFrame, model: object, var: str = "resid") -> pd.DataFrame:
    """`data` with a column called `var`, of its response less the estimate of any `model`."""
    return mutate(data, **{var: errors_in(data, model)})


@declare("modelr", quotes=True)
def spread_predictions(
    data: pd.DataFrame, *models: object, type: str | None = None, **named: object
) -> pd.DataFrame:
    """`data` with a column of predictions of that `type` for each of `models` and `named`."""
    for name, model in _by_name("spread_predictions", models, named).items():
        data = add_predictions(data, model, name, type)
    return data


@declare("modelr", quotes=True)
def spread_residuals(data: pd.DataFrame, *models: object, **named: object) -> pd.DataFrame:
    """`data` with a column of residuals for each of `models` and `named`."""
    for name, model in _by_name("spread_residuals", models, named).items():
        data = add_residuals(data, model, name)
    return data


@declare("modelr", quotes=True)
def gather_predictions(
    data: pd.DataFrame,
    *models: object,
    _pred: str = "pred",
    _model: str = "model",
    type: str | None = None,
    **named: object,
) -> pd.DataFrame:
    """`data` once for each of `models` and `named`, with its predictions of that `type`.

    Those are in a column called `_pred`, and the model's name in one called `_model`.
    """
    fits = _by_name("gather_predictions", models, named).items()
    return bind_rows({name: add_predictions(data, x, _pred, type) for name, x in fits}, _id=_model)


@declare("modelr", quotes=True)
def gather_residuals(
    data: pd.DataFrame,
    *models: object,
    _resid: str = "resid",
    _model: str = "model",
    **named: object,
) -> pd.DataFrame:
    """`data` once for each of `models` and `named`, with its residuals.

    Those are in a column called `_resid`, and the model's name in one called `_model`.
    """
    fits = _by_name("gather_residuals", models, named).items()
    return bind_rows({name: add_residuals(data, x, _resid) for name, x in fits}, _id=_model)


def errors_in(data: pd.DataFrame, model: object) -> Any:
    """The response in `data`, less what the model predicts for it."""
    return actual_in(data, model) - numbers_of(predict(model, data))


def actual_in(data: pd.DataFrame, model: object) -> Any:
    """The model's response in `data`."""
    return evaluate(response_of(model), source_of_table(data, "data")).floats("the response")


def response_of(model: object) -> Any:
    """The left side of a model's formula."""
    return sides_of(formula_text(as_formula(model)))[0]


def _by_name(function: str, models: tuple[object, ...], named: dict[str, Any]) -> dict[str, Any]:
    """Each model under its keyword, or else as it was typed."""
    typed = argument_texts(function, 1 + len(models))[1:]
    found = dict(tagged_arguments(models, named, typed))
    if "" in found:
        raise TypeError(f"name each model by a keyword, as in {function}(data, small=fit)")
    return found
