"""Polars' frames and series serve wherever pandas' do."""

import datetime
import decimal

import pandas as pd
import pytest

import rstyle as r
from rstyle.library import dplyr

pl = pytest.importorskip("polars")


def test_each_type_becomes_rs_and_a_null_is_na():
    frame = r.as_data_frame(
        pl.DataFrame(
            [
                pl.Series("int", [1, None], pl.UInt8),
                pl.Series("double", [0.5, None], pl.Float32),
                pl.Series("decimal", [decimal.Decimal("1.5"), None]),
                pl.Series("flag", [True, None]),
                pl.Series("nothing", [None, None]),
                pl.Series("text", ["a", None]),
                pl.Series("enum", ["a", None], pl.Enum(["z", "a"])),
                pl.Series("category", ["b", None], pl.Categorical),
                pl.Series("day", [datetime.date(2024, 1, 31), None]),
            ]
        )
    )
    kinds = "integer numeric numeric logical logical character factor factor Date"
    assert list(r.sapply(frame, r.rclass)) == kinds.split()
    assert frame.isna().sum(axis=1).tolist() == [1, 9]
    assert list(r.levels(frame["enum"])) == ["z", "a"]
    assert frame["day"].iloc[0] == pd.Timestamp("2024-01-31")


def test_a_categoricals_levels_are_its_own_values_in_rs_order():
    other = pl.Series(["q"], dtype=pl.Categorical)
    assert list(r.levels(pl.Series(["b", "B", "a"], dtype=other.dtype))) == ["a", "b", "B"]


@pytest.mark.parametrize("model", [r.rpart, r.naiveBayes, r.svm])
def test_a_model_fits_and_predicts_as_with_pandas(model):
    iris = r.data("iris")
    polar = pl.DataFrame(iris.to_dict("list")).cast({"Species": pl.Categorical})
    fits = [model("Species ~ .", data=frame) for frame in (iris, polar)]
    assert r.r_text(r.predict(fits[0], iris)) == r.r_text(r.predict(fits[1], newdata=polar))


def test_verbs_and_functions_of_vectors_take_them():
    frame = pl.DataFrame({"g": ["a", "b", "a"], "x": [1, None, 3]})
    assert dplyr.count(frame, "g")["n"].tolist() == [2, 1]
    assert r.mean(frame["x"], na_rm=True) == 2


def test_what_has_no_form_in_r_is_named():
    with pytest.raises(TypeError, match="collect"):
        r.nrow(pl.LazyFrame({"x": [1]}))
    with pytest.raises(TypeError, match="the column 'x' holds List"):
        r.nrow(pl.DataFrame({"x": [[1]]}))
