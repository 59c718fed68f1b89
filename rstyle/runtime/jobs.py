"""Runs long work in steps, on threads, so that Ctrl-C is prompt and progress can be shown.

A job is a generator. It calls a kernel for a bounded time (a tenth of a second, say), yields the
amount of work that it did, and in the end returns its result::

    def solve(problem):
        while not take_steps(problem, 1000):
            yield 1000
        return problem.solution

    solutions = run_jobs([solve(p) for p in problems], threaded=rows > 2000, label="svm")

Threads are started for each call: numba's own pool is unsafe after a fork or under several Python
threads, and so is any pool that outlives the call. A job may resume on another thread, so it must
not yield inside a lock or `np.errstate`. Fewer than two jobs for each thread are open at once.
"""

import contextlib
import contextvars
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from rstyle.runtime.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
Job: TypeAlias = Generator[float, None, Result]

THREADS_VARIABLE = "RSTYLE_THREADS"

# Set while a thread is one of several workers: work nested in it stays serial and silent, and
# ends when this event is set.
_outer_stop: contextvars.ContextVar[threading.Event | None] = contextvars.ContextVar(
    "outer_stop", default=None
)


class Cancelled(Exception):
    """Unwinds a worker whose result is no longer wanted. It never reaches the user."""


def thread_count() -> int:
    """How many threads this call may use: RSTYLE_THREADS, or else the cores that we may run on."""
    if _outer_stop.get() is not None:
        return 1
    if setting := os.environ.get(THREADS_VARIABLE, "").strip():
        if not setting.isdecimal() or int(setting) < 1:
            raise ValueError(f"{THREADS_VARIABLE} must be a whole number from 1, not {setting!r}")
        return int(setting)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def as_worker(stop: threading.Event) -> Iterator[None]:
    """Keep jobs in this block serial and silent, and raise `Cancelled` once `stop` is set."""
    token = _outer_stop.set(stop)
    try:
        yield
    finally:
        _outer_stop.reset(token)


def run_jobs(
    jobs: Sequence[Job[Result]],
    *,
    threaded: bool = False,
    most_threads: int | None = None,
    label: str | None = None,
    total: float | None = None,
) -> list[Result]:
    """Run the jobs, starting them in order, and return their results in order.

    Args:
        jobs: Generators that have not started, and that do not depend on each other.
        threaded: Whether the work is large enough to repay starting threads (about 0.1 ms each).
        most_threads: A further limit, where each open job holds much memory.
        label: The progress bar's title; without it there is no bar.
        total: The sum of all that the jobs will yield, if it is known.
    """
    workers = min(thread_count(), len(jobs), most_threads or len(jobs)) if threaded else 1
    with Progress(label if _outer_stop.get() is None else None, total) as progress:
        if workers > 1:
            return _run_on_threads(jobs, workers, progress)
        return [_finish(job, progress) for job in jobs]


def map_jobs(
    function: Callable[[Item], Result], items: Iterable[Item], *, threaded: bool = False
) -> list[Result]:
    """`run_jobs` for work that comes in short calls, such as one for each block of rows."""

    def job(item: Item) -> Job[Result]:
        yield 0
        return function(item)

    return run_jobs([job(item) for item in items], threaded=threaded)


def _finish(job: Job[Result], progress: Progress) -> Result:
    stop = _outer_stop.get()
    while stop is None or not stop.is_set():
        try:
            progress.advance(next(job))
        except StopIteration as end:
            result: Result = end.value
            return result
    raise Cancelled


def _run_on_threads(jobs: Sequence[Job[Result]], workers: int, progress: Progress) -> list[Result]:
    waiting = deque(enumerate(jobs))
    results: dict[int, Result] = {}
    errors: list[BaseException] = []
    stop = threading.Event()

    def step(entry: tuple[int, Job[Result]]) -> tuple[int, Job[Result]] | None:
        """Advance a job by one step, and return the job to advance next."""
        try:
            progress.advance(next(entry[1]))
        except StopIteration as end:
            results[entry[0]] = end.value
            return _take(waiting)
        # The last few jobs take turns: three on two threads then take 1.5 rounds, not 2.
        if len(waiting) < workers and (other := _take(waiting)) is not None:
            waiting.append(entry)
            return other
        return entry

    def work() -> None:
        try:
            with as_worker(stop):
                entry = _take(waiting)
                while entry is not None and not stop.is_set():
                    entry = step(entry)
        except BaseException as error:
            errors.append(error)
            stop.set()

    helpers = [threading.Thread(target=work, name="rstyle") for _ in range(workers - 1)]
    try:
        for helper in helpers:
            helper.start()
        work()
        for helper in helpers:
            while helper.is_alive():  # On Windows, Ctrl-C cannot end a wait that has no timeout.
                helper.join(0.1)
    finally:
        stop.set()
    if errors:
        raise errors[0]  # The cause: any later ones are `Cancelled`.
    return [results[position] for position in range(len(jobs))]


def _take(waiting: deque[Item]) -> Item | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
