"""Tests, curves and scores in Python: their fields, pictures, errors and differences from R."""

import pickle

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle import NA, DiffersFromRWarning, c, data, factor
from rstyle.graphics.pages import collect_pictures
from rstyle.lessons.translation import translate
from rstyle.library import MLmetrics, caret

CARS = data("mtcars")
AB, BA = factor(c("a", "b", "b")), factor(c("a", "b", "b"), levels=c("b", "a"))
TIED = r.prediction(np.repeat([2, 1], [3, 6]), np.repeat([1, 0], [6, 3]))
MIDDLING = r.prediction(c(3, 2, 1), c(0, 1, 0))
CHANCES = pd.DataFrame({"b": [0.5, 1, 1], "a": [0.5, 0, 0]})


def gearboxes(**options):
    return r.roc(CARS.am, CARS.mpg, quiet=True, **options)


@pytest.mark.parametrize(
    ("call", "right_value"),
    [
        (lambda: r.postResample(c("a", "b", "c"), AB)["Accuracy"], 2 / 3),
        (lambda: r.R2(c(1, 3, NA), c(0, 4, 9), "traditional", na_rm=True), 0.75),
        (lambda: r.posPredValue(c("a", "a", NA), AB), 0.5),
        (lambda: r.sensitivity(r.table(CARS.gear, CARS.gear)), 1),
        (lambda: r.Recall(c(0, 1, 1), c(1, 1, 1)), 0),
        (lambda: r.AUC(c(0.1, 0.8, 0.9), AB), 1),
        (lambda: r.MultiLogLoss(CHANCES, AB), np.log(2) / 3),
        (lambda: r.mcnemar_test(c("b", "b", "b", "a"), r.rep(BA, length_out=4)).statistic, 0),
        (lambda: r.performance(r.prediction(c(2, 1, 1), c(1, 1, 0)), "prbe").y_values[0][0], 0.8),
        (lambda: r.performance(MIDDLING, "ecost").x_values[0][-2], 1 / 3),
        (lambda: r.performance(TIED, "aucpr").y_values[0][0], (3.5 + 4 / 5 + 5 / 7 + 1 / 3) / 6),
    ],
)
def test_the_right_value_where_r_gives_another(call, right_value):
    with pytest.warns(DiffersFromRWarning):
        assert float(call()) == pytest.approx(right_value)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: r.RMSE(c(1, 2), c(1, 2, 3, 4)), "the same number"),
        (lambda: r.postResample(AB, c(1, 2, 3)), "pred must be numeric"),
        (lambda: r.sensitivity(AB, AB, "c"), "positive must be one of"),
        (lambda: r.sensitivity(c("a", NA, "b"), AB, na_rm=False), "position 2"),
        (lambda: r.LogLoss(c(0.5, 0.5), c(1, 2)), "0 or 1"),
        (lambda: r.t_test(c(1, 1, 1)), "essentially constant"),
        (lambda: r.t_test(1, c(1, 2)), "not enough observations"),
        (lambda: r.t_test("mpg ~ cyl", CARS), "exactly 2 levels"),
        (lambda: r.t_test("mpg ~ am", CARS, paired=True), "cannot pair"),
        (lambda: r.t_test(c(1, 2), c(1, 2, 4), paired=True), "same length"),
        (lambda: r.t_test("~ mpg + am", CARS), "must be like"),
        (lambda: r.wilcox_test(c(NA, NA)), "not enough observations"),
        (lambda: r.cor_test("mpg ~ wt", CARS), "right of the ~"),
        (lambda: r.chisq_test(c(1, -2)), "must hold counts"),
        (lambda: r.chisq_test(c(1, 2), p=c(1, 1)), "sum to 1"),
        (lambda: r.chisq_test(r.diag(2), False), "not with a table"),
        (lambda: r.mcnemar_test(CARS.am, CARS.cyl), "square"),
        (lambda: r.roc(AB, AB, quiet=True), "numeric or ordered"),
        (lambda: r.roc(AB, CHANCES), "positive class's column"),
        (lambda: r.roc(AB, c(1, 2, np.inf), quiet=True), "infinite"),
        (lambda: r.roc(AB, c(1, 2, 3), levels=c("a", "c")), "controls and cases"),
        (lambda: r.roc(CARS, "am", "mpgs"), "did you mean 'mpg'"),
        (lambda: r.auc("am ~ mpg + wt", CARS), "must have one score"),
        (
            lambda: r.roc_test(gearboxes(), r.roc(CARS.vs, CARS.mpg, quiet=True), paired=True),
            "same resp",
        ),
        (lambda: gearboxes(directon="<"), "did you mean 'direction'"),
        (lambda: r.auc(gearboxes(), percent=True), "finished curve"),
        (lambda: r.ci_auc(gearboxes(partial_auc=c(1, 0.8))), "bootstrap"),
        (lambda: r.roc_test(gearboxes(), gearboxes(direction=">")), "opposite directions"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


def test_the_flat_import_keeps_rstyles_own_names_and_then_carets():
    assert (r.RMSE, r.MAE) == (caret.RMSE, caret.MAE) != (MLmetrics.RMSE, MLmetrics.MAE)
    trues, preds = c("a", "a", "b"), c("a", "b", "b")
    assert r.precision(trues, preds) == caret.precision(preds, trues) == 1


def test_pandas_values_pair_by_position():
    shuffled = CARS.wt.set_axis(CARS.index[::-1])
    assert r.cor_test(CARS.mpg, shuffled).p_value == r.cor_test(CARS.mpg, CARS.wt).p_value
    crossed = r.chisq_test(pd.crosstab(CARS.am, CARS.vs))
    assert crossed.p_value == r.chisq_test(CARS.am, CARS.vs).p_value


def test_results_do_not_follow_later_changes_to_the_data():
    counts, scores = np.array([[10.0, 20], [30, 5]]), CARS.mpg.to_numpy(copy=True)
    test, curve = r.chisq_test(counts), r.roc(CARS.am, scores, quiet=True, auc=False)
    counts[:], scores[:] = 0, 0
    assert test.observed[0, 0] == 10
    assert r.auc(curve) == gearboxes().auc


@pytest.mark.parametrize("make", [lambda: r.t_test("mpg ~ am", CARS), lambda: gearboxes(ci=True)])
def test_results_can_be_pickled(make):
    result = make()
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_the_picture_of_a_curve():
    curve = gearboxes()
    with collect_pictures():
        ax = r.plot(curve, print_auc=True, print_thres=True, identity=False)
        r.lines(gearboxes(direction=">"))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Specificity", "Sensitivity")
    assert ax.xaxis_inverted()
    assert [text.get_text() for text in ax.texts] == ["AUC: 0.830", "19.450 (0.789, 0.846)"]
    with collect_pictures():
        wary = r.plot(curve, print_thres=True, print_thres_best_weights=c(50, 0.5))
    assert wary.texts[0].get_text().endswith("1.000)")
    first, _ = ax.lines
    np.testing.assert_equal(
        first.get_data(), (curve.specificities.values, curve.sensitivities.values)
    )


def test_a_translation_shows_the_picture_that_roc_draws():
    assert "show_pictures()" in translate("pROC::roc(am ~ wt, mtcars, plot = TRUE)").text
