import datetime
import decimal

import numpy as np
import pandas as pd
import pytest

from rstyle.values.columns import as_column

DAYS = [18262, np.nan, 18321.5]
MOMENTS = pd.Series(pd.to_datetime(["2020-01-01 00:00", None, "2020-02-29 12:00"]))


@pytest.mark.parametrize(
    ("vector", "kind", "values"),
    [
        ([1, None, 3], "integer", [1, np.nan, 3]),
        ([1, pd.NA, 2.5], "double", [1, np.nan, 2.5]),
        ([True, None], "logical", [1, np.nan]),
        ([True, 2], "integer", [1, 2]),
        ([None, np.nan], "logical", [np.nan, np.nan]),
        (7, "double", [7]),
        (range(2), "integer", [0, 1]),
        ([decimal.Decimal("1.5")], "double", [1.5]),
        (np.array([[1, 2], [3, 4]], dtype=np.uint8), "integer", [1, 3, 2, 4]),
        (pd.DataFrame({"only": [0.5]}), "double", [0.5]),
        *[
            (pd.Series([1, None], dtype=t), "integer", [1, np.nan])
            for t in ("Int8", "int64[pyarrow]")
        ],
        *[
            (pd.Series([1, None], dtype=t), "double", [1, np.nan])
            for t in ("Float64", "double[pyarrow]")
        ],
        *[
            (pd.Series([True, None], dtype=t), "logical", [1, np.nan])
            for t in ("boolean", "bool[pyarrow]")
        ],
        (pd.Series([0.0, 2.0], dtype="Sparse[float]"), "double", [0, 2]),
        *[(MOMENTS.dt.as_unit(unit), "date", DAYS) for unit in ("s", "ms", "us", "ns")],
        (MOMENTS.dt.tz_localize("UTC").dt.tz_convert("Europe/Istanbul"), "date", DAYS),
        (MOMENTS.astype("timestamp[s][pyarrow]"), "date", DAYS),
        (MOMENTS.astype(object), "date", DAYS),
        (MOMENTS.dt.to_period("h"), "date", DAYS),
        ([datetime.date(1970, 1, 2), None], "date", [1, np.nan]),
        (
            pd.Series([datetime.date(1970, 1, 2), None], dtype="date32[pyarrow]"),
            "date",
            [1, np.nan],
        ),
        (MOMENTS - MOMENTS[0], "double", [0, np.nan, 59.5]),
    ],
)
def test_numbers_and_dates(vector, kind, values):
    column = as_column(vector)
    assert column.kind == kind
    np.testing.assert_array_equal(column.values, np.array(values, dtype=float), strict=True)


@pytest.mark.parametrize("dtype", [object, "string", "string[pyarrow]", "large_string[pyarrow]"])
def test_text(dtype):
    text = pd.Series(["b", None, "B", "a", "b"], dtype=dtype)
    assert as_column(text).values.tolist() == ["b", None, "B", "a", "b"]
    for factor in (as_column(text).as_factor(), as_column(text, text_as_factor=True)):
        assert factor.levels == ("a", "b", "B")
        assert factor.values.tolist() == [1, -1, 2, 0, 1]


def test_a_mixture_with_text_is_text():
    assert as_column(["a", 1, 0.5, True, None]).values.tolist() == ["a", "1", "0.5", "TRUE", None]


def test_arrow_dictionaries_are_factors():
    import pyarrow as pa

    factor = pd.Categorical(["z", None, "a"], ["z", "a", "unused"], ordered=True)
    column = as_column(pd.arrays.ArrowExtensionArray(pa.array(factor)))
    assert (column.levels, column.ordered) == (("z", "a", "unused"), True)
    assert column.values.tolist() == [0, -1, 1]


@pytest.mark.parametrize(
    ("vector", "levels", "categories"),
    [
        ([1.0, -1.0, 1e5], ("-1", "1", "1e+05"), (-1, 1, 1e5)),
        ([True, False], ("FALSE", "TRUE"), (False, True)),
        ([0.3, 0.1 + 0.2], ("0.3",), (0.3,)),
        (pd.Categorical([2, 1], [2, 1]), ("2", "1"), (2, 1)),
        ([datetime.date(2020, 1, 2)], ("2020-01-02",), (pd.Timestamp("2020-01-02"),)),
    ],
)
def test_levels_print_as_in_r_and_remember_their_values(vector, levels, categories):
    factor = as_column(vector).as_factor()
    assert (factor.levels, factor.categories) == (levels, categories)
    assert factor.values.max() == len(levels) - 1


@pytest.mark.parametrize("vector", [[[1], [2]], [1j], {"a": 1}, pd.DataFrame({"a": [1], "b": [2]})])
def test_what_is_no_vector_is_refused_by_name(vector):
    with pytest.raises(TypeError, match="column 'x' must"):
        as_column(vector, "column 'x'")
