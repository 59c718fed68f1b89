"""Output to a pipe or a file whose encoding lacks most characters, as on Windows."""

import contextlib
import io
import subprocess
import sys

import pandas as pd
import pytest

import rstyle as rs
from tests.processes import environment


@pytest.mark.parametrize(
    ("encoding", "wanted"),
    [
        ("cp1252", b"\xe9 <U+2264> \x91a\x92 \xfc"),
        ("cp437", b"\x82 \xf3 'a' \xfc"),
        ("ascii", b"<U+00E9> <U+2264> 'a' \xfc"),
    ],
)
def test_what_the_encoding_lacks_is_spelt_out(encoding, wanted):
    screen = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with contextlib.redirect_stdout(screen):
        rs.cat("é ≤ ‘a’ \udcfc")
    assert screen.buffer.getvalue() == wanted


@pytest.mark.parametrize(
    "show",
    [
        rs.rprint,
        rs.rstr,
        lambda d: rs.printcp(rs.rpart("y ~ .", d)),
        lambda d: rs.path_rpart(rs.rpart("y ~ .", d), 2),
    ],
)
def test_every_printout_survives(show):
    screen = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    with contextlib.redirect_stdout(screen):
        show(pd.DataFrame({"λ": range(30), "y": range(30)}))
    assert b"<U+03BB>" in screen.buffer.getvalue()


def output_of(*arguments):
    settings = environment(PYTHONIOENCODING="cp437")
    return subprocess.check_output([sys.executable, *arguments], env=settings)


@pytest.mark.slow
def test_pythons_own_print_of_a_result_survives():
    code = """from rstyle import *
print(tune(svm, "Species ~ .", data=data("iris"), ranges={"cost": [1, 2]}))"""
    assert b"Parameter tuning of 'svm':" in output_of("-c", code)


@pytest.mark.slow
def test_a_translation_is_utf_8_whatever_the_console(tmp_path):
    lesson = tmp_path / "lesson.R"
    lesson.write_text('cat("λ")', encoding="utf-8")
    assert '"λ"'.encode() in output_of("-m", "rstyle", "translate", str(lesson))
