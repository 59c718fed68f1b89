"""Any kind of pandas data, options, destinations, and mistakes."""

import io

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    c,
    cat,
    factor,
    formatC,
    getOption,
    message,
    options,
    r_text,
    rformat,
    rprint,
    rstr,
    seq,
    sprintf,
    summary,
    writeLines,
)

PLAIN = pd.DataFrame(
    {"n": [1.5, np.nan, 3.25], "i": [1, 2, 100000], "b": [True, False, True], "s": ["é", None, "b"]}
)


@pytest.fixture(autouse=True)
def _restore_options():
    saved = options()
    yield
    options(saved)


@pytest.mark.parametrize(
    "convert",
    [
        pd.DataFrame.convert_dtypes,
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.astype(object),
        lambda frame: frame.astype({"n": "float32", "i": "uint32"}),
    ],
    ids=["nullable", "arrow", "object", "narrow"],
)
@pytest.mark.parametrize("show", [rprint, rstr, lambda frame: print(summary(frame))])
def test_dtypes_make_no_difference(convert, show, capsys):
    show(PLAIN)
    plain = capsys.readouterr().out
    show(convert(PLAIN))
    assert capsys.readouterr().out == plain


def test_labels_of_any_kind():
    index = pd.MultiIndex.from_tuples([("a", 1), ("a", 1)])
    frame = pd.DataFrame([[1, 2], [3, 4]], index, columns=[0, 0])
    assert r_text(frame).splitlines() == ["      0 0", "a.1   1 2", "a.1.1 3 4"]


def test_single_precision_shows_no_noise():
    assert r_text(np.array([0.1, 16.3], dtype=np.float32)) == "[1]  0.1 16.3"


def test_large_integers_stay_exact():
    assert r_text(pd.Series([2**62 + 1])) == f"[1] {2**62 + 1}"


def test_integers_past_64_bits_print_as_doubles():
    assert r_text(10**30) == r_text(pd.Series([10**30])) == "[1] 1e+30"


def test_other_objects_print_as_in_python():
    assert r_text({"f": len}) == "$f\n<built-in function len>\n"


def test_a_summary_keeps_every_digit():
    statistics = summary(c(1, 2, 4))
    assert statistics["Mean"] == statistics.rloc[4] == 7 / 3


def test_options_apply_until_restored():
    saved = options(digits=3, width=20, scipen=10)
    assert (getOption("digits"), getOption("max.print")) == (3, 99999)
    assert r_text(c(1e-5, 1 / 3, 1)).splitlines() == ["[1] 0.00001 0.33333", "[3] 1.00000"]
    options(saved)
    assert r_text(1e-5) == "[1] 1e-05"


def test_a_refused_option_changes_none():
    with pytest.raises(ValueError, match="width must be at least 10"):
        options(digits=3, width=1)
    assert getOption("digits") == 7


def test_a_long_frame_is_cut():
    options(max_print=4)
    lines = r_text(pd.DataFrame({"a": np.arange(10**6), "b": 0.5})).splitlines()
    assert lines[2:] == [
        "1 1 0.5",
        """ [ reached 'max' / getOption("max.print") -- omitted 999998 rows ]""",
    ]


def test_writing_to_files(tmp_path):
    path, stream = tmp_path / "out.txt", io.StringIO()
    writeLines(c("é", "b"), path)
    cat(1, 2, file=str(path), append=True)
    cat("x", file=stream)
    assert (path.read_text(encoding="utf-8"), stream.getvalue()) == ("é\nb\n1 2", "x")


def test_message_goes_to_the_error_stream(capsys):
    message("share ", 1 / 3, " of ", seq(1, 2))
    assert capsys.readouterr() == ("", "share 0.333333333333333 of 12\n")


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: rprint(1, digits=0), ValueError, "digits must be at least 1 and at most 22"),
        (lambda: rprint(PLAIN, rownames=False), TypeError, "did you mean 'row_names'"),
        (lambda: rprint(1, quote="no"), TypeError, "quote must be True or False"),
        (lambda: rprint(pd.DataFrame({"z": [[1]]})), TypeError, "column 'z' must hold numbers"),
        (lambda: summary(len), TypeError, "takes data or a fitted model"),
        (lambda: summary(PLAIN, max_sum=3), TypeError, "did you mean 'maxsum'"),
        (lambda: cat(PLAIN), TypeError, "use rprint"),
        (lambda: cat("a", file=3), TypeError, "must be a path or an open file, not 3"),
        (lambda: options(digit=3), TypeError, "did you mean 'digits'"),
        (lambda: options("digits"), TypeError, "getOption"),
        (lambda: getOption("colour"), ValueError, "must be one of 'digits'"),
        (lambda: rformat("a", justify="up"), ValueError, "justify must be one of"),
        (lambda: formatC(1, format="q"), ValueError, "format must be one of"),
        (lambda: formatC(1, flag="x"), ValueError, "flag must be made of"),
        (lambda: sprintf("%d", 1.5), ValueError, "%d needs whole numbers in R's range, not 1.5"),
        (lambda: sprintf("%d", 3e9), ValueError, "%d needs whole numbers in R's range"),
        (lambda: sprintf("%.2f", "a"), TypeError, "use %s for text"),
        (lambda: sprintf("%s and %s", 1), ValueError, "needs more than the 1 value"),
        (lambda: sprintf("100%"), ValueError, "%% for a percent sign"),
        (lambda: sprintf("%d %d", seq(1, 2), seq(1, 3)), ValueError, "cannot be recycled"),
        (lambda: sprintf("%*.*f", 5, 1, 2.5), ValueError, "not both"),
        (lambda: sprintf(1), TypeError, "fmt must be text"),
    ],
)
def test_mistakes_are_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def test_cat_writes_a_factors_cell_as_its_code(capsys):
    cat(factor(["b", "a"]).rloc[1], factor(["b", "a"]))
    assert capsys.readouterr().out == "2 2 1"


def test_a_summary_as_text_is_a_plain_named_vector():
    assert r_text(rformat(summary([1, 2])).rloc[1:2]) == '   Min. 1st Qu. \n "1.00"  "1.25" '
    assert '"2.00"' in str(rformat(summary([1, 2])))
