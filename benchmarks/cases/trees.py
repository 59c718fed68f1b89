"""Trees: growing, cross-validating, predicting and printing."""

import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Call, Case, Group
from benchmarks.inputs import realistic_frame, shaped_frame
from rstyle import data, predict, printcp, prune, rpart, rpartXse, summary, xpred_rpart

ROWS = 100_000
BARE = {"cp": 0, "xval": 0, "maxcompete": 0, "maxsurrogate": 0}
BARE_IN_R = "cp = 0, xval = 0, maxcompete = 0, maxsurrogate = 0"
SETUP = "library(rpart)\n"


def groups() -> Iterator[Group]:
    yield _classroom("iris", "Species")
    yield _classroom("mtcars", "mpg")
    yield _classroom("HouseVotes84", "Class")
    yield _large(classes=3)
    yield _large(classes=0)
    yield from _variations()
    yield from _shapes()
    yield _printing()


def _classroom(name: str, response: str) -> Group:
    d, formula = data(name), f"{response} ~ ."
    fit = rpart(formula, d)
    cases = [
        Case("rpart", lambda: rpart(formula, d), f"rpart({formula}, d)"),
        Case("rpartXse", lambda: rpartXse(formula, d), f"rpartXse({formula}, d)"),
        Case("predict(tree)", lambda: predict(fit, d), "predict(fit, d)"),
        Case("print(tree)", lambda: print(fit), "print(fit)"),
        Case("summary(tree)", lambda: print(summary(fit)), "summary(fit)"),
        Case("printcp", lambda: printcp(fit), "printcp(fit)"),
        Case("prune", lambda: prune(fit, 0.45), "prune(fit, 0.45)"),
        # R's xpred.rpart corrupts its own memory, and crashes when it is called over and over.
        Case("xpred_rpart", lambda: xpred_rpart(fit)),
    ]
    return Group(name, cases, {"d": d}, f"{SETUP}fit <- rpart({formula}, d)")


def _large(classes: int) -> Group:
    d = realistic_frame(ROWS, classes=classes)
    fit, deep = rpart("y ~ .", d, xval=0), rpart("y ~ .", d, **BARE)
    cases = [
        Case("rpart", lambda: rpart("y ~ .", d), "rpart(y ~ ., d)"),
        Case("rpartXse", lambda: rpartXse("y ~ .", d), "rpartXse(y ~ ., d)"),
        Case(
            "rpart, one full tree",
            lambda: rpart("y ~ .", d, **BARE),
            f"rpart(y ~ ., d, {BARE_IN_R})",
            {"scikit-learn": lambda: _peer(d)},
        ),
        Case(
            "predict(tree)",
            lambda: predict(fit, d),
            "predict(fit, d)",
            {"scikit-learn": _peer_prediction(d, int((fit.frame["var"] == "<leaf>").sum()))},
        ),
        Case(
            "predict(full tree)",
            lambda: predict(deep, d),
            "predict(deep, d)",
            {"scikit-learn": _peer_prediction(d, None)},
        ),
    ]
    setup = f"{SETUP}fit <- rpart(y ~ ., d, xval = 0); deep <- rpart(y ~ ., d, {BARE_IN_R})"
    return Group(f"{ROWS:,} x 20, {'3 classes' if classes else 'anova'}", cases, {"d": d}, setup)


def _variations() -> Iterator[Group]:
    d = realistic_frame(ROWS)
    w = np.random.default_rng(0).uniform(0.5, 2, ROWS)
    cases = [
        Case("rpart, weights", lambda: rpart("y ~ .", d, w), "rpart(y ~ ., d, w)"),
        _information(d),
    ]
    yield Group(f"{ROWS:,} x 20, 3 classes", cases, {"d": d, "w": w}, SETUP)

    gappy = realistic_frame(ROWS, factors=5, missing=0.05)
    case = Case(
        "rpart, cp=0.001", lambda: rpart("y ~ .", gappy, cp=0.001), "rpart(y ~ ., d, cp = 0.001)"
    )
    yield Group(f"{ROWS:,} x 20, 5 factors, 5% missing", [case], {"d": gappy}, SETUP)

    many = realistic_frame(ROWS, classes=26)
    case = Case("rpart", lambda: rpart("y ~ .", many), "rpart(y ~ ., d)")
    yield Group(f"{ROWS:,} x 20, 26 classes", [case], {"d": many}, SETUP)


def _shapes() -> Iterator[Group]:
    """How much a search can skip depends on the response's shape, and on the ties."""
    for stepped, whole, classes in itertools.product([False, True], [4, 16], [0, 2]):
        d = shaped_frame(80_000, classes=classes, stepped=stepped, whole=whole)
        cases = [Case("rpart", lambda d=d: rpart("y ~ .", d), "rpart(y ~ ., d)")]
        if classes:
            pruned = Case("rpartXse", lambda d=d: rpartXse("y ~ .", d), "rpartXse(y ~ ., d)")
            cases += [_information(d), pruned]
        response = f"{'stepped' if stepped else 'smooth'} {'classes' if classes else 'anova'}"
        yield Group(f"80,000 x 16, {whole} whole, {response}", cases, {"d": d}, SETUP)


def _information(d: pd.DataFrame) -> Case:
    return Case(
        "rpart, information",
        lambda: rpart("y ~ .", d, parms={"split": "information"}),
        'rpart(y ~ ., d, parms = list(split = "information"))',
    )


def _printing() -> Group:
    d = realistic_frame(31_000, classes=0)
    fit = rpart("y ~ .", d, cp=0, xval=0)
    cases = [
        Case("print(tree)", lambda: print(fit), "print(fit)"),
        Case("summary(tree)", lambda: print(summary(fit)), "summary(fit)"),
    ]
    setup = f"{SETUP}fit <- rpart(y ~ ., d, cp = 0, xval = 0)"
    return Group(f"{len(fit.frame):,} nodes", cases, {"d": d}, setup)


def _peer(d: pd.DataFrame, leaves: int | None = None):
    """scikit-learn's tree under rpart's limits on the size of a node."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = DecisionTreeClassifier if d["y"].dtype == "category" else DecisionTreeRegressor
    tree = kind(min_samples_split=20, min_samples_leaf=7, max_depth=30, max_leaf_nodes=leaves)
    return tree.fit(d.drop(columns="y"), d["y"])


def _peer_prediction(d: pd.DataFrame, leaves: int | None) -> Call:
    """The peer's prediction by a tree of as many leaves."""
    x, fitted = d.drop(columns="y"), _peer(d, leaves)
    method = getattr(fitted, "predict_proba", fitted.predict)
    return lambda: method(x)
