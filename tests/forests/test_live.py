"""Forests equal those of a live R, to the last bit."""

import pytest

from tests.forests.comparing import compare_with_r
from tests.forests.generating import generated_case

pytestmark = pytest.mark.live_r

GENERATED_CASES = 60


def test_generated_forests_equal_rs():
    assert compare_with_r(list(map(generated_case, range(GENERATED_CASES)))) == GENERATED_CASES
