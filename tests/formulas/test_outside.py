"""Variables and functions from outside a formula's data, and terms of several columns."""

import os
import pickle
from math import log  # noqa: F401  A formula's log is R's all the same.
from shutil import which  # noqa: F401
from tempfile import mkdtemp  # noqa: F401

import numpy as np
import pandas as pd
import pytest

from oracle import recorded
from rstyle import (
    NA,
    Inf,
    NaN,
    as_formula,
    attach,
    attr,
    boxplot,
    c,
    colnames,
    data,
    detach,
    factor,
    matrix,
    plot,
    poly,
    predict,
    rlist,
    rpart,
    seq,
    svm,
    tune,
    with_,
)
from rstyle.formulas.frames import model_frame
from rstyle.formulas.schema import Schema

R = recorded(__file__, "outside")
cars = data("mtcars")
train, test = cars.iloc[:24], cars.iloc[24:]
cut_off, below, breaks = 3.1234567890123457, -2, [0, 100, 200, Inf]
settings = rlist(power=2, rates=c(**{"4": 0.1, "6": 0.7, "8": 0.2}))
mixing = matrix(c(1, 2, 3, -1), 2)
y, x, i = cars.r.mpg, cars.r.wt, seq(5, 32)


def half(x):
    return x / 2


def sign(x):
    return x - 100


def cases(kind):
    return [name.removeprefix(kind + " ") for name in R.names if name.startswith(kind + " ")]


def values(formula, data=None):
    return model_frame(formula, data).predictors[0].values.tolist()


@pytest.mark.parametrize("terms", cases("svm"))
def test_a_model_predicts_as_rs_does_and_the_same_after_saving(terms):
    fit, expected = svm(f"mpg ~ {terms}", train), R.value(f"svm {terms}")
    assert list(colnames(fit.SV)) == list(expected["names"])
    predicted = predict(fit, test).tolist()
    np.testing.assert_allclose(predicted, expected["predicted"], rtol=1e-10)
    assert predict(pickle.loads(pickle.dumps(fit)), test).tolist() == predicted


@pytest.mark.parametrize("formula", cases("alone"))
def test_data_may_be_absent(formula):
    assert str(rpart(formula, xval=0)).rstrip() == R.text(f"alone {formula}").rstrip()


@pytest.mark.parametrize("formula", cases("beside"))
def test_variables_beside_the_data(formula):
    assert str(rpart(formula, cars, xval=0)).rstrip() == R.text(f"beside {formula}").rstrip()


def test_pictures_need_no_data():
    ax = plot("y ~ x")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x", "y")
    assert boxplot("cars$mpg ~ cars$cyl").get_xlabel() == "cars$cyl"


def test_poly_is_rs():
    polynomials = poly(cars.r.disp, 6)
    np.testing.assert_allclose(polynomials, R.value("poly"), rtol=0, atol=1e-13)
    for name, expected in R.value("coefs").items():
        np.testing.assert_allclose(attr(polynomials, "coefs")[name], expected, rtol=1e-13)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(([1, 2, 2], 2), "distinct values"), (([1, 2, np.nan],), "missing"), (([1, 2], 0), "degree")],
)
def test_poly_refuses(arguments, message):
    with pytest.raises(ValueError, match=message):
        poly(*arguments)


def test_newdata_gives_the_variables_that_had_a_value_for_each_row():
    fit = rpart("y ~ I(x > cut.off)")
    np.testing.assert_allclose(predict(fit, {"x": [1, 5]}), R.value("newdata"), rtol=1e-15)


@pytest.mark.parametrize(
    "terms", ["x", "I(hp + x)", "cars$wt", "I(hp * cars[, 6])", "c(x[i], 1:4)", "rep(c(1, 2), 16)"]
)
def test_the_training_rows_never_stand_in_for_new_ones(terms):
    fit = rpart(f"mpg ~ {terms}", cars)
    for model in (fit, pickle.loads(pickle.dumps(fit))):
        with pytest.raises(ValueError, match=r"no column"):
            predict(model, cars.iloc[::-1])


def test_the_frame_that_a_formula_names_can_be_its_newdata():
    named = predict(rpart("cars$mpg ~ cars$wt"), cars)
    assert named.tolist() == predict(rpart("mpg ~ wt", cars), cars).tolist()


@pytest.mark.parametrize("name", ["T", "pi", "below", "rank"])
def test_nothing_stands_in_for_a_column(name):
    schema = model_frame(f"y ~ pmax(a, {name})", {"y": 0, "a": [1, 2], name: [3, 4]}).schema
    for each in (schema, Schema.from_state(schema.to_state())):
        with pytest.raises(ValueError, match=f"newdata has no column '{name}'"):
            each.encode({"a": [1, 2]})


def test_a_function_and_a_column_may_share_a_name():
    rows = {"y": 0, "rank": [5, 3], "half": [2, 4]}
    schema = model_frame("y ~ rank(rank) + setNames(half(half), NULL)", rows).schema
    for each in (schema, Schema.from_state(schema.to_state())):
        assert np.ravel(each.encode(rows)[0]).tolist() == [2, 1, 1, 2]


def test_a_constant_is_kept_with_the_model():
    rates = c(10, 20, 30, 40)
    groups = factor(c("u", "v"), levels=c("v", "u", "w"))  # noqa: F841
    schema = model_frame("y ~ rates[a] + groups[a]", {"y": 0, "a": [1, 2, 1]}).schema
    rates.rloc[2] = 0
    for each in (schema, Schema.from_state(schema.to_state())):
        assert np.ravel(each.encode({"a": 2, "rates": 5})[0]).tolist() == [20, 0]


def test_a_frame_and_undefined_numbers_are_saved_with_the_model():
    prices = pd.DataFrame({"size": ["s", "l"], "price": [3, 7]})  # noqa: F841
    gaps = c(NaN, NA)  # noqa: F841
    formula = "y ~ prices[a, 'price'] + is.nan(gaps[a])"
    schema = model_frame(formula, {"y": 0, "a": [1, 2, 1]}).schema
    reopened = Schema.from_state(schema.to_state())
    assert np.ravel(reopened.encode({"a": [2, 1]})[0]).tolist() == [7, 3, 0, 1]


def test_a_constant_may_stand_beside_a_part_of_the_frame():
    few = c(4, 6)  # noqa: F841
    named = predict(rpart("cars$mpg ~ I(cars$cyl %in% few)"), cars)
    assert named.tolist() == predict(rpart("mpg ~ I(cyl %in% few)", cars), cars).tolist()


@pytest.mark.parametrize(
    "term",
    [
        "day > '2020-01-01'",
        "'2020-01-03' <= day + 1",
        "day %in% c('2020-01-02')",
        "day > first",
        "as.character(day) == '2020-01-02'",
        "substr(day, 9, 10) == '02'",
    ],
)
def test_dates_are_compared_as_dates(term):
    days = pd.DataFrame({"y": 0, "day": pd.date_range("2020-01-01", periods=2)})
    first = days["day"].min()  # noqa: F841
    schema = model_frame(f"y ~ I({term})", days).schema
    for each in (schema, Schema.from_state(schema.to_state())):
        assert each.encode(days)[0][0].tolist() == [0, 1]


def test_a_pattern_for_dates_is_refused_and_not_ignored():
    days = pd.DataFrame({"y": 0, "day": pd.date_range("2020-01-01", periods=2)})
    with pytest.raises(TypeError, match="'%Y' is for dates"):
        model_frame("y ~ format(day, '%Y')", days)


def test_a_saved_model_needs_the_users_function_where_it_predicts():
    def fitted():
        def log(x):  # noqa: F811
            return x * 2

        return rpart("mpg ~ log(wt)", cars)

    fit = fitted()
    assert len(predict(fit, test)) == 8
    with pytest.raises(ValueError, match="no function 'log'"):
        predict(pickle.loads(pickle.dumps(fit)), test)


def test_locals_come_before_enclosing_functions_and_globals():
    below, table_ = 10, 20  # noqa: F841

    def inner(cut_off):
        return model_frame("y ~ I(a + cut.off + below + table)", {"y": 0, "a": [1, 2]})

    assert inner(100).predictors[0].values.tolist() == [131, 132]


def formula_with(below):
    return as_formula("y ~ I(a * below)")


def fitter_with(below):
    return lambda: model_frame("y ~ I(a * below)", {"y": 0, "a": [1, 2]})


def test_a_formula_remembers_where_it_was_made():
    formula = formula_with(3)
    assert values(formula, {"y": 0, "a": [1, 2]}) == [3, 6]
    assert values(pickle.loads(pickle.dumps(formula)), {"y": 0, "a": [1, 2]}) == [-2, -4]


def test_a_global_does_not_stand_in_for_a_variable_that_is_out_of_reach():
    with pytest.raises(ValueError, match="below is a variable of a function that has returned"):
        fitter_with(3)()


def test_a_formula_sees_attached_columns_and_those_of_with():
    hp = "hidden by the column"  # noqa: F841
    assert with_(cars, lambda: values(as_formula("mpg ~ hp"))) == cars["hp"].tolist()
    attach(data("iris"))
    try:
        assert values("Species ~ Sepal.Length")[:2] == [5.1, 4.9]
    finally:
        detach()


def test_tune_keeps_the_variables_of_its_call():
    heavy = 3  # noqa: F841
    tuned = tune(svm, "mpg ~ I(wt > heavy) + poly(hp, 2)", data=cars, ranges={"cost": [1, 2]})
    assert next(iter(colnames(tuned.best_model.SV))) == "I(wt > heavy)FALSE"


@pytest.mark.parametrize(
    "term",
    [
        "write.csv(cars, 'made')",
        "read.csv('made')",
        "cat('a', file = 'made')",
        "sapply('made', png)",
        "do.call('write.csv', list(cars, 'made'))",
        "sapply('made', 'png')",
        "options(digits = 3)",
        "runif(32)",
        "open('made', 'w')",
        "mkdtemp('', 'made', '.')",
        "sapply('made', mkdtemp)",
        "os$mkdir('made')",
        "tools$make('made')",
        "Reduce(sapply, c(list('made'), tools))",
        "Reduce(sapply, c(list('made'), `__builtins__`['open']))",
        "cars$to_csv('made')",
        "cars$`_target`$to_csv('made')",
    ],
)
def test_a_formula_has_no_side_effects(term, tmp_path, monkeypatch):
    tools = {"make": os.mkdir}  # noqa: F841
    monkeypatch.chdir(tmp_path)
    with pytest.raises(
        (ValueError, TypeError, NotImplementedError),
        match=r"no function|no column|not a function|must be",
    ):
        model_frame(f"mpg ~ I({term})", cars)
    assert not list(tmp_path.iterdir())


def test_a_long_sum_is_computed_kept_and_saved():
    data = pd.DataFrame({"y": [1, 2], "a": [1, 2]})
    schema = model_frame(f"y ~ I({' + '.join(['a', 'below'] * 1500)})", data).schema
    assert Schema.from_state(schema.to_state()).encode(data)[0][0].tolist() == [-1500, 0]
