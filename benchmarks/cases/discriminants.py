"""Linear and quadratic discriminant analysis: fitting, predicting and leaving one out."""

from collections.abc import Iterator

import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import data, lda, predict, qda

_PEERS = {"lda": "LinearDiscriminantAnalysis", "qda": "QuadraticDiscriminantAnalysis"}


def groups() -> Iterator[Group]:
    iris = data("iris").rename(columns={"Species": "y"})
    for size, d in [("iris", iris), ("80,000 x 16", realistic_frame(80_000, 16))]:
        for function in (lda, qda):
            yield _group(size, d, function)


def _group(size: str, d: pd.DataFrame, function) -> Group:
    name, model = function.__name__, function("y ~ .", d)
    fit, chances = _peers(d, _PEERS[name])
    cases = [
        Case(name, lambda: function("y ~ .", d), f"{name}(y ~ ., d)", fit),
        Case(f"predict {name}", lambda: predict(model, d), "predict(model, d)", chances),
        Case(f"{name}, CV", lambda: function("y ~ .", d, CV=True), f"{name}(y ~ ., d, CV = TRUE)"),
    ]
    return Group(size, cases, {"d": d}, f"library(MASS); model <- {name}(y ~ ., d)")


def _peers(d: pd.DataFrame, name: str) -> tuple[dict, dict]:
    """scikit-learn's fit and probabilities. It is given arrays, which flatters it."""
    try:
        from sklearn import discriminant_analysis
    except ImportError:
        return {}, {}
    x, y = d.drop(columns="y").to_numpy(dtype=float), d["y"].cat.codes.to_numpy()
    estimator = getattr(discriminant_analysis, name)
    model = estimator().fit(x, y)
    return (
        {"scikit-learn": lambda: estimator().fit(x, y)},
        {"scikit-learn": lambda: model.predict_proba(x)},
    )
