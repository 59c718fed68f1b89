"""The state of the writing, and the two generic functions that do it."""

import contextlib
import enum
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.language.names import python_name
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.analysis.lesson import Lesson
from rstyle.lessons.translation.analysis.scopes import Scope, Variable
from rstyle.lessons.translation.writing.code import Code, Statement


class Ending(enum.Enum):
    """What becomes of a statement's value."""

    DISCARDED = enum.auto()
    PRINTED = enum.auto()
    RETURNED = enum.auto()


class Cause(NamedTuple):
    """The statement that was the first not to be translated, and why."""

    line: int
    reason: str


class Shared(enum.Enum):
    """What statements hand on to later ones besides variables."""

    PICTURE = "the picture"
    STREAM = "the random stream"
    ATTACHED = "the variables"


Losses = dict[Variable | Shared, Cause]


@dataclass
class Frame:
    """The Python function being written, or the script.

    Attributes:
        scope: Its variables in R. A delayed argument has those of the code around it.
        delayed: That argument.
        lost: What lacks the value that it has in R, at the statement being written.
        loops: For each loop around that statement, what is lost where a turn is cut short.
        bound: The variables of its own that it assigns.
        outer: Those of the code around it.
        broken: Why calling it would not do what R's does.
    """

    scope: Scope
    delayed: tree.Node | None = None
    lost: Losses = field(default_factory=dict)
    loops: list[Losses] = field(default_factory=list)
    bound: set[Variable] = field(default_factory=set)
    outer: dict[Variable, None] = field(default_factory=dict)
    broken: Cause | None = None


class Context:
    """One pass over a lesson.

    Attributes:
        block: The Python statements of the block being written.
        needs: What the statement being written needs, and is lost.
        notes: The comments that it gets.
        spoils: What each function loses by the statements that are left out of it.
        imports: The module and the name there of what ``from rstyle import *`` lacks.
        r_names: The R name of each variable that is spelt otherwise, and shows in a printout.
        shown: The nodes whose text shows in one.
        declared_outer: The variables that some function declares `global` or `nonlocal`.
        used: The functions of rstyle's that are called.
    """

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.script, self.flow = lesson, lesson.script, lesson.flow
        self.kinds, self.visibility = lesson.kinds, lesson.visibility
        self.frame = Frame(lesson.scopes.root)
        self.block: list[Statement] = []
        self.needs: Losses = {}
        self.notes: list[Statement] = []
        self.spoils: dict[tree.Function, Losses] = {}
        self.imports: dict[str, tuple[str, str]] = {}
        self.r_names: dict[str, str] = {}
        self.shown: set[tree.Node] = set()
        self.declared_outer: set[Variable] = set()
        self.used: set[Declaration] = set()
        self._made_up: dict[tree.Node, str] = {}

    def line_of(self, node: tree.Node) -> int:
        """The number of the line that `node` starts on."""
        return self.script.line_at(node.start)

    def is_one_line(self, node: tree.Node) -> bool:
        """Whether `node` ends on that line too."""
        return self.line_of(node) >= self.script.line_at(node.end - 1)

    def line_mark(self, node: tree.Node, after: int) -> str:
        """A mark for the layout, if `node` starts on a later line than the offset `after`."""
        line = self.line_of(node)
        return f"\0{line}\0" if line > self.script.line_at(after) else ""

    def emit(self, text: str, at: tree.Node, body: list[Statement] | None = None) -> None:
        """Add a statement for the R code `at`."""
        self.block.append(Statement(text, self.line_of(at), body))

    @contextlib.contextmanager
    def new_block(self) -> Iterator[list[Statement]]:
        """Collect the statements that are emitted meanwhile."""
        outer, self.block = self.block, []
        try:
            yield self.block
        finally:
            self.block = outer

    def use(self, name: str) -> str:
        """A name of Python's or rstyle's, which no variable around here may then hide."""
        return self.frame.scope.use(name)

    def call(self, name: str, *arguments: Code | str) -> Code:
        """A call that the translation adds."""
        texts = (text if isinstance(text, str) else text.text for text in arguments)
        return Code(f"{self.use(name)}({', '.join(texts)})")

    def name_of(self, declared: Declaration) -> str:
        """The name to call one of rstyle's functions by, which is imported if need be."""
        self.used.add(declared)
        name, module = vocabulary.import_of(declared)
        if module is None:
            return self.use(name)
        # Where two packages have the name, the flat import or the first to be used keeps it.
        is_taken = self.imports.get(name, (module, name)) != (module, name)
        is_taken |= vocabulary.is_function_name(name) and name == declared.function.__name__
        alias = f"{python_name(declared.package)}_{name}" if is_taken else name
        self.imports[alias] = module, name
        return self.use(alias)

    def made_up(self, word: str, node: tree.Node) -> str:
        """A name for a function that has none in R."""
        if node not in self._made_up:
            taken = {*self.lesson.words, *self._made_up.values()}
            names = (word if n == 1 else f"{word}_{n}" for n in range(1, len(taken) + 3))
            self._made_up[node] = next(
                name
                for name in names
                if name not in taken and not vocabulary.is_function_name(name)
            )
        return self.use(self._made_up[node])

    def need(self, what: Variable | Shared) -> None:
        """Note that the statement being written depends on this."""
        if what in self.frame.lost:
            self.needs.setdefault(what, self.frame.lost[what])

    def bind(self, variable: Variable) -> str:
        """Note that a variable is given a whole new value, and give its Python name."""
        self.frame.lost.pop(variable, None)
        if self.frame.delayed or variable.scope is not self.frame.scope:
            self.frame.outer[variable] = None
            self.declared_outer.add(variable)
        else:
            self.frame.bound.add(variable)
        return variable.spelling


@functools.singledispatch
def translated(node: tree.Node, context: Context) -> Code:
    """The Python for a value. Each kind of node registers its translation."""
    raise NotImplementedError


def expression(node: tree.Node, context: Context) -> Code:
    """The Python for a value, which says whether R would print it if only the run can tell."""
    code, visibility = translated(node, context), context.visibility
    if node not in visibility.marked or code.text.startswith("invisible("):
        return code
    return context.call("visible" if visibility.shows(node) else "invisible", code)


@functools.singledispatch
def statement(node: tree.Node, context: Context, ending: Ending) -> None:
    """Emit the Python for a statement. Each kind of node registers its translation."""
    raise NotImplementedError
