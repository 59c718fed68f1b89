"""The readers on generated text."""

import csv
import io
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from rstyle import read_csv, read_csv2, read_table
from rstyle.datasets.delimited import body

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PIECES = [*',,,;;\t  \n\n\n""\'#\\.-éa1', "NA", "2.5", "T", "1e5", "\r\n", "x y", "9" * 40]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
arguments = st.fixed_dictionaries(
    {},
    optional={
        "header": st.booleans(),
        "fill": st.booleans(),
        "strip_white": st.booleans(),
        "blank_lines_skip": st.booleans(),
        "stringsAsFactors": st.booleans(),
        "quote": st.sampled_from(["", "'", "\"'"]),
        "comment_char": st.just("#"),
        "row_names": st.sampled_from([None, 1]),
        "colClasses": st.sampled_from(["numeric", "factor", "Date", "logical", "NULL"]),
        "nrows": st.integers(0, 2),
        "skip": st.integers(0, 2),
    },
)


def outcome(reader, text, arguments):
    try:
        return reader(text=text, **arguments)
    except ValueError as error:
        return error


@settings(max_examples=400)
@given(st.sampled_from([read_csv, read_csv2, read_table]), texts, arguments)
def test_any_text_gives_a_frame_or_our_own_error_whatever_its_size(reader, text, arguments):
    short = outcome(reader, text, arguments)
    with mock.patch.multiple(
        body, _SHORT_TEXT=0, _BLOCK_CHARACTERS=4, _BLOCK_CHARACTERS_PER_COLUMN=0
    ):
        long = outcome(reader, text, arguments)
    if isinstance(short, ValueError):
        raised_in = pytest.ExceptionInfo.from_exception(short).traceback[-1]
        assert str(raised_in.statement).lstrip().startswith("raise ValueError")
        assert "rstyle" in raised_in.path.parts
        assert str(long) == str(short)
    else:
        assert_frame_equal(long, short)


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=6))
def test_quoted_text_comes_back_as_it_was(pairs):
    rows = [["<" + cell.replace("\r", "") for cell in pair] for pair in pairs]
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([["x", "y"], *rows])
    assert read_csv(text=file.getvalue()).to_numpy().tolist() == rows
