"""Translated calls of the tree package print what R prints, and leave the stream where R does."""

import pytest

from oracle import recorded
from tests.deviance_trees.generating import tree_program
from tests.programs.judging import Verdict, judged, r_answer, trial_of

LESSONS = recorded(__file__, "lessons")
GENERATED = 20


@pytest.mark.parametrize("source", LESSONS.names, ids=lambda text: text[:40])
def test_a_lesson(source):
    trial = trial_of(f"library(tree); set.seed(1); {source}", r_answer(LESSONS.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error
    assert not trial.python.notes


@pytest.mark.live_r
def test_generated_fits():
    trials = [t for t in judged(map(tree_program, range(GENERATED))) if "too big" not in t.r.error]
    assert len(trials) > 0.8 * GENERATED
    assert [str(t) for t in trials if t.verdict is not Verdict.EQUAL or t.r.error] == []
