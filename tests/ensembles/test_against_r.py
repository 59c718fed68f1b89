"""Translated calls of ipred and adabag print what R prints, and leave the stream where R does."""

import re

import pytest

from oracle import recorded, run_r
from tests.ensembles.generating import adabag_program, ipred_program
from tests.programs.judging import Verdict, judged, r_answer, trial_of

LESSONS = {"ipred": recorded(__file__, "ipred"), "adabag": recorded(__file__, "adabag/lessons")}
GENERATED = 8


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
    # R gives a random class to a row that every tree drew.
    unwarned = [t for t in trials if not any("every tree drew" in n for n in t.python.notes)]
    assert len(unwarned) > GENERATED / 2
    assert [str(t) for t in unwarned if t.verdict is not Verdict.EQUAL or t.r.error] == []


@pytest.mark.live_r
def test_generated_fits_of_adabag():
    if not run_r('value("found", nzchar(system.file(package = "adabag")))').value("found")[0]:
        pytest.skip("this R lacks adabag")
    for trial in judged(map(adabag_program, range(100, 100 + GENERATED))):
        # boosting.cv prints the time of day after each fold.
        assert re.sub(r"(?m)^i:  .*\n", "", trial.r.output) == trial.python.output, str(trial)
        assert not trial.r.error
