"""Where `tune` does not follow R."""

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    DiffersFromRWarning,
    c,
    data,
    naiveBayes,
    predict,
    rpart,
    rpartXse,
    set_seed,
    svm,
    tune,
    tune_control,
    tune_rpart,
    tune_svm,
)
from tests.models.examples import differs_from_r


def test_rpart_is_tuned_on_classes_without_a_predict_func():
    errors = []
    for search in (lambda *given: tune(rpart, *given), tune_rpart):
        set_seed(1)
        errors.append(search("Species ~ .", data("iris")).best_performance)
    assert errors[0] == errors[1] < 0.1


@pytest.mark.parametrize("response", [lambda y: y.astype(str), lambda y: y == "virginica"])
def test_svm_is_tuned_on_text_and_logical_classes(response):
    iris = data("iris")
    y = response(iris.Species)
    errors = []
    for classes in (y, y.astype("category")):
        set_seed(1)
        errors.append(tune(svm, "Species ~ .", iris.assign(Species=classes)).best_performance)
    assert errors[0] == errors[1] < 0.1


@pytest.mark.parametrize(
    ("method", "formula"), [(svm, "Ozone ~ Wind"), (svm, "Temp ~ ."), (rpart, "Ozone ~ .")]
)
@differs_from_r
def test_missing_values_never_put_predictions_out_of_step(method, formula):
    air = data("airquality")
    set_seed(1)
    tuned = tune(method, formula, air, tunecontrol=tune_control(sampling="fix"))
    training, held_out = air.rloc[tuned.train_ind[0],], air.rloc[-tuned.train_ind[0],]
    misses = predict(method(formula, training), held_out) - held_out[formula.split()[0]]
    assert misses.isna().any()
    assert tuned.best_performance == pytest.approx(np.square(misses).mean(), rel=1e-12)


@differs_from_r
def test_naive_bayes_is_judged_on_incomplete_rows_too():
    votes = data("HouseVotes84")
    set_seed(1)
    tuned = tune(naiveBayes, "Class ~ .", votes, tunecontrol=tune_control(sampling="fix"))
    training, held_out = votes.rloc[tuned.train_ind[0],], votes.rloc[-tuned.train_ind[0],]
    wrong = predict(naiveBayes("Class ~ .", training), held_out) != held_out.Class
    assert tuned.best_performance == pytest.approx(wrong.mean())


def test_naive_bayes_is_tuned_on_x_and_y():
    iris = data("iris")
    errors = []
    for arguments in (("Species ~ .", iris), (iris.rloc[1:4], iris.Species)):
        set_seed(1)
        errors.append(tune(naiveBayes, *arguments).best_performance)
    assert errors[0] == errors[1] < 0.1


@differs_from_r
def test_a_fold_with_nothing_to_judge_does_not_count():
    air = data("airquality").iloc[:30]
    tuned = tune(svm, "Ozone ~ Wind", air, tunecontrol=tune_control(cross=30))
    assert air.Ozone.isna().any()
    assert np.isfinite(tuned.best_performance)


def test_one_set_of_class_weights_is_used_whole():
    weights, iris = c(setosa=2, virginica=5), data("iris")
    set_seed(1)
    with pytest.warns(DiffersFromRWarning, match="tries each weight alone"):
        bare = tune_svm("Species ~ .", iris, class_weights=weights)
    set_seed(1)
    listed = tune_svm("Species ~ .", iris, class_weights=[weights])
    assert bare.nparcomb == 1
    assert bare.best_performance == listed.best_performance


@pytest.mark.parametrize(
    "search",
    [
        lambda d: tune(svm, "Species ~ .", d),
        lambda d: tune(svm, "Species ~ .", d, ranges={"scale": [True, False]}),
        lambda d: tune(svm, d.drop(columns="Species"), d.Species, ranges={"scale": [True]}),
        lambda d: tune(rpart, "Species ~ .", d, ranges={"parms": {"split": "information"}}),
        lambda d: tune(rpartXse, "Species ~ .", d),
        lambda d: tune(naiveBayes, "Species ~ .", d, laplace=1),
    ],
)
@pytest.mark.parametrize("dtype", [object, "string"])
@differs_from_r
def test_a_rare_text_value_is_a_level_in_every_fold(search, dtype):
    d = data("iris")
    d["site"] = pd.array(["rare", *["north", "south"] * 74, "north"], dtype=dtype)
    before = d.copy()
    errors = []
    for frame in (d, d.astype({"site": "category"})):
        set_seed(1)
        errors.append(search(frame).performances.error.tolist())
    assert errors[0] == errors[1]
    pd.testing.assert_frame_equal(d, before)
