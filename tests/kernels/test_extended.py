"""x86's long double: the definition in integers, its shortcuts, and R's results by each route."""

import operator

import numpy as np
import pandas as pd
import pytest

import rstyle as rs
from oracle import recorded
from rstyle.kernels import extended, x87
from rstyle.values.numerics import sums
from tests.processes import ROOT, run_python

R = recorded(__file__, "extended")


def operands():
    """Pairs whose bits lie in runs, so that ties, carries and cancellation are common."""
    rng = np.random.default_rng(1)
    odd = [extended.widen(x) for x in (0.0, -0.0, np.inf, -np.inf, np.nan, 1.0, -1.0, 5e-324)]
    yield from ((a, b) for a in odd for b in odd)

    def number():
        bits = int(rng.integers(2**63)) if rng.random() < 0.3 else 0
        for length in rng.integers(64, size=rng.integers(4)).tolist():
            bits ^= (1 << length) - 1
        exponent = rng.choice([-64, -63, rng.integers(-135, -60), rng.integers(-1140, -1080), 960])
        return extended.Extended(float(rng.choice([-1, 1])), bits | 1 << 63, int(exponent))

    yield from ((number(), number()) for _ in range(3000))


def in_hardware(x):
    size = np.ldexp(np.longdouble(np.uint64(x.significand)), x.exponent) if x.significand else 1
    return np.longdouble(x.sign) * size


@pytest.mark.skipif(not x87.IS_IN_NUMPY, reason="numpy lacks x86's long double")
def test_the_definition_is_the_processors_arithmetic():
    operations = {
        extended.add: operator.add,
        extended.subtract: operator.sub,
        extended.multiply: operator.mul,
        extended.divide: operator.truediv,
        lambda a, b: extended.square_root(a._replace(sign=abs(a.sign))): lambda a, b: np.sqrt(
            abs(a)
        ),
        lambda a, b: extended.widen(extended.narrow(a)): lambda a, b: np.longdouble(np.float64(a)),
    }
    pairs = list(operands())
    for ours, processors in operations.items():
        with np.errstate(all="ignore"):
            wanted = np.array([processors(in_hardware(a), in_hardware(b)) for a, b in pairs])
        found = np.array([in_hardware(ours(a, b)) for a, b in pairs])
        np.testing.assert_array_equal(found, wanted)
        np.testing.assert_array_equal(np.signbit(found[found == 0]), np.signbit(wanted[found == 0]))


@pytest.fixture(params=["as usual", "uncompiled", "compiled"])
def route(request, monkeypatch):
    if request.param != "as usual":
        monkeypatch.setattr(x87, "IS_IN_NUMPY", False)
        monkeypatch.setattr(sums, "_UNCOMPILED_STEPS", 0 if request.param == "compiled" else np.inf)


def check_statistics(n):
    rs.set_seed(n)
    x = (np.asarray(rs.runif(n)) - 0.4) * 2.0 ** (np.asarray(rs.sample(31, n, True)) - 1) / 3
    m = x.reshape(2, -1).T
    ours = [
        *(rs.rsum(x), rs.mean(x), rs.var(x), rs.tail(rs.cumsum(x), 5), rs.prod(x)),
        *(rs.tail(rs.cumprod(1 + x / 2**35), 5), rs.colMeans(m), rs.head(rs.rowSums(m), 5)),
        *(rs.cov(m), rs.cor(m), rs.cor(m[:, 0], m[:, 1]), rs.tapply(x, np.arange(n) % 2, rs.mean)),
    ]
    np.testing.assert_array_equal(np.asarray(rs.c(*ours)), R.value(str(n)))


@pytest.mark.parametrize("n", [6, 50, 400])
def test_statistics_have_rs_bits(n, route):
    check_statistics(n)


def test_statistics_of_many_numbers_have_rs_bits():
    check_statistics(120_000)


def test_the_range_is_wider_than_a_doubles(route):
    for x, wanted in zip(R.value("edges"), R.value("at the edges"), strict=True):
        ours = rs.c(rs.rsum(x), rs.mean(x), rs.var(x), rs.prod(x), rs.cumsum(x), rs.cumprod(x))
        np.testing.assert_array_equal(np.asarray(ours), wanted)


def test_an_svm_whose_scaling_decides_its_fourth_digit():
    assert rs.svm("mpg ~ .", rs.data("mtcars"), cost=10).rho == pytest.approx(R.value("rho"), 1e-12)


@pytest.mark.parametrize("n", range(29, 35))
@pytest.mark.parametrize("rare", [1, 5])
def test_a_probability_that_lies_halfway_prints_as_in_r(rare, n):
    y = np.repeat(list("abcac"), [rare, 12 - rare, 4, n - 3, 3])
    fit = rs.rpart("y ~ x", pd.DataFrame({"x": [0] * 16 + [1] * n, "y": pd.Categorical(y)}), xval=0)
    lines = [line for line in str(rs.summary(fit)).splitlines() if "probabilities" in line]
    assert lines == list(R.value(f"{rare} in 16, beside {n}"))


@pytest.mark.slow
def test_results_are_the_same_without_numpys_long_double():
    code = """import numpy, pandas, pytest, scipy.sparse
numpy.longdouble = numpy.float64
from rstyle.kernels import x87
assert not x87.IS_IN_NUMPY
tests = ["tests/kernels/test_extended.py", "tests/formatting/test_numerals.py"]
raise SystemExit(pytest.main([*tests, "-m", "not slow", "-p", "no:cacheprovider"]))"""
    assert " passed" in run_python(code, cwd=ROOT)
