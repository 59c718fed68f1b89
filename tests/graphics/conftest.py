import pytest

from rstyle import graphics_off


@pytest.fixture(autouse=True)
def _fresh_devices():
    graphics_off()
    yield
    graphics_off()
