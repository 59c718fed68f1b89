"""svm's fits and predictions. The peer is given scaled arrays, and computes no fitted values."""

import functools
import importlib.util
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.harness import Call, Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import data, predict, summary, svm

PEER = "scikit-learn-intelex"
PEER_KERNELS = {"radial": "rbf", "polynomial": "poly", "linear": "linear", "sigmoid": "sigmoid"}


def groups() -> Iterator[Group]:
    iris = data("iris").rename(columns={"Species": "y"})
    yield _classroom("iris", iris)
    yield _classroom("mtcars", data("mtcars").rename(columns={"mpg": "y"}))

    frame = realistic_frame(10_000)
    cases = [_fit(frame, kernel=kernel) for kernel in PEER_KERNELS]
    yield _group("10,000 x 20, 3 classes", frame, [*cases, _predict(frame)])
    for size, frame in {
        "10,000 x 20, regression": realistic_frame(10_000, classes=0),
        "10,000 x 20, 26 classes": realistic_frame(10_000, classes=26),
        "3,000 x 500, 2 classes": realistic_frame(3_000, 500, classes=2),
    }.items():
        yield _group(size, frame, [_fit(frame), _predict(frame)])

    frame = realistic_frame(4_000)
    variants: list[dict[str, Any]] = [
        {"cross": 10},
        {"probability": True},
        {"type": "nu-classification"},
        {"type": "one-classification"},
    ]
    yield _group("4,000 x 20, 3 classes", frame, [_fit(frame, **each) for each in variants])


def _classroom(name: str, frame: pd.DataFrame) -> Group:
    model = _model_of(frame)
    cases = [
        _fit(frame),
        _fit(frame, kernel="linear", cost=100),
        _fit(frame, cross=10),
        _fit(frame, probability=True),
        _predict(frame),
        Case("print(summary(svm))", lambda: print(summary(model())), "print(summary(model))"),
    ]
    return _group(name, frame, cases)


def _group(size: str, frame: pd.DataFrame, cases: list[Case]) -> Group:
    needs_model = any("model" in (case.r or "") for case in cases)
    setup = "library(e1071)" + "; model <- svm(y ~ ., d)" * needs_model
    return Group(size, cases, {"d": frame}, setup)


def _model_of(frame: pd.DataFrame) -> Callable[[], Any]:
    return functools.cache(lambda: svm("y ~ .", frame))


def _fit(frame: pd.DataFrame, **arguments: Any) -> Case:
    in_r = "".join(
        f", {name} = {repr(value).replace('True', 'TRUE')}" for name, value in arguments.items()
    )
    shown = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    peers: dict[str, Call] = {}
    if _has_peer() and set(arguments) <= {"kernel", "cost"}:
        x, y = _peer_arrays(frame)
        peers[PEER] = lambda: _peer(y, **arguments).fit(x, y)
    return Case(
        f"svm({shown})", lambda: svm("y ~ .", frame, **arguments), f"svm(y ~ ., d{in_r})", peers
    )


def _predict(frame: pd.DataFrame) -> Case:
    model = _model_of(frame)
    peers: dict[str, Call] = {}
    if _has_peer():
        x, y = _peer_arrays(frame)
        peers[PEER] = functools.partial(_peer(y).fit(x, y).predict, x)
    return Case("predict(svm)", lambda: predict(model(), frame), "predict(model, d)", peers)


def _has_peer() -> bool:
    return importlib.util.find_spec("sklearnex") is not None


def _peer(y: np.ndarray, kernel: str = "radial", cost: float = 1) -> Any:
    from sklearnex.svm import SVC, SVR

    estimator = SVR if y.dtype.kind == "f" else SVC
    return estimator(kernel=PEER_KERNELS[kernel], C=cost, gamma="auto")


def _peer_arrays(frame: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    def scaled(values: Any) -> np.ndarray:
        return np.ascontiguousarray((values - values.mean()) / values.std(), dtype=np.float64)

    y = frame["y"]
    x = scaled(frame.drop(columns="y"))
    return x, y.cat.codes.to_numpy() if y.dtype == "category" else scaled(y)
