"""Assignment to a variable, and to a part of one."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Code, Untranslatable, Use
from rstyle.lessons.translation.context import Context, Ending, expression, finish, statement
from rstyle.lessons.translation.flow.branches import as_if
from rstyle.lessons.translation.flow.functions import define
from rstyle.lessons.translation.flow.replacement import replace_part
from rstyle.lessons.translation.kinds import NOTHING, Kind, Mode, Shape, vector
from rstyle.lessons.translation.names import root_of
from rstyle.lessons.translation.scopes import Scope
from rstyle.lessons.translation.values.calls import our_call, r_function

_SETTERS = {"row.names": "set_rownames"}


@statement.register
def _assign(node: tree.Assign, context: Context, ending: Ending) -> None:
    _emit(node, context)
    if ending is Ending.RETURNED:
        finish(replace(_assigned_value(node, context), visible=False), node, context, ending)


@statement.register
def _group(node: tree.Group, context: Context, ending: Ending) -> None:
    """Parentheses make R print even what is assigned."""
    inner = tree.ungrouped(node)
    if isinstance(inner, tree.Assign):
        _emit(inner, context)
        if ending is not Ending.DISCARDED:
            closing = tree.Node(node.end - 1, node.end)
            finish(_assigned_value(inner, context), closing, context, ending)
    elif isinstance(inner, tree.If | tree.Block):
        statement(inner, context, ending)
    else:
        value = expression(inner, context, Use.PRINTED if ending is Ending.PRINTED else Use.WHOLE)
        finish(replace(value, visible=True), node, context, ending)


@expression.register
def _assign_within(node: tree.Assign, context: Context, use: Use = Use.WHOLE) -> Code:
    if not isinstance(node.target, tree.Name) or node.outer:
        raise Untranslatable("within an expression, Python assigns only to a plain variable")
    name = node.target.name
    value = _value_for(name, node.value, context)
    context.bind(name, value.kind, node)
    spelling = context.names.spelling(name, function=value.kind.only(Shape.FUNCTION))
    return Code(f"({spelling} := {value.text})", value.kind, owner=name, visible=False)


def _assigned_value(node: tree.Assign, context: Context) -> Code:
    """The value of an assignment that has been emitted."""
    is_simple = isinstance(node.value, tree.Name | tree.Number | tree.Text)
    is_whole = isinstance(node.target, tree.Name)
    return expression(node.value if is_simple and not is_whole else node.target, context)


def _emit(node: tree.Assign, context: Context) -> None:
    target, value = node.target, tree.ungrouped(node.value)
    name = root_of(target)
    if name is None:
        raise Untranslatable("this assigns to something that is not a variable")
    if isinstance(value, tree.Assign):
        _emit(value, context)
        if not isinstance(value.target, tree.Name):
            raise Untranslatable("a chain of assignments is translated only for plain variables")
        _emit(replace(node, value=value.target), context)
    elif _needs_statements(value, context):
        statement(_assigning_last(value, node, context), context, Ending.DISCARDED)
    elif isinstance(target, tree.Name):
        _to_variable(node, name, context)
    elif isinstance(target, tree.Call):
        _emit(_through_setter(node, target), context)
    elif isinstance(target, tree.Index) and isinstance(target.target, tree.Call):
        # names(d)[2] <- "y"
        subscripts = [argument.value for argument in target.arguments if argument.value]
        whole = our_call("replace", target.target, *subscripts, node.value, at=node)
        _emit(replace(node, target=target.target, value=whole), context)
    elif isinstance(target, tree.Field | tree.Index):
        scope = _owning_scope(name, node, context)
        context.bind(name, replace_part(node, target, context), node, scope)


def _to_variable(node: tree.Assign, name: str, context: Context) -> None:
    scope = _owning_scope(name, node, context)
    if isinstance(node.value, tree.Function) and not node.outer:
        define(name, node.value, node, context)
        return
    value = _value_for(name, node.value, context)
    spelling = context.names.spelling(name, function=value.kind.shape is Shape.FUNCTION)
    if node.outer:
        keyword = "global" if scope.node is None else "nonlocal"
        context.scope.declarations.add(f"{keyword} {spelling}")
    if value.owner is not None:
        context.scope.aliases.add(name)
    context.emit(f"{spelling} = {value.text}", node)
    context.bind(name, value.kind, node, scope)


def _value_for(name: str, node: tree.Node, context: Context) -> Code:
    """The value, in the form that the variable's later use calls for."""
    value = expression(tree.ungrouped(node), context)
    if value.text == "[]" and name in context.known.keyed:
        return Code("{}", Kind(Shape.DICT, item=NOTHING))
    if value.text == "None" and name in context.known.grown:
        return context.call("c", kind=vector(Mode(0)))
    if name in context.names.changed_within and value.kind.only(Shape.LISTS) and value.text != "[]":
        return context.call("deepcopy", value, kind=value.kind)  # Its items have other holders.
    if value.owner == name and isinstance(node, tree.Name):
        return value
    return context.stored(value, will_change=name in context.names.changed)


def _owning_scope(name: str, node: tree.Assign, context: Context) -> Scope:
    scopes = list(context.scope.outwards())
    if not node.outer or len(scopes) == 1:
        return context.scope
    if name in context.scope.assigned:
        raise Untranslatable(
            f"Python cannot assign both a local and an outer {name} in one function"
        )
    owner = next((scope for scope in scopes[1:] if name in scope.assigned), scopes[-1])
    context.learnt.volatile.add((owner.node, name))
    return owner


def _through_setter(node: tree.Assign, target: tree.Call) -> tree.Assign:
    """``names(x) <- v`` as ``x <- set_names(x, v)``."""
    setter = _SETTERS.get(target.name or "", f"set_{target.name}")
    holder = target.arguments[0].value
    if target.name == "diag" and holder is not None:
        size = our_call("rmin", our_call("dim", holder, at=node), at=node)
        places = our_call("cbind", *[our_call("seq_len", size, at=node)] * 2, at=node)
        subscript = tree.Argument(node.start, node.start, None, places)
        return replace(
            node, target=tree.Index(target.start, target.end, holder, (subscript,), False)
        )
    if holder is None or len(target.arguments) > 1 or not vocabulary.is_public(setter):
        raise Untranslatable(f"rstyle has no {target.name}(x) <- value")
    return replace(node, target=holder, value=our_call(setter, holder, node.value, at=node))


def _needs_statements(value: tree.Node, context: Context) -> bool:
    """Whether the value is a block, or a choice that is written over several lines."""
    if isinstance(value, tree.Call) and r_function(value, context) != "switch":
        return False
    if not isinstance(value, tree.If | tree.Call):
        return isinstance(value, tree.Block)
    parts = list(tree.walk(value, into_functions=False))
    return (
        context.script.line_at(value.start) < context.script.line_at(value.end - 1)
        or any(isinstance(part, tree.Block | tree.Jump) for part in parts)
        or any(isinstance(part, tree.Call) and part.name in ("stop", "return") for part in parts)
    )


def _assigning_last(value: tree.Node | None, node: tree.Assign, context: Context) -> tree.Node:
    """`value` with the assignment `node` moved to the end of each of its paths."""
    match value:
        case None | tree.Block(statements=()):
            null = tree.Name(node.end - 1, node.end, "NULL")
            return replace(node, start=null.start, value=null)
        case tree.Block(statements=(*first, last)):
            return replace(value, statements=(*first, _assigning_last(last, node, context)))
        case tree.If():
            then, otherwise = (
                _assigning_last(b, node, context) for b in (value.then, value.otherwise)
            )
            return replace(value, then=then, otherwise=otherwise)
        case tree.Call(name="switch"):
            return _assigning_last(as_if(value), node, context)
        case tree.Jump() | tree.Call(name="stop" | "return"):
            return value
    return replace(node, start=value.start, end=value.end, value=value)
