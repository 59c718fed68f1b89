"""Runs the fits of `tune` and `train`: on threads, or wherever `joblib.parallel_config` says."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from rstyle.runtime.jobs import as_worker, thread_count
from rstyle.runtime.progress import QUIET_SECONDS, Progress
from rstyle.runtime.warnings import Deferred, deferred, warn

Result = TypeVar("Result")

# Quicker fits spend their time in the interpreter, where threads only take turns.
_SECONDS_WORTH_A_THREAD = 0.005


class _Stop(threading.Event):
    """Ends the fits on this process's threads. Another process gets one that is never set."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Stop, ()


def run_first(task: Callable[[], Result], progress: Progress, fits: int = 1) -> tuple[Result, bool]:
    """The result of a task of so many fits, and whether others like it repay threads."""
    started = time.perf_counter()
    result = task()
    is_slow = time.perf_counter() - started > fits * _SECONDS_WORTH_A_THREAD
    progress.advance()
    return result, is_slow


def run_tasks(
    tasks: Sequence[partial[Result]], progress: Progress, *, threaded: bool
) -> list[Result]:
    """The tasks' results, in order. Each of their warnings is given once, in this thread.

    Args:
        tasks: Picklable calls that leave the main stream alone, so that any worker may make them.
        progress: Advances by 1 for each.
        threaded: Whether they are large enough to repay threads. The user's choice overrules it.
    """
    import joblib

    backend, workers = joblib.parallel.get_active_backend()
    if workers is None and backend.default_n_jobs == 1:  # A cluster's default is all its workers.
        if len(tasks) == 1:
            return [tasks[0]()]  # It may then use the threads itself.
        workers = min(thread_count(), len(tasks)) if threaded and tasks else 1
    stop = _Stop()
    # Arguments stay apart from the function, so that Dask sends shared arrays only once.
    calls = (joblib.delayed(_work)(stop, task.func, *task.args) for task in tasks)
    return_as = "generator" if backend.supports_return_generator else "list"
    parallel = joblib.Parallel(n_jobs=workers, prefer="threads", return_as=return_as)
    # Without this, a long first task would keep the bar from showing until it had ended.
    reminder = threading.Timer(QUIET_SECONDS, progress.advance, [0])
    results = []
    warnings: Deferred = []
    try:
        if threaded:
            reminder.start()
        for result, given in parallel(calls):
            results.append(result)
            warnings += given
            progress.advance()
    finally:
        stop.set()
        reminder.cancel()
        if reminder.is_alive():
            reminder.join()
    for warning in dict.fromkeys(warnings):
        warn(*warning)
    return results


def _work(
    stop: _Stop, function: Callable[..., Result], *arguments: object
) -> tuple[Result, Deferred]:
    with as_worker(stop), deferred() as warnings:
        return function(*arguments), warnings
