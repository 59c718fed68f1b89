"""Which variable each name in a lesson stands for, by R's rules, and how Python spells it."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rstyle.language import tree
from rstyle.language.names import CONSTANTS, python_name
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.data_sets import COMMON_COLUMNS, DataSets, loading
from rstyle.lessons.translation.forms import is_call, root_of
from rstyle.lessons.translation.matching import match, parameters_of


@dataclass(eq=False)
class Variable:
    """One name in one scope, or a function's result.

    Attributes:
        sources: Every expression that may give it its value. A loop stands for its items.
        parts: The values that are assigned to its parts, which changes it in place.
        is_changed_within: A part of a part is assigned, which changes that part in place.
        inherited: A read of what R finds further out, which it holds until it is assigned.
        is_foreign: It may be a column, or come from `attach` or `load`.
        is_read: Some name reads it, other than as the item of a loop around that name.
        is_read_twice: More than one does.
    """

    name: str
    scope: "Scope"
    sources: list[tree.Node] = field(default_factory=list)
    parts: list[tree.Node] = field(default_factory=list)
    is_changed_within: bool = False
    inherited: tree.Node | None = None
    is_foreign: bool = False
    is_read: bool = False
    is_read_twice: bool = False
    spelling: str = ""


class Scope:
    """The variables of the script or of one function.

    Attributes:
        free: The outer variables that it, or a function within it, mentions.
        uses: The names of Python's and rstyle's that they use, which no variable may hide.
        sure: The variables that are sure to have a value at the place being read.
        possible: Those that may have one.
    """

    def __init__(self, node: tree.Function | None, parent: "Scope | None") -> None:
        self.node, self.parent = node, parent
        self.outwards: list[Scope] = [self, *(parent.outwards if parent else [])]
        self.parameters = [each.name or "" for each in (node.parameters if node else ())]
        self.variables: dict[str, Variable] = {}
        self.result = Variable("", self)
        self.free: set[Variable] = set()
        self.uses: set[str] = set()
        self.sure: set[Variable] = set()
        self.possible: set[Variable] = set()

    def variable(self, name: str) -> Variable:
        """Its variable of that name, which is made if need be."""
        if name not in self.variables:
            self.variables[name] = Variable(name, self)
        return self.variables[name]

    def use(self, name: str) -> str:
        """Note that code in this scope uses a name of Python's or rstyle's."""
        for scope in self.outwards:
            scope.uses.add(name)
        return name

    def mention(self, variable: Variable) -> None:
        """Note that code in this scope reads or assigns the variable."""
        for scope in self.outwards[: self.outwards.index(variable.scope)]:
            scope.free.add(variable)


class Scopes:
    """Goes through a lesson in the order that R would.

    Attributes:
        of: The scope of each function, outer ones first, and under None the script's.
        variables: The variable of each name and each loop. A name of rstyle's has none.
        candidates: For the name of a function, the variables that may hold it, nearest first.
        definitions: For one at the top level, the function that it is sure to stand for there.
        loops: For a name that reads the item of a loop around it, that loop.
        calls: Every call.
        unsure: The names that may be read before their variable has a value.
        unassigned: Those at the top level that no earlier statement can have given one.
        among_columns: The names that may stand for a column.
        in_formulas: Those of them that are in a formula.
        maybe_columns: The names of R's functions and constants that a column would hide.
    """

    def __init__(
        self,
        statements: list[tree.Node],
        nodes: list[tree.Node],
        library: vocabulary.Library,
        data_sets: DataSets,
    ) -> None:
        self.root = self._scope = Scope(None, None)
        self.of: dict[tree.Function | None, Scope] = {None: self.root}
        self.variables: dict[tree.Node, Variable] = {}
        self.candidates: dict[tree.Node, tuple[Scope, list[Variable]]] = {}
        self.definitions: dict[tree.Node, tree.Function] = {}
        self.loops: dict[tree.Node, tree.For] = {}
        self.calls: list[tree.Call] = []
        self.unsure: set[tree.Node] = set()
        self.unassigned: set[tree.Node] = set()
        self.among_columns: set[tree.Node] = set()
        self.in_formulas: set[tree.Node] = set()
        self.maybe_columns: set[tree.Node] = set()
        self._library, self._data_sets = library, data_sets
        self._passed_on = {value for node in nodes for value in self._kept_by(node)}
        self._settings = {value for node in nodes for value in self._settings_in(node)}
        self._named = {n.value for n in nodes if isinstance(n, tree.Argument) and n.name}
        self._open_loops: dict[Variable, tree.For] = {}
        self._has_attached = any(is_call(node, "attach") for node in nodes)
        self._frames = {forms.word_of(frame) for node in nodes for frame in _frames_in(node)}
        self.has_loaded = any(is_call(node, "load") for node in nodes)
        for node in nodes:
            if isinstance(node, tree.Assign) and node.outer and isinstance(node.target, tree.Name):
                self.root.possible.add(self.root.variable(node.target.name))
        self._assigned_in(statements)
        for statement in statements:
            self._visit(statement)
        self._find_definitions(statements, nodes)

    def all_variables(self) -> list[Variable]:
        """Every variable, and every function's result."""
        return [v for scope in self.of.values() for v in (*scope.variables.values(), scope.result)]

    def spell(self) -> bool:
        """Give each variable a name that hides nothing needed. Tells whether any has changed."""
        before = [variable.spelling for variable in self.all_variables()]
        for scope in self.of.values():
            taken = scope.uses | {variable.spelling for variable in scope.free}
            # A name that is Python's already has the first claim to its spelling.
            for variable in sorted(scope.variables.values(), key=_is_respelt):
                spelling = python_name(variable.name)
                if variable.is_foreign and vocabulary.is_function_name(spelling):
                    spelling += "_"  # A column never hides a function.
                while spelling in taken:
                    spelling += "_"
                taken.add(spelling)
                variable.spelling = spelling
        return before != [variable.spelling for variable in self.all_variables()]

    def _find_definitions(self, statements: list[tree.Node], nodes: list[tree.Node]) -> None:
        """Lessons often define a function anew, and each call then means the latest."""
        outer = {root_of(n.target) for n in nodes if isinstance(n, tree.Assign) and n.outer}
        unsure = set(map(forms.word_of, outer))
        latest: dict[str, tree.Function] = {}
        for statement in () if self.has_loaded else statements:
            for variable in self._assigned_in([statement]):
                latest.pop(variable.name, None)
            for node in tree.walk(statement, into_functions=False):
                if isinstance(node, forms.Callee) and node.name in latest and not node.package:
                    self.definitions[node] = latest[node.name]
            match statement:
                case tree.Assign(target=tree.Name(name=name), value=tree.Function() as function):
                    latest |= {} if name in unsure else {name: function}

    def _settings_in(self, node: tree.Node) -> list[tree.Node | None]:
        """The arguments of a call that name a function or a setting, and never a column."""
        if not (
            isinstance(node, tree.Call) and (declared := self._library.function(node.function))
        ):
            return []
        return [
            found.argument.value
            for found in match(node, parameters_of(declared))
            if {found.parameter, python_name(found.argument.name or "")} & {"family", "na_action"}
        ]

    def _kept_by(self, node: tree.Node) -> list[tree.Node]:
        """The operands of `node` that may as well be functions as data."""
        if isinstance(node, tree.Call) and (
            is_call(node, "c", "list") or not self._library.function(node.function)
        ):
            return forms.values_of(node)
        return [node.value] if isinstance(node, tree.Assign) else []

    def _assigned_in(self, bodies: Iterable[tree.Node]) -> set[Variable]:
        names = []
        for node in (node for body in bodies for node in forms.in_scope(body)):
            if isinstance(node, tree.For):
                names.append((node.start, node.variable))
            elif isinstance(node, tree.Assign) and not node.outer:
                names.append((node.start, str(forms.word_of(root_of(node.target)))))
        return {self._scope.variable(name) for _, name in sorted(names)}

    def _visit(self, node: tree.Node) -> None:
        scope = self._scope
        match node:
            case forms.Callee():
                found = [s.variables[node.name] for s in scope.outwards if node.name in s.variables]
                held = [v for v in found if v.scope is not scope or v in scope.possible]
                self.candidates[node] = scope, [] if node.package else held
            case tree.Name():
                self._read(node, scope)
            case forms.Formula():
                self.among_columns.update(node.names)
                self.in_formulas.update(node.names)
                for name in node.names:
                    self._visit(name)
            case tree.Assign():
                self._assign(node)
            case tree.If():
                self._visit(node.condition)
                paths = [self._perhaps(path) for path in (node.then, node.otherwise) if path]
                scope.sure |= set.intersection(*paths) if node.otherwise else set()
            case tree.For() | tree.While():
                self._loop(node)
            case forms.Delayed():
                scope.possible |= self._assigned_in([node])  # It may run more than once.
                self._perhaps(node.body)
                self.of[node] = Scope(node, scope)  # It has a result, but no variables.
                self.of[node].result.sources.append(node.body)
            case tree.Function():
                self._function(node)
            case _:
                for child in node.children:
                    self._visit(child)
        if isinstance(node, tree.Call):
            self.calls.append(node)
            if node.name == "return":
                scope.result.sources += forms.values_of(node)

    def _perhaps(self, node: tree.Node) -> set[Variable]:
        """Visit code that may not run. Returns the variables that are sure at its end."""
        before = set(self._scope.sure)
        self._visit(node)
        after, self._scope.sure = self._scope.sure, before
        return after

    def _loop(self, node: tree.For | tree.While) -> None:
        scope = self._scope
        if isinstance(node, tree.For):
            self._visit(node.sequence)
        assigned = self._assigned_in([node.body])
        scope.possible |= assigned
        if isinstance(node, tree.While):
            self._visit(node.condition)
            self._perhaps(node.body)
            return
        variable = self.variables[node] = scope.variable(node.variable)
        variable.sources.append(node)
        scope.possible.add(variable)
        before, outer_loops = set(scope.sure), self._open_loops
        scope.sure.add(variable)
        self._open_loops = outer_loops | ({} if variable in assigned else {variable: node})
        self._visit(node.body)
        scope.sure, self._open_loops = before, outer_loops

    def _function(self, node: tree.Function) -> None:
        outer, outer_loops, self._open_loops = self._scope, self._open_loops, {}
        scope = self._scope = self.of[node] = Scope(node, outer)
        scope.sure = set(map(scope.variable, scope.parameters))
        scope.possible = set(scope.sure)
        self._assigned_in([node.body])
        scope.result.sources.append(node.body)
        self._visit(node.body)
        for parameter in node.parameters:  # A default may read what the body has assigned.
            if parameter.value:
                scope.variable(parameter.name or "").sources.append(parameter.value)
                self._visit(parameter.value)
        self._scope, self._open_loops = outer, outer_loops

    def _assign(self, node: tree.Assign) -> None:
        self._visit(node.value)
        root, scope = root_of(node.target), self._scope
        assert isinstance(root, tree.Name)
        if node.outer:
            scope = next((s for s in scope.outwards[1:] if root.name in s.variables), self.root)
        variable = self.variables[root] = scope.variable(root.name)
        if root is node.target:
            variable.sources.append(node.value)
        else:
            self._settle(root, variable)
            variable.parts.append(node.value)
            part = node.target
            while isinstance(part, tree.Index | tree.Field):
                variable.is_changed_within |= part is not node.target
                for subscript in getattr(part, "arguments", ()):
                    self._visit(subscript)
                part = part.target
        self._scope.mention(variable)
        scope.possible.add(variable)
        if scope is self._scope:
            scope.sure.add(variable)

    def _read(self, node: tree.Name, start: Scope) -> Variable | None:
        """Find the variable that `node` reads, looking outwards from `start`."""
        if node.package or (node.name in CONSTANTS and not node.quoted):
            return None
        if any(isinstance(scope.node, forms.AmongColumns) for scope in self._scope.outwards):
            self.among_columns.add(node)
        for scope in start.outwards:
            variable = scope.variables.get(node.name)
            if variable and (scope is not self._scope or variable in scope.possible):
                break
        else:
            may_be_column = node in self.among_columns or self._has_attached
            may_be_column &= node not in self._settings
            if vocabulary.constant(node.name) and node not in self.among_columns:
                is_operand = node.name in ("T", "F") and node not in self._named
                self.maybe_columns.update([node] if may_be_column and is_operand else [])
                return None
            if self._library.function(node) and (not may_be_column or node in self._passed_on):
                self.maybe_columns.update([node] if may_be_column else [])
                return None
            variable = self.root.variable(node.name)
        self.variables[node] = variable
        self._scope.mention(variable)
        self._settle(node, variable)
        if variable in self._open_loops and node not in self.among_columns:
            self.loops[node] = self._open_loops[variable]
        else:
            variable.is_read, variable.is_read_twice = True, variable.is_read
        return variable

    def _settle(self, node: tree.Name, variable: Variable) -> None:
        """Where `node` may be read before its variable is assigned, note what R finds instead."""
        scope = variable.scope
        if variable in scope.sure:
            return
        self.unsure.add(node)
        if self._scope is self.root and variable not in scope.possible:
            self.unassigned.add(node)
        if variable.inherited:
            return
        further = tree.Name(node.start, node.end, node.name)
        data_set = self._data_sets.at_hand(node.name, at=node.start)
        if node in self.among_columns and node.name in COMMON_COLUMNS - self._frames:
            data_set = None
        if scope.parent is None:
            if data_set:
                variable.inherited = loading(data_set, node)
                # A column may hide it, as Auto's mpg hides ggplot2's.
                variable.is_foreign = self._has_attached and node.name not in self._frames
            elif vocabulary.constant(node.name):
                variable.inherited = tree.Name(node.start, node.end, node.name, "base")
            elif node in self.among_columns or self._has_attached or self.has_loaded:
                variable.is_foreign = True
        elif (
            data_set
            or vocabulary.constant(node.name)
            or variable not in scope.possible
            or any(node.name in outer.variables for outer in scope.outwards[1:])
        ):
            with self._within(scope):
                self._read(further, scope.parent)
            variable.inherited = further
        variable.sources += filter(None, [variable.inherited])

    @contextlib.contextmanager
    def _within(self, scope: Scope) -> Iterator[None]:
        inner, self._scope = self._scope, scope
        yield
        self._scope = inner


def _is_respelt(variable: Variable) -> bool:
    return python_name(variable.name) != variable.name


def _frames_in(node: tree.Node) -> list[tree.Node | None]:
    """Those of its parts that it treats as a frame or a list, and so as no column."""
    if isinstance(node, tree.Field):
        return [node.target]
    if isinstance(node, tree.Argument) and node.name == "data":
        return [node.value]
    return [each.value for each in node.arguments[:1]] if is_call(node, "attach") else []
