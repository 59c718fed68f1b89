"""``d$x <- v``, ``x[i] <- v`` and the like, which Python does in place."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Untranslatable, Use, quoted
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.flow.list_items import replace_item
from rstyle.lessons.translation.kinds import Kind, Mode, Shape, either, scalar, vector
from rstyle.lessons.translation.names import root_of
from rstyle.lessons.translation.values.operands import without_index
from rstyle.lessons.translation.values.subscripts import EVERY, Subscript, rloc, subscripts_of

Part = tree.Field | tree.Index

_ONE_BRACKET = "assign through one pair of brackets, as in d[rows, columns] <- value"


def replace_part(node: tree.Assign, target: Part, context: Context) -> Kind:
    """Emit the assignment, and tell what the changed variable then holds."""
    holder_node, subscripts = target.target, _subscripts(target, context)
    is_member = _is_member(target) and len(subscripts) == 1
    if isinstance(holder_node, Part) and not context.peek(holder_node.target).only(
        Shape.LISTS | Shape.OBJECT
    ):
        subscripts = _rows_and_column(holder_node, target, subscripts, context)
        holder_node, is_member = holder_node.target, False
    holder = _holder(holder_node, node, context)
    if holder.kind.shape and holder.kind.only(Shape.LISTS):
        will_change = holder.owner in context.names.changed_within
        value = expression(tree.ungrouped(node.value), context)
        value = context.stored(value, will_change=will_change)
        if not (is_member or (subscripts[0].is_one and value.kind.only(Shape.SCALAR))):
            raise Untranslatable("single brackets on a list have no counterpart: use [[ ]] or $")
        changed = replace_item(node, holder, subscripts[0], value, context)
    else:
        value = expression(tree.ungrouped(node.value), context, Use.CODES)
        if is_member and holder.kind.may_be(Shape.FRAME):
            changed = _column(node, holder, subscripts[0], value, context)
        elif holder.kind.shape is Shape.OBJECT or (is_member and isinstance(target, tree.Field)):
            raise Untranslatable("$ assigns only to a frame's columns and a list's items in rstyle")
        else:
            context.emit(f"{rloc(holder, subscripts)} = {value.text}", node)
            changed = _with_cells(holder.kind, subscripts, value.kind)
    while isinstance(holder_node, Part):
        label = holder_node.name if isinstance(holder_node, tree.Field) else None
        changed = context.peek(holder_node := holder_node.target).with_member(label, changed)
    return changed


def _is_member(part: Part) -> bool:
    return isinstance(part, tree.Field) or part.double


def _subscripts(part: Part, context: Context) -> list[Subscript]:
    if isinstance(part, tree.Index):
        return subscripts_of(part, context, Use.FILTER)[0]
    name = tree.Text(part.start, part.end, part.name)
    return [Subscript(name, Code(quoted(part.name), scalar(Mode.TEXT)))]


def _rows_and_column(
    inner: Part, outer: Part, last: list[Subscript], context: Context
) -> list[Subscript]:
    """``d$x[i]``, ``d[, j][i]`` and ``d[i, ]$x`` as ``d[i, j]``: pandas would change a copy."""
    match _subscripts(inner, context), last:
        case [rows, Subscript(node=None)], [column] if _is_member(outer):
            return [rows, column]
        case [column], [rows] if _is_member(inner) and isinstance(outer, tree.Index):
            return [rows, column]
        case [Subscript(node=None), column], [rows] if column.is_one and not _is_member(outer):
            return [rows, column]
    raise Untranslatable(_ONE_BRACKET)


def _holder(node: tree.Node, at: tree.Assign, context: Context) -> Code:
    """The object to change, which must be the very one that the variable holds."""
    holder = expression(node, context)
    kind = holder.kind
    if holder.owner is None or holder.owner != root_of(node):
        raise Untranslatable(_ONE_BRACKET)
    if isinstance(node, Part) and context.peek(node.target).may_be(Shape.OBJECT):
        raise Untranslatable("a model's fields cannot be changed in rstyle")
    if isinstance(node, tree.Name) and kind.may_be(Shape.NULL):
        context.learnt.grown.add(node.name)
    if kind.may_be(Shape.SCALAR) and kind.only(Shape.FLAT):
        context.emit(f"{holder.text} = {context.call('c', holder).text}", at)
        return holder.of_kind(replace(kind, shape=Shape.VECTOR))
    return holder


def _column(node: tree.Assign, frame: Code, key: Subscript, value: Code, context: Context) -> Kind:
    """``d$x <- v``. pandas' own bracket matches by label, so it serves only where that is right."""
    kind, given = frame.kind, value.kind
    plain, by_position = f"{frame.within()}[{key.code.text}]", rloc(frame, [EVERY, key])
    is_by_name = key.code.kind.only(Mode.TEXT)
    if given.shape is Shape.NULL:
        is_absent = kind.closed and key.label not in kind.members  # R does not mind.
        context.emit(
            f"del {plain}" if is_by_name and not is_absent else f"{by_position} = None", node
        )
        return kind.without_member(key.label)
    if not kind.only(Shape.FRAME):
        if not (is_by_name and given.only(Shape.FLAT)):
            raise Untranslatable("this may assign to a frame or to a list, which differ in Python")
        context.emit(f"{plain} = {without_index(value, context).text}", node)
        return kind.with_member(key.label, given.detached())
    # pandas would make R's 0, which is a double, a column of integers.
    is_word = given.only(Shape.SCALAR) and given.mode is Mode.TEXT
    is_plain = is_by_name and (is_word or (given.only(Shape.SERIES) and given.shares_rows(kind)))
    context.emit(f"{plain if is_plain else by_position} = {value.text}", node)
    return kind.with_member(key.label, given.cells())


def _with_cells(holder: Kind, subscripts: list[Subscript], value: Kind) -> Kind:
    """What `holder` is after ``holder[subscripts] <- value``."""
    first, given = subscripts[0], value.cells()
    if not holder.only(Shape.FRAME):
        kind = _mixed(vector(Mode(0)) if holder.only(Shape.NULL) else holder, given)
        if len(subscripts) > 1:
            return kind
        # A vector grows by name, or by position and then perhaps with gaps.
        return replace(kind, complete=False, named=kind.named or first.code.kind.may_be(Mode.TEXT))
    if value.shape is Shape.NULL:
        return holder.without_member(None)
    is_whole = (len(subscripts) == 1 or first.node is None) and first.code.kind.only(Shape.FLAT)
    labels = subscripts[-1].labels(holder)
    if labels is None:
        kind = holder.with_members(
            lambda old: either(old, given) if is_whole else _mixed(old, given)
        )
        return replace(
            kind, closed=holder.closed and not subscripts[-1].code.kind.may_be(Mode.TEXT)
        )
    for label in labels:
        is_new = holder.closed and label not in holder.members
        old = Kind(mode=Mode(0)) if is_new else holder.member(label)
        holder = holder.with_member(label, given if is_whole else _mixed(old, given))
    return holder


def _mixed(old: Kind, given: Kind) -> Kind:
    """Old cells and new ones together. A factor stays one, with NA for a label that it lacks."""
    if old.mode is Mode.FACTOR:
        return replace(old, complete=False, single=False)
    mode = old.mode | given.mode & ~Mode.FACTOR | Mode.NUMBER.when(given.may_be(Mode.FACTOR))
    complete = old.complete and given.complete and not old.may_be(Mode.FACTOR)
    return replace(old, mode=mode, complete=complete, single=False, python_type=None)
