"""What running some code may do besides giving a value."""

from dataclasses import dataclass, field

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.flow import Flow
from rstyle.lessons.translation.analysis.scopes import Variable

SEEDING = "set.seed"


@dataclass
class Reach:
    """All that some code mentions, itself or through the lesson's functions.

    Attributes:
        unknown: The names of functions that rstyle lacks.
    """

    functions: set[tree.Function] = field(default_factory=set)
    declared: set[Declaration] = field(default_factory=set)
    unknown: set[tree.Node] = field(default_factory=set)
    read: set[Variable] = field(default_factory=set)
    assigned: set[Variable] = field(default_factory=set)

    @property
    def is_random(self) -> bool:
        """Whether it may draw from the random stream, or seed it."""
        return any(each.random or SEEDING in each.r_names for each in self.declared)

    @property
    def has_output(self) -> bool:
        """Whether it may print, draw or stop: a function with no result to show is run for that."""
        return any(not each.visible and "invisible" not in each.r_names for each in self.declared)


class Effects:
    """The effects of a lesson's code."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._scopes = flow, flow.scopes
        self._of_function: dict[tree.Node, Reach] = {}

    def reach(self, node: tree.Node) -> Reach:
        """What `node` may do. Variables of a function's own are left out."""
        if node in self._of_function:
            return self._of_function[node]
        found, pending = Reach(), [node]
        inner: set[tree.Node | None] = set()
        while pending:
            for part in tree.walk(pending.pop()):
                if isinstance(part, tree.Function) and not isinstance(part, forms.Delayed):
                    inner.add(part)
                elif isinstance(part, tree.Assign | tree.For):
                    name = forms.root_of(part.target) if isinstance(part, tree.Assign) else part
                    found.assigned.add(self._scopes.variables[name])
                elif isinstance(part, tree.Name):
                    pending += self._note(part, found)
        found.read = {v for v in found.read if v.scope.node not in inner}
        found.assigned = {v for v in found.assigned if v.scope.node not in inner}
        if isinstance(node, tree.Function):
            self._of_function[node] = found
        return found

    def _note(self, name: tree.Name, found: Reach) -> set[tree.Function]:
        """Add a name to what is reached. Returns the functions that are new to it."""
        if declared := self._flow.declared(name):
            found.declared.add(declared)
        elif variable := self._flow.variable(name):
            found.read.add(variable)
            held = self._flow.held(name)
            found.declared |= {each for each in held if isinstance(each, Declaration)}
            new = {each for each in held if isinstance(each, tree.Function)} - found.functions
            found.functions |= new
            return new
        elif isinstance(name, forms.Callee) and name.name not in ("return", "missing"):
            found.unknown.add(name)
        return set()
