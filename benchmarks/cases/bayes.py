"""Naive Bayes: fitting, predicting and printing."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import SEED, realistic_frame
from rstyle import data, naiveBayes, predict


def groups() -> Iterator[Group]:
    yield _group("iris", data("iris").rename(columns={"Species": "y"}), "GaussianNB", printed=True)
    yield _group("435 x 16 votes", data("HouseVotes84").rename(columns={"Class": "y"}))
    yield _group("100,000 x 20", realistic_frame(100_000), "GaussianNB")
    yield _group("20,000 x 20, 26 classes", realistic_frame(20_000, classes=26), "GaussianNB")
    yield _group("20,000 x 20, mixed, with NA", realistic_frame(20_000, factors=8, missing=0.05))
    yield _group("1,000 x 1,000 yes/no", _words(1000, 1000), "BernoulliNB")


def _group(size: str, d: pd.DataFrame, peer: str | None = None, printed: bool = False) -> Group:
    model = naiveBayes("y ~ .", d)
    fit, classes, raw = _peers(d, peer) if peer else ({}, {}, {})
    cases = [
        Case("naiveBayes", lambda: naiveBayes("y ~ .", d), "naiveBayes(y ~ ., d)", fit),
        Case("predict naiveBayes", lambda: predict(model, d), "predict(model, d)", classes),
        Case(
            "predict naiveBayes, raw",
            lambda: predict(model, d, type="raw"),
            'predict(model, d, type = "raw")',
            raw,
        ),
    ]
    if printed:
        cases.append(Case("print naiveBayes", lambda: print(model), "print(model)"))
    return Group(size, cases, {"d": d}, "library(e1071); model <- naiveBayes(y ~ ., d)")


def _peers(d: pd.DataFrame, name: str) -> tuple[dict, dict, dict]:
    """scikit-learn's fit and predictions."""
    try:
        from sklearn import naive_bayes
    except ImportError:
        return {}, {}, {}
    predictors = d.drop(columns="y")
    y, estimator = d["y"].cat.codes.to_numpy(), getattr(naive_bayes, name)

    def x() -> np.ndarray:
        """The peer starts from the same frame, so it is timed for reading it too."""
        return (predictors == "Yes" if name == "BernoulliNB" else predictors).to_numpy(dtype=float)

    model = estimator().fit(x(), y)
    return (
        {name: lambda: estimator().fit(x(), y)},
        {name: lambda: model.predict(x())},
        {name: lambda: model.predict_proba(x())},
    )


def _words(messages: int, words: int) -> pd.DataFrame:
    """Whether each message has each word, as in a lesson on spam."""
    generator = np.random.default_rng(SEED)
    is_spam = (generator.random(messages) < 0.15).astype(int)
    rates = generator.beta(0.5, 20, size=(2, words))
    present = generator.random((messages, words)) < rates[is_spam]
    columns = {
        f"word{at}": pd.Categorical.from_codes(codes.astype(int), ["No", "Yes"])
        for at, codes in enumerate(present.T)
    }
    return pd.DataFrame(columns | {"y": pd.Categorical.from_codes(is_spam, ["ham", "spam"])})
