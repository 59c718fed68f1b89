import re
from pathlib import Path

import rstyle

PAGE = (Path(__file__).parents[2] / "docs" / "phrasebook.md").read_text(encoding="utf-8")


def test_every_base_name_is_listed():
    names = {name for name in rstyle.__all__ if vars(rstyle.base).get(name) is vars(rstyle)[name]}
    assert names <= set(re.findall(r"`(\w+)`", PAGE))


def test_every_name_in_the_vocabulary_exists():
    vocabulary = PAGE.partition("| Topic | Names |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", vocabulary)) <= set(rstyle.__all__)
