"""Reading with ``[ ]``, ``[[ ]]``, ``$`` and ``@``."""

from collections.abc import Collection, Hashable
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Code, Untranslatable, Use, identifier, quoted
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import UNKNOWN, Kind, Mode, Shape, cell_of, joined
from rstyle.lessons.translation.values.subscripts import (
    Subscript,
    list_position,
    rloc,
    subscripts_of,
)
from rstyle.runtime.arguments import did_you_mean

_ANYWHERE = tree.Node(0, 0)  # A comprehension's variables are its own, so all can share them.
_SINGLE_BRACKETS = "single brackets on a list have no counterpart: use [[ ]] or $"


@expression.register
def _field(node: tree.Field, context: Context, use: Use = Use.WHOLE) -> Code:
    match node.target:
        case tree.Call(name="attributes", arguments=(tree.Argument(value=tree.Node() as holder),)):
            name = tree.Text(node.start, node.end, node.name)
            return expression(tree.call_to("attr", holder, name, at=node), context, use)
    return member(expression(node.target, context), node.name, abbreviated=True)


def member(holder: Code, name: str, *, abbreviated: bool = False) -> Code:
    """A column of a frame, an item of a list or a field of a model."""
    kind = holder.kind
    if kind.python_type is not None and kind.only(Shape.OBJECT | Shape.NULL):
        return _model_field(holder, kind.python_type, identifier(name))
    if kind.may_be(Shape.OBJECT) and (models := vocabulary.classes_with_field(identifier(name))):
        if kind.may_be(Shape.FRAME | Shape.DICT):
            raise Untranslatable(f"${name} may be of a model or of a list, which differ in Python")
        fields = joined(vocabulary.field_of(cls, identifier(name)) or UNKNOWN for cls in models)
        return Code(f"{holder.within()}.{identifier(name)}", fields, owner=holder.owner)
    if (
        kind.shape
        and not kind.may_be(Shape.FRAME | Shape.DICT)
        and not (kind.only(Shape.LIST) and kind.named)
    ):
        raise Untranslatable(f"${name} is taken from something without named parts in rstyle")
    if kind.closed and abbreviated:
        name = _completed(name, kind.members)
    return Code(f"{holder.within()}[{quoted(name)}]", kind.member(name), owner=holder.owner)


def _model_field(holder: Code, model: type, name: str) -> Code:
    names = vocabulary.field_names(model)
    kind = vocabulary.field_of(model, name := _completed(name, names))
    if kind is None:
        raise Untranslatable(f"rstyle's {model.__name__} has no {name}{did_you_mean(name, names)}")
    return Code(f"{holder.within()}.{name}", kind, owner=holder.owner)


def _completed(name: str, names: Collection[str]) -> str:
    """R's ``$`` accepts any abbreviation that is not ambiguous."""
    longer = [candidate for candidate in names if candidate.startswith(name)]
    return longer[0] if len(longer) == 1 else name


@expression.register
def _index(node: tree.Index, context: Context, use: Use = Use.WHOLE) -> Code:
    target = expression(node.target, context)
    subscripts, drops = subscripts_of(node, context)
    if len(subscripts) == 1 and subscripts[0].node is None:
        return target
    if node.double and len(subscripts) == 1:
        return element(target, subscripts[0], context)
    if target.kind.shape in (Shape.LIST, Shape.DICT) and len(subscripts) == 1:
        return _without_item(target, subscripts[0], context)
    if target.kind.shape and target.kind.only(Shape.LISTS | Shape.OBJECT):
        raise Untranslatable(_SINGLE_BRACKETS)
    if len(subscripts) > 1:
        if not drops:
            kind = (
                _columns(target.kind, subscripts[-1])
                if target.kind.only(Shape.FRAME)
                else target.kind
            )
            return Code(rloc(target, subscripts, drop=False), replace(kind, rows=None))
        if target.kind.shape is Shape.FRAME and len(subscripts) == 2:
            return _of_frame(target, subscripts[0], subscripts[1], context, use)
        return _of_matrix(target, subscripts, context, use)
    if target.kind.shape is Shape.FRAME and subscripts[0].code.kind.only(Shape.FLAT):
        return Code(rloc(target, subscripts), _columns(target.kind, subscripts[0]))
    return _cells(target, subscripts[0], context, use)


def _without_item(items: Code, subscript: Subscript, context: Context) -> Code:
    """``folds[-i]``."""
    negative, kind = subscript.node, items.kind
    if not (
        isinstance(negative, tree.Unary)
        and negative.operator == "-"
        and isinstance(negative.operand, tree.Name | tree.Number)
        and subscript.code.kind.single
        and (kind.shape is Shape.DICT or not kind.named)
    ):
        raise Untranslatable(_SINGLE_BRACKETS)
    place, item = (context.names.made_up(name, _ANYWHERE) for name in ("place", "item"))
    is_dict = kind.shape is Shape.DICT
    numbered = context.call("enumerate", f"{items.within()}.items()" if is_dict else items, "1")
    test = f"{place} != {expression(negative.operand, context).text}"
    kept = f"{item} for {place}, {item} in {numbered.text} if {test}"
    rest = Kind(kind.shape, named=is_dict, item=kind.member())
    return Code(
        context.call("dict", kept).text if is_dict else f"[{kept}]", rest, owner=items.owner
    )


def element(target: Code, subscript: Subscript, context: Context) -> Code:
    """``target[[subscript]]``."""
    kind, key = target.kind, subscript.code
    is_named_list = kind.only(Shape.LIST) and kind.named
    if not kind.may_be(Shape.LISTS | Shape.FRAME | Shape.OBJECT):
        return _cells(target, subscript, context, Use.CELLS)
    if isinstance(subscript.node, tree.Text):
        return member(target, subscript.node.value)
    label = next(iter(subscript.labels(kind) or ()), None)
    if kind.only(Shape.FRAME):
        text = f"{target.within()}.rloc[:, {key.text}]"
    elif (kind.only(Shape.DICT) or is_named_list) and key.kind.only(Mode.TEXT):
        text = f"{target.within()}[{key.text}]"
    elif kind.only(Shape.DICT) and key.kind.only(Mode.NUMBER):
        values = context.call("list", f"{target.within()}.values()")
        text = f"{values.text}[{list_position(subscript, context)}]"
    elif kind.only(Shape.LIST | Shape.NULL):
        text = f"{target.within()}[{list_position(subscript, context)}]"
    else:
        raise Untranslatable("[[ ]] may mean a name or a position here, which differ in Python")
    return Code(text, kind.member(label), owner=target.owner)


def _cells(target: Code, subscript: Subscript, context: Context, use: Use) -> Code:
    """One subscript on a vector."""
    kind = target.kind
    if kind.may_be(Shape.SCALAR) and kind.only(Shape.FLAT):
        target = context.call("c", target, kind=(kind := replace(kind, shape=Shape.VECTOR)))
    if kind.may_be(Shape.FRAME | Shape.LISTS):
        return Code(rloc(target, [subscript]))
    listed = _keeping_labels(subscript, kind, context, use)
    if listed.is_listed and kind.only(Shape.VECTOR) and not subscript.code.kind.only(Shape.SCALAR):
        return Code(rloc(target, [subscript], drop=False), _selected(kind, listed, context))
    return Code(rloc(target, [listed]), _selected(kind, listed, context))


def _keeping_labels(subscript: Subscript, kind: Kind, context: Context, use: Use) -> Subscript:
    """Unless it is asked with a list, `.rloc` gives one item without R's name or levels."""
    is_seen = (kind.named and use >= Use.WHOLE) or (kind.may_be(Mode.FACTOR) and use >= Use.CODES)
    if not (is_seen and subscript.may_be_scalar and (subscript.is_one or use is Use.PRINTED)):
        return subscript
    code = subscript.code
    if not code.kind.only(Shape.FLAT) or code.kind.may_be(Mode.FACTOR):
        return subscript
    text = (
        f"[{code.text}]" if code.kind.only(Shape.SCALAR) else f"[*{context.call('c', code).text}]"
    )
    return replace(subscript, code=Code(text, code.kind), is_listed=True)


def _selected(kind: Kind, subscript: Subscript, context: Context) -> Kind:
    if subscript.is_one and subscript.may_be_scalar:
        return cell_of(kind)
    shape = kind.shape & (Shape.VECTOR | Shape.SERIES | Shape.ARRAY)
    shape |= Shape.VECTOR.when(kind.may_be(Shape.ARRAY | Shape.GRID))
    shape |= Shape.SCALAR.when(subscript.may_be_scalar)
    rows = _rows(kind, subscript, context)
    return Kind(shape, kind.mode, kind.complete, kind.named, rows, subscript.is_one)


def _of_frame(
    target: Code, rows: Subscript, columns: Subscript, context: Context, use: Use
) -> Code:
    """``d[rows, columns]``, in which a single column is a vector."""
    text, owner = rloc(target, [rows, columns]), target.owner if rows.node is None else None
    selected = _columns(target.kind, columns)
    part = replace(selected, rows=_rows(selected, rows, context))
    if columns.node is None or (part.closed and len(part.members) > 1):
        return Code(text, part, owner=owner if columns.node is None else None)
    if not (columns.is_one or part.closed):
        return Code(text, replace(part, shape=Shape.FRAME | Shape.SERIES), owner=owner)
    column = selected.member()
    if rows.node is None:
        return Code(text, column, owner=owner)
    rows = _keeping_labels(rows, column, context, use)
    return Code(rloc(target, [rows, columns]), _selected(column, rows, context))


def _of_matrix(target: Code, subscripts: list[Subscript], context: Context, use: Use) -> Code:
    """Several subscripts on what may be a matrix, a table or a frame."""
    kind, rows, columns = target.kind, subscripts[0], subscripts[-1]
    text = rloc(target, subscripts)
    if all(subscript.is_one for subscript in subscripts):
        if (
            use is Use.PRINTED
            and kind.named
            and kind.only(Shape.ARRAY | Shape.GRID)
            and not kind.python_type
        ):
            # R keeps the name of one cell if only the rows, or only the columns, have names.
            cell = rloc(target, subscripts, drop=False)
            return context.call("drop", cell, kind=Kind(Shape.FLAT, kind.mode, single=True))
        return Code(text, cell_of(kind))
    line = Shape.SERIES.when(kind.may_be(Shape.TABULAR))
    line |= Shape.VECTOR.when(kind.may_be(Shape.ARRAY))
    shape = kind.shape & (Shape.ARRAY | Shape.TABULAR)
    if len(subscripts) == 2 and (rows.is_one or columns.is_one):
        shape = line if columns.is_one else line | shape & Shape.FRAME
        shape |= Shape.SCALAR.when(not (rows.is_many or columns.is_many))
    elif not all(subscript.is_many for subscript in subscripts):
        shape |= line
    index = None if rows.is_one else _rows(kind, rows, context)
    part = Kind(shape, kind.mode, kind.complete, kind.named, index, python_type=kind.python_type)
    return Code(text, part, owner=target.owner if rows.node is None else None)


def _columns(frame: Kind, subscript: Subscript) -> Kind:
    """The frame of the columns that `subscript` selects."""
    labels = subscript.labels(frame)
    if subscript.node is None:
        return frame
    if labels is None:
        return Kind(Shape.FRAME, rows=frame.rows, item=frame.member())
    members = {label: frame.member(label) for label in labels}
    return Kind(Shape.FRAME, rows=frame.rows, members=members, closed=True)


def _rows(kind: Kind, subscript: Subscript, context: Context) -> Hashable:
    if subscript.node is None:
        return kind.rows
    identity = subscript.identity(context)
    return None if kind.rows is None or identity is None else (kind.rows, identity)
