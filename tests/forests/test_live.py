"""Forests equal those of a live R, to the last bit."""

import numpy as np
import pandas as pd
import pytest

from oracle import run_r
from tests.forests.comparing import compare_with_r
from tests.forests.generating import generated_case

pytestmark = pytest.mark.live_r

GENERATED_CASES = 40
MOST_REAL_ROWS = 350

# Each data set's package and response.
REAL = {
    "iris": ("datasets", "Species"),
    "mtcars": ("datasets", "mpg"),
    "airquality": ("datasets", "Ozone"),
    "ChickWeight": ("datasets", "weight"),
    "Boston": ("MASS", "medv"),
    "Cars93": ("MASS", "Type"),
    "birthwt": ("MASS", "bwt"),
    "Glass": ("mlbench", "Type"),
    "Sonar": ("mlbench", "Class"),
    "Vehicle": ("mlbench", "Class"),
    "Vowel": ("mlbench", "Class"),
    "Zoo": ("mlbench", "type"),
    "Servo": ("mlbench", "Class"),
    "HouseVotes84": ("mlbench", "Class"),
    "BreastCancer": ("mlbench", "Class"),
    "Soybean": ("mlbench", "Class"),
    "LetterRecognition": ("mlbench", "lettr"),
    "kyphosis": ("rpart", "Kyphosis"),
}


def test_generated_forests_equal_rs():
    assert compare_with_r(list(map(generated_case, range(GENERATED_CASES)))) == GENERATED_CASES


def test_forests_of_real_data_equal_rs():
    frames = run_r(
        """
        for (name in names(real)) {
          d <- droplevels(head(na.omit(dataset(name, real[[name]][[1]])), most))
          value(name, as.data.frame(d)[sapply(d, nlevels) <= 53])
        }
        """,
        real=REAL,
        most=MOST_REAL_ROWS,
    )
    cases = []
    for name, (_, response) in REAL.items():
        x = frames.value(name)
        cases.append({"y": x.pop(response), "x": x, "ntree": 3, "importance": True})
    assert compare_with_r(cases) == len(REAL)


@pytest.mark.parametrize("options", [{}, {"classwt": np.array([1, 1.7])}, None])
def test_a_forest_of_several_batches_equals_rs(options):
    random = np.random.default_rng(1)
    x = pd.DataFrame({"tied": random.integers(9, size=6000), "real": random.random(6000)})
    y = x["tied"] * x["real"] + random.random(len(x))
    case = (
        {"y": y}
        if options is None
        else {"y": pd.Categorical(np.where(y > 2, "high", "low")), **options}
    )
    assert compare_with_r([case | {"x": x, "ntree": 18, "maxnodes": 20, "importance": True}]) == 1
