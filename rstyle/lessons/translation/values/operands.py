"""Makes operands combine as R's do: by position, where pandas would match their labels."""

import functools
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Use
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import Kind, Mode, Shape, either


def operands_of(node: tree.Binary, context: Context, use: Use) -> tuple[Code, Code]:
    """Both sides of an operator."""
    return expression(node.left, context, use), expression(node.right, context, use)


def of_operands(use: Use) -> Use:
    """What is seen of the operands of arithmetic or a comparison, whose names are the result's."""
    if use is Use.NAMED_FILTER:
        return Use.WHOLE
    return use if use >= Use.WHOLE else Use.CELLS


def paired(left: Code, right: Code, context: Context, use: Use) -> tuple[Code, Code]:
    """The operands in a form that combines by position, and keeps the names that R keeps."""
    a, b = left.kind, right.kind
    # A Series gives the result its index, even if R has the names of the other operand.
    if use >= Use.WHOLE and _loses_names(a, b):
        return without_index(left, context), right
    if use >= Use.WHOLE and _loses_names(b, a) and not a.may_be(Shape.PANDAS):
        return left, without_index(right, context)
    if not (a.may_be(Shape.PANDAS) and b.may_be(Shape.PANDAS)):
        return left, right
    if b.only(Shape.FRAME) and not a.may_be(Shape.FRAME):
        return without_index(left, context), right
    if a.shares_rows(b) and not either(a, b).may_be(Shape.TABULAR):
        return left, right
    return left, without_index(right, context)


def _loses_names(unnamed: Kind, other: Kind) -> bool:
    is_vector = other.may_be(Shape.VECTOR | Shape.SERIES) and not other.single
    return unnamed.only(Shape.FLAT) and not unnamed.named and other.named and is_vector


def without_index(value: Code, context: Context) -> Code:
    """`value` as one of rstyle's arrays, if it may be one of pandas' objects."""
    return as_array(value, context) if value.kind.may_be(Shape.PANDAS) else value


def as_array(value: Code, context: Context) -> Code:
    """`value` as one of rstyle's arrays, whose arithmetic and logic are R's."""
    if value.kind.only(Shape.VECTOR | Shape.ARRAY):
        return value
    kind = unindexed(value.kind)
    shape = kind.shape & ~Shape.SCALAR | Shape.VECTOR.when(kind.may_be(Shape.SCALAR))
    function = "c" if shape is Shape.VECTOR else "as_array"
    return context.call(function, value, kind=replace(kind, shape=shape))


def unindexed(kind: Kind) -> Kind:
    """What a value is once pandas' containers have become rstyle's."""
    shape = kind.shape & (Shape.SCALAR | Shape.VECTOR | Shape.ARRAY)
    shape |= Shape.VECTOR.when(kind.may_be(Shape.SERIES | Shape.NULL))
    shape |= Shape.ARRAY.when(kind.may_be(Shape.TABULAR))
    cells = kind.cells()
    return Kind(shape, cells.mode, cells.complete, kind.named, single=kind.single)


def combined(left: Kind, right: Kind, mode: Mode) -> Kind:
    """An operator's result. The larger operand gives the shape, and pandas' lends its index."""
    shape = _larger(left.shape, right.shape)
    shape |= Shape.GRID.when(mode is Mode.LOGICAL and Shape.FRAME in shape)
    indexed = [kind for kind in (left, right) if kind.may_be(Shape.PANDAS)]
    rows = indexed[0].rows if indexed and indexed[0].shares_rows(indexed[-1]) else None
    complete = left.cells().complete and right.cells().complete
    single = left.single and right.single
    named = any(kind.named and kind.single == single for kind in (left, right))  # The longer's.
    return Kind(shape, mode, complete, named, rows, single)


@functools.cache
def _larger(left: Shape, right: Shape) -> Shape:
    shape = (left | right) & Shape.TABULAR | Shape.VECTOR.when(Shape.NULL in left | right)
    no_larger = Shape(0)
    for option in (Shape.SCALAR, Shape.VECTOR, Shape.SERIES, Shape.ARRAY):
        no_larger |= option
        shape |= (left & option).when(bool(right & no_larger))
        shape |= (right & option).when(bool(left & no_larger))
    return shape


def infix(
    node: tree.Binary, left: Code, symbol: str, right: Code, level: Level, context: Context
) -> Code:
    """``left symbol right``, with the parentheses that Python needs."""
    if level is Level.POWER:
        first, second = left.within(Level.NUMBER), right.within(Level.UNARY)
    else:  # Python would chain two comparisons.
        first, second = left.within(level + (level is Level.COMPARISON)), right.within(level + 1)
    mark = context.line_mark(node.right, after=node.left.end - 1)
    return Code(f"{first} {symbol} {mark}{second}", level=level)
