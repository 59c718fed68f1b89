"""`translate` and `compare` on a folder."""

import os
from pathlib import Path

import pytest

from rstyle.lessons.cli import main
from rstyle.lessons.comparison.in_python import run_in_python

COURSE = {
    "R/helpers.R": "twice <- function(x) 2 * x\n",
    "data/d.csv": "x\n1\n",
    "week1/lab.R": "source('R/helpers.R')\ntwice(read.csv('data/d.csv')$x)\n",
    "week1/notes.Rmd": "```{r echo=FALSE}\n1\n```\n```{r child='_answer.Rmd', eval=FALSE}\n```\n",
    "week1/_answer.Rmd": "42",
    "week1/notes.html": "knitted",
    "course.Rproj": "",
    ".Rhistory": "",
}


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(text if isinstance(text, bytes) else text.encode())


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def translated(capsys, *options, output="out"):
    status = main(["translate", "course", "-o", output, *options])
    printed = capsys.readouterr()
    return status, [" ".join(line.split()) for line in printed.out.split("\n")], printed.err


def test_a_course_comes_through_and_runs(capsys):
    write("course", COURSE)
    before = contents("course")
    status, lines, _ = translated(capsys)
    assert (status, contents("course")) == (0, before)
    assert sorted(contents("out")) == [
        "R/helpers.py",
        "data/d.csv",
        "week1/lab.py",
        "week1/notes.ipynb",
        "week1/notes_hidden.py",
    ]
    assert f"{Path('week1/lab.R')} 2 of 2 {Path('week1/lab.py')}" in lines
    outcomes = run_in_python(Path("out/week1/lab.py").read_text(), Path("out").resolve())
    assert outcomes[-1].output == "[1] 2\n"
    assert translated(capsys)[0] == 0


def test_missing_names_are_ranked_by_the_statements_that_they_cost(capsys):
    shared = "source('h.R')\n"
    lessons = {"a.R": f"{shared}x <- odd()\nx\nx + 1", "b.R": f"{shared}odd()\ndata(absent)"}
    write("course", lessons | {"h.R": "rare()\nc(1, recursive = TRUE)"})
    status, lines, _ = translated(capsys)
    start = lines.index("Missing name Statements lost Files") + 1
    assert status == 1
    assert lines[start : start + 5] == [
        "odd() 4 2",
        "c(recursive=) 1 1",
        "data(absent) 1 1",
        "rare() 1 1",
        "",
    ]


def test_one_bad_file_does_not_stop_the_rest(capsys):
    write("course", {"a.R": "f(]", "b.R": b"'\xe9'", "c/d.R": "1", "e.R": "1", "f.csv": "x"})
    write("out", {"c": "a file, where a folder is needed"})
    Path("course/broken.csv").symlink_to("absent")
    Path("course/loop").symlink_to(Path.cwd())
    status, lines, errors = translated(capsys)
    assert (status, sorted(contents("out"))) == (1, ["c", "e.py", "f.csv"])
    assert sum(line.endswith("failed, see above") for line in lines) == 3
    assert all(text in errors for text in ["a.R, line 1", "--encoding cp1252", "broken.csv"])


def test_files_that_were_changed_are_kept_unless_forced(capsys):
    write("course", {"a.R": "1", "b.R": "2", "d.csv": "x"})
    write("out", mine := {"a.py": b"mine", "d.csv": b"y", "extra.txt": b"mine"})
    status, lines, errors = translated(capsys)
    assert (status, errors.count("--force")) == (1, 2)
    assert "a.R kept your file" in lines
    assert contents("out").items() > mine.items()
    assert translated(capsys, "--force")[0] == 0
    assert contents("out").items() & mine.items() == {("extra.txt", b"mine")}


def test_no_two_files_get_one_name_and_none_hides_a_module(capsys):
    names = ["a.R", "A.py", "b.Rmd", "b.qmd", "b_hidden.R", "random.R"]
    write("course", dict.fromkeys(names, "1"))
    assert translated(capsys, "--force")[0] == 0
    expected = ["A.py", "a_R.py", "b_Rmd.ipynb", "b_hidden.py", "b_qmd.ipynb", "random_R.py"]
    assert sorted(contents("out")) == expected


def test_the_output_may_lie_in_the_course(capsys):
    write("course", {"a.R": "1"})
    assert [translated(capsys, output="course/out")[0] for _ in range(2)] == [0, 0]
    assert sorted(contents("course")) == ["a.R", "out/a.py"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["translate", "course"], "name another with --output"),
        (["translate", "course", "-o", "course", "-f"], "holds the course itself"),
        (["translate", "course", "-o", ".", "-f"], "holds the course itself"),
        (["translate", "course", "-o", "a.py"], "must be a folder"),
        (["translate", "course/data", "-o", "out"], "has no .R"),
        (["compare", "course", "-o", "a.html"], "must be a folder"),
        (["compare", "course", "--r-output", "course/data/d.csv"], "must be a folder"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(capsys, arguments, message):
    write("course", COURSE)
    before = contents(".")
    assert main(arguments) == 2
    assert message in capsys.readouterr().err
    assert contents(".") == before


@pytest.mark.slow
def test_a_course_is_compared_lesson_by_lesson(capsys):
    odd = "a&b #1" if os.name == "nt" else "<b>a&b #1"
    write("course", {f"w/{odd}.R": "1\n2\nodd()", "bad.R": "f(]"})
    write("printed", {f"w/{odd}.txt": "[1] 1\n[1] 3\n"})
    assert main(["compare", "course", "--r-output", "printed", "-o", "pages"]) == 1
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.split("\n")]
    assert lines[1:4] == ["bad.R failed", f"{Path('w', odd)}.R 1 0 1 1", "All 1 0 1 1"]
    assert sorted(contents("pages")) == ["index.html", f"w/{odd}.R.html"]
    index = Path("pages/index.html").read_text()
    assert "a%26b%20%231.R.html" in index
    assert "<b>a&" not in index
