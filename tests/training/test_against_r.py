"""Whole lessons, translated, print what R prints and leave the stream where R does."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from oracle import recorded, run_r
from rstyle.evaluation.training.loess import smoothed
from rstyle.evaluation.training.methods import METHODS
from tests.lessons.running import output_of
from tests.training.generated import random_lesson

HERE = Path(__file__).parent
LESSONS = 3
CURVES = 40

RUN_EACH = """
suppressMessages(library(caret))
run <- function(text) source(exprs = parse(text = text), print.eval = TRUE, echo = FALSE)
for (.name in names(lessons)) printout(.name, invisible(run(lessons[[.name]])))
"""


@pytest.mark.parametrize("script", sorted(HERE.glob("scripts/*.R")), ids=lambda path: path.stem)
def test_recorded_lessons(script):
    printed = output_of(script.read_text(encoding="utf-8"))
    assert printed == recorded(__file__, "lessons").text(script.stem)


@pytest.mark.live_r
def test_generated_lessons():
    methods = itertools.cycle(sorted(METHODS, key=len))
    lessons = {str(seed): random_lesson(seed, next(methods)) for seed in range(LESSONS)}
    quick = (HERE / "recorded" / "_quick.R").read_text(encoding="utf-8")
    answers = run_r(quick + RUN_EACH, lessons=lessons)
    for name, lesson in lessons.items():
        assert output_of(lesson) == answers.text(name), lesson


@pytest.mark.live_r
def test_loess_on_values_with_and_without_ties():
    generator = np.random.default_rng(1)
    cases = []
    for rows in generator.integers(20, 120, CURVES):
        x = np.round(generator.gamma(2, generator.choice([4, 10, 1000]), rows))
        cases.append({"x": x, "y": np.sin(x / x.std()) + generator.normal(size=rows)})
    code = 'value("fits", lapply(cases, function(d) unname(fitted(loess(y ~ x, d)))))'
    for case, fitted in zip(cases, run_r(code, cases=cases).value("fits"), strict=True):
        np.testing.assert_allclose(smoothed(**case), fitted, atol=1e-9)
