"""The user's Python call written back in R's syntax, for `Call:` lines, headings and labels."""

import ast
import functools
from collections.abc import Sequence

from rstyle.language.deparsing import deparse
from rstyle.language.parsing import parse
from rstyle.language.source import call_of
from rstyle.language.syntax import (
    UNARY_PRECEDENCE,
    Call,
    Chain,
    Constant,
    Group,
    Index,
    Name,
    Node,
    Unary,
    Verbatim,
    precedence_of,
)

_FORMULA_ARGUMENTS = frozenset(["formula", "form", "x", "train_x"])
_EXPRESSION_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "%%",
    ast.FloorDiv: "%/%", ast.MatMult: "%*%", ast.BitAnd: "&", ast.BitOr: "|",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.USub: "-", ast.UAdd: "+", ast.Invert: "!", ast.Not: "!",
}  # fmt: skip
_R_FUNCTIONS = {"dict": "list", "seq_len": "seq_len", "seq_along": "seq_along"}
_ATOM = 100  # The precedence of what never needs parentheses.


def call_text(
    function: str,
    positional: Sequence[str],
    r_order: Sequence[str],
    *,
    r_function: str | None = None,
    cutoff: int = 60,
) -> str | None:
    """The call of the running public function, as R would record it; None without its source.

    Args:
        function: The function's name in Python.
        positional: The names that positional arguments stand for.
        r_order: R's formal arguments, in Python's spelling. R lists arguments in this order, and
            all the others where ``"..."`` stands.
        r_function: The name that R shows, if another, such as ``svm.default``.
        cutoff: The bytes after which R breaks a line: by default those of `print`.
    """
    node = call_of(function)
    if node is None:
        return None
    return _call_text(node, r_function or function, tuple(positional), tuple(r_order), cutoff)


def argument_text(function: str, positional: Sequence[str], name: str) -> str | None:
    """One argument of that call in R's syntax, such as ``d$y``; None without its source."""
    given = dict(zip(positional, _positional(function, len(positional)), strict=True))
    if call := call_of(function):
        given |= {each.arg: each.value for each in call.keywords if each.arg}
    node = given.get(name)
    return _text(node) if node else None


def argument_texts(function: str, count: int) -> list[str]:
    """Each of the first `count` positional arguments in R's syntax, or "" without source."""
    return [_text(node) if node else "" for node in _positional(function, count)]


def variable_names(function: str, count: int) -> list[str]:
    """For each of those its name if it is a bare variable, and otherwise ""."""
    return [node.id if isinstance(node, ast.Name) else "" for node in _positional(function, count)]


def _positional(function: str, count: int) -> list[ast.expr | None]:
    call = call_of(function) if count else None
    if call is None or any(isinstance(node, ast.Starred) for node in call.args):
        return [None] * count
    return [*call.args, *[None] * count][:count]


@functools.lru_cache(maxsize=256)
def _text(node: ast.expr) -> str:
    return deparse(_in_r(node))


@functools.lru_cache(maxsize=256)
def _call_text(
    call: ast.Call, function: str, positional: tuple[str, ...], order: tuple[str, ...], cutoff: int
) -> str:
    arguments: list[tuple[str | None, ast.expr]] = []
    names = iter(positional)
    for argument in call.args:
        if isinstance(argument, ast.Starred):
            names = iter(())
        arguments.append((next(names, None), argument))
    arguments += [
        (each.arg, each.value if each.arg else ast.Starred(each.value)) for each in call.keywords
    ]
    rank = {name: at for at, name in enumerate(order)}
    arguments.sort(key=lambda each: rank.get(each[0] or "...", rank.get("...", len(order))))
    return deparse(Call(function, tuple(_argument(*each) for each in arguments)), cutoff)


def _argument(name: str | None, value: ast.expr) -> tuple[str | None, Node]:
    match value:
        case ast.Constant(str() as text) if name in _FORMULA_ARGUMENTS and "~" in text:
            return _dotted(name), parse(text)
        case ast.Name(action) if name == "na_action":
            return _dotted(name), Verbatim(_dotted(action))
    return name and _dotted(name), _in_r(value)


def _dotted(name: str) -> str:
    return name.rstrip("_").replace("_", ".")


def _in_r(node: ast.expr) -> Node:
    match node:
        case ast.Name(name):
            return Verbatim(name)
        case ast.Constant(None):
            return Verbatim("NULL")
        case ast.Constant(bool() | str() as value):
            return Constant(value)
        case ast.Constant(int() | float() as number):
            return Constant(float(number))
        case ast.Starred():
            return Verbatim("...")
        case ast.List(items) | ast.Tuple(items):
            return Call("c", tuple((None, _in_r(item)) for item in items))
        case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
            names = [str(ast.literal_eval(key)) for key in keys if key]
            return Call("list", tuple(zip(names, map(_in_r, values), strict=True)))
        case ast.UnaryOp(operator, operand):
            symbol = _EXPRESSION_OPERATORS[type(operator)]
            # R needs no parentheses after !, but people write them, as Python must.
            return Unary(symbol, _operand(operand, UNARY_PRECEDENCE["-"]))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            if binary := _EXPRESSION_OPERATORS.get(type(op)):
                return _binary(left, binary, right)
        case ast.Subscript(ast.Attribute(target, "rloc"), indices):
            items = indices.elts if isinstance(indices, ast.Tuple) else [indices]
            trailing_comma = isinstance(indices, ast.Tuple) and len(items) == 1
            return Index(_in_r(target), (*map(_index, items), *[Verbatim("")] * trailing_comma))
        case ast.Attribute(target, name) | ast.Subscript(target, ast.Constant(str() as name)):
            return Chain(_operand(target, _ATOM), (("$", Name(name)),))
        case ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(column)), variable], []):
            # How a translated script looks for a name among the data's columns first.
            if isinstance(variable, ast.Name) and variable.id.rstrip("_") == column.replace(
                ".", "_"
            ):
                return _in_r(variable)
        case ast.Call(ast.Name("seq"), [start, stop], []):
            return _binary(start, ":", stop)
        case ast.Call(ast.Name("isin"), [left, right], []):
            return _binary(left, "%in%", right)
        case ast.Call(ast.Name(function), positional, keywords):
            arguments = [(None, each) for each in positional] + [
                (each.arg, each.value) for each in keywords
            ]
            name = _R_FUNCTIONS.get(function) or _dotted(function)
            return Call(name, tuple(_argument(*each) for each in arguments))
    return Verbatim(ast.unparse(node))


def _index(node: ast.expr) -> Node:
    match node:
        case ast.Slice(None, None, None):
            return Verbatim("")
        case ast.Slice(ast.expr() as start, ast.expr() as stop, None):
            return _binary(start, ":", stop)
    return _in_r(node)


def _binary(left: ast.expr, operator: str, right: ast.expr) -> Node:
    level, to_the_right = precedence_of(operator), operator == "^"
    # A sign just after an operator is never misread: 10^-3.
    tightness = 0 if isinstance(right, ast.UnaryOp) else level + (not to_the_right)
    return Chain(_operand(left, level + to_the_right), ((operator, _operand(right, tightness)),))


def _operand(node: ast.expr, tightness: int) -> Node:
    """An operand, in parentheses if R would otherwise read it another way."""
    operand = _in_r(node)
    match operand:
        case Chain(_, ((operator, _),)) if operator != "$" and precedence_of(operator) < tightness:
            return Group(operand)
        case Unary(operator, _) if UNARY_PRECEDENCE[operator] < tightness:
            return Group(operand)
    return operand
