"""Documents run the code that knitr runs. Each call of ran() in one tells that it was reached."""

import random
import re
import shutil
from pathlib import Path

import pytest

from oracle import recorded, run_r
from rstyle.language import tree
from rstyle.language.parser import parse
from rstyle.lessons.cli import main
from rstyle.lessons.documents import read_lesson

HERE = Path(__file__).parent
BESIDE = HERE / "documents"
CASES = {
    case.partition("\n")[0]: case
    for case in re.split(r"(?m)^==== ", (BESIDE / "cases.txt").read_text(encoding="utf-8"))[1:]
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(BESIDE, tmp_path / "course"))

    def lesson_of(text, name="lesson.Rmd"):
        Path(name).write_text(text, encoding="utf-8")
        return read_lesson(Path(name), "utf-8")

    return lesson_of


def runs_of(lesson):
    nodes = (node for statement in parse(lesson.code).statements for node in tree.walk(statement))
    calls = [node for node in nodes if isinstance(node, tree.Call) and node.name == "ran"]
    values = [call.arguments[0].value for call in sorted(calls, key=lambda call: call.start)]
    return [getattr(value, "spelling", value.value) for value in values]


def answer_of(lesson):
    return ["error"] if lesson.problems else runs_of(lesson)


def chunk(header, code="ran(1)"):
    return f"```{{{header}}}\n{code}\n```\n"


@pytest.mark.parametrize("name", CASES)
def test_runs_what_knitr_ran_and_reports_where_it_stopped(read, name):
    expected = recorded(__file__, "knitting").value(name).tolist()
    assert (expected == ["error"]) == name.startswith("stops")
    assert answer_of(read(CASES[name])) == expected


def generated(seed):
    draw, numbers = random.Random(seed), iter(range(1000))
    lines, count = ["Prose."], draw.randint(3, 7)
    for at in range(count):
        label = f"part-{at}"
        later = [f"part-{other}" for other in range(at + 1, count)]
        settings = [
            ("eval=FALSE", f"eval: {draw.choice(['no', 'false', 'n', 'off', '!expr F'])}"),
            ("eval = T", "eval: yes"),
            ("eval=c(1, 3)", "eval: [1, 3]"),
            ("eval=-2", "eval: -2"),
        ]
        others = [
            ("fig.cap='`a`, eval=FALSE'", "fig-cap: 'eval: false'"),
            ("engine='cat'", "engine: cat"),
            ("include=FALSE", "include: false"),
            ("child='child.Rmd'", "child: child.Rmd"),
            ("file='script.R'", "file: script.R"),
            *[(f"ref.label='{other}'", f"ref.label: {other}") for other in later[:1]],
        ]
        options = draw.sample(settings, draw.randint(0, 1)) + draw.sample(
            others, draw.randint(0, 2)
        )
        if any(in_r.startswith(("child", "engine")) for in_r, _ in options):
            # knitr fails on several numbers in eval beside these.
            options = [option for option in options if option != settings[2]]
        cut = draw.randint(0, len(options))
        draw.shuffle(options)
        header = ", ".join([label, *(in_r for in_r, _ in options[:cut])])
        body = [f"#| {in_yaml}" for _, in_yaml in options[cut:]]
        if body and draw.random() < 0.3:
            body = ["#| " + ", ".join(in_r for in_r, _ in options[cut:])]
        body.append(f"ran({next(numbers)})")
        for _ in range(draw.randint(0, 4)):
            first, second = f"ran({next(numbers)})", f"ran({next(numbers)})"
            setting = f"knitr::opts_chunk$set(eval={draw.choice('TTF')})"
            forms = [[first], [f"{first}; {second}"], ["{", first, "}"], [""], ["# a"], [setting]]
            body += draw.choice(forms + [[f"<<{other}>>"] for other in later[-1:]])
        indent, fence = draw.choice(["", "", "  ", "\t", "> ", "> > "]), "`" * draw.randint(3, 5)
        opening = f"{fence}{{{draw.choice('rrR')}{draw.choice([' ', ', '])}{header}}}"
        lines += [indent + line for line in [opening, *body, fence]]
        lines += draw.choice([[], ["", "Some `code`."], ["```r", "ran(-1)", "```"]])
    return "\n".join(lines)


@pytest.mark.live_r
def test_generated_documents_run_what_knitr_runs(read):
    documents = [generated(seed) for seed in range(40)]
    answers = run_r(
        "source(knit); for (i in seq_along(documents)) value(i, runs_of(documents[[i]], beside))",
        knit=str(HERE / "recorded" / "_knit.R"),
        documents=documents,
        beside=str(BESIDE),
    )
    for name, document in zip(answers.names, documents, strict=True):
        assert answer_of(read(document)) == answers.value(name).tolist(), document


@pytest.mark.parametrize(
    ("name", "matter", "runs", "is_reported"),
    [
        ("a.qmd", "execute:\n  eval: false", ["2"], False),
        ("a.qmd", "knitr:\n  opts_chunk:\n    eval: no", ["2"], False),
        ("a.qmd", "execute:\n  echo: false\ntitle: 'eval: false'", ["1", "2"], False),
        ("a.qmd", "format:\n  pdf:\n    execute:\n      eval: false", ["2"], True),
        ("a.qmd", "title: a: b", ["1", "2"], True),
        ("a.Rmd", "format: html\nexecute:\n  eval: false", ["2"], False),
        ("a.Rmd", "output: html_document\nexecute:\n  eval: false", ["1", "2"], False),
        ("a.Rmd", "execute:\n  eval: false", ["2"], True),
    ],
)
def test_the_front_matter_sets_global_options(read, name, matter, runs, is_reported):
    lesson = read(f"---\n{matter}\n---\n{chunk('r')}{chunk('r eval=TRUE', 'ran(2)')}", name)
    assert (runs_of(lesson), bool(lesson.problems)) == (runs, is_reported)


def test_a_quarto_project_sets_global_options(read):
    Path("_quarto.yml").write_text("execute:\n  eval: false\n")
    assert answer_of(read(chunk("r"), "part/a.qmd")) == []
    Path("part/_metadata.yml").write_text("execute:\n  eval: true\n")
    assert answer_of(read(chunk("r"), "part/a.qmd")) == ["1"]


def test_parameters_decide_options(read):
    matter = "---\nparams:\n  solutions: no\n  hints:\n    value: yes\n---\n"
    chunks = chunk("r eval=params$solutions") + chunk("r eval=params$hints", "ran(2)")
    assert answer_of(read(matter + chunks)) == ["2"]


@pytest.mark.parametrize(
    ("before", "header", "cause"),
    [
        ("", "r eval=require(e1071)", "its option eval"),
        ("go <- TRUE; if (runif(1) > 0.5) go <- FALSE", "r eval=go", "its option eval"),
        ("f <- function() go <<- FALSE; go <- TRUE; f()", "r eval=go", "its option eval"),
        ("go <- TRUE; load('a.RData')", "r eval=go", "its option eval"),
        ("if (interactive()) knitr::opts_chunk$set(eval=FALSE)", "r", "its option eval"),
        ("knitr::opts_chunk$set(mine)", "r", "its option eval"),
        ("", "r child=list.files()", "its option child"),
        ("", "r child='lesson.Rmd'", "takes itself in"),
        ("", "r ref.label=I('a')", "its option ref.label"),
        ("", "r opts.label='a'", "opts.label"),
        ("", "r code='<<absent>>'", "no chunk has the label 'absent'"),
        ("", "r code='not R', error=TRUE", "unexpected 'R'"),
    ],
)
def test_an_undecided_chunk_is_reported_and_left_as_prose(read, capsys, before, header, cause):
    assert runs_of(read(chunk("r", before) + chunk(header))) == []
    assert main(["translate", "lesson.Rmd"]) == 1
    assert re.search(f"lesson.Rmd:4: .*left as prose: .*{cause}", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (chunk("r", "knitr::knit_exit()"), "knit_exit"),
        (chunk("r", "knitr::read_chunk('script.R')"), "read_chunk"),
        (chunk("r", "knitr::opts_knit$set(root.dir='..')"), "root.dir"),
        ("{{< include child.Rmd >}}", "include"),
        (chunk("r child='part/reads.Rmd'", ""), "beside the child"),
    ],
)
def test_other_ways_to_steer_knitr_are_reported(read, text, cause):
    Path("part/reads.Rmd").write_text(chunk("r", "readLines('leaf.Rmd')"))
    (problem,) = read(text).problems
    assert cause in problem.reason


def test_an_option_that_decides_nothing_need_not_be_known_and_is_kept(read):
    setup = chunk("r include=FALSE", "knitr::opts_chunk$set(fig.width=5, dpi=screen())")
    lesson = read(setup + chunk("r task, eval=FALSE", "#| fig-cap: A tree\nran(1)"))
    first, second = lesson.cells
    assert (lesson.problems, first.runs, second.runs) == ([], True, False)
    assert first.options == {"label": "unnamed-chunk-1", "include": False}
    assert isinstance(second.options.pop("dpi"), tree.Call)
    assert second.options == {"label": "task", "eval": False, "fig.width": 5, "fig.cap": "A tree"}


def test_problems_name_the_file_and_line_that_the_code_came_from(read, capsys):
    Path("mine.Rmd").write_text("Prose.\n\n" + chunk("r", "1\nunheard_of()"))
    read(chunk("r child='mine.Rmd'", "") + chunk("r", "unheard_of()"))
    assert main(["translate", "lesson.Rmd"]) == 1
    places = [line.split(": ")[0] for line in capsys.readouterr().err.splitlines()]
    assert places == ["mine.Rmd:5", "lesson.Rmd:5"]
    Path("mine.Rmd").write_text(chunk("r", "1\nf(]"))
    assert main(["translate", "lesson.Rmd"]) == 2
    assert "mine.Rmd, line 3, column 3: unexpected ']'" in capsys.readouterr().err


def test_references_that_multiply_are_refused(read):
    chunks = [chunk(f"r c{at}", f"<<c{at + 1}>>\n" * 10) for at in range(12)]
    with pytest.raises(ValueError, match="lines, over the limit of 200,000"):
        read("".join(chunks) + chunk("r c12", "1\n" * 1000))
