"""Each mistake gets an error that names it."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    data,
    fitted,
    labels,
    na_fail,
    na_pass,
    path_rpart,
    predict,
    printcp,
    prune,
    residuals,
    rpart,
    rpart_control,
    rpartXse,
    rt_prune,
    snip_rpart,
    summary,
    xpred_rpart,
)

KYPHOSIS = data("kyphosis")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"min_split": 5}, "did you mean 'minsplit'"),
        ({"control": {"max_depth": 5}}, "did you mean 'maxdepth'"),
        ({"control": 0.01}, "control must come from rpart_control"),
        ({"minsplit": -1}, "minsplit must be at least 0"),
        ({"minbucket": "7"}, "minbucket must be one number"),
        ({"cp": np.nan}, "cp must be a finite number"),
        ({"cp": [0.1, 0.2]}, "cp must be one number"),
        ({"maxdepth": 31}, "maxdepth must be at least 1 and at most 30"),
        ({"maxcompete": -1}, "maxcompete must be at least 0"),
        ({"maxsurrogate": -1}, "maxsurrogate must be at least 0"),
        ({"usesurrogate": 3}, "usesurrogate must be at least 0 and at most 2"),
        ({"surrogatestyle": 2}, "surrogatestyle must be"),
        ({"xval": -1}, "xval must be at least 0"),
        ({"xval": [1, 2, 3]}, "for each of the 81 rows, not 3"),
        ({"xval": [0, 1, 2] * 27}, "whole numbers from 1"),
        ({"xval": ["a", "b", "c"] * 27}, "whole numbers from 1"),
        ({"xval": [1] + [2] * 80, "weights": [1] + [0] * 80}, "fold 1 holds every row"),
        (
            {"weights": [-1] + [1] * 80},
            "weights must be finite and not negative, not -1.0 in row 1",
        ),
        ({"weights": [np.nan] + [1] * 80}, "weights must be finite"),
        ({"weights": [0] * 81}, "weights are all 0"),
        ({"weights": [1, 2]}, "weights has 2 values"),
        ({"cost": [1, 2]}, "cost must have a value for each of the 3 predictors"),
        ({"cost": [1, 0, 1]}, "cost must hold positive numbers"),
        ({"cost": {"Age": 1, "Number": 1, "Stat": 1}}, "cost's names"),
        ({"method": "poisson"}, 'method="poisson" is not supported'),
        ({"method": "exp"}, 'method="exp" is not supported'),
        ({"method": "gini"}, "method must be one of"),
        ({"parms": "gini"}, "parms must be a dict"),
        ({"parms": {"priors": [0.5, 0.5]}}, "did you mean 'prior'"),
        ({"parms": {"split": "chi"}}, "split must be one of"),
        (
            {"parms": {"prior": [0.2, 0.3, 0.5]}},
            "prior must have a value for each of the 2 classes",
        ),
        ({"parms": {"prior": [0.5, 0.6]}}, "prior must be at least 0 and sum to 1"),
        ({"parms": {"prior": [-1, 2]}}, "prior must be at least 0"),
        ({"parms": {"prior": {"absent": 0.5, "there": 0.5}}}, "prior's names"),
        ({"parms": {"loss": np.ones((3, 3))}}, "loss must be a 2 x 2 matrix"),
        ({"parms": {"loss": [[0, 1], [1]]}}, "loss must"),
        ({"parms": {"loss": [1, 1, 1, 0]}}, "zeros on its diagonal"),
        ({"parms": {"loss": [0, -1, 1, 0]}}, "none of them negative"),
        ({"parms": {"loss": [0, 0, 1, 0]}}, "mistaking 'present' must cost something"),
        ({"model": "yes"}, "model must be True or False"),
    ],
)
def test_bad_argument(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rpart("Kyphosis ~ .", KYPHOSIS, **arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rpart("Kyphosis ~ Age * Start", KYPHOSIS), "no interaction such as Age:Start"),
        (lambda: rpart("Kyphosis ~ .", KYPHOSIS.iloc[:0]), "no rows"),
        (lambda: rpart("Age ~ .", KYPHOSIS.assign(Age=np.inf)), "'Age' is infinite"),
        (lambda: rpart("Ozone ~ .", data("airquality"), na_action=na_pass), "'Ozone' has missing"),
        (lambda: rpart("Wind ~ .", data("airquality"), na_action=na_fail), "na_fail refuses"),
        (lambda: rpartXse("Kyphosis ~ .", KYPHOSIS, se=-1), "se must be at least 0"),
        (lambda: rpartXse("Kyphosis ~ .", KYPHOSIS, max_depth=2), "did you mean 'maxdepth'"),
        (lambda: rpart_control(min_bucket=2), "did you mean 'minbucket'"),
    ],
)
def test_bad_call(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: predict(fit, data=KYPHOSIS), "did you mean 'newdata'"),
        (lambda fit: predict(fit, KYPHOSIS, type="response"), "type must be one of"),
        (lambda fit: predict(fit, KYPHOSIS, type="class"), "this is a regression tree"),
        (lambda fit: predict(fit, KYPHOSIS.drop(columns="Number")), "no column 'Number'"),
        (lambda fit: predict(fit, KYPHOSIS.assign(Start="1")), "'Start' of newdata holds text"),
        (lambda fit: predict(fit, KYPHOSIS.assign(Kyphosis="new")), "'Kyphosis' .* not seen"),
        (lambda fit: residuals(fit, "working"), "type must be one of"),
        (lambda fit: residuals(pickle.loads(pickle.dumps(fit))), "y=False"),
        (fitted, r"predict\(model\)"),
        (lambda fit: prune(fit, None), "cp must be one number"),
        (lambda fit: summary(fit, digits=0), "digits must be"),
        (lambda fit: fit.to_text(spaces=-1), "spaces must be"),
        (lambda fit: xpred_rpart(fit, xval=1), "at least 2 folds"),
        (lambda fit: xpred_rpart(fit, cp=[]), "cp must hold at least one number"),
    ],
)
def test_bad_use_of_a_tree(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(rpart("Age ~ .", KYPHOSIS, y=False))


@pytest.mark.parametrize("function", [labels, printcp, rt_prune, xpred_rpart])
def test_something_else_for_a_tree(function):
    with pytest.raises(TypeError, match=rf"{function.__name__}\(\) needs a tree"):
        function(KYPHOSIS)


def test_unknown_nodes_get_a_warning():
    fit = rpart("Kyphosis ~ .", KYPHOSIS)
    with pytest.warns(UserWarning, match="no node 77"):
        assert list(snip_rpart(fit, [2, 77]).frame.index) == [1, 2, 3]
    with pytest.warns(UserWarning, match="no node 77"):
        assert path_rpart(fit, [77, 3], print_it=False).keys() == ["3"]


def test_too_many_levels_to_try_every_subset():
    frame = pd.DataFrame({"zip code": [f"z{n % 32}" for n in range(99)], "y": list("abc") * 33})
    with pytest.raises(ValueError, match=r"'zip code' has 32 levels.*\. - `zip code`"):
        rpart("y ~ .", frame)
    assert rpart("y ~ .", frame[frame["y"] != "c"]).method == "class"
    few_in_use = frame.astype("category").iloc[:12]
    assert rpart("y ~ .", few_in_use).method == "class"


def test_too_many_classes():
    frame = pd.DataFrame({"x": range(2001), "price": np.arange(2001) / 7})
    with pytest.raises(ValueError, match="'price' has 2,001 classes"):
        rpart("price ~ x", frame, method="class")
