"""Whether a value may be one of Python's own, which lack R's operators and brackets.

`as_r(x)` is right on every value. This only finds where it can be left out, so whatever is not
known here counts as anything.
"""

from collections import defaultdict
from typing import NamedTuple

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.analysis import kinds
from rstyle.lessons.translation.analysis.counting import Counting
from rstyle.lessons.translation.analysis.flow import Flow, Supplied
from rstyle.lessons.translation.analysis.kinds import Kind, union
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.data_sets import gives_frame
from rstyle.lessons.translation.forms import COMPARISONS, is_call, values_of

# These give labels or positions, whatever their argument holds.
_OF_SHAPE = ("names", "colnames", "rownames", "seq_along", "seq_len", "which", "order")


class Operation(NamedTuple):
    """Which operands need `as_r`, and what the result then is."""

    wraps: tuple[bool, bool]
    kind: Kind


class Inference:
    """What each expression of a lesson may be in Python."""

    def __init__(self, flow: Flow, counting: Counting) -> None:
        self._flow, self._scopes, self._counting = flow, flow.scopes, counting
        # A total of plain numbers starts as a float: an int would stay exact where R rounds.
        totals = set(filter(_is_total, flow.scopes.all_variables()))
        while True:
            self._floats = {source for total in totals for source in total.sources}
            self._of: dict[Variable, Kind] = defaultdict(lambda: Kind(0))
            self._known: dict[tree.Node, Kind] = {}
            flow.settle(self._of, self._of_variable)
            if not (mixed := {v for v in totals if not self._of[v].within(Kind.NUMBER)}):
                break
            totals -= mixed

    def of(self, node: tree.Node) -> Kind:
        """All that `node` may be."""
        if node not in self._known:
            kind = union(map(self._of_origin, self._flow.origins(node)))
            if self._scopes.loops.get(node) in self._counting.loops:
                kind = Kind.INT if node in self._counting.bare else Kind.COUNT
            self._known[node] = kind | Kind.ARRAYS.given(node in self._scopes.among_columns)
        return self._known[node]

    def has_no_dates(self, node: tree.Node) -> bool:
        """Whether it is sure to be no dates, which functions of vectors pass on if given any."""

        def is_undated(origin: tree.Node | Variable) -> bool:
            match origin:
                case Variable(sources=[only], parts=[], is_foreign=False):
                    return only.end <= node.start and self.has_no_dates(only)
                case tree.Binary() | tree.Unary():
                    return origin.operator == ":" or all(map(self.has_no_dates, origin.children))
                case tree.Call() if self.of(origin).within(Kind.VECTOR | Kind.LIST):
                    return origin.name in _OF_SHAPE or all(
                        map(self.has_no_dates, values_of(origin))
                    )
            return False

        is_plain = self.of(node).within(Kind.PYTHONS | Kind.COUNT | Kind.LIST)
        return is_plain or all(map(is_undated, self._flow.origins(node)))

    def is_bare(self, node: tree.Unary) -> bool:
        """Whether Python's prefix operator is R's on this operand."""
        kind = self.of(node.operand)
        if node.operator == "!":
            return kind.within(Kind.ATOMIC | Kind.LIST | Kind.MODEL)
        may_lose_sign = kind & Kind.INT and not self._counting.span(node)  # An int has no -0.
        return kind.within(Kind.ITEM | Kind.NUMBER) and not may_lose_sign

    def operation(self, node: tree.Binary) -> Operation:
        """The plainest form of an infix operator that is sure to be R's."""
        sign, left, right = node.operator, self.of(node.left), self.of(node.right)
        frame = ((left | right) & Kind.FRAME).given(sign not in (*COMPARISONS, "&", "|", "%*%"))
        has_literal = isinstance(node.left, tree.Number) or isinstance(node.right, tree.Number)
        if has_literal and sign in ("+", "-", "*", "/") and (left | right) & Kind.LIST:
            # It comes from a list or from afar. If it is a frame, pandas does this as R does.
            left, right = (side & (Kind.ATOMIC | Kind.NUMBER) for side in (left, right))
        choices = [(False, False), (True, False), (False, True), (True, True)]
        if isinstance(node.left, tree.Number | tree.Text):
            choices[1:3] = choices[2:0:-1]
        are_safe = self._counting.are_safe(node)
        for wraps in choices:
            sides = (
                kinds.with_as_r(k) if wrap else k
                for k, wrap in zip((left, right), wraps, strict=True)
            )
            if (kind := kinds.of_operation(sign, *sides, *are_safe)) is not None:
                break
        is_fraction = sign == "^" and kind is Kind.INT and not self._counting.span(node)
        return Operation(wraps, Kind.FLOAT if is_fraction else (kind or Kind(0)) | frame)

    def _of_variable(self, variable: Variable) -> Kind:
        self._known.clear()
        given = [source for source in variable.sources if not forms.is_null(source)]
        is_null = len(given) < len(variable.sources)
        kind = union(map(self.of, given)) | Kind.VECTOR.given(is_null)
        if variable.is_foreign:
            kind |= Kind.ITEM if self._scopes.has_loaded else Kind.ARRAYS
        elif not variable.sources:
            kind = Kind.ANY
        if variable.parts:  # It starts as a copy that can grow, and NULL may grow into a list.
            grown = Kind.ARRAYS.given(kind & (Kind.PYTHONS | Kind.ATOMIC))
            grown |= Kind.LIST.given(is_null or kind & Kind.NONE)
            kind = kind & (Kind.FRAME | Kind.LIST | Kind.MODEL) | grown
        return self._of[variable] | kind

    def _of_origin(self, node: tree.Node | Variable) -> Kind:
        match node:
            case Variable():
                return self._of[node]
            case tree.Number(value=int()):
                return Kind.COUNT
            case tree.Number():
                is_int = node.spelling.isdigit() and self._counting.span(node)
                return Kind.INT if is_int and node not in self._floats else Kind.FLOAT
            case tree.Text():
                return Kind.STR
            case tree.Name(name="TRUE" | "FALSE" | "T" | "F") | tree.Call(name="missing"):
                return Kind.BOOL
            case tree.Name(name="NULL"):
                return Kind.NONE | Kind.VECTOR
            case tree.Name(name=name):
                return Kind.DOUBLE | Kind.VECTOR if vocabulary.constant(name) else Kind.ITEM
            case tree.For(sequence=whole):
                return Kind.COUNT if forms.is_counting(whole) else self._of_items(whole)
            case Supplied(wholes=wholes, values=values, is_known=True):
                return union([*map(self._of_items, wholes), *map(self.of, values)])
            case tree.Field() | tree.Index(double=True):
                return self._of_member(node)
            case tree.Index():
                return self._of_selection(node)
            case tree.Unary(operand=operand):
                kind = self.of(operand)
                return (
                    kind
                    if self.is_bare(node) or (kind is Kind.BOOL and node.operator == "!")
                    else kinds.with_as_r(kind)
                )
            case tree.Binary(operator=":"):
                return Kind.VECTOR
            case tree.Binary(operator="&&" | "||", left=left, right=right):
                return (
                    Kind.BOOL if (self.of(left) | self.of(right)).within(Kind.BOOL) else Kind.CELL
                )
            case tree.Binary():
                return self.operation(node).kind
            case tree.Call() if declared := self._flow.declared(node):
                return self._of_call(node, declared)
            case tree.Function() | forms.Formula():
                return Kind.MODEL
        return Kind.ANY

    def _of_items(self, whole: tree.Node) -> Kind:
        return Kind.ITEM if self.of(whole) & (Kind.LIST | Kind.MODEL) else Kind.ATOMIC

    def _of_call(self, call: tree.Call, declared: Declaration) -> Kind:
        given = map(self.of, values_of(call))
        if declared.returns:
            return Kind.ITEM | Kind.NONE
        if is_call(call, "c"):
            is_list = union(given) & (Kind.LIST | Kind.FRAME | Kind.MODEL)
            return Kind.VECTOR | Kind.LIST.given(is_list)
        if is_call(call, "data"):
            return Kind.FRAME if gives_frame(call) else Kind.ARRAYS | Kind.LIST
        if is_call(call, "names", "colnames", "rownames", "dim") and union(given) is Kind.FRAME:
            return Kind.VECTOR
        first = [m.argument.value for m in self._flow.matches(call, declared) if m.place == 0]
        kind, scalar = kinds.of_result(declared.function)
        if scalar is None:
            return kind
        return kinds.like(self.of(first[0]) if first and first[0] else Kind.ANY, scalar)

    def _of_member(self, node: tree.Field | tree.Index) -> Kind:
        whole = self.of(node.target)
        if isinstance(node, tree.Field):
            kind = kinds.of_field(node.name.replace(".", "_")).given(whole & Kind.MODEL)
        else:
            kind = Kind.ITEM.given(whole & Kind.MODEL)
            kind |= Kind.CELL.given(whole & ~Kind.FRAME or len(node.arguments) > 1)
        return kind | Kind.ITEM.given(whole & Kind.LIST) | Kind.ARRAYS.given(whole & ~Kind.MODEL)

    def _of_selection(self, node: tree.Index) -> Kind:
        whole = self.of(node.target)
        subscripts = [argument.value for argument in node.arguments if not argument.name]
        kind = Kind.ARRAYS.given(whole) | Kind.LIST.given(whole & (Kind.LIST | Kind.MODEL))
        if len(node.arguments) != 2 or len(subscripts) != 2 or not self._is_one(subscripts[1]):
            kind |= whole & Kind.FRAME
        return kind | Kind.CELL.given(whole and all(map(forms.may_pick_one, subscripts)))

    def _is_one(self, column: tree.Node | None) -> bool:
        """Whether a subscript is sure to take one column out of its frame."""
        if column is None:
            return False
        span = self._counting.span(column)
        loop = self._scopes.loops.get(column)
        is_counter = loop is not None and forms.is_counting(loop.sequence)
        return is_counter or bool(span and span.least > 0) or self.of(column) is Kind.STR


def _is_total(variable: Variable) -> bool:
    """Whether it starts as a number and is worked out anew, not only by ``k <- k + 1``."""

    def is_step(node: tree.Node) -> bool:
        match node:
            case tree.Number() | tree.Binary(operator="+" | "-", right=tree.Number()):
                return True
        return False

    is_parameter = variable.name in variable.scope.parameters
    return len(variable.sources) > 1 and not (is_parameter or all(map(is_step, variable.sources)))
