"""Generated data against a live R: printouts, predictions, leave-one-out and the draws."""

import os

import numpy as np
import pandas as pd
import pytest

from oracle import run_r
from rstyle import lda, predict, qda, runif, set_seed

CASES = int(os.environ.get("RSTYLE_CASES", "24"))
pytestmark = pytest.mark.live_r


def generated(seed):
    """With five or more classes a sign can hang on R's last bits, so these have at most four."""
    generator = np.random.default_rng(seed)
    classes, columns = generator.integers(2, 5), generator.integers(1, 8)
    # The tallest take the path by cross products, unless their columns are nearly dependent.
    rows = 5000 if seed % 12 == 0 else generator.integers(40, 70) * classes
    y = generator.permutation(np.r_[np.arange(30 * classes) % classes, [0] * (rows - 30 * classes)])
    y = generator.permutation(np.arange(rows) % classes) if rows > 1000 else y
    mixing = generator.normal(size=(columns, columns)) + np.eye(columns)
    x = (
        generator.normal(size=(rows, columns)) + generator.normal(size=(classes, columns))[y]
    ) @ mixing
    d = pd.DataFrame(np.round(x + 5, 2) * 10.0 ** generator.integers(-1, 4, columns)).add_prefix(
        "x"
    )
    if seed % 3 == 0:
        d["f"] = pd.Categorical(generator.choice(list("uv"), rows))
    prior = generator.dirichlet([4] * classes) if seed % 2 else np.bincount(y) / rows
    d["y"] = pd.Categorical.from_codes(y, list("abcd")[:classes])
    return {"d": d, "prior": prior, "method": "mle" if seed % 5 == 0 else "moment"}


@pytest.mark.parametrize("function", [lda, qda])
def test_fits_and_predictions(function):
    cases = [generated(seed) for seed in range(CASES)]
    code = f"""for (at in seq_along(cases)) with(cases[[at]], {{
      set.seed(at)
      fit <- MASS::{function.__name__}(y ~ ., d, prior = prior, method = method)
      left_out <- MASS::{function.__name__}(y ~ ., d, prior = prior, method = method, CV = TRUE)
      fit$call <- NULL
      printout(paste("text", at), fit)
      ends <- lapply(list(left_out[1:2], predict(fit, d)), lapply, tail, 50)
      value(at, list(c(fit$scaling), ends, runif(1)))
    }})"""
    answers = run_r(code, cases=cases)
    for seed, case in enumerate(cases, 1):
        set_seed(seed)
        options = {"prior": case["prior"], "method": case["method"]}
        fit = function("y ~ .", case["d"], **options)
        results = function("y ~ .", case["d"], CV=True, **options), predict(fit, case["d"])
        scaling, expected, draw = answers.value(str(seed))
        assert f"\n{fit.called(None)}\n" == answers.text(f"text {seed}"), seed
        np.testing.assert_allclose(np.ravel(fit.scaling, "F"), scaling, rtol=1e-7)
        for ours, theirs in zip(results, expected, strict=True):
            assert ours["class"].tolist()[-50:] == list(theirs.pop("class")), seed
            for name, values in theirs.items():
                np.testing.assert_allclose(ours[name].to_numpy()[-50:], values, 1e-7, 1e-300)
        assert runif(1).tolist() == draw.tolist(), seed
