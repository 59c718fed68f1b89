"""A Python expression as the R expression that it stands for."""

import ast
import builtins
import contextlib
import keyword
from collections.abc import Iterable
from dataclasses import replace

from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.names import python_name
from rstyle.language.parser import parse_formula
from rstyle.language.tree import PREFIX_PRECEDENCE, Argument, Node, precedence_of

_FORMULA_ARGUMENTS = frozenset(["formula", "form", "x", "train_x"])
_EXPRESSION_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "%%",
    ast.FloorDiv: "%/%", ast.MatMult: "%*%", ast.BitAnd: "&", ast.BitOr: "|",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.USub: "-", ast.UAdd: "+", ast.Invert: "!", ast.Not: "!",
    ast.And: "&&", ast.Or: "||",
}  # fmt: skip
# R's name for each function, by its name in Python. Every declaration adds its own.
R_FUNCTIONS = {"dict": "list"}
# The declared functions that may take a formula, which is text in Python and has no quotes in R.
FORMULA_FUNCTIONS: set[str] = set()
_R_OPERATORS = {"seq": ":", "isin": "%in%"}
# Where a function is passed by position. Elsewhere a name such as `t_test` may be a variable's.
_PLACE_OF_FUNCTION = {
    **dict.fromkeys(["do_call", "mapply", "Filter", "Map", "Reduce"], 0),
    **dict.fromkeys(["lapply", "sapply", "vapply"], 1),
    **dict.fromkeys(["aggregate", "apply", "by", "tapply"], 2),
}
_BUILTIN_NAMES = frozenset([*dir(builtins), *keyword.kwlist])  # Ours have an r before them.
_ATOM = 100  # The precedence of what never needs parentheses.


def argument_in_r(name: str | None, value: ast.expr) -> Argument:
    """An argument in R. A formula loses its quotes."""
    match value:
        case ast.Constant(str() as text) if name in _FORMULA_ARGUMENTS and "~" in text:
            node = parse_formula(text)
        case ast.Name(action) if name == "na_action":
            node = _verbatim(_dotted(action))
        case _:
            node = _as_function(in_r(value)) if name else in_r(value)  # family=inverse_gaussian
    return Argument(0, 0, name and _dotted(name), node)


def _as_function(node: Node) -> Node:
    """A name where a function may be meant, as R spells that function."""
    if isinstance(node, tree.Name) and ("_" in node.name or node.name[1:] in _BUILTIN_NAMES):
        return _verbatim(R_FUNCTIONS.get(node.name, node.name))
    return node


def call_in_r(function: str, arguments: Iterable[Argument]) -> Node:
    """The call of the function that has that name in R."""
    return tree.Call(0, 0, _verbatim(function), tuple(arguments))


def _dotted(name: str) -> str:
    return name.rstrip("_").replace("_", ".")


def _variable(name: str) -> str:
    """A name without the underscore that keeps it apart from a keyword or a function."""
    bare = name.removesuffix("_")
    is_taken = keyword.iskeyword(bare) or hasattr(builtins, bare) or bare in R_FUNCTIONS
    return bare if is_taken else name


def _verbatim(text: str) -> Node:
    return tree.Name(0, 0, text)


def in_r(node: ast.expr) -> Node:
    """R's form of `node`. What R has no form for stays as Python's text."""
    match node:
        case ast.Name(name):
            return _verbatim(_variable(name))
        case ast.Lambda(ast.arguments(args=parameters), body):
            heading = f"function({', '.join(each.arg for each in parameters)}) "
            return _verbatim(heading + deparse(in_r(body))) if parameters else in_r(body)
        case ast.Constant(None | str() | int() | float() as value):
            return _constant(value)
        case ast.Starred():
            return _verbatim("...")
        case ast.List(items) | ast.Tuple(items):
            return call_in_r("c", (argument_in_r(None, item) for item in items))
        case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
            pairs = zip((str(ast.literal_eval(key)) for key in keys if key), values, strict=True)
            return call_in_r("list", (Argument(0, 0, name, in_r(item)) for name, item in pairs))
        case ast.UnaryOp(operator, operand):
            symbol = _EXPRESSION_OPERATORS[type(operator)]
            # R needs no parentheses after !, but people write them, as Python must.
            return tree.Unary(0, 0, symbol, _operand(operand, PREFIX_PRECEDENCE["-"]))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            if binary := _EXPRESSION_OPERATORS.get(type(op)):
                return _binary(left, binary, right)
        case ast.BoolOp(op, [left, right]):
            return _binary(left, _EXPRESSION_OPERATORS[type(op)], right)
        case ast.Attribute(ast.Attribute(target, "r"), name):
            return tree.Field(0, 0, _operand(target, _ATOM), name)
        case ast.Subscript(ast.Attribute(target, "r"), ast.Constant(str(name))) if (
            python_name(name) != name or name.startswith("_")  # It cannot follow `.r.`.
        ):
            return tree.Field(0, 0, _operand(target, _ATOM), name)
        case ast.Subscript(ast.Attribute(target, "rloc" | "r" as bracket), indices):
            return tree.Index(0, 0, _operand(target, _ATOM), _indices(indices), bracket == "r")
        case ast.Subscript(ast.Call(ast.Attribute(target, "rloc"), [], options), indices):
            arguments = (*_indices(indices), *_arguments([], options))
            return tree.Index(0, 0, _operand(target, _ATOM), arguments, double=False)
        case ast.Attribute(target, name) | ast.Subscript(target, ast.Constant(str() as name)):
            return tree.Field(0, 0, _operand(target, _ATOM), name)
        # How a translated script looks for a name among the data's columns first.
        case ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(column)), ast.Name(name)], []):
            if name.rstrip("_") == column.replace(".", "_").rstrip("_"):
                return _verbatim(name)
        case ast.Call(ast.Name("as_r" | "copy_of" | "force"), [inner], []):
            return in_r(inner)
        case ast.Call(ast.Name("Integer"), [ast.Constant(int(count))], []):
            return tree.Number(0, 0, f"{count}L")
        case ast.Call(ast.Name(function), positional, keywords):
            return _call(function, positional, keywords)
    return _verbatim(ast.unparse(node))


def _constant(value: float | str | None) -> Node:
    if isinstance(value, str):
        return tree.Text(0, 0, value)
    if value is None or isinstance(value, bool):
        return _verbatim("NULL" if value is None else str(value).upper())
    return tree.Number(0, 0, repr(value))


def _call(function: str, positional: list[ast.expr], keywords: list[ast.keyword]) -> Node:
    if function in _R_OPERATORS and len(positional) == 2 and not keywords:
        return _binary(positional[0], _R_OPERATORS[function], positional[1])
    arguments = _arguments(positional, keywords)
    if function in FORMULA_FUNCTIONS:
        arguments = list(map(with_bare_formula, arguments))
    if (at := _PLACE_OF_FUNCTION.get(function, len(positional))) < len(positional):
        arguments[at] = replace(arguments[at], value=_as_function(in_r(positional[at])))
    name = R_FUNCTIONS.get(function) or _dotted(function)
    return call_in_r(deparse(tree.variable(name)), arguments)


def with_bare_formula(argument: Argument) -> Argument:
    """The argument without its quotes, if it is the text of a formula, and not of a path, say."""
    if isinstance(text := argument.value, tree.Text) and "~" in text.value:
        with contextlib.suppress(ValueError):
            return Argument(0, 0, argument.name, parse_formula(text.value))
    return argument


def _arguments(positional: list[ast.expr], keywords: list[ast.keyword]) -> list[Argument]:
    arguments = []
    for each in (*positional, *keywords):
        match each:
            case ast.Call(ast.Name("named"), [], inner):
                arguments += _arguments([], inner)
            case ast.keyword(None, ast.Dict() as names) if isinstance(n := in_r(names), tree.Call):
                arguments += n.arguments
            case ast.keyword(name, value):
                arguments.append(argument_in_r(name, value if name else ast.Starred(value)))
            case ast.expr():
                arguments.append(argument_in_r(None, each))
    return arguments


def _indices(node: ast.expr) -> tuple[Argument, ...]:
    indices = list(map(_index, node.elts if isinstance(node, ast.Tuple) else [node]))
    if isinstance(node, ast.Tuple) and len(indices) == 1:
        indices.append(None)  # A trailing comma, as in d.rloc[rows,], leaves R's second one empty.
    return tuple(Argument(0, 0, None, index) for index in indices)


def _index(node: ast.expr) -> Node | None:
    match node:
        case ast.Slice(None, None, None):
            return None
        case ast.Slice(ast.expr() as start, ast.expr() as stop, None):
            return _binary(start, ":", stop)
    return in_r(node)


def _binary(left: ast.expr, operator: str, right: ast.expr) -> Node:
    level, to_the_right = precedence_of(operator), operator == "^"
    is_comparison = level == precedence_of("==")  # R does not chain these.
    # A sign just after an operator is never misread: 10^-3.
    tightness = 0 if isinstance(right, ast.UnaryOp) else level + (not to_the_right)
    operands = _operand(left, level + (to_the_right or is_comparison)), _operand(right, tightness)
    return tree.Binary(0, 0, operator, *operands)


def _operand(node: ast.expr, tightness: int) -> Node:
    """An operand, in parentheses if R would otherwise read it another way."""
    operand = in_r(node)
    match operand:
        case tree.Binary() if precedence_of(operand.operator) < tightness:
            return tree.Group(0, 0, operand)
        case tree.Unary() if PREFIX_PRECEDENCE[operand.operator] < tightness:
            return tree.Group(0, 0, operand)
    return operand


def is_grouped_otherwise(node: Node, tightness: int = 0) -> bool:
    """Whether an R expression has other parentheses than `in_r` gives its Python form."""
    match node:
        case tree.Binary(operator="~") | tree.Unary(operator="~"):  # A formula stays text.
            return False
        case tree.Group(inner=tree.Binary(operator=sign) as inner):
            return precedence_of(sign) >= tightness or is_grouped_otherwise(inner)
        case tree.Group() | tree.Unary(operator="!", operand=tree.Binary()):
            return True
        case tree.Unary():
            return is_grouped_otherwise(node.operand, PREFIX_PRECEDENCE["-"])
        case tree.Binary():
            level = precedence_of(node.operator)
            return is_grouped_otherwise(node.left, level) or is_grouped_otherwise(
                node.right, level + 1
            )
    return any(map(is_grouped_otherwise, node.children))
