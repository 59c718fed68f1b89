"""Assignment to a variable, and to a part of one, which Python changes in place."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.kinds import Kind
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.operator_names import OPERATORS
from rstyle.lessons.translation.writing.code import Code, Untranslatable
from rstyle.lessons.translation.writing.context import (
    Context,
    Ending,
    expression,
    statement,
    translated,
)
from rstyle.lessons.translation.writing.functions import define

_GENERICS = OPERATORS | {"Ops", "Math", "Summary", "$"}
_USUAL_GENERICS = {*_GENERICS, "print", "format", "summary", "plot", "predict", "toString"}
_BUILT_IN_CLASSES = ("default", "data.frame", "factor", "matrix", "table", "list", "numeric")


@statement.register
def _assign(node: tree.Assign, context: Context, ending: Ending) -> None:
    root, value = forms.root_of(node.target), node.value
    variable = context.lesson.scopes.variables[root]
    if _needs_statements(value, context):
        statement(_assigning_last(value, node, context), context, Ending.DISCARDED)
    elif root is not node.target:
        code = expression(value, context)
        is_nested = node.target.children[0] is not root
        if is_nested and any(origin is variable for origin in context.flow.origins(value)):
            code = context.call("copy_of", code)  # Or it would change along with its own part.
        if variable in context.lesson.promised:
            copy = context.call("copy_of", expression(root, context))
            context.emit(f"{context.bind(variable)} = {copy.text}", node)
        target = expression(node.target, context).text
        context.emit(f"{target} = {code.text}", node)
    elif isinstance(value, tree.Function):
        _refuse_method(variable, context)
        define(variable, value, node, context)
    else:
        code = _stored(value, variable, context)
        context.emit(f"{context.bind(variable)} = {code.text}", node)


@translated.register
def _assign_within(node: tree.Assign, context: Context) -> Code:
    variable = context.lesson.scopes.variables[node.target]
    code = _stored(node.value, variable, context)
    return Code(f"({context.bind(variable)} := {code.text})")


def _stored(node: tree.Node, variable: Variable, context: Context) -> Code:
    """The value for a variable. R's values never change through another name."""
    copies, code = context.lesson.copies, expression(node, context)
    holders = copies.holders(node)
    if not variable.parts:
        return context.call("copy_of", code) if holders else code
    if tree.is_word(node, "NULL"):
        return context.call("c")
    if isinstance(node, tree.Number | tree.Text) or tree.is_word(node, "NA"):
        return context.call("c", code)
    can_change = context.kinds.of(node).within(Kind.ARRAYS | Kind.FRAME | Kind.LIST | Kind.MODEL)
    is_made = can_change and copies.is_new(node)
    return code if is_made else context.call("copy_of", code)


def _refuse_method(variable: Variable, context: Context) -> None:
    """R would call `print.result` for any value of the class "result". Python would not."""
    lesson, name = context.lesson, variable.name
    for dot in (at for at, letter in enumerate(name) if letter == "." and at):
        generic, suffix = name[:dot], name[dot + 1 :]
        is_generic = generic in _GENERICS or lesson.flow.library.function(tree.Name(0, 0, generic))
        is_class = suffix in _BUILT_IN_CLASSES or suffix in lesson.classes
        is_called = any(isinstance(n, forms.Callee) and n.name == name for n in lesson.nodes)
        # An unused `print.x` is surely a method of some package's class, and `split.rows` is not.
        is_unused_method = generic in _USUAL_GENERICS and not (is_called or variable.is_read)
        if is_generic and (is_class or is_unused_method):
            raise Untranslatable(f"{name} is an S3 method, which Python's {generic} would not call")


def _needs_statements(value: tree.Node, context: Context) -> bool:
    """Whether the value is a block, or a choice that is written over several lines."""
    if isinstance(value, tree.If):
        parts = list(tree.walk(value, into_functions=False))
        leaves = any(
            isinstance(p, tree.Jump | tree.Block) or forms.is_call(p, "return") for p in parts
        )
        return leaves or not context.is_one_line(value)
    return isinstance(value, tree.Block)


def _assigning_last(value: tree.Node, node: tree.Assign, context: Context) -> tree.Node:
    """`value` with the assignment `node` moved to the end of each of its paths."""
    match value:
        case tree.Block(statements=(*first, last)):
            return replace(value, statements=(*first, _assigning_last(last, node, context)))
        case tree.If(then=then, otherwise=tree.Node() as otherwise):
            paths = (_assigning_last(path, node, context) for path in (then, otherwise))
            return tree.If(value.start, value.end, value.condition, *paths)
        case tree.Jump() | tree.Block() | tree.Call(name="stop" | "return"):
            return value
    return replace(node, start=value.start, end=value.end, value=value)
