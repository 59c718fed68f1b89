"""A lesson that sources scripts prints what R printed for it."""

import shutil
from pathlib import Path

import pytest

from oracle import recorded
from rstyle.lessons.cli import main
from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.documents import read_lesson

BESIDE = Path(__file__).parent / "sourcing"


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(BESIDE, tmp_path / "course"))


def reports_of(text, name="a.R"):
    Path(name).write_text(text, encoding="utf-8")
    lesson = read_lesson(Path(name), "utf-8")
    return [(str(f), n, why) for f, n, why in lesson.reports(lesson.translation().problems)]


def test_prints_what_r_printed():
    translation = read_lesson(Path("lesson.R"), "utf-8").translation()
    assert translation.problems == []
    assert "invisible" not in translation.text
    outcomes = run_in_python(translation.text, Path.cwd())
    assert [outcome.errors for outcome in outcomes if outcome.errors] == []
    printed = "".join(outcome.output for outcome in outcomes)
    assert printed == recorded(__file__, "sourcing").text("lesson")


@pytest.mark.live_r
def test_compare_gives_r_the_lesson_as_it_was_typed(capsys):
    assert main(["compare", "lesson.R"]) == 0
    assert '> source("R/helpers.R")' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("source('absent.R')", "cannot read absent.R: No such file"),
        ("source('R')", "cannot read R"),
        ("source('bad.R')", "bad.R, line 2, column 3: unexpected ']'"),
        ("source('a.R')", "sources itself"),
        ("source('https://example.invalid/a.R')", "is not downloaded"),
        ("f <- 'count.R'; for (f in c('x.R', 'y.R')) source(f)", "only R can tell which file"),
        ("f <- function() source('count.R')", "elsewhere"),
        ("source('count.R', local = new.env())", "elsewhere"),
        ("x <- source('count.R')$value", "only as a whole statement"),
        ("n <- 0; source('count.R', echo = TRUE)", "prints more"),
    ],
)
def test_what_is_not_followed_is_reported_with_its_cause(code, cause):
    Path("bad.R").write_text("1\nf(]")
    ((file, line, reason),) = reports_of(code)
    assert (file, line) == ("a.R", 1)
    assert cause in reason


def test_a_script_that_is_not_read_may_have_drawn_random_numbers():
    assert "may not be R's" in reports_of("set.seed(1)\nsource('absent.R')\nrunif(1)")[1][2]


def test_a_problem_is_reported_in_the_script_that_has_it():
    Path("b.R").write_text("\n\nx <- unheard_of()")
    assert reports_of("source('b.R')\nx") == [
        ("b.R", 3, "unheard_of() is not in rstyle"),
        ("a.R", 2, "it needs x from line 3 of b.R, where unheard_of() is not in rstyle"),
    ]
    assert "from line 3 of b.R" in read_lesson(Path("a.R"), "utf-8").translation().text


def test_a_sourced_script_sets_the_options_of_later_chunks():
    Path("b.R").write_text("knitr::opts_chunk$set(eval = FALSE)")
    assert reports_of("```{r}\nsource('b.R')\n```\n```{r}\nunheard_of()\n```", "a.Rmd") == []


def test_scripts_that_multiply_are_refused():
    for at in range(6):
        Path(f"{at}.R").write_text(f"source('{at + 1}.R')\n" * 10)
    Path("6.R").write_text("\n" * 50_000)
    with pytest.raises(ValueError, match="over the limit of 200,000"):
        reports_of("source('0.R')")
