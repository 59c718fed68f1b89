"""`prediction` and `performance` have ROCR's numbers and text."""

import numpy as np
import pandas as pd
import pytest

from oracle import recorded, run_r
from rstyle import NA, DiffersFromRWarning, c, data, factor, performance, prediction
from rstyle.evaluation.roc.measures import MEASURES

PREDICTIONS = {
    "kyphosis": lambda: prediction(data("kyphosis").Number, data("kyphosis").Kyphosis),
    "cats": lambda: prediction(data("cats").Bwt, data("cats").Sex),
    "mtcars": lambda: prediction(data("mtcars").gear, data("mtcars").am, label_ordering=c(1, 0)),
    "runs": lambda: prediction(data("mtcars")[["gear", "cyl"]], data("mtcars")[["am", "vs"]]),
}


def arrays(*fields):
    return [[np.asarray(run) for run in field] for field in fields]


@pytest.mark.parametrize("name", PREDICTIONS)
@pytest.mark.parametrize("measures", [["auc"], ["acc"], ["tpr", "fpr"], ["prec", "rec"]])
def test_recorded_curves(name, measures):
    answers, pred = recorded(__file__, "roc"), PREDICTIONS[name]()
    perf = performance(pred, *measures)
    assert str(pred) == answers.text(name)
    assert str(perf) == answers.text(f"{name} {measures[0]}").removesuffix("\n")
    ours = arrays(perf.x_values, perf.y_values, perf.alpha_values)
    np.testing.assert_equal(ours, answers.value(f"{name} {measures[0]} values"))


@pytest.mark.live_r
def test_every_measure_on_generated_scores():
    generator = np.random.default_rng(0)
    cases = []
    for number in range(30):
        labels = np.r_[0, 1, generator.integers(0, 2, generator.integers(4, 60))]
        scores = generator.beta(2 + labels, 2).round(1 + number % 3).clip(0.01, 0.99)
        cases.append({"scores": scores, "labels": labels})
    # scripts/curves.R has the others, which may differ from R's.
    measures = [
        name for name in MEASURES if name not in ("cutoff", "prbe", "rch", "ecost", "aucpr")
    ]
    answers = run_r(
        """options <- list(auc = list(fpr.stop = 0.6), f = list(alpha = 0.3),
                           cost = list(cost.fp = 2, cost.fn = 7), cal = list(window.size = 4))
        for (i in seq_along(cases)) {
          p <- ROCR::prediction(cases[[i]]$scores, cases[[i]]$labels)
          value(i, list(p@cutoffs, p@tp, p@fp, p@tn, p@fn, p@n.pos.pred, p@n.neg.pred))
          for (name in measures) {
            perf <- suppressWarnings(do.call(ROCR::performance, c(p, name, options[[name]])))
            value(paste(i, name), list(perf@y.name, unlist(perf@x.values), perf@y.values[[1]]))
          }
        }""",
        cases=cases,
        measures=measures,
    )
    for number, case in enumerate(cases, start=1):
        p = prediction(*case.values())
        counts = arrays(p.cutoffs, p.tp, p.fp, p.tn, p.fn, p.n_pos_pred, p.n_neg_pred)
        np.testing.assert_equal(counts, answers.value(str(number)))
        for name in measures:
            perf = performance(
                p, name, fpr_stop=0.6, alpha=0.3, cost_fp=2, cost_fn=7, window_size=4
            )
            title, across, values = answers.value(f"{number} {name}")
            assert perf.y_name == title[0]
            # ROCR's own "mi" is a difference of entropies, and has their rounding errors.
            allowance = 1e-14 if name == "mi" else 1e-15
            np.testing.assert_allclose(perf.y_values[0], values, 1e-13, allowance, err_msg=name)
            if across is not None:
                np.testing.assert_allclose(perf.x_values[0], across, 1e-13, err_msg=name)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ([True, False], "TRUE"),
        ([10, 9], "10"),
        (["yes", "No"], "yes"),
        (pd.Categorical(["b", "a"], ["b", "unused", "a"]), "b"),
        (pd.Categorical(["b", "a"], ["b", "a"], ordered=True), "a"),
    ],
)
def test_the_positive_class_is_the_later(labels, positive):
    assert prediction([1, 0], labels).labels[0].categories[-1] == positive


def test_cutoffs_keep_the_names_of_the_scores():
    pred = prediction(c(a=0.1, b=0.4, c=0.4, d=0.8), c(0, 1, 0, 1))
    assert f"{performance(pred, 'acc').x_values[0]}\n" == recorded(__file__, "roc").text("named")


def test_infinite_scores_keep_their_cases():
    with pytest.warns(DiffersFromRWarning, match="infinite scores"):
        pred = prediction([1, np.inf, 2, -np.inf], [1, 1, 0, 0])
    assert performance(pred, "auc").y_values[0].tolist() == [0.75]


def test_later_changes_to_the_scores_do_not_reach_the_result():
    scores = np.array([0.2, 0.7])
    pred = prediction(scores, [0, 1])
    scores[:] = 0
    assert pred.predictions[0].tolist() == [0.2, 0.7]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: prediction(factor(c("a", "b")), c("a", "b")), "must be scores, not classes"),
        (lambda: prediction(np.eye(2), c(0, 1)), "only the positive class's column"),
        (lambda: prediction(c(1, NA), c(0, 1)), "predictions is missing at position 2"),
        (lambda: prediction(c(1, 2, 3), c(0, 1, 2)), "exactly 2 classes"),
        (lambda: prediction(c(1, 2), c(0, 1), c("a", "b")), "label_ordering must be"),
        (lambda: prediction([[1, 2], [1, 2]], [[0, 1], [1, 2]]), "same classes in every run"),
        (lambda: performance(c(1, 2), "auc"), r"must come from prediction\(\)"),
        (lambda: performance(prediction(c(1, 2), c(0, 1)), "roc"), "measure must be one of"),
        (lambda: performance(prediction(c(1, 2), c(0, 1)), "auc", "fpr"), "'auc' is one number"),
        (lambda: performance(prediction(c(1, 2), c(0, 1)), "mxe"), "probabilities"),
        (lambda: performance(prediction(c(1, 2), c("a", "b")), "rmse"), "numeric labels"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
