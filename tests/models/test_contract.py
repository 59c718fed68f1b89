"""What every model promises. Each is found through the registry, so a new one is tested too."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import predict, r_text, runif, set_seed, summary, tune, tune_control
from rstyle.models.model import MODELS as CLASSES
from tests.models.examples import (
    MODELS,
    ONLY_REGRESS,
    classes_of,
    differs_from_r,
    fitted_model,
    formula_for,
    plain_frame,
    predicted_numbers,
    probability_table,
)

PLAIN = plain_frame()
WHOLE = PLAIN.dropna()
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
NUMBER_THEIR_TEXT = {"randomForest"}  # As in R, text is to them an ordered factor.
# BLAS rounds one row otherwise than several.
LAST_BITS = dict.fromkeys(["lda", "qda", "lm", "aov", "glm"], 1e-12)
SUMMARISE_THEIR_ROWS = {"ipred::bagging"}  # As in R, with their labels.
pytestmark = [pytest.mark.parametrize("model", MODELS), differs_from_r]


@pytest.mark.parametrize("storage", STORED)
def test_storage_changes_nothing(model, storage):
    data, untouched = STORED[storage], STORED[storage].copy(deep=True)
    as_numbered = model in NUMBER_THEIR_TEXT and data["word"].dtype != "category"
    plain = PLAIN.assign(word=PLAIN["word"].cat.as_ordered()) if as_numbered else PLAIN
    plain_fit, fit = fitted_model(model, plain), fitted_model(model, data)
    assert str(fit) == str(plain_fit)
    if model not in SUMMARISE_THEIR_ROWS or "index" not in storage:
        assert r_text(summary(fit)) == r_text(summary(plain_fit))
    for each_fit, newdata in [(fit, data), (fit, PLAIN), (plain_fit, data)]:
        assert np.array_equal(
            predicted_numbers(each_fit, newdata),
            predicted_numbers(plain_fit, PLAIN),
            equal_nan=True,
        )
    if model not in ONLY_REGRESS:
        classes = classes_of(fit, data)
        assert classes.index.equals(data.index)
        assert (classes == data["y"]).sum() == (classes_of(plain_fit, PLAIN) == PLAIN["y"]).sum()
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
        predicted_numbers(fit, renamed.iloc[:, order]),
        predicted_numbers(fitted_model(model, PLAIN), PLAIN),
        equal_nan=True,
    )
    assert str(fit)


def test_a_model_does_not_follow_later_changes_to_its_data(model):
    data = PLAIN.dropna().copy(deep=True)
    fit, twin = fitted_model(model, data), fitted_model(model, data.copy(deep=True))
    data.loc[:, "number"] = 0.0
    data.loc[:, "y"] = "mid"
    assert r_text(summary(fit)) == r_text(summary(twin))
    assert np.array_equal(
        predicted_numbers(fit, PLAIN), predicted_numbers(twin, PLAIN), equal_nan=True
    )
    if hasattr(fit, "rows"):  # It can predict its training rows.
        assert predict(fit).equals(predict(twin))


def test_the_model_is_of_its_registered_class_and_has_its_fields(model):
    fit = fitted_model(model, PLAIN)
    assert type(fit) is CLASSES[model]
    assert fit.field_names()
    with pytest.raises(AttributeError, match="cannot be assigned"):
        fit.misspelt = 1


def test_predictions_have_a_row_for_each_of_newdata(model):
    fit, newdata = fitted_model(model, PLAIN), PLAIN.dropna().iloc[[5, 2, 30]]
    alone, together = (predicted_numbers(fit, rows) for rows in (newdata.iloc[[1]], newdata))
    np.testing.assert_allclose(alone, together[[1]], rtol=LAST_BITS.get(model, 0))
    if model in ONLY_REGRESS:
        assert predict(fit, newdata).index.equals(newdata.index)
        return
    classes, chances = classes_of(fit, newdata), probability_table(fit, newdata)
    assert classes.index.equals(newdata.index)
    assert chances.index.equals(newdata.index)
    assert list(classes.cat.categories) == list(chances.columns) == ["high", "low", "mid"]
    np.testing.assert_allclose(chances.to_numpy().sum(axis=1), 1)
    np.testing.assert_array_equal(chances, probability_table(fit, newdata, "raw"))


def test_a_saved_model_prints_and_predicts_the_same(model):
    fit = fitted_model(model, PLAIN)
    opened = pickle.loads(pickle.dumps(fit))
    assert (str(opened), r_text(summary(opened))) == (str(fit), r_text(summary(fit)))
    np.testing.assert_array_equal(predicted_numbers(opened, PLAIN), predicted_numbers(fit, PLAIN))


def test_tune_gives_the_errors_of_plain_calls_and_leaves_the_stream_alike(model):
    def hidden(formula, data):
        return MODELS[model](formula, data=data)

    # In some folds a class lacks a level, and qda needs every column to vary in every class.
    formula, outcomes = formula_for(model, "y ~ number + count" if model == "qda" else "y ~ ."), []
    for method in (model, MODELS[model], hidden):
        set_seed(1)
        tuned = tune(method, formula, data=PLAIN.dropna(), tunecontrol=tune_control(cross=3))
        outcomes.append((float(tuned.best_performance), runif(1).tolist()))
        assert type(tuned.best_model) is CLASSES[model]
    assert outcomes[0] == outcomes[1] == outcomes[2]


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda fit: fit("y ~ numbr", PLAIN), ValueError, "'numbr'.*did you mean 'number'"),
        (lambda fit: fit("y ~ .", PLAIN.iloc[:0]), ValueError, "no rows"),
        (lambda fit: fit("y ~ .", dtaa=PLAIN), TypeError, "did you mean 'data'"),
        (lambda fit: predict(fit("y ~ .", WHOLE), data=PLAIN), TypeError, "mean 'newdata'"),
        (lambda fit: predict(fit("y ~ .", WHOLE), PLAIN, type="odds"), ValueError, "type must"),
        (lambda fit: predict(fit("y ~ .", WHOLE), [[1], [1, 2]]), ValueError, "unequal lengths"),
    ],
)
def test_a_mistake_is_named(model, mistake, error, message):
    def fit(formula, data=None, **options):
        return MODELS[model](formula_for(model, formula), data=data, **options)

    with pytest.raises(error, match=message):
        mistake(fit)


def test_data_without_a_predictor_is_refused_unless_r_fits_its_mean(model):
    if model in ("lm", "aov", "glm"):
        mean = predicted_numbers(fitted_model(model, PLAIN[["y"]]), PLAIN)
        np.testing.assert_allclose(mean, PLAIN["y"].cat.codes.mean() + 1)
    else:
        with pytest.raises(ValueError, match="no predictor"):
            fitted_model(model, PLAIN[["y"]])


def test_newdata_without_rows_gives_no_predictions(model):
    shape = 0, 1 if model in ONLY_REGRESS else 3
    assert predicted_numbers(fitted_model(model, PLAIN), PLAIN.iloc[:0]).shape == shape


def test_a_repeated_column_name_is_refused(model):
    with pytest.raises(ValueError, match="more than one column named 'count'"):
        fitted_model(model, PLAIN.rename(columns={"number": "count"}))


def test_numbers_that_newdata_holds_as_text_are_refused(model):
    with pytest.raises(TypeError, match="column 'count' of newdata holds text"):
        predict(fitted_model(model, PLAIN), PLAIN.astype({"count": str}))
