"""The time of day, by which lessons time their fits."""

import os
from collections.abc import Callable
from time import perf_counter, sleep, time

import numpy as np
import pandas as pd

from rstyle.base.dates import as_POSIXct
from rstyle.declarations import declare
from rstyle.formatting.vectors import vector_text
from rstyle.runtime.arguments import one_number
from rstyle.values.arrays import Vector

_PARTS = ("user.self", "sys.self", "elapsed", "user.child", "sys.child")
_START = perf_counter()


class ProcessTime(Vector):
    """Seconds that the process has used. The printout adds its children's to its own."""

    r_classes = ("proc_time",)

    def __str__(self) -> str:
        user, system, elapsed, user_child, system_child = self.values
        totals = np.round([user + user_child, system + system_child, elapsed], 3)
        return vector_text(totals, ("user", "system", "elapsed"))


@declare("base", "Sys.time")
def Sys_time() -> pd.Timestamp:
    """The time now. The difference of two prints as R's does.

    Examples:
        >>> start = Sys_time()
        >>> Sys_time() >= start
        True
    """
    return as_POSIXct(time())


@declare("base")
def proc_time() -> ProcessTime:
    """The seconds of processor time, and on the clock, that the script has taken so far.

    Examples:
        >>> start = proc_time()
        >>> (proc_time() - start).r["elapsed"] >= 0
        True
    """
    used = os.times()
    elapsed = perf_counter() - _START
    seconds = [used.user, used.system, elapsed, used.children_user, used.children_system]
    return ProcessTime(np.round(seconds, 3), _PARTS)


@declare("base", lazy=("expr",), ignores=("gcFirst",), pure=False)
def system_time(expr: Callable[[], object]) -> ProcessTime:
    """The `proc_time` that it takes to call `expr`, a function without arguments.

    Examples:
        >>> system_time(lambda: sort(runif(10))).r["elapsed"] >= 0
        True
    """
    start = proc_time()
    expr()
    return proc_time() - start  # type: ignore[no-any-return]


@declare("base", "Sys.sleep", visible=False)
def Sys_sleep(time: float) -> None:
    """Wait for `time` seconds.

    Examples:
        >>> Sys_sleep(0)
    """
    sleep(one_number(time, "time", at_least=0))
