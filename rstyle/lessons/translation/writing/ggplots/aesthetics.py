"""The arguments of `aes`, which plotnine takes as text."""

import re

from rstyle.language import tree
from rstyle.lessons.translation import forms, ggplot2, tidyverse
from rstyle.lessons.translation.forms import word_of
from rstyle.lessons.translation.writing.code import Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, expression

_EMBRACED = re.compile(r"\{\{ *[\w.]+ *\}\}")
_LINE_MARK = r"\0\d+\0"
_COLUMN_MARK = "the chosen column"  # Stands in an expression for what `_chooser` finds.


def body_of(node: tree.Node) -> tree.Node:
    """An argument's expression, whether or not it has been made to wait for the columns."""
    return node.body if isinstance(node, forms.AmongColumns) else node


def aesthetic_text(argument: tree.Argument, context: Context) -> str:
    """A column's name, or the text of an expression among the columns."""
    if _EMBRACED.search(context.script.text_of(argument)):  # By now, its braces are gone.
        raise Untranslatable("the tidyverse's {{ }} is not in rstyle")
    assert argument.value is not None
    body = body_of(node := tree.ungrouped(argument.value))
    if chooser := _chooser(body):
        return context.call("for_plotnine", expression(chooser, context)).text
    if isinstance(body, tree.Field) and word_of(body.target) == ".data":
        return quoted(body.name)
    if isinstance(body, tree.Number) or context.flow.declared(body) in ggplot2.FUNCTIONS:
        return expression(body, context).text
    if context.flow.variable(body) and not (is_assigned(body, context) or _is_computed(body)):
        expression(node, context)  # It is refused if its variable has been lost.
        return quoted(str(word_of(body)))
    return _expression_text(node, context)


def _expression_text(whole: tree.Node, context: Context) -> str:
    choosers: list[tree.Node] = []

    def marked(node: tree.Node) -> tree.Node:
        if chooser := _chooser(node):
            choosers.append(chooser)
            return tree.Text(node.start, node.end, _COLUMN_MARK)
        return tree.rebuilt(node, marked) if any(map(_chooser, tree.walk(node))) else node

    body = marked(body_of(whole))
    if isinstance(refusal := tidyverse.without_injection(body), forms.Refused):
        raise Untranslatable(refusal.reason)
    text = expression(body if choosers else whole, context).text
    if not choosers and isinstance(whole, forms.AmongColumns) and not text.startswith("lambda: "):
        raise Untranslatable("plotnine takes only one expression in aes()")
    text = re.sub(_LINE_MARK, "", text.removeprefix("lambda: "))
    if _is_computed(body):
        after_stat = next(each for each in ggplot2.FUNCTIONS if "after_stat" in each.r_names)
        computed = re.sub(r"\b__|__\b", "", text)
        return f"{context.name_of(after_stat)}({quoted(computed)})"
    if not choosers:
        return quoted(text)
    # The names go in at once, as in R: when the picture is drawn, a loop may have moved on.
    template = text.replace("{", "{{").replace("}", "}}")
    template = template.replace(quoted(_COLUMN_MARK), "_data.r[{!r}]")
    names = (context.call("for_plotnine", expression(each, context)).text for each in choosers)
    return f"{quoted(template)}.format({', '.join(names)})"


def _is_computed(node: tree.Node) -> bool:
    """Whether it has a stat's result by its older name, such as ``..count..``."""
    return any(re.fullmatch(r"\.\.\w+\.\.", each) for each in tree.names_in(node))


def _chooser(node: tree.Node) -> tree.Node | None:
    """What gives a column's name in ``.data[[name]]``, ``get(name)`` or ``!!sym(name)``."""
    match node:
        case tree.Index(target=tree.Name(name=".data"), double=True, arguments=(name,)):
            return name.value
        case tree.Call(name="get", arguments=(name,)):
            return name.value
        case tree.Unary(operator="!", operand=tree.Unary(operator="!", operand=inner)):
            if forms.is_call(inner, "sym", "as.name", "as.symbol") and inner.arguments:
                return inner.arguments[0].value
    return None


def is_assigned(node: tree.Node, context: Context) -> bool:
    """Whether it is a parameter or a variable of the lesson's own."""
    variable = context.flow.variable(node)
    return bool(variable and not variable.inherited and (variable.sources or variable.scope.node))
