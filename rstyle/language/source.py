"""Finds the caller's own text of a call, from which R takes table headings and `Call:` lines."""

import ast
import inspect
from types import FrameType

from rstyle.runtime.warnings import is_ours

_WRAPPERS = ("rstyle.declarations", "rstyle.runtime.arguments")


def call_of(function_name: str) -> ast.Call | None:
    """The user's call of the running rstyle function of that name, as a syntax tree.

    None when there is no source (a bare prompt, `exec`), when the call is indirect (`map`,
    `functools.partial`), and when rstyle itself made it. A call site always gives the same
    node, so callers may cache on it.
    """
    frame = _caller_of(function_name)
    if frame is None or is_ours(frame):
        return None

    import executing

    node = executing.Source.executing(frame).node
    if isinstance(node, ast.Call) and _callee_name(node.func, frame) == function_name:
        return node
    return None


def _caller_of(function_name: str) -> FrameType | None:
    frame = inspect.currentframe()
    while frame is not None and is_ours(frame) and frame.f_code.co_name != function_name:
        frame = frame.f_back
    if frame is None or not is_ours(frame):
        return None
    caller = frame.f_back
    while caller is not None and caller.f_globals.get("__name__") in _WRAPPERS:
        caller = caller.f_back
    return caller


def _callee_name(callee: ast.expr, frame: FrameType) -> str | None:
    if isinstance(callee, ast.Attribute):
        return callee.attr
    if isinstance(callee, ast.Name):
        value = frame.f_locals.get(callee.id, frame.f_globals.get(callee.id))
        return getattr(value, "__name__", None)
    return None
