import contextlib
import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import DiffersFromRWarning, predict
from rstyle.models.predictions import Classes
from rstyle.values.columns import as_column

RESPONSES = [
    *(
        pd.Series(["b", "a", "b"], dtype=t)
        for t in (object, "string", "string[pyarrow]", "category")
    ),
    *(pd.Series([1, -1, 1], dtype=t) for t in ("int8", "Int64", "int64[pyarrow]", float)),
    *(pd.Series([True, False, True], dtype=t) for t in (bool, "boolean", object, "category")),
    pd.Series([1, -1, 1], dtype="int8").astype("category"),
    pd.Series(["b", "a", "b"], dtype="string").astype("category"),
    pd.Series(pd.Categorical(["b", "a", "b"], ["b", "c", "a"], ordered=True)),
    pd.cut(pd.Series([1, 5, 2]), [0, 3, 9]),
    pd.Series(pd.to_datetime(["2020-01-02", "2020-01-01", "2020-01-02"])).astype("category"),
]


@pytest.mark.filterwarnings("ignore:R refuses to compare an ordered factor")
@pytest.mark.parametrize("response", RESPONSES, ids=lambda response: repr(response.dtype)[:40])
def test_predicted_classes_equal_the_response_also_after_saving(response):
    factor = as_column(response).as_factor()
    fresh = Classes.of(factor)
    for classes in (fresh, Classes.from_state(pickle.loads(pickle.dumps(fresh.to_state())))):
        predicted = classes.predictions(factor.values, response.index, named=True)
        # R's predictions are never ordered, and so it refuses to compare them with such a response.
        refusal = pytest.warns(DiffersFromRWarning, match="ordered factor with a plain one")
        with refusal if factor.ordered else contextlib.nullcontext():
            assert (predicted == response).all()
            assert (response == predicted).all()


def test_probabilities_do_not_share_their_labels():
    classes = Classes(("a", "b"), ("a", "b"))
    first, second = (classes.probabilities(np.eye(2), pd.RangeIndex(2), named=True) for _ in "12")
    first.columns.name = "changed"
    assert second.columns.name is None


def test_predict_needs_a_model():
    with pytest.raises(TypeError, match=r"predict\(\) needs a model .* not a DataFrame"):
        predict(pd.DataFrame({"a": [1, 2]}))
