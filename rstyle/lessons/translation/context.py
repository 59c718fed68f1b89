"""The state of one pass over a lesson, and the two generic functions that make the pass."""

import contextlib
import enum
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Code, Statement, Untranslatable, Use
from rstyle.lessons.translation.kinds import NOTHING, UNKNOWN, Kind, Shape, either
from rstyle.lessons.translation.names import Names
from rstyle.lessons.translation.scopes import Facts, Scope

_IMPORTS = {
    "deepcopy": "from copy import deepcopy",
    "os": "import os",
    "warnings": "import warnings",
}


class Ending(enum.Enum):
    """What becomes of a statement's value."""

    DISCARDED = enum.auto()
    PRINTED = enum.auto()
    RETURNED = enum.auto()


@dataclass
class Context:
    """One pass.

    Attributes:
        known: The facts from the previous pass.
        learnt: Those for the next.
        block: The Python statements of the block being written.
        masks: The frames whose columns hide variables, within `with` and `subset`.
        attached: The variables that `attach` has put behind the others.
        data_sets: Those that R has at hand without `data`, and the header must load.
        loop_heads: What the variables were last found to hold at the start of each loop.
        used: The names that this pass has taken from Python and rstyle.
        has_loaded: `load` has made variables that the script does not name.
        is_deferred: See `deferred`.
    """

    script: tree.Script
    names: Names
    known: Facts
    scope: Scope
    learnt: Facts = field(default_factory=Facts)
    block: list[Statement] = field(default_factory=list)
    masks: list[Code] = field(default_factory=list)
    attached: list[tree.Name] = field(default_factory=list)
    data_sets: dict[str, None] = field(default_factory=dict)
    loop_heads: dict[tree.Node, dict[str, Kind]] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    has_loaded: bool = False
    is_deferred: bool = False

    def emit(self, text: str, at: tree.Node, body: list[Statement] | None = None) -> None:
        """Add a statement for the R code `at`."""
        self.block.append(Statement(text, self.script.line_at(at.start), body))

    def hoist(self, text: str, at: tree.Node) -> None:
        """Add a statement that must run just before the one being translated."""
        if self.is_deferred:
            raise Untranslatable("this needs a statement of its own first: assign it to a variable")
        self.emit(text, at)

    @contextlib.contextmanager
    def deferred(self, is_deferred: bool = True) -> Iterator[None]:
        """Meanwhile, what is translated may run later than its statement starts, or not at all."""
        outer, self.is_deferred = self.is_deferred, is_deferred
        try:
            yield
        finally:
            self.is_deferred = outer

    def peek(self, node: tree.Node) -> Kind:
        """The kind of an expression, without emitting anything for it."""
        with self.new_block():
            return expression(node, self).kind

    @contextlib.contextmanager
    def new_block(self) -> Iterator[list[Statement]]:
        """Collect the statements that are emitted meanwhile."""
        outer, self.block = self.block, []
        try:
            yield self.block
        finally:
            self.block = outer

    @contextlib.contextmanager
    def masked_by(self, frame: Code) -> Iterator[None]:
        """Meanwhile, look for each name among the frame's columns first."""
        self.masks.append(frame)
        try:
            yield
        finally:
            self.masks.pop()

    def use(self, name: str) -> str:
        """A name of Python's or rstyle's, which no variable may then hide."""
        self.learnt.reserved.add(name)
        self.used.add(name)
        return name

    def call(self, name: str, *arguments: Code | str, kind: Kind = UNKNOWN) -> Code:
        """A call that the translation adds."""
        texts = (text if isinstance(text, str) else text.text for text in arguments)
        return Code(f"{self.use(name)}({', '.join(texts)})", kind)

    def imports(self) -> list[str]:
        """What the translation needs besides rstyle."""
        needed = [_IMPORTS[name] for name in self.used & _IMPORTS.keys()]
        return sorted(needed, key=lambda line: (line.startswith("from"), line))

    def line_mark(self, node: tree.Node, after: int) -> str:
        """A mark for the layout, if `node` starts on a later line than the offset `after`."""
        line = self.script.line_at(node.start)
        return f"\0{line}\0" if line > self.script.line_at(after) else ""

    def bind(self, name: str, kind: Kind, at: tree.Node, scope: Scope | None = None) -> None:
        """Note that a variable holds a value of this kind from here on."""
        scope = scope or self.scope
        rows = (name, at.start) if kind.rows is None else kind.rows
        scope.variables[name] = kind = replace(kind, rows=rows, stamp=at.start)
        key = scope.node, name
        self.learnt.variables[key] = either(
            self.learnt.variables.get(key, NOTHING), kind.detached() if scope.loops else kind
        )

    def hand_over(self, function: tree.Function) -> None:
        """Note that a function has callers that cannot be seen, who may pass it anything."""
        for parameter in function.parameters:
            self.learnt.arguments[function, parameter.name or ""] = UNKNOWN

    def lose(self, name: str, at: tree.Node) -> None:
        """Note that a variable lacks the value that the untranslated code `at` gives it in R."""
        self.bind(name, Kind(lost_at=self.script.line_at(at.start)), at)

    def is_assigned_after(self, name: str, node: tree.Node) -> bool:
        """Whether any later statement of the script assigns the variable."""
        return self.names.last_assignments.get(name, 0) > node.start

    def lookup(self, name: str) -> Kind | None:
        """What a variable holds here, or None if the lesson has no such variable."""
        is_current = True
        for scope in self.scope.outwards():
            is_current = is_current and (scope.node, name) not in self.known.volatile
            if is_current and name in scope.variables:
                return scope.variables[name]
            if not is_current and (name in scope.assigned or name in scope.variables):
                return self.ever_held(name, scope)
            is_current = is_current and scope.runs_at_once
        return None

    def ever_held(self, name: str, scope: Scope) -> Kind:
        """All that a variable holds at one time or another."""
        self.learnt.consulted.add((scope.node, name))
        return self.known.variables.get((scope.node, name), UNKNOWN)

    def use_data_set(self, name: str) -> Kind | None:
        """Have the header load the data set of that name, if there is one."""
        kind = vocabulary.data_set(name)
        if kind is not None:
            self.data_sets[name] = None
            self.use("data")
        return kind

    def stored(self, value: Code, *, will_change: bool = False) -> Code:
        """`value` for a second holder. R's values never change through another name."""
        is_shared = value.owner is not None and (will_change or value.owner in self.names.changed)
        if not is_shared or value.kind.only(Shape.NULL | Shape.SCALAR | Shape.FUNCTION):
            return value
        if value.kind.only(Shape.VECTOR | Shape.ARRAY | Shape.PANDAS):
            return Code(f"{value.within()}.copy()", value.kind)
        return self.call("deepcopy", value, kind=value.kind)


@functools.singledispatch
def expression(node: tree.Node, context: Context, use: Use = Use.WHOLE) -> Code:
    """The Python for a value. Each kind of node registers its translation."""
    raise Untranslatable("Python allows this only as a statement, not within an expression")


@functools.singledispatch
def statement(node: tree.Node, context: Context, ending: Ending) -> None:
    """Emit the Python for a statement. Each kind of node registers its translation."""
    finish(expression(tree.ungrouped(node), context, _USES[ending]), node, context, ending)


_USES = {Ending.DISCARDED: Use.CELLS, Ending.PRINTED: Use.PRINTED, Ending.RETURNED: Use.WHOLE}


def finish(value: Code, at: tree.Node, context: Context, ending: Ending) -> None:
    """Emit the statement that returns, prints or merely computes `value`."""
    if ending is Ending.RETURNED:
        if value.owner not in context.scope.assigned:  # It lives on, and may change.
            value = context.stored(value)
        context.scope.results.append(value)
        context.emit(f"return {value.text}", at)
    elif ending is Ending.DISCARDED or value.visible is False:
        context.emit(value.text, at)
    elif value.visible is None:
        raise Untranslatable("whether R prints this result depends on the path that it takes")
    elif value.kind.only(Shape.FUNCTION):
        raise Untranslatable("this prints a function's R source")
    else:
        context.emit(context.call("rprint", value).text, at)
