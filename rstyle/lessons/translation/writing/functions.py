"""The lesson's own functions, and the arguments that become functions."""

import contextlib
from collections.abc import Iterator

from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.matching import DOTS
from rstyle.lessons.translation.writing.code import Code, Level, Statement, quoted
from rstyle.lessons.translation.writing.context import (
    Context,
    Ending,
    Frame,
    Shared,
    expression,
    translated,
)
from rstyle.lessons.translation.writing.refusals import Needs, body_of, merged, note_call

ABSENT = "..."  # The default of a parameter whose own Python cannot work out beforehand.


def define(variable: Variable, node: tree.Function, at: tree.Node, context: Context) -> None:
    """Emit ``name <- function``. What it lacks is lost with its variable."""
    name = context.bind(variable)
    frame = Frame(context.lesson.scopes.of[node])
    _written(node, frame, name, at, context, may_be_lambda=False)
    if frame.broken:
        context.frame.lost[variable] = frame.broken


@translated.register
def _anonymous(node: tree.Function, context: Context) -> Code:
    return as_function(node, "function", context)


def as_function(node: tree.Function, word: str, context: Context) -> Code:
    """A lambda, or else a function above the statement, whose name is made from `word`."""
    if isinstance(node, forms.Delayed):
        return delayed(node.body, word, context, node)
    frame = Frame(context.lesson.scopes.of[node])
    code = _written(node, frame, word, node, context, may_be_lambda=_is_expression(node.body))
    if frame.broken:
        raise Needs("a function's result", frame.broken)
    note_call(node, node, context)
    return code


def delayed(
    body: tree.Node, word: str, context: Context, node: forms.Delayed | None = None
) -> Code:
    """A function without parameters that evaluates `body` as if it stood here."""
    outer, node = context.frame, node or forms.Delayed(body.start, body.end, (), body)
    frame = Frame(outer.scope, node, dict(outer.lost))
    assigns = any(isinstance(part, tree.Assign) for part in forms.in_scope(body))
    may_be_lambda = _is_expression(body) and not assigns
    code = _written(node, frame, word, node, context, may_be_lambda=may_be_lambda)
    if frame.broken:
        raise Needs("a result", frame.broken)
    outer.lost = merged(outer.lost, frame.lost)
    return code


@translated.register(tree.Block)
@translated.register(tree.Jump)
def _statements(node: tree.Node, context: Context) -> Code:
    """Python allows statements within an expression only by way of a function."""
    if isinstance(node, tree.Block) and len(node.statements) == 1:
        return expression(node.statements[0], context)
    return Code(f"{delayed(node, 'block', context).within()}()")


def _is_expression(node: tree.Node) -> bool:
    """Whether Python can say it without statements."""
    return not any(
        isinstance(part, tree.For | tree.While | tree.Jump)
        or (isinstance(part, tree.Assign) and part is node)
        or (isinstance(part, tree.Block) and len(part.statements) != 1)
        or forms.is_call(part, "return")
        for part in tree.walk(node, into_functions=False)
    )


def _written(
    node: tree.Function,
    frame: Frame,
    word: str,
    at: tree.Node,
    context: Context,
    *,
    may_be_lambda: bool,
) -> Code:
    """The lambda, or the name of the function that is emitted. If `at` assigns it, it is `word`."""
    with _inside(frame, context), context.new_block() as body:
        heading = "" if frame.delayed else _parameters(node, context)
        if may_be_lambda and not body and not _ends_in_picture(node, context):
            result = expression(tree.ungrouped(node.body), context)
            if not body and not frame.outer:
                mark = context.line_mark(tree.ungrouped(node.body), after=node.start)
                return Code(
                    f"lambda{' ' * bool(heading)}{heading}: {mark}{result.text}", Level.LAMBDA
                )
            context.emit(f"return {result.text}", tree.ungrouped(node.body))
        else:
            body += body_of(node.body, context, Ending.RETURNED)
    if not frame.delayed:
        context.spoils[node] = {k: v for k, v in frame.lost.items() if isinstance(k, Shared)}
        # Python's `nonlocal` needs a variable that this function assigns too.
        unbound = context.declared_outer - frame.bound
        names = [v.spelling for v in frame.scope.variables.values() if v in unbound]
        body[:0] = [Statement(f"{name} = None", context.line_of(at)) for name in names]
    name = context.made_up(word, node) if at is node else word
    context.emit(f"def {name}({heading}):", at, [*_declarations(frame, at, context), *body])
    return Code(name)


@contextlib.contextmanager
def _inside(frame: Frame, context: Context) -> Iterator[None]:
    outer, context.frame = context.frame, frame
    try:
        yield
    finally:
        context.frame = outer


def _ends_in_picture(node: tree.Function, context: Context) -> bool:
    """R's pictures give NULL, and rstyle's their axes, which only a statement can drop."""
    ends = (end for end in forms.tails(node.body) if end not in context.visibility.dropped)
    return any(declared and declared.gives_axes for declared in map(context.flow.declared, ends))


def _declarations(frame: Frame, at: tree.Node, context: Context) -> Iterator[Statement]:
    for keyword, is_global in (("global", True), ("nonlocal", False)):
        names = [v.spelling for v in frame.outer if (v.scope.node is None) == is_global]
        if names:
            yield Statement(f"{keyword} {', '.join(names)}", context.line_of(at))


def _parameters(node: tree.Function, context: Context) -> str:
    """The heading's parameters. What must be done before the body is emitted."""
    lesson, scope = context.lesson, context.frame.scope
    tests = (part for part in forms.in_scope(node.body) if forms.is_call(part, "missing"))
    asked = {forms.word_of(value) for test in tests for value in forms.values_of(test)}
    texts, needs_default, previous = [], False, node.start
    variables = context.flow.parameters(node)
    context.frame.bound.update(variables)
    for variable in scope.variables.values():
        if variable.inherited:
            _start(variable, variable.inherited, node, context)
    for parameter, variable in zip(node.parameters, variables, strict=True):
        mark, previous = context.line_mark(parameter, after=previous), parameter.start
        name, default = variable.spelling, parameter.value
        if variable.name == DOTS:
            texts.append(f"{mark}*{context.use('args')}")
            continue
        if default and variable.name not in asked and _is_constant(default, context):
            texts.append(f"{mark}{name}={expression(default, context).text}")
        elif default or needs_default or variable.name in asked or variable in lesson.flow.omitted:
            texts.append(f"{mark}{name}={ABSENT}")
            if default and variable.name in asked:
                context.emit(f"{context.use(f'{name}_is_missing')} = {name} is {ABSENT}", node)
            if default:
                step = Statement(
                    f"{name} = {argument(default, context).text}", context.line_of(node)
                )
                context.emit(f"if {name} is {ABSENT}:", node, [step])
        else:
            texts.append(mark + name)
        needs_default = "=" in texts[-1]
        if variable.parts and variable not in lesson.promised:
            context.emit(f"{name} = {context.call('copy_of', name).text}", node)
    return ", ".join([*texts, *([f"**{context.use('kwargs')}"] if DOTS in scope.variables else [])])


def _is_constant(node: tree.Node, context: Context) -> bool:
    """Whether Python may work out a default when the function is defined."""
    is_plain = not any(isinstance(part, tree.Function | tree.Block) for part in tree.walk(node))
    return is_plain and not (
        context.lesson.effects.reach(node).read or node in context.lesson.promised
    )


def _start(variable: Variable, further: tree.Node, node: tree.Function, context: Context) -> None:
    """Give a local variable the value that R finds further out, until it is assigned."""
    name = context.bind(variable)
    outer = context.flow.variable(further)
    may_be_absent = outer and not outer.inherited and further in context.lesson.scopes.unsure
    if outer and may_be_absent and outer.scope.node is None:
        value = Code(f"{context.call('globals').text}.get({quoted(outer.spelling)})")
    else:
        value = expression(further, context)
    needs_copy = variable.parts or context.lesson.copies.holders(further)
    context.emit(f"{name} = {(context.call('copy_of', value) if needs_copy else value).text}", node)


def argument(node: tree.Node, context: Context) -> Code:
    """A value for a parameter of the lesson's, which may have to wait until it is first read."""
    if node not in context.lesson.promised:
        return expression(tree.ungrouped(node), context)
    return context.call("promise", delayed(tree.ungrouped(node), "argument", context))
