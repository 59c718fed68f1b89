"""Generated data, full of exact and near ties, against a live R: the results and the draws."""

import os

import numpy as np
import pandas as pd
import pytest

from oracle import run_r
from rstyle import (
    attr,
    centralImputation,
    kNN,
    knn,
    knn3,
    knn_cv,
    knnImputation,
    knnreg,
    predict,
    runif,
    set_seed,
)
from tests.models.examples import differs_from_r

CASES = int(os.environ.get("RSTYLE_CASES", "60"))
pytestmark = [pytest.mark.live_r, pytest.mark.filterwarnings("ignore:k = .* exceeds")]


def points(generator, rows, columns, style):
    values = generator.normal(size=(rows, columns))
    return [
        values,
        np.round(values),
        np.round(values * 0.3 + 5, 1),
        np.round(values) + generator.integers(3, size=values.shape) * 3e-5,
        np.round(values, 1) + 1e9,
        values * 10.0 ** np.arange(columns) * 1e-160,
    ][style]


def generated(seed):
    generator = np.random.default_rng(seed)
    rows, columns = generator.integers(2, 200), generator.integers(1, 7)
    x = points(generator, rows + generator.integers(1, 40), columns, seed % 6)
    levels = list("abcde")[: generator.integers(2, 6)]
    k = int(generator.choice([1, 1, 2, 3, 4, 5, 8, 15, 40]))
    return {
        "train": x[:rows],
        "test": x[rows:],
        "cl": pd.Categorical(generator.choice(levels, rows), levels),
        "y": np.round(generator.normal(size=rows), 2),
        "k": k,
        "l": int(generator.integers(k + 1) * (generator.random() < 0.3)),
        "all": bool(generator.random() < 0.6),
    }


def in_r(body, cases):
    code = f"""value("r", lapply(seq_along(cases), function(at) with(cases[[at]], {{
      set.seed(at); result <- suppressWarnings({{ {body} }}); list(result, runif(1)) }})))"""
    return zip(range(1, len(cases) + 1), cases, run_r(code, cases=cases).value("r"), strict=True)


def test_knn_and_knn_cv():
    body = """lapply(list(class::knn(train, test, cl, k, l, TRUE, all),
      class::knn.cv(train, cl, k, l, TRUE, all)), function(x) list(c(x), attr(x, "prob")))"""
    for seed, case, (expected, draw) in in_r(body, list(map(generated, range(CASES)))):
        set_seed(seed)
        rules = case["cl"], case["k"], case["l"], True, case["all"]
        results = knn(case["train"], case["test"], *rules), knn_cv(case["train"], *rules)
        for ours, (classes, shares) in zip(results, expected, strict=True):
            assert ours.cat.codes.tolist() == classes.codes.tolist(), seed
            assert attr(ours, "prob").tolist() == shares.tolist(), seed
        assert runif(1).tolist() == draw.tolist(), seed


def test_knn3_and_knnreg():
    cases = [generated(seed) for seed in range(CASES)]
    cases = [case | {"cl": case["cl"].remove_unused_categories()} for case in cases]
    body = """fit <- caret::knn3(train, cl, k)
      list(predict(fit, test), predict(fit, test, "class"),
      predict(caret::knnreg(train, y, k), test))"""
    for seed, case, ((shares, classes, means), draw) in in_r(body, cases):
        set_seed(seed)
        train, test, k = case["train"], case["test"], case["k"]
        fit = knn3(train, case["cl"], k)
        assert predict(fit, test).to_numpy().tolist() == shares.tolist(), seed
        assert predict(fit, test, "class").tolist() == list(classes), seed
        assert predict(knnreg(train, case["y"], k), test).tolist() == means.tolist(), seed
        assert runif(1).tolist() == draw.tolist(), seed


def incomplete(seed):
    generator = np.random.default_rng(seed)
    rows = generator.integers(60, 100)
    whole = pd.DataFrame(points(generator, rows, 3, seed % 3), columns=["a", "b", "c"])
    whole["n"] = generator.integers(5, size=rows)
    whole["g"] = pd.Categorical(generator.choice(list("uvwx"), rows))
    holed = whole.astype({"n": "Int64"}).mask(generator.random(whole.shape) < 0.06)
    holed.iloc[0, 0] = np.nan
    return {
        "whole": whole,
        "d": holed.iloc[:20] if seed % 4 == 0 else holed,
        "others": holed.iloc[20:] if seed % 4 == 0 else None,
        "k": int(generator.integers(1, 12)),
        "scaled": bool(generator.random() < 0.7),
        "meth": str(generator.choice(["weighAvg", "median"])),
    }


@differs_from_r
def test_the_toolbox():
    body = """list(centralImputation(d), knnImputation(d, k, scaled, meth, others),
      kNN(g ~ ., whole[-(1:20), ], whole[1:20, ], scaled, k = k))"""
    for seed, case, ((*frames, classes), draw) in in_r(
        body, list(map(incomplete, range(CASES // 3)))
    ):
        set_seed(seed)
        d, whole, k, scaled = case["d"], case["whole"], case["k"], case["scaled"]
        filled = centralImputation(d), knnImputation(d, k, scaled, case["meth"], case["others"])
        for ours, theirs in zip(filled, frames, strict=True):
            assert ours["g"].tolist() == theirs["g"].tolist(), seed
            assert ours["n"].dtype.kind == theirs["n"].dtype.kind, seed
            numbers = (frame.iloc[:, :4].to_numpy(float) for frame in (ours, theirs))
            np.testing.assert_allclose(*numbers, rtol=1e-13, atol=1e-15)
        assert kNN("g ~ .", whole[20:], whole[:20], scaled, k=k).tolist() == list(classes), seed
        assert runif(1).tolist() == draw.tolist(), seed
