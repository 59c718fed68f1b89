"""Printouts, leaves, predictions and the stream's position, against R's."""

from pathlib import Path

import pytest

from oracle import recorded, run_r
from rstyle import data
from tests.conditional_trees.comparing import FIT, assert_same
from tests.conditional_trees.generating import generated_case
from tests.models.examples import differs_from_r

pytestmark = differs_from_r

GENERATED_CASES = 8
RESPONSES = {
    "iris": "Species", "airquality": "Temp", "HouseVotes84": "Class", "Glass": "Type",
    "cu.summary": "Price",
}  # fmt: skip


@pytest.mark.parametrize("name", RESPONSES)
@pytest.mark.parametrize("package", FIT)
def test_real_data(package, name):
    d, answers = data(name), recorded(__file__, "fits")
    assert_same(answers, f"{package} {name}", package, f"{RESPONSES[name]} ~ .", d, d[:20])


@pytest.mark.parametrize("package", ["party", "partykit"])
def test_predictors_drawn_at_each_node(package):
    d, answers = data("mtcars"), recorded(__file__, "fits")
    settings = {"mtry": 3, "minsplit": 8, "minbucket": 3, "mincriterion": 0.5}
    assert_same(answers, f"{package} mtcars", package, "mpg ~ .", d, d[:20], settings=settings)


@pytest.mark.live_r
def test_generated_data():
    cases = {
        f"{package} {seed}": generated_case(package, seed)
        for package in FIT
        for seed in range(10, 10 + GENERATED_CASES)
    }
    code = (Path(__file__).parent / "recorded" / "_report.R").read_text() + (
        "for (name in names(cases)) with(list(k = cases[[name]]),\n"
        "  report(name, k[[1]], as.formula(k[[2]]), k[[3]], k[[4]], k[[5]], k[[6]]))"
    )
    answers = run_r(code, cases={name: list(case) for name, case in cases.items()})
    for name, case in cases.items():
        assert_same(answers, name, *case)
