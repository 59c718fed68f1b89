"""Generated data, against a running R: every bit of each number, and any subscript."""

import contextlib
import io
import warnings

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from oracle import run_r
from rstyle.display import r_text

pytestmark = pytest.mark.live_r

OF_VECTORS = {
    "sum(x)": lambda x, y: r.rsum(x),
    "mean(x)": lambda x, y: r.mean(x),
    "mean(x > y)": lambda x, y: r.mean(x > y),
    "median(x)": lambda x, y: r.median(x),
    "var(x)": lambda x, y: r.var(x),
    "sd(x)": lambda x, y: r.sd(x),
    "cov(x, y)": r.cov,
    "cor(x, y)": r.cor,
    "cumsum(x)": lambda x, y: r.cumsum(x),
    "quantile(x, seq(0, 1, 0.05))": lambda x, y: r.quantile(x, r.seq(0, 1, 0.05)),
    "seq(x[1], y[1], length.out = 17)": lambda x, y: r.seq(x[0], y[0], length_out=17),
    "seq(0, abs(y[1]), by = 0.01)": lambda x, y: r.seq(0, abs(y[0]), by=0.01),
    "log(abs(x))": lambda x, y: r.log(abs(x)),
    "log10(abs(x))": lambda x, y: r.log10(abs(x)),
    "log2(abs(x))": lambda x, y: r.log2(abs(x)),
    "exp(y)": lambda x, y: r.exp(y),
    "abs(x)^y": lambda x, y: abs(r.c(x)) ** y,
    "x^3": lambda x, y: r.c(x) ** 3,
    "10^(-5:5)": lambda x, y: 10 ** r.seq(-5, 5),
    "dnorm(y, 0.1, 1.7)": lambda x, y: r.dnorm(y, 0.1, 1.7),
    "round(x, -2:5)": lambda x, y: r.rround(x, r.seq(-2, 5)),
    "round(x, 12:17)": lambda x, y: r.rround(x, r.seq(12, 17)),
    "signif(x, 1:8)": lambda x, y: r.signif(x, r.seq(1, 8)),
    "order(round(y), -x)": lambda x, y: r.order(r.rround(y), -x),
    "rank(round(y, 1))": lambda x, y: r.rank(r.rround(y, 1)),
    "cut(x, 7, labels = FALSE)": lambda x, y: r.cut(x, 7, labels=False),
    "levels(cut(x, 7))": lambda x, y: r.levels(r.cut(x, 7)),
    "scale(cbind(x, y))": lambda x, y: r.scale(r.cbind(x, y)),
    "colMeans(cbind(x, y))": lambda x, y: r.colMeans(r.cbind(x, y)),
    "rowSums(cbind(x, y, 0.1))": lambda x, y: r.rowSums(r.cbind(x, y, 0.1)),
    "cor(cbind(x, y, x * y))": lambda x, y: r.cor(r.cbind(x, y, x * y)),
    "prop.table(abs(cbind(x, y)), 2)": lambda x, y: r.prop_table(abs(r.cbind(x, y)), 2),
}


def generated_pairs():
    generator = np.random.default_rng(1)
    for number in range(60):
        size = 30_000 if number == 0 else generator.integers(8, 400)
        x = (generator.normal(size=size) + generator.choice([0, 50])) * 10.0 ** (number % 9 - 3)
        yield [x.round(3) + 0.0005 if number % 2 else x, generator.normal(size=size)]


@pytest.fixture(scope="module")
def on_vectors():
    pairs = list(generated_pairs())
    lines = [
        f'value("{code}", lapply(pairs, function(p) {{x <- p[[1]]; y <- p[[2]]; {code}}}))'
        for code in OF_VECTORS
    ]
    return pairs, run_r("\n".join(lines), pairs=pairs)


@pytest.mark.parametrize("code", OF_VECTORS)
def test_numbers_have_rs_bits(on_vectors, code):
    pairs, answers = on_vectors
    for (x, y), expected in zip(pairs, answers.value(code), strict=True):
        np.testing.assert_array_equal(np.atleast_1d(OF_VECTORS[code](x, y)), expected)


def generated_column(generator, rows):
    pool, dtype = [
        ([0.5, 2.25, -1, 1e5], float),
        ([3, 10, 200], "Int64"),
        ([True, False], "boolean"),
        (["b", "B", "a b", "10", "9", "é"], "string"),
    ][generator.integers(4)]
    column = pd.Series(generator.choice(pool, rows), dtype=dtype)
    column = column.mask(generator.random(rows) < 0.1)
    return r.as_factor(column) if generator.random() < 0.3 else column


def test_tables_print_as_in_r():
    generator = np.random.default_rng(2)
    frames = [
        pd.DataFrame({name: generated_column(generator, 40) for name in "abcd"[: 1 + number % 4]})
        for number in range(120)
    ]
    uses = ["no", "ifany", "always"] * 40
    code = "for (i in seq_along(frames)) printout(i, table(frames[[i]], useNA = uses[[i]]))"
    answers = run_r(code, frames=frames, uses=uses)
    for name, frame, use in zip(answers.names, frames, uses, strict=True):
        assert f"{r.table(frame, useNA=use)}\n" == answers.text(name)


def generated_subscript(generator, length):
    positions = generator.integers(1, length + 1, generator.integers(2, length))
    return [positions, -positions[:1], np.array([True, False]), np.arange(length) != 1][
        generator.integers(4)
    ]


def test_reading_and_assignment_print_as_in_r():
    generator = np.random.default_rng(3)
    cases = [
        {
            "d": pd.DataFrame({name: generated_column(generator, 6) for name in "abcd"}),
            "i": generated_subscript(generator, 6),
            "j": generated_subscript(generator, 4),
            "new": [0.5, True, "b", np.int64(3)][number % 4],
        }
        for number in range(300)
    ]
    code = """for (n in seq_along(cases)) with(cases[[n]], printout(n, {
      print(d[i, j])
      print(rbind(d[i, ], d))
      suppressWarnings(d[i, unique(seq_along(d)[j])] <- new)
      str(d)
    }))"""
    answers = run_r(code, cases=cases)
    for name, case in zip(answers.names, cases, strict=True):
        frame, rows, columns, new = case.values()
        frame.index += 1
        texts = [r_text(frame.rloc[rows, columns]), r_text(r.rbind(frame.rloc[rows,], frame))]
        with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()) as structure:
            warnings.filterwarnings("ignore", "invalid factor level")
            frame.rloc[rows, columns] = new
            r.rstr(frame)
        assert "\n".join([*texts, structure.getvalue()]) == answers.text(name)
