"""What is not translated, why, and what is lost with it."""

import pytest

from rstyle.lessons.translation import translate
from tests.lessons.running import SETUP


@pytest.mark.parametrize(
    ("r", "reason"),
    [
        ("predict(fit, d, pr = TRUE)", "in predict(), pr may be "),
        ("xyplot(d)", "xyplot() is not in rstyle"),
        (
            "f <- function(...) cbind(...)",
            "cbind() takes labels from the text of what ... passes on",
        ),
        ("data.frame((1 + 2))", "R puts these parentheses in a column's name: give the column one"),
        ("cbind(d, (1 > 2))", "R puts these parentheses in a column's name"),
        ("pROC::var(x, x)", "pROC::var() is not in rstyle"),
        ("error_rate(x, x)", "error_rate() is not in rstyle"),
        ("rpart(Species ~ ., d, minsplitt = 1)", "did you mean 'minsplit'?"),
        ("c(x, recursive = TRUE)", "c() has no argument recursive"),
        ("rpart(Species ~ s(x), d)", "cannot call s()"),
        ("Nile", "Nile is not assigned in this lesson"),
        ("y <- y + 1", "y is not assigned in this lesson"),
        ("data(Carseats)", "rstyle has no data set Carseats"),
        ("x %x% x", "%x% is not in rstyle"),
        ("2i", "complex numbers"),
        ("y <- ?svm", "R's help"),
        ("mean", "prints a function's R source"),
        ("body(x) <- 1", "body(x) <- value is not in rstyle"),
        ("`+` <- function(a, b) 0", "cannot redefine +"),
        ("print.result <- function(x, ...) 1", "is an S3 method"),
        ("x[drop = TRUE]", "no subscript"),
        ("plot(x, cex = 1, cex = 2)", "an argument twice"),
        ("data(list = 'Glass')", "names that are written out"),
        ("..1[2] <- 0", "cannot redefine ..1"),
        ("break", "outside a loop"),
        ("return(1)", "outside a function"),
        ("y <- " + "(" * 50 + "1" + ")" * 50 + " + 1" * 2000, "nested too deeply"),
        ("for (i in 1:2) " * 30 + "i", "Python's syntax"),
    ],
    ids=lambda text: text[:30],
)
def test_gives_the_cause(r, reason):
    translation = translate(SETUP + r)
    ((line, given),) = translation.problems
    assert line == 3
    assert reason in given
    assert f"# NOT TRANSLATED ({given}): " in translation.text


def test_what_depends_on_a_refused_line_is_refused_and_the_rest_runs():
    source = "x <- 1\nx <- odd(\n  y ~ z)  # a model\nfor (i in 1:2) {\n  cat(x)\n}\nx <- 3\ny <- x"
    assert translate(source).text.split("\n")[2:] == [
        "x = 1",
        "# NOT TRANSLATED (odd() is not in rstyle): x <- odd(",
        "#   y ~ z)  # a model",
        "for i in seq(1, 2):",
        "    # NOT TRANSLATED (it needs x from line 2, where odd() is not in rstyle): cat(x)",
        "    pass",
        "x = 3",
        "y = x",
        "",
    ]


@pytest.mark.parametrize(
    ("source", "needs"),
    [
        ("a <- odd()\nb <- a\nb", {2: "a", 3: "b"}),
        ("a <- odd()\nif (pi > 3) a <- 1\na", {3: "a"}),
        ("a <- odd()\nif (pi > 3) a <- 1 else a <- 2\na", {}),
        ("r <- 0; for (k in 1:2) { r[k, 1] <- odd(k)\nr[k, 2] <- k }\nr", {2: "r", 3: "r"}),
        ("a <- b <- 0; for (k in 1:2) { b <- a; a <- odd() }\nb", {1: "a", 2: "b"}),
        ("f <- function() odd()\ng <- function() f()\ng()", {3: "f"}),
        ("a <- odd(); f <- function() a\nf()\na <- 1\nf()", {2: "a"}),
        ("f <- function(x) { odd(x); x }\nf(1)", {}),
        ("a <- 0; f <- function() { a <<- odd(); 1 }\nf()\na", {2: "f", 3: "a"}),
        ("f <- function(x) { if (odd(x)) return(1); 2 }\nf(1)", {2: "f"}),
        ("a <- 0; repeat { a <- a + 1; if (odd()) break }\na", {2: "a"}),
        ("a <- 0; try({ a <- odd(); 1 })\na", {2: "a"}),
        ("x <- odd()\nrpart(mpg ~ x, mtcars)", {2: "x"}),
        ("attach(odd())\nmean(age)", {2: "the variables"}),
        ("plot(1); odd(1)\nlegend('top', legend = 1)\nplot(2)\nlines(1)", {2: "the picture"}),
        ("plot(odd())\nf <- function() lines(1)\nf()", {3: "the picture"}),
        ("plot(1); m <- odd()\nlines(1)", {}),
    ],
)
def test_follows_the_root_cause(source, needs):
    cause = "odd() is not in rstyle"
    expected = [
        (line, f"it needs {what} from line 1, where {cause}") for line, what in needs.items()
    ]
    assert sorted(translate(source).problems) == sorted([(1, cause), *expected])


def test_draws_are_flagged_until_the_next_seed():
    source = "f <- function() runif(1)\nodd()\nsample(3)\nf()\nset.seed(1)\nsample(3)\n2i\nf()"
    translation = translate(source)
    assert [line for line, _ in translation.problems] == [2, 3, 4, 7]
    assert translation.steps[2].python == (
        "print(sample(3))  # Its random numbers may not be R's: line 2 was left out, and may draw."
    )


def test_a_jump_out_of_an_argument_refuses_its_loop():
    problems = translate(
        "a <- 0\nfor (k in 1:2) {\n  try(if (k > 1) next)\n  a <- k\n}\na"
    ).problems
    assert [line for line, _ in problems] == [2, 6]
    assert "next is within an argument" in problems[1].reason


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("kmeans(iris[1:4], 3)", "clustering is out of scope"),
        ("ts(1:9)", "time series are out of scope"),
        ("nnet::nnet(Species ~ ., iris)", "neural networks are out of scope"),
        ("xgboost(1)", "xgboost is out of scope"),
        ("J48(Species ~ ., iris)", "RWeka is out of scope"),
        ("xyplot(mpg ~ wt, mtcars)", "lattice is out of scope"),
        ('assign(paste0("fit", 1), 2)', "keep the values in a list"),
    ],
)
def test_says_why_a_function_is_absent(source, cause):
    [problem] = translate(source).problems
    assert problem.reason.endswith(cause)


def test_a_refused_else_if_keeps_its_branch():
    assert translate("if (TRUE) 1 else if (odd()) 2").text.split("\n")[3:-1] == [
        "if True: print(1)",
        "else:",
        "    # NOT TRANSLATED (odd() is not in rstyle): if (odd()) 2",
        "    pass",
    ]


@pytest.mark.parametrize(
    ("source", "is_flagged"),
    [
        ("f <- function(...) c(runif(1), ...); f(runif(1))", True),
        ('f <- function(...) 1; f(print("never"))', True),
        ("f <- function(...) sum(...); f(runif(1), 2)", False),
    ],
)
def test_an_argument_in_dots_is_flagged_where_its_moment_may_show(source, is_flagged):
    reasons = [problem.reason for problem in translate(source).problems]
    assert ["only when it is used" in reason for reason in reasons] == [True] * is_flagged
