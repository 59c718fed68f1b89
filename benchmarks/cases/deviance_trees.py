"""The tree package's fits, predictions and cross-validation."""

import functools
from collections.abc import Iterator

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import cv_tree, data, predict, tree


def groups() -> Iterator[Group]:
    yield _group("iris", data("iris").rename(columns={"Species": "y"}))
    yield _group("Boston", data("Boston").rename(columns={"medv": "y"}))
    yield _group("80,000 x 16, 3 classes", realistic_frame(80_000, 16))
    yield _group("80,000 x 16, regression", realistic_frame(80_000, 16, classes=0))


def _group(size: str, frame: pd.DataFrame) -> Group:
    model = functools.cache(lambda: tree("y ~ .", frame))
    peers = {"scikit-learn": lambda: _scikit_learn(frame, len(model().frame) // 2 + 1)}
    cases = [
        Case("tree", lambda: tree("y ~ .", frame), "tree(y ~ ., d)", peers),
        Case("predict", lambda: predict(model(), frame), "predict(model, d)"),
        Case("cv_tree", lambda: cv_tree(model()), "cv.tree(model)"),
    ]
    return Group(size, cases, {"d": frame}, "library(tree); model <- tree(y ~ ., d)")


def _scikit_learn(frame: pd.DataFrame, leaves: int) -> object:
    grower = functools.partial(DecisionTreeClassifier, criterion="entropy")
    kind = grower if frame["y"].dtype == "category" else DecisionTreeRegressor
    return kind(min_samples_leaf=5, max_leaf_nodes=leaves).fit(frame.drop(columns="y"), frame["y"])
