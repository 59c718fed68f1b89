"""caret's and pROC's smaller functions answer as R's do."""

import pytest

from oracle import recorded
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

R = recorded(__file__, "helpers")


@pytest.mark.parametrize("source", R.names, ids=range(len(R.names)))
def test_a_program_prints_what_r_printed(source):
    trial = trial_of(source, r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("downSample(iris[1:60, 1:4], iris$Species[1:60])", "a level of y has no rows"),
        ("upSample(mtcars, mtcars$am)", "y must be a factor"),
        ("findCorrelation(mtcars)", "a square matrix"),
        ("groupKFold(1:3, 4)", "k must be"),
        ("createResample(1:1e5, 1e6)", "ask for fewer times"),
        ("ci(smooth(roc(mtcars$am, mtcars$mpg)))", "need a bootstrap"),
        ("chisq.test(c(1.5, 2), simulate.p.value = TRUE)", "needs whole counts"),
    ],
)
def test_says_where_it_does_not_follow_r(source, message):
    python = trial_of(f"library(pROC); {source}", Answer("")).python
    assert message in " ".join([python.error, *python.notes])
