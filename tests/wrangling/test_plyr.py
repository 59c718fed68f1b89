"""plyr's functions answer as R does, and hide dplyr's where they do in R."""

from pathlib import Path

import pytest

from oracle import recorded
from rstyle import c, data
from rstyle.library import plyr
from tests.programs.judging import Answer, Verdict, r_answer, trial_of

R = recorded(__file__, "plyr")
START = (Path(__file__).parent / "recorded" / "plyr.start").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", R.names)
def test_a_program(source):
    trial = trial_of(START + source, r_answer(R.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.r.error


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("ddply(d, .(f), function(p) list(1))", "all data frames, or all vectors"),
        ("ldply(list(1, 1:2))", "vectors of one length"),
        ("ddply(d, 'h', nrow)", "there is no column 'h'"),
        ("ddply(d, ~ cut(x, 2), nrow)", "only names and +"),
        ("ddply(d, 'g', summarise, mean(x))", "needs a name"),
        ("summarise(d, a = 1:2, b = 1:4)", "all of one length"),
        ("arrange(e, 'g')", "a value for each row"),
        ("join(d, e, 'g', 'inner', 'first')", "for a left join alone"),
        ("rbind.fill(e, 1)", "needs a data frame"),
    ],
)
def test_a_mistake_is_named(source, message):
    assert message in trial_of(START + source, Answer("")).python.error


@pytest.mark.parametrize(
    "source",
    [
        "library(plyr); h <- function() count(iris); h(); library(dplyr); h()",
        "library(dplyr); h <- function() count(iris); h(); library(plyr); h()",
        "h <- function() library(plyr); library(dplyr); h(); count(iris)",
        "library(dplyr); if (runif(1) > 0.5) library(plyr); count(iris)",
    ],
)
def test_a_name_that_may_be_either_packages_is_refused(source):
    assert "plyr's count() hides dplyr's" in trial_of(source, Answer("")).python.notes[0]


def test_a_local_variable_that_r_would_not_see_is_pointed_out():
    source = "h <- function(k) ddply(e, 'g', summarise, m = sum(y) * k); h(2)"
    assert "local variable k" in trial_of(START + source, Answer("")).python.notes[0]


def test_the_callers_frame_does_not_change():
    iris = data("iris")
    plyr.ddply(iris, "Species", plyr.mutate, Species=None)
    plyr.mutate(iris, Sepal_Width=0)
    plyr.summarise(iris, Species=1)
    plyr.rename(iris, c(Species="kind"))
    plyr.count(iris)
    plyr.rbind_fill(iris, plyr.join(iris.head(), iris, type="full"))
    assert iris.equals(data("iris"))
    assert not iris.attrs
