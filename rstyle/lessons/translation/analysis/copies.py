"""Where two variables could come to share an object that one of them changes in place.

A variable whose parts are assigned has its object to itself: it copies what it is given, and
others copy what they take from it.
"""

from collections import defaultdict

from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.flow import Flow, Supplied
from rstyle.lessons.translation.analysis.scopes import Variable


class Copies:
    """Which values of a lesson may be, or be part of, the object that a variable holds."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._lent: dict[Variable, frozenset[Variable]] = defaultdict(frozenset)
        flow.settle(self._lent, self._lent_to)

    def holders(self, node: tree.Node) -> frozenset[Variable]:
        """The variables that change in place, and may hold the very value of `node`."""
        found: frozenset[Variable] = frozenset()
        for origin in self._flow.origins(node):
            if isinstance(origin, Variable):
                found |= {origin} if origin.parts else self._lent[origin]
            elif whole := _whole_of(origin):
                found |= {holder for holder in self.holders(whole) if holder.is_changed_within}
            elif isinstance(origin, Supplied):
                found = found.union(*map(self.holders, origin.values))
        return found

    def is_new(self, node: tree.Node) -> bool:
        """Whether nothing else can hold the value of `node`."""
        return not any(
            isinstance(origin, Variable | tree.Name | tree.For)
            or _whole_of(origin)
            or self._is_relayed(origin)
            for origin in self._flow.origins(node)
        )

    def _is_relayed(self, node: tree.Node) -> bool:
        """Whether it is a call that may return what some function of the lesson's did."""
        if not isinstance(node, tree.Call):
            return False
        return forms.is_call(node, "Reduce", "do.call") or not self._flow.declared(node)

    def _lent_to(self, variable: Variable) -> frozenset[Variable]:
        """Only a parameter and a function's result take a value without the copy."""
        scope = variable.scope
        if variable is not scope.result and variable.name not in scope.parameters:
            return frozenset()
        holders = frozenset().union(*map(self.holders, variable.sources))
        if variable is scope.result:  # Its function's own variables end with it.
            return frozenset(holder for holder in holders if holder.scope is not scope)
        return holders


def _whole_of(node: tree.Node | Variable) -> tree.Node | None:
    """What `$` or `[[` takes a part from. Single brackets make a new object."""
    is_part = isinstance(node, tree.Field) or (isinstance(node, tree.Index) and node.double)
    return node.target if is_part else None  # type: ignore[union-attr]
