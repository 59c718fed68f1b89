"""The lesson's own functions, as `def` or `lambda`."""

from dataclasses import dataclass

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Statement, Untranslatable, Use, quoted
from rstyle.lessons.translation.context import Context, Ending, expression
from rstyle.lessons.translation.flow.blocks import body_of
from rstyle.lessons.translation.kinds import (
    NOTHING,
    NULL,
    UNKNOWN,
    Definition,
    Kind,
    Shape,
    either,
    joined,
)
from rstyle.lessons.translation.names import assigned_in, changed_in
from rstyle.lessons.translation.scopes import Scope
from rstyle.lessons.translation.values.matching import DOTS


@dataclass(frozen=True)
class _Parts:
    parameters: str
    body: list[Statement]
    kind: Kind


def define(name: str, node: tree.Function, at: tree.Node, context: Context) -> None:
    """Emit ``def`` for ``name <- function``."""
    parts = _translated(node, context, runs_at_once=False)
    spelling = context.names.spelling(name, function=True)
    context.emit(f"def {spelling}({parts.parameters}):", at, parts.body)
    context.bind(name, parts.kind, at)
    definitions, definition = context.learnt.definitions, parts.kind.definition
    earlier = definitions.get(name, definition)
    definitions[name] = definition if earlier and earlier.node is node else None
    if context.known.definitions.get(name, definition) is None:  # A call may mean either.
        context.hand_over(node)


@expression.register
def _function(node: tree.Function, context: Context, use: Use = Use.WHOLE) -> Code:
    context.hand_over(node)
    return anonymous(node, context, runs_at_once=False)


def anonymous(node: tree.Function, context: Context, *, runs_at_once: bool) -> Code:
    """A `lambda`; or, for several statements, the name of a `def` that is emitted first."""
    parts = _translated(node, context, runs_at_once=runs_at_once)
    match parts.body:
        case [Statement(text=text) as only] if only.starts_with("return"):
            heading = f"lambda {parts.parameters}".rstrip()
            return Code(f"{heading}: {text.removeprefix('return ')}", parts.kind, Level.LAMBDA)
    is_applied = runs_at_once and node.parameters
    name = context.names.made_up(
        f"for_each_{node.parameters[0].name}" if is_applied else "function", node
    )
    context.emit(f"def {name}({parts.parameters}):", node, parts.body)
    return Code(name, parts.kind)


def _translated(node: tree.Function, context: Context, *, runs_at_once: bool) -> _Parts:
    names = {parameter.name or "" for parameter in node.parameters}
    scope = Scope(node, context.scope, assigned_in(node.body) | names, runs_at_once)
    if context.masks and not names.isdisjoint(context.masks[-1].kind.members):
        raise Untranslatable("a parameter has the name of a column that is in use here")
    context.scope = scope
    try:
        with context.new_block() as prologue, context.deferred(False):
            parameters = _parameters(node, context)
            body = body_of(node.body, context, Ending.RETURNED)
            _own_copies(node, context)
    finally:
        context.scope = scope.parent or scope
    line = context.script.line_at(node.start)
    declarations = [Statement(text, line) for text in sorted(scope.declarations)]
    kind = Kind(Shape.FUNCTION, definition=_definition(node, scope))
    return _Parts(parameters, declarations + prologue + body, kind)


def _parameters(node: tree.Function, context: Context) -> str:
    """The signature. A default that is not a literal is computed at each call, as in R."""
    texts: list[str] = []
    for parameter in node.parameters:
        name = parameter.name or ""
        context.bind(name, context.known.arguments.get((node, name), UNKNOWN), parameter)
    any_default, previous = False, node.start
    for parameter in node.parameters:
        name = parameter.name or ""
        mark, previous = context.line_mark(parameter, after=previous), parameter.start
        if name == DOTS:
            texts.append(f"{mark}*{context.use('args')}")
            continue
        spelling = mark + context.names.spelling(name)
        if parameter.value is not None:
            any_default = True
            texts.append(f"{spelling}={_default(parameter, parameter.value, context)}")
        else:
            texts.append(f"{spelling}=None" if any_default else spelling)
            if not context.scope.variables[name].shape:
                context.bind(name, UNKNOWN, parameter)
    if any(parameter.name == DOTS for parameter in node.parameters):
        texts.append(f"**{context.use('kwargs')}")
    return ", ".join(texts)


def _default(parameter: tree.Argument, node: tree.Node, context: Context) -> str:
    name, value = parameter.name or "", expression(node, context)
    context.bind(name, either(context.scope.variables.get(name, NOTHING), value.kind), parameter)
    if isinstance(node, tree.Number | tree.Text) or value.text in ("True", "False", "None"):
        return value.text
    spelling = context.names.spelling(name)
    assignment = Statement(f"{spelling} = {value.text}", context.script.line_at(node.start))
    context.emit(f"if {spelling} is None:", parameter, [assignment])
    return "None"


def _own_copies(node: tree.Function, context: Context) -> None:
    """In R, a function that changes its argument or an outer variable changes a copy."""
    scope, changed = context.scope, changed_in(node.body)
    for name in [*(parameter.name or "" for parameter in node.parameters), *sorted(scope.borrowed)]:
        spelling = context.names.spelling(name)
        value = Code(spelling, context.known.arguments.get((node, name), UNKNOWN), owner=name)
        if name in scope.borrowed:
            if any(name in outer.assigned for outer in list(scope.outwards())[1:-1]):
                raise Untranslatable(
                    f"{name} is read from the enclosing function, and then assigned"
                )
            kind = context.ever_held(name, scope.root)
            value = Code(f"{context.use('globals')}()[{quoted(spelling)}]", kind, owner=name)
        if name in changed:
            value = context.stored(value, will_change=True)
        if value.text != spelling:
            context.emit(f"{spelling} = {value.text}", node)


def _definition(node: tree.Function, scope: Scope) -> Definition:
    results = scope.results or [Code("None", NULL)]
    visibilities = {result.visible for result in results}
    # Its own variables die with the call, unless they were handed to it.
    own = scope.assigned - {parameter.name for parameter in node.parameters} - scope.aliases
    return Definition(
        node,
        joined(result.kind for result in results).detached(),
        visibilities.pop() if len(visibilities) == 1 else None,
        shares=any(result.owner is not None and result.owner not in own for result in results),
    )
