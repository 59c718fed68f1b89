"""Short errors for Jupyter and IPython: a user's mistake shows without rstyle's frames."""

import sys
from types import TracebackType
from typing import Any

from rstyle.runtime.warnings import is_ours

# What rstyle raises to name a user's mistake. Any other error keeps all of its frames.
_MISTAKES = (ValueError, TypeError, LookupError, AttributeError, OSError, RuntimeError)


def _users_part(traceback: TracebackType) -> TracebackType | None:
    """Without rstyle's frames if rstyle raised the error; whole if another's code did."""
    steps = [traceback]
    while steps[-1].tb_next:
        steps.append(steps[-1].tb_next)
    if not is_ours(steps[-1].tb_frame):
        return traceback
    kept = None
    for step in reversed(steps):
        if not is_ours(step.tb_frame):
            kept = TracebackType(kept, step.tb_frame, step.tb_lasti, step.tb_lineno)
    return kept


def _show_error(
    shell: Any, kind: type, error: BaseException, traceback: TracebackType, tb_offset: Any = None
) -> None:
    shown = _users_part(traceback)
    shell.showtraceback((kind, error.with_traceback(shown), shown), tb_offset=tb_offset)


def _join_shell() -> None:
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    if shell and not shell.custom_exceptions:  # There is room for one handler, and it may be taken.
        shell.set_custom_exc(_MISTAKES, _show_error)


_join_shell()
