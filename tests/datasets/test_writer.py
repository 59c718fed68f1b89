"""`write_csv` writes R's text, and the readers get the frame back."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from oracle import recorded
from rstyle import (
    NA,
    c,
    data,
    data_frame,
    matrix,
    read_csv,
    rlist,
    seq,
    table,
    write_csv,
    write_csv2,
    write_table,
)

R = recorded(__file__, "writer")
d = R.value("d").astype({"whole": "Int64", "flag": "boolean"})

CASES = {
    "frame": lambda: write_csv(d),
    "no row names": lambda: write_csv(d, row_names=False, na=""),
    "no quotes": lambda: write_csv(data("mtcars").iloc[:2, :3], quote=False),
    "matrix": lambda: write_csv(matrix(seq(1, 4), 2)),
    "vector": lambda: write_csv(c(a=1, b=2)),
    "one-way table": lambda: write_csv(table(c(1, 1, 2))),
    "two-way table": lambda: write_csv(table(c(1, 1, 2), seq(1, 3))),
    "table": lambda: write_table(d),
    "table without quotes": lambda: write_table(d, quote=False, sep="\t", dec=",", na="."),
    "table with a corner": lambda: write_table(d, col_names=NA, quote=3, qmethod="double"),
    "table with other names": lambda: write_table(
        d.iloc[:1, :2], row_names="r", col_names=c("p", "q")
    ),
    "table without names": lambda: write_table(
        matrix(c("a", NA), 1), row_names=False, col_names=False
    ),
    "table without rows": lambda: write_table(d.iloc[:0]),
    "list": lambda: write_table(rlist(a=seq(1, 2), b="x")),
    "semicolons": lambda: write_csv2(d),
    "times": lambda: write_csv(
        data_frame(t=pd.Series([pd.Timestamp("2020-01-02 03:04:05", tz="America/New_York")]))
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_writes_as_r_does(name, capsys):
    CASES[name]()
    assert capsys.readouterr().out == R.text(name)


@pytest.mark.parametrize("name", ["iris", "airquality", "Zoo", "HouseVotes84", "Sonar"])
def test_a_round_trip(name, tmp_path):
    write_csv(data(name), tmp_path / "d.csv")
    again = read_csv(tmp_path / "d.csv", row_names=1, stringsAsFactors=True)
    # A file does not say whether the numbers that name its rows were text.
    assert_frame_equal(
        again, data(name), check_categorical=False, check_index_type=False, check_exact=True
    )


def test_without_quotes_a_comma_is_still_protected(capsys):
    write_csv(data_frame(x=c("a", "b,c")), quote=False, row_names=False)
    assert capsys.readouterr().out == 'x\na\n"b,c"\n'


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "d.csv"
    path.write_text("old")
    with pytest.raises(ValueError, match="fileEncoding 'latin1' has no '€'"):
        write_csv(data_frame(x="€"), path, fileEncoding="latin1")
    assert path.read_text() == "old"
    with pytest.raises(ValueError, match="cannot write file"):
        write_csv(d, tmp_path / "absent" / "d.csv")


def test_only_write_table_appends(tmp_path):
    path = tmp_path / "d.csv"
    with pytest.warns(UserWarning, match="ignores append="):
        write_csv(data_frame(x=1), path, row_names=False, append=True)
    write_table(data_frame(x=2), path, append=True, row_names=False, col_names=False)
    assert path.read_text() == '"x"\n1\n2\n'
