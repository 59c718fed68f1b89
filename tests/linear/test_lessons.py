"""Each R file in scripts/ is translated and run, and must print what R printed."""

from pathlib import Path

import pytest

from oracle import recorded
from tests.lessons.running import output_of

LESSONS = recorded(__file__, "lessons")


def printed(name):
    return output_of((Path(__file__).parent / "scripts" / f"{name}.R").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", LESSONS.names)
def test_prints_what_r_printed(name):
    assert printed(name) == LESSONS.text(name)
