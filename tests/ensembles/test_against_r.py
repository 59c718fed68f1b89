"""Translated calls of ipred and adabag print what R prints, and leave the stream where R does."""

import pytest

from oracle import recorded
from tests.ensembles.generating import ipred_program
from tests.programs.judging import Verdict, judged, r_answer, trial_of

LESSONS = {"ipred": recorded(__file__, "ipred"), "adabag": recorded(__file__, "adabag/lessons")}
GENERATED = 12


@pytest.mark.parametrize(
    ("package", "source"),
    [(package, source) for package in LESSONS for source in LESSONS[package].names],
    ids=lambda text: text[:40],
)
def test_a_lesson(package, source):
    answer = r_answer(LESSONS[package].text(source))
    trial = trial_of(f"library({package}); library(rpart); set.seed(1); {source}", answer)
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error
    assert not trial.python.notes


@pytest.mark.live_r
def test_generated_fits_of_ipred():
    trials = judged(map(ipred_program, range(GENERATED)))
    assert [str(t) for t in trials if t.verdict is not Verdict.EQUAL or t.r.error] == []
