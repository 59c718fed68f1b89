"""Scores of classes and of numbers."""

import math

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from oracle import recorded
from rstyle import NA, c

# The first lecture's examples.
CLASSES = "c1 c1 c2 c1 c3 c1 c2 c3 c2 c3".split(), "c1 c2 c1 c3 c3 c1 c1 c3 c1 c2".split()  # noqa: SIM905
BENEFITS = np.array([[10, -2, -5], [-2, 30, -6], [-4, -3, 12]])
NUMBERS = (
    [10.2, -3, 5.4, 3, -43, 21, 32.4, 10.4, -65, 23],
    [13.1, -6, 0.4, -1.3, -30, 1.6, 3.9, 16.2, -6, 20.4],
)


def test_the_lectures_class_scores():
    assert (r.error_rate(*CLASSES), r.accuracy(*CLASSES)) == (0.6, 0.4)
    assert r.utility(*CLASSES, BENEFITS) == r.utility(*CLASSES, BENEFITS.tolist()) == 28
    scores = r.class_eval(*CLASSES, benMtrx=BENEFITS)
    assert (scores.names, scores.tolist()) == (("err", "totU"), [0.6, 28])


def test_class_eval_gives_the_error_rate_and_counts_a_missing_prediction_as_wrong():
    trues, preds = c("a", "a", "b", "b"), c("a", NA, "b", "a")
    scores = r.class_eval(trues, preds)
    assert (scores.names, scores.tolist()) == (("err",), [0.5])
    assert r.class_eval(trues, preds, "acc", na_rm=True).tolist() == [2 / 3]


def test_mape_is_infinite_if_a_true_zero_is_missed():
    with pytest.warns(UserWarning, match="1 of them are 0"):
        assert r.regr_eval(c(0, 1), c(1, 1), "mape").tolist() == [math.inf]


def test_the_lectures_regression_scores():
    scores = [score(*NUMBERS) for score in (r.mse, r.rmse, r.mae, r.nmse, r.nmae)]
    scores.append(r.mape(*NUMBERS, signed=True))
    expected = [493.991, 22.22591, 14.35, 0.5916071, 0.65633, 0.290773]
    assert [float(f"{score:.7g}") for score in scores] == expected


@pytest.mark.parametrize("seed", [1, 2])
def test_recorded_scores(seed):
    answers = recorded(__file__, "metrics")
    r.set_seed(seed)
    for name, response in (("mtcars", "mpg"), ("Boston", "medv")):
        trues = r.data(name)[response]
        scores = r.regr_eval(trues, trues + r.rnorm(len(trues), sd=3), train_y=trues.iloc[:20])
        assert scores.names == ("mae", "mse", "rmse", "mape", "nmse", "nmae")
        np.testing.assert_array_equal(scores.values, answers.value(f"{name} {seed}"))
    trues = r.data("Sonar").Class
    pair = trues, r.sample(trues)
    scores = [
        r.error_rate(*pair),
        r.precision(*pair),
        r.recall(*pair, "R"),
        r.f_measure(*pair, 2, "R"),
    ]
    np.testing.assert_allclose(scores, answers.value(f"Sonar {seed}"), rtol=1e-15)


@pytest.mark.parametrize(
    ("trues", "preds"),
    [
        (pd.Series([0, 1, 1, 1], index=[9, 8, 7, 6]), pd.Series([0, 0, 1, 1], index=[6, 7, 8, 9])),
        ([0, 1, 1, 1], pd.Categorical(["0", "0", "1", "1"], ["1", "0"])),
        ([False, True, True, True], [0.0, 0.0, 1.0, 1.0]),
        (pd.array(["a", "b", "b", "b"], dtype="string[pyarrow]"), ["b"] * 4),
        (pd.array([0, 1, 1, 1], dtype="Int64"), np.array([[2], [1], [1], [1]])),
    ],
)
def test_values_pair_by_position_and_match_by_label(trues, preds):
    assert r.accuracy(trues, preds) == 0.75


def test_a_benefit_matrix_follows_its_labels_when_they_are_the_classes():
    labels = ["c3", "c2", "c1"]
    backwards = pd.DataFrame(BENEFITS[::-1, ::-1], labels, labels)
    assert r.utility(*CLASSES, backwards) == 28
    assert r.utility(["c3"], ["c1"], backwards) == -4
    assert r.class_eval(["c3"], ["c1"], "totU", BENEFITS, ["c1", "c2", "c3"]).tolist() == [-4]


def test_a_class_that_is_only_predicted_takes_its_place_in_order():
    assert r.utility(["c2", "c3"], ["c1", "c3"], BENEFITS) == -2 + 12
    assert r.utility([9, 10], [2, 10], BENEFITS) == -2 + 12


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: r.precision(c("a", "b"), c("b", "b")), "'a' is never predicted"),
        (lambda: r.recall(c("b", "b"), c("a", "b")), "no true value is 'a'"),
        (lambda: r.f_measure(c("a", "b"), c("b", "b")), "'a' is never predicted"),
        (lambda: r.f_measure(c("a", "b"), c("b", "a")), "precision and recall are both 0"),
        (lambda: r.mape(c(0, 1), c(0, 2)), "1 of them are 0"),
        (lambda: r.nmse(c(2, 2), c(1, 3)), "the baseline makes no error"),
        (lambda: r.mse(c(1, NA), c(1, 3)), "na_rm=True leaves them out"),
        (lambda: r.error_rate(c("a", "b"), c("a", NA)), "1 of the 2 pairs"),
        (lambda: r.mae(c(1, NA), c(NA, 3), na_rm=True), "every pair"),
    ],
)
def test_an_undefined_score_is_nan_with_the_reason(call, reason):
    with pytest.warns(UserWarning, match=reason):
        assert math.isnan(call())


def test_missing_pairs_can_be_left_out():
    assert r.mse(c(1, NA, 4), c(3, 3, NA), na_rm=True) == 4
    assert r.accuracy(c("a", "b", NA), c("a", NA, NA), na_rm=True) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.mse(c(1, 2, 3, 4), c(1, 2)), "trues has 4 values and preds has 2"),
        (lambda: r.accuracy([], []), "at least one"),
        (lambda: r.mse(*CLASSES), "trues must be numbers"),
        (lambda: r.accuracy(c("a", "b"), np.eye(2)), 'type="class"'),
        (lambda: r.accuracy(c("no", "yes"), c(0, 1)), "no class in common"),
        (lambda: r.precision(*CLASSES), "3 classes, so positive="),
        (lambda: r.recall(*CLASSES, positive="c4"), "positive must be one of"),
        (lambda: r.utility(*CLASSES, np.eye(2)), "a row and a column for each"),
        (lambda: r.utility(*CLASSES, c(1, 2)), "benMtrx must be a matrix"),
        (lambda: r.class_eval(*CLASSES, stats="totU"), "needs a cost-benefit matrix"),
        (lambda: r.regr_eval(*NUMBERS, stats="r2"), "stats must be one of"),
        (lambda: r.nmse(*NUMBERS, trainy=c(1, 2)), "did you mean 'train_y'"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
