"""Where variables live while a pass runs, and what it leaves for the next pass."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rstyle.language import tree
from rstyle.lessons.translation.code import Code
from rstyle.lessons.translation.kinds import Definition, Kind


@dataclass
class Facts:
    """What one pass learns too late to use, and so leaves for the next.

    Attributes:
        variables: All that each variable ever holds, by the function that owns it and its name.
        consulted: Those of them that the pass had to ask the previous one about.
        arguments: All that each parameter is given, by its function and its name.
        definitions: The lesson's functions by name, for calls that precede them.
        keyed: The lists that are filled by name.
        grown: The variables that start as NULL and become vectors.
        volatile: The variables that a function assigns with ``<<-``, by owner and name.
        reserved: The names that the translation takes from Python and rstyle.
    """

    variables: dict[tuple[tree.Node | None, str], Kind] = field(default_factory=dict)
    consulted: set[tuple[tree.Node | None, str]] = field(default_factory=set)
    arguments: dict[tuple[tree.Node, str], Kind] = field(default_factory=dict)
    definitions: dict[str, Definition | None] = field(default_factory=dict)
    keyed: set[str] = field(default_factory=set)
    grown: set[str] = field(default_factory=set)
    volatile: set[tuple[tree.Node | None, str]] = field(default_factory=set)
    reserved: set[str] = field(default_factory=set)

    def keep(self, earlier: "Facts") -> None:
        """Add the earlier facts whose own effect is that they are not found again."""
        self.keyed |= earlier.keyed
        self.volatile |= earlier.volatile
        self.grown |= earlier.grown
        self.reserved |= earlier.reserved

    def confirm(self, earlier: "Facts") -> bool:
        """Whether a pass that started from the `earlier` facts, and learnt these, was right."""
        return (
            all(self.variables.get(key) == earlier.variables.get(key) for key in self.consulted)
            and (self.arguments, self.definitions) == (earlier.arguments, earlier.definitions)
            and (self.keyed, self.grown, self.volatile)
            == (earlier.keyed, earlier.grown, earlier.volatile)
        )


@dataclass
class Loop:
    """A loop being translated, with the variables at its start and at each `break` or `next`."""

    node: tree.For | tree.While
    before: dict[str, Kind]
    exits: list[dict[str, Kind]] = field(default_factory=list)


@dataclass
class Scope:
    """The variables of the script or of one function.

    Attributes:
        node: The function, or None for the script.
        parent: The scope that it is defined in.
        assigned: Every name that it assigns.
        runs_at_once: It is called where it is written, so outer variables are as they are now.
        variables: What each variable holds at the statement being translated.
        borrowed: Variables that R reads from outside before it assigns them here.
        aliases: Variables that may hold the same object as another.
        declarations: Python's `global` and `nonlocal` statements.
        results: What it returns.
    """

    node: tree.Function | None
    parent: "Scope | None"
    assigned: set[str]
    runs_at_once: bool = False
    variables: dict[str, Kind] = field(default_factory=dict)
    loops: list[Loop] = field(default_factory=list)
    borrowed: set[str] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)
    declarations: set[str] = field(default_factory=set)
    results: list[Code] = field(default_factory=list)

    @property
    def root(self) -> "Scope":
        """The script's scope."""
        return self if self.parent is None else self.parent.root

    def outwards(self) -> Iterator["Scope"]:
        """This scope and those around it."""
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent
