"""Files as people save and type them give the clean file's frame, or name the argument to pass."""

import bz2
import gzip
import io
import lzma
import re
import warnings

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from rstyle import DiffersFromRWarning, read_csv, read_csv2, read_delim, read_table
from rstyle.display import r_text

CLEAN = 'name,height,smoker,group\nJosé,1.75,TRUE,None\n"Lee, Ann",NA,FALSE,b\nZoë,1.6,TRUE,b\n'
EXPECTED = pd.DataFrame(
    {
        "name": ["José", "Lee, Ann", "Zoë"],
        "height": [1.75, None, 1.6],
        "smoker": [True, False, True],
        "group": ["None", "b", "b"],
    },
    index=[1, 2, 3],
)
READERS = [read_csv, read_csv2, read_delim, read_table]


def separated(sep, dec="."):
    return re.sub(",(?! )", sep, CLEAN).replace(".", dec)


HARMLESS = {
    "as it is": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "blank lines": "\n" + CLEAN.replace("\n", "\n  \n\n"),
    "rows of separators": ",,,\n" + CLEAN.replace("b\n", "b\n,,,\n"),
    "separator after the data only": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "semicolons": separated(";"),
    "decimal commas": separated(";", ","),
    "tabs": separated("\t"),
    "tabs and decimal commas": separated("\t", ","),
    "bars": separated("|"),
    "Excel's separator line": "sep=;\n" + separated(";", ","),
    "title": "Survey of 2024\n" + CLEAN,
    "title from a spreadsheet": "Survey,,,\n,,,\n" + CLEAN,
    "title with a comma": "Survey, 2024\nSource: ourselves\n\n" + CLEAN,
    "copied with its code fence": f"```csv\n{CLEAN}```\n",
    "title and semicolons": "Survey;;;\r\n" + separated(";", ","),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("change", HARMLESS)
def test_the_clean_frame(change, reader):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DiffersFromRWarning)
        assert_frame_equal(reader(io.BytesIO(HARMLESS[change].encode()), header=True), EXPECTED)


@pytest.mark.parametrize("change", list(HARMLESS)[:5])
def test_line_ends_and_a_byte_order_mark_need_no_warning(change):
    assert_frame_equal(read_csv(io.BytesIO(HARMLESS[change].encode())), EXPECTED)


@pytest.mark.parametrize(
    ("text", "arguments", "reason"),
    [
        ("Survey\nx,y\n1,2\n3,4", {}, "title.*skip=1"),
        ("note\nSurvey\n\nx,y\n1,2\n3,4", {"skip": 1}, "title.*skip=3"),
        ("x  y\n1  2\n3  4", {}, "split at ' '.*sep=''"),
        ("x;y\n1;2\n3;4", {}, "split at ';'"),
        ("sep=|\nx|y\n1|2\n3|4", {}, "gives the separator"),
        ("x,y\n1,2\n,\n3,4", {}, "line 3, are left out.*seeded samples"),
        ("x,y\n1,2\n,\n3,4\n5,6", {"nrows": 2}, "line 3, are left out"),
        ("x,y\n1,2\n3,4\n \n", {}, "line 4, are left out"),
        (",\nx,y\n1,2\n3,4", {}, "line 1, are left out"),
        ("x,y\n1,2,\n3,4,", {}, "adds no column"),
        ("x;y\n1.0;2\n3.0;4", {"sep": ";", "dec": ","}, "pass dec='.'"),
    ],
)
def test_a_reading_that_changes_rs_rows_or_columns_warns(text, arguments, reason):
    with pytest.warns(DiffersFromRWarning, match=reason):
        assert read_csv(text=text, **arguments).to_dict("list") == {"x": [1, 3], "y": [2, 4]}


def test_a_quote_inside_a_field_is_an_ordinary_character():
    with pytest.warns(DiffersFromRWarning, match="quote inside a field on line 2"):
        assert read_csv(text='x,y\n5" nail,1\n7" nail,2').x.tolist() == ['5" nail', '7" nail']


@pytest.mark.parametrize("encoding", ["latin1", "windows-1252", "UTF-16", "UTF-16LE", "macroman"])
def test_another_encoding_is_read_by_its_name(encoding):
    content = CLEAN.encode(encoding)
    assert_frame_equal(read_csv(io.BytesIO(content), fileEncoding=encoding), EXPECTED)


def test_a_byte_that_is_no_text_is_shown_as_in_r():
    with pytest.warns(UserWarning, match="fileEncoding="):
        frame = read_csv(io.BytesIO(b"a,b\n1,M\xfcller\n2,x\\y\n"))
    assert r_text(frame) == "  a         b\n1 1 M\\xfcller\n2 2      x\\\\y"
    assert read_csv(io.BytesIO(b"a\nM\\xfc")).a.tolist() == ["M\\xfc"]


def test_nul_characters():
    with pytest.raises(ValueError, match="fileEncoding='UTF-16'"):
        read_csv(io.BytesIO("x,y\n1,2".encode("utf-16-le")))
    with pytest.warns(UserWarning, match="skipNul=True"):
        assert read_csv(text="x,y\n1,2\0").y.tolist() == [2]


@pytest.mark.parametrize("compression", [gzip, bz2, lzma])
def test_the_content_says_how_a_file_is_compressed(compression, tmp_path):
    (tmp_path / "data.csv").write_bytes(compression.compress(CLEAN.encode()))
    (tmp_path / "plain.gz").write_bytes(CLEAN.encode())
    assert_frame_equal(read_csv((tmp_path / "data.csv").as_uri()), EXPECTED)
    assert_frame_equal(read_csv(tmp_path / "plain.gz"), EXPECTED)
    with pytest.raises(ValueError, match="not an intact file"):
        read_csv(io.BytesIO(compression.compress(CLEAN.encode())[:-9]))


def test_paths_compressed_files_and_addresses(tmp_path, server):
    (tmp_path / "data.CSV.GZ").write_bytes(gzip.compress(CLEAN.encode()))
    server.files["/data.csv"] = CLEAN.encode()
    for file in (tmp_path / "data.CSV.GZ", f"{server.url}/data.csv", io.StringIO(CLEAN)):
        assert_frame_equal(read_csv(file, fileEncoding="UTF-8-BOM"), EXPECTED)
    with pytest.raises(ValueError, match=r"cannot download.*404"):
        read_csv(f"{server.url}/other.csv")
    with pytest.raises(ValueError, match=r"did you mean 'data.CSV.GZ'"):
        read_csv(tmp_path / "data.csv")


@pytest.mark.parametrize(
    ("text", "advice", "remedy"),
    [
        ("x,y\n1,a\n?,b\n2,c", r"'x' is text because of '\?'.*na_strings", {"na_strings": "?"}),
        ('x,y\n"1,5",a\n"2,5",b', "pass dec=','", {"dec": ","}),
        ("x,y\n1,1\n2,2\nSource: us,", "nrows=2", {"nrows": 2}),
        ("x,y,\n1,2\n3,4", "columns unnamed", {"colClasses": {"X": "NULL"}}),
        ("x y z\na b c\nd e f", "only one.*sep=''", {"sep": ""}),
        ("x\na;1\nb;2\nc", "only one.*sep=';'", {"sep": "\n"}),
    ],
)
def test_a_warning_names_the_remedy(text, advice, remedy):
    with pytest.warns(UserWarning, match=advice):
        read_csv(text=text)
    assert len(read_csv(text=text, **remedy)) >= 2


UNLIKE_R = {
    "space after each separator": (separated(", "), "spaces around values"),
    "spaces around one value": (CLEAN.replace(",b\n", ", b \n", 1), "spaces around values"),
    "aligned columns": (separated("  ,  "), "spaces around values"),
    "separator after each line": (CLEAN.replace("\n", ",\n"), "',' at the end of lines"),
    "several of them": (CLEAN.replace("\n", ",,,\n"), "',' at the end of lines"),
    "small letters": (CLEAN.replace("TRUE", "true").replace("FALSE", "False"), "is logical"),
}


@pytest.mark.parametrize("change", UNLIKE_R)
def test_the_clean_frame_where_a_script_may_expect_rs(change):
    text, reason = UNLIKE_R[change]
    with pytest.warns(DiffersFromRWarning, match=reason):
        assert_frame_equal(read_csv(text=text), EXPECTED)


def test_a_lone_word_above_blanks_is_no_second_header():
    assert read_csv(text="x,note\n1,late\n2,\n3,NA").shape == (3, 2)


def test_spaces_inside_quotes_are_kept():
    assert read_csv(text='x,y\n" a",1\n"b ",2').x.tolist() == [" a", "b "]


@pytest.mark.parametrize(
    ("text", "message", "remedy", "shape"),
    [
        ("x,y\na,1\nb,2\nTotal,3", "'Total'.*nrows=2", {"nrows": 2}, (2, 2)),
        ("x,y\ncm,kg\n1,2\n3,4", "two rows, pass skip=1", {"skip": 1}, (2, 2)),
        ("Survey,,\nx,2023,2024\na,1,2\nb,3,4", "unnamed.*skip=1", {"skip": 1}, (2, 3)),
        ("Survey\nx,y\na,b\nc,d", "one name for two fields.*skip=1", {"skip": 1}, (2, 2)),
        ("x\n1,5\n2,5", "read_csv2", {"sep": ";", "dec": ","}, (2, 1)),
        ('"x;y"\n"a;1"\n"b;2"', "only one column.*';'", {"sep": "\n"}, (2, 1)),
    ],
)
def test_a_shape_with_two_readings_gets_rs_and_a_warning(text, message, remedy, shape):
    with pytest.warns(UserWarning, match=message):
        assert len(read_csv(text=text)) == text.count("\n")
    assert read_csv(text=text, **remedy).shape == shape


@pytest.mark.parametrize("cell", ["\N{MINUS SIGN}0.5", "(0.5)", "0.5-", "12%", "$1 200"])
def test_dressed_numbers_stay_text_with_a_warning(cell):
    with pytest.warns(UserWarning, match="write them as plain numbers"):
        assert read_csv(text=f"x,y\n1,a\n{cell},b").x.tolist() == ["1", cell]


@pytest.mark.parametrize("twin", ["Café", "café.", "cafe\N{COMBINING ACUTE ACCENT}"])
def test_labels_that_look_alike_stay_apart_with_a_warning(twin):
    with pytest.warns(UserWarning, match="count as different values"):
        assert read_csv(text=f"x,y\n1,café\n2,{twin}").y.nunique() == 2


def test_a_header_that_is_read_as_data():
    with pytest.warns(UserWarning, match="header=True"):
        read_table(text="x y\n1 2\n3 4")


def test_categories_that_are_partly_numbers_are_no_mistake():
    assert read_csv(text="doors,y\n" + "2,a\n4,a\n5more,b\n" * 4).doors.nunique() == 3


@pytest.mark.parametrize(
    "dates",
    [
        "2024-01-31|2024-02-03",
        "2024/1/31|2024/2/3",
        "31/01/2024|03/02/2024",
        "1/31/2024|2/3/2024",
        "31.01.2024|3.2.2024",
        "31 Jan 2024|3 FEB 2024",
        "January 31, 2024|February 3, 2024",
        "2024-01-31T10:30:00|2024-02-03 08:00",
    ],
)
@pytest.mark.filterwarnings("ignore:column 'day' has dates with the year last")
def test_dates_in_any_spelling_with_one_reading(dates):
    frame = read_csv2(text=["day", *dates.split("|"), "NA"], colClasses="Date", sep="\n")
    assert frame.day.tolist() == [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 3), pd.NaT]


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("x;y\n1,234;2\n5,678;3", {}, "decimals or thousands: pass sep=';', and dec=','"),
        ("Survey\nx,2023,2024\na,1,2", {}, "line 2 has 3 fields.*pass skip="),
        ("x,y\n1,a\n2,Lee, Ann\n3,b", {}, "line 3 has 3 fields.*put it in quotes"),
        ("x,y\n" + "1,a\n" * 9000 + "2,b,c", {"skip": 1}, "line 9002 has 3 fields"),
        ('x,y\n1,a\n2,"b\n3,c', {}, "line 3 opens a quote.*quote=''"),
        ("x,y\n1,2\n3", {"fill": False}, "line 3 has 1 field.*fill=True"),
        ("x,y\na,1,2\na,2,3", {}, "one name short.*'a' repeats: pass row_names=None"),
        ("x,y\n,1\n2,2", {"row_names": 1}, "row 1 has no row name"),
        ("x,y\n1,2", {"row_names": 0}, "row_names has '0', which is no column"),
        ("age,y\n1,2", {"row_names": "Age"}, "did you mean 'age'"),
        ("x,y\n1.5,2", {"colClasses": "integer"}, "'x' is integer, but it holds '1.5'"),
        ("x,y\n1,2", {"colClasses": "logical"}, "'x' is logical, but it holds '1'"),
        ("x,y\n1,2", {"colClasses": "float"}, "colClasses must be one of"),
        ("x\n01/02/2024", {"colClasses": "Date"}, "day or the month first"),
        ("x\n45000", {"colClasses": "Date"}, "'45000' is no date"),
        ("x,y\n1,2", {"sep": ", "}, "sep must be one ASCII character"),
        ("x,y\n1,2", {"quote": ","}, "sep, quote and comment_char must differ"),
        ("x,y\n1,2", {"skip": 5}, "no lines after skip"),
        ("\n\n", {}, "no lines"),
        ("x\n" + "1\n" * 30_000 + "," * 30_000, {}, "over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_the_cause(text, arguments, message):
    with pytest.raises(ValueError, match=message):
        read_csv(text=text, **arguments)


@pytest.mark.parametrize(
    ("given", "meant"), [("stringAsFactors", "stringsAsFactors"), ("delimiter", "sep")]
)
def test_an_unknown_argument_suggests_the_right_one(given, meant):
    with pytest.raises(
        TypeError, match=rf"read_csv\(\) has no argument '{given}'; did you mean '{meant}'"
    ):
        read_csv(text=CLEAN, **{given: True})


def test_an_endless_row_of_digits_is_text():
    assert read_csv(text=["x,y", "9" * 100_000 + ",1", "2,2"]).x.str.len().tolist() == [100_000, 1]
