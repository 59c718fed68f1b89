"""Generated vectors, matrices, tables and frames, laid out here and by a running R."""

import numpy as np
import pytest

from oracle import run_r
from rstyle.formatting.cells import Style
from rstyle.formatting.frames import frame_text
from rstyle.formatting.matrices import array_text, table_text
from rstyle.formatting.numbers import format_numbers, number_text
from rstyle.formatting.settings import settings
from rstyle.formatting.vectors import factor_text, vector_text
from tests.formatting.generated import cells, distinct_words, doubles, words

pytestmark = pytest.mark.live_r


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def compare(rng, monkeypatch):
    """Check `ours(**case)` against what R's `code` prints, under varied options."""

    def check(cases, code, ours):
        options = [
            {
                "digits": int(rng.choice([7, 7, 7, 1, 3, 4, 10])),
                "width": int(rng.choice([80, 80, rng.integers(20, 120)])),
                "scipen": int(rng.choice([0, 0, 0, 0, -2, 5])),
                "max_print": int(rng.choice([99999, 99999, 99999, rng.integers(12, 60)])),
            }
            for _ in cases
        ]
        answers = run_r(
            f"""for (i in seq_along(cases)) {{
              options(setNames(chosen[[i]], c("digits", "width", "scipen", "max.print")))
              printout(i, with(cases[[i]], {code}))
            }}""",
            cases=cases,
            chosen=options,
        )
        for case, chosen, name in zip(cases, options, answers.names, strict=True):
            for option, value in chosen.items():
                monkeypatch.setattr(settings, option, value)
            assert ours(**case) + "\n" == answers.text(name), (case, chosen)

    return check


def sometimes(rng, value):
    return value if rng.random() < 0.6 else None


def test_numbers(rng, compare):
    cases = [
        {"x": doubles(rng, rng.choice([1, 2, 5, 40])), "nsmall": int(rng.integers(4))}
        for _ in range(3000)
    ]
    compare(
        cases,
        "writeLines(format(x, nsmall = nsmall))",
        lambda x, nsmall: "\n".join(format_numbers(x, nsmall=nsmall)),
    )


def test_numbers_as_text(rng):
    x = np.concatenate([doubles(rng, 10) for _ in range(1000)])
    # R rounds in long doubles, and may go the wrong way within 1% of a tie in the 15th digit.
    x = x[[f"{abs(value):.16e}"[16:18] not in ("49", "50", "51") for value in x]]
    expected = run_r("value('x', paste(x))", x=x).value("x")
    assert [number_text(value) for value in x] == expected.tolist()


def test_vectors(rng, compare):
    cases = [
        {"x": cells(rng, n), "labels": sometimes(rng, words(rng, n)), "quoted": rng.random() < 0.7}
        for n in rng.integers(1, 120, 1000)
    ]
    compare(
        cases,
        "print(setNames(x, labels), quote = quoted)",
        lambda x, labels, quoted: vector_text(x, labels, Style(quote=quoted)),
    )


def test_factors(rng, compare):
    cases = [
        {
            "codes": rng.integers(-1, levels, n),
            "levels": distinct_words(rng, levels),
            "ordered": rng.random() < 0.3,
            "names": sometimes(rng, words(rng, n)),
        }
        for n, levels in rng.integers(1, 35, (600, 2))
    ]
    code = "setNames(factor(codes, seq_along(levels) - 1, levels, ordered = ordered), names)"
    compare(cases, code, factor_text)


def labelled_array(rng, dimensions, values, always_labelled):
    shape = [rng.integers(1, 13 if axis < 2 else 4) for axis in range(dimensions)]
    dimnames = [words(rng, length) for length in shape]
    if not always_labelled:
        dimnames[1:] = [sometimes(rng, labels) for labels in dimnames[1:]]
        dimnames[0] = dimnames[0] if dimnames[1] is None else sometimes(rng, dimnames[0])
    headings = np.array([rng.choice(["", "y", "predicted", "種類"]) for _ in shape], dtype=object)
    x = values(rng, np.prod(shape)).reshape(shape)
    return {"x": x, "labels": dimnames, "headings": sometimes(rng, headings)}


ARRAY = "array(x, if (is.null(dim(x))) length(x) else dim(x), setNames(labels, headings))"


def test_matrices_and_arrays(rng, compare):
    cases = [
        labelled_array(rng, dimensions, cells, always_labelled=False)
        | {"quoted": rng.random() < 0.5, "right": rng.random() < 0.3}
        for dimensions in rng.choice([2, 2, 2, 3, 4], 1000)
    ]
    compare(
        cases,
        f"print({ARRAY}, quote = quoted, right = right)",
        lambda x, labels, headings, quoted, right: array_text(
            x, labels, headings, Style(quote=quoted, right=right)
        ),
    )


def test_tables(rng, compare):
    def counts(rng, size):
        return doubles(rng, size) if rng.random() < 0.4 else rng.geometric(0.05, size) - 1

    cases = [
        labelled_array(rng, dimensions, counts, always_labelled=True)
        for dimensions in rng.choice([1, 1, 2, 2, 2, 3, 4], 800)
    ]
    compare(
        cases,
        f"structure({ARRAY}, class = 'table')",
        lambda x, labels, headings: table_text(x, labels, headings),
    )


def test_frames(rng, compare):
    cases = [
        {
            "columns": [cells(rng, rows) for _ in range(columns)],
            "names": words(rng, columns),
            "row_names": sometimes(rng, distinct_words(rng, rows)),
        }
        for rows, columns in rng.integers(1, 12, (600, 2))
    ]
    code = """{
      frame <- setNames(as.data.frame(columns), names)
      row.names(frame) <- row_names
      print(frame, row.names = !is.null(row_names))
    }"""
    compare(cases, code, frame_text)
