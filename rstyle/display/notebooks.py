"""Two habits of R's console for Jupyter and IPython: invisible results, and short errors."""

import ast
import sys
from types import FrameType, TracebackType
from typing import Any

from rstyle.declarations import DECLARATIONS

# What rstyle raises to name a user's mistake. Any other error keeps all of its frames.
_MISTAKES = (ValueError, TypeError, LookupError, AttributeError, OSError, RuntimeError)


class _HideInvisible(ast.NodeTransformer):
    """Keeps a cell from showing its last call's result if R would not, as for `printcp`."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables

    def visit_Module(self, node: ast.Module) -> ast.Module:
        match node.body[-1:]:
            case [ast.Expr(ast.Call(ast.Name(name))) as last] if self._is_invisible(name):
                node.body.append(ast.copy_location(ast.Pass(), last))
        return node

    def _is_invisible(self, name: str) -> bool:
        hidden = (each for each in DECLARATIONS if not (each.visible or each.visible_if))
        return any(each.function is self._variables.get(name) for each in hidden)


def _is_ours(frame: FrameType) -> bool:
    return bool(frame.f_globals.get("__name__", "").partition(".")[0] == "rstyle")


def _users_part(traceback: TracebackType) -> TracebackType | None:
    """Without rstyle's frames if rstyle raised the error; whole if another's code did."""
    steps = [traceback]
    while steps[-1].tb_next:
        steps.append(steps[-1].tb_next)
    if not _is_ours(steps[-1].tb_frame):
        return traceback
    kept = None
    for step in reversed(steps):
        if not _is_ours(step.tb_frame):
            kept = TracebackType(kept, step.tb_frame, step.tb_lasti, step.tb_lineno)
    return kept


def _show_error(
    shell: Any, kind: type, error: BaseException, traceback: TracebackType, tb_offset: Any = None
) -> None:
    shown = _users_part(traceback)
    shell.showtraceback((kind, error.with_traceback(shown), shown), tb_offset=tb_offset)


def _join_shell() -> None:
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    if shell is None:
        return
    shell.ast_transformers.append(_HideInvisible(shell.user_ns))
    if not shell.custom_exceptions:  # There is room for one handler, and it may be taken.
        shell.set_custom_exc(_MISTAKES, _show_error)


_join_shell()
