"""Where the fits of `tune` and `train` run changes nothing but the time."""

import io
import itertools
import sys
import threading
from functools import partial

import joblib
import pytest

from rstyle import (
    DiffersFromRWarning,
    naiveBayes,
    runif,
    set_seed,
    svm,
    train,
    trainControl,
    tune,
    tune_control,
)
from rstyle.evaluation import workers
from rstyle.evaluation.workers import run_tasks
from rstyle.runtime import progress
from rstyle.runtime.jobs import run_jobs
from tests.evaluation.searches import SEARCHES, iris

NAMES = ["regression", "drawing", "tree", "own_predict", "bayes", "own_function"]


def outcomes():
    results = {}
    for name in NAMES:
        set_seed(1)
        tuned = SEARCHES[name]()
        results[name] = tuned.performances.to_dict(), str(tuned.best_model), runif(1)[0]
    set_seed(1)
    trained = train("Species ~ .", iris, "knn", trControl=trainControl("boot", 4))  # Its ties draw.
    return results | {"train": (trained.results.to_dict(), runif(1)[0])}


@pytest.fixture(scope="module")
def on_one_worker():
    with joblib.parallel_config(n_jobs=1):
        return outcomes()


@pytest.mark.parametrize("count", [2, 5])
def test_threads(on_one_worker, count):
    with joblib.parallel_config(n_jobs=count):
        assert outcomes() == on_one_worker


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("backend", ["sequential", "loky", "multiprocessing"])
def test_other_backends(on_one_worker, backend):
    with joblib.parallel_config(backend=backend, n_jobs=2):
        set_seed(1)
        assert SEARCHES["tree"]().performances.to_dict() == on_one_worker["tree"][0]


@pytest.mark.slow
def test_a_dask_cluster(on_one_worker):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        assert outcomes() == on_one_worker
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(done) == 2
    assert min(done.values()) > 0


@pytest.mark.parametrize(("setting", "is_threaded"), [("1", False), ("3", True)])
def test_the_thread_setting_is_obeyed(monkeypatch, setting, is_threaded):
    monkeypatch.setenv("RSTYLE_THREADS", setting)
    monkeypatch.setattr(workers, "_SECONDS_WORTH_A_THREAD", 0)
    threads = set()

    def fit(formula, data):
        threads.add(threading.get_ident())
        return naiveBayes(formula, data)

    tune(fit, "Species ~ .", iris)
    assert (len(threads) > 1) == is_threaded


def test_an_error_in_a_worker_reaches_the_caller():
    with joblib.parallel_config(n_jobs=2), pytest.raises(ValueError, match="laplace must be"):
        tune(naiveBayes, "Species ~ .", iris, ranges={"laplace": [0, -1]})


def test_the_workers_warnings_come_once_and_point_at_the_caller():
    control = tune_control(best_model=False)
    with joblib.parallel_config(n_jobs=2), pytest.warns(DiffersFromRWarning) as caught:
        tune(svm, "Species ~ .", iris.assign(constant=1.0), tunecontrol=control)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_interruption_ends_the_other_workers():
    started, ended = threading.Event(), threading.Event()

    def endless():
        try:
            started.set()
            run_jobs([(0 for _ in itertools.count())])
        finally:
            ended.set()

    def interrupted():
        started.wait()
        raise KeyboardInterrupt

    with joblib.parallel_config(n_jobs=2), pytest.raises(KeyboardInterrupt):
        run_tasks([partial(endless), partial(interrupted)], progress.Progress(None), threaded=True)
    assert ended.wait(60)


@pytest.mark.parametrize("name", ["svm", "tree", "bayes"])
@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_bar_shows_only_on_a_terminal(monkeypatch, name, is_terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    SEARCHES[name]()
    assert ("tune:" in stderr.getvalue()) == is_terminal
