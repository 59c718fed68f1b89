"""The tidyverse's verbs and readers answer as R does."""

import pytest

from oracle import recorded
from tests.programs.judging import Verdict, r_answer, trial_of

R = recorded(__file__, "tidy")
START = "library(dplyr); library(tidyr); library(tibble); library(readr); set.seed(1);"


@pytest.mark.parametrize("source", R.names)
def test_a_program(source):
    trial = trial_of(f"{START} {source}", r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error
