"""What happens around numba's compilation of a kernel: a notice, and Ctrl-C."""

import sys
from typing import Any

from numba.core import event

from rstyle.runtime.progress import announce, stderr_is_terminal


def listen_to_compiler() -> None:
    """Register the listeners. Other packages' compilations are left as they are."""
    event.register("numba:compile", _CompileNotice())
    event.register("numba:compile", _InterruptRelay())  # Last, because it may raise.


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the first call's pause, once, to someone who waits at a terminal."""

    given = False

    def on_start(self, compilation: Any) -> None:
        if not self.given and _is_ours(compilation) and stderr_is_terminal():
            self.given = True
            announce("rstyle: compiling for this computer; later runs skip this.")

    def on_end(self, compilation: Any) -> None:
        """numba requires this method."""


class _InterruptRelay(event.Listener):  # type: ignore[misc]
    """Raises a Ctrl-C that arrived in one of LLVM's callbacks or finalisers, which cannot raise.

    Python would print it and carry on, which befalls one Ctrl-C in five during a compilation.
    It is raised when the next function ends compiling.
    """

    watching: object = None
    is_interrupted = False

    def on_start(self, compilation: Any) -> None:
        if self.watching is None and _is_ours(compilation):
            self.watching = compilation.data["dispatcher"]
            self.usual_hook, sys.unraisablehook = sys.unraisablehook, self._catch

    def on_end(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] is self.watching:
            self.watching, sys.unraisablehook = None, self.usual_hook
        if self.is_interrupted:
            self.is_interrupted = False
            raise KeyboardInterrupt

    def _catch(self, unraisable: Any) -> None:
        if unraisable.exc_type is KeyboardInterrupt:
            self.is_interrupted = True
        else:
            self.usual_hook(unraisable)


def _is_ours(compilation: Any) -> bool:
    return str(compilation.data["dispatcher"].py_func.__module__).startswith("rstyle.")
