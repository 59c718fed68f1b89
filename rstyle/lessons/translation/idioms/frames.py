"""Functions that look for names among a frame's columns. In Python the columns are written out."""

from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Untranslatable, Use
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.idioms.parts import parts_of
from rstyle.lessons.translation.kinds import Kind, Shape
from rstyle.lessons.translation.values.calls import idiom, public_call
from rstyle.lessons.translation.values.formulas import is_formula
from rstyle.lessons.translation.values.matching import arguments_of


def as_mask(node: tree.Node, value: Code, context: Context) -> Code:
    """`value` in a form that can be written once for each column that is used."""
    if not any(isinstance(part, tree.Call) for part in tree.walk(node)):
        return value
    # A call may be slow, or draw random numbers.
    name = context.names.made_up("frame", node)
    context.hoist(f"{name} = {value.text}", node)
    return Code(name, replace(value.kind, rows=name))


@idiom("with")
def _with(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "data", "expr", required=2)
    with context.masked_by(as_mask(given["data"], expression(given["data"], context), context)):
        return expression(given["expr"], context, use)


@idiom("transform")
def _transform(call: tree.Call, context: Context, use: Use) -> Code:
    source = arguments_of(call, "_data", "...")["_data"]
    frame = as_mask(source, expression(source, context), context)
    columns = tuple(argument for argument in call.arguments if argument.value is not source)
    with context.masked_by(frame):
        parts = parts_of(replace(call, arguments=columns), context)
    kind, texts = frame.kind, []
    for part in parts:
        if not (part.name and frame.kind.only(Shape.FRAME) and part.value.kind.only(Shape.FLAT)):
            raise Untranslatable("transform() is translated only for a frame and named vectors")
        if not part.value.kind.shares_rows(frame.kind):
            raise Untranslatable(f"pandas would match {part.name} by label: assign it with $")
        kind = kind.with_member(part.name, part.value.kind)
        texts.append(part.text)
    return Code(f"{frame.within()}.assign({', '.join(texts)})", kind)


@idiom("boxplot", "lines", "pairs", "plot", "points")
def _picture(call: tree.Call, context: Context, use: Use) -> Code:
    """After a formula, other arguments may name columns too: ``plot(y ~ x, d, col = g)``."""
    match call.arguments:
        case (tree.Argument(value=first), *rest) if is_formula(first):
            frames = [a.value for a in rest if a.name == "data"] or [
                a.value for a in rest[:1] if not a.name
            ]
        case _:
            frames = []
    if not frames or frames[0] is None:
        return public_call(call, context, use)
    frame = as_mask(frames[0], expression(frames[0], context), context)
    with context.masked_by(frame):
        return public_call(call, context, use, {frames[0]: frame})


@idiom("subset")
def _subset(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "x", "subset", "select", "drop")
    x = expression(given["x"], context)
    ready = {given["x"]: x}
    if "subset" in given:
        if x.kind.may_be(Shape.FRAME):
            ready[given["x"]] = x = as_mask(given["x"], x, context)
            with context.masked_by(x):
                test = expression(tree.ungrouped(given["subset"]), context, Use.FILTER)
        else:
            test = expression(tree.ungrouped(given["subset"]), context, Use.FILTER)
        ready[given["subset"]] = test
    if "select" not in given:
        return public_call(call, context, use, ready)
    selection, is_dropped = tree.ungrouped(given["select"]), False
    if isinstance(selection, tree.Unary) and selection.operator == "-":
        selection, is_dropped = tree.ungrouped(selection.operand), True
    labels = _selected(selection, x.kind, context)
    if labels is None:
        return public_call(call, context, use, ready)
    return _with_columns(call, given["select"], labels, ready, context, is_dropped=is_dropped)


def _with_columns(
    call: tree.Call,
    select: tree.Node,
    labels: list[str],
    ready: dict[tree.Node, Code],
    context: Context,
    *,
    is_dropped: bool,
) -> Code:
    frame = next(iter(ready.values()))
    texts = [expression(tree.Text(0, 0, label), context).text for label in labels]
    columns = texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"
    if is_dropped:
        rest = replace(call, arguments=tuple(a for a in call.arguments if a.value is not select))
        rows = frame if len(rest.arguments) == 1 else public_call(rest, context, Use.WHOLE, ready)
        kept = {name: kind for name, kind in frame.kind.members.items() if name not in labels}
        kind = replace(frame.kind, members=kept, rows=rows.kind.rows)
        return Code(f"{rows.within()}.drop(columns={columns})", kind)
    code = public_call(call, context, Use.WHOLE, ready | {select: Code(columns)})
    if not frame.kind.only(Shape.FRAME) or any(a.name == "drop" for a in call.arguments):
        return code
    members = {label: frame.kind.member(label) for label in labels}
    return code.of_kind(Kind(Shape.FRAME, members=members, closed=True))


def _selected(node: tree.Node, frame: Kind, context: Context) -> list[str] | None:
    """The columns that `select` names, or None if it is an ordinary value."""
    names = list(frame.members)
    match node:
        case tree.Name(name=name) if name in names or context.lookup(name) is None:
            return [name]
        case tree.Binary(operator=":", left=tree.Name(name=first), right=tree.Name(name=last)):
            if frame.closed and first in names and last in names[names.index(first) :]:
                return names[names.index(first) : names.index(last) + 1]
            if context.lookup(first) is None:
                raise Untranslatable(
                    f"the columns from {first} to {last} are not known until it runs"
                )
        case tree.Call(name="c", arguments=(_, *_)):
            parts = [a.value and _selected(a.value, frame, context) for a in node.arguments]
            if all(parts):
                return [label for part in parts for label in part or ()]
    return None
