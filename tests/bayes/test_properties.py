"""What must hold for any frame."""

import pickle
import pickletools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal, assert_series_equal

from rstyle import data, naiveBayes, predict, table
from rstyle.models.bayes import prediction
from tests.bayes.generated import random_frame

pytestmark = pytest.mark.filterwarnings("ignore::rstyle.DiffersFromRWarning")

seeds = st.integers(0, 10**6)
frames = seeds.map(random_frame)
counted_frames = seeds.map(lambda seed: random_frame(seed, kinds="fl"))


def posteriors(train, newdata, **options):
    return predict(naiveBayes("y ~ .", train, **options), newdata, type="raw")


@given(frames)
def test_probabilities_sum_to_one_and_the_class_has_the_largest(frame):
    model = naiveBayes("y ~ .", frame)
    raw, codes = predict(model, frame, type="raw").to_numpy(), predict(model, frame).cat.codes
    assert_allclose(raw.sum(axis=1), 1)
    assert_allclose(raw[np.arange(len(raw)), codes], raw.max(axis=1))


@given(frames)
def test_the_order_of_rows_and_columns_does_not_matter(frame):
    model = naiveBayes("y ~ .", frame)
    expected = predict(model, frame, type="raw")
    assert_frame_equal(predict(model, frame.iloc[:, ::-1], type="raw"), expected, check_exact=True)
    assert_allclose(posteriors(frame.iloc[::-1, ::-1], frame), expected, rtol=1e-7, atol=1e-300)


@given(frames)
def test_a_missing_value_is_as_if_the_column_were_not_there(frame):
    extra = frame.assign(extra=np.arange(len(frame)))
    assert_frame_equal(posteriors(extra, frame.assign(extra=np.nan)), posteriors(frame, frame))


@given(counted_frames)
def test_tripled_rows_change_no_share(frame):
    assert_allclose(
        posteriors(pd.concat([frame] * 3), frame, laplace=3), posteriors(frame, frame, laplace=1)
    )


@given(seeds)
def test_a_table_gives_the_model_of_its_rows(seed):
    frame = random_frame(seed, kinds="f").iloc[:, -4:].dropna()
    assert_allclose(posteriors(table(frame), frame, laplace=1), posteriors(frame, frame, laplace=1))


@given(frames)
def test_x_and_y_give_the_formulas_model_and_leave_the_data_alone(frame):
    before = frame.copy()
    model = naiveBayes(frame.drop(columns="y"), frame.y)
    assert_frame_equal(predict(model, frame, type="raw"), posteriors(frame, frame))
    assert_frame_equal(frame, before)


@given(frames)
def test_a_saved_model_prints_and_predicts_the_same(frame):
    model = naiveBayes("y ~ .", frame)
    loaded = pickle.loads(pickle.dumps(model))
    assert str(loaded) == str(model)
    assert_series_equal(predict(loaded, frame), predict(model, frame))


def test_a_saved_model_is_plain_data_without_training_rows():
    iris = data("iris")
    saved = pickle.dumps(naiveBayes("Species ~ .", pd.concat([iris] * 100)))
    texts = {argument for _, argument, _ in pickletools.genops(saved) if isinstance(argument, str)}
    assert not [text for text in texts if text.startswith(("rstyle.", "pandas"))]
    assert len(saved) < 2000


def test_the_same_bits_for_any_threads_and_blocks(monkeypatch):
    frame = random_frame(3, rows=40_000)
    expected = posteriors(frame, frame)
    monkeypatch.setenv("RSTYLE_THREADS", "1")
    monkeypatch.setattr(prediction, "_BLOCK_SCORES", 999)
    assert_frame_equal(posteriors(frame, frame), expected, check_exact=True)
