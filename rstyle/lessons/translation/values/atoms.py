"""Literals, and names in the order that R looks for them."""

import math
from collections.abc import Callable
from dataclasses import replace

from rstyle.formatting.numbers import number_text
from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Code, Level, Untranslatable, Use, identifier, quoted
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import (
    NOTHING,
    NULL,
    Kind,
    Mode,
    Shape,
    either,
    scalar,
    vector,
)
from rstyle.lessons.translation.values.formulas import FORMULA_TEXT

_TRUE, _FALSE = Code("True", scalar(Mode.LOGICAL)), Code("False", scalar(Mode.LOGICAL))
_MISSING = Code("NA", scalar(Mode(0), complete=False))
_RESERVED = {
    "TRUE": _TRUE,
    "FALSE": _FALSE,
    "NULL": Code("None", NULL),
    "Inf": Code("Inf", scalar(Mode.NUMBER)),
    "NaN": Code("NaN", scalar(Mode.NUMBER, complete=False)),
    **dict.fromkeys(["NA", "NA_integer_", "NA_real_", "NA_character_"], _MISSING),
}
_PREDEFINED = {
    "T": _TRUE,
    "F": _FALSE,
    "pi": Code("pi", scalar(Mode.NUMBER)),
    **{
        name: Code(identifier(name), vector(Mode.TEXT), owner=name)
        for name in ("letters", "LETTERS", "month.abb", "month.name")
    },
}


@expression.register
def _number(node: tree.Number, context: Context, use: Use = Use.WHOLE) -> Code:
    if node.spelling.endswith("i"):
        raise Untranslatable("rstyle has no complex numbers")
    text = node.spelling.removesuffix("L")
    value = number_of(node)
    if not math.isfinite(value):
        return _constant(_RESERVED["Inf"], context)
    if text != node.spelling and value.is_integer():
        text = str(int(value))
    elif text.isdigit():
        # R's 100000 is a double, which prints as 1e+05; a Python int would print in full.
        shortest = number_text(value)
        is_scientific = "e" in shortest and float(shortest) == value
        text = shortest.replace("e+0", "e").replace("e+", "e") if is_scientific else str(int(text))
    elif text.startswith("."):
        text = f"0{text}"
    return Code(text, scalar(Mode.NUMBER), Level.NUMBER)


def number_of(node: tree.Number) -> float:
    """The value of a literal."""
    text = node.spelling.rstrip("Li")
    return float.fromhex(text) if text[:2] in ("0x", "0X") else float(text)


def whole_number(node: tree.Node | None) -> int | None:
    """The value of `node`, if it is a literal whole number."""
    if isinstance(node, tree.Number) and number_of(node).is_integer():
        return int(number_of(node))
    return None


def is_constant(node: tree.Node | None, *names: str) -> bool:
    """Whether `node` is one of the constants with these names, such as NULL."""
    return isinstance(node, tree.Name) and node.name in names


@expression.register
def _text(node: tree.Text, context: Context, use: Use = Use.WHOLE) -> Code:
    return Code(quoted(node.value), scalar(Mode.TEXT))


@expression.register
def _name(node: tree.Name, context: Context, use: Use = Use.WHOLE) -> Code:
    if node.package is not None:
        return _from_package(node, context)
    if node.name in _RESERVED:
        return _constant(_RESERVED[node.name], context)
    found = _among_columns(node.name, context.masks, context, lambda: _outside_masks(node, context))
    if found is None:
        raise Untranslatable(f"{node.name} is not assigned in this lesson, nor a name of rstyle's")
    if use is Use.PRINTED and found.kind.python_type is FORMULA_TEXT.python_type:
        return context.call("as_formula", found)
    return found


def _among_columns(
    name: str, frames: list[Code], context: Context, elsewhere: Callable[[], Code | None]
) -> Code | None:
    """The column of the last frame that has one of that name, or else what `elsewhere` finds."""
    if not frames:
        return elsewhere()
    *outer, frame = frames
    column = Code(f"{frame.within()}[{quoted(name)}]", frame.kind.member(name), owner=frame.owner)
    if name in frame.kind.members:
        return column
    other = _among_columns(name, outer, context, elsewhere)
    if frame.kind.closed:
        return other
    if other is None or other.kind.only(Shape.FUNCTION):
        return column
    # Only the data can tell whether it has a column that hides the variable.
    text = f"{frame.within()}.get({quoted(name)}, {other.text})"
    return Code(text, either(column.kind, other.kind), owner=other.owner)


def _outside_masks(node: tree.Name, context: Context) -> Code | None:
    if found := variable(node.name, context):
        return found
    if node.name in _PREDEFINED:
        return _constant(_PREDEFINED[node.name], context)
    frames = [_attached(frame, context) for frame in context.attached]
    return _among_columns(node.name, frames, context, lambda: _predefined(node, context))


def _attached(frame: tree.Name, context: Context) -> Code:
    found = variable(frame.name, context) or _predefined(frame, context)
    if found is None:
        raise Untranslatable(f"{frame.name} was attached, and has been removed since")
    return found


def variable(name: str, context: Context) -> Code | None:
    """The lesson's own variable of that name, if it has one here."""
    kind = context.lookup(name)
    if kind is None:
        return None
    if kind.lost_at is not None:
        raise Untranslatable(f"it needs {name}, from line {kind.lost_at}")
    scope = context.scope
    if scope.node is not None and name in scope.assigned and name not in scope.variables:
        scope.borrowed.add(name)
    spelling = context.names.spelling(name, function=kind.only(Shape.FUNCTION))
    if kind.definition is not None:
        context.hand_over(kind.definition.node)
    return Code(spelling, kind, owner=name)


def _predefined(node: tree.Name, context: Context) -> Code | None:
    name = node.name
    if kind := context.use_data_set(name):
        context.bind(name, kind, node, context.scope.root)
        return variable(name, context)
    if context.scope.loops and name in context.scope.assigned:
        return Code(context.names.spelling(name), NOTHING, owner=name)  # From an earlier turn.
    if function := function_named(name, context):
        return function
    if context.has_loaded:
        return Code(context.names.spelling(name), owner=name)
    return None


def function_named(name: str, context: Context) -> Code | None:
    """rstyle's counterpart to a function of R's, as a value."""
    python_name = vocabulary.python_name(name)
    return None if python_name is None else Code(context.use(python_name), Kind(Shape.FUNCTION))


def _from_package(node: tree.Name, context: Context) -> Code:
    if node.package not in vocabulary.PACKAGES:
        raise Untranslatable(f"rstyle has nothing from the package {node.package}")
    if kind := vocabulary.data_set(node.name):
        return context.call("data", quoted(node.name), kind=kind)
    if function := function_named(node.name, context):
        return function
    raise Untranslatable(f"{node.package}::{node.name} is not in rstyle")


def _constant(code: Code, context: Context) -> Code:
    context.use(code.text)
    return code


@expression.register
def _group(node: tree.Group, context: Context, use: Use = Use.WHOLE) -> Code:
    inner = expression(node.inner, context, use)
    return replace(
        inner, text=inner.within(Level.NUMBER), level=max(inner.level, Level.NUMBER), visible=True
    )


@expression.register
def _block(node: tree.Block, context: Context, use: Use = Use.WHOLE) -> Code:
    if len(node.statements) != 1:
        raise Untranslatable("Python allows no statements within an expression")
    return expression(node.statements[0], context, use)
