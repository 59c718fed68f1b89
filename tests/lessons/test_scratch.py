"""`compare` leaves the user's files as they are, and neither side sees the other's writes."""

import pytest

from rstyle.lessons.cli import main
from rstyle.lessons.comparison.scratch import needs_of, scratch_copy


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home with a course, data beside it, and links from the one to the other."""
    home = (tmp_path / "home").resolve()
    for name in ["course/data.csv", "course/in/part1.csv", "data/raw/up.csv", "far/linked.csv"]:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("x\n1\n")
    (home / "course/link.csv").symlink_to(home / "far/linked.csv")
    (home / "course/shelf").symlink_to(home / "far")
    (home / "course/loop").symlink_to(home / "course")
    (home / "course/broken").symlink_to(home / "absent")
    (home / "alias").symlink_to(home / "course")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    return home


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def compare_leaves_alone(home, r, *, python=None, transcript=None):
    arguments = []
    for text, name, flag in [
        (r, "a.R", []),
        (python, "a.py", []),
        (transcript, "a.txt", ["--r-output"]),
    ]:
        if text is not None:
            (home / "course" / name).write_text(text)
            arguments += [*flag, str(home / "course" / name)]
    before = contents(home)
    status = main(["compare", *arguments])
    assert contents(home) == before
    return status


def rewriting(path):
    return f"d <- read.csv({path}); write.csv(d + 1, {path}, row.names=FALSE); read.csv({path})$x\n"


PLACES = [
    ("", "'data.csv'"),
    ("", "'../data/raw/up.csv'"),
    ("", "paste('..', 'data', 'raw', 'up.csv', sep='/')"),
    ("", "paste0('in/part', 1, '.csv')"),
    ("", "'link.csv'"),
    ("", "'shelf/linked.csv'"),
    ("", "'HOME/course/link.csv'"),
    ("", "paste0('HOME/alias/', 'data.csv')"),
    ("setwd('in')", "'../data.csv'"),
    ("setwd('HOME/course/in')", "'part1.csv'"),
    ("setwd('~/course')", "'data.csv'"),
    ("setwd('~')", "'course/data.csv'"),
]


@pytest.mark.parametrize(("start", "path"), PLACES)
def test_the_python_side_rewrites_only_its_copy(home, start, path):
    lesson = f"{start}\n{rewriting(path)}".replace("HOME", home.as_posix())
    assert compare_leaves_alone(home, lesson, transcript="[1] 2\n") == 0


@pytest.mark.live_r
def test_neither_side_sees_what_the_other_wrote(home):
    lesson = "".join(f"{start}\n{rewriting(path)}" for start, path in PLACES)
    assert compare_leaves_alone(home, lesson.replace("HOME", home.as_posix())) == 0


@pytest.mark.live_r
def test_deletions_and_sourced_scripts_stay_in_the_copy(home, capsys):
    (home / "course/tidy.R").write_text("setwd('~/course'); unlink('in', recursive=TRUE)")
    r = "source('tidy.R')\ncat(dir.exists('in'), file.remove('data.csv'), getwd())"
    python = (
        "import os, shutil\nshutil.rmtree('in'); os.remove('data.csv')\n"
        "print('FALSE TRUE', os.getcwd(), end='')"
    )
    assert compare_leaves_alone(home, r, python=python) == 0


def test_of_a_large_folder_only_the_named_files_are_sure_to_be_copied(home, capsys):
    course = home / "course"
    for folder in ["album", ".keys"]:
        (course / folder).mkdir()
    for name in [".keys/key", *(f"album/{number:04}" for number in range(1500))]:
        (course / name).touch()
    for name in ["film", "named"]:
        with (course / name).open("wb") as file:
            file.truncate(50_000_001)
    with scratch_copy(needs_of(course, ["load('named')  # Don't load 'film'."])) as scratch:
        names = {path.name for path in scratch.folder.rglob("*")}
    assert {"named", "data.csv"} <= names
    assert not names & {"film", "key", "1499"}
    assert not scratch.root.exists()
    assert compare_leaves_alone(home, "1", transcript="[1] 1\n") == 0
    assert f"{course} is large" in capsys.readouterr().err


def test_a_path_upward_does_not_bring_in_all_that_lies_above(home):
    for path in [home.parent / "private.txt", home / "beside.csv"]:
        path.touch()
    with scratch_copy(needs_of(home / "course", ["setwd('..'); png('../out.png')"])) as scratch:
        names = {path.name for path in scratch.root.rglob("*")}
    assert "beside.csv" in names
    assert not names & {"private.txt", "up.csv"}


def test_strings_that_are_no_paths_to_the_folder_stay_as_they_are(home):
    code = f"paste('y', '~', 'x', sep='/'); '~ x'; '/data.csv'; '/{'a' * 5000}'; '{'b' * 5000}'"
    with scratch_copy(needs_of(home / "course", [code])) as scratch:
        assert scratch.redirected(code) == code
