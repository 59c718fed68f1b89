"""A small frame with a column of each type, and every model, for tests that span them."""

import inspect

import numpy as np
import pandas as pd
import pytest

from rstyle import List, na_fail, na_omit, predict, set_seed
from rstyle.models.model import fitting_functions

MODELS = fitting_functions()
ONLY_REGRESS = {"knnreg", "lm", "aov", "glm"}  # They predict no classes, so they are given numbers.

# For a test of the right value. That the warning is given is for test_differences.py to check.
differs_from_r = pytest.mark.filterwarnings("ignore::rstyle.DiffersFromRWarning")


def plain_frame(rows=90):
    generator = np.random.default_rng(8)
    group = generator.integers(3, size=rows)
    noisy = lambda scale: group + generator.normal(scale=scale, size=rows)  # noqa: E731
    return pd.DataFrame(
        {
            "y": pd.Categorical.from_codes(group, ["high", "low", "mid"]),
            "number": np.where(generator.random(rows) < 0.1, np.nan, np.round(noisy(1) * 4) / 4),
            "count": np.round(noisy(1) * 3).astype(np.int64),
            "flag": noisy(1) > 1,
            "word": pd.Categorical.from_codes(np.clip(noisy(1), 0, 2).astype(int), ["a", "B", "ç"]),
            "day": pd.Timestamp("2024-03-01") + pd.to_timedelta(np.round(noisy(1) * 9), unit="D"),
        }
    )


def fitted_model(model, data, formula="y ~ ."):
    set_seed(1)
    function = MODELS[model]
    parameters = inspect.signature(function).parameters
    options = dict.fromkeys({"probability", "prob_model"} & parameters.keys(), True)
    if getattr(parameters.get("na_action"), "default", None) is na_fail:
        options["na_action"] = na_omit
    if trees := {"mfinal", "nbagg"} & parameters.keys():
        options |= {trees.pop(): 3, "control": {"minsplit": 6, "cp": 0}}
    return function(formula_for(model, formula), data=data, **options)


def formula_for(model, formula):
    """The formula of y, or for a model that only regresses, of the number of y's class."""
    return formula.replace("y ~", "as.numeric(factor(y)) ~") if model in ONLY_REGRESS else formula


def classes_of(fit, data):
    set_seed(1)  # Tied votes are settled at random.
    classes = predict(fit, data, type="class")
    if not isinstance(classes, List):
        return classes
    if "prob" in classes:  # adabag's are text.
        return classes["class"].astype(pd.CategoricalDtype(fit.classes.levels))
    return classes["class"]


def predicted_numbers(fit, data):
    """A row for each row of the data: the classes' probabilities, or else the prediction."""
    if fit.classes is None:
        return predict(fit, data).to_numpy()[:, np.newaxis]
    return probability_table(fit, data).to_numpy()


def probability_table(fit, data, type="prob"):
    set_seed(1)  # Some models draw as they predict.
    chances = predict(fit, data, type=type)
    if not isinstance(chances, List):
        return chances
    if chances.names and "prob" in chances:  # adabag's columns have no names.
        return chances["prob"].set_axis(fit.classes.levels, axis="columns")
    if chances.names:
        return chances["posterior"]
    # party gives a list, with a vector for each row.
    return pd.DataFrame([each.values for each in chances], data.index, fit.classes.levels, float)
