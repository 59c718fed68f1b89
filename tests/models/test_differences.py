"""`DiffersFromRWarning` is given exactly where R prints another result."""

import warnings

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from oracle import recorded, run_r

D = r.data_frame(x=r.seq(1, 40), g=list("uvwu") * 10, y=r.factor(r.rep(r.c("a", "b"), each=20)))
F = D.astype({"g": "category"})
UNSEEN = F.assign(g=F.g[:20])
DATED = F.assign(day=pd.to_datetime(F.x, unit="D"), time=pd.to_datetime(F.x, unit="h"))
IRIS, MTCARS, AIR = map(r.data, ("iris", "mtcars", "airquality"))
CARS = MTCARS.astype({"am": "category", "cyl": "int"}).astype({"cyl": "category"})


def raw(model, newdata):
    return r.predict(model, newdata, type="raw")


CASES = {
    "text and laplace": lambda: r.naiveBayes("y ~ g", D, laplace=1).tables["g"],
    "a factor and laplace": lambda: r.naiveBayes("y ~ g", F, laplace=1).tables["g"],
    "text alone": lambda: r.naiveBayes("y ~ g", D).tables["g"],
    "a date": lambda: r.naiveBayes("y ~ day", DATED).tables["day"],
    "a function": lambda: raw(r.naiveBayes("y ~ log(x)", F), F[:2]),
    "numbers for labels": lambda: raw(r.naiveBayes("am ~ cyl", CARS), MTCARS[:3]),
    "an absent column": lambda: raw(r.naiveBayes("y ~ .", F[5:]), F.iloc[:2, 1:]),
    "an unused class": lambda: raw(r.naiveBayes("Species ~ .", IRIS[:100]), IRIS[:1]),
    "an unused class, as classes": lambda: r.predict(
        r.naiveBayes("Species ~ .", IRIS[:100]), IRIS[:1]
    ),
    "a factor never seen": lambda: raw(r.naiveBayes("y ~ .", UNSEEN), F[38:]),
    "a factor never seen, as classes": lambda: r.predict(r.naiveBayes("y ~ .", UNSEEN), F[38:]),
    "a missing predictor": lambda: r.predict(r.svm("Temp ~ .", AIR), AIR[3:7]),
    "a missing value elsewhere": lambda: r.predict(r.svm("Temp ~ Wind", AIR), AIR[3:7]),
    "an excluded predictor": lambda: r.predict(
        r.svm("Temp ~ .", AIR), AIR[3:7], na_action=r.na_exclude
    ),
    "an excluded value elsewhere": lambda: r.predict(
        r.svm("Temp ~ Wind", AIR), AIR[3:7], na_action=r.na_exclude
    ),
    "x in another order": lambda: r.predict(
        r.svm(IRIS.iloc[:, :4], IRIS.Species), IRIS.iloc[[50], 3::-1]
    ),
    "data in another order": lambda: r.predict(r.svm("Species ~ .", IRIS), IRIS.iloc[[50], 3::-1]),
    "type in svm": lambda: raw(r.svm("y ~ x", F, probability=True), F[:1]),
    "decisions without newdata": lambda: r.predict(r.svm("y ~ x", F[18:22]), decision_values=True),
    "a space in a name": lambda: r.svm("y ~ .", F.rename(columns={"g": "g h"})).scaled,
    "coef of a factor": lambda: r.names(r.coef(r.svm("y ~ .", F, kernel="linear"))),
    "priors out of order": lambda: r.rpart("y ~ x", F, parms={"prior": r.c(b=0.8, a=0.2)}),
    "priors in order": lambda: r.rpart("y ~ x", F, parms={"prior": r.c(a=0.8, b=0.2)}),
    "costs out of order": lambda: r.rpart("mpg ~ wt + hp", MTCARS, cost=r.c(hp=1, wt=100)),
    "entropy": lambda: r.rpart("Species ~ .", IRIS, parms={"split": "entropy"}).variable_importance,
    "a tree of dates": lambda: r.rpart("y ~ day", DATED),
    "a tree of times": lambda: r.rpart("y ~ time", DATED),
    "gaps in folds": lambda: r.rpart("mpg ~ wt", MTCARS, xval=[1, 3] * 16).cptable,
    "xpred at a cp": lambda: r.head(
        r.xpred_rpart(r.rpart("mpg ~ wt", MTCARS), cp=r.c(0.3, 0.05)), 2
    ),
    "tune svm, Ozone ~ .": lambda: r.tune(r.svm, "Ozone ~ .", data=AIR),
    "tune svm, Temp ~ Wind": lambda: r.tune(r.svm, "Temp ~ Wind", data=AIR),
    "tune rpart, Ozone ~ .": lambda: r.tune(r.rpart, "Ozone ~ .", data=AIR),
    "tune rpart, Temp ~ Wind": lambda: r.tune(r.rpart, "Temp ~ Wind", data=AIR),
}


@pytest.mark.parametrize("name", CASES)
def test_the_warning_is_given_if_and_only_if_the_printout_differs(name):
    r.set_seed(1)
    with warnings.catch_warnings(record=True, action="always") as given:
        printed = r.r_text(CASES[name]()) + "\n"
    differs = printed != recorded(__file__, "differences").text(name)
    assert any(each.category is r.DiffersFromRWarning for each in given) == differs


@pytest.mark.parametrize("function", [r.rpart, r.svm])
@pytest.mark.parametrize(
    ("codes", "words"), [((0, 1), "0 and 1"), ((0, 1, 2), "0, 1 and 2"), ((-1, 1), "-1 and 1")]
)
def test_a_response_of_class_codes_gets_advice(function, codes, words):
    with pytest.warns(UserWarning, match=f"holds only {words}, .* To classify"):
        function("y ~ x", D.assign(y=np.resize(codes, 40)))


@pytest.mark.parametrize("function", [r.rpart, r.svm])
@pytest.mark.parametrize("response", [[1, 2, 3, 4, 5], [3, 4, 5] * 2, [0, 0.5, 1] * 2])
def test_other_numbers_get_no_advice(function, response):
    with warnings.catch_warnings(action="error"):
        assert function("y ~ x", D[: len(response)].assign(y=response)).classes is None


@pytest.mark.live_r
def test_naive_bayes_gives_rs_classes_of_soybean(tmp_path):
    path = tmp_path / "soybean.rds"
    run_r(
        'data(Soybean, package = "mlbench"); d <- Soybean; '
        "d$expected <- predict(e1071::naiveBayes(Class ~ ., d), d); "
        f'saveRDS(d, "{path.as_posix()}")'
    )
    soybean = r.readRDS(path)
    with pytest.warns(UserWarning, match="had no value"):
        predicted = r.predict(r.naiveBayes("Class ~ . - expected", soybean), soybean)
    assert predicted.tolist() == soybean.expected.tolist()
