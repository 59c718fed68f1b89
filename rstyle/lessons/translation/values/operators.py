"""R's operators: the arithmetic ones here, and where each of the others is translated."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Untranslatable, Use
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import Kind, Mode, Shape, scalar, vector
from rstyle.lessons.translation.values import logic
from rstyle.lessons.translation.values.atoms import whole_number
from rstyle.lessons.translation.values.formulas import formula
from rstyle.lessons.translation.values.operands import (
    as_array,
    combined,
    infix,
    of_operands,
    operands_of,
    paired,
    without_index,
)

_ARITHMETIC = {
    "+": ("+", Level.SUM),
    "-": ("-", Level.SUM),
    "*": ("*", Level.PRODUCT),
    "/": ("/", Level.PRODUCT),
    "%/%": ("//", Level.PRODUCT),
    "%%": ("%", Level.PRODUCT),
    "^": ("**", Level.POWER),
}


@expression.register
def _unary(node: tree.Unary, context: Context, use: Use = Use.WHOLE) -> Code:
    if node.operator == "~":
        return formula(node, context)
    if node.operator == "?":
        raise Untranslatable("this opens R's help")
    operand = expression(node.operand, context, of_operands(use))
    if node.operator == "!":
        return logic.negation(operand, context)
    if operand.kind.mode is Mode.LOGICAL:  # To pandas, -True is False.
        operand = as_array(operand, context)
    kind = replace(operand.kind, mode=Mode.NUMBER, python_type=None)
    return Code(node.operator + operand.within(Level.UNARY), kind, Level.UNARY)


@expression.register
def _binary(node: tree.Binary, context: Context, use: Use = Use.WHOLE) -> Code:
    if node.operator not in _OPERATORS:
        raise Untranslatable(f"rstyle has no operator {node.operator}")
    return _OPERATORS[node.operator](node, context, use)


def _arithmetic(node: tree.Binary, context: Context, use: Use) -> Code:
    if node.operator == "/" and _may_divide_by_zero(node, context):
        rate = scalar(Mode.NUMBER, complete=False)
        return context.call("divide", *_as_arguments(node, context), kind=rate)
    left, right = operands_of(node, context, of_operands(use))
    symbol, level = _ARITHMETIC[node.operator]
    if symbol == "**" and left.text == "10" and _may_be_large_int(node.right, right.kind):
        left = replace(left, text="10.0")  # R prints 1e+05, which an integer would not.
    divides = symbol in ("/", "//", "%")
    if _needs_r_arithmetic(symbol, left.kind, right.kind) or (divides and right.text == "0"):
        left = as_array(left, context)
    left, right = paired(left, right, context, use)
    kind = combined(left.kind, right.kind, Mode.NUMBER)
    if divides and not isinstance(node.right, tree.Number):  # It may be 0 / 0.
        kind = replace(kind, complete=False)
    return infix(node, left, symbol, right, level, context).of_kind(kind)


def _may_divide_by_zero(node: tree.Binary, context: Context) -> bool:
    """Whether this is a rate among some of the cases, such as precision, and there may be none."""
    match tree.ungrouped(node.right):
        case tree.Binary(operator="+", left=first, right=second):
            is_rate = not any(isinstance(term, tree.Number) for term in (first, second))
        case tree.Call(name="sum", arguments=(tree.Argument(value=counted), *_)):
            is_rate = isinstance(counted, tree.Index) or (
                counted is not None and context.peek(counted).mode is Mode.LOGICAL
            )
        case _:
            is_rate = False
    sides = node.left, node.right
    return is_rate and all(context.peek(side).only(Shape.SCALAR) for side in sides)


def _may_be_large_int(exponent: tree.Node, kind: Kind) -> bool:
    """Whether Python's power of 10 could be an integer that R prints with an exponent."""
    is_small = whole_number(exponent) in range(5) or isinstance(exponent, tree.Unary)
    return kind.only(Shape.SCALAR) and not is_small


def _needs_r_arithmetic(symbol: str, left: Kind, right: Kind) -> bool:
    """To numpy, True + True is True, and True * True is no number either."""
    if right.only(Shape.VECTOR | Shape.ARRAY):
        return False
    if symbol == "+":
        return left.may_be(Mode.LOGICAL) and right.may_be(Mode.LOGICAL)
    return left.mode is right.mode is Mode.LOGICAL


def _matrix_product(node: tree.Binary, context: Context, use: Use) -> Code:
    left, right = operands_of(node, context, Use.WHOLE)
    if not right.kind.only(Shape.VECTOR | Shape.ARRAY):
        left = without_index(left, context)
    product = infix(node, left, "@", right, Level.PRODUCT, context)
    return product.of_kind(Kind(Shape.ARRAY, Mode.NUMBER))


def _as_arguments(node: tree.Binary, context: Context) -> list[Code]:
    return [
        expression(tree.ungrouped(side), context, Use.CELLS) for side in (node.left, node.right)
    ]


def _range(node: tree.Binary, context: Context, use: Use) -> Code:
    ends = _as_arguments(node, context)
    if any(end.kind.mode is Mode.FACTOR for end in ends):
        raise Untranslatable("between factors, : makes their interaction, which rstyle lacks")
    return context.call("seq", *ends, kind=vector(Mode.NUMBER))


def _membership(node: tree.Binary, context: Context, use: Use) -> Code:
    x, table = _as_arguments(node, context)
    shape = x.kind.shape & Shape.FLAT | Shape.VECTOR.when(not x.kind.only(Shape.FLAT))
    kind = Kind(shape, Mode.LOGICAL, True, False, x.kind.rows, x.kind.single)
    return context.call("isin", x, table, kind=kind)


_OPERATORS: dict[str, Callable[[tree.Binary, Context, Use], Code]] = {
    **dict.fromkeys(_ARITHMETIC, _arithmetic),
    **dict.fromkeys(["==", "!=", "<", "<=", ">", ">="], logic.comparison),
    **dict.fromkeys(["&", "|"], logic.conjunction),
    **dict.fromkeys(["&&", "||"], logic.short_circuit),
    "%*%": _matrix_product,
    "%in%": _membership,
    ":": _range,
    "~": lambda node, context, use: formula(node, context),
}
