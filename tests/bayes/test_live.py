"""Fits and predictions against a running R."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from oracle import run_r
from rstyle import DiffersFromRWarning, data, naiveBayes, predict
from tests.bayes.generated import random_frame

pytestmark = pytest.mark.live_r

REAL = {
    "iris": "Species ~ .",
    "Glass": "Type ~ .",
    "BreastCancer": "Class ~ . - Id",
    "HouseVotes84": "Class ~ .",
    "Sonar": "Class ~ .",
    "Zoo": "type ~ .",
    "Ozone": "V3 ~ . - V9",
    "kyphosis": "Kyphosis ~ .",
    "cu.summary": "Reliability ~ . - Mileage",
    "car.test.frame": "Type ~ .",
    "mtcars": "cyl ~ .",
    "airquality": "Month ~ .",
    "Boston": "rad ~ .",
    "BostonHousing": "chas ~ .",
    "cats": "Sex ~ .",
}

FIT_EACH = """
for (at in seq_along(cases)) with(cases[[at]], {
  model <- e1071::naiveBayes(as.formula(formula), train, laplace = laplace)
  printout(paste("model", at), model)
  value(as.character(at), list(
    tables = unname(model$tables),
    classes = as.integer(predict(model, test, threshold = threshold, eps = eps)),
    raw = predict(model, test, type = "raw", threshold = threshold, eps = eps)))
})
"""


def case(formula, train, test=None, laplace=0, threshold=0.001, eps=0):
    test = train if test is None else test
    return dict(locals())


def assert_all_as_in_r(cases):
    answers = run_r(FIT_EACH, cases=cases)
    for at, given in enumerate(cases, 1):
        expected = answers.value(str(at))
        model = naiveBayes(given["formula"], given["train"], laplace=given["laplace"])
        assert str(model) + "\n" == answers.text(f"model {at}"), at
        for ours, theirs in zip(model.tables.values(), expected["tables"], strict=True):
            assert_allclose(ours, theirs, rtol=1e-12)
        options = {"threshold": given["threshold"], "eps": given["eps"]}
        classes = predict(model, given["test"], **options)
        assert_array_equal(classes.cat.codes + 1, expected["classes"], str(at))
        raw = predict(model, given["test"], "raw", **options)
        assert_allclose(raw, expected["raw"], rtol=1e-9, atol=1e-305, err_msg=str(at))
        if not given["eps"]:
            assert_warned_only_if_different(model, given, expected["raw"])


def assert_warned_only_if_different(model, given, raw_in_r):
    with warnings.catch_warnings(record=True, action="always") as caught:
        raw = predict(model, given["test"], "raw", threshold=given["threshold"])
    differs = not np.allclose(raw, raw_in_r, rtol=1e-8, atol=0)
    assert [each.category for each in caught] == [DiffersFromRWarning] * differs


@pytest.mark.parametrize("laplace", [0, 1])
def test_shipped_data(laplace):
    assert_all_as_in_r([case(f, data(name), laplace=laplace) for name, f in REAL.items()])


def test_more_real_data():
    responses = {
        "Vehicle": "Class",
        "Soybean": "Class",
        "Ionosphere": "Class",
        "DNA": "Class",
        "Vowel": "Class",
    }
    frames = run_r('for (n in unlist(sets)) value(n, dataset(n, "mlbench"))', sets=list(responses))
    assert_all_as_in_r(
        [
            case(f"{y} ~ .", frames.value(n), frames.value(n)[::5], laplace=1)
            for n, y in responses.items()
        ]
    )


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_generated_frames(first_seed):
    cases = []
    for seed in range(first_seed, first_seed + 100):
        frame = random_frame(seed)
        shuffle = np.random.default_rng(seed).permutation
        test = pd.DataFrame({name: frame[name].array[shuffle(len(frame))] for name in frame})
        threshold, eps = [(0.001, 0), (0.001, 0), (0.05, 0.1), (1e-6, 1e-4)][seed % 4]
        cases.append(case("y ~ .", frame, test, [0, 1, 0.3][seed % 3], threshold, eps))
    assert_all_as_in_r(cases)


def test_ties_fall_as_in_r():
    frames = [random_frame(seed, rows=12, kinds="fl") for seed in range(150)]
    assert_all_as_in_r([case("y ~ .", frame, laplace=at % 2) for at, frame in enumerate(frames)])


def test_rows_enough_for_threads_and_blocks():
    frame = random_frame(3, rows=40_000)
    assert_all_as_in_r([case("y ~ .", frame, frame[:500])])
