"""What is printed of models, their fields and their predictions, against R's text."""

import dataclasses

import pytest

from oracle import recorded
from rstyle import (
    c,
    coef,
    data,
    data_frame,
    fitted,
    head,
    predict,
    residuals,
    seq,
    set_seed,
    summary,
    svm,
    t,
)
from rstyle.display import r_text
from rstyle.models.support_vectors.settings import KERNELS, ONE_CLASSIFICATION, REGRESSIONS, TYPES

R = recorded(__file__, "printouts")
iris, mtcars, airquality = data("iris"), data("mtcars"), data("airquality")
x, y = iris.iloc[:, :4], iris.Species


def assert_prints(value, name):
    assert r_text(value) + "\n" == R.text(name)


@pytest.fixture(scope="module")
def fit():
    set_seed(1)
    return svm("Species ~ .", iris, probability=True)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("type_", TYPES)
def test_summary(type_, kernel):
    response = iris["Petal.Width"] if type_ in REGRESSIONS else y
    extras = kernel == "sigmoid"
    arguments = {"cross": 3 * extras, "probability": extras and type_ != ONE_CLASSIFICATION}
    set_seed(1)
    model = svm(x, response, type=type_, kernel=kernel, degree=2.5, cost=10 / 3, **arguments)
    assert_prints(summary(dataclasses.replace(model, call="call")), f"summary {type_} {kernel}")


def test_calls():
    models = {
        "formula": svm("Species ~ .", iris),
        "named": svm("Species ~ .", data=iris, scale=False, kernel="poly", cost=1e5),
        "default": svm(x, y, cost=2, scale=False),
        "unused level": summary(svm("Species ~ .", iris.rloc[51:150,])),
    }
    for name, model in models.items():
        assert_prints(model, name)


def test_without_source_only_the_call_is_left_out():
    (model,) = map(svm, ["Species ~ ."], [iris])
    assert str(model) + "\n" == R.text("formula").split("iris)\n\n")[1]


@pytest.mark.parametrize(
    "field",
    [
        "index",
        "rho",
        "nSV",
        "labels",
        "levels",
        "scaled",
        "probA",
        "tot.nSV",
        "type",
        "kernel",
        "gamma",
        "nclasses",
        "x.scale",
        "y.scale",
        "residuals",
    ],
)
def test_fields(fit, field):
    value = getattr(fit, field.replace(".", "_"))
    if field in ("tot.nSV", "nclasses"):
        assert isinstance(value, int)
    assert_prints(value, field)


@pytest.mark.parametrize("field", ["SV", "coefs", "decision.values", "fitted"])
def test_long_fields(fit, field):
    assert_prints(head(getattr(fit, field.replace(".", "_"))), field)


def test_predicted_classes(fit):
    rows = iris.rloc[c(1, 51, 120),]
    assert_prints(predict(fit, rows), "classes")
    assert_prints(predict(fit, rows, decision_values=True, probability=True), "attributes")


def test_linear_regression():
    line = svm("mpg ~ wt + log(hp)", mtcars, kernel="linear")
    assert_prints(coef(line), "coef")
    assert_prints(predict(line, mtcars.rloc[1:3,], decision_values=True), "numbers")
    assert_prints(head(residuals(line)), "regression residuals")
    assert_prints(line.y_scale, "regression y.scale")
    assert_prints(t(line.coefs) @ line.SV, "weights")


OTHER_INPUTS = {
    "one class": lambda: predict(svm(x, nu=0.3), x.rloc[1:6,]),
    "matrix": lambda: head(svm(x.to_numpy(), y).SV, 2),
    "vector": lambda: predict(svm(c(mtcars.wt), mtcars.mpg), c(2, 3)),
    "logical x": lambda: head(svm(data_frame(a=x.iloc[:, 0], b=x.iloc[:, 1] > 3), y).SV, 2),
    "scale by column": lambda: svm("Sepal.Length ~ .", iris, scale=[True, False]).scaled,
    "subset": lambda: head(svm("Species ~ .", iris, subset=-seq(1, 20)).SV, 2),
    "subset of x": lambda: svm(x, y, subset=-seq(1, 20)).rho,
    "integer classes": lambda: head(fitted(svm("am ~ wt", mtcars, type="C")), 4),
    "omitted fitted": lambda: head(fitted(svm("Ozone ~ Wind + Temp", airquality))),
    "ordered factors": lambda: summary(svm("Class ~ . - Id", data("BreastCancer"))).nSV,
}


@pytest.mark.parametrize("name", OTHER_INPUTS)
def test_other_inputs(name):
    assert_prints(OTHER_INPUTS[name](), name)


def test_a_fold_that_trains_on_one_class_predicts_it():
    set_seed(1)
    assert_prints(svm("Species ~ .", iris.rloc[1:51,], cross=3).accuracies, "fold of one class")


def test_excluded_rows_come_back():
    model = svm("Ozone ~ Wind + Temp", airquality, na_action="na_exclude")
    assert_prints(head(fitted(model)), "excluded fitted")
    assert_prints(head(residuals(model)), "excluded residuals")
