import pickle

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_index_equal

from rstyle.formulas.frames import model_frame
from rstyle.models.rows import TrainingRows, index_from, index_state

INDEXES = [
    pd.RangeIndex(2, 12, 2, name="even"),
    pd.Index([3, 3, 1, 0, 9]),
    pd.Index(list("abcäa")),
    pd.date_range("2020-03-27", periods=5),
    pd.date_range("2020-03-27", periods=5, tz="Europe/Lisbon"),
    pd.MultiIndex.from_arrays([list("aabbc"), [1, 2, 1, 2, 1]], names=["g", None]),
]


@pytest.mark.parametrize("index", INDEXES)
def test_an_index_is_saved_without_pandas(index):
    saved = pickle.dumps(index_state(index))
    assert b"pandas" not in saved
    assert index_from(pickle.loads(saved)).equals(index)
    assert index_from(pickle.loads(saved)).names == index.names


@pytest.mark.parametrize("index", INDEXES)
def test_only_na_exclude_restores_dropped_rows(index):
    frame = pd.DataFrame({"y": [np.nan, 1, np.nan, np.nan, 2], "x": range(5)}, index)
    rows = TrainingRows.of(model_frame("y ~ x", frame, na_action="na_exclude"))
    values, labels = rows.restore(np.array([7, 8]), -1)
    assert values.tolist() == [-1, 7, -1, -1, 8]
    assert labels.equals(index)

    rows = TrainingRows.of(model_frame("y ~ x", frame))
    values, labels = rows.restore(np.array([7, 8]), -1)
    assert values.tolist() == [7, 8]
    assert_index_equal(labels, index[[1, 4]])
