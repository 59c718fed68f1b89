"""What `train` does where R is no guide: in Python, with bad input, and on several workers."""

import io
import sys

import joblib
import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle.evaluation.training.methods import METHODS, Method
from rstyle.graphics.pages import collect_pictures
from rstyle.runtime import progress
from rstyle.runtime.warnings import RWarning

IRIS, CARS = r.data("iris"), r.data("mtcars")
TWO = IRIS[50:].astype({"Species": str})
CV = r.trainControl("cv", 3, savePredictions=True)
OPTIONS = {"rf": {"ntree": 5}, "treebag": {"nbagg": 3}}


def trained(method="rpart", data=IRIS, formula="Species ~ .", **options):
    r.set_seed(1)
    return r.train(
        formula, data, method=method, **{"trControl": CV} | OPTIONS.get(method, {}) | options
    )


def example(method):
    if "Classification" in METHODS[method].TYPES:
        return trained(method, TWO, "Species ~ Sepal.Length + Petal.Width", tuneLength=2)
    return trained(method, CARS, "mpg ~ wt + hp")


def outcome(method):
    fit = example(method)
    return fit.pred.to_dict(), str(fit.finalModel), r.runif(1)[0]


@pytest.mark.parametrize("method", METHODS)
def test_shortcuts_and_threads_give_what_plain_fits_give(method, monkeypatch):
    with joblib.parallel_config(n_jobs=2):
        quick = outcome(method)
    if not METHODS[method].FITS_ONCE:
        for name in ("guess", "guesses"):
            monkeypatch.setattr(METHODS[method], name, getattr(Method, name))
    with joblib.parallel_config(n_jobs=1):
        assert outcome(method) == quick


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_prints_and_predicts_the_same(method, tmp_path):
    fit = example(method)
    r.saveRDS(fit, tmp_path / "fit.rds")
    texts = []
    for each in (fit, r.readRDS(tmp_path / "fit.rds")):
        r.set_seed(1)
        texts.append(list(map(r.r_text, (each, each.pred, r.predict(each), r.varImp(each)))))
    assert texts[0] == texts[1]


def test_predictions_have_the_index_and_the_classes_of_the_users_data():
    data = TWO.assign(Species=TWO["Species"] == "virginica").set_axis(list("ab") * 50)
    untouched = data.copy(deep=True)
    fit = trained("lda", data, preProcess="scale")
    pd.testing.assert_frame_equal(data, untouched)
    data.iloc[:, 0] = 0.0
    predicted = r.predict(fit, untouched)
    assert predicted.index.equals(data.index)
    assert (predicted == untouched["Species"]).sum() == 97
    assert predicted.tolist() == r.predict(fit).tolist()
    assert r.predict(fit, untouched[:0], type="prob").shape == (0, 2)


def test_incomplete_rows_keep_their_places():
    fit, newdata = trained(), IRIS.iloc[[0, 60, 120]].copy()
    newdata.iloc[1, 0] = np.nan
    with pytest.warns(r.DiffersFromRWarning, match="out of step"):
        assert r.predict(fit, newdata).isna().tolist() == [False, True, False]
    assert r.predict(fit, newdata, na_action=r.na_pass).tolist() == newdata["Species"].tolist()


def test_a_fit_that_fails_in_one_resample_does_not_count():
    data = IRIS.assign(rare=np.arange(150) == 7)
    with pytest.warns(RWarning) as caught:
        fit = trained("lda", data)
    assert "1 of 3 fits failed" in str(caught[0].message)
    assert fit.resample["Accuracy"].isna().sum() == 1
    assert fit.results["Accuracy"].item() == fit.resample["Accuracy"].mean()


def test_each_of_four_classes_gets_the_best_area_of_its_own_pairs():
    data = pd.DataFrame({"y": np.repeat(list("abcd"), 8), "x": np.r_[0:8, 2:10, 4:12, 6:14]})
    with pytest.warns(r.DiffersFromRWarning, match="its own pairs"):
        areas = r.varImp(trained("lda", data, "y ~ x"), scale=False).importance
    assert areas.loc["x"].tolist() == [62 / 64, 56 / 64, 56 / 64, 62 / 64]


def test_folds_that_are_drawn_within_the_call_come_before_its_own_draw():
    with pytest.warns(r.DiffersFromRWarning, match="trControl draws"):
        r.train("mpg ~ wt", CARS, "knn", trControl=r.trainControl(index=r.createFolds(CARS.mpg, 2)))


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: trained("nb"), ValueError, "no method 'nb'; it has ctree, .*rpart, rpart2"),
        (lambda: trained(tunelength=2), TypeError, "did you mean 'tuneLength'"),
        (lambda: trained(tuneGrid={"k": 1}), ValueError, r"columns \['cp'\]"),
        (lambda: trained("knn", tuneGrid={"k": 0}), ValueError, "any resample: k must be"),
        (lambda: trained(data=IRIS[:100]), ValueError, "'virginica' of 'Species' has no rows"),
        (lambda: trained(data=r.data("airquality"), formula="Temp ~ ."), ValueError, "na_omit"),
        (lambda: trained("lda", CARS, "mpg ~ ."), TypeError, "needs classes"),
        (lambda: trained("rpart", CARS.assign(mpg=1), "mpg ~ ."), ValueError, "it must vary"),
        (lambda: trained("ctree", controls=3), TypeError, "ctree_control"),
        (lambda: trained(metric="RMSE"), ValueError, "does not apply to classification"),
        (lambda: trained(metric="ROC"), ValueError, "needs classProbs"),
        (lambda: trained(preProcess="ica"), ValueError, "must be one of 'center'"),
        (
            lambda: trained(trControl={"timingSamps": "up"}),
            TypeError,
            "no argument of trainControl",
        ),
        (lambda: trained(trControl=r.trainControl(index=[[0, 1]])), ValueError, "from 1 to 150"),
        (lambda: trained(trControl=r.trainControl(seeds=[1])), ValueError, "25 vectors"),
        (lambda: trained(trControl=r.trainControl(number=10**7)), ValueError, "over the limit"),
        (lambda: trained(trControl=r.trainControl("none"), tuneLength=2), ValueError, "one row"),
        (lambda: r.trainControl("timeslice"), ValueError, "method must be one of"),
        (lambda: r.predict(trained("svmLinear"), type="prob"), ValueError, "classProbs=True"),
        (lambda: r.resamples([trained()]), ValueError, "at least two"),
        (lambda: r.resamples([trained(), trained(trControl=None)]), ValueError, "resampled alike"),
        (lambda: r.preProcess(IRIS, r.c("range", "center")), ValueError, "cannot be combined"),
        (lambda: r.predict(r.preProcess(IRIS), IRIS.iloc[:, 1:]), ValueError, "'Sepal.Length'"),
        (lambda: r.varImp(IRIS), TypeError, "needs a result of train"),
        (lambda: r.bwplot("Sepal.Length ~ Species"), TypeError, "only a result of resamples"),
    ],
)
def test_a_mistake_is_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_pictures_show_the_figures():
    tree, linear = trained(), trained("lda")
    both = r.resamples({"lda": linear, "tree": tree})
    with collect_pictures():
        [line] = r.plot(tree).lines
        needles = r.plot(r.varImp(tree), top=2)
        means = [bar.lines[0].get_xdata()[0] for bar in r.dotplot(both, metric="Kappa").containers]
        boxes = r.bwplot(both).child_axes[0]
    assert line.get_xydata().tolist() == tree.results[["cp", "Accuracy"]].to_numpy().tolist()
    assert [x.get_text() for x in needles.get_yticklabels()] == ["Petal.Length", "Petal.Width"]
    assert means == pytest.approx([tree.resample["Kappa"].mean(), linear.resample["Kappa"].mean()])
    assert [x.get_text() for x in boxes.get_yticklabels()] == ["tree", "lda"]


def test_a_bar_shows_on_a_terminal(monkeypatch):
    stderr = io.StringIO()
    stderr.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    trained("lda")
    assert "train:" in stderr.getvalue()


def test_ggplot_draws_a_trained_model_under_what_is_added_to_it():
    plotnine = pytest.importorskip("plotnine")
    from rstyle.graphics.ggplots.preparing import as_in_ggplot2

    fit = r.train("Species ~ .", r.data("iris"), method="rpart", trControl=r.trainControl("cv", 3))
    scores = as_in_ggplot2(plotnine.ggplot(fit) + plotnine.labs(x="mine"))
    assert (scores.labels.x, scores.labels.y) == ("mine", "Accuracy (Cross-Validation)")
    assert scores.data[scores.mapping["y"]].tolist() == fit.results["Accuracy"].tolist()
    assert [type(layer.geom).__name__ for layer in scores.layers] == ["geom_point", "geom_line"]
    bars = as_in_ggplot2(plotnine.ggplot(r.varImp(fit))).data
    assert bars["Importance"].tolist() == sorted(r.varImp(fit).importance["Overall"])


def test_an_argument_that_the_model_ignores_is_named():
    with pytest.warns(UserWarning, match="ignores mtrys, as R does; did you mean 'mtry'"):
        trained("rf", ntree=2, mtrys=2)
