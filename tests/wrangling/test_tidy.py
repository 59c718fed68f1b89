"""The tidyverse's verbs and readers answer as R does."""

import pytest

from oracle import recorded
from rstyle import data
from rstyle.lessons.cli import main
from rstyle.library import dplyr
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

R = recorded(__file__, "tidy")
START = "library(dplyr); library(tidyr); library(tibble); library(readr); set.seed(1);"


@pytest.mark.parametrize("source", R.names)
def test_a_program(source):
    trial = trial_of(f"{START} {source}", r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error


@pytest.mark.parametrize("start", ["", "library(dplyr); library(plyr);"])
def test_a_verb_is_dplyrs_only_if_that_package_has_the_last_word(start):
    assert trial_of(f"{start} count(iris)", Answer("")).verdict is Verdict.UNTRANSLATED


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("filter(iris, Sepal.Length)", "needs conditions"),
        ("mutate(iris, k = 1:2)", "k has 2 values, for 150 rows"),
        ("summarise(iris, r = range(Petal.Width))", "r must be one value"),
        ("select(iris, 'Specis')", "did you mean 'Species'"),
        ("select(iris, 6)", "only 5 columns"),
        ("rename(iris, Species = 1)", "two columns would be called 'Species'"),
        ("left_join(iris, mtcars)", "share no column"),
        ("n()", "only within a verb"),
    ],
)
def test_a_mistake_is_named(source, message):
    assert message in trial_of(f"{START} {source}", Answer("")).python.error


def test_the_callers_frame_does_not_change():
    iris = data("iris")
    for verb in (dplyr.group_by, dplyr.count, dplyr.distinct, dplyr.arrange):
        verb(iris, "Species")
    dplyr.mutate(iris, Species=None, Sepal_Width=0)
    dplyr.as_tibble(iris)
    assert iris.equals(data("iris"))
    assert not iris.attrs


@pytest.mark.live_r
def test_compare_reports_a_tibble_as_layout(tmp_path, capsys):
    (lesson := tmp_path / "a.R").write_text("library(dplyr)\ncount(as_tibble(iris), Species)\n")
    assert main(["compare", str(lesson)]) == 0
    assert "R lays the same values out as a tibble" in capsys.readouterr().out
