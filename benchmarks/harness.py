"""Times one call in rstyle, in R and in each Python peer, in the same way."""

import contextlib
import io
import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oracle import have_r, run_r

Call = Callable[[], object]

# A call is timed in batches of at least BATCH_SECONDS, until BUDGET_SECONDS are spent.
BATCH_SECONDS = 0.02
BUDGET_SECONDS = 0.5


@dataclass(frozen=True)
class Case:
    """One call as users make it: in rstyle, as R code, and in the peers that have it."""

    name: str
    ours: Call
    r: str | None = None
    peers: Mapping[str, Call] = field(default_factory=dict)


@dataclass(frozen=True)
class Group:
    """Cases on the same data. R gets `data` as variables, and runs `r_setup` untimed."""

    size: str
    cases: Sequence[Case]
    data: Mapping[str, Any] = field(default_factory=dict)
    r_setup: str = ""


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float | None = None


@dataclass(frozen=True)
class Row:
    name: str
    size: str
    ours: Measure
    r: Measure | None
    peers: Mapping[str, Measure]


def measure(group: Group, *, with_r: bool = True, with_peers: bool = True) -> Iterator[Row]:
    """A row for each case of the group."""
    in_r = _measure_in_r(group) if with_r and have_r() else {}
    for case in group.cases:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ours = Measure(_seconds(case.ours, warm_up=True), _peak_megabytes(case.ours))
            peers = {
                name: Measure(_seconds(call)) for name, call in case.peers.items() if with_peers
            }
        yield Row(case.name, group.size, ours, in_r.get(case.name), peers)


def _seconds(call: Call, *, warm_up: bool = False) -> float:
    """The median time of a call. A first call that takes twice the budget stands alone."""
    if warm_up:  # It may have to compile.
        call()
    first = _batch(call, 1)
    if first >= 2 * BUDGET_SECONDS:
        return first
    size = int(BATCH_SECONDS / _batch(call, 1)) + 1
    times: list[float] = []
    while len(times) < 3 or sum(times) * size < BUDGET_SECONDS:
        times.append(_batch(call, size))
    return statistics.median(times)


def _batch(call: Call, size: int) -> float:
    start = time.perf_counter()
    for _ in range(size):
        call()
    return (time.perf_counter() - start) / size


def _peak_megabytes(call: Call) -> float:
    """numpy reports its arrays to tracemalloc, and kernels allocate nothing, so this sees all."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _measure_in_r(group: Group) -> dict[str, Measure]:
    cases = [case for case in group.cases if case.r is not None]
    if not cases:
        return {}
    timer = Path(__file__).with_name("timer.R").read_text(encoding="utf-8")
    timings = [
        f'value("{at}", .measure(function() {{\n{case.r}\n}}, {BATCH_SECONDS}, {BUDGET_SECONDS}))'
        for at, case in enumerate(cases)
    ]
    answers = run_r("\n".join([timer, group.r_setup, *timings]), **group.data)
    return {case.name: Measure(*answers.value(str(at))) for at, case in enumerate(cases)}
