"""The readers and the writer against a running R, on generated files."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from oracle import run_r
from rstyle import (
    DiffersFromRWarning,
    read_csv,
    read_csv2,
    read_delim,
    read_table,
    write_csv,
    write_csv2,
    write_table,
)
from tests.datasets.comparing import assert_same_frame

pytestmark = pytest.mark.live_r

WORDS = ["a", "B", "two words", "x,y", "p;q", "it's", "é", "None", "#1", "1|2", "T", "07"]


def random_frame(seed):
    generator = np.random.default_rng(seed)
    rows = generator.choice([1, 2, 7, 60])
    makers = [
        lambda: generator.normal(size=rows) * 10.0 ** generator.integers(-8, 9),
        lambda: generator.normal(size=rows).round(generator.integers(4)),
        lambda: pd.array(generator.integers(-500, 500, rows), "Int64"),
        lambda: pd.array(generator.random(rows) < 0.5, "boolean"),
        lambda: generator.choice(generator.choice(WORDS, 3), rows),
    ]
    names = generator.choice(
        ["x", "2 y", "z (cm)", "a.b", "if", "Größe"], generator.integers(2, 6), False
    )
    frame = pd.DataFrame({str(name): generator.choice(makers)() for name in names})
    return frame.mask(generator.random(frame.shape) < 0.1)


@pytest.mark.filterwarnings("ignore:column '")
@pytest.mark.parametrize(
    ("reader", "sep", "dec"),
    [(read_csv, ",", "."), (read_csv2, ";", ","), (read_delim, "\t", "."), (read_table, " ", ".")],
)
def test_files_that_r_wrote(reader, sep, dec):
    answers = run_r(
        """
        for (at in seq_along(frames)) {
          write.table(frames[[at]], "d", sep = sep, dec = dec, row.names = at %% 2 == 0)
          frame <- match.fun(reader)("d", header = TRUE, stringsAsFactors = TRUE)
          types <- vapply(frame, function(column) class(column)[1], "")
          value(as.character(at), list(lines = readLines("d"), frame = frame, types = types))
        }""",
        frames=[random_frame(seed) for seed in range(100)],
        reader=reader.__name__.replace("_", "."),
        sep=sep,
        dec=dec,
    )
    for case in map(answers.value, answers.names):
        ours = reader(text=case["lines"], header=True, stringsAsFactors=True)
        assert_same_frame(ours, case["frame"], case["types"])


def untidy_text(seed):
    generator = np.random.default_rng(seed)
    cells = ["1", "2.5", "7", "a", "b", "", "", "NA", "T", " c", '"d,e"', '"f""g"', "Total", "3;4"]
    cells += ['5" h', " ", "true"] * (seed % 4 == 0)
    width = generator.integers(1, 4)
    widths = generator.choice([width] * 9 + [1], generator.integers(1, 5))
    header = ",".join(generator.choice(["x", "y", "z w", "v", ""], width, False)) or "x"
    return "\n".join([header, *(",".join(generator.choice(cells, count)) for count in widths)])


def test_an_untidy_file_gives_rs_frame_or_says_that_it_does_not():
    texts = [untidy_text(seed) for seed in range(300)]
    code = """
        for (at in seq_along(texts)) try(silent = TRUE, {
          frame <- read.csv(text = texts[[at]])
          types <- vapply(frame, function(column) class(column)[1], "")
          if (length(frame)) value(as.character(at), list(frame = frame, types = types))
        })"""
    answers, agreed = run_r("options(warn = 2)" + code, texts=texts), 0
    for name in answers.names:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            ours = read_csv(text=texts[int(name) - 1])
        if not any(warning.category is DiffersFromRWarning for warning in caught):
            assert_same_frame(ours, answers.value(name)["frame"], answers.value(name)["types"])
            agreed += 1
    assert agreed > 100


def test_doubles_have_rs_bits(tmp_path):
    generator = np.random.default_rng(1)
    count = 200_000
    numbers = generator.normal(size=count) * 10.0 ** generator.choice(
        [*range(-9, 10), -250, -40, 40, 250], count
    )
    numerals = [
        f"{x:.{digits}g}"
        for x, digits in zip(numbers, generator.integers(1, 20, count), strict=True)
    ]
    path = tmp_path / "numbers.txt"
    path.write_text("\n".join(numerals))
    in_r = run_r('value("x", read.table(path)$V1)', path=str(path)).value("x")
    assert (in_r != np.array(numerals).astype(float)).any(), "no case is one that R rounds twice"
    assert_array_equal(read_table(path).V1, in_r)


@pytest.mark.parametrize("writer", [write_csv, write_csv2, write_table])
def test_written_text(writer, capsys):
    frames = [random_frame(seed) for seed in range(100)]
    code = "for (at in seq_along(frames)) printout(as.character(at), get(writer)(frames[[at]]))"
    answers = run_r(code, frames=frames, writer=writer.__name__.replace("_", "."))
    for name, frame in zip(answers.names, frames, strict=True):
        writer(frame.set_axis(range(1, len(frame) + 1)))
        assert capsys.readouterr().out == answers.text(name)
