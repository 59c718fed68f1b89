"""The models as scikit-learn's estimators. Each must give what a direct call gives."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from rstyle import data, glm, predict, randomForest, rpart, rpartXse, runif, set_seed, svm
from rstyle.models.model import MODELS as CLASSES
from rstyle.sklearn import Classifier, Regressor
from tests.models.examples import (
    MODELS,
    ONLY_REGRESS,
    classes_of,
    differs_from_r,
    plain_frame,
    probability_table,
)

IRIS = data("iris")
X, Y = IRIS.drop(columns="Species"), IRIS["Species"]
ONLY_CLASSIFY = {"naiveBayes", "lda", "qda", "boosting", "adabag::bagging", "knn3"}
SMALL_TREES = {"control": {"minsplit": 2, "cp": 0, "maxdepth": 4}}
ARGUMENTS = {
    "boosting": {"mfinal": 3, **SMALL_TREES},
    "adabag::bagging": {"mfinal": 3, **SMALL_TREES},
    "ipred::bagging": {"nbagg": 3},
    "randomForest": {"ntree": 25},
}
CLASSIFIERS = [model for model in MODELS if model not in ONLY_REGRESS]
ESTIMATORS = {
    **{name: Classifier(MODELS[name], **ARGUMENTS.get(name, {})) for name in CLASSIFIERS},
    **{
        f"{name} regression": Regressor(function, **ARGUMENTS.get(name, {}))
        for name, function in MODELS.items()
        if name not in ONLY_CLASSIFY
    },
    "logistic": Classifier(glm, family="binomial"),
    "svm with probabilities": Classifier(svm, probability=True),
}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # The checks' tiny data sets earn many of R's warnings.
@pytest.mark.parametrize("name", ESTIMATORS)
def test_passes_the_estimator_checks(name):
    results = check_estimator(ESTIMATORS[name], on_fail=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@differs_from_r
@pytest.mark.parametrize("model", CLASSIFIERS)
def test_a_classifier_of_mixed_columns_is_the_direct_call(model):
    frame, arguments = plain_frame().dropna(), ARGUMENTS.get(model, {})
    if needed := CLASSES[model].PROBABILITY_ARGUMENT:
        arguments = arguments | {needed: True}
    set_seed(1)
    direct = MODELS[model]("y ~ .", data=frame, **arguments)
    predictors = frame.drop(columns="y")
    wrapped = Classifier(MODELS[model], random_state=1, **arguments).fit(predictors, frame["y"])
    chances = probability_table(direct, frame).to_numpy()
    np.testing.assert_array_equal(wrapped.predict_proba(predictors), chances)
    untied = (chances == chances.max(axis=1, keepdims=True)).sum(axis=1) == 1
    expected = np.asarray(classes_of(direct, frame))
    np.testing.assert_array_equal(wrapped.predict(predictors)[untied], expected[untied])


@pytest.mark.parametrize("model", MODELS)
def test_missing_values_are_predicted_or_refused(model):
    frame = plain_frame()
    predictors, y = frame[["number", "count"]], frame["y"]
    if CLASSES[model].PREDICTS_INCOMPLETE_ROWS:
        assert len(ESTIMATORS[model].fit(predictors, y).predict(predictors)) == len(frame)
    else:
        with pytest.raises(ValueError, match="NaN in column 'number'"):
            Regressor(MODELS[model]).fit(predictors, y.cat.codes)


@pytest.mark.parametrize(
    "labels", [[10, 9, -1], ["b", "B", "a"], [True, False, False], [2.0, 1, 0]]
)
def test_the_labels_are_the_users_own(labels):
    y = np.array(labels)[Y.cat.codes]
    fitted = Classifier(rpart).fit(X.to_numpy(), y)
    guesses = fitted.predict(X.to_numpy())
    assert guesses.dtype == y.dtype
    assert (guesses == y).mean() >= 0.96
    assert (fitted.classes_[fitted.predict_proba(X.to_numpy()).argmax(axis=1)] == guesses).all()


def test_a_search_over_a_pipeline_sets_arguments_that_were_not_given():
    pipeline = make_pipeline(SimpleImputer(), Classifier(svm, cost=1))
    search = GridSearchCV(pipeline, {"classifier__gamma": [1000, 0.25]}, cv=3).fit(X, Y)
    assert search.best_estimator_[-1].model_.gamma == 0.25


def test_cross_validation_gives_each_folds_own_predictions():
    cars = data("mtcars")
    regressor, folds = Regressor(rpart, minsplit=5), KFold(2)
    guesses = cross_val_predict(regressor, cars.drop(columns="mpg"), cars["mpg"], cv=folds)
    second_half = predict(rpart("mpg ~ .", cars[:16], minsplit=5), cars[16:])
    np.testing.assert_array_equal(guesses[16:], second_half)


def test_a_poisson_regression_predicts_counts():
    breaks = data("warpbreaks")
    fitted = Regressor(glm, family="poisson").fit(breaks[["wool"]], breaks["breaks"])
    means = breaks.groupby("wool", observed=True)["breaks"].transform("mean")
    np.testing.assert_allclose(fitted.predict(breaks[["wool"]]), means)


def test_a_random_state_leaves_the_stream_alone():
    set_seed(5)
    expected = runif(1)
    set_seed(5)
    Classifier(randomForest, ntree=3, random_state=1).fit(X, Y).predict(X)
    assert runif(1) == expected


def test_any_function_of_a_formula_and_data_can_be_wrapped():
    for function in (rpartXse, lambda formula, data: rpart(formula, data, cp=0.1)):
        assert Classifier(function, random_state=1).fit(X, Y).score(X, Y) >= 0.96


def test_rows_pair_by_position_and_the_data_is_unchanged():
    shuffled = IRIS.sample(frac=1, random_state=0)
    predictors, y = shuffled.drop(columns="Species"), shuffled["Species"].reset_index(drop=True)
    before = predictors.copy()
    assert Classifier(rpart).fit(predictors, y).score(predictors, y) == 0.96
    pd.testing.assert_frame_equal(predictors, before)


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="did you mean 'cost'"):
        Classifier(svm, C=1).fit(X, Y)
    with pytest.raises(AttributeError) as refusal:
        Classifier(svm).predict_proba(X)
    assert "probability=True" in str(refusal.value.__cause__)
