"""Mistakes get errors that name their cause."""

import numpy as np
import pandas as pd
import pytest

from rstyle import c, coef, data, fitted, na_fail, na_pass, predict, residuals, svm

iris = data("iris")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"C": 1}, TypeError, "no argument 'C'; did you mean 'cost'"),
        ({"kernal": "linear"}, TypeError, "did you mean 'kernel'"),
        ({"kernel": "rbf"}, ValueError, "kernel must be one of 'linear', .*'radial'.* not 'rbf'"),
        ({"type": "nu"}, ValueError, "type must be one of 'C-classification'"),
        ({"type": "eps"}, TypeError, "needs a numeric response, but 'Species' has classes"),
        ({"cost": 0}, ValueError, "cost must be above 0, not 0"),
        ({"cost": c(1, 10)}, TypeError, "cost must be one number"),
        ({"cost": np.inf}, ValueError, "cost must be a finite number"),
        ({"gamma": -1}, ValueError, "gamma must be at least 0"),
        ({"gamma": "auto"}, TypeError, "gamma must be one number, not 'auto'"),
        ({"degree": -1}, ValueError, "degree must be at least 0"),
        ({"tolerance": 0}, ValueError, "tolerance must be above 0"),
        ({"tolerance": 5}, ValueError, "empty: tolerance=5 is too large"),
        ({"cachesize": 0}, ValueError, "cachesize must be above 0"),
        ({"type": "nu-c", "nu": 1.5}, ValueError, "nu must be above 0 and at most 1"),
        ({"type": "nu-c", "subset": range(1, 111)}, ValueError, "nu=0.5 is infeasible.*0.3333333"),
        ({"type": "nu-c", "nu": 1}, ValueError, "nu=1 leaves the margin undefined"),
        ({"type": "one", "nu": 1}, ValueError, "nu=1 leaves the margin undefined"),
        ({"type": "one", "probability": True}, ValueError, "not one class"),
        ({"cross": 1}, ValueError, "cross must be at least 2"),
        ({"cross": 151}, ValueError, "cross must be at most the number of rows, 150"),
        ({"class_weights": {"setosa": 0}}, ValueError, r"class_weights\['setosa'\] must be above"),
        ({"class_weights": {"setsa": 2}}, ValueError, "not a class; did you mean 'setosa'"),
        ({"class_weights": [1, 2, 3]}, ValueError, "class_weights must name its classes"),
        ({"class_weights": "balanced"}, ValueError, "or be 'inverse', not 'balanced'"),
        ({"class_weights": {"setosa": 1e-300}, "cost": 1e-300}, ValueError, "cost times"),
        ({"scale": "yes"}, TypeError, "scale must be True or False"),
        ({"scale": [True] * 5}, ValueError, "scale has 5 values.* 4 columns"),
        ({"subset": range(1, 51)}, ValueError, "only one class, 'setosa'"),
        ({"kernel": "poly", "degree": 200}, ValueError, "too large to compute with"),
        ({"data": iris}, TypeError, "not both"),
    ],
)
def test_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        svm("Species ~ .", iris, **arguments)


@pytest.mark.parametrize(
    ("columns", "arguments", "message"),
    [
        ({"x": [], "y": []}, {}, "no rows"),
        ({"x": [1, 2, 3], "y": [5, 5, 5]}, {}, "the response is 5 in every row"),
        ({"x": [1, 2, 3], "y": [1, 2, np.inf]}, {}, "'y' is infinite in row 2"),
        ({"x": [1, -np.inf, 3], "y": [1, 2, 3]}, {}, "'x' is infinite in row 1"),
        ({"x": [1, np.nan, 3], "y": [1, 2, 3]}, {"na_action": na_pass}, "'x' has missing values"),
        ({"x": [1, 2, 3], "y": ["a", "b", None]}, {"na_action": na_pass}, "'y' has missing values"),
        ({"x": [1e200, -1e200, 0], "y": [1, 2, 3]}, {}, "x is too large to compute with"),
        ({"x": [1, 2, 3], "y": [0, 1e-200, 2e-200]}, {}, "the response is too large or too small"),
        (
            {"x": [1e30, -1e30, 0], "y": [1, 2, 3]},
            {"scale": False, "kernel": "lin"},
            "kernel's values",
        ),
        ({"x": [1, 2, 3], "y": [1, 2, 3]}, {"epsilon": 9}, "empty: epsilon=9 is too large"),
        ({"x": [1, 2, 3], "y": [1, 2, 2.5]}, {"type": "C"}, "'y' holds fractions"),
        ({"x": range(501), "y": map(str, range(501))}, {}, "501 classes, over the limit of 500"),
        ({"x": range(9000), "y": [str(n % 300) for n in range(9000)]}, {}, "fitted=False"),
    ],
)
def test_data(columns, arguments, message):
    frame = pd.DataFrame({name: list(values) for name, values in columns.items()})
    with pytest.raises(ValueError, match=message):
        svm("y ~ x", frame, **arguments)


def test_a_call_that_is_neither_kind():
    with pytest.raises(TypeError, match="needs a formula and data"):
        svm(data=iris)
    with pytest.raises(ValueError, match="needs a response"):
        svm(iris.iloc[:, :4], type="C")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"data": iris}, TypeError, "did you mean 'newdata'"),
        ({"newdata": iris.iloc[:, 1:]}, ValueError, "no column 'Sepal.Length'"),
        ({"newdata": iris.replace(4.9, np.inf)}, ValueError, "'Sepal.Length' is infinite.* row 2"),
        ({"newdata": iris.replace(4.9, np.nan), "na_action": na_fail}, ValueError, "is missing"),
        ({"newdata": iris.replace(4.9, 1e308)}, ValueError, "too large in row 2"),
        ({"newdata": iris.replace(4.9, 1e120)}, ValueError, "kernel's values are too large"),
        ({"probability": True}, ValueError, r"fit it with svm\(..., probability=True\)"),
        ({"type": "raw"}, ValueError, "has no probabilities"),
        ({"type": "margin"}, ValueError, "type must be one of 'class', 'raw'"),
    ],
)
def test_predict(arguments, error, message):
    with pytest.raises(error, match=message):
        predict(svm("Species ~ .", iris, kernel="polynomial"), **arguments)


def test_a_regression_has_no_probabilities():
    with pytest.raises(ValueError, match="probabilities need classes"):
        predict(svm("Petal.Width ~ .", iris), iris, type="prob")


def test_an_unseen_level():
    model = svm("Petal.Width ~ .", iris)
    with pytest.raises(ValueError, match=r"'Species' of newdata has levels.*'rose'"):
        predict(model, iris.assign(Species="rose"))


def test_without_fitted_values():
    model = svm("Petal.Width ~ .", iris, fitted=False)
    assert fitted(model) is residuals(model) is model.decision_values is None
    with pytest.raises(ValueError, match="newdata is needed"):
        predict(model)


def test_coef_needs_one_linear_function():
    with pytest.raises(ValueError, match="kernel='linear', not 'radial'"):
        coef(svm("Petal.Width ~ .", iris))
    with pytest.raises(ValueError, match="two classes, not 3"):
        coef(svm("Species ~ .", iris, kernel="linear"))
