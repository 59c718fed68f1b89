"""A frame's columns are read without a Series each, and must come out as they would with one."""

import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from rstyle.formulas.sources import source_of_table
from rstyle.values.columns import as_column

DAYS = pd.to_datetime(["2024-01-31", None, "2024-02-03"])
FRAME = pd.DataFrame(
    {
        "double": [1.5, None, 3],
        "integer": [1, 2, 3],
        "nullable": pd.array([1, None, 3], "Int64"),
        "logical": [True, False, True],
        "text": ["b", None, "a"],
        "objects": pd.Series(["b", None, "a"], dtype=object),
        "factor": pd.Categorical(["b", None, "a"], ["b", "a"], ordered=True),
        "date": DAYS,
        "zoned": DAYS.tz_localize("Europe/Istanbul"),
        "period": DAYS.to_period("D"),
        "duration": DAYS - DAYS[0],
    }
)


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, -2), slice(0)])
@pytest.mark.parametrize("name", FRAME.columns)
def test_a_column_is_that_of_its_series(name, rows):
    frame = FRAME.iloc[rows]
    ours, expected = source_of_table(frame, "data").column(name), as_column(frame[name])
    assert (ours.kind, ours.levels) == (expected.kind, expected.levels)
    assert_array_equal(ours.values, expected.values)
