"""However pandas stores a table, every model gives the plain frame's result."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import predict, r_text, summary
from tests.whole.examples import MODELS, fitted_model, plain_frame, probabilities

PLAIN = plain_frame()
TEXT = {"y": str, "word": str}
STORED = {
    "nullable": PLAIN.astype(TEXT).convert_dtypes(),
    "arrow": PLAIN.astype(TEXT).convert_dtypes(dtype_backend="pyarrow"),
    "string": PLAIN.astype({"y": "string[python]", "word": "string[pyarrow]"}),
    "object": PLAIN.astype(object),
    "narrow": PLAIN.astype({"number": np.float32, "count": np.int8}),
    "dates": PLAIN.assign(day=PLAIN["day"].dt.date),
    "seconds": PLAIN.assign(day=PLAIN["day"].dt.as_unit("s")),
    "time zone": PLAIN.assign(day=PLAIN["day"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")),
    "repeated index": PLAIN.set_axis([7] * len(PLAIN)),
    "text index": PLAIN.set_axis([f"satır {row}" for row in PLAIN.index]),
    "date index": PLAIN.set_axis(pd.date_range("2020-01-01", periods=len(PLAIN))),
    "multi-level index": PLAIN.set_axis(pd.MultiIndex.from_arrays([PLAIN["word"], PLAIN["count"]])),
}
pytestmark = pytest.mark.parametrize("model", MODELS)


@pytest.mark.parametrize("storage", STORED)
def test_storage_changes_nothing(model, storage):
    data, untouched = STORED[storage], STORED[storage].copy(deep=True)
    plain_fit, fit = fitted_model(model, PLAIN), fitted_model(model, data)
    assert str(fit) == str(plain_fit)
    assert r_text(summary(fit)) == r_text(summary(plain_fit))
    for each_fit, newdata in [(fit, data), (fit, PLAIN), (plain_fit, data)]:
        assert np.array_equal(
            probabilities(each_fit, newdata), probabilities(plain_fit, PLAIN), equal_nan=True
        )
    classes = predict(fit, data, type="class")
    assert classes.index.equals(data.index)
    assert (classes == data["y"]).sum() == (predict(plain_fit, PLAIN, "class") == PLAIN["y"]).sum()
    assert "Levels: high low mid" in r_text(classes)
    pd.testing.assert_frame_equal(data, untouched)


@given(
    names=st.lists(
        st.text(max_size=6) | st.integers(0, 9), min_size=5, max_size=5, unique_by=str
    ).filter(lambda names: "y" not in names),
    order=st.permutations(range(6)),
)
def test_names_and_order_of_columns_change_nothing(model, names, order):
    renamed = PLAIN.set_axis(["y", *names], axis="columns")
    fit = fitted_model(model, renamed)
    assert np.array_equal(
        probabilities(fit, renamed.iloc[:, order]),
        probabilities(fitted_model(model, PLAIN), PLAIN),
        equal_nan=True,
    )
    assert str(fit)


def test_a_model_does_not_follow_later_changes_to_its_data(model):
    data = PLAIN.dropna().copy(deep=True)
    fit, twin = fitted_model(model, data), fitted_model(model, data.copy(deep=True))
    data.loc[:, "number"] = 0.0
    data.loc[:, "y"] = "mid"
    assert r_text(summary(fit)) == r_text(summary(twin))
    assert np.array_equal(probabilities(fit, PLAIN), probabilities(twin, PLAIN), equal_nan=True)
    if model != "naiveBayes":
        assert predict(fit).equals(predict(twin))


def test_newdata_without_rows_gives_no_predictions(model):
    assert probabilities(fitted_model(model, PLAIN), PLAIN.iloc[:0]).shape == (0, 3)


def test_a_repeated_column_name_is_refused(model):
    with pytest.raises(ValueError, match="more than one column named 'count'"):
        fitted_model(model, PLAIN.rename(columns={"number": "count"}))


def test_numbers_that_newdata_holds_as_text_are_refused(model):
    with pytest.raises(TypeError, match="column 'count' of newdata holds text"):
        predict(fitted_model(model, PLAIN), PLAIN.astype({"count": str}))
