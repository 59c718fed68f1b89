"""The arguments of ggplot2's functions, as plotnine takes them."""

import re
from typing import Any

from rstyle.base.combine import c
from rstyle.declarations import Declaration
from rstyle.graphics.ggplot_values import for_plotnine
from rstyle.language import tree
from rstyle.language.names import python_name
from rstyle.lessons.translation import forms, ggplot2
from rstyle.lessons.translation.analysis.kinds import Kind
from rstyle.lessons.translation.matching import Match
from rstyle.lessons.translation.vocabulary import word_of
from rstyle.lessons.translation.writing.code import Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, expression
from rstyle.values.scalars import NA

# R takes base graphics' names too, and plotnine has one name for a point's size and a line's.
_SYNONYMS = {"col": "color", "colour": "color", "pch": "shape", "lty": "linetype", "cex": "size"}
_SYNONYMS |= {
    "lwd": "size",
    "linewidth": "size",
    "colours": "colors",
    "outlier_colour": "outlier_color",
}
_COLOURS = re.compile(r"(.*_)?(color|fill)|colors|low|mid|high")
_CONSTANTS = {"TRUE": True, "T": True, "FALSE": False, "F": False, "NA": NA}


def written(found: Match, declared: Declaration, context: Context) -> tuple[Match, str | None, str]:
    """An argument's match, its name and its value."""
    argument, function = found.argument, declared.function.__name__
    name = python_name(argument.name) if argument.name and found.is_extra else found.parameter
    name = None if found.is_extra and not argument.name else _SYNONYMS.get(name or "", name)
    if function in ("geom_text", "geom_label", "annotate"):
        name = {"hjust": "ha", "vjust": "va"}.get(name or "", name)
    if name == "name":  # It is not the first parameter of every scale of plotnine's.
        found = found._replace(place=None)
    assert argument.value is not None
    if found.parameter in declared.among_columns:
        return found, name, _aesthetic(argument.value, context)
    return found, name, _value(tree.ungrouped(argument.value), _role(name, function), context)


def _role(name: str | None, function: str) -> str:
    """Which of R's conventions an argument follows."""
    if name in ("values", "na_value") and function.startswith("scale_"):
        name = _SYNONYMS.get(aesthetic := function.split("_")[1], aesthetic)
    if function in ("aes", "labs", "guides", "lims") or not name:
        return ""
    if name in ("shape", "outlier_shape", "linetype", "method", "ha", "va"):
        return name.removeprefix("outlier_")
    return "color" if _COLOURS.fullmatch(name) else ""


def _aesthetic(node: tree.Node, context: Context) -> str:
    """A column's name, or the text of an expression among the columns."""
    body = node.body if isinstance(node, forms.AmongColumns) else node
    name = body.name if isinstance(body, tree.Name) else ""
    if computed := re.fullmatch(r"\.\.(\w+)\.\.", name):
        after_stat = next(each for each in ggplot2.FUNCTIONS if "after_stat" in each.r_names)
        return f"{context.name_of(after_stat)}({quoted(computed[1])})"
    text = expression(node, context).text
    if body is not node and not text.startswith("lambda: "):
        raise Untranslatable("plotnine takes only one expression in aes()")
    text = text.removeprefix("lambda: ")
    if isinstance(body, tree.Number) or context.flow.declared(body) in ggplot2.FUNCTIONS:
        return text
    is_column = context.flow.variable(body) and not _is_assigned(body, context)
    return quoted(name if is_column else re.sub(r"\0\d+\0", "", text))


def _is_assigned(node: tree.Node, context: Context) -> bool:
    """Whether it is a parameter or a variable of the lesson's own."""
    variable = context.flow.variable(node)
    return bool(variable and not variable.inherited and (variable.sources or variable.scope.node))


def _value(node: tree.Node, role: str, context: Context) -> str:
    if isinstance(node, forms.Formula):  # Its names are columns.
        return quoted(" ".join(context.script.text_of(node).split()))
    if role == "method" and isinstance(node, tree.Name) and not _is_assigned(node, context):
        return quoted(node.name)
    if forms.is_call(node, "vars"):
        return _literal([word_of(each) for each in forms.values_of(node)])
    if word_of(node) == "NULL" and isinstance(node, tree.Name):
        return "None"
    if (constant := _constant(node)) is not None:
        try:
            return _literal(for_plotnine(constant, role))
        except (ValueError, IndexError) as error:
            raise Untranslatable(str(error)) from None
    code = expression(node, context)
    if context.kinds.of(node).within(Kind.FRAME | Kind.MODEL | Kind.NUMBER):
        return code.text
    return context.call("for_plotnine", code, *[quoted(role)] * bool(role)).text


def _constant(node: tree.Node | None) -> Any:
    """The value of a literal, or of `c` of literals. Otherwise None."""
    match node:
        case tree.Number() | tree.Text():
            return node.value
        case tree.Unary(operator="-", operand=tree.Number(value=value)):
            return -value
        case tree.Name(name=name):
            return _CONSTANTS.get(name)
        case tree.Call(name="c", arguments=arguments) if arguments:
            items = [(each.name, _constant(each.value)) for each in arguments]
            if all(value is not None for _, value in items):
                return c(*(c(**{name: value}) if name else value for name, value in items))
    return None


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{quoted(key)}: {_literal(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return quoted(value) if isinstance(value, str) else repr(value)
