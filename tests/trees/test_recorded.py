"""R's recorded answers, so that these tests need no R."""

from types import SimpleNamespace

import numpy as np
import pytest

from oracle import recorded
from rstyle import (
    c,
    data,
    head,
    labels,
    matrix,
    na_omit,
    path_rpart,
    predict,
    printcp,
    prune,
    r_text,
    rep,
    residuals,
    rpart,
    rpart_control,
    rpartXse,
    rt_prune,
    runif,
    seq,
    set_seed,
    snip_rpart,
    summary,
    unlist,
    xpred_rpart,
)
from tests.models.examples import differs_from_r
from tests.trees.comparing import assert_same_tree

FITS = {
    "iris": ("Species ~ .", "iris", {"cp": 0, "minsplit": 6}),
    "information": (
        "Kyphosis ~ .",
        "kyphosis",
        {"parms": {"split": "information", "prior": c(0.65, 0.35)}},
    ),
    "loss": ("Kyphosis ~ .", "kyphosis", {"parms": {"loss": matrix(c(0, 4, 1, 0), 2)}, "xval": 0}),
    "factors": ("Mileage ~ .", "cu.summary", {"minsplit": 8}),
    "subsets of levels": ("Type ~ .", "cu.summary", {"maxsurrogate": 2, "maxcompete": 1}),
    "missing": (
        "Ozone ~ .",
        "airquality",
        {"weights": 1 + data("airquality")["Day"] / 7, "cost": [1, 2, 1, 0.5, 1]},
    ),
    "style": (
        "Reliability ~ .",
        "car.test.frame",
        {"method": "class", "surrogatestyle": 1, "xval": rep(seq(1, 4), 15)},
    ),
    "votes": ("Class ~ .", "HouseVotes84", {"cp": 0.002}),
    "glass": ("Type ~ .", "Glass", {"maxdepth": 3}),
    "stump": ("mpg ~ wt + log(hp)", "mtcars", {"cp": 0.9}),
    "negative cp": ("mpg ~ .", "mtcars", {"cp": -1, "minsplit": 10}),
}
CALLS = recorded(__file__, "calls")


@pytest.mark.parametrize("name", FITS)
def test_fit(name):
    formula, dataset, arguments = FITS[name]
    frame = data(dataset)
    set_seed(1)
    fit = rpart(formula, frame, **arguments)
    assert_same_tree(fit, frame.iloc[:20], recorded(__file__, "fits").value(name))


@pytest.fixture(scope="module")
def trees():
    kyphosis, airquality, iris = data("kyphosis"), data("airquality"), data("iris")
    set_seed(1)
    spine = rpart(
        "Kyphosis ~ Age + Number + Start",
        method="class",
        data=kyphosis,
        control=rpart_control(minsplit=15, cp=0.001),
    )
    # R's name for the data is none that Python allows.
    cars = rpart("Mileage ~ .", data("cu.summary"))
    cars = cars.called("rpart(formula = Mileage ~ ., data = cu.summary)")
    gaps = rpart(
        "Ozone ~ .",
        airquality,
        na_action="na.exclude",
        subset=seq(1, 60),
        xval=0,
        model=True,
        x=True,
    )
    heavy = rpart("Species ~ .", iris, weights=rep(100000.5, 150), xval=0)
    return SimpleNamespace(spine=spine, cars=cars, gaps=gaps, heavy=heavy, lone=prune(cars, 1))


PRINTING = {
    "printcp": lambda t: printcp(t.spine),
    "printcp digits": lambda t: printcp(t.cars, digits=2),
    "printcp root": lambda t: printcp(t.lone),
    "path": lambda t: path_rpart(t.cars, c(1, 9)),
}
VALUES = {
    "summary cp": lambda t: summary(t.spine, cp=0.1),
    "summary digits": lambda t: summary(t.cars, digits=3),
    "summary many digits": lambda t: summary(t.cars, cp=0.2, digits=10),
    "summary weights": lambda t: summary(t.heavy),
    "summary root": lambda t: summary(t.lone),
    "subset": lambda t: t.gaps,
    "frame": lambda t: t.cars.frame,
    "splits": lambda t: t.cars.splits,
    "csplit": lambda t: t.cars.csplit,
    "cptable": lambda t: t.cars.cptable,
    "where": lambda t: head(t.cars.where),
    "importance": lambda t: t.cars.variable_importance,
    "control": lambda t: unlist(t.spine.control),
    "prior": lambda t: t.spine.parms["prior"],
    "ordered": lambda t: t.cars.ordered,
    "y": lambda t: head(t.cars.y),
    "x": lambda t: head(t.gaps.x),
    "model": lambda t: head(t.gaps.model),
    "predict": lambda t: head(predict(t.spine)),
    "predict class": lambda t: head(predict(t.spine, data("kyphosis"), type="class")),
    "predict vector": lambda t: head(predict(t.spine, type="vector")),
    "predict matrix": lambda t: head(predict(t.spine, type="matrix")),
    "predict anova": lambda t: head(predict(t.cars, data("cu.summary"))),
    "predict anova matrix": lambda t: head(predict(t.cars, type="matrix")),
    "predict excluded": lambda t: head(predict(t.gaps)),
    "predict omitted": lambda t: head(predict(t.gaps, data("airquality"), na_action=na_omit)),
    "residuals": lambda t: head(residuals(t.spine), 12),
    "residuals pearson": lambda t: head(residuals(t.spine, "pearson")),
    "residuals anova": lambda t: head(residuals(t.cars)),
    "residuals excluded": lambda t: head(residuals(t.gaps)),
    "pruned where": lambda t: head(prune(t.spine, 0.05).where),
    "pruned prob": lambda t: head(predict(prune(t.spine, 0.05))),
    "pruned class": lambda t: head(predict(prune(t.spine, 0.05), type="class")),
    "pruned vector": lambda t: head(predict(prune(t.spine, 0.05), type="vector")),
    "pruned matrix": lambda t: head(predict(prune(t.spine, 0.05), type="matrix")),
    "pruned newdata": lambda t: head(predict(prune(t.spine, 0.05), data("kyphosis"))),
    "root newdata": lambda t: head(predict(t.lone, data("cu.summary"))),
    "root newdata prob": lambda t: head(predict(prune(t.spine, 1), data("kyphosis"))),
    "pruned residuals": lambda t: head(residuals(t.lone)),
    "labels": lambda t: labels(t.cars),
    "labels pretty": lambda t: labels(t.cars, digits=7, pretty=True),
    "labels number": lambda t: labels(t.cars, pretty=1),
    "labels apart": lambda t: labels(t.cars, minlength=0, collapse=False),
    "path letters": lambda t: path_rpart(t.cars, 9, pretty=None, print_it=False),
    "snip": lambda t: summary(snip_rpart(t.cars, c(2, 4))),
    "snip splits": lambda t: snip_rpart(t.cars, 4).splits,
    "rt.prune": lambda t: rt_prune(t.cars, se=0).cptable,
}
TEXTS = {
    "print digits": lambda t: r_text(t.cars, digits=3),
    "print many digits": lambda t: r_text(t.heavy, digits=10),
    "print options": lambda t: t.cars.to_text(minlength=2, spaces=4, cp=0.02),
    "print nsmall": lambda t: t.spine.to_text(digits=2, nsmall=4),
}


@pytest.mark.parametrize("name", PRINTING)
def test_function_that_prints(name, trees, capsys):
    PRINTING[name](trees)
    assert capsys.readouterr().out == CALLS.text(name)


@pytest.mark.parametrize("name", VALUES)
def test_value(name, trees):
    assert r_text(VALUES[name](trees)) + "\n" == CALLS.text(name)


@pytest.mark.parametrize("name", TEXTS)
def test_options_of_print(name, trees):
    assert TEXTS[name](trees) + "\n" == CALLS.text(name)


@differs_from_r
def test_cross_validations_follow_the_stream(trees):
    def check(name, value):
        assert r_text(value) + "\n" == CALLS.text(name)

    set_seed(2)
    check("xse", rpartXse("Type ~ .", data("Glass"), se=0.5))
    weights = rep(seq(1, 3), 20)
    fit = rpart("Mileage ~ Weight + Type", data("car.test.frame"), weights)
    check("xpred anova", head(xpred_rpart(fit, xval=5)))
    chosen = xpred_rpart(fit, cp=c(0.3, 0.05, 0.01))
    np.testing.assert_array_equal(chosen, CALLS.value("xpred cp"))
    check("next draw", runif(1))
