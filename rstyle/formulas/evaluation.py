"""R's meaning of the expression inside a term, from a fixed set of functions and operators."""

from dataclasses import replace

import numpy as np

from rstyle.formulas.functions import call_function, learnt_arguments
from rstyle.formulas.operators import apply_binary, apply_unary
from rstyle.formulas.sources import Source
from rstyle.language.deparsing import deparse
from rstyle.language.parsing import excerpt
from rstyle.language.syntax import Call, Chain, Constant, Group, Name, Node, Unary
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column

# R's variables that a column of the same name hides, and Python's spelling of its constants.
_PREDEFINED = {"T": True, "F": False, "True": True, "False": False, "pi": np.pi}


def evaluate(node: Node, source: Source, *, text_as_factor: bool = True) -> Cells:
    """A variable's value for each row of `source`."""
    if isinstance(node, Name):
        return source.column(node.text, text_as_factor=text_as_factor)
    try:
        with np.errstate(all="ignore"):  # As in R, log(0) is -Inf and 0/0 is missing.
            column = _value(node, source)
    except (TypeError, ValueError, IndexError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"in {excerpt(deparse(node))}: {error}") from None
    if len(column) != len(source.index):
        raise ValueError(
            f"{excerpt(deparse(node))} has {len(column)} values, "
            f"but {source.role} has {len(source.index)} rows"
        )
    return column.as_factor() if text_as_factor and column.kind == "character" else column


def with_learnt_constants(node: Node, source: Source) -> Node:
    """`node` as it must be replayed: ``scale(x)`` keeps the training data's mean and sd."""
    if not (isinstance(node, Call) and node.function == "scale"):
        return node
    evaluate(node, source)  # Any mistake in it gets the usual message.
    learnt = learnt_arguments([(name, _value(value, source)) for name, value in node.arguments])
    constants = tuple((name, Constant(number)) for name, number in learnt.items())
    return replace(node, arguments=(node.arguments[0], *constants))


def _value(node: Node, source: Source) -> Cells:
    match node:
        case Name(name) if name not in source and name in _PREDEFINED:
            return as_column(_PREDEFINED[name])
        case Name(name):
            return source.column(name)
        case Constant(value):
            return as_column(value)
        case Group(inner):
            return _value(inner, source)
        case Unary(operator, operand):
            return apply_unary(operator, _value(operand, source))
        case Chain(_, (("$", Name() as column), *_)):
            raise ValueError(f"write {deparse(column)} alone: a formula sees only data's columns")
        case Chain(first, rest):
            result = _value(first, source)
            for operator, operand in rest:
                result = apply_binary(operator, result, _value(operand, source))
            return result
        case Call(function, arguments):
            return call_function(function, ((name, _value(arg, source)) for name, arg in arguments))
    raise ValueError(f"{deparse(node)} has no meaning here")
