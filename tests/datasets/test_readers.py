"""The readers give R's frames."""

import numpy as np
import pytest

import rstyle
from oracle import recorded
from tests.datasets.comparing import assert_same_frame

R = recorded(__file__, "readers")


def python_value(value):
    if isinstance(value, dict):
        return {name: python_value(item) for name, item in value.items()}
    if isinstance(value, np.ndarray):
        return value.item() if len(value) == 1 else value.tolist()
    return value


@pytest.mark.filterwarnings("ignore::UserWarning", "error::rstyle.DiffersFromRWarning")
@pytest.mark.parametrize("name", R.names)
def test_reads_as_r_does(name):
    case = R.value(name)
    reader = getattr(rstyle, case["reader"].item().replace(".", "_"))
    given = dict(case["arguments"] or {}, text=case["text"])
    arguments = {key.replace(".", "_"): python_value(value) for key, value in given.items()}
    assert_same_frame(reader(**arguments), case["frame"], case["types"])
