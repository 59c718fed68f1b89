"""What `.rloc` does where R has no counterpart: pandas' indexes, types and sharing."""

import numpy as np
import pandas as pd
import pytest

from rstyle import NA, c, factor, identical, is_na, matrix, names, rownames, seq
from rstyle.values.marks import has_names, mark_matrix

INDEXES = {
    "from 0": pd.RangeIndex(3),
    "shuffled": pd.Index([2, 0, 1]),
    "repeated": pd.Index([1, 1, 1]),
    "text": pd.Index(["a", "b", "é"]),
    "two levels": pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
    "dates": pd.date_range("2020-01-01", periods=3),
}


def make_frame(index=None):
    return pd.DataFrame({"x": [1.5, 2.5, 3.5], "n": [1, 2, 3], "g": ["u", "v", "w"]}, index=index)


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
class TestAnyIndex:
    def test_reading_is_by_position(self, index):
        frame = make_frame(index)
        assert frame.rloc[c(3, 1),].values.tolist() == frame.iloc[[2, 0]].values.tolist()
        assert list(rownames(frame.rloc[c(3, 1),])) == list(rownames(frame).rloc[c(3, 1)])
        assert frame.rloc[-1, "n"].tolist() == frame["n"].rloc[2:].tolist() == [2, 3]
        assert frame.rloc[pd.Series([True, False, False], index=[2, 1, 0]), 2].tolist() == [1]

    def test_assignment_is_by_position(self, index):
        frame = make_frame(index)
        frame.rloc[c(3, 1), "n"] = pd.Series([0.5, 9], index=[0, 2])
        frame.rloc[:, "new"] = pd.Series([7, 8, 9], index=[2, 1, 0])
        assert (frame["n"].tolist(), frame["new"].tolist()) == ([9, 2, 0.5], [7, 8, 9])
        assert frame.index.equals(index)

    def test_appending_keeps_every_row(self, index):
        frame = make_frame(index)
        frame.rloc[4,] = [4.5, 4, "z"]
        assert frame["g"].tolist() == ["u", "v", "w", "z"]
        assert len(set(rownames(frame))) == 4


@pytest.mark.parametrize(
    ("values", "dtype"),
    [
        *(([1, 2], dtype) for dtype in ("int8", "uint64", "Int64", "int64[pyarrow]", object)),
        *(([1.5, 2.5], dtype) for dtype in ("float32", "Float64", "float64[pyarrow]")),
        *(([True, False], dtype) for dtype in (bool, "boolean", "bool[pyarrow]")),
        *((["u", "v"], dtype) for dtype in (object, "string", "string[pyarrow]", "category")),
        ([pd.Timestamp("2020-01-01"), pd.Timestamp("2021-01-01")], None),
    ],
)
def test_any_column_type_is_read_and_written(values, dtype):
    frame = pd.DataFrame({"a": pd.Series(values, dtype=dtype)})
    assert frame.rloc[2, 1] == values[1]
    frame.rloc[3, "a"] = values[0]
    frame.rloc[1, "a"] = NA
    assert is_na(frame["a"]).tolist() == [True, False, False]
    assert frame["a"].tolist()[1:] == values[::-1]


def test_one_cell_is_a_python_scalar():
    frame = make_frame()
    cells = frame.rloc[1, 1], frame.rloc[1, "n"], frame["g"].rloc[1], frame.columns.rloc[c(2)]
    assert cells == (1.5, 1, "u", "n")
    assert all(map(isinstance, cells, (float, int, str, str)))


def test_a_pandas_row_keeps_the_type_of_each_cell():
    frame = make_frame()
    frame.rloc[1,] = frame.iloc[2]
    assert frame.iloc[0].tolist() == [3.5, 3, "w"]


def test_a_mask_gives_a_vector_however_few_it_selects():
    frame = make_frame()
    assert frame.rloc[frame["n"] == 2, "x"].tolist() == [2.5]
    assert c(1, 2).rloc[-1].tolist() == [2]


def test_numbers_are_positions_even_among_integer_column_labels():
    frame = pd.DataFrame([[10, 20]], columns=[1, 0])
    assert (frame.rloc[1, 2], frame.rloc[1, "1"]) == (20, 10)


def test_repeated_column_labels_are_told_apart_by_position():
    frame = pd.DataFrame([[1, 2]], columns=["a", "a"])
    frame.rloc[1, 2] = 0.5
    assert (frame.rloc[:, 1].tolist(), frame.rloc[:, 2].tolist()) == ([1], [0.5])


def test_a_frame_that_is_a_matrix_drops_to_named_vectors():
    frame = mark_matrix(pd.DataFrame({"a": [0.1, 0.2], "b": [0.9, 0.8]}), row_names=False)
    assert identical(frame.rloc[2,], c(a=0.2, b=0.8))
    assert not has_names(frame.rloc[:, 1])
    assert frame.rloc[3] == 0.9


@pytest.mark.parametrize("key", [np.s_[1:2,], np.s_[:, :], np.s_[:, 1], np.s_[:, 1:2], np.s_[1]])
def test_a_part_changes_without_its_source(key):
    frame = make_frame()
    part = frame.rloc[key]
    part.rloc[(1, 1) if part.ndim == 2 else 1] = 0.0
    assert frame.equals(make_frame())
    assert np.asarray(part).flat[0] == 0


def test_a_column_changes_without_the_vector_that_filled_it():
    frame, values = make_frame(), np.zeros(3)
    frame.rloc[:, "x"] = values
    frame.rloc[1, "x"] = 1.0
    assert not values.any()


def test_a_factor_changes_without_the_column_made_from_it():
    f = factor(c("u", "v"))
    column = make_frame().head(2).assign(f=f)["f"]
    f.rloc[1] = "v"
    assert (column.tolist(), list(f)) == (["u", "v"], ["v", "v"])


def test_assignment_to_a_passing_series_is_never_silently_lost():
    frame = make_frame()
    with pytest.raises(TypeError, match=r"d.r.x.rloc\[i\] = v"):
        frame["n"].rloc[1:2] = 0


@pytest.mark.parametrize("take", [lambda d: d["x"], lambda d: d.r.x, lambda d: d.rloc[:, "x"]])
def test_a_column_in_a_variable_changes_without_its_frame(take):
    frame = make_frame()
    column = take(frame)
    column.rloc[1] = 99.0
    assert (list(column), frame["x"].tolist()) == ([99, 2.5, 3.5], [1.5, 2.5, 3.5])


@pytest.mark.parametrize("is_read", [False, True])
def test_a_frame_changes_without_the_vector_of_its_column(is_read):
    frame = make_frame()
    column = frame.r.x
    assert not is_read or column.kind == "double"
    frame.rloc[1, "x"] = 99.0
    frame.r.x.rloc[2] = 99.0
    assert (list(column), frame["x"].tolist()) == ([1.5, 2.5, 3.5], [99, 99, 3.5])


def test_assignment_to_passing_names_is_refused():
    with pytest.raises(TypeError, match="set_names"):
        names(make_frame()).rloc[1] = "y"


def test_an_unknown_level_becomes_na_with_a_warning():
    f = factor(c("u", "v"))
    with pytest.warns(UserWarning, match="invalid factor level, NA generated: add 'z'"):
        f.rloc[1] = "z"
    assert is_na(f).tolist() == [True, False]


@pytest.mark.parametrize("x", [seq(1, 3), factor(seq(1, 3)), pd.Series([1, 2, 3])], ids=type)
@pytest.mark.parametrize(
    ("key", "error", "message"),
    [
        (slice(1, 10**12), ValueError, "over the limit"),
        (c(1, -1), IndexError, "cannot mix"),
        (c(-1, NA), IndexError, "cannot mix"),
        ((1, 2), IndexError, "number of dimensions"),
    ],
)
def test_bad_subscripts_name_the_cause(x, key, error, message):
    with pytest.raises(error, match=message):
        x.rloc[key]


@pytest.mark.parametrize("x", [seq(1, 3), factor(seq(1, 3)), pd.Series([1, 2, 3])], ids=type)
@pytest.mark.parametrize(
    ("key", "missing", "message"),
    [
        (0, [], "counts from 1"),
        (slice(0, 2), [False, False], "counts from 1"),
        (4, [True], "element 4 is past the end: there are 3"),
        (c(False, False, True, True), [False, True], "mask has 4 values"),
        ("nope", [True], "name 'nope'"),
    ],
)
def test_a_likely_mistake_gets_rs_answer_and_a_warning(x, key, missing, message):
    with pytest.warns(UserWarning, match=message):
        assert list(c(is_na(x.rloc[key]))) == missing


def test_a_misspelt_column_gets_a_suggestion():
    with pytest.raises(IndexError, match="did you mean 'Species'"):
        pd.DataFrame({"Species": [1]}).rloc[:, "species"]


def test_a_matrix_does_not_grow():
    square = matrix(0, 2, 2)
    with pytest.raises(IndexError, match="row 3 is past the end"):
        square.rloc[3, 1] = 1


@pytest.mark.parametrize(
    ("key", "value", "error"),
    [
        (np.s_[:, "x"], c(1, 2), ValueError),
        (np.s_[1:3, 1:2], [c(1, 2, 3), c(1, 2)], ValueError),
        (np.s_[4, 9], 1, IndexError),
    ],
)
def test_a_refused_assignment_changes_nothing(key, value, error):
    frame = make_frame()
    with pytest.raises(error):
        frame.rloc[key] = value
    assert frame.equals(make_frame())
