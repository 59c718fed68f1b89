"""Finds the caller's own text of a call, from which R takes table headings and `Call:` lines."""

import ast
import builtins
import functools
import inspect
import weakref
from types import CodeType, FrameType
from typing import Any

from rstyle.runtime.warnings import is_ours, users_frame

# The global variable in which a script may give R's spelling of its variables, as in
# ``R_NAMES = {"true_class": "true.class"}``, and of abbreviated arguments; see `keyword_key`.
R_NAMES = "R_NAMES"

# A generic dispatches through a frame of functools.
_WRAPPERS = ("rstyle.conventions", "rstyle.runtime.arguments", "functools")

# R's names for columns that are read as variables, by their spelling in Python: the global that
# has them while they are, and those of each function that has been run among columns.
COLUMN_NAMES = "__column_names__"
COLUMN_NAMES_IN: weakref.WeakKeyDictionary[CodeType, dict[str, str]] = weakref.WeakKeyDictionary()


def running_node(frame: FrameType) -> ast.AST | None:
    """The expression that a frame is evaluating, if its source is at hand."""
    import executing

    found = executing.Source.executing(frame)
    if found.node is None and found.statements and hasattr(builtins, "__IPYTHON__"):
        # In a notebook, `executing` gives up on a line that has several statements.
        return _node_at(frame.f_code, frame.f_lasti, frozenset(found.statements))
    node: ast.AST | None = found.node
    return node


@functools.lru_cache(maxsize=256)
def _node_at(code: CodeType, offset: int, statements: frozenset[ast.stmt]) -> ast.AST | None:
    """The call or the subscript whose place in the text is that of the instruction at `offset`."""
    place = list(code.co_positions())[offset // 2]
    nodes = (node for statement in statements for node in ast.walk(statement))
    for node in (node for node in nodes if isinstance(node, ast.Call | ast.Subscript)):
        if place == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset):
            return node
    return None


def call_of(function_name: str, *, r_names: bool = True) -> ast.Call | None:
    """The user's call of the running rstyle function of that name, as a syntax tree.

    None when there is no source (a bare prompt, `exec`), when the call is indirect (`map`,
    `functools.partial`), and when rstyle itself made it. Callers may cache on the node.
    With `r_names` its variables have their names in R, so it is fit to show and not to run.
    """
    frame = _caller_of(function_name)
    if frame is None or is_ours(frame):
        return None

    node = running_node(frame)
    if isinstance(node, ast.Call) and _callee_name(node.func, frame) == function_name:
        return _with_column_names(node, frame) if r_names else node
    return None


def keyword_key(function_name: str, keyword: str) -> str:
    """The key in `R_NAMES` of R's abbreviation of an argument, such as ``"svm(kernel=)"``."""
    return f"{function_name}({keyword}=)"


def typed_keywords(function_name: str, call: ast.Call) -> tuple[tuple[str, str], ...]:
    """The keywords in the user's call that R's script abbreviates, each with its abbreviation."""
    names = users_frame().f_globals.get(R_NAMES, {})
    keys = {each.arg: keyword_key(function_name, each.arg) for each in call.keywords if each.arg}
    return tuple((keyword, names[key]) for keyword, key in keys.items() if key in names)


def without_parentheses(text: str) -> str:
    """What an expression's text has in common with its other groupings."""
    return text.replace("(", "").replace(")", "")


def grouping_key(function_name: str, text: str) -> str:
    """The key in `R_NAMES` of an argument that R's script groups in its own way."""
    return f"{function_name}: {without_parentheses(text)}"


def typed_groupings(function_name: str) -> tuple[str, ...]:
    """Those arguments of a function, as they were typed."""
    names = users_frame().f_globals.get(R_NAMES, {})
    return tuple(text for key, text in names.items() if key == grouping_key(function_name, text))


def notebook_statement(frame: FrameType) -> ast.Call | None:
    """The call that a frame is making, if that is a whole statement of an IPython cell."""
    if not hasattr(builtins, "__IPYTHON__") or frame.f_code.co_flags & inspect.CO_NEWLOCALS:
        return None

    node: Any = running_node(frame)
    return (
        node if isinstance(node, ast.Call) and isinstance(vars(node)["parent"], ast.Expr) else None
    )


def lacks_final_comma(count: int) -> bool:
    """Whether the user is seen to have written `count` subscripts, and no comma after the last."""
    frame = inspect.currentframe()
    while frame is not None and is_ours(frame):
        frame = frame.f_back
    key = getattr(frame and running_node(frame), "slice", None)
    if not isinstance(key, ast.Tuple) or len(key.elts) != count:
        return False
    last = key.elts[-1]
    return (key.end_lineno, key.end_col_offset) == (last.end_lineno, last.end_col_offset)


def _with_column_names(call: ast.Call, frame: FrameType) -> ast.Call:
    """`call` with R's name for each variable and column that it reads: Sepal.Length, say."""
    names = frame.f_globals.get(R_NAMES, {}) | frame.f_globals.get(COLUMN_NAMES, {})
    if any(isinstance(each.value, ast.Lambda) for each in call.keywords):
        lines = range(call.lineno, (call.end_lineno or 0) + 1)
        for code in frame.f_code.co_consts:
            if isinstance(code, CodeType) and code.co_firstlineno in lines:
                names = names | COLUMN_NAMES_IN.get(code, {})
    return _renamed(call, names) if names else call


def _renamed(node: Any, names: dict[str, str]) -> Any:
    if isinstance(node, list):
        return [_renamed(each, names) for each in node]
    if isinstance(node, ast.Name):
        return ast.Name(names.get(node.id, node.id), node.ctx)
    if isinstance(node, ast.AST):
        return type(node)(**{field: _renamed(x, names) for field, x in ast.iter_fields(node)})
    return node


def _caller_of(function_name: str) -> FrameType | None:
    frame = inspect.currentframe()
    while frame is not None and _is_inner(frame) and frame.f_code.co_name != function_name:
        frame = frame.f_back
    if frame is None or not is_ours(frame):
        return None
    caller = frame.f_back
    while caller is not None and caller.f_globals.get("__name__") in _WRAPPERS:
        caller = caller.f_back
    return caller


def _is_inner(frame: FrameType) -> bool:
    return is_ours(frame) or frame.f_globals.get("__name__") in _WRAPPERS


def _callee_name(callee: ast.expr, frame: FrameType) -> str | None:
    if isinstance(callee, ast.Attribute):
        return callee.attr
    if isinstance(callee, ast.Name):
        value = frame.f_locals.get(callee.id, frame.f_globals.get(callee.id))
        return getattr(value, "__name__", None)
    return None
