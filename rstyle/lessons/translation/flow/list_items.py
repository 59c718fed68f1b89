"""``items[[i]] <- v`` and ``items$name <- v``, on Python's lists and dicts."""

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Untranslatable
from rstyle.lessons.translation.context import Context
from rstyle.lessons.translation.kinds import NOTHING, UNKNOWN, Kind, Mode, Shape
from rstyle.lessons.translation.names import root_of
from rstyle.lessons.translation.values.atoms import is_constant
from rstyle.lessons.translation.values.integers import as_int
from rstyle.lessons.translation.values.subscripts import Subscript, list_position


def replace_item(
    node: tree.Assign, items: Code, key: Subscript, value: Code, context: Context
) -> Kind:
    """Emit the assignment, and tell what the list then holds. As in R, NULL removes the item."""
    is_removal = value.kind.shape is Shape.NULL
    if key.code.kind.mode is Mode.TEXT:
        context.learnt.keyed.add(items.owner or "")
        if not items.kind.only(Shape.DICT):
            raise Untranslatable("a list with only some items named is neither a list nor a dict")
        if is_removal:
            context.emit(f"{items.within()}.pop({key.code.text}, None)", node)
        else:
            context.emit(f"{items.within()}[{key.code.text}] = {value.text}", node)
    elif not (items.kind.only(Shape.LIST) and key.code.kind.only(Mode.NUMBER)):
        raise Untranslatable("[[ ]] may mean a name or a position here, which differ in Python")
    elif is_removal:
        context.emit(f"del {items.within()}[{list_position(key, context)}]", node)
    else:
        _at_position(node, items, key, value, context)
    if is_removal:
        return items.kind.without_member(key.label)
    return items.kind.with_member(key.label, value.kind)


def _at_position(
    node: tree.Assign, items: Code, key: Subscript, value: Code, context: Context
) -> None:
    if key.code.text == f"length({items.text}) + 1" or _fills_in_order(node, key, context):
        context.emit(f"{items.within()}.append({value.text})", node)
        return
    if not items.kind.member().may_be(Shape.NULL):  # R lengthens a list as far as need be.
        position = as_int(key.node, key.code, context)
        missing = f"{position.within(Level.SUM)} - {context.call('len', items).text}"
        context.emit(f"{items.within()}.extend([None] * ({missing}))", node)
    context.emit(f"{items.within()}[{list_position(key, context)}] = {value.text}", node)


def _fills_in_order(node: tree.Assign, key: Subscript, context: Context) -> bool:
    """Whether a loop that counts from 1 sets one item of an empty list on each of its turns."""
    if not context.scope.loops or not isinstance(loop := context.scope.loops[-1].node, tree.For):
        return False
    match loop.sequence:
        case tree.Binary(operator=":", left=tree.Number(spelling="1")):
            pass
        case tree.Call(name="seq_along" | "seq_len"):
            pass
        case _:
            return False
    name, parts = root_of(node.target) or "", list(tree.walk(loop.body))
    changed = [root_of(part.target) for part in parts if isinstance(part, tree.Assign)]
    return (
        context.scope.loops[-1].before.get(name, UNKNOWN).item is NOTHING
        and is_constant(key.node, loop.variable)
        and node in tree.statements_of(loop.body)
        and changed.count(name) == 1
        and loop.variable not in changed
        and not any(isinstance(part, tree.Jump) and part.keyword == "next" for part in parts)
    )
