"""How a translation reads. test_lessons.py checks what it prints."""

import ast
import random

import pytest

from oracle import run_r
from rstyle.declarations import Declaration
from rstyle.language.parser import RSyntaxError
from rstyle.lessons.translation import translate, vocabulary
from tests.lessons.running import SCRIPTS, SETUP, output_of, python_for


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("samp <- sample(1:nrow(d), 120)", "samp = sample(seq(1, nrow(d)), 120)"),
        ("d[-x, ]", "print(d.rloc[-x, ])"),
        ("e = d[1:3, -5]", "e = d.rloc[1:3, -5]"),
        ("e <- d[, 1, drop = FALSE]", "e = d.rloc(drop=False)[:, 1]"),
        ("d[[i]] -> y", "y = d.r[i]"),
        ("1 - sum(diag(cm)) / sum(cm)", "print(1 - sum(diag(cm)) / sum(cm))"),
        ("y <- cm[1, 1] / sum(cm[, 1])", "y = cm.rloc[1, 1] / sum(cm.rloc[:, 1])"),
        ("y <- -x^2 %*% x", "y = -x ** 2 @ x"),
        ("y <- x > 1 & !x < 2", "y = (x > 1) & ~(x < 2)"),
        ("y <- max(aq$Ozone, na.rm = T)", "y = max(aq.r.Ozone, na_rm=True)"),
        ("y <- aq$Wind - d$Sepal.Length", 'y = aq.r.Wind - d.r["Sepal.Length"]'),
        ("y <- fit$frame$var == '<leaf>'", 'y = fit.r.frame.r.var == "<leaf>"'),
        ("y <- fit$variable.importance", "y = fit.r.variable_importance"),
        ("y <- d$variable.importance", 'y = d.r["variable.importance"]'),
        ("y <- attr(x, 'a')[, 1]", 'y = attr(x, "a").rloc[:, 1]'),
        ("aq$Temp[i] <- 5L", "aq.r.Temp.rloc[i] = Integer(5)"),
        ("aq$Day <- NULL", "aq.r.Day = NULL"),
        ("levels(d$Species) <- x", "d.r.Species = set_levels(d.r.Species, x)"),
        ("names(d)[i] <- 'y'", 'd = set_names(d, replace(names(d), i, "y"))'),
        ("y <- sample(x, rep = TRUE)", "y = sample(x, replace=True)"),
        ("y <- seq(from = 1, length = 3)", "y = seq(from_=1, length_out=3)"),
        ("y <- read.csv('a', na.s = '?')", 'y = read_csv("a", na_strings="?")'),
        ("y <- apply(cm, MARGIN = 1, 'sum')", "y = apply(cm, MARGIN=1, FUN=sum)"),
        ("y <- svm(formula = Species ~ ., d)", 'y = svm(formula="Species ~ .", data=d)'),
        ("y <- svm(x, x, C = 1)", "y = svm(x, x)  # R ignores svm()'s C=; did you mean 'cost'?"),
        ("y <- c(a = 1, b.c = 2, d = 3, e.f = 4)", 'y = c(a=1, **{"b.c": 2, "d": 3, "e.f": 4})'),
        ("y <- cbind(a = 1, x, b = 2)", "y = cbind(named(a=1), x, b=2)"),
        ("table <- table(x); class <- 1", "table_ = table(x); class_ = 1"),
        ("mean <- 1", "mean = 1"),
        ("y <- if (i > 1) 'a' else 'b'", 'y = "a" if i > 1 else "b"'),
        (
            "f <- function(v, ...) sum(v, ...)",
            "def f(v, *args, **kwargs): return sum(v, *args, **kwargs)",
        ),
        ("y <- sapply(d, function(v) v / sum(v))", "y = sapply(d, lambda v: v / sum(v))"),
        ("y <- sapply(d, '[', 1)", "y = sapply(d, lambda item: item.rloc[1])"),
        ("y <- d |> head(2) %>% nrow", "y = nrow(head(d, 2))"),
        ("y <- with(aq, Wind * i)", "y = with_(aq, lambda: Wind * i)"),
        ("y <- subset(d, type > 1, -Day)", "y = subset(d, lambda: type_ > 1, lambda: -Day)"),
        ("y <- ifelse(x > 1, x, rnorm(2))", "y = ifelse(x > 1, x, lambda: rnorm(2))"),
        ("for (k in x) print(k)", "for k in x: print(k)"),
        ("printcp(fit); prp(fit); set.seed(1)", "printcp(fit); prp(fit); set_seed(1)"),
        ("?svm", "# ?svm"),
        ("library(anything)  # trees", "# library(anything)  # trees"),
        ("if (!require(a)) install.packages('a')", "# if (!require(a)) install.packages('a')"),
        ("data(Glass, package = 'mlbench')", 'Glass = data("Glass")'),
        # Copies, only where something changes.
        ("e <- aq", "e = aq"),
        ("e <- aq; e$Day <- 1", "e = copy_of(aq); e.r.Day = 1"),
        ("e <- aq[x, ]; e$Day <- 1", "e = aq.rloc[x, ]; e.r.Day = 1"),
        ("y <- NULL; y[1] <- 1", "y = c(); y.rloc[1] = 1"),
        ("y <- 0; y[2] <- 1", "y = c(0); y.rloc[2] = 1"),
        # R's operators, only where Python's may differ.
        ("y <- (i + 1) / 2 <= 0.7 * nrow(d)", "y = (i + 1) / 2 <= 0.7 * nrow(d)"),
        ("y <- 1 / (i - 2)", "y = 1 / as_r(i - 2)"),
        ("k <- 7.5\ny <- i / k", "y = i / k"),
        ("k <- 7.5; k <- 0\ny <- i / k", "y = as_r(i) / k"),
        ("y <- aq - aq", "y = as_r(aq) - aq"),
        ("y <- 'a' < 'B'", 'y = "a" < as_r("B")'),
        ("y <- i[1]", "y = as_r(i).rloc[1]"),
        ("for (k in d) k", "for k in as_vector(d): k"),
        ("ks <- seq(1, 9, 2)\nfor (k in ks) k", "for k in ks: k"),
        ("for (k in rep(d$when, 2)) k", "for k in as_vector(rep(d.r.when, 2)): k"),
        ("if (i > 1 && x[1] > 1) y <- 1", "if i > 1 and x.rloc[1] > 1: y = 1"),
        ("if (x[1] > 1 || i > 1) y <- 1", "if or_(x.rloc[1] > 1, lambda: i > 1): y = 1"),
    ],
)
def test_reads_as_a_person_would_write_it(r, python):
    assert python_for(SETUP + r).split("\n")[-1] == python


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("for (k in 1:1000) s <- s + k * 2", "for k in range(1, 1001): s = s + k * 2"),
        ("for (k in 1:nrow(iris)) s <- s + k", "for k in seq(1, nrow(iris)).tolist(): s = s + k"),
        ("for (k in 1:1000) s <- s + k / max(k)", "s = s + k / max(Integer(k))"),
        ("for (k in 1:10) s <- s + k", "for k in seq(1, 10): s = s + k"),
    ],
)
def test_a_long_loop_of_arithmetic_counts_with_pythons_ints(r, python):
    assert python_for(f"s <- 0\n{r}").endswith(python)


def test_a_switch_with_statements_is_a_match():
    r = "k <- 'a'\nswitch(k,\n  a = ,\n  b = y <- 1,\n  stop('no'))"
    assert python_for(r).split("\n")[1:] == [
        'match case_of(k, "a", "b"):',
        '    case "a" | "b": y = 1',
        '    case None: stop("no")',
    ]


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
        stop("most is ", most)
    elif most == 0:
        return 0  # none
    return list(
        n=most,
        tree=tree)
kept = leaves(fit)"""
    assert python_for(r) == python


def test_the_header_has_the_imports_and_what_r_has_at_hand():
    assert translate("library(rpart); cbind(max(cu.summary$Price), cu.summary)").header.split(
        "\n"
    ) == [
        "from rstyle import *",
        "from rstyle.library.base import max, print",
        "",
        'cu_summary = data("cu.summary")',
        'R_NAMES = {"cu_summary": "cu.summary"}  # for headings and labels',
        "",
    ]


def test_a_script_that_draws_ends_by_showing_its_pictures():
    assert translate("plot(1)").text.endswith("plot(1)\n\nshow_pictures()\n")


def test_the_package_loaded_last_has_the_function_that_two_declare(monkeypatch):
    def svm(x): ...

    offered = vocabulary._by_r_name()
    monkeypatch.setitem(offered, "svm", [*offered["svm"], Declaration(svm, "other.pkg", ("svm",))])
    translation = translate(
        "a <- svm(1)\nlibrary(other.pkg)\n"
        "a <- svm(1); a <- e1071::svm(1)\nlibrary(e1071)\na <- svm(1)"
    )
    assert "from rstyle.library.other_pkg import svm as other_pkg_svm" in translation.header
    calls = [step.python for step in translation.steps][::2]
    assert calls == ["a = svm(1)", "a = other_pkg_svm(1); a = svm(1)", "a = svm(1)"]


def test_a_name_in_subset_may_be_a_column_of_a_file():
    source = (
        'loans <- read.csv("loans.csv"); Age <- 0; limit <- 68\nnrow(subset(loans, Age > limit))'
    )
    rows = (SCRIPTS / "loans.csv").read_text().split("\n")[1:-1]
    assert output_of(source) == f"[1] {sum(int(row.split(',')[1]) > 68 for row in rows)}\n"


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


def test_the_manuals_example_is_what_it_writes():
    page = (SCRIPTS.parents[2] / "docs" / "reading-a-translation.md").read_text(encoding="utf-8")
    r, python = (page.split(f"```{language}\n")[1].split("```")[0] for language in ("r", "python"))
    assert translate(r).text == python


def test_a_blank_line_within_text_belongs_to_the_text():
    assert python_for("x <- c('a\n\nb', 1)") == 'x = c("a\\n\\nb",\n      1)'


@pytest.mark.live_r
def test_load_makes_variables(tmp_path):
    path = (tmp_path / "saved.RData").as_posix()
    run_r("d <- iris[1:2, ]; save(d, file = path)", path=path)
    assert output_of(f"load('{path}')\nd$Sepal.Length") == "[1] 5.1 4.9\n"
