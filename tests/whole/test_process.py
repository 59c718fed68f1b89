"""rstyle inside someone else's process: threads, forks, Ctrl-C and read-only installs."""

import os
import shutil
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.inputs import realistic_frame
from rstyle import naiveBayes, predict, rpart, set_seed, svm
from tests.processes import ROOT, run_python

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:R drops each row of newdata")]
on_posix = pytest.mark.skipif(os.name != "posix", reason="uses fork or signals")

LARGE = realistic_frame(30_000, 8, factors=2, missing=0.02)
FITS = {
    "rpart": lambda: rpart("y ~ .", LARGE, cp=0.001, xval=np.arange(len(LARGE)) % 5 + 1),
    "naiveBayes": lambda: naiveBayes("y ~ .", LARGE),
    "svm": lambda: svm("y ~ .", LARGE.iloc[:4000]),
}


def outcome(model):
    fit = FITS[model]()
    if model == "svm":
        return fit.coefs.to_numpy().tobytes(), predict(fit, LARGE).cat.codes.to_numpy().tobytes()
    errors = fit.cptable.to_numpy().tobytes() if model == "rpart" else None
    return errors, predict(fit, LARGE, type="prob").to_numpy().tobytes()


@pytest.mark.parametrize("model", FITS)
def test_the_same_bits_for_any_number_of_threads(model, monkeypatch):
    outcomes = set()
    for threads in "1", "2", "7":
        monkeypatch.setenv("RSTYLE_THREADS", threads)
        set_seed(1)
        outcomes.add(outcome(model))
    assert len(outcomes) == 1


def test_fits_from_several_threads_at_once():
    alone = [outcome(model) for model in FITS]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(outcome, [*FITS] * 3)) == alone * 3


@on_posix
def test_fits_after_a_fork():
    code = """
        import multiprocessing
        from tests.whole.test_process import FITS, outcome

        before = [outcome(model) for model in FITS]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(outcome, FITS).get(timeout=300) == before)
    """
    assert run_python(textwrap.dedent(code), RSTYLE_THREADS="2") == "True\n"


@on_posix
@pytest.mark.parametrize("threads", ["1", "2"])
@pytest.mark.parametrize(
    "call",
    [
        'rpart("y ~ .", d, cp=0, xval=500)',
        'svm("y ~ .", d, cost=1e4, kernel="linear")',
        'svm("x1 ~ .", d, cost=1e4, cross=5)',
        'tune(svm, "y ~ .", data=d, ranges=dict(cost=c(1e3, 1e4)))',
    ],
)
def test_ctrl_c_stops_a_fit_and_the_next_call_works(call, threads):
    """Each call would run for minutes; the alarm ends a process that ignores the interrupt."""
    code = f"""
        import os, signal, threading
        from benchmarks.inputs import realistic_frame
        from rstyle import *

        signal.signal(signal.SIGINT, signal.default_int_handler)
        iris = data("iris")
        small = lambda: (str(rpart("Species ~ .", iris)), svm("Species ~ .", iris).tot_nSV)
        before = small()
        d = realistic_frame(100_000)
        threading.Timer(1.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        signal.alarm(90)
        try:
            {call}
        except KeyboardInterrupt:
            print(small() == before)
    """
    assert run_python(textwrap.dedent(code), RSTYLE_THREADS=threads) == "True\n"


def test_an_install_with_nowhere_to_write_imports_and_fits(tmp_path):
    for folder in "rstyle", "data":
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    # A file in place of each cache folder stops even root, whom permissions do not.
    for package in (tmp_path / "rstyle").rglob("__init__.py"):
        (package.parent / "__pycache__").touch()
    home = tmp_path / "home"
    home.touch()
    before = sorted(tmp_path.rglob("*"))
    code = """
        from rstyle import *
        iris = data("iris")
        for model in rpart, naiveBayes, svm:
            print(sum(predict(model("Species ~ .", iris), iris, type="class") == iris.Species))
    """
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(home))
    printed = run_python(
        textwrap.dedent(code), cwd=tmp_path, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR="", **nowhere
    )
    assert printed.split() == ["144", "144", "146"]
    assert sorted(tmp_path.rglob("*")) == before
