import io
import sys
import threading

import pytest

from rstyle.runtime import progress
from rstyle.runtime.jobs import map_jobs, run_jobs, thread_count


@pytest.fixture(autouse=True)
def _three_threads(monkeypatch):
    monkeypatch.setenv("RSTYLE_THREADS", "3")


def counting(steps):
    for _ in range(steps):
        yield 1
    return steps


@pytest.mark.parametrize("threaded", [False, True])
def test_results_come_in_order(threaded):
    assert run_jobs([counting(n) for n in (500, 0, 3, 9)], threaded=threaded) == [500, 0, 3, 9]


def test_the_threads_can_be_limited():
    def job():
        yield 0
        return threading.get_ident()

    threads = run_jobs([job() for _ in range(50)], threaded=True, most_threads=1)
    assert set(threads) == {threading.get_ident()}


def test_jobs_run_at_once_and_what_they_start_is_serial():
    together = threading.Barrier(3, timeout=30)
    counts = map_jobs(lambda _: together.wait() * 0 + thread_count(), range(3), threaded=True)
    assert (counts, thread_count()) == ([1, 1, 1], 3)


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_a_failure_stops_the_other_jobs_and_those_inside_them(failure):
    def endless():
        while True:
            yield 1

    def nested():
        yield 1
        run_jobs([endless()])

    def failing():
        yield from counting(100)
        raise failure

    with pytest.raises(failure):
        run_jobs([endless(), nested(), failing()], threaded=True)
    for thread in threading.enumerate():
        if thread.name == "rstyle":
            thread.join()
    assert run_jobs([counting(1)]) == [1]


@pytest.mark.parametrize("setting", ["0", "two", "-1"])
def test_a_bad_thread_setting_is_named(monkeypatch, setting):
    monkeypatch.setenv("RSTYLE_THREADS", setting)
    with pytest.raises(ValueError, match="RSTYLE_THREADS must be"):
        thread_count()


@pytest.mark.parametrize(
    ("terminal", "quiet_seconds", "shown"), [(True, 0, True), (False, 0, False), (True, 1e9, False)]
)
def test_the_bar_is_for_long_work_on_a_terminal(monkeypatch, terminal, quiet_seconds, shown):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    run_jobs([counting(8)], label="growing", total=4)
    assert ("growing:  25%" in stream.getvalue()) == shown
    assert bool(stream.getvalue()) == shown
