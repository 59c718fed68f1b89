"""Fits of real and generated data, against a running R."""

import numpy as np
import pandas as pd
import pytest

from oracle import run_r
from rstyle.models.support_vectors.settings import KERNELS
from tests.support_vectors.comparison import assert_as_in_r, case_of, outcomes_in_r
from tests.support_vectors.generated import random_case, random_frame, tiny_case

pytestmark = pytest.mark.live_r

REAL_DATA = {
    "iris": ("datasets", "Species ~ ."),
    "mtcars": ("datasets", "mpg ~ ."),
    "airquality": ("datasets", "Ozone ~ ."),
    "swiss": ("datasets", "Fertility ~ ."),
    "ToothGrowth": ("datasets", "len ~ supp * dose"),
    "kyphosis": ("rpart", "Kyphosis ~ ."),
    "cu.summary": ("rpart", "Price ~ Mileage + Type + Country"),
    "Glass": ("mlbench", "Type ~ ."),
    "Sonar": ("mlbench", "Class ~ ."),
    "Zoo": ("mlbench", "type ~ ."),
    "HouseVotes84": ("mlbench", "Class ~ ."),
    "BostonHousing": ("mlbench", "medv ~ ."),
    "Boston": ("MASS", "crim ~ ."),
    "Vehicle": ("mlbench", "Class ~ ."),
    "Vowel": ("mlbench", "Class ~ ."),
    "Servo": ("mlbench", "Class ~ ."),
    "cats": ("MASS", "Sex ~ ."),
    "crabs": ("MASS", "sp ~ ."),
    "Pima.tr": ("MASS", "type ~ ."),
    "birthwt": ("MASS", "bwt ~ log(lwt) + age + as.factor(race) + smoke"),
}


def assert_all_as_in_r(cases):
    outcomes = outcomes_in_r(cases)
    for case, outcome in zip(cases, outcomes, strict=True):
        try:
            assert_as_in_r(case, outcome)
        except AssertionError as error:
            error.add_note(f"seed {case['seed']}: {case['arguments']}")
            raise
    assert sum("error" in outcome for outcome in outcomes) <= len(cases) // 5


@pytest.mark.parametrize("name", REAL_DATA)
def test_real_data(name):
    package, formula = REAL_DATA[name]
    frame = run_r("value('d', dataset(name, package))", name=name, package=package).value("d")
    is_numeric = frame[formula.split()[0]].dtype.kind in "if"
    variants = [{"kernel": kernel} for kernel in KERNELS] + [
        {"cost": 30, "gamma": 0.2, "cross": 3, "probability": True},
        {"type": "nu-regression" if is_numeric else "nu-classification", "nu": 0.1},
        {"type": "one-classification", "nu": 0.25},
    ]
    assert_all_as_in_r([case_of(formula, frame, **variant) for variant in variants])


@pytest.mark.parametrize("first_seed", range(0, 600, 100))
def test_generated_fits(first_seed):
    assert_all_as_in_r([random_case(seed) for seed in range(first_seed, first_seed + 100)])


def test_tiny_fits():
    cases = map(tiny_case, range(4000, 4200))
    assert_all_as_in_r([case for case in cases if (case["data"].nunique() > 1).all()])


def test_fits_large_enough_for_threads_and_evictions():
    assert_all_as_in_r([random_case(seed, most_rows=2500) for seed in range(1000, 1020)])


def test_wide_data_whose_rows_are_computed_ahead():
    generator = np.random.default_rng(0)
    frame = random_frame(generator, 700, classes=2)
    noise = generator.normal(size=(700, 90))
    frame = frame.join(pd.DataFrame(noise).add_prefix("noise"))
    variants = [{"kernel": kernel} for kernel in KERNELS]
    variants += [{"cachesize": 0.3}, {"type": "nu-classification", "nu": 0.3, "cachesize": 0.3}]
    assert_all_as_in_r([case_of("y ~ .", frame, **variant) for variant in variants])
