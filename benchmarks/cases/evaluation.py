"""Metrics, splits, confusion matrices, ROC curves and tuning."""

from collections.abc import Iterator

import joblib
import numpy as np
import pandas as pd

import rstyle as r
from benchmarks.harness import Call, Case, Group
from benchmarks.inputs import SEED, realistic_frame

GAMMAS, COSTS = [0.005, 0.02, 0.05, 0.2, 1], [0.1, 1, 10, 100]
MINSPLITS, CPS = [5, 10, 20, 40, 80], [0.001, 0.005, 0.01, 0.05]


def groups() -> Iterator[Group]:
    yield _scores(150)
    yield _scores(200_000)
    yield _searches("iris", r.data("iris").rename(columns={"Species": "y"}))
    yield _searches("1,000 x 20", realistic_frame(1000))


def _scores(n: int) -> Group:
    from sklearn import metrics, model_selection

    generator = np.random.default_rng(SEED)
    x = generator.normal(10, 2, n)
    fitted = x + generator.normal(0, 1, n)
    y, p = (pd.Series(pd.Categorical(np.where(v > 11, "yes", "no"))) for v in (x, fitted))
    rows = np.arange(n)

    def peer(call: Call) -> dict[str, Call]:
        return {"scikit-learn": call}

    cases = [
        Case(
            "error_rate",
            lambda: r.error_rate(y, p),
            "mean(y != p)",
            peer(lambda: metrics.zero_one_loss(y, p)),
        ),
        Case("accuracy", lambda: r.accuracy(y, p), "mean(y == p)"),
        Case("utility", lambda: r.utility(y, p, np.eye(2)), "sum(table(y, p) * diag(2))"),
        Case("precision", lambda: r.precision(y, p), "precision(p, y)"),
        Case("recall", lambda: r.recall(y, p), "recall(p, y)"),
        Case("class_eval", lambda: r.class_eval(y, p)),
        Case(
            "f_measure",
            lambda: r.f_measure(y, p),
            "F_meas(p, y)",
            peer(lambda: metrics.f1_score(y, p, pos_label="no")),
        ),
        Case(
            "mse",
            lambda: r.mse(x, fitted),
            "mean((x - fitted)^2)",
            peer(lambda: metrics.mean_squared_error(x, fitted)),
        ),
        Case("rmse", lambda: r.rmse(x, fitted), "sqrt(mean((x - fitted)^2))"),
        Case("mae", lambda: r.mae(x, fitted), "mean(abs(x - fitted))"),
        Case("mape", lambda: r.mape(x, fitted), "mean(abs(x - fitted) / abs(x))"),
        Case("nmse", lambda: r.nmse(x, fitted), "sum((x - fitted)^2) / sum((x - mean(x))^2)"),
        Case("regr_eval", lambda: r.regr_eval(x, fitted, train_y=x)),
        Case("nmae", lambda: r.nmae(x, fitted), "sum(abs(x - fitted)) / sum(abs(x - mean(x)))"),
        Case(
            "sample_split",
            lambda: r.sample_split(y, 0.7),
            "sample.split(y, 0.7)",
            peer(lambda: model_selection.train_test_split(rows, stratify=y)),
        ),
        Case(
            "createDataPartition",
            lambda: r.createDataPartition(x, list=False),
            "createDataPartition(x, list = FALSE)",
        ),
        Case(
            "createFolds",
            lambda: r.createFolds(y),
            "createFolds(y)",
            peer(lambda: list(model_selection.StratifiedKFold(10, shuffle=True).split(rows, y))),
        ),
        Case(
            "print confusionMatrix",
            lambda: print(r.confusionMatrix(p, y)),
            "print(confusionMatrix(p, y))",
            peer(lambda: print(metrics.classification_report(y, p))),
        ),
        Case(
            "performance, auc",
            lambda: r.performance(r.prediction(fitted, y), "auc"),
            'performance(prediction(fitted, y), "auc")',
            peer(lambda: metrics.roc_auc_score(y, fitted)),
        ),
    ]
    setup = "library(caTools); library(ROCR); suppressMessages(library(caret))"
    return Group(f"{n:,}", cases, {"x": x, "fitted": fitted, "y": y, "p": p}, setup)


def _searches(size: str, d: pd.DataFrame) -> Group:
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    x, y = d.drop(columns="y").to_numpy(float), d["y"].cat.codes.to_numpy()

    def peer(model: object, grid: dict[str, list]) -> dict[str, Call]:
        def search() -> object:
            # Threads, as starting processes would be most of the time. Small fits do best on one.
            with joblib.parallel_config(backend="threading", n_jobs=-1 if len(d) > 500 else 1):
                return GridSearchCV(model, grid, cv=10).fit(x, y)

        return {"GridSearchCV": search}

    cases = [
        Case(
            "tune_svm, 5 x 4",
            lambda: r.tune_svm("y ~ .", data=d, gamma=GAMMAS, cost=COSTS),
            "tune.svm(y ~ ., data = d, gamma = gammas, cost = costs)",
            peer(make_pipeline(StandardScaler(), SVC()), {"svc__gamma": GAMMAS, "svc__C": COSTS}),
        ),
        Case(
            "tune_rpart, 5 x 4",
            lambda: r.tune_rpart("y ~ .", d, minsplit=MINSPLITS, cp=CPS),
            "tune.rpart(y ~ ., d, minsplit = minsplits, cp = cps)",
            peer(DecisionTreeClassifier(), {"min_samples_split": MINSPLITS, "ccp_alpha": CPS}),
        ),
        Case(
            "tune naiveBayes, 3",
            lambda: r.tune(r.naiveBayes, "y ~ .", data=d, ranges={"laplace": [0, 1, 2]}),
            "tune(naiveBayes, y ~ ., data = d, ranges = list(laplace = 0:2))",
        ),
    ]
    grids = {"gammas": GAMMAS, "costs": COSTS, "minsplits": MINSPLITS, "cps": CPS}
    inputs = {"d": d} | {name: np.array(values) for name, values in grids.items()}
    return Group(size, cases, inputs, "library(e1071); library(rpart)")
