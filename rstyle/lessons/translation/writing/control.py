"""Statements: branches, loops, jumps, and values that are printed or returned."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.language.parser import on_one_line
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.analysis.kinds import Kind, of_result
from rstyle.lessons.translation.writing.code import Code, Level, Statement, Untranslatable, quoted
from rstyle.lessons.translation.writing.context import (
    Cause,
    Context,
    Ending,
    expression,
    statement,
    translated,
)
from rstyle.lessons.translation.writing.operators import condition
from rstyle.lessons.translation.writing.refusals import body_of, merged


@statement.register
def _value(node: tree.Node, context: Context, ending: Ending) -> None:
    visibility = context.visibility
    if forms.is_call(node, "return"):
        _return(node, context)
        return
    if forms.is_call(node, "switch") and _has_statements(node, context):
        _switch(node, context, ending)
        return
    if _is_idle(node, context, ending):
        return
    shown = visibility.is_visible(node) if ending is Ending.PRINTED else False
    if shown and isinstance(node, tree.Name | tree.Function) and _is_function(node, context):
        raise Untranslatable("this prints a function's R source")
    code = expression(node if node in visibility.marked else tree.ungrouped(node), context)
    if shown is None:
        code = context.call("autoprint", code)
    elif shown:
        code = Code(f"{context.name_of(vocabulary.base_function('print'))}({code.text})")
    is_returned = ending is Ending.RETURNED and not _gives_nothing(node, context)
    context.emit(f"return {code.text}" if is_returned else code.text, node)


def _is_idle(node: tree.Node, context: Context, ending: Ending) -> bool:
    """Whether it is an `invisible` that computes nothing, and whose value is not needed."""
    if not forms.is_call(node, "invisible") or node in context.visibility.marked:
        return False
    if not all(isinstance(value, tree.Name) for value in forms.values_of(node)):
        return False
    if ending is Ending.RETURNED:
        return node in context.visibility.dropped or not node.arguments
    return not context.script.text_of(node).startswith("invisible")  # The rewriting added it.


def _is_function(node: tree.Node, context: Context) -> bool:
    variable = context.flow.variable(node)
    sources = variable.sources if variable else [node]
    return bool(sources) and all(
        isinstance(each, tree.Function)
        or (isinstance(each, tree.Name) and context.flow.declared(each))
        for each in sources
    )


def _gives_nothing(node: tree.Node, context: Context) -> bool:
    """Whether a function that ends with `node` may as well return None."""
    visibility, declared = context.visibility, context.flow.declared(node)
    if not (isinstance(node, tree.Call) and declared) or node in visibility.marked:
        return False
    is_none = not declared.returns and of_result(declared.function)[0].within(Kind.NONE)
    return node in visibility.dropped or declared.gives_axes or is_none


def _return(node: tree.Call, context: Context) -> None:
    frame = context.frame
    if frame.scope.node is None and not frame.delayed:
        raise Untranslatable("return() is outside a function")
    if frame.delayed and not getattr(frame.delayed, "may_return", False):
        raise Untranslatable("Python cannot return from within an argument")
    (value,) = forms.values_of(node)
    with context.new_block() as written:
        statement(value, context, Ending.RETURNED)
    context.block += written
    if not (written and written[-1].starts_with("return")):
        context.emit("return", tree.Node(node.end - 1, node.end))


@statement.register
def _block(node: tree.Block, context: Context, ending: Ending) -> None:
    context.block += body_of(node, context, ending)


@statement.register
def _steps(node: forms.Steps, context: Context, ending: Ending) -> None:
    for step in node.statements:
        statement(step, context, ending if step is node.statements[-1] else Ending.DISCARDED)


@statement.register(forms.Remark)
def _remark(node: tree.Node, context: Context, ending: Ending) -> None:
    text = on_one_line(context.script.text_of(node))
    context.emit(f"# {' '.join(text.splitlines())}", node)


@statement.register
def _removal(node: forms.Removal, context: Context, ending: Ending) -> None:
    scopes = context.lesson.scopes
    variables = (scopes.variables.get(name) for name in node.names if name not in scopes.unsure)
    names = [
        v.spelling
        for v in variables
        if v and v not in context.frame.lost and v.scope is context.frame.scope
    ]
    if names and not context.frame.delayed:
        context.emit(f"del {', '.join(names)}", node)
    else:
        _remark(node, context, ending)


@statement.register
def _if(node: tree.If, context: Context, ending: Ending) -> None:
    frame, test = context.frame, condition(node.condition, context)
    before = dict(frame.lost)
    context.emit(f"if {test.text}:", node, body_of(node.then, context, ending))
    after_then, frame.lost = frame.lost, before
    if otherwise := node.otherwise and body_of(node.otherwise, context, ending):
        if isinstance(node.otherwise, tree.If) and otherwise[0].starts_with("if"):
            context.block += [replace(otherwise[0], text=f"el{otherwise[0].text}"), *otherwise[1:]]
        else:
            context.emit("else:", node.otherwise or node, otherwise)
    frame.lost = merged(after_then, frame.lost)


@translated.register
def _if_value(node: tree.If, context: Context) -> Code:
    test, before = condition(node.condition, context), dict(context.frame.lost)
    then, otherwise = (expression(path or node, context) for path in (node.then, node.otherwise))
    context.frame.lost = merged(before, context.frame.lost)
    choice = f"{then.within(Level.OR)} if {test.within(Level.OR)}"
    return Code(f"{choice} else {otherwise.within(Level.CONDITIONAL)}", Level.CONDITIONAL)


def _has_statements(call: tree.Call, context: Context) -> bool:
    """Whether a `switch` has a branch that only a statement can say."""
    branches = [value.body for value in forms.values_of(call) if isinstance(value, forms.Delayed)]
    parts = (part for branch in branches for part in tree.walk(branch, into_functions=False))
    is_rs = context.flow.declared(call) and call.arguments and call.arguments[0].value
    return bool(is_rs) and any(
        isinstance(p, tree.Assign | tree.Jump | tree.For) or forms.is_call(p, "return")
        for p in parts
    )


def _switch(call: tree.Call, context: Context, ending: Ending) -> None:
    """`switch` as Python's `match`."""
    (subject, *branches), frame = call.arguments, context.frame
    labels = [quoted(branch.name) for branch in branches if branch.name]
    chosen = expression(subject.value or call, context)
    if labels:
        chosen = context.call("case_of", chosen, *labels)
    else:
        chosen = context.call("switch", chosen, *map(str, range(1, len(branches) + 1)))
    cases: list[Statement] = []
    paths, patterns = [frame.lost], []
    for number, branch in enumerate(branches, 1):
        patterns.append(quoted(branch.name) if branch.name else "None" if labels else str(number))
        if body := branch.value.body if isinstance(branch.value, forms.Delayed) else branch.value:
            frame.lost, heading = dict(paths[0]), f"case {' | '.join(patterns)}:"
            cases.append(
                Statement(heading, context.line_of(branch), body_of(body, context, ending))
            )
            paths.append(frame.lost)
            patterns = []
    frame.lost = merged(*paths)
    context.emit(f"match {chosen.text}:", call, cases)


@statement.register(tree.For)
@statement.register(tree.While)
def _loop(node: tree.For | tree.While, context: Context, ending: Ending) -> None:
    frame = context.frame
    sequence = _sequence(node, context) if isinstance(node, tree.For) else None
    start = None
    while start is None or frame.lost.keys() - start.keys():  # What a turn loses, the next lacks.
        start = dict(frame.lost)
        frame.loops.append({})
        try:
            with context.new_block() as written:
                _turn(node, sequence, context)
        finally:
            frame.lost = merged(start, frame.lost, frame.loops.pop())
    context.block += written


def _turn(node: tree.For | tree.While, sequence: Code | None, context: Context) -> None:
    first = []
    if isinstance(node, tree.While):
        heading = f"while {condition(node.condition, context).text}:"
    else:
        variable = context.lesson.scopes.variables[node]
        name = context.bind(variable)
        heading = f"for {name} in {sequence and sequence.text}:"
        if variable.parts:
            first = [
                Statement(f"{name} = {context.call('copy_of', name).text}", context.line_of(node))
            ]
    context.emit(heading, node, [*first, *body_of(node.body, context, Ending.DISCARDED)])


def _sequence(node: tree.For, context: Context) -> Code:
    lesson, sequence = context.lesson, tree.ungrouped(node.sequence)
    if node in lesson.counting.loops:
        return _range(sequence, context) or Code(f"{expression(sequence, context).text}.tolist()")
    code = expression(sequence, context)
    is_plain = (
        context.kinds.of(sequence).within(Kind.VECTOR | Kind.LIST)
        and context.kinds.has_no_dates(sequence)
        and not lesson.copies.holders(sequence)
    )
    # R loops over a frame's columns, a factor's labels and the numbers behind dates.
    return code if is_plain else context.call("as_vector", code)


def _range(run: tree.Node, context: Context) -> Code | None:
    """``1:n`` as Python's `range`, if it is sure to count upwards and R's `range` is not needed."""
    if not isinstance(run, tree.Binary) or "range" in context.lesson.words:
        return None
    first, last = map(context.lesson.counting.span, run.children)
    if not (first and last and first.greatest <= last.least):
        return None
    start, end = (_as_int(tree.ungrouped(end), context) for end in run.children)
    stop = str(last.least + 1) if end.text.isdigit() else f"{end.within(Level.SUM)} + 1"
    return context.call("range", start, stop)


def _as_int(node: tree.Node, context: Context) -> Code:
    if isinstance(node, tree.Number):
        return Code(str(int(node.value.real)), Level.NUMBER)
    code = expression(node, context)
    return code if context.kinds.of(node) is Kind.INT else context.call("int", code)


@statement.register
def _jump(node: tree.Jump, context: Context, ending: Ending) -> None:
    frame = context.frame
    if not frame.loops:
        place = "within an argument" if frame.delayed else "outside a loop"
        frame.broken = frame.broken or Cause(context.line_of(node), f"{node.keyword} is {place}")
        raise Untranslatable(f"{node.keyword} is {place}")
    frame.loops[-1] = merged(frame.loops[-1], frame.lost)
    context.emit("break" if node.keyword == "break" else "continue", node)
