"""Translated calls of ksvm print what R prints."""

import numpy as np
import pytest

from oracle import recorded
from tests.programs.judging import Verdict, judged, r_answer, trial_of

LESSONS = recorded(__file__, "lessons")
GENERATED = 40

KERNELS = [
    '"rbfdot"',
    '"laplacedot"',
    '"vanilladot"',
    "polydot(2, 0.3)",
    '"tanhdot", kpar = list(scale = 0.05, offset = 0)',
]


@pytest.mark.parametrize("source", LESSONS.names)
def test_a_lesson(source):
    trial = trial_of(f"library(kernlab); set.seed(1); {source}", r_answer(LESSONS.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error
    assert not trial.python.notes


def generated_program(seed):
    chance = np.random.default_rng(seed)
    type_ = ["C-svc", "nu-svc", "eps-svr"][seed % 3]
    classes = 0 if type_ == "eps-svr" else chance.integers(2, 6)
    rows, columns = chance.integers(40, 400), chance.integers(1, 7)
    arguments = (
        f'type = "{type_}", kernel = {KERNELS[seed % 5]}, C = {10 ** chance.uniform(-1, 2):.3f}'
    )
    sometimes = ["cross = 4", "shrinking = FALSE", "epsilon = 0.02", "nu = 0.4", "tol = 0.02"]
    arguments += "".join(f", {each}" for each in sometimes if chance.random() < 0.3)
    has_probabilities = classes in (2, 3)  # R mixes up those of more classes.
    return f"""
        library(kernlab); set.seed({seed})
        x <- matrix(rnorm({rows * columns}), {rows})
        d <- data.frame(x = round(x, {chance.choice([0, 1, 9])}))
        if ({seed} %% 4 == 0) d$g <- factor(sample(c("u", "v", "w"), {rows}, TRUE))
        d$y <- d[, 1] + rnorm({rows}, sd = {chance.random():.2f})
        if ({classes}) d$y <- factor(letters[sample({classes})][cut(rank(d$y), {classes}, FALSE)])
        f <- ksvm(y ~ ., d, {arguments}, prob.model = {str(has_probabilities).upper()})
        f; alphaindex(f); print(coef(f), digits = 15); print(b(f), digits = 15); runif(1)
        predict(f, d[1:9, ]); round(predict(f, d[1:3, ], type = "decision"), 6)
        if ({int(has_probabilities)}) round(predict(f, d[1:3, ], type = "probabilities"), 6)
    """


@pytest.mark.live_r
def test_generated_fits():
    trials = judged(map(generated_program, range(GENERATED)))
    assert [str(trial) for trial in trials if trial.verdict is not Verdict.EQUAL] == []
    assert sum(bool(trial.r.error) for trial in trials) <= GENERATED // 10


@pytest.mark.live_r
def test_real_data():
    fits = {
        "Sonar": "Class ~ ., Sonar, C = 10, cross = 5, prob.model = TRUE",
        "Glass": "Type ~ ., Glass, cross = 3, prob.model = TRUE",
        "HouseVotes84": "Class ~ ., HouseVotes84, kernel = 'vanilladot', cross = 3",
        "BostonHousing": "medv ~ ., BostonHousing, kernel = 'laplacedot', cross = 3",
        "Zoo": "type ~ ., Zoo",
    }
    start = "library(kernlab); library(mlbench); set.seed(2)"
    trials = judged(f"{start}; data({name}); ksvm({fit}); runif(1)" for name, fit in fits.items())
    assert [str(t) for t in trials if t.verdict is not Verdict.EQUAL or t.r.error] == []
