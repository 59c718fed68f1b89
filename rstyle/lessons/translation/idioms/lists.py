"""R's lists, which are Python's lists, or with names its dicts."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import (
    Code,
    Level,
    Untranslatable,
    Use,
    identifier,
    quoted,
)
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.idioms.parts import parts_of
from rstyle.lessons.translation.kinds import NULL, Kind, Shape, joined
from rstyle.lessons.translation.values.calls import idiom, public_call
from rstyle.lessons.translation.values.integers import as_int
from rstyle.lessons.translation.values.matching import arguments_of


@idiom("list")
def _list(call: tree.Call, context: Context, use: Use) -> Code:
    parts = [replace(p, value=context.stored(p.value)) for p in parts_of(call, context)]
    members = {part.name: part.value.kind for part in parts if part.name}
    if not members:
        item = joined(part.value.kind.detached() for part in parts)
        text = f"[{', '.join(part.text for part in parts)}]"
        return Code(text, Kind(Shape.LIST, named=False, item=item))
    if len(members) < len(parts):
        raise Untranslatable("a list with only some items named is neither a list nor a dict")
    kind = Kind(Shape.DICT, members=members, closed=True)
    if all(identifier(name) == name for name in members):
        return context.call("dict", *(part.text for part in parts), kind=kind)
    entries = (f"{part.mark}{quoted(part.name or '')}: {part.value.text}" for part in parts)
    return Code(f"{{{', '.join(entries)}}}", kind)


@idiom("vector")
def _vector(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "mode", "length", required=0)
    if getattr(given.get("mode"), "value", None) != "list":
        return public_call(call, context, use)
    length = given.get("length", tree.Number(call.start, call.start, "0"))
    count = as_int(length, expression(length, context, Use.CELLS), context).within(Level.UNARY)
    return Code(f"[None] * {count}", Kind(Shape.LIST, named=False, item=NULL), Level.PRODUCT)
