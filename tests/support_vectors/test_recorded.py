"""Fits of the shipped data sets, against R's recorded answers."""

import pytest

from oracle import recorded
from rstyle import data
from tests.support_vectors.comparison import assert_as_in_r, case_of

FITS = recorded(__file__, "fits")


def as_argument(value):
    if isinstance(value, dict):
        return {name: as_argument(item) for name, item in value.items()}
    return value.item()


@pytest.mark.parametrize("label", FITS.names)
def test_fit(label):
    record = FITS.value(label)
    frame = data(record["name"].item())
    newdata = frame.iloc[record["rows"] - 1]
    arguments = as_argument(record["arguments"])
    case = case_of(record["formula"].item(), frame, newdata, record["seed"].item(), **arguments)
    assert_as_in_r(case, record["outcome"])
