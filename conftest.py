"""Settings shared by the tests and the docstring examples."""

import os
import sys
from pathlib import Path

import hypothesis
import numpy as np
import pandas as pd
import pytest

import rstyle
from oracle import have_r

os.environ["MPLBACKEND"] = "Agg"

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis.settings.load_profile("seeded")

# Their examples need a person, a network, or a user's own files or variables, or end the process.
# They are listed here because a directive in the docstring would show in `help`.
EXAMPLES_NOT_RUN = {
    "DirSource",
    "attach",
    "detach",
    "download_file",
    "file_choose",
    "q",
    "readline",
}


def pytest_runtest_setup(item):
    if isinstance(item, pytest.DoctestItem) and item.name.rpartition(".")[2] in EXAMPLES_NOT_RUN:
        pytest.skip("this example needs a user's session")
    folder = os.environ.get("RSTYLE_DATA")
    if item.get_closest_marker("algae") and not (folder and Path(folder, "algae.RData").exists()):
        pytest.skip("RSTYLE_DATA does not name a folder with algae.RData")
    if item.get_closest_marker("live_r") and not have_r():
        pytest.skip("Rscript is not on the PATH")


@pytest.fixture(autouse=True, scope="session")
def _names_in_examples(doctest_namespace):
    doctest_namespace.update({name: getattr(rstyle, name) for name in rstyle.__all__}, np=np, pd=pd)


@pytest.fixture(autouse=True)
def _close_pictures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
