"""`if` and `switch`, as statements and as values."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Statement, Untranslatable, Use
from rstyle.lessons.translation.context import Context, Ending, expression, statement
from rstyle.lessons.translation.flow.blocks import body_of, merged
from rstyle.lessons.translation.flow.commands import command
from rstyle.lessons.translation.kinds import NULL, either
from rstyle.lessons.translation.values.calls import idiom
from rstyle.lessons.translation.values.logic import condition

_NOTHING_VISIBLE = Code("None", NULL, visible=False)


@statement.register
def _if(node: tree.If, context: Context, ending: Ending) -> None:
    scope, test = context.scope, condition(node.condition, context)
    before = dict(scope.variables)
    context.emit(f"if {test.text}:", node, body_of(node.then, context, ending))
    after_then, scope.variables = scope.variables, before
    if node.otherwise is not None:
        otherwise = body_of(node.otherwise, context, ending)
        if isinstance(node.otherwise, tree.If) and otherwise[0].starts_with("if"):
            context.block += [replace(otherwise[0], text=f"el{otherwise[0].text}"), *otherwise[1:]]
        else:
            line = context.script.line_at(node.otherwise.start)
            context.block.append(Statement("else:", line, otherwise))
    elif ending is Ending.RETURNED:
        scope.results.append(_NOTHING_VISIBLE)
    scope.variables = merged(after_then, scope.variables)


@expression.register
def _if_value(node: tree.If, context: Context, use: Use = Use.WHOLE) -> Code:
    test = condition(node.condition, context)
    with context.deferred():
        then = expression(tree.ungrouped(node.then), context, use)
        otherwise = _NOTHING_VISIBLE
        if node.otherwise is not None:
            otherwise = expression(tree.ungrouped(node.otherwise), context, use)
    choice = f"{then.within(Level.OR)} if {test.within(Level.OR)}"
    text = f"{choice} else {otherwise.within(Level.CONDITIONAL)}"
    owners = sorted(
        filter(None, (then.owner, otherwise.owner)), key=context.names.changed.__contains__
    )
    visible = then.visible if then.visible == otherwise.visible else None
    kind = either(then.kind, otherwise.kind)
    return Code(text, kind, Level.CONDITIONAL, owners[-1] if owners else None, visible)


@command("switch")
def _switch(call: tree.Call, context: Context, ending: Ending) -> None:
    statement(as_if(call), context, ending)


@idiom("switch")
def _switch_value(call: tree.Call, context: Context, use: Use) -> Code:
    return expression(as_if(call), context, use)


def as_if(call: tree.Call) -> tree.Node:
    """A `switch` on text as the chain of `if`s that it amounts to."""
    subject, *cases = call.arguments or [tree.Argument(0, 0, None, None)]
    default = cases.pop().value if cases and cases[-1].name is None else None
    if not isinstance(subject.value, tree.Name) or not cases or not all(c.name for c in cases):
        raise Untranslatable("switch() is translated only for a variable and named cases")
    chain = default
    for case in reversed(cases):
        label = tree.Text(case.start, case.start, case.name or "")
        test = tree.Binary(
            case.start,
            case.start,
            "==",
            replace(subject.value, start=case.start, end=case.start + 1),
            label,
        )
        if case.value is not None:
            chain = tree.If(case.start, call.end, test, case.value, chain)
        elif isinstance(chain, tree.If) and chain is not default:  # An empty case falls through.
            either_one = tree.Binary(case.start, case.start, "||", test, chain.condition)
            chain = replace(chain, start=case.start, condition=either_one)
    return chain or tree.Name(call.start, call.end, "NULL")
