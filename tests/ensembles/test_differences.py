"""Where the ensembles leave R on purpose, their errors, and their pictures."""

import numpy as np
import pytest

import rstyle as r
from rstyle import DiffersFromRWarning
from rstyle.lessons.translation import translate
from rstyle.library import adabag, ipred

IRIS = r.data("iris")


def test_a_column_that_the_formula_removes_is_not_used():
    with pytest.warns(DiffersFromRWarning, match="leaves out Petal.Width"):
        fit = ipred.bagging("Species ~ . - Petal.Width", IRIS, nbagg=2)
    assert list(fit.X) == ["Sepal.Length", "Sepal.Width", "Petal.Length"]


def test_a_row_in_every_bag_has_no_class_and_does_not_count():
    r.set_seed(1)
    with pytest.warns(DiffersFromRWarning, match="every tree drew"):
        fit = ipred.bagging("Species ~ .", IRIS.iloc[:100], nbagg=10, ns=95, coob=True)
    with pytest.warns(DiffersFromRWarning, match="every tree drew"):
        classes = r.predict(fit)
    always_drawn = np.bincount(fit.bags.ravel()) == 10
    assert always_drawn.any()
    assert np.array_equal(classes.isna(), always_drawn)
    assert fit.err == 0  # The two species are far apart.


def test_a_row_without_predictors_shifts_no_other():
    r.set_seed(1)
    fit, rows = ipred.bagging("Sepal.Length ~ Petal.Length", IRIS), IRIS.iloc[[0, 60, 120]].copy()
    whole = r.predict(fit, rows).to_numpy()
    rows.loc[rows.index[0], "Petal.Length"] = np.nan
    with pytest.warns(DiffersFromRWarning, match="lacks every predictor"):
        assert np.array_equal(r.predict(fit, rows).to_numpy()[1:], whole[1:])


def test_par_changes_nothing():
    r.set_seed(1)
    serial = adabag.bagging("Species ~ .", IRIS, mfinal=3)
    r.set_seed(1)
    with pytest.warns(DiffersFromRWarning, match="par=True"):
        assert adabag.bagging("Species ~ .", IRIS, mfinal=3, par=True).votes.equals(serial.votes)


def test_threads_change_nothing(monkeypatch):
    rows, predictions = IRIS.iloc[np.arange(1500) % 150], []
    for threads in ("1", "3"):
        monkeypatch.setenv("RSTYLE_THREADS", threads)
        r.set_seed(1)
        predictions.append(r.predict(ipred.bagging("Sepal.Width ~ .", rows, nbagg=6), IRIS))
    assert predictions[0].equals(predictions[1])


@pytest.mark.parametrize(("first", "last"), [("ipred", "adabag"), ("adabag", "ipred")])
def test_a_translation_takes_the_bagging_that_was_loaded_last(first, last, capsys):
    fits = f"class(bagging(Species ~ ., iris)); class({first}::bagging(Species ~ ., iris))"
    exec(translate(f"library({first}); library({last}); {fits}").text, {})
    classes = {"ipred": '[1] "classbagg"', "adabag": '[1] "bagging"'}
    assert capsys.readouterr().out.splitlines() == [classes[last], classes[first]]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: r.boosting("Species ~ .", IRIS.iloc[45:55]), "500 samples in a row"),
        (lambda: r.boosting("Species ~ .", IRIS.iloc[:50]), "only one class"),
        (lambda: r.boosting("Sepal.Width ~ .", IRIS), "only classifies"),
        (lambda: r.boosting("Species ~ .", IRIS.reindex(range(1, 152))), "missing values"),
        (lambda: r.boosting("Species ~ .", IRIS, mfinal=0), "mfinal must be at least 1"),
        (lambda: r.boosting("Species ~ .", IRIS, maxdepth=1), "no argument 'maxdepth'"),
        (lambda: r.bagging_cv("Species ~ .", IRIS, v=151), "at most 150"),
        (lambda: r.errorevol(r.boosting("Species ~ .", IRIS, mfinal=1), IRIS.iloc[:, :4]), "resp"),
        (lambda: r.predict(r.boosting("Species ~ .", IRIS, mfinal=1), IRIS, newmfinal=2), "most 1"),
        (lambda: r.importanceplot(r.rpart("Species ~ .", IRIS)), "needs a model from boosting"),
        (lambda: ipred.bagging("Species ~ .", IRIS, nbagg=9, coob=True), "at least 10"),
        (lambda: r.predict(ipred.bagging("Species ~ .", IRIS, keepX=False)), "keepX=True"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_the_pictures_show_the_models_numbers():
    fit = r.boosting("Species ~ .", IRIS, mfinal=4)
    heights = [bar.get_height() for bar in r.importanceplot(fit).patches]
    assert heights == sorted(fit.importance, reverse=True)
    errors = r.errorevol(fit, IRIS.iloc[::2]), r.errorevol(fit, IRIS)
    drawn = [line.get_ydata().tolist() for line in r.plot(*errors).lines]
    assert drawn == [each["error"].tolist() for each in errors]
