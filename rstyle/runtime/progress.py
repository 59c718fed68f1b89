"""The progress bar of long work: in terminals and notebooks, and never in piped output."""

import sys
import threading
import time
from typing import Any, Self

QUIET_SECONDS = 1.0


def stderr_is_terminal() -> bool:
    """Whether someone is watching standard error, which a windowed program may not even have."""
    return sys.stderr is not None and sys.stderr.isatty()


def announce(line: str) -> None:
    """Write a line to standard error, above any bar that is showing."""
    from tqdm import tqdm

    tqdm.write(line, file=sys.stderr)


class Progress:
    """A context manager that counts work from any thread, and shows a bar once it lasts.

    Without a label it shows nothing. Without a total it shows the count and the time taken.
    """

    def __init__(self, label: str | None, total: float | None = None) -> None:
        watched = label is not None and (stderr_is_terminal() or "ipykernel" in sys.modules)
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
        return tqdm(
            desc=self._label,
            total=self._total,
            initial=self._done,
            leave=False,
            bar_format=with_total if self._total else "{desc}: {n:,.0f} steps, {elapsed}",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
