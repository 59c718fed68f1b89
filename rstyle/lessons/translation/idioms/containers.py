"""Functions whose argument names are data: `c`, `data.frame`, `table` and their like."""

from dataclasses import replace
from itertools import pairwise

from rstyle.language import tree
from rstyle.lessons.translation import results
from rstyle.lessons.translation.code import (
    Code,
    Level,
    Untranslatable,
    Use,
    identifier,
    quoted,
)
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.idioms.builtins import where_true
from rstyle.lessons.translation.idioms.parts import Part, parts_of
from rstyle.lessons.translation.kinds import NOTHING, Kind, Mode, Shape, joined
from rstyle.lessons.translation.values.atoms import is_constant
from rstyle.lessons.translation.values.calls import idiom, parameters_of, public_name
from rstyle.lessons.translation.values.formulas import variables_in
from rstyle.lessons.translation.values.matching import arguments_of

_NOT_IN_RSTYLE = {
    "check.rows", "deparse.level", "fix.empty.names", "KEEP.OUT.ATTRS", "make.row.names",
    "recursive", "use.names",
}  # fmt: skip


def _options_apart(call: tree.Call, parts: list[Part]) -> tuple[list[Part], list[Part]]:
    """The data, and the function's own options."""
    known = parameters_of(call).named
    options = [part for part in parts if part.name and identifier(part.name) in known]
    data = [part for part in parts if part not in options]
    for part in data:
        if part.name in _NOT_IN_RSTYLE:
            raise Untranslatable(f"{call.name}() has no argument {part.name} in rstyle")
    return data, [replace(part, name=identifier(part.name or "")) for part in options]


def _in_order(function: str, data: list[Part], options: list[Part], context: Context) -> str:
    """The call. Python wants keywords last, so any that come earlier get a call of their own."""
    texts: list[str] = []
    for before, part in zip([None, *data], data, strict=False):
        if before and before.name and not part.name:
            texts = [context.call(function, *texts, *(option.text for option in options)).text]
        texts.append(part.text)
    return context.call(function, *texts, *(option.text for option in options)).text


def _result(function: str, data: list[Part]) -> Kind:
    by_name = {part.name: part.value.kind for part in data if part.name}
    return results.result_of(results.Arguments(function, [p.value.kind for p in data], by_name))


@idiom("c")
def _combine(call: tree.Call, context: Context, use: Use) -> Code:
    # To rstyle's c(), None is a missing value.
    parts = [part for part in parts_of(call, context) if not is_constant(part.node, "NULL")]
    for part in parts:
        if isinstance(part.node, tree.Name) and part.value.kind.may_be(Shape.NULL):
            context.learnt.grown.add(part.node.name)
    shapes = [part.value.kind.shape for part in parts]
    if any(shape and shape in Shape.LISTS | Shape.FRAME | Shape.OBJECT for shape in shapes):
        return _joined_lists(parts)
    data, options = _options_apart(call, parts)
    return Code(_in_order("c", data, options, context), _result("c", data))


def _joined_lists(parts: list[Part]) -> Code:
    kinds = [part.value.kind for part in parts]
    if any(part.name for part in parts) or not joined(kinds).only(Shape.LIST):
        raise Untranslatable("c() of lists and other values has no counterpart in Python")
    text = " + ".join(part.value.within(Level.PRODUCT) for part in parts)
    item = joined(kind.member() for kind in kinds)
    return Code(text, Kind(Shape.LIST, named=False, item=item), Level.SUM)


@idiom("table")
def _table(call: tree.Call, context: Context, use: Use) -> Code:
    match call.arguments:
        case (tree.Argument(value=tree.Index() | tree.Field() as counted) as only,):
            # A table does not count the NA that an NA in a mask selects.
            call = replace(call, arguments=(replace(only, value=where_true(counted, context)),))
    data, options = _options_apart(call, parts_of(call, context))
    if data and isinstance(call.arguments[0], tree.Dot) and data[0].value.kind.only(Shape.FLAT):
        data[0] = replace(data[0], node=tree.Name(call.start, call.start, "."))
    is_frame = len(data) == 1 and data[0].value.kind.may_be(Shape.FRAME) and not data[0].name
    names = [part.name for part in data]
    in_order = names == sorted(names, key=lambda name: name is not None)
    needs_headings = not in_order or any(part.is_renamed for part in data)
    if needs_headings and not is_frame:
        headings = [p.name or (p.node.name if isinstance(p.node, tree.Name) else "") for p in data]
        data = [replace(part, name=None) for part in data]
        if not any(option.name == "dnn" for option in options):
            options.append(Part("dnn", call, context.call("c", *map(quoted, headings)), ""))
    return Code(_in_order("table", data, options, context), _result("table", data))


@idiom("xtabs")
def _cross_table(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "formula", "data", required=2)
    terms = given["formula"]
    parts = list(tree.walk(terms.operand)) if isinstance(terms, tree.Unary) else [terms]
    names = [node.name for node in variables_in(terms)]
    is_sum = all(isinstance(p, tree.Name) or getattr(p, "operator", "") == "+" for p in parts)
    if "." in names or not is_sum:
        raise Untranslatable("xtabs() is translated only for a formula such as ~ a + b")
    columns = f"{expression(given['data'], context).within()}[[{', '.join(map(quoted, names))}]]"
    return context.call("table", columns, kind=_result("table", []))


@idiom("cbind", "rbind", "data.frame", "expand.grid")
def _side_by_side(call: tree.Call, context: Context, use: Use) -> Code:
    function = public_name(call)
    data, options = _options_apart(call, parts_of(call, context))
    if function != "expand_grid":
        makes_frame = function == "data_frame" or (
            function == "cbind" and any(part.value.kind.only(Shape.FRAME) for part in data)
        )
        data = [_labelled(part, by_any_text=makes_frame) for part in data]
    elif any(before.name and not part.name for before, part in pairwise(data)):
        raise Untranslatable("name all of expand.grid()'s vectors, or put the unnamed ones first")
    kind = _columns(data, options) if function == "data_frame" else _result(function, data)
    return Code(_in_order(function, data, options, context), kind)


def _labelled(part: Part, *, by_any_text: bool) -> Part:
    """A vector with the label that R takes from its source, where Python's source is another."""
    kind = part.value.kind
    if part.name or not kind.shape or not kind.only(Shape.FLAT) or not kind.mode:
        return part
    if part.is_renamed and isinstance(part.node, tree.Name):
        return replace(part, name=part.node.name)
    match part.node:
        case tree.Field(target=tree.Name(name=frame), name=column) if by_any_text:
            return replace(part, name=f"{frame}${column}")
    return part


def _columns(data: list[Part], options: list[Part]) -> Kind:
    """What `data.frame` makes, as far as plain vectors and frames tell."""
    members: dict[str, Kind] = {}
    others = NOTHING
    for part in data:
        kind = part.value.kind
        name = part.name or (part.node.name if isinstance(part.node, tree.Name) else "")
        if options and kind.may_be(Mode.TEXT):
            kind = replace(kind, mode=kind.mode | Mode.FACTOR)
        if kind.only(Shape.FLAT) and name.replace(".", "_").isidentifier() and name not in members:
            members[name] = kind
        else:
            others = joined([others, replace(kind.cells(), mode=Mode.ANY)])
    return Kind(
        Shape.FRAME,
        members=members,
        closed=others is NOTHING and bool(data),
        item=others if others.shape else None,
    )
