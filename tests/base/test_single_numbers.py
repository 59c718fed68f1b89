"""The quick path for a single number gives what the arrays give."""

import math
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as r

NUMBERS = st.one_of(
    st.floats(),
    st.integers(-(10**6), 10**6).map(lambda n: n / 1000),
    st.integers(-(2**31) + 1, 2**31 - 1).map(r.Integer),
    st.integers(-100, 100),
    st.booleans(),
)


def assert_same(function, x, *more):
    with warnings.catch_warnings(action="ignore"):
        quick, slow = function(x, *more), r.c(function(r.c(x), *more)).rloc[1]
    assert r.typeof(quick) == r.typeof(slow)
    assert repr(quick) == repr(slow) if math.isnan(slow) else float(quick) == float(slow)


@pytest.mark.parametrize("name", "sqrt exp log log2 floor ceiling trunc rround rsum rmax".split())  # noqa: SIM905
@settings(max_examples=60, derandomize=True, deadline=None)
@given(NUMBERS)
def test_of_one_number(name, x):
    assert_same(getattr(r, name), x)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(NUMBERS, NUMBERS, st.integers(-2, 12))
def test_of_two_numbers(x, y, digits):
    assert_same(r.rmin, x, y)
    assert_same(r.rround, x, digits)
