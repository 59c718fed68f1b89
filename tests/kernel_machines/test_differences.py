"""Where R's ksvm is wrong, and what cannot be fitted."""

import numpy as np
import pytest
from rstyle.library.kernlab import cross, error, laplacedot, polydot, prob_model, rbfdot, tanhdot

from rstyle import DiffersFromRWarning, data, factor, ksvm, nSV, plot, predict, set_seed

IRIS = data("iris")
TWO = IRIS.iloc[50:].assign(Species=lambda d: d["Species"].cat.remove_unused_categories())


def fitted(frame, formula="Species ~ .", **arguments):
    set_seed(1)
    return ksvm(formula, frame, **arguments)


def test_an_unused_level_does_not_shift_the_labels():
    with pytest.warns(DiffersFromRWarning, match="'setosa' has no rows"):
        fit = fitted(IRIS.iloc[50:], prob_model=True)
    clean = fitted(TWO, prob_model=True)
    assert error(fit) == error(clean) < 0.05
    chances = predict(fit, TWO, type="probabilities").to_numpy()
    np.testing.assert_array_equal(chances[:, 0], 0)
    np.testing.assert_array_equal(chances[:, 1:], predict(clean, TWO, type="probabilities"))


@pytest.mark.parametrize("coupler", ["minpair", "pkpd"])
def test_probabilities_of_many_classes_agree_with_the_votes(coupler):
    x = np.arange(100.0)
    fit = ksvm(x, factor(x // 20), kpar={"sigma": 1}, C=10, prob_model=True)
    with pytest.warns(DiffersFromRWarning, match="four or more classes"):
        chances = predict(fit, x[10::20], type="probabilities", coupler=coupler).to_numpy()
    assert chances.argmax(axis=1).tolist() == [0, 1, 2, 3, 4]
    assert chances.diagonal().min() > 0.6


def test_class_weights_go_to_the_classes_that_they_name():
    in_order = fitted(IRIS, class_weights={"setosa": 1, "versicolor": 5, "virginica": 1})
    for weights in ({"versicolor": 5}, {"versicolor": 5, "virginica": 1, "setosa": 1}):
        with pytest.warns(DiffersFromRWarning, match="class_weights go to"):
            assert str(fitted(IRIS, class_weights=weights)) == str(in_order)


def test_weighted_folds_keep_the_order_of_the_levels():
    backwards = TWO.assign(
        Species=TWO["Species"].cat.reorder_categories(["virginica", "versicolor"])
    )
    with pytest.warns(DiffersFromRWarning, match="alphabetical"):
        fit = fitted(backwards, class_weights={"virginica": 2, "versicolor": 1}, cross=5)
    assert cross(fit) < 0.15


def test_the_laplace_width_is_that_of_the_errors():
    x = np.linspace(0, 1, 400)
    y = 100 + x + np.random.default_rng(0).laplace(scale=0.5, size=400)
    with pytest.warns(DiffersFromRWarning, match="Laplace width"):
        assert prob_model(ksvm(x, y, prob_model=True))[0] == pytest.approx(0.5, rel=0.15)


def test_a_row_with_a_gap_keeps_its_place():
    fit, gapped = fitted(IRIS), IRIS.iloc[[0, 60, 120]].copy()
    gapped.iloc[1, 0] = np.nan
    with pytest.warns(DiffersFromRWarning, match="R drops each row"):
        assert predict(fit, gapped).cat.codes.tolist() == [0, -1, 2]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: fitted(IRIS, type="spoc-svc"), "type must be one of .*'eps-svr'"),
        (lambda: fitted(IRIS, kernel="besseldot"), "kernel must be one of .*'laplacedot'"),
        (lambda: fitted(IRIS, kpar={"sigam": 1}), "did you mean 'sigma'"),
        (lambda: fitted(IRIS, C=0), "C must be"),
        (lambda: fitted(IRIS, cross=151), "cross must be"),
        (lambda: fitted(IRIS, "~ ."), "needs a response"),
        (lambda: fitted(IRIS.iloc[40:], type="nu-svc", nu=0.9), "infeasible"),
        (lambda: fitted(IRIS.iloc[49:], prob_model=True), "'setosa'.* has one"),
        (lambda: ksvm([1.0, 2.0], factor(["a", "b"]), kernel="polydot", kpar="auto?"), "kpar must"),
        (lambda: predict(fitted(IRIS), IRIS, type="probabilities"), "prob_model=True"),
        (lambda: predict(fitted(IRIS, fit=False)), "newdata is needed"),
        (lambda: plot(fitted(IRIS)), "two classes and two numeric predictors"),
        (lambda: nSV(IRIS), "needs a model from ksvm"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((ValueError, TypeError), match=message):
        mistake()


def test_the_picture_fills_the_support_vectors():
    fit = fitted(TWO, "Species ~ Petal.Length + Petal.Width")
    ax = plot(fit, data=TWO)
    filled = [line for line in ax.lines if line.get_markerfacecolor() == "black"]
    drawn = np.concatenate([line.get_xdata() for line in filled])
    expected = TWO["Petal.Width"].to_numpy()[fit.SVindex.values - 1]
    np.testing.assert_allclose(np.sort(drawn), np.sort(expected))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Petal.Width", "Petal.Length")


@pytest.mark.parametrize("kernel", [rbfdot(0.3), polydot(2), tanhdot(0.05, 0), laplacedot(0.3)])
@pytest.mark.parametrize("type", ["C-svc", "nu-svc"])
def test_a_large_fit_predicts_its_own_rows_as_it_does_new_ones(kernel, type):
    """It predicts only those whose class the solver has left in doubt."""
    rng = np.random.default_rng(1)
    x = rng.normal(size=(1500, 3))
    y = factor(np.digitize(x[:, 0] + rng.normal(size=len(x)), [-0.6, 0.6]))
    fit = ksvm(x, y, type=type, kernel=kernel, nu=0.6)
    assert predict(fit).tolist() == predict(fit, x).tolist()


@pytest.mark.parametrize("type", ["probabilities", "decision", "votes"])
def test_an_incomplete_row_is_predicted_as_na_in_its_place(type):
    fit, new = fitted(IRIS, prob_model=True), IRIS.iloc[::40].copy()
    expected = np.array(predict(fit, new, type=type), float)
    (expected.T if type == "votes" else expected)[1] = new.iloc[1, 0] = np.nan
    with pytest.warns(DiffersFromRWarning, match="R drops each row"):
        np.testing.assert_allclose(predict(fit, new, type=type), expected)
