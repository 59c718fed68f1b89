"""Random forests: growing and predicting."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import SEED, realistic_frame
from rstyle import data, predict, randomForest


def groups() -> Iterator[Group]:
    yield _group("iris, 500 trees", data("iris").rename(columns={"Species": "y"}), 500)
    yield _group("Boston, 500 trees", data("Boston").rename(columns={"medv": "y"}), 500, True)
    yield _group("20,000 x 16 with ties, 3 classes, 50 trees", tied_frame(3), 50)
    yield _group("20,000 x 16 with ties, regression, 25 trees", tied_frame(0), 25)
    mixed = realistic_frame(5_000, factors=8, classes=2)
    yield _group("5,000 x 20, mixed, 2 classes, 100 trees", mixed, 100, True)


def tied_frame(classes: int) -> pd.DataFrame:
    """Normal predictors that are rounded to one place, and a noisy response."""
    generator = np.random.default_rng(SEED)
    x = generator.normal(size=(20_000, 16)).round(1)
    y = x[:, :8] @ 0.8 ** np.arange(8) + x[:, 0] * x[:, 1] + generator.normal(size=len(x))
    frame = pd.DataFrame(x, columns=[f"x{at + 1}" for at in range(x.shape[1])])
    return frame.assign(y=pd.qcut(y, classes, list("abc")).as_unordered() if classes else y)


def _group(size: str, d: pd.DataFrame, ntree: int, with_importance: bool = False) -> Group:
    model, in_r = randomForest("y ~ .", d, ntree=ntree), f"randomForest(y ~ ., d, ntree = {ntree}"
    fit, prediction = _peers(d, ntree, model.mtry)
    cases = [
        Case("randomForest", lambda: randomForest("y ~ .", d, ntree=ntree), f"{in_r})", fit),
        Case("predict randomForest", lambda: predict(model, d), "predict(model, d)", prediction),
    ]
    if with_importance:
        cases.append(
            Case(
                "randomForest, importance",
                lambda: randomForest("y ~ .", d, ntree=ntree, importance=True),
                f"{in_r}, importance = TRUE)",
            )
        )
    return Group(size, cases, {"d": d}, f"library(randomForest); model <- {in_r})")


def _peers(d: pd.DataFrame, ntree: int, mtry: int) -> tuple[dict, dict]:
    """scikit-learn on two cores. It is given arrays and scores nothing out of bag, to its gain."""
    try:
        from sklearn import ensemble
    except ImportError:
        return {}, {}
    classifies = d["y"].dtype == "category"
    numbers = d.apply(lambda column: column.cat.codes if column.dtype == "category" else column)
    x, y = numbers.drop(columns="y").to_numpy(np.float32), numbers["y"].to_numpy()
    name = "RandomForestClassifier" if classifies else "RandomForestRegressor"
    settings = {"max_features": mtry, "min_samples_split": 2 if classifies else 6, "n_jobs": 2}
    estimator = getattr(ensemble, name)
    model = estimator(ntree, **settings).fit(x, y)
    return {name: lambda: estimator(ntree, **settings).fit(x, y)}, {name: lambda: model.predict(x)}
