import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import recorded
from rstyle.formatting.digits import fixed_texts
from rstyle.formatting.numbers import format_number, format_numbers, number_text
from rstyle.formatting.undefined import NOT_A_NUMBER

R = recorded(__file__, "numbers")


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("as.character", number_text),
        ("format", format_number),
        ("nsmall", lambda x: format_number(x, digits=3, nsmall=2)),
    ],
)
def test_one_number(name, write):
    assert [write(x) for x in R.value("x")] == R.value(name).tolist()


def test_missing_is_told_from_undefined():
    (na_of_r,) = struct.unpack(">d", bytes.fromhex("7ff80000000007a2"))
    assert format_numbers([np.nan, NOT_A_NUMBER, na_of_r, -na_of_r]) == [" NA", "NaN", " NA", " NA"]


@given(st.lists(st.floats(), min_size=1, max_size=5), st.integers(1, 22))
def test_long_vectors_take_the_notation_of_short_ones(values, digits):
    assert format_numbers(values * 30, digits) == format_numbers(values, digits) * 30


@given(st.floats(allow_nan=False))
def test_seventeen_digits_lose_nothing(x):
    assert float(format_number(x, digits=17)) == x


@pytest.mark.parametrize("width", [0, 12])
@pytest.mark.parametrize("decimals", [0, 1, 2, 7, 15, 20])
def test_many_numbers_are_written_as_each_alone(decimals, width):
    rng = np.random.default_rng(decimals)
    scattered = rng.standard_normal(2000) * 10.0 ** rng.integers(-9, 18, 2000)
    halves = np.arange(-500, 500) / 200
    values = np.concatenate([scattered, halves, [0.0, -0.0, 9.999999999, -1.7e308, 5e-324]])
    expected = [f"{value:{width or ''}.{decimals}f}" for value in values]
    assert fixed_texts(values, decimals, width) == expected
