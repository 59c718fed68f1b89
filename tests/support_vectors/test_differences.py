"""Where R's answer is wrong or cryptic, and rstyle gives the right one."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal, assert_series_equal

from rstyle import DiffersFromRWarning, attr, c, data, predict, set_seed, svm, table
from tests.models.examples import differs_from_r

iris = data("iris")


def assert_same_machine(first, second):
    for field in ("index", "coefs", "rho"):
        assert_array_equal(getattr(first, field), getattr(second, field))


def with_probabilities(frame):
    set_seed(1)
    return svm("Species ~ .", frame, probability=True)


@pytest.mark.parametrize("formula", ["Species ~ .", "Petal.Width ~ . - Species"])
def test_a_constant_column_leaves_the_others_scaled(formula):
    with pytest.warns(DiffersFromRWarning, match=r"constant columns: \['same'\].*scale=False"):
        model = svm(formula, iris.assign(same=0.0), gamma=0.25)
    assert_same_machine(model, svm(formula, iris, gamma=0.25))
    assert list(model.scaled)[-2:] == [True, False]


def test_a_constant_column_is_no_difference_if_nothing_else_would_be_scaled():
    frame = iris.assign(same=1.0)
    svm("Species ~ .", frame, scale=False)
    with pytest.warns(UserWarning, match="constant columns") as caught:
        svm("Sepal.Length ~ Species + same", frame)
    assert [warning.category for warning in caught] == [UserWarning]


@pytest.mark.parametrize("dtype", [object, "string", bool, "boolean"])
def test_text_and_boolean_responses_are_classes(dtype):
    is_virginica = iris.Species == "virginica"
    y = is_virginica if "bool" in str(dtype) else is_virginica.map({False: "no", True: "yes"})
    x, y = iris.iloc[:, :4], y.astype(dtype)
    model = svm(x, y)
    assert_same_machine(model, svm(x, pd.Categorical(is_virginica)))
    assert (predict(model, x) == y).sum() == 146


@differs_from_r
def test_predictions_keep_every_row():
    set_seed(1)
    model = svm("Species ~ . - Sepal.Width", iris, probability=True)
    complete = iris.iloc[[0, 60, 120]]
    holes = complete.copy()
    holes.loc[1, "Sepal.Width"] = holes.loc[61, "Petal.Width"] = np.nan
    holes.loc[121, "Species"] = None
    predicted = predict(model, holes, decision_values=True, probability=True)
    assert predicted.isna().tolist() == [False, True, False]
    expected = predict(model, complete, decision_values=True, probability=True)
    for name in ("decision.values", "probabilities"):
        assert attr(predicted, name).loc[61].isna().all()
        assert_frame_equal(attr(predicted, name).drop(61), attr(expected, name).drop(61))
    assert predict(model, holes, type="raw").isna().sum(axis=1).tolist() == [0, 3, 0]


@pytest.mark.parametrize("formula", ["Petal.Width ~ Petal.Length", "~ Petal.Length"])
@differs_from_r
def test_missing_predictions_without_classes(formula):
    newdata = pd.DataFrame({"Petal.Length": [np.nan, 4.0]})
    model = svm(formula, iris)
    assert predict(model, newdata).isna().tolist() == [True, False]
    assert predict(model, newdata.iloc[:1]).isna().all()


@differs_from_r
def test_an_unused_level_has_probability_zero():
    frame = iris.iloc[:49:-1]
    model = with_probabilities(frame)
    raw = predict(model, frame, type="raw")
    assert list(raw.columns) == ["setosa", "versicolor", "virginica"]
    assert (raw.setosa == 0).all()
    in_r_order = attr(predict(model, frame, probability=True), "probabilities")
    assert_array_equal(raw[["virginica", "versicolor"]], in_r_order)


def test_inverse_weights_ignore_an_unused_level():
    frame = iris.iloc[50:120]
    weights = {"versicolor": 1 / 50, "virginica": 1 / 20}
    assert_same_machine(
        svm("Species ~ .", frame, class_weights="inverse"),
        svm("Species ~ .", frame, class_weights=weights),
    )


@differs_from_r
def test_raw_and_prob_are_synonyms():
    model = with_probabilities(iris)
    assert_frame_equal(predict(model, iris, type="raw"), predict(model, iris, type="prob"))
    assert_series_equal(predict(model, iris, type="response"), predict(model, iris))


@differs_from_r
def test_the_training_rows_have_attributes_too():
    model = with_probabilities(iris)
    implied = predict(model, decision_values=True, probability=True)
    given = predict(model, iris, decision_values=True, probability=True)
    for name in ("decision.values", "probabilities"):
        assert_frame_equal(attr(implied, name), attr(given, name))


@pytest.mark.parametrize(
    "weights",
    [
        c(virginica=4, setosa=2),
        pd.Series({"virginica": 4, "setosa": 2}),
        table(["virginica"] * 4 + ["setosa"] * 2),
    ],
)
def test_class_weights_are_matched_by_name(weights):
    expected = svm("Species ~ .", iris, class_weights={"setosa": 2, "virginica": 4})
    assert_same_machine(svm("Species ~ .", iris, class_weights=weights), expected)


def test_numbers_may_stand_for_labels():
    cars = data("mtcars").astype({"am": "int64"}).astype({"am": "category"})
    assert_same_machine(
        svm("am ~ wt", cars, class_weights={1: 9}), svm("am ~ wt", cars, class_weights={"1": 9})
    )


def test_newdata_is_matched_by_name_also_without_a_formula():
    x = iris.iloc[:, :4]
    model = svm(x, iris.Species)
    assert_series_equal(predict(model, iris.iloc[:, ::-1]), predict(model, x))


def test_a_removed_column_is_not_needed():
    model = svm("Species ~ . - Sepal.Width", iris)
    assert_series_equal(predict(model, iris.drop(columns="Sepal.Width")), model.fitted)


@differs_from_r
def test_a_factor_with_a_space_in_its_name_is_not_scaled():
    spaced = svm("Sepal.Length ~ .", iris.rename(columns={"Species": "the species"}))
    assert_same_machine(spaced, svm("Sepal.Length ~ .", iris))


def test_factors_work_without_a_formula():
    assert_same_machine(svm(iris.iloc[:, 1:], iris.iloc[:, 0]), svm("Sepal.Length ~ .", iris))


def test_a_date_is_a_number_of_days():
    days = np.arange(150.0) % 37
    dates = pd.to_datetime(days, unit="D")
    assert_same_machine(
        svm("Species ~ .", iris.assign(day=dates), scale=False),
        svm("Species ~ .", iris.assign(day=days), scale=False),
    )


def test_a_response_of_zeros_and_ones_is_a_regression_with_advice():
    cars = data("mtcars")
    with pytest.warns(UserWarning, match="type='C-classification'"):
        model = svm("am ~ wt", cars)
    assert_same_machine(model, svm("am ~ wt", cars, type="eps-regression"))
