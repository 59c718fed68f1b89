"""Each R file in scripts/ is translated and run, and must print what R printed."""

from pathlib import Path

import pytest

from oracle import recorded, run_r
from tests.lessons.running import output_of

SCRIPTS = Path(__file__).parent / "scripts"
LESSONS = recorded(__file__, "lessons")


def printed(name):
    return output_of((SCRIPTS / f"{name}.R").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", LESSONS.names)
def test_prints_what_r_printed(name):
    assert printed(name) == LESSONS.text(name)


@pytest.mark.algae
def test_the_algae_case_study_prints_what_r_printed():
    assert printed("algae") == recorded(__file__, "algae").text("algae")


@pytest.mark.live_r
def test_prints_the_rounding_errors_that_r_prints():
    """They depend on the processor, so they cannot be recorded."""
    code = 'printout("all", invisible(source(path, print.eval = TRUE)))'
    assert printed("conditioning") == run_r(code, path=str(SCRIPTS / "conditioning.R")).text("all")
