"""ipred's bagging and adabag's boosting and bagging. R times adabag only where it has it."""

import functools
from collections.abc import Iterator

import pandas as pd
from sklearn import ensemble, tree

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from oracle import have_r, run_r
from rstyle import data, predict
from rstyle.library import adabag, ipred


def groups() -> Iterator[Group]:
    iris = data("iris").rename(columns={"Species": "y"})
    large = realistic_frame(20_000, 16)
    yield _ipred("iris", iris)
    yield _ipred("20,000 x 16, 3 classes", large)
    yield _ipred("20,000 x 16, regression", realistic_frame(20_000, 16, classes=0))
    yield _adabag("iris", iris, trees=100)
    yield _adabag("20,000 x 16, 3 classes", large, trees=5)


def _ipred(size: str, frame: pd.DataFrame) -> Group:
    fit = functools.partial(ipred.bagging, "y ~ .", frame)
    model = functools.cache(functools.partial(fit, nbagg=10))
    cases = [
        Case(
            "ipred's bagging, 25 trees",
            fit,
            "bagging(y ~ ., d)",
            {"scikit-learn": functools.partial(_scikit_learn, frame)},
        ),
        Case("its predict, 10 trees", lambda: predict(model(), frame), "predict(model, d)"),
    ]
    return Group(size, cases, {"d": frame}, "library(ipred); model <- bagging(y ~ ., d, nbagg=10)")


def _scikit_learn(frame: pd.DataFrame) -> object:
    x, y = frame.drop(columns="y"), frame["y"]
    if y.dtype == "category":
        return ensemble.BaggingClassifier(n_estimators=25, n_jobs=2).fit(x, y)
    like_rpart = tree.DecisionTreeRegressor(
        min_samples_split=20, min_samples_leaf=7, min_impurity_decrease=0.01 * y.var()
    )
    return ensemble.BaggingRegressor(like_rpart, 25, n_jobs=2).fit(x, y)


def _adabag(size: str, frame: pd.DataFrame, trees: int) -> Group:
    cases = [
        Case(
            f"adabag's {name}, {trees} trees",
            functools.partial(getattr(adabag, name), "y ~ .", frame, mfinal=trees),
            f"{name}(y ~ ., d, mfinal={trees})" if _r_has_adabag() else None,
        )
        for name in ("boosting", "bagging")
    ]
    return Group(size, cases, {"d": frame}, "library(adabag)")


@functools.cache
def _r_has_adabag() -> bool:
    code = 'value("found", nzchar(system.file(package = "adabag")))'
    return have_r() and bool(run_r(code).value("found")[0])
