"""Loops. The body is translated again until what its variables may hold stops growing."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Untranslatable, Use
from rstyle.lessons.translation.context import Context, Ending, expression, statement
from rstyle.lessons.translation.flow.blocks import body_of, merged
from rstyle.lessons.translation.kinds import NULL, UNKNOWN, Kind, Shape, cell_of
from rstyle.lessons.translation.names import assigned_in, changed_in
from rstyle.lessons.translation.scopes import Loop
from rstyle.lessons.translation.values.logic import condition

# A list that is put inside itself would grow for ever.
_MOST_ROUNDS = 6


def items_of(kind: Kind) -> Kind:
    """What a loop or `sapply` takes from a value, one at a time."""
    if kind.only(Shape.FLAT | Shape.ARRAY | Shape.NULL):
        return cell_of(kind)
    return kind.member().detached() if kind.only(Shape.FRAME | Shape.LISTS) else UNKNOWN


@statement.register
def _for(node: tree.For, context: Context, ending: Ending) -> None:
    sequence = context.stored(expression(tree.ungrouped(node.sequence), context, Use.CELLS))
    kind, item = sequence.kind, items_of(sequence.kind)
    if node.variable in changed_in(node.body) and not item.only(Shape.SCALAR):
        sequence = context.call("deepcopy", sequence)
    if kind.shape is Shape.DICT:
        sequence = Code(f"{sequence.within()}.values()")
    elif kind.shape is Shape.FRAME:
        sequence = Code(f'{sequence.within()}.to_dict("series").values()')
    elif kind.may_be(Shape.SCALAR) and kind.only(Shape.FLAT):
        sequence = context.call("c", sequence)
    elif kind.may_be(Shape.TABULAR | Shape.DICT):  # Python would go through the names.
        raise Untranslatable(
            "this loop may run over a vector, a list or a frame, which differ in Python"
        )

    def heading() -> str:
        context.bind(node.variable, item, node)
        return f"for {context.names.spelling(node.variable)} in {sequence.text}:"

    _loop(node, heading, context, ending)


@statement.register
def _while(node: tree.While, context: Context, ending: Ending) -> None:
    def heading() -> str:
        with context.deferred():
            return f"while {condition(node.condition, context).text}:"

    _loop(node, heading, context, ending)


def _loop(
    node: tree.For | tree.While, heading: Callable[[], str], context: Context, ending: Ending
) -> None:
    scope = context.scope
    before, assigned = dict(scope.variables), assigned_in(node)
    # An outer loop's next round starts from this one's answer, or nesting would be exponential.
    start = merged(before, context.loop_heads.get(node, {}))
    for round_number in range(_MOST_ROUNDS + 1):
        scope.variables = dict(start)
        scope.loops.append(loop := Loop(node, before))
        try:
            text, body = heading(), body_of(node.body, context, Ending.DISCARDED)
        finally:
            scope.loops.pop()
        ends = merged(scope.variables, *loop.exits)
        # A value from an earlier turn has that turn's rows.
        carried = {n: k if n in before else k.detached() for n, k in ends.items() if n in assigned}
        again = merged(start, carried)
        if again == start:
            break
        if round_number == _MOST_ROUNDS - 1:
            again |= {name: replace(UNKNOWN, lost_at=again[name].lost_at) for name in carried}
        start = again
    context.loop_heads[node] = {name: start[name] for name in assigned if name in start}
    scope.variables = ends | start
    context.emit(text, node, body)
    if ending is Ending.RETURNED:
        scope.results.append(Code("None", NULL, visible=False))


@statement.register
def _jump(node: tree.Jump, context: Context, ending: Ending) -> None:
    if not context.scope.loops:
        raise Untranslatable(f"{node.keyword} is outside a loop")
    context.scope.loops[-1].exits.append(dict(context.scope.variables))
    context.emit("break" if node.keyword == "break" else "continue", node)
