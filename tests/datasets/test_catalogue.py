"""`data()` gives R's data sets."""

import hashlib

import numpy as np
import pytest

from oracle import recorded
from rstyle import as_data_frame, as_numeric, data, levels
from tests.datasets.comparing import r_class

R = recorded(__file__, "shipped")
SHIPPED = [name for name in data().Item if name != "algae"]


@pytest.mark.parametrize("name", SHIPPED)
def test_same_types_levels_rows_and_bits_as_in_r(name):
    frame, expected = as_data_frame(data(name)), R.value(name)
    columns = [column for _, column in frame.items()]
    assert list(frame.columns) == list(expected["names"])
    assert "|".join(map(str, frame.index)) == expected["rows"].item()
    assert list(map(r_class, columns)) == list(expected["types"])
    labels = ["|".join(levels(c)) if c.dtype == "category" else "" for c in columns]
    assert labels == list(expected["levels"])
    cells = np.nan_to_num(np.concatenate(list(map(as_numeric, columns))), nan=-np.inf)
    assert hashlib.md5(cells.astype("<f8").tobytes()).hexdigest() == expected["md5"].item()


def test_titanic_is_a_four_way_table():
    assert str(data("Titanic")) + "\n" == R.text("Titanic printed")


def test_each_call_gives_a_fresh_copy():
    changed = data("iris")
    changed.iloc[0, 0], changed.iloc[0, 4] = 99, "virginica"
    changed.index.name = changed.columns.name = "changed"
    data("Titanic")[2, 0, 0, 0] = 0
    fresh = data("iris")
    assert fresh.iloc[0].tolist() == [5.1, 3.5, 1.4, 0.2, "setosa"]
    assert fresh.index.name is fresh.columns.name is None
    assert sum(data("Titanic")) == 2201


def test_the_list_can_be_narrowed_to_a_package():
    assert len(data()) == 17
    assert data(package="MASS").Item.tolist() == ["Boston", "cats"]
    assert data("Glass", package="mlbench").shape == (214, 10)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("glass", "did you mean 'Glass'"),
        ("cu_summary", "did you mean 'cu.summary'"),
        ("irsi", "did you mean 'iris'"),
        ("algea", "did you mean 'algae'"),
        ("../README", "there are airquality, iris"),
    ],
)
def test_an_unknown_name_suggests_the_nearest(name, message):
    with pytest.raises(ValueError, match=message):
        data(name)


def test_a_frame_in_place_of_its_name():
    with pytest.raises(TypeError, match="name must be a data set's name"):
        data(data("iris"))
