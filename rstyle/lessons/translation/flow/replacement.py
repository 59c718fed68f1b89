"""``d$x <- v``, ``x[i] <- v`` and the like, which Python does in place."""

from dataclasses import replace

from rstyle.lessons.syntax import tree
from rstyle.lessons.translation.code import Code, Level, Untranslatable, quoted
from rstyle.lessons.translation.context import Context, Use, expression
from rstyle.lessons.translation.kinds import NOTHING, Kind, Mode, Shape, either, scalar, vector
from rstyle.lessons.translation.names import root_of
from rstyle.lessons.translation.values.atoms import is_constant
from rstyle.lessons.translation.values.results import cells_of
from rstyle.lessons.translation.values.subscripts import (
    EVERY,
    Subscript,
    list_position,
    rloc,
    subscripts_of,
)


def replace_part(node: tree.Assign, context: Context) -> Kind:
    """Emit the assignment, and tell what the changed variable then holds."""
    target = node.target
    assert isinstance(target, tree.Field | tree.Index)
    subscripts = _subscripts(target, context)
    holder_node = target.target
    if column := _as_frame_cells(target, subscripts, context):
        holder_node, subscripts = column
    holder = _holder(holder_node, node, context)
    is_member = column is None and (isinstance(target, tree.Field) or target.double)
    if holder.kind.only(Shape.LISTS) and holder.kind.shape:
        changed = _list_item(node, holder, subscripts, context, is_member=is_member)
    elif is_member and len(subscripts) == 1 and holder.kind.may_be(Shape.FRAME):
        changed = _column(node, holder, subscripts[0], context)
    elif holder.kind.only(Shape.OBJECT) or (isinstance(target, tree.Field) and column is None):
        raise Untranslatable("only a frame's columns and a list's items can be assigned in rstyle")
    else:
        changed = _cells(node, holder, subscripts, context)
    return _of_variable(holder_node, changed, context)


def _subscripts(part: tree.Field | tree.Index, context: Context) -> list[Subscript]:
    if isinstance(part, tree.Index):
        return subscripts_of(part, context, Use.FILTER)[0]
    name = tree.Text(part.start, part.end, part.name)
    return [Subscript(name, Code(quoted(part.name), scalar(Mode.TEXT)))]


def _as_frame_cells(
    target: tree.Field | tree.Index, subscripts: list[Subscript], context: Context
) -> tuple[tree.Node, list[Subscript]] | None:
    """``d$x[i]``, ``d[, j][i]`` and ``d[i, ]$x`` as ``d[i, j]``: pandas would change a copy."""
    inner = target.target
    if not isinstance(inner, tree.Field | tree.Index):
        return None
    if context.peek(inner.target).only(Shape.LISTS | Shape.OBJECT):
        return None
    first = _subscripts(inner, context)
    is_member = isinstance(target, tree.Field) or target.double
    if len(subscripts) == 1 and len(first) == 2 and first[1].node is None and is_member:
        return inner.target, [first[0], subscripts[0]]
    is_column = (
        isinstance(inner, tree.Field) or inner.double or (len(first) == 2 and first[0].node is None)
    )
    if len(subscripts) == 1 and is_column and first[-1].is_one and isinstance(target, tree.Index):
        return inner.target, [subscripts[0], first[-1]]
    raise Untranslatable("assign through one pair of brackets, as in d[rows, columns] <- value")


def _holder(node: tree.Node, at: tree.Assign, context: Context) -> Code:
    """The object to change, which must be the very one that the variable holds."""
    holder = expression(node, context)
    if holder.owner is None or holder.owner != root_of(node):
        raise Untranslatable("assign through one pair of brackets, as in d[rows, columns] <- value")
    if isinstance(node, tree.Name):
        if context.lookup(node.name) is None and holder.kind.shape:
            raise Untranslatable(
                f"{node.name} is an attached column: assign it to a variable first"
            )
        if holder.kind.may_be(Shape.NULL):
            context.learnt.grown.add(node.name)
        if holder.kind.may_be(Shape.SCALAR) and holder.kind.only(Shape.FLAT):
            context.emit(f"{holder.text} = {context.call('c', holder).text}", at)
            return holder.of_kind(replace(holder.kind, shape=Shape.VECTOR))
    elif isinstance(node, tree.Field | tree.Index) and context.peek(node.target).may_be(
        Shape.OBJECT
    ):
        raise Untranslatable("a model's fields cannot be changed in rstyle")
    return holder


def _of_variable(node: tree.Node, kind: Kind, context: Context) -> Kind:
    """What a variable holds once its part `node` is of this kind."""
    while isinstance(node, tree.Field | tree.Index):
        outer = context.peek(node.target)
        kind = _with_member(outer, node.name if isinstance(node, tree.Field) else None, kind)
        node = node.target
    return kind


def _with_member(holder: Kind, name: str | None, value: Kind) -> Kind:
    if name is not None:
        return replace(holder, members={**holder.members, name: value})
    changed = holder.with_members(lambda member: either(member, value.detached()))
    item = either(NOTHING if holder.closed else holder.item or holder.member(), value.detached())
    return replace(changed, item=item, closed=False)


def _without_member(holder: Kind, name: str | None) -> Kind:
    if name is None:
        return replace(holder, members={}, closed=False, item=holder.member())
    return replace(holder, members={n: k for n, k in holder.members.items() if n != name})


def _label(subscript: Subscript) -> str | None:
    return subscript.node.value if isinstance(subscript.node, tree.Text) else None


def _column(node: tree.Assign, frame: Code, key: Subscript, context: Context) -> Kind:
    """``d$x <- v``. pandas' own bracket matches by label, so it serves only where that is right."""
    label, plain = _label(key), f"{frame.within()}[{key.code.text}]"
    is_frame = frame.kind.only(Shape.FRAME)
    if is_constant(node.value, "NULL") and label is not None:
        is_absent = frame.kind.closed and label not in frame.kind.members  # R does not mind.
        context.emit(f"{rloc(frame, [key])} = None" if is_absent else f"del {plain}", node)
        return _without_member(frame.kind, label)
    value = expression(tree.ungrouped(node.value), context, Use.CODES if is_frame else Use.WHOLE)
    kind = value.kind
    if not is_frame:
        if (
            not (kind.only(Shape.SCALAR) and key.code.kind.only(Mode.TEXT))
            and frame.kind.may_be(Shape.LISTS)
            and kind.may_be(Shape.PANDAS)
        ):
            value = context.call("c", value) if kind.only(Shape.FLAT) else _ambiguous()
        context.emit(f"{plain} = {value.text}", node)
        return _with_member(frame.kind, label, kind)
    is_aligned = kind.only(Shape.SCALAR) or (
        kind.only(Shape.SERIES) and kind.shares_rows(frame.kind)
    )
    is_plain = is_aligned and key.code.kind.only(Mode.TEXT)
    context.emit(f"{plain if is_plain else rloc(frame, [EVERY, key])} = {value.text}", node)
    if kind.only(Shape.NULL):
        return _without_member(frame.kind, label)
    return _with_member(frame.kind, label, cells_of(kind))


def _ambiguous() -> Code:
    raise Untranslatable("this may assign to a frame or to a list, which differ in Python")


def _cells(node: tree.Assign, holder: Code, subscripts: list[Subscript], context: Context) -> Kind:
    """``x[i] <- v``, ``d[i, j] <- v``."""
    kind = holder.kind
    value = expression(tree.ungrouped(node.value), context, Use.CODES)
    context.emit(f"{rloc(holder, subscripts)} = {value.text}", node)
    given = cells_of(value.kind)

    def mixed(old: Kind) -> Kind:
        mode = old.mode if old.mode is Mode.FACTOR else old.mode | given.mode
        mode |= (
            Mode.NUMBER if given.may_be(Mode.FACTOR) and old.mode is not Mode.FACTOR else Mode(0)
        )
        # A label that is not among a factor's levels becomes NA.
        complete = old.complete and given.complete and not old.may_be(Mode.FACTOR)
        return replace(old, mode=mode, complete=complete, single=False, python_type=None)

    if not kind.only(Shape.FRAME):
        is_labelled = len(subscripts) == 1 and subscripts[0].code.kind.may_be(Mode.TEXT)
        base = vector(Mode(0)) if kind.only(Shape.NULL) else kind
        grown = replace(mixed(base), named=kind.named or is_labelled)
        return (
            replace(grown, complete=False) if len(subscripts) == 1 else grown
        )  # It may have gaps.
    if value.kind.only(Shape.NULL):
        return _without_member(kind, None)
    is_whole = len(subscripts) == 1 or subscripts[0].node is None
    is_whole = is_whole and subscripts[0].code.kind.only(Shape.FLAT)
    labels = subscripts[-1].labels(list(kind.members) if kind.closed else None)
    if labels is None:
        changed = kind.with_members(lambda old: either(old, given) if is_whole else mixed(old))
        may_add = subscripts[-1].code.kind.may_be(Mode.TEXT)
        return replace(changed, closed=kind.closed and not may_add)
    new = Kind(mode=Mode(0))
    columns = {
        label: given
        if is_whole
        else mixed(kind.member(label) if label in kind.members or not kind.closed else new)
        for label in labels
    }
    return replace(kind, members={**kind.members, **columns})


def _list_item(
    node: tree.Assign,
    holder: Code,
    subscripts: list[Subscript],
    context: Context,
    *,
    is_member: bool,
) -> Kind:
    key, kind, items = subscripts[0], holder.kind, holder.within()
    value = context.stored(expression(tree.ungrouped(node.value), context))
    if len(subscripts) > 1 or not (is_member or (key.is_one and value.kind.only(Shape.SCALAR))):
        raise Untranslatable("single brackets on a list have no counterpart: use [[ ]] or $")
    label = _label(key)
    if key.code.kind.mode is Mode.TEXT:
        context.learnt.keyed.add(holder.owner or "")
        if not kind.only(Shape.DICT):
            raise Untranslatable("a list with only some items named is neither a list nor a dict")
        if value.kind.only(Shape.NULL):
            context.emit(f"{items}.pop({key.code.text}, None)", node)
            return _without_member(kind, label)
        context.emit(f"{items}[{key.code.text}] = {value.text}", node)
    elif not (kind.only(Shape.LIST) and key.code.kind.only(Mode.NUMBER)):
        raise Untranslatable("[[ ]] may mean a name or a position here, which differ in Python")
    elif value.kind.only(Shape.NULL):
        context.emit(f"del {items}[{list_position(key)}]", node)
    elif _appends(node, holder, key, context):
        context.emit(f"{items}.append({value.text})", node)
    else:
        if not kind.member().may_be(Shape.NULL):  # R lengthens a list as far as need be.
            count = f"{key.code.within(Level.SUM)} - {context.use('len')}({holder.text})"
            context.emit(f"{items}.extend([None] * ({count}))", node)
        context.emit(f"{items}[{list_position(key)}] = {value.text}", node)
    return _with_member(kind, label, value.kind)


def _appends(node: tree.Assign, holder: Code, key: Subscript, context: Context) -> bool:
    """Whether the position is sure to be the one just past the end."""
    if key.code.text == f"length({holder.text}) + 1":
        return True
    loop = context.scope.loops[-1] if context.scope.loops else None
    if (
        loop is None
        or not isinstance(loop.node, tree.For)
        or not is_constant(key.node, loop.node.variable)
    ):
        return False
    match loop.node.sequence:
        case (
            tree.Binary(operator=":", left=tree.Number(spelling="1"))
            | tree.Call(name="seq_along" | "seq_len")
        ):
            parts = list(tree.walk(loop.node.body))
            changed = [root_of(part.target) for part in parts if isinstance(part, tree.Assign)]
            return (
                loop.before.get((holder.text and holder.owner) or "", NOTHING).item is NOTHING
                and node in tree.statements_of(loop.node.body)
                and changed.count(holder.owner) == 1
                and loop.node.variable not in changed
                and not any(
                    isinstance(part, tree.Jump) and part.keyword == "next" for part in parts
                )
            )
    return False
