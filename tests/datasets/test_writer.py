"""`write_csv` writes R's text, and the readers get the frame back."""

import pytest
from pandas.testing import assert_frame_equal

from oracle import recorded
from rstyle import c, data, data_frame, matrix, read_csv, seq, table, write_csv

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
}


@pytest.mark.parametrize("name", CASES)
def test_writes_as_r_does(name, capsys):
    CASES[name]()
    assert capsys.readouterr().out == R.text(name)


@pytest.mark.parametrize("name", ["iris", "airquality", "Zoo", "HouseVotes84", "Sonar"])
def test_a_round_trip(name, tmp_path):
    write_csv(data(name), tmp_path / "d.csv")
    again = read_csv(tmp_path / "d.csv", row_names=1, stringsAsFactors=True)
    assert_frame_equal(again, data(name), check_categorical=False, check_exact=True)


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
