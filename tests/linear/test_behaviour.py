"""What lm and glm promise beyond every model's contract: refitting, warnings and clear errors."""

import gc
import pickle
import warnings
import weakref

import numpy as np
import pytest

import rstyle as r
from rstyle.runtime.warnings import RWarning
from tests.models.test_contract import PLAIN, STORED

CARS = r.data("mtcars")
FITS = {
    "lm": lambda data: r.lm("count ~ .", data),
    "glm": lambda data: r.glm("flag ~ .", r.binomial, data),
}
each_model = pytest.mark.parametrize("fit", FITS.values(), ids=FITS)


@pytest.mark.parametrize("storage", STORED)
def test_a_logical_response_and_the_measures_of_rows_take_any_storage(storage):
    model, plain = FITS["glm"](STORED[storage]), FITS["glm"](PLAIN)
    assert str(r.summary(model)) == str(r.summary(plain))
    assert len(r.hatvalues(model)) == len(model.model) == len(r.model_matrix(model))


@each_model
def test_a_model_does_not_follow_later_changes_to_its_data(fit):
    data = PLAIN.dropna().copy(deep=True)
    model, twin = fit(data), fit(data.copy(deep=True))
    data.loc[:, ["number", "count"]] = 0
    assert str(r.drop1(model)) == str(r.drop1(twin))
    with pytest.raises(ValueError, match="the data has changed"):
        r.step(model)


@each_model
def test_newdata_without_rows_gives_no_predictions(fit):
    assert len(r.predict(fit(PLAIN), PLAIN.iloc[:0], se_fit=True).r.se_fit) == 0


def test_tune_judges_a_linear_model_by_its_squared_errors():
    control = r.tune_control(cross=len(CARS))
    tuned = r.tune(r.lm, "mpg ~ wt", data=CARS, tunecontrol=control)
    left_out = r.rstandard(r.lm("mpg ~ wt", CARS), type="predictive")
    assert tuned.best_performance == pytest.approx(np.mean(left_out.to_numpy() ** 2))


def test_a_model_keeps_no_other_variable_of_its_function_alive():
    def fit_and_watch():
        other, power = CARS.copy(), 2  # noqa: F841
        return r.lm("mpg ~ I(wt^power) + drat", CARS), weakref.ref(other)

    gc.disable()
    try:
        model, watched = fit_and_watch()
        assert watched() is None
    finally:
        gc.enable()
    assert r.names(r.coef(r.update(model, "~ . - drat"))).tolist()[1:] == ["I(wt^power)"]


def test_update_does_not_run_a_python_call_again():
    model = r.lm("mpg ~ wt + hp", CARS.sample(20))
    assert r.fitted(r.update(model, ". ~ wt")).index.equals(r.fitted(model).index)


def test_step_keeps_to_the_models_own_rows():
    models = []
    for part in (CARS[:16], CARS[16:]):
        models.append(r.lm("mpg ~ wt + drat + gear", part))
    with pytest.warns(r.DiffersFromRWarning, match="own rows"):
        chosen = r.step(models[0], trace=0)
    assert r.fitted(chosen).index.equals(CARS.index[:16])


def test_update_uses_the_data_of_the_function_that_fitted_the_model():
    def fit(rows):
        return r.lm("mpg ~ wt + hp", rows)

    model, rows = fit(CARS[:16]), CARS  # noqa: F841
    with pytest.warns(r.DiffersFromRWarning, match="rows is the variable"):
        assert r.nobs(r.update(model, ". ~ wt")) == 16


def test_update_keeps_the_formula_that_a_variable_once_held():
    formula = "mpg ~ wt"
    model, formula = r.lm(formula, CARS), "mpg ~ hp"
    with pytest.warns(r.DiffersFromRWarning, match="keeps its formula"):
        assert str(r.as_formula(r.update(model, data=CARS[:16]))) == "mpg ~ wt"


def test_update_takes_no_variable_for_another_of_a_like_name():
    CARS_ = CARS[:9]  # noqa: F841
    assert r.nobs(r.update(r.lm("mpg ~ wt + hp", CARS), ". ~ wt")) == 32


def test_update_keeps_a_condition_whole():
    with pytest.warns(r.DiffersFromRWarning, match="parentheses"):
        assert str(r.update("y ~ a + (b > 1)", ". ~ . + c")) == "y ~ a + (b > 1) + c"


def test_dropping_the_last_term_keeps_the_offset():
    with pytest.warns(r.DiffersFromRWarning, match="offset"):
        table = r.drop1(r.lm("mpg ~ wt + offset(qsec) - 1", CARS))
    assert table["RSS"]["wt"] == pytest.approx(((CARS.mpg - CARS.qsec) ** 2).sum())


def test_a_model_without_coefficients_is_treated_as_any_other():
    model, misses = r.lm("mpg ~ offset(wt) - 1", CARS), (CARS.mpg - CARS.wt).to_numpy()
    with pytest.warns(r.DiffersFromRWarning, match="each training row"):
        assert len(r.predict(model, CARS[:2], se_fit=True).r.se_fit) == 2
    with pytest.warns(r.DiffersFromRWarning, match="leave each row out"):
        first = r.rstudent(model).iloc[0]
    assert first == pytest.approx(misses[0] / np.sqrt(np.mean(misses[1:] ** 2)))


def test_profiles_of_separated_classes_are_flagged():
    with warnings.catch_warnings(action="ignore", category=RWarning):
        model = r.glm("am ~ factor(gear) + wt", r.binomial, CARS)
        with pytest.warns(r.DiffersFromRWarning, match="profile"):
            r.confint(model, "factor(gear)5")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.glm("am ~ wt", r.binomial, CARS, maxit=2), "did not converge"),
        (lambda: r.glm("am ~ wt + qsec", r.binomial, CARS, maxit=99), "numerically 0 or 1"),
        (lambda: r.glm("I(mpg / 40) ~ wt", r.binomial, CARS), "non-integer #successes"),
        (lambda: r.glm("mpg ~ wt", r.poisson, CARS), "non-integer x"),
        (lambda: r.glm("factor(gear) ~ wt", r.binomial, CARS), "3 classes"),
        (lambda: r.summary(r.lm("I(2 * wt) ~ wt", CARS)), "essentially perfect fit"),
    ],
)
def test_warns(call, message):
    with pytest.warns(UserWarning, match=message):
        call()


def line():
    return r.lm("mpg ~ wt + factor(cyl)", CARS)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: r.lm("mpg ~ wtt", CARS), "did you mean 'wt'"),
        (lambda: r.lm("mpg ~ wt", CARS, weigths=CARS.hp), "did you mean 'weights'"),
        (lambda: r.lm("~ wt", CARS), "needs a response"),
        (lambda: r.lm("mpg ~ wt", CARS[:0]), "no rows"),
        (lambda: r.lm("factor(am) ~ wt", CARS), "use glm"),
        (lambda: r.lm("cbind(mpg, hp) ~ wt", CARS), "one column"),
        (lambda: r.lm("mpg ~ log(am)", CARS), r"'log\(am\)' is infinite or missing in row Hornet"),
        (lambda: r.lm("log(am) ~ wt", CARS), "infinite"),
        (lambda: r.lm("Ozone ~ Wind", r.data("airquality"), na_action=r.na_pass), "missing"),
        (lambda: r.lm("mpg ~ wt", CARS, weights=-CARS.hp), "must not be negative"),
        (lambda: r.lm("mpg ~ factor(am)", CARS[:3]), "2 or more levels"),
        (lambda: r.lm("mpg ~ wt + I(-wt)", CARS, singular_ok=False), "singular fit"),
        (lambda: r.lm("mpg ~ wt", CARS, contrasts={"wt": "contr.sum"}), "only to factors"),
        (lambda: r.glm("am ~ wt", CARS), "family must be"),
        (lambda: r.glm("am ~ wt", "binomal", CARS), "family must be"),
        (lambda: r.glm("mpg ~ wt", r.binomial, CARS), "0 <= y <= 1"),
        (lambda: r.glm("-carb ~ wt", r.poisson, CARS), "negative values"),
        (lambda: r.glm("am ~ wt", r.binomial("log"), CARS), "supply starting values"),
        (lambda: r.glm("am ~ wt", r.binomial, CARS, start=[1]), "each of the 2 coefficients"),
        (lambda: r.binomial("logistic"), "link must be"),
        (lambda: r.rpart("mpg ~ wt + offset(hp)", CARS), "only lm and glm"),
        (lambda: r.predict(line(), CARS.assign(cyl=5)), "has not seen"),
        (lambda: r.predict(line(), CARS[["cyl"]]), "no column 'wt'"),
        (lambda: r.predict(line(), CARS, type="class"), "type must"),
        (lambda: r.predict(line(), CARS, intervall="confidence"), "did you mean 'interval'"),
        (lambda: r.predict(r.lm("mpg ~ wt", CARS, offset=CARS.hp), CARS), "put offset"),
        (lambda: r.anova(line(), r.lm("mpg ~ wt", CARS[1:])), "same size"),
        (lambda: r.anova(line(), r.lm("hp ~ wt", CARS)), "same response"),
        (lambda: r.step(r.glm("carb ~ wt", r.quasipoisson, CARS)), "not defined"),
        (lambda: r.step(line(), "~ hp"), "which the upper scope lacks"),
        (lambda: r.step(r.lm("Day ~ Ozone", r.data("airquality")), trace=0), "rows in use"),
        (lambda: r.update(pickle.loads(pickle.dumps(line())), "~ wt"), "saved model"),
        (lambda: r.vcov(CARS), "needs a model from lm or glm"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=message):
        mistake()
