"""Calls as statements. Some are statements in Python too, such as `return`."""

from collections.abc import Callable

from rstyle.language import tree
from rstyle.language.parser import on_one_line
from rstyle.lessons.translation.code import Code, Refusal, Untranslatable, Use
from rstyle.lessons.translation.context import Context, Ending, expression, finish, statement
from rstyle.lessons.translation.registry import Registry
from rstyle.lessons.translation.values.calls import idiom, r_function
from rstyle.lessons.translation.values.matching import arguments_of

# The translations of calls that stand alone.
_COMMANDS: Registry[Callable[[tree.Call, Context, Ending], None]] = Registry()
command = _COMMANDS.register


@statement.register
def _call(node: tree.Call, context: Context, ending: Ending) -> None:
    name = r_function(node, context) or ""
    if name in _COMMANDS:
        _COMMANDS[name](node, context, ending)
    elif context.script.text_of(node.function).endswith("opts_chunk$set"):
        context.emit("# knitr's options have no counterpart in a notebook.", node)
    else:
        statement.dispatch(tree.Node)(node, context, ending)


@statement.register
def _unary(node: tree.Unary, context: Context, ending: Ending) -> None:
    if node.operator == "?":  # R's help, on which nothing in the lesson depends.
        keep_as_comment(node, context)
    else:
        statement.dispatch(tree.Node)(node, context, ending)


def keep_as_comment(node: tree.Node, context: Context) -> None:
    """Emit R code that Python has no need of."""
    text = on_one_line(context.script.text_of(node))
    context.emit(f"# {' '.join(text.splitlines())}", node)


@command("return")
def _return(call: tree.Call, context: Context, ending: Ending) -> None:
    if context.scope.node is None:
        raise Untranslatable("return() is outside a function")
    value = arguments_of(call, "value", required=0).get("value")
    statement(value or tree.Name(call.start, call.end, "NULL"), context, Ending.RETURNED)


@command("system.time")
def _timed(call: tree.Call, context: Context, ending: Ending) -> None:
    """What is timed often assigns a model, which the rest of the lesson needs."""
    statement(arguments_of(call, "expr", "gcFirst")["expr"], context, Ending.DISCARDED)
    line = context.script.line_at(call.end - 1)
    context.block.append(Refusal("system.time(...)", line, reason="the code runs without timing"))


@command("print")
def _print(call: tree.Call, context: Context, ending: Ending) -> None:
    """R's `print` returns its argument, and `rprint` nothing."""
    printed = arguments_of(call, "x", "...")["x"]
    if ending is not Ending.RETURNED or not isinstance(printed, tree.Name):
        statement.dispatch(tree.Node)(call, context, ending)
        return
    finish(expression(call, context), call, context, Ending.DISCARDED)
    statement(tree.call_to("invisible", printed, at=call), context, ending)


@idiom("return", "data", "library", "stop", "attach", "load")
def _misplaced(call: tree.Call, context: Context, use: Use) -> Code:
    raise Untranslatable(f"{call.name}() is translated only as a statement of its own")
