"""A Python expression as the R expression that it stands for."""

import ast

from rstyle.language.parsing import parse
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
_R_OPERATORS = {"seq": ":", "isin": "%in%"}
_ATOM = 100  # The precedence of what never needs parentheses.


def argument_in_r(name: str | None, value: ast.expr) -> tuple[str | None, Node]:
    """An argument's name and value in R. A formula loses its quotes."""
    match value:
        case ast.Constant(str() as text) if name in _FORMULA_ARGUMENTS and "~" in text:
            return _dotted(name), parse(text)
        case ast.Name(action) if name == "na_action":
            return _dotted(name), Verbatim(_dotted(action))
    return name and _dotted(name), in_r(value)


def _dotted(name: str) -> str:
    return name.rstrip("_").replace("_", ".")


def in_r(node: ast.expr) -> Node:
    """R's form of `node`. What R has no form for stays as Python's text."""
    match node:
        case ast.Name(name):
            return Verbatim(name)
        case ast.Constant(None | str() | int() | float() as value):
            return _constant(value)
        case ast.Starred():
            return Verbatim("...")
        case ast.List(items) | ast.Tuple(items):
            return Call("c", tuple((None, in_r(item)) for item in items))
        case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
            names = [str(ast.literal_eval(key)) for key in keys if key]
            return Call("list", tuple(zip(names, map(in_r, values), strict=True)))
        case ast.UnaryOp(operator, operand):
            symbol = _EXPRESSION_OPERATORS[type(operator)]
            # R needs no parentheses after !, but people write them, as Python must.
            return Unary(symbol, _operand(operand, UNARY_PRECEDENCE["-"]))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            if binary := _EXPRESSION_OPERATORS.get(type(op)):
                return _binary(left, binary, right)
        case ast.Subscript(ast.Attribute(target, "rloc"), indices):
            return Index(in_r(target), _indices(indices))
        case ast.Attribute(target, name) | ast.Subscript(target, ast.Constant(str() as name)):
            return Chain(_operand(target, _ATOM), (("$", Name(name)),))
        # How a translated script looks for a name among the data's columns first.
        case ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(column)), ast.Name(name)], []):
            if name.rstrip("_") == column.replace(".", "_"):
                return Verbatim(name)
        case ast.Call(ast.Name(function), positional, keywords):
            return _call(function, positional, keywords)
    return Verbatim(ast.unparse(node))


def _constant(value: float | str | None) -> Node:
    if value is None:
        return Verbatim("NULL")
    return Constant(value if isinstance(value, bool | str) else float(value))


def _call(function: str, positional: list[ast.expr], keywords: list[ast.keyword]) -> Node:
    if function in _R_OPERATORS and len(positional) == 2 and not keywords:
        return _binary(positional[0], _R_OPERATORS[function], positional[1])
    arguments = [argument_in_r(None, each) for each in positional]
    arguments += [argument_in_r(each.arg, each.value) for each in keywords]
    return Call(_R_FUNCTIONS.get(function) or _dotted(function), tuple(arguments))


def _indices(node: ast.expr) -> tuple[Node, ...]:
    if not isinstance(node, ast.Tuple):
        return (_index(node),)
    indices = tuple(map(_index, node.elts))
    # A trailing comma, as in d.rloc[rows,], leaves R's second index empty.
    return (*indices, Verbatim("")) if len(indices) == 1 else indices


def _index(node: ast.expr) -> Node:
    match node:
        case ast.Slice(None, None, None):
            return Verbatim("")
        case ast.Slice(ast.expr() as start, ast.expr() as stop, None):
            return _binary(start, ":", stop)
    return in_r(node)


def _binary(left: ast.expr, operator: str, right: ast.expr) -> Node:
    level, to_the_right = precedence_of(operator), operator == "^"
    # A sign just after an operator is never misread: 10^-3.
    tightness = 0 if isinstance(right, ast.UnaryOp) else level + (not to_the_right)
    return Chain(_operand(left, level + to_the_right), ((operator, _operand(right, tightness)),))


def _operand(node: ast.expr, tightness: int) -> Node:
    """An operand, in parentheses if R would otherwise read it another way."""
    operand = in_r(node)
    match operand:
        case Chain(_, ((operator, _),)) if operator != "$" and precedence_of(operator) < tightness:
            return Group(operand)
        case Unary(operator, _) if UNARY_PRECEDENCE[operator] < tightness:
            return Group(operand)
    return operand
