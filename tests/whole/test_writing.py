"""Every writer replaces a user's file whole, or leaves it as it was."""

import contextlib
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rstyle import cat, data, dev_off, pdf, plot, png, write_csv, writeLines
from rstyle.lessons.cli import main

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and limits")


def draw(device, path):
    device(path)
    plot([1, 4, 9])
    dev_off()


def translate(path):

    if main(["translate", "~/lesson.R", "-o", path, "--force"]):
        raise ValueError("cannot write file")


WRITERS = {
    "write_csv": lambda path: write_csv(data("iris"), path),
    "cat": lambda path: cat("x" * 999, file=path),
    "cat, appending": lambda path: cat("x" * 999, file=path, append=True),
    "writeLines": lambda path: writeLines("x" * 999, path),
    "png": lambda path: draw(png, path),
    "pdf": lambda path: draw(pdf, path),
    "translate": translate,
}


@pytest.fixture
def old(tmp_path, monkeypatch):
    """The file ~/old.py."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "lesson.R").write_text("x <- 1\n" * 50)
    (tmp_path / "old.py").write_text("old")
    return tmp_path / "old.py"


@contextlib.contextmanager
def room_for(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix_only
@pytest.mark.parametrize("writer", WRITERS)
def test_a_full_disk_leaves_the_old_file(writer, old, capsys):
    WRITERS[writer]("~/new.py")
    assert old.with_name("new.py").stat().st_size > 100
    before = set(old.parent.iterdir())
    with pytest.raises(ValueError, match="cannot write file"), room_for(100):
        WRITERS[writer]("~/old.py")
    assert old.read_text() == "old"
    assert set(old.parent.iterdir()) == before


@posix_only
def test_a_link_is_followed_and_permissions_are_kept(old):
    old.chmod(0o640)
    old.with_name("link").symlink_to(old)
    cat("new", file="~/link")
    assert old.with_name("link").is_symlink()
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", 0o640)


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(ValueError, match="Permission denied"):
        cat("new", file=old)
    assert old.read_text() == "old"


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        cat("through", file=pipe)
        assert received.result() == "through"
    assert pipe.is_fifo()


@posix_only
def test_standard_output_keeps_its_order_when_it_goes_to_a_file(capfd):
    cat("one ")
    cat("two ", file="/dev/stdout")
    cat("three")
    assert capfd.readouterr().out == "one two three"
