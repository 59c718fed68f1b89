"""Where R errs, the right answer; where a mistake is likely, a warning."""

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    DiffersFromRWarning,
    c,
    data,
    matrix,
    predict,
    rpart,
    rpart_control,
    rpartXse,
    rt_prune,
    set_seed,
    summary,
    xpred_rpart,
)
from tests.models.examples import differs_from_r


@pytest.fixture
def d():
    return pd.DataFrame({"x": range(1, 41), "g": list("uvwu") * 10, "y": ["a"] * 20 + ["b"] * 20})


def test_an_asymmetric_loss_is_cross_validated_as_it_is_grown():
    kyphosis, loss = data("kyphosis"), matrix(c(0, 4, 1, 0), 2)
    folds = np.arange(81) % 5 + 1
    with pytest.warns(DiffersFromRWarning, match="asymmetric"):
        fit = rpart("Kyphosis ~ .", kyphosis, parms={"loss": loss}, xval=folds)
    predicted = xpred_rpart(fit, folds).to_numpy().astype(int) - 1
    losses = np.asarray(loss)[kyphosis["Kyphosis"].cat.codes.to_numpy()[:, None], predicted]
    np.testing.assert_allclose(fit.cptable["xerror"], losses.sum(axis=0) / fit.frame["dev"][1])
    assert fit.cptable["xerror"][1] < 1.5


@pytest.mark.parametrize("control", [{"minsplit": 1}, {"minsplit": 2, "minbucket": 0}])
def test_a_regression_tree_takes_minbucket_zero_for_one(control):
    with pytest.warns(DiffersFromRWarning, match="minbucket"):
        fit = rpart("mpg ~ .", data("mtcars"), cp=0, **control)
    assert len(fit.frame) == 53
    assert fit.frame.equals(rpart("mpg ~ .", data("mtcars"), cp=0, minsplit=2, minbucket=1).frame)


@pytest.mark.parametrize("usesurrogate", [0, 1])
def test_a_held_out_row_that_stops_counts_its_own_error(usesurrogate):
    frame = data("airquality").dropna(subset="Ozone")
    folds, options = np.arange(len(frame)) % 4 + 1, {"usesurrogate": usesurrogate, "maxdepth": 1}
    frame = frame.assign(Temp=frame["Temp"].mask(np.arange(len(frame)) % 9 == 0), Same=1)
    with pytest.warns(DiffersFromRWarning, match="usesurrogate"):
        fit = rpart("Ozone ~ Temp + Same", frame, xval=folds, **options)
    error = 0
    for fold in range(1, 5):
        held = frame[folds == fold]
        tree = rpart("Ozone ~ Temp + Same", frame[folds != fold], xval=0, **options)
        error += ((predict(tree, held) - held["Ozone"]) ** 2).sum()
    assert fit.cptable["xerror"][2] == pytest.approx(error / fit.frame["dev"][1])


def test_no_warning_where_r_is_right(d):
    assert len(rpart("y ~ .", d, usesurrogate=0, minsplit=1).frame) == 3
    assert len(rpart("y ~ .", d, parms={"loss": [0, 4, 1, 0]}, xval=0).frame) == 3


def test_light_classes_get_their_true_probabilities():
    frame = pd.DataFrame({"x": np.zeros(40), "y": ["a"] * 30 + ["b"] * 10})
    with pytest.warns(DiffersFromRWarning, match="less than 1"):
        fit = rpart("y ~ x", frame, np.full(40, 1 / 40))
    np.testing.assert_allclose(predict(fit).iloc[0], [0.75, 0.25])


@pytest.mark.parametrize(
    ("rows", "unused"), [(slice(100), "virginica"), (slice(50, 150), "setosa")]
)
def test_an_unused_class_has_probability_zero(rows, unused):
    iris = data("iris")
    fit = rpart("Species ~ .", iris.iloc[rows])
    probabilities = predict(fit, iris)
    assert (probabilities[unused] == 0).all()
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert predict(fit, iris, type="class").dtype == iris["Species"].dtype


@pytest.mark.parametrize("rows", [1, 20])
@pytest.mark.parametrize("response", ["y", "x"])
def test_one_class_or_one_row_gives_a_root(d, rows, response):
    frame = d.iloc[:rows].assign(x=7)
    fit = rpartXse(f"{response} ~ g", frame) if rows > 1 else rpart(f"{response} ~ g", frame)
    assert len(fit.frame) == 1
    assert "Node number 1" in str(summary(fit))
    assert set(predict(fit, frame, "class" if response == "y" else "vector")) == {
        frame[response][0]
    }


@pytest.mark.parametrize(
    "prior", [{"b": 0.8, "a": 0.2}, c(b=0.8, a=0.2), pd.Series([0.8, 0.2], ["b", "a"])]
)
@differs_from_r
def test_named_priors_go_by_name(d, prior):
    fit = rpart("y ~ .", d, parms={"prior": prior})
    np.testing.assert_allclose(fit.class_probabilities[0], [0.2, 0.8])


@differs_from_r
def test_a_labelled_loss_and_named_costs_go_by_name(d):
    loss = pd.DataFrame([[0, 5], [1, 0]], ["b", "a"], ["b", "a"])
    fit = rpart("y ~ .", d, parms={"loss": loss}, xval=0, cost={"g": 1, "x": 4})
    np.testing.assert_array_equal(fit.parms["loss"], [[0, 1], [5, 0]])
    assert fit.splits.equals(rpart("y ~ .", d, parms=fit.parms, xval=0, cost=[4, 1]).splits)


def test_numbers_in_newdata_stand_for_a_factors_labels():
    frame = pd.DataFrame({"g": pd.Categorical(["8", "4"] * 20, ["8", "4"]), "y": [3.0, 2.0] * 20})
    assert predict(rpart("y ~ g", frame), pd.DataFrame({"g": [4, 8]})).tolist() == [2, 3]


def test_a_removed_predictor_is_not_needed(d):
    assert predict(rpart("y ~ . - g", d), d[["x"]], "class").tolist() == d["y"].tolist()


def test_dates_are_compared_in_one_unit(d):
    frame = d.assign(x=pd.to_datetime(d["x"], unit="D").astype("datetime64[s]"))
    finer = frame.astype({"x": "datetime64[ns]"})
    assert predict(rpart("y ~ x", frame), finer, "class").tolist() == d["y"].tolist()


@differs_from_r
def test_priors_need_not_sum_to_one_in_binary_and_entropy_is_information():
    iris, prior = data("iris"), [0.01, 0.29, 0.7]
    fits = [
        rpart("Species ~ .", iris, parms={"prior": prior, "split": split}, xval=0)
        for split in ("entropy", "information", "gini")
    ]
    assert fits[0].splits.equals(fits[1].splits)
    assert not fits[0].splits.equals(fits[2].splits)


def test_raw_is_prob(d):
    fit = rpart("y ~ .", d)
    assert predict(fit, d, type="raw").equals(predict(fit, d, type="prob"))


@differs_from_r
def test_fold_numbers_may_leave_gaps(d):
    tables = [rpart("y ~ .", d, xval=labels * 20).cptable for labels in ([1, 2], [3, 7])]
    assert tables[0].equals(tables[1])


@differs_from_r
def test_xpred_below_the_trees_own_cp_gives_the_deepest_prediction():
    fit = rpart("Mileage ~ Weight + Type", data("car.test.frame"))
    predictions = xpred_rpart(fit, cp=c(0.01, 0.001))
    assert list(predictions.columns) == ["0.010", "0.001"]
    assert predictions["0.001"].tolist() == predictions["0.010"].tolist()


@pytest.mark.parametrize("kind", [int, bool])
def test_a_response_of_zeros_and_ones_is_a_regression_with_a_hint(d, kind):
    frame = d.assign(y=(d["y"] == "a").astype(kind))
    with pytest.warns(UserWarning, match='method="class"'):
        assert rpart("y ~ .", frame).method == "anova"
    assert (predict(rpart("y ~ .", frame, method="class"), frame, "class") == frame["y"]).all()


def test_control_wins_and_says_what_it_overrode(d):
    with pytest.warns(UserWarning, match="overrides cp= and maxdepth="):
        fit = rpart("y ~ .", d, control=rpart_control(minsplit=5), cp=0.5, maxdepth=2, minsplit=5)
    assert dict(fit.control) == dict(rpart_control(minsplit=5))


def test_an_infinite_predictor_is_missing_in_the_fit_and_a_number_afterwards(d):
    frame = d.assign(x=d["x"].astype(float).replace(3, np.inf))
    with pytest.warns(UserWarning, match="infinite values of .*'x'"):
        fit = rpart("y ~ x", frame)
    assert fit.splits["count"].iloc[0] == 39
    assert predict(fit, frame, "class")[2] == "b"


def test_rpartxse_without_folds_is_unpruned():
    with pytest.warns(UserWarning, match="unpruned"):
        fit = rpartXse("Species ~ .", data("iris"), xval=0)
    assert fit.frame.equals(rpart("Species ~ .", data("iris"), cp=0, minsplit=6).frame)


def test_rt_prune_says_when_the_largest_tree_is_the_best():
    set_seed(1)
    fit = rpart("Species ~ .", data("iris"))
    with pytest.warns(UserWarning, match="the largest tree has the least"):
        assert str(rt_prune(fit)) == str(rt_prune(fit, verbose=False))


def test_many_levels_are_accepted_where_few_nodes_try_them():
    rows = np.arange(240)
    d = pd.DataFrame({"g": pd.Categorical(rows % 24), "y": pd.Categorical(rows % 3)})
    assert len(rpart("y ~ g", d, xval=0, maxdepth=1).frame) == 3
