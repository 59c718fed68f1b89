"""Statements that stay R, in a comment, and what is lost with them."""

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.effects import SEEDING, Reach
from rstyle.lessons.translation.writing.code import Caveat, Refusal, Statement, Untranslatable
from rstyle.lessons.translation.writing.context import (
    Cause,
    Context,
    Ending,
    Losses,
    Shared,
    statement,
)


class Needs(Untranslatable):
    """The statement depends on one that was not translated."""

    def __init__(self, what: str, cause: Cause) -> None:
        super().__init__(f"it needs {what} from line {cause.line}, where {cause.reason}")
        self.cause = cause


def attempt(
    node: tree.Node, context: Context, ending: Ending, typed: tree.Node | None = None
) -> None:
    """Emit the Python for `node`, or else the R that was `typed` for it, and the reason."""
    frame, before = context.frame, dict(context.frame.lost)
    outer = context.needs, context.notes
    context.needs, context.notes = {}, []
    try:
        with context.new_block() as written:
            statement(node, context, ending)
        # Only now, so that a statement with a fault of its own is refused for that.
        for what, cause in context.needs.items():
            raise Needs(what.value if isinstance(what, Shared) else what.name, cause)
        context.block += (
            [*written, *context.notes] if _is_flat(written) else [*context.notes, *written]
        )
    except Untranslatable as error:
        if frame.loops and _has_jump(node):
            raise  # Without its `break` or `next`, the rest of the loop would be wrong.
        frame.lost = before
        cause = refuse(node, error, context, typed)
        leaves = any(forms.is_call(part, "return") for part in forms.in_scope(node))
        owners = {v.scope for v in frame.lost.keys() - before.keys() if not isinstance(v, Shared)}
        if ending is Ending.RETURNED or leaves or (owners - {frame.scope} and not frame.delayed):
            frame.broken = frame.broken or cause
    finally:
        context.needs, context.notes = outer


def refuse(
    node: tree.Node, error: Untranslatable, context: Context, typed: tree.Node | None = None
) -> Cause:
    """Emit a statement as a comment, and lose all that it would have changed."""
    line, frame = context.line_of(typed or node), context.frame
    cause = error.cause if isinstance(error, Needs) else Cause(line, str(error))
    frame.lost = frame.lost | _lost_with(node, cause, context)
    context.block.append(Refusal(context.script.text_of(typed or node), line, reason=str(error)))
    return cause


def body_of(node: tree.Node, context: Context, ending: Ending) -> list[Statement]:
    """The statements of a branch, a loop or a function. Its value is that of the last."""
    parts = [node] if isinstance(node, forms.Steps) else tree.statements_of(node)
    with context.new_block() as body:
        for part in parts:
            attempt(part, context, ending if part is parts[-1] else Ending.DISCARDED)
    return body


def merged(*paths: Losses) -> Losses:
    """What is lost where several paths meet, each for its earliest cause."""
    return {what: cause for path in reversed(paths) for what, cause in path.items()}


def note_use(declared: Declaration, at: tree.Node, context: Context) -> None:
    """Follow the picture and the random stream through a call of one of rstyle's functions."""
    lost = context.frame.lost
    if declared.picture == "starts":
        lost.pop(Shared.PICTURE, None)
    elif declared.picture == "adds":
        context.need(Shared.PICTURE)
    if SEEDING in declared.r_names:
        lost.pop(Shared.STREAM, None)
    elif declared.random and Shared.STREAM in lost:
        cause = lost[Shared.STREAM]
        text = f"# Its random numbers may not be R's: line {cause.line} was left out, and may draw."
        if not any(isinstance(note, Caveat) for note in context.notes):
            context.notes.append(Caveat(text, context.line_of(at)))


def note_call(function: tree.Function, at: tree.Node, context: Context) -> None:
    """Follow all that is lost through a call of one of the lesson's functions."""
    reach = context.lesson.effects.reach(function)
    if context.frame.lost:
        for variable in sorted(reach.read, key=lambda variable: variable.name):
            context.need(variable)
        pictures = {declared.picture for declared in reach.declared}
        for declared in reach.declared:
            if declared.random or (declared.picture == "adds" and "starts" not in pictures):
                note_use(declared, at, context)
    for reached in (function, *reach.functions):
        context.frame.lost = merged(context.frame.lost, context.spoils.get(reached, {}))


def _is_flat(statements: list[Statement]) -> bool:
    return all(each.body is None for each in statements)


def _has_jump(node: tree.Node) -> bool:
    """Whether it has a `break` or a `next` for a loop around it."""
    is_function = isinstance(node, tree.Function) and not isinstance(node, forms.Delayed)
    if is_function or isinstance(node, tree.For | tree.While):
        return False
    return isinstance(node, tree.Jump) or any(map(_has_jump, node.children))


def _lost_with(node: tree.Node, cause: Cause, context: Context) -> Losses:
    if isinstance(node, tree.Assign) and isinstance(node.value, tree.Function):
        return {context.lesson.scopes.variables[forms.root_of(node.target)]: cause}  # Nothing ran.
    reach = context.lesson.effects.reach(node)
    lost: Losses = dict.fromkeys(reach.assigned, cause)
    if (reach.is_random or reach.unknown) and Shared.STREAM not in context.frame.lost:
        lost[Shared.STREAM] = Cause(context.line_of(node), cause.reason)
    if _may_start_picture(reach, context):
        lost[Shared.PICTURE] = cause
    if any(forms.is_call(part, "attach", "load") for part in tree.walk(node)):
        lost[Shared.ATTACHED] = cause
    return lost


def _may_start_picture(reach: Reach, context: Context) -> bool:
    """An unknown function may, if it is not called for its value, or if nothing else has."""
    if any(declared.picture == "starts" or declared.may_draw for declared in reach.declared):
        return True
    if not any(declared.picture == "starts" or declared.may_draw for declared in context.used):
        return bool(reach.unknown)
    dropped = context.visibility.dropped
    return any(isinstance(each, tree.Call) and each.function in reach.unknown for each in dropped)
