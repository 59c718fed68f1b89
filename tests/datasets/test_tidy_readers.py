"""readr's and readxl's rules for names and types."""

from pathlib import Path

import pandas as pd
import pytest

from oracle import recorded
from rstyle import (
    DiffersFromRWarning,
    data,
    r_text,
    rclass,
    read_excel,
    readRDS,
    sapply,
    saveRDS,
    unname,
)
from rstyle.library import readr
from tests.phrases import evaluated

R = recorded(__file__, "tidy_readers")
PATH = Path(__file__).parent / "recorded" / "tidy.csv"


@pytest.mark.parametrize("call", R.names)
def test_readr_reads_as_in_r(call):
    frame = evaluated(call, {name: getattr(readr, name) for name in readr.__all__} | {"path": PATH})
    assert f"{r_text(frame)}\n{r_text(unname(sapply(frame, rclass)))}\n" == R.text(call)


def test_a_cell_that_is_not_of_its_stated_type_is_named():
    with pytest.warns(UserWarning, match="'on', 'true' is not of the column's type"):
        assert readr.read_csv(PATH, col_types=readr.cols(on="d"))["on"].isna().all()


def test_a_sheet_is_read_from_its_first_cell_with_a_type_for_each_column(tmp_path):
    pytest.importorskip("openpyxl")
    day = pd.Timestamp("2024-03-01")
    rows = [["n", "mixed", "ok", "day", None], [1, 2, True, day, "?"], [None, " a ", False, day, 5]]
    pd.DataFrame(rows).to_excel(
        tmp_path / "a.xlsx", sheet_name="s", header=False, index=False, startrow=2, startcol=1
    )
    with pytest.warns(UserWarning, match="column .mixed. is text because of .a."):
        frame = read_excel(tmp_path / "a.xlsx", "s", na="?")
    assert list(frame) == ["n", "mixed", "ok", "day", "...5"]
    assert [dtype.kind for dtype in frame.dtypes] == list("fObMf")
    assert frame["mixed"].tolist() == ["2", "a"]
    assert frame.isna().to_numpy().sum(axis=0).tolist() == [1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "warning", "values"),
    [
        ("x\n1\nn/a\n3\n", r"pass na=\['', 'NA', 'n/a'\]", ["1", "n/a", "3"]),
        ('x,y\n"1,5",a\n"2,25",b\n', "R drops the marks|decimal_mark", ["1,5", "2,25"]),
        ("x,y\n1L,a\n2L,b\n", "R takes the letter", ["1L", "2L"]),
        ("x,y\n9:30,a\n", "time of day", ["9:30"]),
        ("x;y\n1,5;a\n2,25;b\n", "delim=';'|decimal_mark=','", [1.5, 2.25]),
    ],
)
def test_a_doubtful_column_is_pointed_out_in_readrs_words(text, warning, values):
    with pytest.warns(UserWarning, match=warning):
        assert readr.read_csv(text)["x"].tolist() == values


def test_a_locale_gives_the_encoding(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("x;y\nZoë;1,5\n".encode("latin1"))
    frame = readr.read_csv2(path, locale=readr.locale(encoding="latin1"))
    assert frame.to_numpy().tolist() == [["Zoë", 1.5]]


def sheet_of(rows, folder):
    pytest.importorskip("openpyxl")
    pd.DataFrame([dict(enumerate(row)) for row in rows], dtype=object).to_excel(
        folder / "a.xlsx", header=False, index=False
    )
    return folder / "a.xlsx"


def test_a_title_above_a_sheets_header_is_passed_over(tmp_path):
    path = sheet_of([["Pets"], [], ["pet", "legs"], ["cat", 4], ["hen", 2]], tmp_path)
    with pytest.warns(DiffersFromRWarning, match="pass skip=2"):
        frame = read_excel(path)
    assert frame.to_dict("list") == {"pet": ["cat", "hen"], "legs": [4, 2]}
    assert frame.equals(read_excel(path, skip=2))


def test_an_empty_row_of_a_sheet_is_na_and_an_empty_column_logical(tmp_path):
    path = sheet_of([["n", "none", "error"], [1, None, "#DIV/0!"], [], [True, None, 2]], tmp_path)
    with pytest.warns(UserWarning, match="row 3 of the sheet is empty"):
        frame = read_excel(path)
    assert list(sapply(frame, rclass)) == ["numeric", "logical", "numeric"]
    assert frame["n"].fillna(0).tolist() == [1, 0, 1]


def test_a_text_file_is_no_workbook():
    with pytest.raises(ValueError, match=r"is no \.xlsx workbook"):
        read_excel(PATH)


def test_a_tibble_stays_one_in_rs_files(tmp_path):
    saveRDS(data("mpg"), tmp_path / "a.rds")
    assert readRDS(tmp_path / "a.rds").rloc[:, 1].shape == (234, 1)
