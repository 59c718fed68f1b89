from html.parser import HTMLParser

import pytest

from oracle import recorded
from oracle.session import output_of
from rstyle import RNGkind, getOption
from rstyle.lessons.cli import main
from tests.lessons.running import SCRIPTS

FAR_FROM_THE_DATA = """\
d <- data.frame(x = c(-1, 0, 1, 9, 10, 11), y = rep(c("a", "b"), each = 3))
p <- predict(e1071::naiveBayes(y ~ x, d), data.frame(x = 39))
nrow(d)
p
"""


def verdict(*counts):
    return (
        "Equal: {}. Different for a stated reason: {}. Different: {}. Not translated: {}.".format(
            *counts
        )
    )


@pytest.fixture
def compared(tmp_path, capsys, monkeypatch):
    """Runs the command, and gives its status and its lines with single spaces."""
    monkeypatch.setenv("COLUMNS", "400")

    def run(r, *options, python=None, transcript=None):
        arguments = ["compare"]
        for text, name, flag in [
            (r, "a.R", []),
            (python, "a.py", []),
            (transcript, "a.txt", ["--r-output"]),
        ]:
            if text is not None:
                (tmp_path / name).write_text(text, encoding="utf-8")
                arguments += [*flag, str(tmp_path / name)]
        status = main([*arguments, *map(str, options)])
        printed = capsys.readouterr()
        return status, [" ".join(line.split()) for line in (printed.out + printed.err).split("\n")]

    return run


def test_a_whole_lesson_agrees_with_its_transcript(tmp_path, capsys):
    (tmp_path / "r.txt").write_text(recorded(__file__, "lessons").text("loans_from_csv"))
    arguments = [str(SCRIPTS / "loans_from_csv.R"), "--r-output", str(tmp_path / "r.txt")]
    assert main(["compare", *arguments]) == 0
    assert capsys.readouterr().out.endswith(f"{verdict(11, 0, 0, 0)}\n")


def test_a_difference_is_marked_at_its_statement(compared):
    status, lines = compared("1\nx <- 2\nx\n3", transcript="[1] 1\n[1] 5\nmore\n[1] 3\n")
    assert status == 1
    assert lines[2:-1] == [
        "> 1 | >>> print(1)",
        "[1] 1 | [1] 1",
        "> x <- 2 | >>> x = 2",
        "> x | >>> print(x)",
        "[1] 5 ! [1] 2",
        "more !",
        "> 3 | >>> print(3)",
        "[1] 3 | [1] 3",
        "",
        verdict(2, 0, 1, 0),
    ]


@pytest.mark.parametrize(
    ("r", "transcript", "status"),
    [
        ("cat('a'); x <- 1\ncat('b\\n')\ncat('c')", "ab\nc", 0),
        ("c(1,\n  2)", "R version\n\n> c(1,\n+   2)\n[1] 1 2\n> \n> proc.time()\n0.1\n", 0),
        ("", "", 1),
        ("x <- 1\nplot(x)", "", 1),
        ("1", "[1] 1 \n", 1),
        ("1", "", 1),
        ("x <- 1", "[1] 1\n", 1),
        ("", "[1] 1\n", 1),
        ("x <- loess(1)", "", 1),
        ("x <- iris[, 200]", "", 1),
    ],
)
def test_the_status_says_whether_all_is_the_same(compared, r, transcript, status):
    assert compared(r, transcript=transcript)[0] == status


def test_a_document_in_which_nothing_runs_does_not_pass(tmp_path, capsys):
    (tmp_path / "a.Rmd").write_text("```{r eval=FALSE}\n1\n```\n")
    (tmp_path / "a.txt").touch()
    assert main(["compare", str(tmp_path / "a.Rmd"), "--r-output", str(tmp_path / "a.txt")]) == 1
    assert "Nothing was compared" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("r", "transcript", "status"),
    [
        ("1", "[1] 1", 0),
        ("1\n2\n3", "[1] 1[1] 2[1] 3\n", 0),
        ("1\ncat('\\na\\n')", "[1] 1\na\n", 0),
        ("1\n2", "> 1\n[1] 1> 2\n[1] 2> \n> proc.time()\n", 0),
        ("cat('a')\n2", "> cat('a')\na> 2\n[1] 2\n", 0),
        ("cat('1\\n')\ncat('2\\n')\ncat('12\\n')", "1\n2\n12\n", 0),
        ("1\n2", "[1] 10[1] 2\n", 1),
        ("cat('a\\n\\n')", "a\n", 1),
    ],
)
def test_r_may_leave_its_last_line_open(compared, r, transcript, status):
    assert compared(r, transcript=transcript)[0] == status


def test_a_line_that_only_python_leaves_open_is_marked(compared):
    status, lines = compared("cat('a')", transcript="a\n")
    assert status == 1
    assert "a ! a (no line end)" in lines


@pytest.mark.live_r
def test_rocrs_printouts_are_equal(compared):
    source = (
        "library(ROCR)\np <- prediction(c(0.1, 0.8, 0.4), c(0, 1, 1))\np\nperformance(p, 'auc')\n1"
    )
    assert compared(source)[0] == 0
    assert compared(source, transcript=output_of(source, {}))[0] == 0


@pytest.mark.live_r
def test_the_device_and_a_progress_bar_are_as_under_rscript(compared):
    source = (
        "plot(1)\npdf(NULL)\ndev.off()\nfor (s in 2:3) close(txtProgressBar(0, 2, 1, style = s))"
    )
    assert compared(source)[0] == 0


def test_a_failure_is_shown_and_the_rest_still_runs(compared):
    _, lines = compared("matrix(1)[3, 1]\n4", transcript="[1] NA\n[1] 4\n")
    assert lines[3].startswith("[1] NA ! Error: IndexError: row 3 is past the end")
    assert "[1] 4 | [1] 4" in lines


def test_a_warning_is_quoted_beside_the_difference_that_it_explains(compared):
    status, lines = compared(FAR_FROM_THE_DATA, transcript="[1] 6\n[1] a\nLevels: a b\n")
    assert status == 1
    assert lines[lines.index("[1] a ! [1] b") + 2].startswith("! DiffersFromRWarning: ")
    assert sum("DiffersFromRWarning" in line for line in lines) == 1


@pytest.mark.parametrize(
    ("r", "counts"),
    [
        ("x", (0, 1, 0, 0)),
        ("y <- list(); y$a <- x; y$a", (0, 1, 0, 0)),
        ("f <- function() x\nf()", (0, 1, 0, 0)),
        ("1", (0, 0, 1, 0)),
        ("x <- 'c'\nx", (0, 0, 1, 0)),
        ("f <- function(x) x\nf(1)", (0, 0, 1, 0)),
        ("y <- x; 1", (0, 0, 1, 0)),
        ("matrix(1)[3, length(x) + 1]", (0, 0, 1, 0)),
        ("unheard_of(x)", (0, 0, 0, 1)),
    ],
)
def test_a_warning_explains_only_what_is_made_from_its_statement(compared, r, counts):
    _, lines = compared("x <- cat(list('a'), file = 'a.out')\n" + r, transcript="")
    assert verdict(*counts) in lines
    assert sum("DiffersFromRWarning" in line for line in lines) == counts[1]


def test_the_page_counts_four_things_apart(compared, tmp_path):
    source = "1\n2\nz <- unheard_of()\nz\nrunif(1)\nset.seed(1)\n5\n6\n7\n"
    transcript = "[1] 1\n[1] 0\n[1] 2.5\n[1] 5\n[1] 6\n[1] 7\n"
    assert compared(source, "-o", tmp_path / "a.html", transcript=transcript)[0] == 1
    page = Page(tmp_path / "a.html")
    assert "4 equal1 different for a stated reasonline 51 differentline 22 not transl" in page.text
    assert page.text.count("may not be R's") == 2  # In the code, and as the reason.


def test_a_page_replaces_only_an_earlier_comparison(compared, tmp_path):
    (page := tmp_path / "a.html").write_text("<title>Knitted</title>")
    assert compared("1", "-o", page, transcript="[1] 1")[0] == 2
    assert page.read_text() == "<title>Knitted</title>"
    assert compared("1", "-o", page, "--force", transcript="[1] 1")[0] == 0
    assert compared("2", "-o", page, transcript="[1] 2")[0] == 0


def test_a_call_that_is_only_spelt_otherwise_is_no_difference(compared):
    def transcript(count):
        return (
            "\nCall:\nsvm(formula = Species ~ ., data = my.data)\n\n\nParameters:\n"
            "   SVM-Type:  C-classification \n SVM-Kernel:  radial \n       cost:  1 \n\n"
            f"Number of Support Vectors:  {count}\n\n"
        )

    source = "my.data <- iris\nsvm(Species ~ ., my.data)"
    python = 'from rstyle import *\nmy_data = data("iris")\nrprint(svm("Species ~ .", my_data))'
    status, lines = compared(source, python=python, transcript=transcript(51))
    assert status == 0
    assert any("my.data) ~ svm(" in line for line in lines)
    assert compared(source, python=python, transcript=transcript(52))[0] == 1


def test_without_r_or_a_transcript_it_says_so(compared, monkeypatch):
    monkeypatch.setattr("rstyle.lessons.comparison.in_r.find_rscript", lambda: None)
    status, lines = compared("1")
    assert status == 2
    assert "no Rscript on the PATH" in lines[0]
    assert "--r-output" in lines[0]


def test_a_lessons_settings_end_with_it(compared):
    before = getOption("digits"), RNGkind().tolist()
    compared("options(digits = 3); set.seed(1, sample.kind = 'Rounding')", transcript="")
    assert (getOption("digits"), RNGkind().tolist()) == before


def test_a_lessons_text_cannot_command_the_terminal(compared):
    _, lines = compared("cat('\\033[2J\\n')", transcript="\033[2J\n")
    assert "\\x1b[2J | \\x1b[2J" in lines


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_page_escapes_everything(compared, tmp_path):
    markup = "</pre><script>alert($title)</script>&amp;"
    source = f"cat('{markup}')\nstop('{markup}')\n`{markup}`()"
    assert compared(source, "-o", tmp_path / "a.html", transcript=f"<script>{markup}")[0] == 1
    page = Page(tmp_path / "a.html")
    assert "script" not in dict(page.tags)
    assert page.text.count(markup) >= 8
    assert "mark" in dict(page.tags)


@pytest.mark.live_r
def test_the_page_has_both_sets_of_pictures_and_needs_no_other_file(compared, tmp_path):
    source = "library(rpart)\nplot(1:3)\nfit <- rpart(Species ~ ., iris)\nplot(fit); text(fit)\nfit"
    assert compared(source, "-o", tmp_path / "a.html")[0] == 0
    tags = Page(tmp_path / "a.html").tags
    found = [each.get("id") or each["alt"] for tag, each in tags if tag in ("tbody", "img")]
    both = ["R's picture", "rstyle's picture"]
    assert found == ["row-0", "row-1", *both, "row-2", "row-3", *both, "row-4"]
    links = [attributes.get("src", attributes.get("href", "#")) for _, attributes in tags]
    assert all(link.startswith(("data:image/png", "#")) for link in links)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.R", "a.html"]


@pytest.mark.live_r
def test_r_is_run_statement_by_statement(compared):
    status, lines = compared("cat <- 1\n'é'; 2\nif (TRUE) {\n  log('a')\n}\n3")
    assert status == 1
    assert lines[4:6] == ['[1] "é" | [1] "é"', "[1] 2 | [1] 2"]
    assert any(line.startswith("Error: non-numeric argument") for line in lines)
    assert verdict(0, 1, 1, 0) in compared("stop('meant')\nmatrix(1)[3, 1]")[1]
    assert lines[-4] == "[1] 3 | [1] 3"


@pytest.mark.live_r
@pytest.mark.parametrize(("power", "status"), [("**", 0), ("^", 1)])
def test_a_translation_by_hand_is_aligned_by_its_output(compared, power, status):
    python = f"n = 3\nrprint(n)\ncat('a')\ncat('b\\n')\nrprint(n)\nrprint(n {power} 2)"
    found, lines = compared(
        "n <- 3\nn\ncat('ab\\n')\nn\nn^2", python=f"from rstyle import *\n{python}"
    )
    assert found == status
    assert [line for line in lines if "!" in line] == ["[1] 9 ! [1] 1"] * status
