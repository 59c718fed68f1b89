"""Translated programs print what R prints, and fail where R fails."""

from collections import Counter

import pytest

from oracle import recorded
from tests.programs.generator import program
from tests.programs.judging import Answer, Verdict, judged, r_answer, trial_of, verdict_of
from tests.programs.shrinking import smallest

CORNERS = recorded(__file__, "corners")
COURSES = recorded(__file__, "courses")


@pytest.mark.parametrize("source", COURSES.names)
def test_a_habit_of_course_scripts(source):
    trial = trial_of(source, r_answer(COURSES.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.python.notes


@pytest.mark.parametrize("source", CORNERS.names)
def test_a_corner_of_r(source):
    trial = trial_of(source, r_answer(CORNERS.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.python.notes


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("sum <- 1; do.call(sum, list(1))", "the variable sum hides that function"),
        ("mean <- 1; aggregate(mpg ~ am, mtcars, mean)", "the variable mean hides that function"),
        ('class <- "a"; sapply(1, class)', "the variable class hides that function"),
        (
            "f <- sum; if (TRUE) f <- function(...) c(...); f(a = 1, 2)",
            "which of several functions",
        ),
        ("length(all.equal('a', NA))", "in other words"),
        ("pmin(1, iris[1:2])", "must be the first argument"),
        ("summary(as.table(diag(c(1, NA))))", "missing counts"),
        ("unique(array(1:8, c(2, 2, 2)))", "no layers"),
        ("iris[0, 1:2] > 1:2", "beside a frame that has no rows"),
        ("as.data.frame(matrix(1, dimnames = list('a', NA)))", "NA as the name of a column"),
        ("try(min(0, factor('a')))", "not a factor"),
        ("try(if ('TRUE') 1)", "one truth value"),
        ('f <- factor("FALSE"); if (f[1]) 1', "one truth value"),
        ('x <- c("a", "b"); x[1] + x[2]', "does not join text"),
        ('list(1, "a") > 0', "makes each member of the list double"),
        ("1L == list(1.5)", "makes each member of the list integer"),
        ("list(1) == list(1)", "compares no two lists"),
        ("as.data.frame(tapply(1:2, 1:2, range))", "no columns of lists"),
        ("tapply(1:2, list(1:2, 1:2), range)", "a matrix of lists"),
        ('d <- iris[0, ]; d[d[, 1] > 1, "n"] <- 1:2', "a frame that has no rows"),
        ('d <- iris; d[d[, 1] > 9, "n"] <- diag(2)', "a column cannot be a matrix"),
        ("cut(c(-3L, 2147483647L), 2)", "too large for an integer"),
        ("summary(table(1:2, 1:2) * 0)", "a table without cases"),
        ("d <- iris[1:2, ]; d$z <- lapply(1:2, sqrt)", "a column of lists"),
        ("d <- iris[1:2, ]; d$Petal.Width[2] <- list(1)", "a column of lists"),
        ("with(list(`a b` = 1, a.b = 2), a.b)", "rename one"),
        ("signif(1.5e307, 1)", "the ends of a double's range"),
        ("as.factor(iris[5])", "no factor of a data frame"),
        ("dimnames(rbind(NULL, numeric(0)))", "a list of NULLs"),
        ("c(factor(1), list(a = 1)[0])", "blank names"),
        ('mtcars[, "mpg"]["Valiant"]', "these values have no names"),
        ('d <- cars; d[c("z", "z"), 1] <- 0', "each repeat of a new name"),
        ("d <- cars; d[] <- lapply(d, scale); str(d)", "'speed' as a matrix"),
        ("d <- cars; d[, 1] <- cbind(p = 1:50)", "under the name in its matrix"),
        ("ifelse(iris[0, ], 1, 0)", "must hold True and False"),
        ("qgamma(0.5, 0)", "may give a limit"),
        ('strsplit(c("a", "é"), "b*")', "loses the letters"),
        ("setNames(cars, 'a')", "NA as the name of a column"),
        ("try(as.data.frame(array(1:8, c(2, 2, 2))))", "cannot be spread"),
        ("unique(iris[0])", "rows that have no columns"),
        ("try(margin.table(1:2, 1))", "a vector has no margins"),
        ("m <- diag(2); m[1, ] <- cars[1, ]", "make this matrix a list"),
        ("f <- function(x, y) x - y; f(list(NULL, NULL), cars)", "an empty member"),
        ("try(pmin(1, 'a'))", "and no text"),
        ("try(outer(1:2, NULL))", "no outer product with NULL"),
        ("str(rpart(Species ~ ., iris)$frame)", "'yval2' as a matrix"),
    ],
)
def test_says_where_it_does_not_follow_r(source, message):
    python = trial_of(source, Answer("")).python
    assert message in " ".join([python.error, *python.notes])


@pytest.mark.live_r
def test_no_generated_program_differs_silently():
    programs = [program(seed) for seed in range(300)]
    trials = judged([each.source for each in programs])
    silent = [
        pair for pair in zip(programs, trials, strict=True) if pair[1].verdict is Verdict.SILENT
    ]
    assert not silent, "\n".join(map(str, smallest(silent)))
    counts = Counter(trial.verdict for trial in trials)
    assert counts[Verdict.UNTRANSLATED] <= 0.02 * len(trials)
    assert counts[Verdict.EQUAL] >= 0.9 * len(trials)


@pytest.mark.parametrize(
    ("r", "python", "verdict"),
    [
        (Answer("1\n", "Error"), Answer("1\n", "TypeError"), Verdict.EQUAL),
        (Answer("1\n2\n"), Answer("1\n", "TypeError"), Verdict.LOUD),
        (Answer("1\n"), Answer("2\n", notes=("differs",)), Verdict.LOUD),
        (Answer("1\n"), Answer("2\n"), Verdict.SILENT),
        (Answer("1\n2\n"), Answer("2\n", "TypeError"), Verdict.SILENT),
        (Answer("", "Error"), Answer(""), Verdict.SILENT),
    ],
)
def test_the_judge(r, python, verdict):
    assert verdict_of(r, python) is verdict
