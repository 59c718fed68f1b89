"""Sequences of statements, of which each is either translated or kept as a marked comment."""

from collections.abc import Sequence

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Refusal, Statement, Untranslatable
from rstyle.lessons.translation.context import Context, Ending, statement
from rstyle.lessons.translation.kinds import Kind, either
from rstyle.lessons.translation.names import assigned_in


def translate_or_refuse(node: tree.Node, context: Context, ending: Ending) -> None:
    """Emit the Python for `node`, or else its R source and the reason."""
    try:
        with context.new_block() as written, context.deferred(False):
            statement(node, context, ending)
    except (Untranslatable, RecursionError) as error:
        reason = str(error) if isinstance(error, Untranslatable) else "it is nested too deeply"
        line = context.script.line_at(node.start)
        written = [Refusal(context.script.text_of(node), line, reason=reason)]
        for name in assigned_in(node):
            context.lose(name, node)
        if ending is Ending.RETURNED:
            context.scope.results.append(Code("", Kind(lost_at=line)))
    context.block.extend(written)


def emit_all(nodes: Sequence[tree.Node], context: Context, ending: Ending) -> None:
    """Emit a block's statements. Its value is that of the last."""
    for node in nodes:
        translate_or_refuse(node, context, ending if node is nodes[-1] else Ending.DISCARDED)


def body_of(node: tree.Node, context: Context, ending: Ending) -> list[Statement]:
    """The statements of a branch, a loop or a function."""
    with context.new_block() as body:
        emit_all(tree.statements_of(node), context, ending)
    return body


def merged(first: dict[str, Kind], *others: dict[str, Kind]) -> dict[str, Kind]:
    """The variables where several paths meet."""
    variables = dict(first)
    for path in others:
        for name, kind in path.items():
            if variables.setdefault(name, kind) is not kind:
                variables[name] = either(variables[name], kind)
    return variables


@statement.register
def _block(node: tree.Block, context: Context, ending: Ending) -> None:
    emit_all(node.statements, context, ending)
