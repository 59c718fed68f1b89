"""Nearest neighbours, and the filling in of missing values."""

from collections.abc import Iterator

import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import centralImputation, data, knn, knn3, knn_cv, knnImputation, knnreg, predict

_SETUP = """library(class); library(caret); x <- d[names(d) != "y"]; test <- new[names(x)]
classifier <- knn3(y ~ ., d); regression <- knnreg(x, x[[1]])"""


def groups() -> Iterator[Group]:
    iris = data("iris").rename(columns={"Species": "y"})
    yield _group("iris, 50 against 100", iris.iloc[::3], iris.drop(iris.index[::3]))
    d = _standardised(realistic_frame(28_000, 16))
    yield _group("8,000 against 20,000 x 16", d.iloc[20_000:], d.iloc[:20_000])
    yield _imputation("200 x 18 with NA", realistic_frame(200, 17, factors=3, missing=0.01))
    yield _imputation("10,000 x 17 with NA", realistic_frame(10_000, 16, missing=0.01))


def _standardised(d: pd.DataFrame) -> pd.DataFrame:
    x = d.drop(columns="y")
    return ((x - x.mean()) / x.std()).assign(y=d["y"])


def _group(size: str, new: pd.DataFrame, d: pd.DataFrame) -> Group:
    x, test, y = d.drop(columns="y"), new.drop(columns="y"), d["y"]
    classifier, regression = knn3("y ~ .", d), knnreg(x, x.iloc[:, 0])
    cases = [
        Case("knn", lambda: knn(x, test, y, k=5), "knn(x, test, d$y, k = 5)", _peer(x, test, y)),
        Case("knn_cv", lambda: knn_cv(test, new["y"], k=5), "knn.cv(test, new$y, k = 5)"),
        Case("predict knn3", lambda: predict(classifier, new), "predict(classifier, new)"),
        Case("predict knnreg", lambda: predict(regression, test), "predict(regression, test)"),
    ]
    return Group(size, cases, {"d": d, "new": new}, _SETUP)


def _peer(x: pd.DataFrame, test: pd.DataFrame, y: pd.Series) -> dict:
    """scikit-learn is given arrays, which flatters it."""
    try:
        from sklearn.neighbors import KNeighborsClassifier
    except ImportError:
        return {}
    known, unknown, codes = x.to_numpy(), test.to_numpy(), y.cat.codes.to_numpy()
    return {"scikit-learn": lambda: KNeighborsClassifier(5).fit(known, codes).predict(unknown)}


def _imputation(size: str, d: pd.DataFrame) -> Group:
    """DMwR cannot be installed, so R's times are those of the versions in oracle/dmwr.R."""
    cases = [
        Case("centralImputation", lambda: centralImputation(d), "centralImputation(d)"),
        Case("knnImputation", lambda: knnImputation(d), "knnImputation(d)", _imputer(d)),
    ]
    return Group(size, cases, {"d": d})


def _imputer(d: pd.DataFrame) -> dict:
    try:
        from sklearn.impute import KNNImputer
    except ImportError:
        return {}
    x = d.select_dtypes("number").to_numpy(dtype=float)
    return {"scikit-learn": lambda: KNNImputer(n_neighbors=10).fit_transform(x)}
