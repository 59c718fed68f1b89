"""Where R's own text is wrong, and the right text that rstyle gives."""

import pytest

import rstyle
from rstyle import DiffersFromRWarning, formatC, sprintf


@pytest.mark.parametrize(
    ("x", "arguments", "right", "in_r"),
    [
        (-9552.5, {"digits": 1, "format": "fg"}, "-10000", "10000"),
        (999999.993, {"digits": 6, "flag": "#"}, "1.00000e+06", "1.e+06"),
    ],
)
def test_formatC_keeps_the_number(x, arguments, right, in_r):
    assert formatC(x, **arguments) == right != in_r


def test_sprintf_cuts_text_between_characters():
    with pytest.warns(DiffersFromRWarning, match="bytes"):
        assert sprintf("%.1s", "中文") == "中"


def test_formatC_pads_no_zeros_on_the_right():
    with pytest.warns(DiffersFromRWarning, match="zeros"):
        assert formatC(1e-5, width=-9, flag="0") == "1e-05    "


def test_formatC_writes_whole_numbers_past_32_bits():
    with pytest.warns(DiffersFromRWarning, match="R writes NA"):
        assert formatC(1e10, format="d") == "10000000000"


@pytest.mark.parametrize("describe", [rstyle.summary, rstyle.rstr])
def test_a_column_that_r_keeps_as_a_matrix_warns_until_it_is_replaced(describe):
    frame = rstyle.data("cats")
    frame.r.z = rstyle.scale(frame.r.Bwt)
    with pytest.warns(rstyle.DiffersFromRWarning, match="'z' as a matrix"):
        describe(rstyle.head(frame))
    frame.r.z = rstyle.c(frame.r.z)
    describe(frame)
