"""The notebooks that `translate` writes, and what they show when they run."""

import base64
import io
import types
from pathlib import Path

import nbclient
import nbformat
import pytest
from PIL import Image

from oracle import recorded
from rstyle import options
from rstyle.lessons.cli import main
from rstyle.lessons.handout.inline import inline_text
from rstyle.lessons.notebooks.values import with_result_passed
from rstyle.lessons.translation import translate
from tests.processes import environment

INLINE = (Path(__file__).parent / "recorded" / "inline.lines").read_text().splitlines()


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def chunk(code, header=""):
    return f"```{{r {header}}}\n{code}\n```\n"


def notebook_of(text, name="a.Rmd", status=0):
    Path(name).write_text(text, encoding="utf-8")
    assert main(["translate", name, "-o", "a.ipynb"]) == status
    notebook = nbformat.read("a.ipynb", as_version=4)
    nbformat.validate(notebook)
    return notebook


def cells_of(text, name="a.Rmd", status=0):
    """The cells' texts, without the imports. Markdown has a ">" before it."""
    cells = notebook_of(text, name, status).cells
    kept = (cell for cell in cells if not cell.source.startswith("from rstyle import"))
    return [">" * (cell.cell_type == "markdown") + cell.source for cell in kept]


@pytest.mark.parametrize("name", ["a.Rmd", "a.qmd"])
def test_a_document_keeps_its_title_and_prose(name):
    matter = "---\ntitle: Ağaçlar\nauthor: [A, {name: B}]\ntoc: true\n---\n"
    prose = "## Trees {.tabset}\n\n::: note\n`<!--` and $x^{2}$ and `-->`\n:::\n"
    code = "#| label: a\n#| fig-cap: A tree\nplot(1)  # drawn"
    assert cells_of(matter + prose + chunk(code), name) == [
        "># Ağaçlar\n\nA, B\n\n## Trees\n\n\n`<!--` and $x^{2}$ and `-->`",
        "plot(1)  # drawn",
        ">Figure: A tree",
    ]
    assert not Path("a_hidden.py").exists()


@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("1\n'é'; 2  # two", 'print(1)\nprint("é"); 2  # two'),
        ("c(1,\n  2)", "c(1,\n  2)"),
        ("nrow(iris) +\n  1", "(nrow(iris) +\n 1)"),
        ("print(1)", "print(1)"),
        ("if (TRUE) 1", "if True: print(1)"),
        ("hist <- function() invisible(1)\nhist()", "def hist(): invisible(1)\nhist();"),
        ("f <- function() cat(1)\nf()", "def f(): cat(1)\nf();"),
        ("", ""),
    ],
)
def test_a_cell_ends_in_its_value(r, python):
    assert cells_of(chunk(r)) == [python]


def test_a_script_becomes_a_cell_for_each_paragraph():
    script = "# One\nx <- 1\nx\n\n\nif (x) {\n\n  x\n}\n"
    assert cells_of(script, "a.R") == ["# One\nx = 1\nx", "if x:\n\n    print(x)"]


def test_a_scripts_picture_stays_in_one_cell():
    script = "plot(1)\n\n2\n\nlines(1)\n\nplot(2)\nlines(2)"
    assert cells_of(script, "a.R") == ["plot(1)\n\nprint(2)\n\nlines(1)", "plot(2)\nlines(2)"]


SECRET = "x <- 424242  # 424242"


@pytest.mark.parametrize(
    "text",
    [
        chunk(SECRET, "include=FALSE"),
        chunk("x.424242 <- 1; table(x.424242)", "echo=F"),
        chunk(f"#| echo: false\n{SECRET}"),
        chunk(f"# 424242\n{SECRET}\n1", "echo=3"),
        chunk(f"1\n{SECRET}", "echo=-2"),
        chunk(SECRET, "echo=nrow(iris) > 1"),
        chunk(SECRET, "opts.label='solution', eval=TRUE"),
        chunk("knitr::opts_chunk$set(echo = FALSE)") + chunk(SECRET),
        chunk(SECRET, "a, eval=FALSE, echo=FALSE") + chunk("", "ref.label='a', include=FALSE"),
        chunk("source('b.R')"),
        "---\nparams:\n  show: no\n---\n" + chunk(SECRET, "echo=params$show"),
        "---\nparams:\n  answer: 424242\n---\n",
        "---\nformat: html\nexecute:\n  echo: false\n---\n" + chunk(SECRET),
        "---\nformat:\n  html:\n    echo: false\n---\n" + chunk(SECRET),
        f"<!-- 424242\n{chunk(SECRET)}-->",
        f"::: {{.content-hidden}}\n424242\n{chunk(SECRET)}:::",
        "It is `r 424242 %% 2`.",
    ],
)
def test_code_that_knitr_hides_goes_in_the_side_file(capsys, text):
    Path("b.R").write_text(SECRET)
    notebook_of(text)
    assert "424242" not in Path("a.ipynb").read_text()
    assert "424242" in Path("a_hidden.py").read_text()
    assert "hides from a_hidden.py: hand out both" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (chunk(SECRET, "eval=FALSE, include=FALSE"), 0),
        (chunk(SECRET, "eval=require(e1071), echo=FALSE"), 1),
        (chunk(SECRET, "a, b, echo=FALSE"), 1),
        ("```{asis, echo=FALSE}\n424242\n```", 0),
        ("```{python, echo=FALSE}\n424242\n```", 0),
    ],
)
def test_a_hidden_chunk_that_does_not_run_is_left_out(capsys, text, status):
    assert cells_of(text, status=status) == []
    assert "a.Rmd:1: a chunk that knitr neither runs nor shows" in capsys.readouterr().err


def test_parameters_are_a_list_in_which_n_and_y_are_no_truth_values():
    notebook_of("---\nparams:\n  n: 1.5\n  of: y\n  go: no\n---\n" + chunk("", "echo=FALSE"))
    assert Path("a_hidden.py").read_text().endswith('params = list(n=1.5, of="y", go=False)\n')
    assert len(nbformat.read("a.ipynb", as_version=4).cells) == 2


def test_a_side_file_that_was_edited_holds_back_the_notebook_too():
    Path("a_hidden.py").write_text("mine")
    Path("a.Rmd").write_text(chunk(SECRET, "echo=FALSE"))
    assert main(["translate", "a.Rmd", "-o", "a.ipynb"]) == 2
    assert (Path("a_hidden.py").read_text(), Path("a.ipynb").exists()) == ("mine", False)


def test_an_exercise_is_translated_and_not_run(capsys):
    chunks = [
        chunk("my.x <- 1"),
        chunk("y <- sum(my.x, ___) + yours\nmean(cars$dist)", "eval=FALSE"),
        chunk("# Your code", "eval=FALSE"),
        chunk("this is not R", "eval=FALSE"),
        chunk("my.x <- unheard_of()", "eval=FALSE"),
        chunk("my.x"),
    ]
    first, blanks, *rest = cells_of("".join(chunks))
    assert blanks.split("\n") == [
        ">```python",
        "from rstyle.library.base import sum",
        'cars = data("cars")',
        "y = sum(my_x, ___) + as_r(yours)",
        "mean(cars.r.dist)",
        "```",
    ]
    assert [first, *rest] == [
        "my_x = 1",
        "# Your answer",
        "# Your code",
        ">```r\nthis is not R\n```",
        ">```python\n# NOT TRANSLATED (unheard_of() is not in rstyle): my.x <- unheard_of()\n```",
        "my_x",
    ]
    assert capsys.readouterr().err.count("shown with R that was not translated") == 2


def test_a_document_becomes_a_script_with_its_prose_as_comments(capsys):
    Path("a.Rmd").write_text("It is `r 2`.\n" + chunk("1"))
    assert main(["translate", "a.Rmd"]) == 0
    assert capsys.readouterr().out.endswith("\n\n# It is `r 2`.\nprint(2)\n\nprint(1)\n\n")


def test_problems_have_the_documents_line_numbers(capsys):
    text = "A `r 1`,\n`r odd()`, `r 1 +`.\n\n" + chunk("odd(1)")
    assert cells_of(text, status=1)[0].count("*(not translated)*") == 2
    lines = [line for line in capsys.readouterr().err.splitlines() if "not translated" in line]
    assert [line.split(":")[1] for line in lines] == ["2", "2", "5"]


@pytest.mark.parametrize("code", INLINE)
def test_inline_values_are_written_as_knitr_writes_them(code):
    texts, before = [], options()
    handout = types.SimpleNamespace(insert=lambda x: texts.append(inline_text(x)))
    try:
        exec(with_result_passed(translate(code).text, "handout.insert"), {"handout": handout})
    finally:
        options(before)
    assert [f"[{''.join(texts)}]"] == recorded(__file__, "inline").value(code).tolist()


def shown(output):
    if "image/png" in output.get("data", {}):
        return Image.open(io.BytesIO(base64.b64decode(output.data["image/png"]))).size
    if output.output_type in ("stream", "error"):
        return output.get("text") or output.evalue
    assert "text/html" not in output.data
    return ">" * ("text/markdown" in output.data) + output.data["text/plain"]


TABLE = "\n\n|  x|\n|--:|\n|  1|"
# Each piece of a document, and what its cells show. A picture is its size, roughly, in inches.
PIECES = [
    (chunk("set.seed(1); h <- runif(1); h; plot(1); message('a'); handout <- 1", "include=F"), []),
    (r'He said "\(`r round(h, 2)`\)", in `r 1 + 1` {ways}', [r'>He said "\(0.27\)", in 2 {ways}']),
    (chunk("h\nrunif(1)"), ["[1] 0.2655087\n", "[1] 0.3721239"]),
    (chunk("data.frame(x = 0.5)"), ["    x\n1 0.5"]),
    (chunk("'a'") + chunk("2") + chunk("TRUE"), ['[1] "a"', "[1] 2", "[1] TRUE"]),
    (chunk("names(1)") + chunk("cat('')"), ["NULL\n"]),
    (chunk("f <- function() levels(1)\nf()"), ["NULL\n"]),
    (chunk("a.b <- 1; table(a.b)", "echo=FALSE"), ["a.b\n1 \n1 \n"]),
    (chunk("u <- 1; data.frame(u)"), ["  u\n1 1"]),
    (chunk("for (v in 1) print(names(data.frame(v)))"), ['[1] "v"\n']),
    (chunk("k <- knitr::kable(1)\nk\nknitr::kable(1)"), [f">{TABLE}", f">{TABLE}"]),
    (chunk("1; par(mfrow = 1:2); plot(1); plot(2)", "results='hide', fig.dim=c(4, 2)"), [(4, 2)]),
    (chunk("knitr::include_graphics('a (1).png')", "echo=FALSE"), [">![](a%20%281%29.png)"]),
    (chunk("plot(1)", "fig.width=3, fig.asp=1"), [(3, 3)]),
    (chunk("plot(1); lines(1); 3", "fig.show='hide'"), ["[1] 3"]),
    (
        chunk("for (i in 1:2) {cat('#', i); plot(i)}", "results='asis'"),
        ["># 1", (7, 5), "># 2", (7, 5)],
    ),
    (chunk("message('a'); x <- as.numeric('b')", "message=FALSE, warning=FALSE"), []),
    (chunk("message('a')"), ["a\n"]),
    (chunk("stop('meant')\n4", "error=TRUE"), ["meant", "[1] 4"]),
    (chunk("stop('never')", "eval=FALSE"), []),
]


@pytest.mark.slow
def test_the_notebook_shows_what_knitr_does():
    Path("a (1).png").touch()
    warned = chunk("cat(list('a'))", "echo=FALSE, results='hide', warning=FALSE")
    notebook = notebook_of("\n\n".join([*(text for text, _ in PIECES), warned]))
    inline = environment(MPLBACKEND="module://matplotlib_inline.backend_inline")
    nbclient.NotebookClient(notebook, coalesce_streams=True).execute(env=inline)
    *found, last = [shown(output) for cell in notebook.cells for output in cell.get("outputs", [])]
    in_inches = [x if isinstance(x, str) else tuple(round(n / 100) for n in x) for x in found]
    assert in_inches == [each for _, outputs in PIECES for each in outputs]
    assert "DiffersFromRWarning" in last
    assert "list(" not in last.replace("unlist(", "")
