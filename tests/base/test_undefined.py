"""NA and NaN print as in R, whichever NaN the processor makes of 0/0."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import NA, Inf, NaN, c, colMeans, matrix, mean, numeric, r_text, rsum, scale, sd, sqrt
from rstyle.formatting.undefined import is_undefined


@pytest.mark.parametrize("sign", [1.0, -1.0])
def test_a_missing_value_is_na_whatever_its_sign(sign):
    assert r_text(pd.Series([np.copysign(np.nan, sign), 1])) == "[1] NA  1"


@pytest.mark.parametrize(
    "change", [np.negative, np.abs, sqrt, lambda x: round(x, 1), lambda x: x * 2]
)
@pytest.mark.parametrize("form", [lambda x: x, lambda x: x.to_pandas()])
def test_arithmetic_keeps_them_apart(form, change):
    assert r_text(change(form(c(NA, NaN)))) == "[1]  NA NaN"


@pytest.mark.parametrize(
    "result",
    [
        lambda: c(0) / 0,
        lambda: c(Inf) - Inf,
        lambda: c(1) % 0,
        lambda: mean(numeric(0)),
        lambda: mean(c(NA, NA), na_rm=True),
        lambda: rsum(Inf, -Inf),
        lambda: sd(c(1, Inf)),
        lambda: colMeans(matrix(NA, 2, 1), na_rm=True),
        lambda: scale(c(1, 1)),
        lambda: pickle.loads(pickle.dumps(NaN)),
    ],
)
def test_an_undefined_result_is_marked(result):
    assert is_undefined(result()).all()


def test_a_missing_operand_gives_na():
    assert r_text(c(mean(c(1, NA)), -mean(c(1, NA)), sd(1), c(NA) / 0)) == "[1] NA NA NA NA"
