"""Runs Python code in a new interpreter that imports this checkout's rstyle."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def environment(**settings):
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | settings


def run_python(code, *, cwd=None, **settings):
    """The standard output of `code`, which must succeed. Keywords are environment variables."""
    finished = subprocess.run(
        [sys.executable, "-c", code],
        cwd=cwd,
        env=environment(**settings),
        capture_output=True,
        encoding="utf-8",
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout
