"""Functions whose argument names are data: `c`, `list`, `data.frame`, `table` and their like."""

from dataclasses import dataclass, replace
from itertools import pairwise

from rstyle.lessons.syntax import tree
from rstyle.lessons.translation import results
from rstyle.lessons.translation.code import (
    Code,
    Level,
    Untranslatable,
    Use,
    identifier,
    keyword_argument,
    quoted,
)
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import NOTHING, NULL, Kind, Mode, Shape, joined
from rstyle.lessons.translation.values.atoms import is_constant
from rstyle.lessons.translation.values.calls import idiom, parameters_of, public_call, public_name
from rstyle.lessons.translation.values.formulas import variables_in
from rstyle.lessons.translation.values.matching import DOTS, arguments_of


@dataclass(frozen=True)
class _Part:
    """One argument. `mark` is its line mark."""

    name: str | None
    node: tree.Node
    value: Code
    mark: str

    @property
    def text(self) -> str:
        return self.mark + (
            keyword_argument(self.name, self.value.text) if self.name else self.value.text
        )


def _parts(call: tree.Call, context: Context) -> list[_Part]:
    parts, previous = [], call.function.end - 1
    for argument in call.arguments:
        if argument.value is None:
            raise Untranslatable(f"{call.name}() has an empty argument")
        if is_constant(argument.value, DOTS):
            raise Untranslatable(f"{call.name}(...) may be given names, which Python keeps apart")
        node = tree.ungrouped(argument.value)
        mark, previous = context.line_mark(argument, after=previous), argument.start
        parts.append(_Part(argument.name or None, node, expression(node, context), mark))
    names = [part.name for part in parts if part.name]
    if len(set(names)) < len(names):
        raise Untranslatable("Python does not allow two arguments of one name")
    return parts


def _options_apart(call: tree.Call, parts: list[_Part]) -> tuple[list[_Part], list[_Part]]:
    """The data, and the function's own options."""
    known = parameters_of(call).named
    options = [part for part in parts if part.name and identifier(part.name) in known]
    data = [part for part in parts if part not in options]
    for part in data:
        if part.name in (
            "deparse.level",
            "make.row.names",
            "recursive",
            "use.names",
            "KEEP.OUT.ATTRS",
        ):
            raise Untranslatable(f"{call.name}() has no argument {part.name} in rstyle")
    return data, [replace(part, name=identifier(part.name or "")) for part in options]


def _in_order(function: str, data: list[_Part], options: list[_Part], context: Context) -> str:
    """The call. Python wants keywords last, so any that come earlier get a call of their own."""
    texts: list[str] = []
    for before, part in zip([None, *data], data, strict=False):
        if before and before.name and not part.name:
            texts = [context.call(function, *texts, *(option.text for option in options)).text]
        texts.append(part.text)
    return context.call(function, *texts, *(option.text for option in options)).text


def _result(function: str, data: list[_Part]) -> Kind:
    by_name = {part.name: part.value.kind for part in data if part.name}
    return results.result_of(results.Arguments(function, [p.value.kind for p in data], by_name))


@idiom("c")
def _combine(call: tree.Call, context: Context, use: Use) -> Code:
    # To rstyle's c(), None is a missing value.
    parts = [part for part in _parts(call, context) if not is_constant(part.node, "NULL")]
    for part in parts:
        if isinstance(part.node, tree.Name) and part.value.kind.may_be(Shape.NULL):
            context.learnt.grown.add(part.node.name)
    if any(
        part.value.kind.shape and part.value.kind.only(Shape.LISTS | Shape.FRAME | Shape.OBJECT)
        for part in parts
    ):
        return _joined_lists(parts)
    data, options = _options_apart(call, parts)
    return Code(_in_order("c", data, options, context), _result("c", data))


def _joined_lists(parts: list[_Part]) -> Code:
    kinds = [part.value.kind for part in parts]
    if any(part.name for part in parts) or not joined(kinds).only(Shape.LIST):
        raise Untranslatable("c() of lists and other values has no counterpart in Python")
    text = " + ".join(part.value.within(Level.PRODUCT) for part in parts)
    return Code(
        text, Kind(Shape.LIST, named=False, item=joined(kind.member() for kind in kinds)), Level.SUM
    )


def _is_renamed(part: _Part, context: Context) -> bool:
    """Whether R labels `part` with a variable's name, which is another in Python."""
    return (
        not part.name
        and isinstance(part.node, tree.Name)
        and part.value.text != part.node.name
        and not is_constant(part.node, "TRUE", "FALSE", "NULL", "NA")
    )


@idiom("table")
def _table(call: tree.Call, context: Context, use: Use) -> Code:
    data, options = _options_apart(call, _parts(call, context))
    if data and isinstance(call.arguments[0], tree.Dot) and data[0].value.kind.only(Shape.FLAT):
        data[0] = replace(data[0], node=tree.Name(call.start, call.start, "."))
    is_frame = len(data) == 1 and data[0].value.kind.may_be(Shape.FRAME) and not data[0].name
    names = [part.name for part in data]
    in_order = names == sorted(names, key=lambda name: name is not None)
    needs_headings = not in_order or any(_is_renamed(part, context) for part in data)
    if needs_headings and not is_frame:
        headings = [p.name or (p.node.name if isinstance(p.node, tree.Name) else "") for p in data]
        data = [replace(part, name=None) for part in data]
        if not any(option.name == "dnn" for option in options):
            options.append(_Part("dnn", call, context.call("c", *map(quoted, headings)), ""))
    return Code(_in_order("table", data, options, context), _result("table", data))


@idiom("xtabs")
def _cross_table(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "formula", "data", required=2)
    terms = given["formula"]
    parts = list(tree.walk(terms.operand)) if isinstance(terms, tree.Unary) else [terms]
    names = [node.name for node in variables_in(terms)]
    if "." in names or not all(
        isinstance(p, tree.Name) or getattr(p, "operator", "") == "+" for p in parts
    ):
        raise Untranslatable("xtabs() is translated only for a formula such as ~ a + b")
    columns = f"{expression(given['data'], context).within()}[[{', '.join(map(quoted, names))}]]"
    return context.call("table", columns, kind=_result("table", []))


@idiom("cbind", "rbind", "data.frame", "expand.grid")
def _side_by_side(call: tree.Call, context: Context, use: Use) -> Code:
    function = public_name(call)
    data, options = _options_apart(call, _parts(call, context))
    if function != "expand_grid":
        makes_frame = function == "data_frame" or (
            function == "cbind" and any(part.value.kind.only(Shape.FRAME) for part in data)
        )
        data = [_labelled(part, context, by_any_text=makes_frame) for part in data]
    elif any(before.name and not part.name for before, part in pairwise(data)):
        raise Untranslatable("name all of expand.grid()'s vectors, or put the unnamed ones first")
    kind = _columns(data, options) if function == "data_frame" else _result(function, data)
    return Code(_in_order(function, data, options, context), kind)


def _labelled(part: _Part, context: Context, *, by_any_text: bool) -> _Part:
    """A vector with the label that R takes from its source, where Python's source is another."""
    kind = part.value.kind
    if part.name or not kind.shape or not kind.only(Shape.FLAT) or not kind.mode:
        return part
    if _is_renamed(part, context) and isinstance(part.node, tree.Name):
        return replace(part, name=part.node.name)
    match part.node:
        case tree.Field(target=tree.Name(name=frame), name=column) if by_any_text:
            return replace(part, name=f"{frame}${column}")
    return part


def _columns(data: list[_Part], options: list[_Part]) -> Kind:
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


@idiom("list")
def _list(call: tree.Call, context: Context, use: Use) -> Code:
    parts = [replace(p, value=context.stored(p.value)) for p in _parts(call, context)]
    members = {part.name: part.value.kind for part in parts if part.name}
    if not members:
        item = joined(part.value.kind.detached() for part in parts)
        return Code(
            f"[{', '.join(part.text for part in parts)}]", Kind(Shape.LIST, named=False, item=item)
        )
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
    count = (
        expression(given["length"], context, Use.CELLS).within(Level.UNARY)
        if "length" in given
        else "0"
    )
    return Code(f"[None] * {count}", Kind(Shape.LIST, named=False, item=NULL), Level.PRODUCT)
