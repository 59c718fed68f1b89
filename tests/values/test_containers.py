"""Vectors, matrices and tables as Python, numpy, pandas and matplotlib see them."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    NA,
    NULL,
    Factor,
    Matrix,
    Table,
    Vector,
    c,
    cut,
    factor,
    ifelse,
    is_na,
    matrix,
    rep,
    rev,
    rlist,
    scale,
    seq,
    sort,
    table,
    which_min,
)


@pytest.fixture
def frame():
    columns = {"x": [1.0, 2.0, 3.0], "g": ["u", "v", "u"], "n": [3, 1, 2]}
    return pd.DataFrame(columns, index=[7, 0, 2])


class TestPython:
    def test_sum_is_the_total_count_also_with_classes_0_and_1(self):
        assert sum(table([0, 1, 1, 0, 1], [0, 1, 0, 0, 1])) == 5

    def test_iteration_runs_down_the_columns(self):
        assert list(matrix(seq(1, 4), 2, byrow=True)) == [1, 3, 2, 4]
        assert list(reversed(c(1, 2))) == [2, 1]
        assert "a" in c("a", "b")

    def test_whole_numbers_serve_as_positions_and_counts(self):
        assert [list(range(k)) for k in c(1, 2)] == [[0], [0, 1]]
        assert ["a", "b"][which_min(c(p=2, q=1)) - 1] == "b"

    def test_plain_brackets_count_from_0(self):
        x = c(a=10, b=20, d=30)
        assert (x[0], x[-1], x["b"]) == (10, 30, 20)
        assert x[1:].names == ("b", "d")
        assert x[x > 10].tolist() == [20, 30]
        assert matrix(seq(1, 4), 2)[0, 1] == 3
        assert matrix(seq(1, 4), 2)[:, 0].tolist() == [1, 2]

    def test_plain_assignment_widens_too(self):
        x = seq(1, 3)
        x[0] = 0.5
        assert x.tolist() == [0.5, 2, 3]

    def test_an_assigned_cell_of_text_is_a_str(self):
        x, m = c("a", "b"), matrix("a", 1, 1)
        x[0] = x.rloc[2] = m.rloc[1, 1] = "z"
        assert {type(cell) for cell in [*x.values, *m.values.flat]} == {str}

    def test_one_value_converts_to_a_scalar(self):
        assert (float(c(a=2.5)), int(c(2)), bool(c(True))) == (2.5, 2, True)
        assert f"{c(a=2.567):.1f}" == "2.6"

    @pytest.mark.parametrize(("x", "message"), [(c(True, False), "any"), (c(NA), "cannot be NA")])
    def test_a_condition_must_be_one_known_value(self, x, message):
        with pytest.raises(ValueError, match=message):
            bool(x)

    def test_tilde_negates_a_single_logical(self):
        assert not ~is_na(NA)
        assert not ~c(True, False).rloc[1]

    @pytest.mark.parametrize("power", [lambda x: x ^ 2, lambda x: 2 ^ x, lambda x: x ^ x])
    def test_caret_points_to_the_power(self, power):
        with pytest.raises(TypeError, match=r"\*\*"):
            power(seq(1, 3))

    def test_a_variable_that_hides_a_function_is_explained(self):
        hidden = table(c("a"))
        with pytest.raises(TypeError, match="table_ = table"):
            hidden(c("b"))

    def test_methods_skip_missing_values_as_in_pandas(self):
        x = c(1, NA, 3)
        assert (x.sum(), x.max(), x.min(), x.mean()) == (4, 3, 1, 2)

    def test_integers_do_not_overflow(self):
        assert (c(2**40) * 2**40).tolist() == [2.0**80]

    def test_objects_with_their_own_equality_decide_it(self):
        assert c(0.1, 0.2) * 3 == pytest.approx([0.3, 0.6])
        assert c(1, 2) != object()

    def test_uneven_recycling_warns(self):
        with pytest.warns(UserWarning, match="not a multiple"):
            assert (seq(1, 3) + c(10, 20)).tolist() == [11, 22, 13]

    @pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, Matrix.copy])
    def test_copies_are_independent(self, duplicate):
        original = matrix(0, 1, 2)
        original.rloc[1, 1] = 1
        other = duplicate(original)
        other.rloc[1, 2] = 2
        assert (list(original), list(other)) == ([1, 0], [1, 2])

    @pytest.mark.parametrize(
        "x", [c(a=1), rlist(a=c(1)), NULL, scale(c(1, 2)), table(g=c("a")), factor(c(a="u"))]
    )
    def test_pickles_print_the_same(self, x):
        assert repr(pickle.loads(pickle.dumps(x))) == repr(x)

    def test_constructors_check_their_labels(self):
        with pytest.raises(ValueError, match="must have 2 values, not 1"):
            Vector([1, 2], names=["a"])
        with pytest.raises(ValueError, match="1 dimensions, but 2"):
            Matrix([1, 2])


class TestNumpy:
    def test_conversion_keeps_shape_and_type(self):
        counts = np.asarray(table(c("a", "b"), c("u", "u")))
        assert (counts.tolist(), counts.dtype) == ([[1], [1]], np.int64)

    def test_functions_of_cells_keep_names(self):
        assert np.log(c(a=1)).names == ("a",)
        assert np.round(c(a=0.15), 1).tolist() == [0.1]

    def test_reductions(self):
        m = matrix(seq(1, 4), 2)
        assert (np.sum(m), np.trace(m), np.mean(m), np.max(m), np.argmax(m)) == (10, 5, 2.5, 4, 3)
        assert np.sum(m, axis=0).tolist() == [3, 7]
        assert np.std(c(1, 3)) == 1

    def test_arrays_take_vectors_as_operands_and_indices(self):
        plain = np.array([1.0, 2.0, 3.0])
        assert (plain * c(1, 0, 1)).tolist() == [1, 0, 3]
        assert plain[c(True, False, True)].tolist() == plain[c(1, 3) - 1].tolist() == [1, 3]
        plain += c(1, 1, 1)
        assert plain.tolist() == [2, 3, 4]

    def test_assignment_never_reaches_memory_that_others_hold(self):
        plain = np.zeros(2)
        x = Vector(plain)
        x.rloc[1] = 1
        seen = np.asarray(x)
        x.rloc[2] = 2
        assert (plain.tolist(), seen.tolist(), x.tolist()) == ([0, 0], [1, 0], [1, 2])


class TestPandas:
    @pytest.mark.parametrize(
        ("make", "expected"),
        [
            (lambda d: seq(1, 3), [1, 2, 3]),
            (lambda d: c("a", "b", "c"), ["a", "b", "c"]),
            (lambda d: factor(c("a", "b", "c")), ["a", "b", "c"]),
            (lambda d: factor(d["g"]), ["u", "v", "u"]),
            (lambda d: cut(c(1, 2, 3), c(0, 1, 3), labels=c("lo", "hi")), ["lo", "hi", "hi"]),
            (lambda d: ifelse(d["x"] > 1, "y", "n"), ["n", "y", "y"]),
            (lambda d: sort(d["n"]), [1, 2, 3]),
            (lambda d: rev(d["x"]), [3, 2, 1]),
            (lambda d: scale(d["x"]), [-1, 0, 1]),
        ],
    )
    def test_a_new_column_is_filled_by_position(self, frame, make, expected):
        frame["new"] = make(frame)
        assert frame["new"].tolist() == expected

    def test_a_column_does_not_share_memory_with_its_vector(self, frame):
        x = rep(0.0, 3)
        frame["new"] = x
        x.rloc[1] = 1
        frame.loc[0, "new"] = 2
        assert (frame["new"].tolist(), x.tolist()) == ([0, 2, 0], [1, 0, 0])

    def test_vectors_are_keys(self, frame):
        mask = c(True, False, True)
        assert list(frame[mask].index) == list(frame.loc[mask].index) == [7, 2]
        assert list(frame.iloc[c(1, 3) - 1].index) == [7, 2]
        assert list(frame[c("n", "x")].columns) == ["n", "x"]
        assert list(frame.drop(columns=c("n", "x")).columns) == ["g"]
        assert frame["g"].isin(c("v", "z")).tolist() == [False, True, False]

    @pytest.mark.parametrize("dtype", [object, "string", "category", "string[pyarrow]"])
    def test_text_columns_compare_by_position(self, frame, dtype):
        column, guess = frame["g"].astype(dtype), c("u", "u", "u")
        assert (column == guess).tolist() == (guess == column).tolist() == [True, False, True]
        assert (column == guess).index.equals(frame.index)

    def test_factors_compare_with_columns_by_position(self, frame):
        guess = factor(c("u", "v", "v"))
        assert (factor(frame["g"]) == guess).tolist() == [True, True, False]
        assert list(guess == frame["g"]) == list(guess == c("u", "v", "u")) == [True, True, False]

    def test_arithmetic_with_a_column_keeps_its_index(self, frame):
        pd.testing.assert_series_equal(
            c(1, 2, 3) * frame["x"], frame["x"] ** 2, check_series_type=False
        )

    def test_a_column_takes_a_vector_in_place(self, frame):
        frame["x"] += c(1, 2, 3)
        assert frame["x"].tolist() == [2, 4, 6]

    def test_constructors(self):
        assert pd.Series(c(1.5, 2)).tolist() == [1.5, 2]
        assert pd.DataFrame(matrix(seq(1, 4), 2)).to_numpy().tolist() == [[1, 3], [2, 4]]
        assert pd.DataFrame({"a": c("u", "v"), "b": factor(c(1, 2))})["b"].dtype == "category"

    def test_to_pandas(self):
        two_way = table(true=c("a", "b"), predicted=c(1, 1)).to_pandas()
        assert (two_way.index.name, two_way.columns.name) == ("true", "predicted")
        assert two_way.loc["b", "1"] == 1
        assert table(c("a", "b", "a")).to_pandas().to_dict() == {"a": 2, "b": 1}
        three_way = Table(np.arange(8).reshape(2, 2, 2), [["a", "b"]] * 3).to_pandas()
        assert three_way["b", "a", "b"] == 5

    def test_a_factor_is_a_categorical(self):
        f = factor(c(1, -1))
        assert isinstance(f, Factor | pd.Categorical)
        assert list(f.categories) == list(f.cat.categories) == ["-1", "1"]


def test_matplotlib_draws_vectors_and_matrices():
    from matplotlib.figure import Figure

    axes, points = Figure().subplots(), matrix(seq(1, 6), 3)
    (line,) = axes.plot(seq(1, 3), c(2, 4, 8))
    dots = axes.scatter(points.rloc[:, 1], points.rloc[:, 2], c=c(1, 2, 3), s=c(1, 2, 3))
    bars = axes.bar(c("a", "b"), table(c("a", "b", "b")))
    assert line.get_xydata().tolist() == [[1, 2], [2, 4], [3, 8]]
    assert dots.get_offsets().tolist() == [[1, 4], [2, 5], [3, 6]]
    assert [bar.get_height() for bar in bars] == [1, 2]
    assert axes.imshow(points).get_array().shape == (3, 2)
    assert axes.hist(c(1, 1, 2), bins=2)[0].tolist() == [2, 1]
    axes.figure.draw_without_rendering()


def test_a_vector_of_one_value_is_that_value_to_python():
    assert f"{c(a=3)} {c('b')} {c(0.25):.1f} {c(1, 2)}" == "3 b 0.2 [1] 1 2"
    assert list(range(round(c(2.2)))) == [0, 1]
    with pytest.raises(TypeError, match="one integer"):
        range(c(2.5))


def test_a_cell_of_a_factor_is_text_to_python():
    cell = factor(c("b", "a")).rloc[1]
    assert isinstance(cell, str)
    assert {"b": 1}[cell] == 1
    assert type(pickle.loads(pickle.dumps(cell))) is str


def test_an_unordered_factor_cannot_be_ordered_against_numbers():
    with pytest.warns(UserWarning, match="not meaningful for factors"):
        assert all(is_na(c(1, 10) > factor(c(2, 2))))
