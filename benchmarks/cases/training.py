"""caret's `train`, with its default 25 bootstrap samples."""

from collections.abc import Iterator
from functools import partial

import joblib
import pandas as pd

import rstyle as r
from benchmarks.harness import Call, Case, Group
from benchmarks.inputs import realistic_frame
from rstyle.evaluation.training.methods import METHODS

SETUP = "suppressMessages(library(caret))"


def groups() -> Iterator[Group]:
    iris = r.data("iris")
    classes = iris.rename(columns={"Species": "y"})
    for_classes = sorted(METHODS.keys() - {"lm", "glm"})
    yield Group("iris", [_case(name, classes) for name in for_classes], {"d": classes}, SETUP)
    numbers = iris.rename(columns={"Sepal.Length": "y"})
    cases = [_case(name, numbers) for name in ("lm", "glm")]
    yield Group("iris", cases, {"d": numbers}, SETUP)
    large = realistic_frame(20_000)
    yield Group("20,000 x 20", [_case("rpart", large, _trees(large))], {"d": large}, SETUP)


def _case(method: str, d: pd.DataFrame, peer: Call | None = None) -> Case:
    return Case(
        f"train, {method}",
        partial(r.train, "y ~ .", d, method=method),
        f'train(y ~ ., d, method = "{method}")',
        {} if peer is None else {"GridSearchCV": peer},
    )


def _trees(d: pd.DataFrame) -> Call:
    """The same number of candidates and of resamples, each with as many distinct rows."""
    from sklearn.model_selection import GridSearchCV, ShuffleSplit
    from sklearn.tree import DecisionTreeClassifier

    x, y = d.drop(columns="y").to_numpy(float), d["y"].cat.codes.to_numpy()
    splits = ShuffleSplit(25, train_size=0.632, random_state=1)
    tree = DecisionTreeClassifier(min_samples_split=20, min_samples_leaf=7)

    def search() -> object:
        with joblib.parallel_config(backend="threading", n_jobs=-1):
            return GridSearchCV(tree, {"ccp_alpha": [0.005, 0.02, 0.05]}, cv=splits).fit(x, y)

    return search
