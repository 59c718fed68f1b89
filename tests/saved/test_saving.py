import io
import pickle

import joblib
import numpy as np
import pandas as pd
import pytest

import rstyle
from rstyle.runtime import saving
from tests.models.examples import differs_from_r
from tests.processes import run_python
from tests.saved.models import FITS, FOLDER, described, fitted

pytestmark = differs_from_r


class PlainUnpickler(pickle.Unpickler):
    """Opens only what is made of Python's and numpy's own types, and our one loader."""

    def find_class(self, module, name):
        assert module.partition(".")[0] == "numpy" or (module, name) == ("rstyle", "_load_saved")
        return super().find_class(module, name)


@pytest.mark.parametrize("name", FITS)
def test_a_model_is_saved_whole_as_plain_data(name):
    model = fitted(name)
    reopened = PlainUnpickler(io.BytesIO(pickle.dumps(model))).load()
    assert described(name, reopened) == described(name, model)


@pytest.mark.slow
def test_files_open_in_a_new_process(tmp_path):
    models = {name: fitted(name) for name in FITS}
    (tmp_path / "pickled").write_bytes(pickle.dumps(models))
    joblib.dump(models, tmp_path / "dumped")
    code = """
import pathlib, pickle, joblib
opened = [pickle.loads(pathlib.Path("pickled").read_bytes()), joblib.load("dumped", mmap_mode="r")]
from tests.saved.models import described
for models in opened:
    print(*(described(*each) for each in models.items()), sep="", end="")
"""
    expected = "".join(described(*each) for each in models.items())
    assert run_python(code, cwd=tmp_path) == expected * 2


@pytest.mark.parametrize("version", range(1, saving.FORMAT_VERSION + 1))
@pytest.mark.parametrize("name", FITS)
def test_files_of_every_format_still_open(version, name):
    path = FOLDER / f"format-{version}" / f"{name}.pickle"
    expected = path.with_suffix(".txt").read_text(encoding="utf-8")
    assert described(name, pickle.loads(path.read_bytes())) == expected


def test_a_newer_format_is_refused(monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(saving, "FORMAT_VERSION", saving.FORMAT_VERSION + 1)
        saved = pickle.dumps(fitted("bayes"))
    with pytest.raises(ValueError, match=r"saved by a newer rstyle.*upgrade rstyle"):
        pickle.loads(saved)


def rows_in_file(model, values):
    saved = pickle.dumps(model)
    return sum(value.tobytes() in saved for value in values)


def test_a_file_holds_no_training_rows_unless_r_would():
    generator = np.random.default_rng(1)
    secret = generator.normal(size=200)
    data = pd.DataFrame({"y": np.where(secret > 0, "a", "b"), "x": secret})
    assert rows_in_file(rstyle.rpart("y ~ x", data), secret) == 0
    assert rows_in_file(rstyle.naiveBayes("y ~ x", data), secret) == 0
    assert rows_in_file(rstyle.rpart("y ~ x", data, model=True), secret) == 200
    machine = rstyle.svm("y ~ x", data, scale=False)
    assert rows_in_file(machine, secret) == machine.tot_nSV < 100
