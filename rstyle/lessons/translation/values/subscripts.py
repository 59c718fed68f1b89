"""What goes between R's brackets."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Untranslatable, Use
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import Kind, Mode, Shape, vector
from rstyle.lessons.translation.values.atoms import is_constant, whole_number
from rstyle.lessons.translation.values.integers import as_int

_ALL = Code(":", vector(Mode.NUMBER))
_MOST_COLUMNS = 10_000


@dataclass(frozen=True)
class Subscript:
    """One subscript. The empty one, as in ``d[, 1]``, has no node."""

    node: tree.Node | None
    code: Code
    is_listed: bool = False

    @property
    def is_one(self) -> bool:
        """Whether it is sure to select exactly one item."""
        kind = self.code.kind
        return kind.single and not self._is_negative and kind.mode is not Mode.LOGICAL

    @property
    def may_be_scalar(self) -> bool:
        """Whether `.rloc` may take it for the position or the name of one item."""
        kind = self.code.kind
        return (kind.single or kind.may_be(Shape.SCALAR)) and not (
            self._is_negative or self.is_listed
        )

    @property
    def is_many(self) -> bool:
        """Whether it is written so as to select several items. A mask may well find just one."""
        kind = self.code.kind
        return self._is_negative or not (self.may_be_scalar or kind.may_be(Mode.LOGICAL))

    @property
    def _is_negative(self) -> bool:
        return isinstance(self.node, tree.Unary) and self.node.operator == "-"

    @property
    def label(self) -> str | None:
        """The name that it is, if that is written out."""
        return self.node.value if isinstance(self.node, tree.Text) else None

    def labels(self, holder: Kind) -> list[str] | None:
        """The members of `holder` that it selects, if it is written out and they are known."""
        names = list(holder.members) if holder.closed else None
        node, is_negative = self.node, False
        if node is None:
            return names
        if isinstance(node, tree.Unary) and node.operator == "-":
            node, is_negative = tree.ungrouped(node.operand), True
        items = _literal_items(node)
        if items and not is_negative and all(isinstance(item, str) for item in items):
            return list(map(str, items))
        by_position: dict[object, str] = dict(enumerate(names or [], 1))
        if not items or not all(item in by_position for item in items):
            return None
        if is_negative:
            return [name for position, name in by_position.items() if position not in items]
        return [by_position[item] for item in items]

    def identity(self, context: Context) -> Hashable:
        """Equal, and not None, for subscripts that are sure to select the same rows."""
        if self.node is None:
            return ()
        stamps = []
        for node in tree.walk(self.node):
            if isinstance(node, tree.Name) and not context.masks:
                stamps.append(getattr(context.lookup(node.name), "stamp", None))
            elif not isinstance(node, tree.Number | tree.Unary | tree.Binary | tree.Group):
                return None
        return None if None in stamps else (self.code.text, *stamps)


EVERY = Subscript(None, _ALL)


def subscripts_of(
    node: tree.Index, context: Context, use: Use = Use.CODES
) -> tuple[list[Subscript], bool]:
    """The subscripts, and whether dimensions of length 1 are to be dropped."""
    subscripts, drops = [], True
    for argument in node.arguments:
        if argument.name is None:
            value = argument.value and tree.ungrouped(argument.value)
            subscripts.append(Subscript(value, _subscript(value, context, use)))
        elif argument.name == "drop" and is_constant(argument.value, "TRUE", "T", "FALSE", "F"):
            drops = is_constant(argument.value, "TRUE", "T")
        else:
            raise Untranslatable(f"rstyle's bracket has no argument {argument.name}")
    if not subscripts:
        raise Untranslatable("these brackets have no subscript")
    return subscripts, drops


def _subscript(node: tree.Node | None, context: Context, use: Use) -> Code:
    if node is None:
        return _ALL
    if bounds := _literal_range(node):
        return Code(f"{bounds.start}:{bounds.stop - 1}", _ALL.kind)
    is_test = isinstance(node, tree.Binary)
    code = expression(node, context, use if is_test else Use.CODES)
    kind = code.kind
    if use is Use.FILTER and kind.mode is Mode.LOGICAL and not kind.complete:
        # An assignment passes over the places where the mask is NA.
        cells = [] if kind.only(Shape.FLAT) else ["arr_ind=True"]
        shape = Shape.ARRAY if cells else Shape.VECTOR
        return context.call("which", code, *cells, kind=Kind(shape, Mode.NUMBER, complete=True))
    return code


def rloc(target: Code, subscripts: Sequence[Subscript], *, drop: bool = True) -> str:
    """``target.rloc[...]``. The last of two subscripts may be left empty, as in R."""
    texts = [subscript.code.text for subscript in subscripts]
    if len(texts) == 2 and texts[1] == ":":
        texts[1] = ""
    return f"{target.within()}.rloc{'' if drop else '(drop=False)'}[{', '.join(texts)}]"


def list_position(subscript: Subscript, context: Context) -> str:
    """R's position in a list as Python's, which counts from 0."""
    if (position := whole_number(subscript.node)) is not None:
        if position < 1:
            raise Untranslatable("R's lists have no item 0")
        return str(position - 1)
    if isinstance(subscript.node, tree.Unary):
        raise Untranslatable("a negative position in a list has no counterpart in Python")
    return f"{as_int(subscript.node, subscript.code, context).within(Level.SUM)} - 1"


def _literal_range(node: tree.Node) -> range | None:
    if isinstance(node, tree.Binary) and node.operator == ":":
        first, last = whole_number(node.left), whole_number(node.right)
        if first and last and first <= last:
            return range(first, last + 1)
    return None


def _literal_items(node: tree.Node) -> Sequence[int | str] | None:
    if isinstance(node, tree.Text):
        return [node.value]
    if (position := whole_number(node)) is not None:
        return [position]
    if not (isinstance(node, tree.Call) and node.name == "c"):
        return _literal_range(node)
    items: list[int | str] = []
    for argument in node.arguments:
        part = argument.value and _literal_items(argument.value)
        if not part or len(part) > _MOST_COLUMNS:
            return None
        items += part
    return items
