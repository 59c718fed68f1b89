"""What needs no R: shortcuts against plain fits, the differences from R, errors and pictures."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import DiffersFromRWarning, c, data, lda, plot, predict, qda

IRIS = data("iris")
X, Y = IRIS.iloc[:, :4], IRIS["Species"]
both = pytest.mark.parametrize("function", [lda, qda])


@both
@pytest.mark.parametrize("noise", [1, 0.03, 1e-3])
def test_cross_products_give_the_signs_and_digits_of_a_decomposition(function, noise, monkeypatch):
    generator = np.random.default_rng(1)
    y = generator.integers(3, size=4000)
    x = generator.normal(size=(4000, 4)) + y[:, np.newaxis] ** np.arange(4)
    x[:, 3] = x[:, 0] + noise * x[:, 3]
    quick = function(x, y).scaling.values
    monkeypatch.setattr("rstyle.models.discriminants.engine._FEWEST_ROWS_TO_CONDENSE", np.inf)
    np.testing.assert_allclose(quick, function(x, y).scaling.values, rtol=1e-9)


@both
def test_leaving_one_out_equals_fitting_without_it(function):
    prior = c(0.2, 0.3, 0.5)
    left_out = function(X, Y, prior, CV=True)["posterior"]
    for row in (1, 71, 134):
        fit = function(X.drop(row), Y.drop(row), prior)
        expected = predict(fit, X.loc[[row]])["posterior"]
        np.testing.assert_allclose(left_out.loc[[row]], expected, rtol=1e-9)


def test_a_row_that_cannot_be_left_out_is_missing():
    rows = IRIS.assign(marked=IRIS.index == 7)
    with pytest.warns(DiffersFromRWarning, match="singular"):
        classes = lda("Species ~ .", rows, CV=True)["class"]
    assert classes.index[classes.isna()].tolist() == [7]


@both
def test_priors_and_columns_are_matched_by_name(function):
    with pytest.warns(DiffersFromRWarning, match="by its names"):
        fit = function(X, Y, {"virginica": 0.5, "setosa": 0.2, "versicolor": 0.3})
    assert fit.prior.tolist() == [0.2, 0.3, 0.5]
    with pytest.warns(DiffersFromRWarning, match="matched by name"):
        assert predict(fit, X.iloc[:1, ::-1])["class"].tolist() == ["setosa"]


def test_qda_leaves_out_an_empty_class_as_lda_does():
    with pytest.warns(UserWarning, match="group setosa is empty"):
        fit = qda("Species ~ .", IRIS.iloc[50:])
    assert predict(fit, IRIS.iloc[[50, 149]])["class"].tolist() == ["versicolor", "virginica"]


@both
def test_a_saved_model_holds_no_training_rows(function):
    secret = np.random.default_rng(1).normal(size=150)
    saved = pickle.dumps(function("Species ~ x", IRIS.assign(x=secret)))
    assert not any(value.tobytes() in saved for value in secret)
    with pytest.raises(ValueError, match="saved model does not hold them"):
        predict(pickle.loads(saved))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: lda("Species ~ .", IRIS.assign(one=1)), "'one' appears to be constant"),
        (lambda: lda("Species ~ .", IRIS[:50]), "every row is of class 'setosa'"),
        (lambda: lda([[1], [2], [1], [2]], list("aabb")), "means are numerically identical"),
        (lambda: lda(X.mask(X > 7.8), Y), "'Sepal.Length' is missing in row 132"),
        (lambda: lda(X, Y.mask(Y.index == 4)), "response is missing in row 4"),
        (lambda: lda(X, Y, c(1, 1, 1)), "sum to 1"),
        (lambda: lda(X, Y, c(0.5, 0.5)), "a value for each of"),
        (lambda: lda(X, Y, method="mve"), "method must be one of"),
        (lambda: qda(X[46:], Y[46:]), "'setosa' has 4 rows"),
        (lambda: qda(X.assign(twice=X.iloc[:, 0] * 2), Y), "group setosa: there 'twice'"),
        (lambda: predict(lda(X, Y), X * np.inf), "infinite or too large in row 1"),
        (lambda: predict(lda(X, Y), X, method="debiased"), "method must be one of"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_the_picture_follows_the_number_of_discriminants():
    fit = lda(X[30::5], Y[30::5])
    scores = predict(fit, prior=c(1, 1, 1) / 3)["x"].to_numpy()
    np.testing.assert_allclose([label.get_position() for label in plot(fit).texts], scores)
    panels = plot(fit, dimen=1).child_axes
    assert [panel.get_xlabel() for panel in panels] == [f"group {y}" for y in Y.cat.categories]
    for panel in panels:
        assert sum(bar.get_width() * bar.get_height() for bar in panel.patches) == pytest.approx(1)
    assert len(plot(lda(X.iloc[:, 1:], pd.qcut(X.iloc[:, 0], 4))).child_axes) == 9
