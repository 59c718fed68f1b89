import errno
import os
import sys
import tomllib
import types

import numba
import numpy as np
import pytest
from numba.extending import overload
from packaging.requirements import Requirement

from rstyle.runtime import jit
from rstyle.runtime.jit import kernel, read_only
from tests.processes import ROOT, run_python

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


@pytest.mark.slow
@pytest.mark.parametrize("unwritable", ["__pycache__", ""], ids=["package", "everywhere"])
def test_a_user_who_cannot_write_loads_what_was_compiled_beside_the_source(tmp_path, unwritable):
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    # Permissions would not stop root, so numba's trial of a folder is made to fail.
    as_student = f"""
import tempfile
def trial(dir, usual=tempfile.TemporaryFile):
    if {unwritable!r} in dir:
        raise PermissionError
    return usual(dir=dir)
tempfile.TemporaryFile = trial
{REPORT}"""
    where = {"cwd": tmp_path, "NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path / "home")}
    assert [run_python(code, **where) for code in (REPORT, as_student)] == ["1 0\n", "1 1\n"]


def double(x):
    return 2 * x


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives `double` as a new process would find it, with its cache in `tmp_path`."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return lambda: kernel(types.FunctionType(double.__code__, globals()))


def zero_the_machine_code(content):
    middle = len(content) // 4
    return content[:middle] + bytes(200) + content[middle + 200 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-40], lambda old: old[::-1], zero_the_machine_code]
)
def test_a_damaged_cache_costs_one_compilation(start, tmp_path, suffix, damage):
    start()(1)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    runs = start(), start()
    assert [(run(2), len(run.stats.cache_hits)) for run in runs] == [(4, 0), (4, 1)]


def test_a_full_cache_costs_a_compilation(start, tmp_path, monkeypatch):
    def replace(source, target, replace=os.replace):
        if target.endswith(no_room_for):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        replace(source, target)

    start()(1)
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    monkeypatch.setattr(os, "replace", replace)
    for no_room_for in [("nbi", "nbc"), "nbc", "nbc"]:  # noqa: B007
        assert start()(0.25) == 0.5


@pytest.mark.parametrize(("machine", "too_new"), [("x86_64", ["0.63.0"]), ("arm64", [])])
def test_a_mac_gets_a_numba_that_has_wheels_for_it(machine, too_new):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    limits = [
        need.specifier
        for need in map(Requirement, project["dependencies"])
        if need.name == "numba" and (need.marker is None or need.marker.evaluate(mac))
    ]
    assert [v for v in ("0.62.1", "0.63.0") if not all(v in limit for limit in limits)] == too_new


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


def test_a_change_to_a_shared_kernel_is_a_change_to_every_models(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_SHARED_KERNELS", tmp_path)
    digests = set()
    for width in (8, 16):
        (tmp_path / "lanes.py").write_text(f"WIDTH = {width}")
        digests.add(jit._sources_digest.__wrapped__(tmp_path / "model"))
    assert len(digests) == 2
