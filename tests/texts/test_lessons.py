"""Lines of text lessons print what R printed."""

from pathlib import Path

import pytest

from oracle import recorded
from tests.programs.judging import Verdict, r_answer, trial_of

R = recorded(__file__, "lessons")
START = (Path(__file__).parent / "recorded" / "_start.R").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", R.names, ids=lambda source: source[:40])
def test_a_program(source):
    trial = trial_of(START + source, r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error
