"""The base R that surrounds a lesson's models: files, attributes, groups, joins and dates."""

import pytest

from oracle import recorded
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

ANSWERS = recorded(__file__, "everyday")


@pytest.mark.parametrize("source", ANSWERS.names)
def test_answers_as_r_does(source):
    trial = trial_of(source, r_answer(ANSWERS.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.python.notes


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('structure(list(a = 1), class = "mine")', "no classes of one's own"),
        ("q(status = 3)", "SystemExit: 3"),
        ("options(OutDec = ',')", "OutDec"),
    ],
)
def test_says_where_it_does_not_follow_r(source, message):
    python = trial_of(source, Answer("")).python
    assert message in " ".join([python.error, *python.notes])


def test_lines_about_the_session_do_no_harm():
    source = "x11(8, 5); dev.new(width = 4); graphics.off(); gc(); sessionInfo()"
    python = trial_of(source, Answer("")).python
    assert python.output.startswith("Python 3")
    assert not python.error
