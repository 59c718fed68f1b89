"""`tune` has R's splits, errors and text, and leaves the stream where R does."""

import pickle
import pickletools

import numpy as np
import pandas as pd
import pytest

from oracle import recorded, run_r
from rstyle import (
    c,
    data,
    matrix,
    naiveBayes,
    predict,
    printcp,
    rpart,
    runif,
    set_seed,
    summary,
    svm,
    tune,
    tune_control,
    tune_rpart,
    tune_svm,
)
from rstyle.display import r_text
from tests.evaluation.searches import SEARCHES, few, fix, iris, mtcars
from tests.models.examples import differs_from_r


def assert_prints(result, name):
    assert r_text(result) + "\n" == recorded(__file__, "tune").text(name)


@pytest.mark.parametrize("name", SEARCHES)
@pytest.mark.parametrize("seed", [1, 42])
def test_recorded_searches(name, seed):
    set_seed(seed)
    tuned = SEARCHES[name]()
    expected = recorded(__file__, "tune").value(f"{name} {seed}")
    assert runif(1)[0] == expected["next_draw"]
    np.testing.assert_array_equal(tuned.train_ind[0].values, expected["first_split"])
    np.testing.assert_allclose(tuned.performances.error, expected["error"], rtol=1e-12)
    assert_prints(summary(tuned), f"{name} {seed} summary")


def test_best_models_show_the_search_as_their_call(capsys):
    set_seed(1)
    tuned = tune(svm, "Species ~ .", data=iris, ranges={"cost": c(1, 10)}, kernel="linear")
    assert_prints(tuned, "print")
    assert_prints(tuned.best_parameters, "best.parameters")
    assert_prints(tuned.best_model, "best.tune")
    assert_prints(tune_svm("Species ~ .", data=iris, cost=c(1, 10)).best_model, "best.svm")
    printcp(tune_rpart("mpg ~ .", data=mtcars, minsplit=c(5, 10)).best_model)
    assert capsys.readouterr().out == recorded(__file__, "tune").text("best.rpart")


def generated_frames(count):
    generator = np.random.default_rng(0)
    for number in range(count):
        rows = int(generator.integers(40, 130))
        frame = pd.DataFrame(generator.normal(size=(rows, 3)).round(1), columns=["a", "b", "c"])
        frame["g"] = pd.Categorical(generator.choice(["u", "v", "w"], rows))
        y = frame.a * frame.b + (frame.g == "v") + generator.normal(0, 0.5, rows)
        classes = 2 + number % 3
        yield frame.assign(
            y=y if classes == 4 else pd.qcut(y, classes, list("pqr"[:classes])).cat.as_unordered()
        )


@pytest.mark.live_r
def test_generated_searches():
    frames = list(generated_frames(36))
    schemes = ["cross", "cross", "fix", "bootstrap"]
    answers = run_r(
        """library(e1071)
        library(rpart)
        for (i in seq_along(frames)) {
          d <- frames[[i]]
          control <- tune.control(sampling = schemes[[i %% 4 + 1]], cross = 2 + i %% 7, nboot = 3)
          set.seed(i)
          printout(paste("svm", i), summary(
            tune.svm(y ~ ., data = d, gamma = c(0.1, 1), cost = c(1, 10), tunecontrol = control)))
          printout(paste("rpart", i), summary(
            tune.rpart(y ~ ., d, minsplit = c(4, 12), cp = c(0, 0.03), tunecontrol = control)))
          value(i, runif(1))
        }""",
        frames=frames,
        schemes=schemes,
    )
    for seed, d in enumerate(frames, start=1):
        control = tune_control(sampling=schemes[seed % 4], cross=2 + seed % 7, nboot=3)
        set_seed(seed)
        machines = tune_svm("y ~ .", data=d, gamma=c(0.1, 1), cost=c(1, 10), tunecontrol=control)
        trees = tune_rpart("y ~ .", d, minsplit=c(4, 12), cp=c(0, 0.03), tunecontrol=control)
        assert f"{summary(machines)}\n" == answers.text(f"svm {seed}")
        assert f"{summary(trees)}\n" == answers.text(f"rpart {seed}")
        assert runif(1)[0] == answers.value(str(seed))


AIR = data("airquality")
RARE_LAST_CLASS = iris.iloc[:101]


@pytest.mark.parametrize(
    ("method", "formula", "frame", "options"),
    [
        (svm, "Ozone ~ .", AIR, {"ranges": {"cost": [1, 4], "gamma": [0.1, 1]}}),
        (svm, "Species ~ .", RARE_LAST_CLASS, {"class_weights": "inverse", "probability": True}),
        (svm, "am ~ wt + hp", mtcars, {"type": "C-classification", "scale": False}),
        (rpart, "Ozone ~ .", AIR, {"ranges": {"usesurrogate": [0, 2]}, "xval": 0}),
        (rpart, "Temp ~ .", AIR, {"na_action": "na_omit", "weights": np.arange(153) % 3 + 1}),
        (rpart, "Species ~ .", RARE_LAST_CLASS, {"ranges": {"minsplit": [2, 20]}}),
        (rpart, "am ~ .", mtcars, {"method": "class", "parms": {"split": "information"}}),
        (rpart, "Class ~ .", data("HouseVotes84"), {"control": {"cp": 0}}),
    ],
)
@differs_from_r
def test_shortcuts_equal_plain_calls_of_the_model(method, formula, frame, options):
    def hidden(formula, data, **arguments):
        return method(formula, data, **arguments)

    outcomes = []
    for function in (method, hidden):
        set_seed(1)
        tuned = tune(function, formula, data=frame, **options)
        outcomes.append((tuned.performances.to_dict(), runif(1)[0]))
    assert outcomes[0] == outcomes[1]


class NearestMean:
    """A model from outside rstyle."""

    def __init__(self, x, y, columns):
        self.columns, self.means = columns, pd.DataFrame(x[:, :columns]).groupby(y).mean()

    def predict(self, x):
        gaps = np.square(x[:, None, : self.columns] - self.means.to_numpy()).sum(axis=2)
        return self.means.index[gaps.argmin(axis=1)]


def test_a_foreign_model_on_numpy_arrays():
    set_seed(1)
    x, y = iris.iloc[:, :4].to_numpy(), iris.Species.cat.codes.to_numpy()
    tuned = tune(NearestMean, x, y.astype(str), ranges={"columns": [1, 4]})
    assert tuned.best_model.columns == 4
    assert tuned.best_performance < 0.1 < tuned.performances.error.max()


def test_a_function_that_swallows_options_never_sees_the_held_out_rows():
    sizes = []

    def fit(formula, data, **ignored):
        sizes.append(len(data))
        return naiveBayes(formula, data)

    tune(fit, "Species ~ .", data=iris, tunecontrol=few)
    assert sizes == [100, 100, 100, 150]


def test_error_fun_may_judge_probabilities():
    def brier(trues, probabilities):
        return np.square(probabilities - pd.get_dummies(trues).to_numpy()).to_numpy().mean()

    set_seed(1)
    tuned = tune(
        naiveBayes,
        "Species ~ .",
        data=iris,
        predict_func=lambda model, rows: predict(model, rows, type="raw"),
        tunecontrol=tune_control(error_fun=brier),
    )
    assert 0.01 < tuned.best_performance < 0.04


def test_best_parameters_serve_as_arguments():
    best = tune(svm, "Species ~ .", iris, ranges={"kernel": "linear", "cost": [3]}).best_parameters
    refit = svm("Species ~ .", iris, kernel=best["kernel"], cost=best["cost"])
    assert refit.tot_nSV == svm("Species ~ .", iris, kernel="linear", cost=3).tot_nSV


def test_the_model_and_the_table_can_be_left_out():
    control = tune_control(best_model=False, performances=False)
    tuned = tune_svm("Species ~ .", iris, cost=c(1, 2), tunecontrol=control)
    assert (tuned.best_model, tuned.performances) == (None, None)
    assert str(summary(tuned)) == str(tuned)


@pytest.mark.parametrize("name", ["kernels", "weights", "tree", "bayes"])
def test_results_pickle_as_plain_data(name):
    tuned = SEARCHES[name]()
    saved = pickle.dumps(tuned)
    texts = [text for _, text, _ in pickletools.genops(saved) if isinstance(text, str)]
    assert not [text for text in texts if text.startswith(("rstyle.", "pandas"))]
    restored = pickle.loads(saved)
    assert str(summary(restored)) == str(summary(tuned))
    assert str(restored.best_model) == str(tuned.best_model)


def test_cross_validation_says_that_it_ignores_a_validation_set():
    with pytest.warns(UserWarning, match="ignores validation_x"):
        tune(svm, "Species ~ .", data=iris, validation_x=iris)


def on_iris(method=svm, **arguments):
    return tune(method, "Species ~ .", data=iris, **arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: on_iris(ranges={"C": [1, 2]}), "did you mean 'cost'"),
        (lambda: on_iris(range={"cost": [1, 2]}), "did you mean 'ranges'"),
        (lambda: on_iris(ranges=[1, 2]), "ranges must be like"),
        (lambda: on_iris(ranges={"cost": []}), "range of cost is empty"),
        (lambda: on_iris(ranges={"cost": [1, -1]}), "cost must be above 0"),
        (lambda: on_iris(ranges={"cost": [1, 2]}, cost=3), "both in ranges and by itself"),
        (lambda: on_iris(ranges={"cost": range(2000), "gamma": range(2000)}), "the grid has"),
        (lambda: on_iris(tunecontrol=tune_control(nrepeat=1e9)), "the search has"),
        (lambda: on_iris(cost=c(1, 2)), "cost must be one number"),
        (lambda: on_iris(subset=c(1, 2)), "subset the data beforehand"),
        (lambda: on_iris("loess"), "METHOD given by name must be one of"),
        (lambda: on_iris(tunecontrol=5), r"must come from tune_control\(\)"),
        (lambda: on_iris(tunecontrol=tune_control(cross=151)), "at most the number of rows, 150"),
        (lambda: on_iris(tunecontrol=tune_control(sampling="fix", fix=1)), "for validation"),
        (lambda: on_iris(tunecontrol=tune_control(sampling="boot", nboot=1e9)), "lower nboot"),
        (lambda: on_iris(tunecontrol=tune_control(error_fun=lambda y, p: y != p)), "of error_fun"),
        (lambda: on_iris(predict_func=lambda model, rows: c(1, 2)), "gave 2 predictions"),
        (lambda: on_iris(predict_func=lambda model, rows: matrix(0, 15, 3)), "one class or number"),
        (lambda: on_iris(predict_func=lambda model, rows: runif(15)), "are fractions"),
        (lambda: tune(svm, "Species ~ ."), "data is missing"),
        (lambda: tune(svm, iris), "train_y is missing"),
        (lambda: tune(svm, iris, c(1, 2)), "train_y has 2 values"),
        (
            lambda: tune(svm, mtcars, mtcars.mpg, validation_x=mtcars, tunecontrol=fix),
            "validation_y",
        ),
        (lambda: tune(rpart, mtcars, mtcars.mpg), "rpart needs a formula"),
        (lambda: tune_svm("Species ~ .", iris, ranges={"cost": 1}), r"is for tune\(\)"),
        (lambda: tune_control(cross=1), "cross must be at least 2"),
        (lambda: tune_control(sampling="loo"), "sampling must be one of"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_a_function_with_the_wrong_arguments_is_named():
    with pytest.raises(TypeError, match="error_fun must be a function of the true values and the"):
        tune_control(error_fun=lambda predicted: 0)
    with pytest.raises(TypeError, match="predict_func must be a function of a model and new data"):
        tune(svm, "Species ~ .", iris, predict_func=lambda model: 0)


@pytest.mark.parametrize("column", ["Sepal.Length", "Species"])
def test_an_incomplete_validation_row_gives_no_warning_where_r_agrees(column):
    validation = iris.iloc[::5].copy()
    validation.loc[validation.index[2], column] = None
    set_seed(1)
    formula = "Species ~ Sepal.Length + Sepal.Width"
    control = tune_control(sampling="fix")
    tuned = tune(svm, formula, data=iris, validation_x=validation, tunecontrol=control)
    assert tuned.best_performance == pytest.approx(4 / 29)
