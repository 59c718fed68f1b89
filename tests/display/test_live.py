"""Generated and real data, shown here and by a running R."""

import re

import numpy as np
import pandas as pd
import pytest

from oracle import run_r
from rstyle import cat, data, formatC, rformat, rprint, rstr, sprintf, summary
from tests.formatting.generated import cells, distinct_words, doubles, words

pytestmark = pytest.mark.live_r


@pytest.fixture
def rng():
    return np.random.default_rng(2)


@pytest.fixture
def compare(capsys):
    """Check what `ours(**case)` prints against what R's `code` does."""

    def check(cases, code, ours):
        answers = run_r(
            f"for (i in seq_along(cases)) printout(i, with(cases[[i]], {code}))", cases=cases
        )
        for case, name in zip(cases, answers.names, strict=True):
            ours(**case)
            assert capsys.readouterr().out == answers.text(name), case

    return check


def labels(rng, size):
    """Names of columns or levels, without the control characters that R itself misaligns."""
    return [re.sub(r'[\\\n\t"]', "x", word) for word in distinct_words(rng, size)]


def column(rng, size):
    """A Series of any of R's types, often with missing values."""
    match rng.integers(8):
        case 0:
            levels = labels(rng, rng.integers(1, 12))
            codes = rng.integers(0, len(levels), size)
            values = pd.Categorical.from_codes(codes, levels, ordered=rng.random() < 0.3)
        case 1:
            values = np.datetime64("2020-01-01", "s") + 86400 * rng.integers(-30000, 9000, size)
        case _:
            values = cells(rng, size)
    series = pd.Series(values, dtype={"i": "Int64", "b": "boolean"}.get(values.dtype.kind))
    if rng.random() < 0.3:
        series[1 + np.flatnonzero(rng.random(size - 1) < 0.3)] = None
    return series


def frame(rng):
    rows, columns = rng.integers(1, 25), rng.integers(1, 8)
    return pd.DataFrame({name: column(rng, rows) for name in labels(rng, columns)}).set_axis(
        pd.RangeIndex(1, rows + 1)
    )


SHOWN = {
    "print(x)": rprint,
    "print(summary(x))": lambda x: print(summary(x)),
    "str(x)": lambda x: rstr(x),
}


@pytest.mark.parametrize("code", SHOWN)
def test_vectors(rng, compare, code):
    compare([{"x": column(rng, size)} for size in rng.integers(1, 40, 1000)], code, SHOWN[code])


@pytest.mark.parametrize("code", SHOWN)
def test_frames(rng, compare, code):
    compare([{"x": frame(rng)} for _ in range(300)], code, SHOWN[code])


@pytest.mark.parametrize("code", SHOWN)
def test_shipped_data(compare, code):
    names = "iris Glass BreastCancer kyphosis cu.summary car.test.frame mtcars airquality"
    names += " HouseVotes84 Sonar Zoo Ozone Boston BostonHousing cats"
    compare([{"x": data(name)} for name in names.split()], code, SHOWN[code])


def test_repeated_rows(rng, compare):
    def case():
        x = frame(rng)
        return {"x": x, "rows": rng.integers(1, len(x) + 1, 15)}

    cases = [case() for _ in range(100)]
    compare(cases, "x[rows, , drop = FALSE]", lambda x, rows: rprint(x.iloc[rows - 1]))


def test_cat(rng, compare):
    cases = [
        {
            "x": cells(rng, rng.integers(1, 20)),
            "y": cells(rng, rng.integers(1, 4)),
            "sep": str(rng.choice([" ", "", ", ", "\n"])),
            "fill": int(rng.choice([0, 0, 30])),
        }
        for _ in range(500)
    ]
    cases = [case for case in cases if not case["fill"] or is_ascii_line(case)]
    compare(
        cases,
        "cat(x, y, sep = sep, fill = if (fill) fill else FALSE)",
        lambda x, y, sep, fill: cat(x, y, sep=sep, fill=fill),
    )


def is_ascii_line(case):
    text = "".join(map(str, [*case["x"], *case["y"], case["sep"]]))
    return text.isascii() and text.isprintable()


def test_format(rng, compare):
    cases = [
        {
            "x": cells(rng, rng.integers(1, 6)),
            "trim": rng.random() < 0.2,
            "digits": int(rng.integers(1, 9)),
            "nsmall": int(rng.integers(4)),
            "justify": str(rng.choice(["left", "right", "centre"])),
            "width": int(rng.choice([0, 0, 9])),
            "big_mark": str(rng.choice(["", "", ","])),
        }
        for _ in range(1000)
    ]
    compare(
        cases,
        "format(x, trim, digits, nsmall, justify, width, big.mark = big_mark)",
        lambda **case: rprint(rformat(**case)),
    )


def trips_r(x, width, format, flag, big_mark, **_):
    """Whether R's formatC may garble the number; test_differences.py has the right text."""
    return (
        (width == -9 and flag == "0")
        or (format == "fg" and ((x < 1e-4) | (x > 1e22)).any())
        or (flag == "#" and (big_mark or format in (None, "g", "G")))
    )


def test_formatC(rng, compare):
    cases = [
        {
            "x": doubles(rng, rng.integers(1, 6)),
            "digits": rng.choice([None, 1, 2, 3, 6]),
            "width": rng.choice([None, 1, 8, -9]),
            "format": rng.choice([None, "f", "e", "g", "G", "fg"]),
            "flag": str(rng.choice(["", "", "0", "-", "+", " ", "#"])),
            "big_mark": str(rng.choice(["", "", ","])),
        }
        for _ in range(1500)
    ]
    cases = [case for case in cases if not trips_r(**case)]
    compare(
        cases,
        "formatC(x, digits = digits, width = width, format = format, flag = flag,"
        " big.mark = big_mark)",
        lambda **case: rprint(formatC(**case)),
    )


def test_sprintf(rng, compare):
    def field(letters, precisions):
        parts = ["", "", "-", "+", " ", "0"], ["", "3", "12"], precisions, letters
        return "%" + "".join(rng.choice(choices) for choices in parts)

    def case():
        fields = (
            field(list("feEgGs"), ["", ".0", ".3"]),
            field(["d", "s"], [""]),
            field(["s"], [""]),
        )
        return {
            "fmt": "{} of {}, {} %%".format(*fields),
            "x": doubles(rng, 4),
            "n": rng.integers(-999, 10**6, 2),
            "text": words(rng, 1),
        }

    compare(
        [case() for _ in range(1000)],
        "writeLines(sprintf(fmt, x, n, text))",
        lambda fmt, x, n, text: print(*sprintf(fmt, x, n, text), sep="\n"),
    )
