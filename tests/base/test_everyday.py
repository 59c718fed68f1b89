"""The base R that surrounds a lesson's models: files, attributes, groups, joins and dates."""

import itertools
import pickle

import pandas as pd
import pytest

from oracle import recorded
from rstyle import as_Date, sort
from tests.programs.judging import Answer, Verdict, judged, r_answer, trial_of

RECORDINGS = [recorded(__file__, name) for name in ("everyday", "vocabulary", "textbooks")]
ANSWERS = {source: each.text(source) for each in RECORDINGS for source in each.names}


@pytest.mark.parametrize("source", ANSWERS)
def test_answers_as_r_does(source):
    trial = trial_of(source, r_answer(ANSWERS[source]))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.python.notes


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('structure(list(a = 1), class = "mine")', "no classes of one's own"),
        ("q(status = 3)", "SystemExit: 3"),
        ("rgamma(1, 0)", "above 0"),
        ("within(iris, for (i in 1:2) a <- i)", "only for assignments"),
        ('as.Date("01/02/2020")', "is the format right"),
        ('as.Date("junk")', "unambiguous format"),
        ('data.frame(g = difftime("2020-01-02", "2020-01-01", units = "hours"))', "the unit too"),
        ("merge(iris, mtcars, by = 'cyl')", "no column 'cyl'"),
        ('x <- "é"; Encoding(x) <- "latin1"', "bytes anew"),
        ('Encoding("é")', "without being told"),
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


def test_dates_go_into_a_frame_by_position():
    frame = pd.DataFrame({"text": ["2020-03-01", "2020-01-31"]}, index=[7, 0])
    frame["day"] = as_Date(frame["text"])
    frame["sorted"] = sort(frame["day"]) + 1
    assert frame["sorted"].dt.day.tolist() == [1, 2]
    assert frame.set_index(as_Date(list(frame["text"]))).sort_index().index[0].month == 1
    first = as_Date("2020-01-31")
    assert {first: 1}[pd.Timestamp("2020-01-31")]
    assert pickle.loads(pickle.dumps(first)) == first


@pytest.mark.live_r
def test_merge_has_rs_order_of_rows():
    keys = ["sample(c(1:12, NA), N, TRUE)", "factor(sample(6, N, TRUE), sample(6), letters[1:6])"]
    seconds = ["", ", j = sample(c(2, 10), N, TRUE)"]
    options = ["", ", all = TRUE", ", all.x = TRUE, sort = FALSE"]
    programs = [
        f"set.seed({seed}); N <- 45; a <- data.frame(k = {key}{second}, x = 1:N); N <- 15;"
        f"merge(a, data.frame(k = {key}{second}, y = 1:N){option})"
        for seed, (key, second, option) in enumerate(itertools.product(keys, seconds, options))
    ]
    assert [str(each) for each in judged(programs) if each.verdict is not Verdict.EQUAL] == []
