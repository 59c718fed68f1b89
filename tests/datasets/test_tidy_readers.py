"""readr's and readxl's rules for names and types."""

from pathlib import Path

import pandas as pd
import pytest

from oracle import recorded
from rstyle import r_text, rclass, read_excel, sapply, unname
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
    frame = read_excel(tmp_path / "a.xlsx", "s", na="?")
    assert list(frame) == ["n", "mixed", "ok", "day", "...5"]
    assert [dtype.kind for dtype in frame.dtypes] == list("fObMf")
    assert frame["mixed"].tolist() == ["2", "a"]
    assert frame.isna().to_numpy().sum(axis=0).tolist() == [1, 0, 0, 0, 1]
