"""The bounds of whole numbers, so that a long loop can count with Python's own, which are fast."""

import operator
from collections import defaultdict
from typing import NamedTuple

from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.flow import Flow
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.forms import COMPARISONS
from rstyle.values.cells import LARGEST_EXACT_INTEGER, LARGEST_R_INTEGER

_LARGEST_START = LARGEST_EXACT_INTEGER // 2
_SMALL_STEP = 2**20  # No loop is long enough to get from there to 2^53 in such steps.
_SHORT_LOOP = 99  # A shorter one gains nothing, and reads better with `seq`.
_EXACT = {"+": operator.add, "-": operator.sub, "*": operator.mul, "^": operator.pow}


class Span(NamedTuple):
    """The least and the greatest value of one whole number."""

    least: int
    greatest: int

    @property
    def has_zero(self) -> bool:
        """Whether it may be 0, which as a double has a sign that Python's ints lack."""
        return self.least <= 0 <= self.greatest


class Counting:
    """What is sure about the numbers that are made only of literals and loops' counters.

    Attributes:
        loops: The loops that count with Python's ints: long ones, of arithmetic on the counter.
        bare: The names, such as their counters, where it cannot show that R's is an integer.
    """

    def __init__(self, flow: Flow, nodes: list[tree.Node]) -> None:
        self._flow, self._loop_of = flow, flow.scopes.loops
        self._spans: dict[Variable, Span | None] = defaultdict(lambda: None)
        flow.settle(self._spans, self._of_variable)
        self.bare: set[tree.Node] = set()
        for node in nodes:
            if isinstance(node, tree.Binary):
                self._hide_operands(node)
        seen = {
            variable for name, variable in flow.scopes.variables.items() if name not in self.bare
        }
        for parameter in flow.passed.keys() - seen:
            for call, value in flow.passed[parameter]:
                if len(flow.held(call.function)) == 1:
                    self._hide(value)
        counting = {self._loop_of[name] for name in self.bare & self._loop_of.keys()}
        self.loops = set(filter(self._gains, counting))
        for node in (node for node in nodes if isinstance(node, tree.Index)):
            for subscript in forms.values_of(node):
                self._hide(subscript)

    def span(self, node: tree.Node) -> Span | None:
        """The bounds of `node`, if it is sure to be one whole number that a double holds."""
        if node in self._flow.scopes.among_columns:
            return None
        return _around([self._of_origin(origin) for origin in self._flow.origins(node)])

    def are_safe(self, node: tree.Binary) -> tuple[bool, bool]:
        """Whether Python's operator is R's here on two ints, and on numbers with a float."""
        left, right, is_exact = self.span(node.left), self.span(node.right), bool(self.span(node))
        match node.operator:
            case "+" | "-":
                steps = (max(map(abs, side)) for side in (left, right) if side)
                return is_exact or any(step <= _SMALL_STEP for step in steps), True
            case "*":
                return is_exact, True
            case "/" if self._is_nonzero_constant(node.right):
                return True, True
            case "%/%":  # Of the float -0, Python's quotient is -0 and R's is 0.
                return bool(right and right.least > 0), False
            case "/" | "%%":
                return (bool(right and right.least > 0),) * 2
            case "^":
                is_safe = is_exact or bool(left and right and left.least > 0 > right.greatest)
                return is_safe, is_safe or forms.is_square(node)
        return (node.operator in COMPARISONS,) * 2

    def _is_nonzero_constant(self, node: tree.Node) -> bool:
        """Whether it is a literal other than 0, or a variable that is given no other value."""

        def is_nonzero(origin: tree.Node | Variable) -> bool:
            match origin:
                case Variable(sources=[tree.Number() as only], parts=[], is_foreign=False):
                    return is_nonzero(only)
            return isinstance(origin, tree.Number) and origin.value != 0

        is_own = node not in self._flow.scopes.among_columns
        return is_own and all(map(is_nonzero, self._flow.origins(node)))

    def _of_variable(self, variable: Variable) -> Span | None:
        is_plain = not (variable.parts or variable.is_foreign)
        return _around(list(map(self.span, variable.sources))) if is_plain else None

    def _of_origin(self, node: tree.Node | Variable) -> Span | None:
        match node:
            case Variable():
                return self._spans[node]
            case tree.Number(value=float(value)) if value.is_integer():
                return _around([Span(int(value), int(value))])
            case tree.For(sequence=tree.Binary(operator=":") as run) if span := _around(
                [*map(self.span, run.children)]
            ):
                return span
            case tree.For(sequence=run) if forms.is_counting(run):
                return Span(
                    1 if isinstance(run, tree.Call) else -LARGEST_R_INTEGER, LARGEST_R_INTEGER
                )
            case tree.Unary(operator="-") if span := self.span(node.operand):
                return None if span.has_zero else Span(-span.greatest, -span.least)
            case tree.Binary(operator="%%") if (by := self.span(node.right)) and by.least > 0:
                return self.span(node.left) and Span(0, by.greatest)
            case tree.Binary(operator="^") if self.span(node.left) == (-1, -1):
                return (
                    Span(-1, 1) if (power := self.span(node.right)) and power.least >= 0 else None
                )
            case tree.Binary(operator=sign) if sign in _EXACT:
                left, right = self.span(node.left), self.span(node.right)
                if left and right and _is_exact(sign, left, right):
                    corners = [_EXACT[sign](a, b) for a in left for b in right]
                    return _around([Span(min(corners), max(corners))])
        return None

    def _gains(self, loop: tree.For) -> bool:
        span = self._of_origin(loop)
        if (
            not span
            or span.greatest - span.least < _SHORT_LOOP
            or span.greatest > LARGEST_R_INTEGER
        ):
            return False
        called = (self._flow.declared(n) for n in tree.walk(loop.body) if isinstance(n, tree.Call))
        is_light = all(not each or each.package == "base" for each in called)
        return is_light and not self._flow.scopes.variables[loop].is_read

    def _hide_operands(self, node: tree.Binary) -> None:
        for operand, other in ((node.left, node.right), (node.right, node.left)):
            is_seen = node.operator not in (*COMPARISONS, "/", "^")
            if self.span(operand) and (not is_seen or self._is_double(other)):
                self._hide(operand)

    def _hide(self, node: tree.Node) -> None:
        """Note that only the value of `node` shows, so that it may as well be a double."""
        node = tree.ungrouped(node)
        if isinstance(node, tree.Name):
            self.bare.add(node)
        span = self.span(node) if isinstance(node, tree.Binary) else None
        if span and max(map(abs, span)) <= LARGEST_R_INTEGER:  # Past that, R's integers give NA.
            for operand in node.children:
                self._hide(operand)

    def _is_double(self, node: tree.Node, seen: frozenset[Variable] = frozenset()) -> bool:
        def is_double(origin: tree.Node | Variable) -> bool:
            match origin:
                case Variable(sources=sources, parts=[], is_foreign=False) if len(seen) < 4:
                    return origin in seen or all(
                        self._is_double(s, seen | {origin}) for s in sources
                    )
                case tree.Binary(operator="+" | "-" | "*" | "%%" | "%/%", left=left, right=right):
                    return self._is_double(left, seen) or self._is_double(right, seen)
                case tree.Number(value=float()) | tree.Binary(operator="/" | "^"):
                    return True
            return False

        return all(map(is_double, self._flow.origins(node)))


def _is_exact(sign: str, left: Span, right: Span) -> bool:
    if sign == "^":
        return left.least >= 0 and right.least >= 0 and right.greatest <= 53
    may_be_minus_zero = (left.has_zero and right.least < 0) or (right.has_zero and left.least < 0)
    return sign != "*" or not may_be_minus_zero


def _around(spans: list[Span | None]) -> Span | None:
    known = [span for span in spans if span and max(map(abs, span)) <= _LARGEST_START]
    if not known or len(known) < len(spans):
        return None
    return Span(min(span.least for span in known), max(span.greatest for span in known))
