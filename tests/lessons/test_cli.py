import re
import subprocess
import sys

import pytest

from rstyle.lessons.cli import main
from tests.processes import environment


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_demo_has_the_lectures_figures_and_saves_the_tree(tmp_path, capsys):
    assert main([]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "12 15 35 37 40 43" in printed
    assert "setosa 8 0 0 versicolor 0 10 1 virginica 0 0 11 [1] 0.03333333" in printed
    assert "setosa 24 0 0 versicolor 0 14 1 virginica 0 0 11" in printed
    assert "setosa 24 0 0 versicolor 0 15 0 virginica 0 3 8" in printed
    assert "Naive Bayes" in printed
    assert (tmp_path / "iris-tree.png").read_bytes().startswith(b"\x89PNG")


def test_lists_what_it_could_not_translate(tmp_path, capsys):
    (tmp_path / "a.R").write_text("1\nxyplot(iris)\n")
    assert main(["translate", "a.R"]) == 1
    printed = capsys.readouterr()
    assert "print(1)\n# NOT TRANSLATED" in printed.out
    assert (
        printed.err == "a.R:2: not translated: xyplot() is not in rstyle: lattice is out of scope\n"
    )


def test_does_not_replace_a_file_that_was_edited(tmp_path, capsys):
    (tmp_path / "a.R").write_text("1\n")
    command = ["translate", "a.R", "-o", "a.py"]
    assert (main(command), main(command)) == (0, 0)
    (tmp_path / "a.py").write_text("mine")
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err
    assert (tmp_path / "a.py").read_text() == "mine"
    assert main([*command, "--force"]) == 0
    assert "print(1)" in (tmp_path / "a.py").read_text()


@pytest.mark.parametrize(
    ("contents", "options"),
    [
        ("\ufeffx <- 'é'\r\n".encode(), []),
        ("x <- 'é'\r".encode("cp1252"), ["--encoding", "cp1252"]),
    ],
)
def test_reads_files_as_editors_save_them(tmp_path, capsys, contents, options):
    (tmp_path / "a.R").write_bytes(contents)
    assert main(["translate", "a.R", *options]) == 0
    assert capsys.readouterr().out.endswith('\nx = "é"\n')


PRICE = "Prices in €\r\n```{r}\r\nx <- '“5 €” für'\r\n```\r\n"


@pytest.mark.parametrize("first", ["utf-8", "latin-1", "cp1252", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_a_wrong_encoding_is_refused_with_advice_that_gives_the_text(
    tmp_path, capsys, saved_as, first
):
    (tmp_path / "a.Rmd").write_bytes(PRICE.encode(saved_as))
    if main(["translate", "a.Rmd", "--encoding", first]) != 0:
        advice = re.search(r"--encoding \S+", capsys.readouterr().err)[0]
        assert main(["translate", "a.Rmd", *advice.split()]) == 0
    assert '# Prices in €\n\nx = "“5 €” für"\n' in capsys.readouterr().out


def test_a_transcript_may_have_an_encoding_of_its_own(tmp_path, capsys):
    (tmp_path / "a.R").write_text("'€'", encoding="cp1252")
    (tmp_path / "a.txt").write_text('[1] "€"\r\n', encoding="utf-16", newline="")
    command = ["compare", "a.R", "--encoding", "cp1252", "--r-output", "a.txt"]
    assert main(command) == 2
    assert "--r-output-encoding utf-16" in capsys.readouterr().err
    assert main([*command, "--r-output-encoding", "utf-16"]) == 0


@pytest.mark.parametrize(
    ("contents", "arguments", "message"),
    [
        (b"1", ["translate", "b.R"], "b.R: No such file"),
        (b"1\nf(]", ["translate", "a.R"], "a.R, line 2, column 3: unexpected ']'"),
        (b"'\xe9'", ["translate", "a.R"], "--encoding"),
        (b"1", ["translate", "a.R", "-o", "a.R"], "must end in .py or .ipynb"),
        (b"1", ["translate", "a.R", "-o", "no/a.py"], "No such file"),
        (b"1", ["compare", "a.R", "-o", "a.R"], "must end in .html"),
        (b"1 %% 2", ["compare", "a.R", "a.R", "--r-output", "a.R"], "the Python lesson, line 1"),
    ],
)
def test_a_mistake_gets_a_message(tmp_path, capsys, contents, arguments, message):
    (tmp_path / "a.R").write_bytes(contents)
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert printed.out == ""
    assert (tmp_path / "a.R").read_bytes() == contents


@pytest.mark.slow
def test_a_translation_runs_by_itself_without_r(tmp_path):
    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=environment(PATH=""), capture_output=True, check=True)

    (tmp_path / "a.R").write_text("cyl <- mtcars$cyl\ntable(cyl)\nplot(cyl)\n")
    python("-m", "rstyle", "translate", "a.R", "-o", "a.py")
    assert python("a.py").stdout.split() == b"cyl 4 6 8 11 7 14".split()
