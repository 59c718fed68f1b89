import pytest

from rstyle import RNGkind


@pytest.fixture(autouse=True)
def _default_sampler():
    yield
    RNGkind(sample_kind="default")
