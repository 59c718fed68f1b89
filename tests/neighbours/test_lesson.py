from pathlib import Path

from oracle import recorded
from tests.lessons.running import output_of


def test_a_translated_lesson_prints_what_r_printed():
    source = (Path(__file__).parent / "recorded" / "_lesson.R").read_text(encoding="utf-8")
    assert output_of(source) == recorded(__file__, "lesson").text("_lesson")
