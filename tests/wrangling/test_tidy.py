"""The tidyverse's verbs and readers answer as R does."""

from pathlib import Path

import pytest

from oracle import recorded
from rstyle import data
from rstyle.lessons.cli import main
from rstyle.library import dplyr
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

R = recorded(__file__, "tidy")
START = (Path(__file__).parent / "recorded" / "tidy.start").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", R.names)
def test_a_program(source):
    trial = trial_of(f"{START} {source}", r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error


def test_a_verb_needs_its_package():
    assert trial_of("count(iris)", Answer("")).verdict is Verdict.UNTRANSLATED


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
        ("left_join(e, e, by = c(x = 'x', x = 'y'))", "each column of x only once"),
        ("pivot_longer(e, c(x, y), names_to = 'g')", "two columns would be called 'g'"),
        ("reshape2::melt(e, value.name = 'g')", "two columns would be called 'g'"),
        ("map_int(1:2, function(k) k / 2)", "needs integer values"),
        ("map_lgl(1:2, function(k) k)", "needs logical values"),
        ("mutate(group_by(e, g), k = if (g[1] == 'a') NULL else x)", "k has 0 values"),
        ("stringr::str_c(1:2, 1:4)", "one length or one value"),
        ("stringr::str_remove_all('abc', '')", "pattern cannot be empty"),
        ("fct_recode(d$f, NULL = 'u')", "cannot remove a level"),
        ("v <- 'g'; group_by(d, v)", "there is no column 'v'"),
        ("if_else(c(1, 0), 'a', 'b')", "must be a vector of True and False"),
        ("recode(d$l, `TRUE` = 1)", "see if_else()"),
        ("as_tibble(table(d$g))", "dimensions need names"),
        ("map2(1:2, 1:4, sum)", "one length or one value"),
        ("pivot_longer(e, c(x, y), names_to = c('a', 'b'))", "names_sep goes with"),
        ("reshape2::dcast(e, g ~ log(x))", "only names and +"),
        ("map(list(1:3), -1)", "at least 1"),
        ("n()", "only within a verb"),
        ("left_join(d, e, by = c(x = 'g'))", "cannot hold both character and double"),
        ("case_when(d$x > 2 ~ 'a', TRUE ~ 1)", "cannot hold both character and double"),
        ("add_column(e, k = 1:2)", "k has 2 values, for 4 rows"),
        ("replace_na(d$i, 0.5)", "does not fit among these integer values"),
        ("mutate(group_by(d, g), k = 1, .by = f)", "grouped already"),
        ("pivot_wider(e[1:2], names_from = g, values_from = y)", "several rows differ only"),
    ],
)
def test_a_mistake_is_named(source, message):
    assert message in trial_of(f"{START} {source}", Answer("")).python.error


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("count(d, f, .drop = FALSE)", "no argument .drop"),
        ("x <- 2; filter(d, x > !!x)", "!! is not in rstyle"),
        ("v <- 1; group_by(d, {{ v }})", "{{ }} is not in rstyle"),
        ("library(MASS); select(d, x)", "MASS's select() hides dplyr's"),
    ],
)
def test_what_would_differ_is_refused(source, cause):
    assert cause in trial_of(f"{START} {source}", Answer("")).python.notes[0]


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("summarise_at(e, 2:3, list(~ mean(.), ~ sd(.x)))", "after each formula's call"),
        (f"summarise(e, sum({' + '.join('x' * 20)}))", "R shortens the name"),
        ("reshape2::acast(d[1:2, ], g ~ i, value.var = 'f')", "in R is a factor itself"),
    ],
)
def test_what_differs_from_rs_is_pointed_out(source, note):
    assert note in trial_of(f"{START} {source}", Answer("")).python.notes[0]


def test_an_argument_that_a_verb_lacks_does_not_become_a_column():
    with pytest.raises(TypeError, match="no argument '_drop'"):
        dplyr.count(data("iris"), "Species", _drop=False)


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
