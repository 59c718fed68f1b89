"""The functions that go with the models answer as R's do."""

import pytest

from oracle import recorded
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

R = recorded(__file__, "companions")


@pytest.mark.parametrize("source", R.names, ids=range(len(R.names)))
def test_a_program_prints_what_r_printed(source):
    trial = trial_of(source, r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("aov(yield ~ N + Error(block), npk)", "cannot call Error()"),
        ("update(lda(iris[1:4], iris$Species), tol = 0.1)", "that a formula fitted"),
        ("rfImpute(Species ~ ., iris)", "no missing values"),
        ("margin(randomForest(mpg ~ wt, mtcars, ntree = 2))", "this forest is a regression"),
        ("MDSplot(randomForest(Species ~ ., iris, ntree = 2), iris$Species)", "proximity=True"),
        ("dffits(lm(Ozone ~ Wind, airquality, na.action = na.exclude))", "keep their names"),
        (
            'options(contrasts = c("contr.sum", "contr.poly")); lda(am ~ factor(vs), mtcars)',
            "only a new linear model",
        ),
    ],
)
def test_says_where_it_does_not_follow_r(source, message):
    python = trial_of(f"library(randomForest); {source}", Answer("")).python
    assert message in " ".join([python.error, *python.notes])
