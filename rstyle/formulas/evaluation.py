"""R's meaning of the expression inside a term, from a fixed set of functions and operators."""

from dataclasses import replace

import numpy as np

from rstyle.formulas.functions import call_function, learnt_arguments
from rstyle.formulas.operators import apply_binary, apply_unary
from rstyle.formulas.sources import Source
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.parser import excerpt, parse_formula
from rstyle.language.tree import Call, Name, Node
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column

# R's variables that a column of the same name hides, and Python's spelling of its constants.
_PREDEFINED = {"T": True, "F": False, "True": True, "False": False, "pi": np.pi}
_CONSTANTS = {"TRUE": True, "FALSE": False, "NA": None, "Inf": np.inf}


def evaluate(node: Node, source: Source, *, text_as_factor: bool = True) -> Cells:
    """A variable's value for each row of `source`."""
    if isinstance(node, Name):
        return source.column(node.name, text_as_factor=text_as_factor)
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
    if not (isinstance(node, Call) and node.name == "scale"):
        return node
    evaluate(node, source)  # Any mistake in it gets the usual message.
    learnt = learnt_arguments([(a.name, _value(a.value, source)) for a in node.arguments])
    constants = tuple(
        tree.Argument(0, 0, name, parse_formula(repr(number).replace("False", "FALSE")))
        for name, number in learnt.items()
    )
    return replace(node, arguments=(node.arguments[0], *constants))


def _value(node: Node, source: Source) -> Cells:
    match node:
        case Name(name=name, quoted=False) if name in _CONSTANTS:
            return as_column(_CONSTANTS[name])
        case Name(name=name) if name not in source and name in _PREDEFINED:
            return as_column(_PREDEFINED[name])
        case Name(name=name, quoted=quoted) if quoted or name != ".":
            return source.column(name)
        case tree.Number() | tree.Text():
            return as_column(node.value)
        case tree.Group():
            return _value(node.inner, source)
        case tree.Unary():
            return apply_unary(node.operator, _value(node.operand, source))
        case tree.Field():
            raise ValueError(f"write {node.name} alone: a formula sees only data's columns")
        case tree.Binary():
            first, steps = tree.chain_of(node)
            result = _value(first, source)
            for step in steps:
                result = apply_binary(step.operator, result, _value(step.right, source))
            return result
        case Call(name=str(function)):
            arguments = ((each.name, _value(each.value, source)) for each in node.arguments)
            return call_function(function, arguments)
    raise ValueError(f"{deparse(node)} has no meaning here")
