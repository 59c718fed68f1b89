"""Comparisons, ``!``, ``&`` and ``|``. Python's operators serve wherever they give R's answer."""

from dataclasses import replace

from rstyle.formatting.numbers import number_text
from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Use, quoted
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import Kind, Mode, Shape, scalar
from rstyle.lessons.translation.values.atoms import number_of
from rstyle.lessons.translation.values.operands import (
    as_array,
    combined,
    infix,
    of_operands,
    operands_of,
    paired,
    unindexed,
    without_index,
)

_WORDS = {"&": ("and", Level.AND), "|": ("or", Level.OR)}
_SYMBOL_LEVELS = {"&": Level.BITWISE_AND, "|": Level.BITWISE_OR}


def condition(node: tree.Node, context: Context) -> Code:
    """What `if`, `while`, ``&&`` or ``||`` tests, which R requires to be one value and not NA."""
    match node := tree.ungrouped(node):
        case tree.Unary(operator="!"):
            return negation(condition(node.operand, context), context)
        case tree.Binary(operator="&" | "&&" | "|" | "||"):
            word, level = _WORDS[node.operator[0]]
            left = condition(node.left, context)
            with context.deferred():
                right = condition(node.right, context)
            kind = scalar(left.kind.mode | right.kind.mode)
            return infix(node, left, word, right, level, context).of_kind(kind)
    test = expression(node, context, Use.CONDITION)
    if test.kind.single or not test.kind.may_be(Shape.SCALAR):
        test = without_index(test, context)  # pandas is never true or false, even with one value.
    return test.of_kind(scalar(test.kind.mode))


def short_circuit(node: tree.Binary, context: Context, use: Use) -> Code:
    """``&&`` or ``||`` as a value. Python's `and` gives an operand, whatever its type."""
    test = condition(node, context)
    if test.kind.only(Mode.LOGICAL):
        return test
    return context.call("bool", test, kind=scalar(Mode.LOGICAL))


def negation(operand: Code, context: Context) -> Code:
    """``!operand``."""
    kind = operand.kind
    if kind.only(Shape.SCALAR) and kind.complete:
        return Code(f"not {operand.within(Level.NOT)}", scalar(Mode.LOGICAL), Level.NOT)
    # Python's ~True is -2, and pandas' ~ on numbers works bit by bit.
    if kind.may_be(Shape.SCALAR) or not kind.only(Mode.LOGICAL):
        operand = as_array(operand, context)
    kind = replace(operand.kind, mode=Mode.LOGICAL, python_type=None)
    return Code(f"~{operand.within(Level.UNARY)}", kind, Level.UNARY)


def conjunction(node: tree.Binary, context: Context, use: Use) -> Code:
    """``&`` or ``|``."""
    left, right = operands_of(node, context, use)
    kind = combined(left.kind, right.kind, Mode.LOGICAL)
    is_logical = (left.kind.mode | right.kind.mode) is Mode.LOGICAL
    if kind.only(Shape.SCALAR) and is_logical and kind.complete:
        word, level = _WORDS[node.operator]
        return infix(node, left, word, right, level, context).of_kind(kind)
    # Only rstyle's arrays take numbers and a lone NA as R does.
    has_lone_na = any(k.may_be(Shape.SCALAR) and not k.complete for k in (left.kind, right.kind))
    if has_lone_na or not is_logical:
        left, right = as_array(left, context), without_index(right, context)
    left, right = paired(left, right, context, use)
    code = infix(node, left, node.operator, right, _SYMBOL_LEVELS[node.operator], context)
    return code.of_kind(combined(left.kind, right.kind, Mode.LOGICAL))


def comparison(node: tree.Binary, context: Context, use: Use) -> Code:
    """``==``, ``<`` and the rest."""
    left, right = operands_of(node, context, of_operands(use))
    if node.operator not in ("==", "!=") and left.kind.mode is right.kind.mode is Mode.TEXT:
        left, right = operands_of(node, context, max(use, Use.CODES))  # Levels have their order.
    left, right = _literal_like(node.left, left, right), _literal_like(node.right, right, left)
    if _needs_r_rules(node, left.kind.cells(), right.kind.cells(), use):
        kind = combined(unindexed(left.kind), unindexed(right.kind), Mode.LOGICAL)
        return context.call("compare", left, quoted(node.operator), right, kind=kind)
    left, right = paired(left, right, context, use)
    code = infix(node, left, node.operator, right, Level.COMPARISON, context)
    return code.of_kind(combined(left.kind, right.kind, Mode.LOGICAL))


def _needs_r_rules(node: tree.Binary, left: Kind, right: Kind, use: Use) -> bool:
    """Whether Python's operator could give another answer: for NA, mixed types or text's order."""
    # Python has False for NA, except that NA != x is True.
    is_false_for_na = node.operator != "!=" or use is Use.CONDITION
    if not ((left.complete and right.complete) or (use.ignores_missing and is_false_for_na)):
        return True
    if node.operator not in ("==", "!="):
        return left.may_be(Mode.LABELS) and right.may_be(Mode.LABELS)
    sides = (left, right), (right, left)
    is_mixed = any(a.may_be(Mode.LABELS) and b.may_be(Mode.NUMERIC) for a, b in sides)
    return is_mixed and not (_is_word(node.left) or _is_word(node.right))


def _literal_like(node: tree.Node, literal: Code, other: Code) -> Code:
    """The literal as R converts it for a comparison: ``Type == 1``, ``split == "TRUE"``."""
    match node:
        case tree.Number() if other.kind.mode and other.kind.only(Mode.LABELS):
            return Code(quoted(number_text(number_of(node))), scalar(Mode.TEXT))
        case tree.Text(value="TRUE" | "FALSE") if other.kind.mode is Mode.LOGICAL:
            return Code(node.value.capitalize(), scalar(Mode.LOGICAL))
    return literal


def _is_word(node: tree.Node) -> bool:
    """Whether `node` is text that no number or logical converts to."""
    if not isinstance(node, tree.Text):
        return False
    return node.value not in ("TRUE", "FALSE", "Inf", "-Inf") and not node.value[-1:].isdigit()
