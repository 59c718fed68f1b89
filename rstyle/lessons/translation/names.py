"""Gives each of the lesson's variables and functions a Python name of its own."""

from collections.abc import Iterator, Set

from rstyle.language import tree
from rstyle.lessons.translation.code import identifier


class Names:
    """R keeps functions apart from variables, and ``a.b`` from ``a_b``. Python does neither.

    Attributes:
        last_assignments: Where in the source each variable is last assigned.
        changed: The variables of which some statement replaces a part.
        changed_within: Those of which some statement replaces a part of a part.
        assigned_outwards: The variables that some function assigns with ``<<-``.
    """

    def __init__(self, script: tree.Script) -> None:
        self._variables: dict[str, None] = {}
        self._functions: dict[str, None] = {}
        self.last_assignments: dict[str, int] = {}
        self.changed: set[str] = set()
        self.changed_within: set[str] = set()
        self.assigned_outwards: set[str] = set()
        for statement in script.statements:
            self.changed |= changed_in(statement)
            for node in tree.walk(statement):
                self._note(node)
        self.avoid(frozenset())

    def _note(self, node: tree.Node) -> None:
        match node:
            case tree.Assign(target=tree.Name(name=name), value=tree.Function()):
                self._functions[name] = None
            case tree.Assign() if root := root_of(node.target):
                self._variables[root] = None
                self.last_assignments[root] = max(node.start, self.last_assignments.get(root, 0))
                if not isinstance(getattr(node.target, "target", None), tree.Name | None):
                    self.changed_within.add(root)
                if node.outer:
                    self.assigned_outwards.add(root)
            case tree.For(variable=name):
                self._variables[name] = None
            case tree.Function():
                self._variables.update(dict.fromkeys(p.name or "" for p in node.parameters))

    def avoid(self, reserved: Set[str]) -> None:
        """Name everything afresh, without the names that the translation needs from elsewhere."""
        self._taken = set(reserved)
        self._spellings: dict[tuple[str, bool], str] = {}
        keys = [(name, True) for name in self._functions]
        keys += [(name, False) for name in self._variables]
        # A name that is Python's already has the first claim to its spelling.
        for name, is_function in sorted(keys, key=lambda key: identifier(key[0]) != key[0]):
            self._spellings[name, is_function] = self._unused(name)

    def hide_any(self, reserved: Set[str]) -> bool:
        """Whether a name that has been given out is among those."""
        return not reserved.isdisjoint(self._spellings.values())

    def spelling(self, name: str, *, function: bool = False) -> str:
        """The Python name of a variable, or of the function that is defined under `name`."""
        key = name, function and name in self._functions
        if key not in self._spellings:
            self._spellings[key] = self._unused(name)
        return self._spellings[key]

    def defines_function(self, name: str) -> bool:
        """Whether the lesson has ``name <- function`` anywhere."""
        return name in self._functions

    def made_up(self, suggestion: str, node: tree.Node) -> str:
        """A name for something that has none in R."""
        key = f"{suggestion} {node.start}", False
        if key not in self._spellings:
            self._spellings[key] = self._unused(suggestion)
        return self._spellings[key]

    def _unused(self, name: str) -> str:
        spelling = identifier(name)
        while spelling in self._taken:
            spelling += "_"
        self._taken.add(spelling)
        return spelling


def root_of(target: tree.Node) -> str | None:
    """The variable that an assignment to `target` changes: ``d`` for ``names(d$x)[1]``."""
    while True:
        match target:
            case tree.Name(name=name):
                return name
            case tree.Index(target=inner) | tree.Field(target=inner):
                target = inner
            case tree.Call(arguments=(tree.Argument(value=tree.Node() as inner), *_)):
                target = inner
            case _:
                return None


def assigned_in(body: tree.Node) -> set[str]:
    """The variables that running `body` may assign, in the scope where it runs."""
    nodes = list(tree.walk(body, into_functions=False))
    targets = (root_of(n.target) for n in nodes if isinstance(n, tree.Assign) and not n.outer)
    counters = (node.variable for node in nodes if isinstance(node, tree.For))
    return {*filter(None, targets), *counters}


def changed_in(body: tree.Node) -> set[str]:
    """The variables whose objects the translation of `body` may change in place."""
    return set(filter(None, map(root_of, _partial_targets(body))))


def _partial_targets(body: tree.Node) -> Iterator[tree.Node]:
    for node in tree.walk(body):
        match node:
            case tree.Assign(target=tree.Call(name="diag") as target):
                yield target
            # `names(x) <- v` makes a new x.
            case tree.Assign(
                target=tree.Name() | tree.Call(arguments=(tree.Argument(value=tree.Name()),))
            ):
                pass
            case tree.Assign(target=target):
                yield target
