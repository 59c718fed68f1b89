"""Long inputs take other routes than short ones, which must end at the same bits."""

import numpy as np
import pytest

import rstyle as rs
from oracle import run_r
from rstyle.kernels import x87
from rstyle.values.numerics import libm, sums
from rstyle.values.numerics.sorting import stable_order
from tests.processes import run_python

RNG = np.random.default_rng(7)
CELLS = RNG.standard_normal((30_000, 4)) * [1, 1e-3, 1e6, 1] + [0, 5, 0, 1e9]
LAYOUTS = {
    "vector": CELLS.ravel(),
    "by row": CELLS,
    "by column": np.asfortranarray(CELLS),
    "strided": np.repeat(CELLS, 2, axis=1)[:, ::2],
    "wide": CELLS.reshape(10, -1),
    "three ways": CELLS.reshape(-1, 3, 4),
    "with gaps": np.where(CELLS > 1e9 + 3, np.nan, CELLS),
    "integers": CELLS.astype(np.int64),
}


def without_kernels(monkeypatch):
    if not x87.IS_IN_NUMPY:
        pytest.skip("numpy lacks x86's long double")
    monkeypatch.setattr(sums, "_MANY_CELLS", np.inf)
    monkeypatch.setattr(sums, "_MANY_PRODUCTS", np.inf)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("function", [sums.total, sums.mean, sums.plain_mean, sums.variance])
def test_kernels_sum_as_numpy_does(function, layout, monkeypatch):
    result = function(LAYOUTS[layout])
    without_kernels(monkeypatch)
    np.testing.assert_array_equal(result, function(LAYOUTS[layout]), strict=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda: rs.cor(CELLS),
        lambda: rs.cor(CELLS, CELLS[:, :2]),
        lambda: rs.cov(CELLS[:2500].reshape(50, -1)),
        lambda: rs.cumsum(CELLS),
        lambda: rs.tapply(CELLS.ravel(), rs.cut(CELLS.ravel(), [-9, -1, 6, 7, 9]), rs.mean),
    ],
)
def test_kernels_correlate_and_accumulate_as_numpy_does(call, monkeypatch):
    result = call()
    without_kernels(monkeypatch)
    np.testing.assert_array_equal(result, call())


@pytest.mark.live_r
def test_long_inputs_have_rs_bits():
    x, m = CELLS.ravel(), rs.matrix(CELLS.ravel(), ncol=6)
    y = np.abs(x[::-1])
    ours = [
        *(rs.mean(x), rs.sd(x), rs.rsum(x), rs.cor(x, y), rs.cor(m), rs.colMeans(m), rs.rowSums(m)),
        *(
            rs.cumsum(x),
            rs.log(y),
            rs.log10(y),
            rs.log1p(y),
            rs.exp(x / 1e7),
            rs.order(rs.floor(x)),
        ),
    ]
    code = """m <- matrix(x, ncol = 6)
    value("all", c(mean(x), sd(x), sum(x), cor(x, y), cor(m), colMeans(m), rowSums(m),
                   cumsum(x), log(y), log10(y), log1p(y), exp(x / 1e7), order(floor(x))))"""
    np.testing.assert_array_equal(rs.c(*ours), run_r(code, x=x, y=y).value("all"))


@pytest.mark.parametrize(
    "function", [libm.log, libm.log2, libm.log10, libm.log1p, libm.exp, libm.tanh]
)
def test_a_logarithm_does_not_depend_on_its_neighbours(function):
    x = np.append(RNG.standard_normal(30_000) * 10, [0, -1, np.inf, -np.inf, np.nan, 800])
    parts = np.concatenate([function(part) for part in np.array_split(x, 10)])
    np.testing.assert_array_equal(function(x), parts)


@pytest.mark.parametrize("odd", [[], [np.nan], [np.inf, -np.inf, 0.0, -0.0], [np.inf]])
@pytest.mark.parametrize("digits", [None, 1, 0])
@pytest.mark.parametrize("scale", [10, 1e6])
def test_order_is_stable(scale, digits, odd):
    x = RNG.standard_normal(5000)
    x = RNG.permutation(np.append((x if digits is None else x.round(digits)) * scale, odd * 9))
    np.testing.assert_array_equal(stable_order(x), np.argsort(x, kind="stable"))


def test_order_of_several_long_keys():
    first, second = RNG.integers(5, size=3000), RNG.standard_normal(3000).round(1)
    np.testing.assert_array_equal(rs.order(first, -second) - 1, np.lexsort([-second, first]))


@pytest.mark.slow
@pytest.mark.skipif(not x87.IS_IN_NUMPY, reason="numpy lacks x86's long double")
def test_classroom_sizes_load_no_kernel():
    code = """from rstyle import *
from rstyle.kernels import accumulation as a, elementary as e
d = data("Boston"); cor(d); scale(d); summary(d); log(d + 1); cumsum(d.medv); colMeans(d)
kernels = a.divided_totals, a.column_means, a.covariances, a.accumulate, e.evaluate
print([kernel.signatures for kernel in kernels])"""
    assert run_python(code) == "[[], [], [], [], []]\n"
