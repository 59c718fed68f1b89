"""car's `vif` and boot's `cv.glm` answer as R's do."""

import pytest

from oracle import recorded
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

R = recorded(__file__, "car/diagnostics")


@pytest.mark.parametrize("source", R.names, ids=range(len(R.names)))
def test_a_program_prints_what_r_printed(source):
    trial = trial_of(source, r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("vif(lm(mpg ~ wt + I(2 * wt), mtcars))", "aliased coefficients"),
        ("cv.glm(mtcars, lm(mpg ~ wt, mtcars))", "a model from glm"),
        ("cv.glm(airquality, glm(Ozone ~ Wind, data = airquality))", "just the model's rows"),
        ("cv.glm(mtcars, glm(mpg ~ wt, data = mtcars), K = 2)", "$seed"),
    ],
)
def test_says_where_it_does_not_follow_r(source, message):
    python = trial_of(f"set.seed(1); {source}", Answer("")).python
    assert message in " ".join([python.error, *python.notes])
