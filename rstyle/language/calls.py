"""The user's Python call written back in R's syntax, for `Call:` lines, headings and labels."""

import ast
import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rstyle.language.deparsing import deparse
from rstyle.language.from_python import argument_in_r, call_in_r, in_r, with_bare_formula
from rstyle.language.names import CONSTANTS
from rstyle.language.parser import parse_formula
from rstyle.language.source import call_of, typed_groupings, typed_keywords, without_parentheses
from rstyle.language.tree import Argument

CALL_CUTOFF = 60  # The bytes after which R's `print` breaks a call's lines.


def call_text(
    function: str,
    positional: Sequence[str],
    r_order: Sequence[str] = (),
    *,
    r_function: str | None = None,
    cutoff: int = CALL_CUTOFF,
) -> str | None:
    """The call of the running public function, as R would record it; None without its source.

    Args:
        function: The function's name in Python.
        positional: The names that positional arguments stand for.
        r_order: R's formal arguments, in Python's spelling. R lists arguments in this order, and
            all the others where ``"..."`` stands. By default they are `positional`.
        r_function: The name that R shows, if another, such as ``svm.default``.
        cutoff: The bytes after which R breaks a line: by default those of `print`.
    """
    node = call_of(function)
    if node is None:
        return None
    order = tuple(r_order or positional)
    # R spells out its own parameters, but not the names that pass through its dots.
    typed = tuple(pair for pair in typed_keywords(function, node) if pair[0] not in order)
    shown, grouped = r_function or function, typed_groupings(function)
    return _call_text(node, shown, tuple(positional), order, typed, grouped, cutoff)


def text_of_call(function: str, arguments: Mapping[str, ast.expr]) -> str:
    """The call in R's syntax of a function with these arguments, in their order."""
    return deparse(
        call_in_r(function, [argument_in_r(*each) for each in arguments.items()]), CALL_CUTOFF
    )


def place_in(order: Sequence[str], name: str | None) -> int:
    """Where R lists an argument: at its own place, or else at the dots or the end."""
    return next((order.index(each) for each in (name, "...") if each in order), len(order))


def argument_text(function: str, positional: Sequence[str], name: str) -> str | None:
    """One argument of that call in R's syntax, such as ``d$y``; None without its source."""
    return typed_arguments(function, positional).get(name)


def typed_arguments(function: str, positional: Sequence[str]) -> Mapping[str, str]:
    """Each argument of that call in R's syntax, by its name. It is empty without the source."""
    call = call_of(function)
    return _typed_arguments(call, tuple(positional)) if call else {}


@functools.lru_cache(maxsize=256)
def _typed_arguments(call: ast.Call, positional: tuple[str, ...]) -> Mapping[str, str]:
    given = {each.arg: each.value for each in call.keywords if each.arg}
    if not any(isinstance(node, ast.Starred) for node in call.args):
        given |= zip([name for name in positional if name not in given], call.args, strict=False)
    return {name: _text(node) for name, node in given.items()}


def argument_texts(function: str, count: int) -> list[str]:
    """Each of the first `count` positional arguments in R's syntax, or "" without source."""
    return [_text(node) if node else "" for node in _positional(function, count)]


def variable_names(function: str, count: int) -> list[str]:
    """For each of those its name if it is a bare variable, and otherwise ""."""
    return [
        _text(node) if node and _is_variable(node) else "" for node in _positional(function, count)
    ]


def _is_variable(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("as_r" | "copy_of"), [inner]):
            return _is_variable(inner)
    return isinstance(node, ast.Name) and node.id not in CONSTANTS


def _positional(function: str, count: int) -> list[ast.expr | None]:
    call = call_of(function) if count else None
    if call is None or any(isinstance(node, ast.Starred) for node in call.args):
        return [None] * count
    return [*call.args, *[None] * count][:count]


@functools.lru_cache(maxsize=256)
def _text(node: ast.expr) -> str:
    return deparse(in_r(node))


@functools.lru_cache(maxsize=256)
def _call_text(
    call: ast.Call,
    function: str,
    positional: tuple[str, ...],
    order: tuple[str, ...],
    typed: tuple[tuple[str, str], ...],
    grouped: tuple[str, ...],
    cutoff: int,
) -> str:
    arguments: list[tuple[str | None, ast.expr]] = []
    names = iter(positional)
    for argument in call.args:
        if isinstance(argument, ast.Starred):
            names = iter(())
        arguments.append((next(names, None), argument))
    for each in call.keywords:
        # A formula that follows a named argument can only be passed as the generic's x.
        is_unnamed_in_r = each.arg in ("x", "y") and "formula" in order and each.arg not in order
        name = next(names, each.arg) if is_unnamed_in_r else each.arg
        arguments.append((name, each.value if each.arg else ast.Starred(each.value)))
    arguments.sort(key=lambda each: place_in(order, each[0]))
    spelt = [argument_in_r(dict(typed).get(name or "", name), value) for name, value in arguments]
    bare = (each if each.name else with_bare_formula(each) for each in spelt)
    return deparse(call_in_r(function, (_as_typed(each, grouped) for each in bare)), cutoff)


def _as_typed(argument: Argument, grouped: tuple[str, ...]) -> Argument:
    """The argument with the parentheses that it has in R's script, which Python's tree lacks."""
    for text in grouped:
        if argument.value and without_parentheses(text) == without_parentheses(
            deparse(argument.value)
        ):
            return replace(argument, value=parse_formula(text))
    return argument
