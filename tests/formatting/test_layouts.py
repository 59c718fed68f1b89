"""Each layout against R's recorded text, trailing spaces and all."""

import numpy as np
import pytest

from oracle import recorded
from rstyle.formatting.cells import UNQUOTED, Style
from rstyle.formatting.frames import frame_text
from rstyle.formatting.matrices import array_text, matrix_text, table_text
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.formatting.vectors import factor_text, vector_text

R = recorded(__file__, "layouts")
NA = np.nan
TWO = ["1", "2"]
FORTY = [str(level) for level in range(1, 41)]


def objects(*values):
    return np.array(values, dtype=object)


def upto(n, *shape):
    return np.arange(1, n + 1).reshape(shape or n, order="F")


LAYOUTS = {
    "common decimals": lambda: vector_text(np.array([1.5, NA, 100, NOT_A_NUMBER, -np.inf])),
    "scientific when narrower": lambda: vector_text(np.array([1e-5, 1, 1e5])),
    "long exponent": lambda: vector_text(np.array([-1, 1e100])),
    "rounding adds a digit": lambda: vector_text(np.array([9.9996, 0.0123]), style=Style(3)),
    "negative zero": lambda: vector_text(np.array([-0.0, 1])),
    "many doubles": lambda: vector_text(upto(40) / 7),
    "integers with NA": lambda: vector_text(objects(100000, None)),
    "logicals with NA": lambda: vector_text(objects(True, None, False)),
    "escapes": lambda: vector_text(objects('a"b', "back\\slash\n", None, "\x01")),
    "wide names": lambda: vector_text(upto(3), ["中文字", "e\u0301", None]),
    "wrapped names": lambda: vector_text(upto(30) * 1000, [f"name{at}" for at in upto(30)]),
    "empty": lambda: vector_text(np.empty(0)),
    "empty named": lambda: vector_text(upto(0), []),
    "factor": lambda: factor_text(np.array([0, -1]), ["x"], names=["a", "b"]),
    "many levels": lambda: factor_text(np.arange(40), FORTY),
    "many ordered levels": lambda: factor_text(np.arange(40), FORTY, ordered=True),
    "empty factor": lambda: factor_text(upto(0), ["a", "b"]),
    "matrix": lambda: matrix_text(np.array([[1.5, 1e-9], [2, NA]])),
    "wrapped matrix": lambda: matrix_text(upto(36, 3, 12) / 7),
    "text matrix": lambda: matrix_text(objects(["a", "ccc"], [None, "d"])),
    "unquoted matrix": lambda: matrix_text(objects(["a", "ccc"], [None, "d"]), style=UNQUOTED),
    "matrix with a missing column": lambda: matrix_text(objects([True, None], [False, None])),
    "headings": lambda: matrix_text(upto(4, 2, 2), ["x", None], None, ["predição", "true"]),
    "no rows": lambda: matrix_text(np.empty((0, 3))),
    "no columns": lambda: matrix_text(np.empty((2, 0))),
    "no cells": lambda: matrix_text(np.empty((0, 0))),
    "array": lambda: array_text(np.array([[[1.5, 5], [3, 7]], [[2, 6], [4, 1000]]])),
    "one-way table": lambda: table_text(np.array([2, 1]), [["u", "v"]], ["g"]),
    "table with NaN": lambda: table_text(
        np.array([[1.5, NOT_A_NUMBER], [NA, 1000]]), [["A", "B"]] * 2
    ),
    "three-way table": lambda: table_text(
        np.array([[[1, 0], [0, 0]], [[0, 0], [0, 1]]]), [TWO] * 3, ["", "b", ""]
    ),
    "empty table": lambda: table_text(np.empty((2, 0), dtype=int), [TWO, []]),
    "frame": lambda: frame_text(
        [np.array([1.5, NA]), objects("中", None), np.array(["2020-01-31", "NaT"], "M8[s]")],
        ["x", "g", "d"],
        TWO,
    ),
    "frame without rows": lambda: frame_text([np.empty(0)] * 2, ["x", "y"], []),
    "frame without columns": lambda: frame_text([], [], TWO),
}

CUT_LAYOUTS = {
    "one over max.print": lambda: vector_text(upto(11)),
    "cut vector": lambda: vector_text(upto(12)),
    "cut matrix": lambda: matrix_text(upto(30, 2, 15)),
    "cut array": lambda: array_text(upto(24, 2, 3, 4)),
    "cut frame": lambda: frame_text([upto(20)] * 2, ["x", "y"], FORTY[:20]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name):
    assert LAYOUTS[name]() + "\n" == R.text(name)


@pytest.mark.parametrize("name", CUT_LAYOUTS)
def test_max_print(name, monkeypatch):
    monkeypatch.setattr(settings, "max_print", 10)
    assert CUT_LAYOUTS[name]() + "\n" == R.text(name)


def test_every_recording_is_used():
    assert R.names == [*LAYOUTS, *CUT_LAYOUTS]
