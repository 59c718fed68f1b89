"""Every field and printout against a running R, bit for bit."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.inputs import realistic_frame
from oracle import run_r
from rstyle.formatting.abbreviation import abbreviate
from tests.trees.comparing import answers_of_r, assert_case, case
from tests.trees.generating import generated_case

pytestmark = pytest.mark.live_r

REAL_DATA = {
    "datasets": {
        "iris": "Species", "mtcars": "mpg", "airquality": "Ozone", "swiss": "Fertility",
        "esoph": "ncases", "quakes": "mag", "ToothGrowth": "supp", "infert": "education",
    },
    "rpart": {
        "kyphosis": "Kyphosis", "cu.summary": "Price", "car.test.frame": "Type",
        "stagec": "ploidy", "solder": "skips",
    },
    "MASS": {"Boston": "medv", "cats": "Sex", "Pima.tr2": "type", "survey": "Smoke"},
    "mlbench": {
        "Glass": "Type", "HouseVotes84": "Class", "Sonar": "Class", "Zoo": "type", "Ozone": "V4",
        "Soybean": "Class", "Vehicle": "Class", "Ionosphere": "Class", "Servo": "Class",
        "BostonHousing": "medv",
    },
}  # fmt: skip


def assert_cases(cases):
    for each, expected in zip(cases, answers_of_r(cases), strict=True):
        try:
            assert_case(each, expected)
        except AssertionError as error:
            error.add_note(f"{each['formula']}, seed {each['seed']}, {list(each['arguments'])}")
            raise


@pytest.mark.parametrize("package", REAL_DATA)
def test_real_data(package):
    responses = REAL_DATA[package]
    frames = run_r("".join(f'value("{n}", dataset("{n}", "{package}"))\n' for n in responses))
    cases = []
    for name, response in responses.items():
        frame, formula = frames.value(name).reset_index(drop=True), f"{response} ~ ."
        shuffled = frame.sample(frac=1, random_state=1).reset_index(drop=True)
        cases += [
            case(formula, frame),
            case(formula, frame, 2, cp=0, minsplit=6),
            case(formula, shuffled, 3, cp=0, minsplit=6),
        ]
    assert_cases(cases)


@pytest.mark.parametrize("first", range(0, 1000, 250))
def test_generated_data(first):
    assert_cases([generated_case(seed) for seed in range(first, first + 250)])


def test_nodes_large_enough_for_every_shortcut():
    assert_cases([generated_case(seed, rows=5000) for seed in range(2000, 2012)])


@pytest.mark.slow
def test_realistic_columns():
    rows = 20_000
    weights = 1 + np.random.default_rng(0).exponential(size=rows)
    frames = {
        classes: realistic_frame(rows, classes=classes, factors=3, missing=0.03)
        for classes in (0, 3, 11)
    }
    assert_cases(
        [
            case("y ~ .", frames[0], cp=0.0005),
            case("y ~ .", frames[0], weights=weights),
            case("y ~ .", frames[3], cp=0.0005),
            case("y ~ .", frames[3], weights=weights, parms={"split": "information"}),
            case("y ~ .", frames[11]),
        ]
    )


def test_extreme_weights_and_responses():
    """Where rounding errors are as large as the improves, R's noise is reproduced too."""
    cases = []
    for seed in range(3000, 3100):
        each, rng = generated_case(seed, rows=200), np.random.default_rng(seed)
        each["arguments"]["weights"] = 10.0 ** rng.integers(0, rng.choice([5, 10, 13]), 200)
        if each["data"]["y"].dtype == float and seed % 2:
            each["data"]["y"] += 1e9
        cases.append(each)
    assert_cases(cases)


def test_infinities_and_dates():
    rng = np.random.default_rng(4)
    signal = rng.normal(size=200)
    frame = pd.DataFrame(
        {
            "far": np.where(np.abs(signal) > 1.5, signal * np.inf, signal + rng.normal(size=200)),
            "day": pd.to_datetime(19_000 + (20 * signal).astype(int), unit="D"),
            "y": signal + rng.normal(size=200),
        }
    )
    assert_cases([case("y ~ .", frame, cp=0), case("y ~ far", frame)])


def test_subsets_of_many_levels_outlast_a_step():
    rng = np.random.default_rng(5)
    codes = rng.integers(23, size=300)
    frame = pd.DataFrame(
        {
            "g": pd.Categorical.from_codes(codes, list("abcdefghijklmnopqrstuvw")),
            "y": pd.Categorical.from_codes((codes + rng.integers(2, size=300)) % 3, list("xyz")),
        }
    )
    assert_cases([case("y ~ g", frame, maxdepth=1, xval=2)])


cells = st.one_of(st.none(), st.integers(-2, 2), st.floats(-1e3, 1e3, allow_subnormal=False))
rows = st.tuples(cells, st.integers(0, 3), st.sampled_from("uvw"), st.integers(0, 2))


@settings(max_examples=10)
@given(st.lists(st.lists(rows, min_size=6, max_size=40), min_size=3, max_size=6), st.booleans())
def test_frames_from_hypothesis(tables, classify):
    cases = []
    for table in tables:
        frame = pd.DataFrame([(1, 0, "u", 0), (0, 1, "v", 2), *table], columns=list("abgy"))
        frame = frame.astype({"a": float, "y": "category" if classify else float})
        cases.append(case("y ~ .", frame, cp=0, minsplit=4))
    assert_cases(cases)


def test_abbreviate():
    rng = np.random.default_rng(6)
    sets = [
        ["".join(rng.choice(list("aeioubcdstAB1_  "), rng.integers(1, 14))) + "x" for _ in range(8)]
        for _ in range(100)
    ]
    code = "for (n in 2:6) value(n, lapply(sets, function(s) unname(abbreviate(unlist(s), n))))"
    answers = run_r(code, sets=sets)
    for length in range(2, 7):
        expected = [list(texts) for texts in answers.value(str(length))]
        assert [abbreviate(texts, length) for texts in sets] == expected
