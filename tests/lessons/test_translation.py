"""How a translation reads, and what it refuses. test_lessons.py checks what it prints."""

import ast
import random

import pytest

from oracle import run_r
from rstyle.language.parser import RSyntaxError
from rstyle.lessons.translation import translate, vocabulary
from rstyle.lessons.translation.results.rules import RULES
from tests.lessons.running import SCRIPTS, output_of, python_for

SETUP = """d <- iris; aq <- airquality; x <- c(1, 2); i <- 2
fit <- rpart(Species ~ ., d); cm <- table(d$Species, d$Species)
"""


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("samp <- sample(1:nrow(d), 120)", "samp = sample(seq(1, nrow(d)), 120)"),
        ("d[-x, ]", "rprint(d.rloc[-x, ])"),
        ("e = d[1:3, -5]", "e = d.rloc[1:3, -5]"),
        ("d[[i]] -> y", "y = d.rloc[:, i]"),
        ("1 - sum(diag(cm)) / sum(cm)", "rprint(1 - sum(diag(cm)) / sum(cm))"),
        ("y <- -x^2 %*% x", "y = -x ** 2 @ x"),
        ("y <- x > 1 & !x < 2", "y = (x > 1) & ~(x < 2)"),
        ("y <- d$Species == 1", 'y = d["Species"] == "1"'),
        ("y <- max(aq$Ozone, na.rm = T)", 'y = rmax(aq["Ozone"], na_rm=True)'),
        ("y <- aq$Ozone > 9", 'y = compare(aq["Ozone"], ">", 9)'),
        ("y <- which(aq$Ozone > 9)", 'y = which(aq["Ozone"] > 9)'),
        ("y <- aq$Wind - aq$Temp", 'y = aq["Wind"] - aq["Temp"]'),
        ("y <- aq$Wind - d$Sepal.Length", 'y = aq["Wind"] - c(d["Sepal.Length"])'),
        ("aq$hot <- aq$Temp > 80", 'aq["hot"] = aq["Temp"] > 80'),
        ("aq$Temp[i] <- 0", 'aq.rloc[i, "Temp"] = 0'),
        ("aq$Day <- NULL", 'del aq["Day"]'),
        ("e <- aq; e$Day <- NULL", 'e = aq.copy(); del e["Day"]'),
        ("e <- aq", "e = aq"),
        ("levels(d$Species) <- x", 'd["Species"] = set_levels(d["Species"], x)'),
        ("y <- sample(x, rep = TRUE)", "y = sample(x, replace=True)"),
        ("y <- seq(from = 1, length = 3)", "y = seq(from_=1, length_out=3)"),
        ("y <- read.csv('a', na.s = '?')", 'y = read_csv("a", na_strings="?")'),
        ("y <- apply(cm, MARGIN = 1, sum)", "y = apply(cm, MARGIN=1, FUN=rsum)"),
        ("y <- fit$variable.imp", "y = fit.variable_importance"),
        ("table <- table(x); class <- 1", "table_ = table(x); class_ = 1"),
        ("mean <- 1", "mean = 1"),
        ("y <- list(1, 2)[[i]]", "y = [1, 2][i - 1]"),
        ("y <- list(a = 1)", "y = dict(a=1)"),
        ("y <- if (i > 1) 'a' else 'b'", 'y = "a" if i > 1 else "b"'),
        ("y <- sapply(x, function(v) v + 1)", "y = sapply(x, lambda v: v + 1)"),
        ("y <- d |> head(2) %>% nrow", "y = nrow(head(d, 2))"),
        ("y <- with(aq, Wind * i)", 'y = aq["Wind"] * i'),
        (
            "y <- subset(aq, Wind > 1, select = -Day)",
            'y = subset(aq, aq["Wind"] > 1).drop(columns="Day")',
        ),
        ("for (k in x) print(k)", "for k in x: rprint(k)"),
        ("printcp(fit); prp(fit); set.seed(1)", "printcp(fit); prp(fit); set_seed(1)"),
        ("?svm", "# ?svm"),
        ("help(svm)", "# help(svm)"),
        ("y <- cm[1, 1] / sum(cm[, 1])", "y = divide(cm.rloc[1, 1], sum(cm.rloc[:, 1]))"),
        ("library(rpart)  # trees", "# library(rpart)  # trees"),
        ("data(Glass, package = 'mlbench')", 'Glass = data("Glass")'),
    ],
)
def test_reads_as_a_person_would_write_it(r, python):
    assert python_for(SETUP + r).split("\n")[-1] == python


def test_keeps_the_layout():
    r = """\
# Fit
fit <- rpart(Species ~ Sepal.Length + # sepals
               Petal.Length,
             # the data
             data = iris)  # all rows

leaves <- function(tree,
                   most = 3) {
  # Count them.

  if (most < 0) {
    stop("most is ", most)
  } else if (most == 0) {
    return(0)  # none
  }
  list(
    n = most,
    tree = tree
  )
}
kept <- leaves(fit)"""
    python = """\
# Fit
fit = rpart("Species ~ Sepal.Length + Petal.Length",  # sepals
            # the data
            data=iris)  # all rows

def leaves(tree,
           most=3):
    # Count them.

    if most < 0:
        raise ValueError(paste0("most is ", most))
    elif most == 0:
        return 0  # none
    return dict(
        n=most,
        tree=tree)
kept = leaves(fit)"""
    assert python_for(r) == python


def test_the_header_loads_what_r_has_at_hand():
    assert translate("nrow(cu.summary)").text == (
        'from rstyle import *\n\ncu_summary = data("cu.summary")\n\nrprint(nrow(cu_summary))\n'
    )


def test_a_script_that_draws_ends_by_showing_its_pictures():
    assert translate("plot(1)").text.endswith("plot(1)\n\nshow_pictures()\n")


def test_a_name_in_subset_may_be_a_column_of_a_file():
    source = (
        'loans <- read.csv("loans.csv"); Age <- 0; limit <- 68\nnrow(subset(loans, Age > limit))'
    )
    assert 'loans.get("limit", limit)' in python_for(source)
    ages = [
        int(line.split(",")[1]) for line in (SCRIPTS / "loans.csv").read_text().split("\n")[1:-1]
    ]
    assert output_of(source) == f"[1] {sum(age > 68 for age in ages)}\n"


@pytest.mark.parametrize(
    ("r", "reason"),
    [
        ("library(ggplot2)", "rstyle has nothing from the package ggplot2"),
        ("ggplot(d) + geom_point()", "ggplot() is not in rstyle"),
        ("pROC::roc(x, x)", "rstyle has nothing from the package pROC"),
        ("read_csv('a.csv')", "read_csv() is not in rstyle"),
        ("precision(x, x)", "precision() is not in rstyle"),
        ("svm(Species ~ ., d, kernal = 'linear')", "did you mean 'kernel'?"),
        ("svm(Species ~ ., d, c = 1)", "svm() has no argument c"),
        ("fit$terms", "has no terms"),
        ("fit$cptable[1, 1] <- 0", "a model's fields cannot be changed"),
        ("names(fit)", "describes how R stores it"),
        ("rpart(d$Species ~ d$Petal.Width)", "without $ or [ ]"),
        ("rpart(x ~ ., d)", "the formula's x must be a column"),
        ("women", "women is not assigned in this lesson"),
        ("data(Carseats)", "rstyle has no data set Carseats"),
        ("x %o% x", "rstyle has no operator %o%"),
        ("2i", "complex numbers"),
        ("y <- ?svm", "R's help"),
        ("aggregate(log(mpg) ~ am, mtcars, mean)", "a formula such as y ~ a + b"),
        ("aggregate(mpg ~ am, mtcars, mean, subset = cyl > 4)", "no argument subset"),
        ("transform(iris, y = mtcars$mpg)", "pandas would match y by label"),
        ("mean", "prints a function's R source"),
        ("list(1, 2)[1]", "single brackets on a list"),
        ("list(a = 1, 2)", "only some items named"),
        ("dim(x) <- c(1, 2)", "rstyle has no dim(x) <- value"),
        ("f <- function(a) if (a) 1; f(TRUE)", "depends on the path"),
        ("f <- function(m) m$index", "may be of a model or of a list"),
        ("x[drop = TRUE]", "no subscript"),
        ("plot(x, cex = 1, cex = 2)", "an argument twice"),
        ("break", "outside a loop"),
        ("y <- " + "(" * 40 + "1" + ")" * 40 + " + 1" * 2000, "nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_never_guesses(r, reason):
    translation = translate(SETUP + r)
    ((line, given),) = translation.problems
    assert line == 3
    assert reason in given
    assert f"# NOT TRANSLATED ({given}): " in translation.text


def test_what_depends_on_a_refused_line_is_refused_and_the_rest_runs():
    source = "x <- 1\nx <- lm(\n  y ~ z)  # a model\nfor (i in 1:2) {\n  print(x)\n}\nx <- 3\nx"
    translation = translate(source)
    assert translation.problems == [(2, "lm() is not in rstyle"), (5, "it needs x, from line 2")]
    assert translation.text.split("\n")[2:] == [
        "x = 1",
        "# NOT TRANSLATED (lm() is not in rstyle): x <- lm(",
        "#   y ~ z)  # a model",
        "for i in seq(1, 2):",
        "    # NOT TRANSLATED (it needs x, from line 2): print(x)",
        "    pass",
        "x = 3",
        "rprint(x)",
        "",
    ]


@pytest.mark.parametrize(
    "source",
    [
        'x <- "\\"); raise SystemExit  # \\\\"',
        "x <- '\nraise SystemExit\n'",
        "x <- 1  # \fraise SystemExit\u2028raise SystemExit\0",
        "`\nraise SystemExit\n`(1)",
        "unknown('\nraise SystemExit\n')",
        "f <- c(function() return (unknown(SystemExit)))",
        "x <- c(`a=1); raise SystemExit #` = 1)",
        "x <- iris$`a'\"]; raise SystemExit`",
        "install.packages('a\nraise SystemExit')",
        "f <- `raise SystemExit` ~ `'''`",
    ],
)
def test_text_stays_text(source):
    nodes = ast.walk(ast.parse(translate(source).text))
    assert "SystemExit" not in {node.id for node in nodes if isinstance(node, ast.Name)}


def test_a_long_formula_and_deep_loops_translate():
    terms = " + ".join(f"x{number}" for number in range(3000))
    assert terms in python_for(f"fit <- rpart(y ~ {terms}, iris)")
    loops = "".join(f"for (i{depth} in 1:1) {{ v <- c(v, 'a')\n" for depth in range(18))
    assert output_of(f"v <- 1\n{loops}{'}' * 18}\nlength(v)") == "[1] 19\n"


def test_every_rule_is_for_a_function_that_exists():
    assert [name for name in RULES if not vocabulary.is_public(name)] == []


def test_a_damaged_lesson_gives_python_or_a_syntax_error():
    generator = random.Random(4)
    lessons = [path.read_text(encoding="utf-8") for path in sorted(SCRIPTS.glob("*.R"))]
    compiled = 0
    for _ in range(60):
        words = generator.choice(lessons).split(" ")
        names = [place for place, word in enumerate(words) if word.rstrip(",").isidentifier()]
        for _ in range(5):
            words[generator.choice(names)] = words[generator.choice(names)]
        try:
            compile(translate(" ".join(words)).text, "lesson.py", "exec")
            compiled += 1
        except RSyntaxError:
            pass
    assert compiled > 10


VALUES = """
d <- airquality[4:6, ]; e <- airquality[9:11, ]; n <- 3
v <- c(2, NA, 5); w <- c(a = 1, b = 4, c = 2)
"""
NUMBERS = [
    "2",
    "n",
    "v",
    "w",
    "w[2]",
    "d$Ozone",
    "d$Wind",
    "e$Wind",
    "e$Solar.R",
    "(1:n)",
    "d[1, 3]",
]


def random_number(generator, depth):
    if depth == 0:
        return generator.choice(NUMBERS)
    left, right = (random_number(generator, generator.randrange(depth)) for _ in range(2))
    test = random_test(generator, depth - 1)
    forms = [f"{left} {operator} {right}" for operator in "+-*"]
    forms += [
        f"-{left}",
        f"({left})^2",
        f"{left} / 4",
        f"({left}) %/% 2",
        f"max({left}, na.rm = T)",
    ]
    forms += [f"sum({test})", f"({test}) + ({test})", f"ifelse({test}, {left}, 0)"]
    return generator.choice(forms)


def random_test(generator, depth):
    left, right = (random_number(generator, generator.randrange(depth + 1)) for _ in range(2))
    forms = [f"{left} {operator} {right}" for operator in ("==", "!=", "<", ">=")]
    if depth:
        first, second = (random_test(generator, generator.randrange(depth)) for _ in range(2))
        forms += [f"!({first})", f"{first} & {second}", f"{first} | !{second}", f"any({first})"]
    return generator.choice(forms)


@pytest.mark.live_r
def test_generated_expressions_print_as_in_r():
    generator = random.Random(2)
    makers = [
        random_number,
        random_test,
        lambda *given: f"which(({random_test(*given)}) & 1:3 > 0)",
    ]
    sources = [generator.choice(makers)(generator, 3) for _ in range(1500)]
    cases = "\n".join(f'printout("{number}", {text})' for number, text in enumerate(sources))
    answers = run_r(VALUES + cases)
    printed = output_of(VALUES + "\n".join(f"{text}; cat('#')" for text in sources)).split("#")
    wrong = [text for n, text in enumerate(sources) if printed[n] != answers.text(str(n))]
    assert wrong == []


def test_the_manuals_example_is_what_it_writes():
    page = (SCRIPTS.parents[2] / "docs" / "translate.md").read_text(encoding="utf-8")
    r, python = (page.split(f"```{language}\n")[1].split("```")[0] for language in ("r", "python"))
    assert translate(r).text == python


def test_blocks_nested_past_pythons_limit_are_refused():
    ((_, reason),) = translate("for (i in 1:2) " * 30 + "i").problems
    assert "Python's syntax" in reason


def test_timed_code_still_runs():
    translation = translate("system.time(x <- 1)\nx")
    assert translation.problems == [(1, "the code runs without timing")]
    assert "\nx = 1\n" in translation.text
    assert translation.text.endswith("\nrprint(x)\n")


def test_a_blank_line_within_text_belongs_to_the_text():
    assert python_for("x <- c('a\n\nb', 1)") == 'x = c("a\\n\\nb",\n      1)'


def test_the_header_imports_only_what_is_used():
    source = "f <- function(d) { d$x <- 1; d }\ne <- f(iris)"
    assert translate(source).header.startswith("from rstyle import *")
    assert translate(source.split("\n")[0]).header.startswith("from copy import deepcopy")


@pytest.mark.live_r
def test_load_makes_variables(tmp_path):
    path = (tmp_path / "saved.RData").as_posix()
    run_r("d <- iris[1:2, ]; save(d, file = path)", path=path)
    assert output_of(f"load('{path}')\nd$Sepal.Length") == "[1] 5.1 4.9\n"


def test_a_refused_else_if_keeps_its_branch():
    assert translate("if (TRUE) 1 else if (lm()) 2").text.split("\n")[2:-1] == [
        "if True: rprint(1)",
        "else:",
        "    # NOT TRANSLATED (lm() is not in rstyle): if (lm()) 2",
        "    pass",
    ]
