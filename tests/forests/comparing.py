"""Grows the same forests here and in a live R, and compares all that they hold."""

import warnings

import numpy as np
import pandas as pd

from oracle import run_r
from rstyle import predict, randomForest, runif, set_seed

_IN_R = """
suppressMessages(library(randomForest))
for (at in seq_along(cases)) {
  case <- cases[[at]]
  set.seed(at)
  fit <- try(suppressWarnings(do.call(randomForest, case)), silent = TRUE)
  if (inherits(fit, "try-error")) {
    value(at, NULL)
    next
  }
  set.seed(-at)
  fit$guess <- predict(fit, case$x)
  set.seed(at)
  suppressWarnings(do.call(randomForest, case))
  fit$draw <- runif(1)
  fit$forest[c("ncat", "xlevels")] <- fit$call <- NULL
  fit$text <- paste(capture.output(print(fit))[-(1:3)], collapse = "\\n")
  value(at, Filter(Negate(is.null), unclass(fit)))
}
"""
# Sums of the same gains, of which those in large nodes are added in another order.
_PURITY_TOLERANCE = 1e-11


def compare_with_r(cases):
    """Each case is the arguments of a call by `x` and `y`. Returns how many R could fit."""
    named = [{name.replace("_", "."): value for name, value in case.items()} for case in cases]
    answers, fitted = run_r(_IN_R, cases=named), 0
    for seed, case in enumerate(cases, 1):
        if (expected := answers.value(str(seed))) is None:
            continue
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            set_seed(seed)
            forest = randomForest(**case)
        try:
            assert runif(1).tolist() == expected.pop("draw").tolist()
            set_seed(-seed)
            assert_same(predict(forest, case["x"]), expected.pop("guess"), "predict")
            _assert_same_fields(forest, expected)
        except AssertionError as error:
            options = {k: v for k, v in case.items() if np.size(v) < 9}
            raise AssertionError(f"case {seed}, {options}: {error}") from None
        fitted += 1
    return fitted


def _assert_same_fields(forest, expected):
    text, lines = expected.pop("text")[0].split("\n"), str(forest).split("\n")
    is_regression = forest.type == "regression"
    if is_regression:
        purity, expected["importance"] = np.split(expected["importance"][:, ::-1], [1], axis=1)
        np.testing.assert_allclose(
            forest.importance.values[:, -1:], purity, rtol=_PURITY_TOLERANCE, atol=1e-25
        )
        assert_same(forest.importance.values[:, :-1], expected.pop("importance"), "importance")
        np.testing.assert_allclose(forest.y, expected.pop("y"), atol=1e-12)  # R centres it first.
        for name in ("rsq", "proximity"):  # R's are wrong; see test_differences.py.
            expected.get("test", {}).pop(name, None)
    if is_regression and "Test set" in str(forest):
        text, lines = text[:-1], lines[:-1]
    assert lines[-len(text) :] == text
    for name, value in expected.items():
        assert_same(forest.field(name), value, name)


def assert_same(ours, theirs, name):
    """Equal to the last bit."""
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            if value is not None:
                assert_same(ours[key], value, f"{name}${key}")
    elif isinstance(theirs, pd.Categorical):
        np.testing.assert_array_equal(ours.cat.codes, theirs.codes, name)
    else:
        np.testing.assert_array_equal(np.asarray(ours).ravel(), theirs.ravel(), name)
