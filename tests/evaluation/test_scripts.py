"""Each R file in scripts/ is translated and run, and must print what R printed.

A script ends with generated data, whose amount is its variable `cases`.
"""

from pathlib import Path

import pytest

from oracle import recorded
from tests.lessons.running import output_of

SCRIPTS = sorted(Path(__file__).with_name("scripts").glob("*.R"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_prints_what_r_printed(path):
    expected = recorded(__file__, "scripts").text(path.stem)
    assert output_of(path.read_text(encoding="utf-8")) == expected
