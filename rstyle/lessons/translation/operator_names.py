"""R's operators where they stand as functions, as in ``Reduce(`+`, x)``."""

from collections.abc import Iterable
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.forms import Refused, callee_of, unnamed, values_of, word_of
from rstyle.lessons.translation.matching import Match

_ARITHMETIC = ("+", "-", "*", "/", "^", "%%", "%/%", "%*%", ":")
OPERATORS = frozenset([*_ARITHMETIC, *forms.COMPARISONS, "&", "|", "&&", "||", "!", "[", "[["])


def as_operation(call: tree.Call) -> tree.Node:
    """``"+"(a, b)`` as ``a + b``."""
    operator, at = call.name or "", (call.start, call.end)
    match values_of(call):
        case [target, *_] if operator.startswith("["):
            return tree.Index(*at, target, call.arguments[1:], double=operator == "[[")
        case [operand] if operator in tree.PREFIX_PRECEDENCE:
            return tree.Unary(*at, operator, operand)
        case [left, right] if operator != "!":
            return tree.Binary(*at, operator, left, right)
    return Refused(*at, f"{operator} is given the wrong number of operands")


def as_function(
    name: tree.Name, names: list[str], fixed: Iterable[tree.Argument] = ()
) -> tree.Function:
    """A function of these parameters that calls `name` with them, and then with `fixed`."""
    at = name.start, name.end
    operands = (unnamed(tree.Name(*at, each)) for each in names)
    body = tree.Call(*at, name, (*operands, *fixed))
    return tree.Function(*at, tuple(tree.Argument(*at, each, None) for each in names), body)


def with_subscripts_inside(matches: list[Match]) -> list[Match]:
    """``sapply(x, "[", , 1)`` as ``sapply(x, function(item) item[, 1])``."""
    extras = [found.argument for found in matches if found.is_extra]
    are_fixed = all(isinstance(a.value, tree.Number | tree.Text | None) or a.name for a in extras)
    has_items = any(found.parameter == "X" for found in matches)
    for found in matches if extras and are_fixed and has_items else ():
        value = found.argument.value
        if (
            found.parameter == "FUN"
            and isinstance(value, tree.Name | tree.Text)
            and word_of(value) in ("[", "[[")
        ):
            function = as_function(callee_of(value), ["item"], extras)
            inside = found._replace(argument=replace(found.argument, value=function))
            return [inside if each is found else each for each in matches if not each.is_extra]
    return matches
