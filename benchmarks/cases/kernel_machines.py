"""ksvm's fits and predictions."""

import functools
from collections.abc import Iterator

import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import data, ksvm, predict


def groups() -> Iterator[Group]:
    yield _group("iris", data("iris").rename(columns={"Species": "y"}))
    yield _group("8,000 x 16, 2 classes", realistic_frame(8_000, 16, classes=2))
    yield _group("8,000 x 16, regression", realistic_frame(8_000, 16, classes=0))


def _group(size: str, frame: pd.DataFrame) -> Group:
    model = functools.cache(lambda: ksvm("y ~ .", frame))
    cases = [
        Case("ksvm", lambda: ksvm("y ~ .", frame), "ksvm(y ~ ., d)"),
        Case("ksvm, cross=3", lambda: ksvm("y ~ .", frame, cross=3), "ksvm(y ~ ., d, cross=3)"),
        Case("predict", lambda: predict(model(), frame), "predict(model, d)"),
    ]
    return Group(size, cases, {"d": frame}, "library(kernlab); model <- ksvm(y ~ ., d)")
