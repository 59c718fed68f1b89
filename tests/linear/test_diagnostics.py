"""car's `vif` and boot's `cv.glm` answer as R's do."""

import pytest

from oracle import recorded
from tests.programs.judging import Verdict, r_answer, trial_of

R = recorded(__file__, "car/diagnostics")


@pytest.mark.parametrize("source", R.names, ids=range(len(R.names)))
def test_a_program_prints_what_r_printed(source):
    trial = trial_of(source, r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error
