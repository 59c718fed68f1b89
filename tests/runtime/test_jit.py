import gc
import sys

import numba
import numpy as np
import pytest
from numba.extending import overload

from rstyle.runtime.jit import kernel, read_only
from tests.processes import run_python

CALLEE = """
from rstyle.runtime.jit import subroutine

@subroutine
def constant():
    return {}
"""
CALLER = """
from callee import constant
from rstyle.runtime.jit import kernel

@kernel
def answer():
    return constant()
"""
REPORT = "from caller import answer; print(answer(), len(answer.stats.cache_hits))"


@pytest.mark.slow
def test_the_cache_is_used_until_a_callee_in_another_file_changes(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert [run_python(REPORT, cwd=tmp_path) for _ in "12"] == ["1 0\n", "1 1\n"]
    (tmp_path / "callee.py").write_text(CALLEE.format(22))
    assert run_python(REPORT, cwd=tmp_path) == "22 0\n"


def test_kernels_run_without_numbas_runtime():
    """`_nrt` is private, so this fails if numba ever ignores it and reference counts come back."""

    @kernel
    def allocates():
        return np.empty(3).size

    with pytest.raises(numba.NumbaError, match=r"(?i)\bNRT\b|allocat"):
        allocates()


def test_every_layout_of_input_has_one_signature():
    grid = np.arange(6.0).reshape(3, 2)
    inputs = [grid[0], grid[:, 0], [1, 2], np.broadcast_to(1.0, 3)]
    assert len({numba.typeof(read_only(values, np.float64)) for values in inputs}) == 1
    assert np.shares_memory(read_only(grid, np.float64), grid)
    assert grid.flags.writeable


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
@pytest.mark.parametrize("enabled", [True, False])
def test_compiling_leaves_the_garbage_collector_as_it_was(enabled):
    def double(x):
        return 2 * x

    double.__module__ = "rstyle.example"
    compiled = numba.njit(double)
    (gc.enable if enabled else gc.disable)()
    try:
        assert compiled(2) == 4
        with pytest.raises(numba.TypingError):
            compiled(None)
        assert gc.isenabled() == enabled
    finally:
        gc.enable()


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
def test_ctrl_c_in_a_finaliser_stops_the_compilation():
    class Interrupted:
        def __del__(self):
            raise KeyboardInterrupt

    def one(): ...

    @overload(one)
    def _while_compiling():
        Interrupted()
        return lambda: 1

    def caller():
        return one()

    caller.__module__ = "rstyle.example"
    hook = sys.unraisablehook
    with pytest.raises(KeyboardInterrupt):
        numba.njit(caller)()
    assert sys.unraisablehook is hook
    assert gc.isenabled()
