"""The progress bar of long work: in terminals and notebooks, and never in piped output."""

import io
import sys
import threading
import time
from importlib import import_module
from typing import Any, Self

QUIET_SECONDS = 1.0


def stderr_is_terminal() -> bool:
    """Whether someone is watching standard error, which a windowed program may not even have."""
    return sys.stderr is not None and sys.stderr.isatty()


def announce(line: str) -> None:
    """Write a line to standard error, above any bar that is showing."""
    from tqdm import tqdm

    tqdm.write(line, file=sys.stderr)


class _NotebookLine(io.TextIOBase):
    """A line below the running cell. On standard error, a finished bar would leave a red band."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._display = import_module("IPython.display").display({}, raw=True, display_id=True)

    def write(self, text: str) -> int:
        # tqdm writes a bar whole, and wipes it with spaces.
        self._display.update({"text/plain": text.strip()} if text.strip() else {}, raw=True)
        return len(text)


def _in_notebook() -> bool:
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    return hasattr(shell, "kernel")


class Progress:
    """A context manager that counts work from any thread, and shows a bar once it lasts.

    Without a label it shows nothing. Without a total it shows the count and the time taken.
    """

    def __init__(self, label: str | None, total: float | None = None) -> None:
        watched = label is not None and (stderr_is_terminal() or _in_notebook())
        self._show_at = time.monotonic() + QUIET_SECONDS if watched else None
        self._label = label
        self._total = total
        self._done = 0.0
        self._bar: Any = None
        self._lock = threading.Lock()

    def advance(self, work: float = 1) -> None:
        """Count `work` more units as done."""
        if self._show_at is None:
            return
        with self._lock:
            # The total may be an estimate, and a bar past its end would lose its percentage.
            if self._total is not None:
                work = min(work, self._total - self._done)
            self._done += work
            if self._bar is not None:
                self._bar.update(work)
            elif time.monotonic() >= self._show_at:
                self._bar = self._open_bar()

    def _open_bar(self) -> Any:
        from tqdm import tqdm

        with_total = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left"
        place = {"file": _NotebookLine(), "position": 0, "ncols": 60} if _in_notebook() else {}
        return tqdm(
            desc=self._label,
            total=self._total,
            initial=self._done,
            leave=False,
            bar_format=with_total if self._total else "{desc}: {n:,.0f} steps, {elapsed}",
            **place,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
