"""Where each value may come from, and which functions each call may call.

A variable may hold whatever it is ever given. Only `Scopes.definitions` follows the order of
statements.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.scopes import Scopes, Variable
from rstyle.lessons.translation.forms import is_call, values_of
from rstyle.lessons.translation.matching import (
    DOTS,
    Match,
    is_dots,
    match,
    parameters_in,
    parameters_of,
)
from rstyle.lessons.translation.vocabulary import Library

Routine: TypeAlias = tree.Function | Declaration
Fact = TypeVar("Fact")

_CONTAINERS = ("c", "list", "append", "rev", "setNames", "unlist")


@dataclass(eq=False)
class Supplied(tree.Node):
    """What a parameter gets from a call that cannot be seen.

    Attributes:
        wholes: It may be an item, a row or a group of one of these.
        values: It may be one of these.
        is_known: It can be nothing else.
    """

    wholes: tuple[tree.Node, ...] = ()
    values: tuple[tree.Node, ...] = ()
    is_known: bool = True


class Flow:
    """Follows values through variables, arguments and results.

    Attributes:
        passed: The arguments that each parameter of the lesson's functions is given.
        omitted: The parameters that some call leaves out.
        handed_over: The functions that rstyle calls, as `sapply` does.
    """

    def __init__(self, scopes: Scopes, library: Library) -> None:
        self.scopes, self.library = scopes, library
        self.passed: dict[Variable, list[tuple[tree.Call, tree.Node]]] = defaultdict(list)
        self.handed_over: set[tree.Function] = set()
        self.omitted: set[Variable] = set()
        self._held: dict[Variable, frozenset[Routine]] = defaultdict(frozenset)
        self._matches: dict[tuple[tree.Call, Routine], list[Match]] = {}
        self._linked: set[tuple[tree.Call, Routine]] = set()
        count = -1
        while count < len(self._linked):  # An argument that is a function leads to more calls.
            count = len(self._linked)
            self.settle(
                self._held, lambda v: self._held[v].union(*map(self.held, v.sources + v.parts))
            )
            for call in scopes.calls:
                self._link(call)
        for name in scopes.candidates:
            if variable := self.callee_variable(name):
                scopes.candidates[name][0].mention(variable)
                scopes.variables[name] = variable
        # From here on no answer changes.
        self.declared = functools.cache(self.declared)  # type: ignore[method-assign]
        self.origins = functools.cache(self.origins)  # type: ignore[method-assign]
        self.held = functools.cache(self.held)  # type: ignore[method-assign]

    def settle(self, facts: dict[Variable, Fact], work_out: Callable[[Variable], Fact]) -> None:
        """Work out a fact about each variable from those about others, until none changes."""
        variables, is_settled = self.scopes.all_variables(), False
        while not is_settled:
            is_settled = True
            for variable in variables:
                if (fact := work_out(variable)) != facts[variable]:
                    facts[variable], is_settled = fact, False

    def callee_variable(self, name: tree.Node) -> Variable | None:
        """The variable that holds the function of this name, unless it is rstyle's."""
        _, candidates = self.scopes.candidates.get(name, (None, []))
        holding = [variable for variable in candidates if self._held[variable]]
        is_known = holding or self.library.function(name)
        return next(iter(holding if is_known else candidates), None)

    def variable(self, name: tree.Node) -> Variable | None:
        """The variable that a name stands for."""
        is_callee = isinstance(name, forms.Callee)
        return self.callee_variable(name) if is_callee else self.scopes.variables.get(name)

    def declared(self, node: tree.Node) -> Declaration | None:
        """The function of rstyle's that `node` names or calls."""
        name = node.function if isinstance(node, tree.Call) else node
        declared = self.library.function(name)
        return None if declared is None or self.variable(name) else declared

    def matches(self, call: tree.Call, callee: Routine) -> list[Match]:
        """The call's arguments with the parameters of `callee`."""
        if (call, callee) not in self._matches:
            is_own = isinstance(callee, tree.Function)
            parameters = parameters_in(callee) if is_own else parameters_of(callee)  # type: ignore[arg-type]
            self._matches[call, callee] = match(call, parameters)
        return self._matches[call, callee]

    def returned_by(self, call: tree.Call) -> Iterator[tree.Node | Routine]:
        """What a call hands on as its own result: an argument's value, or a function's."""
        declared = self.declared(call)
        if declared is None:
            yield from self.held(call.function)
            return
        for argument, parameter, *_ in self.matches(call, declared) if declared.returns else ():
            if (value := argument.value) and parameter in declared.returns:
                is_called = parameters_of(declared).takes_function(parameter)
                if is_called or isinstance(value, forms.Delayed | forms.AmongColumns):
                    yield from self.held(value)
                else:  # A function here is the value, and is not called.
                    is_function = isinstance(value, tree.Function)
                    yield tree.Group(value.start, value.end, value) if is_function else value

    def origins(self, node: tree.Node) -> list[tree.Node | Variable]:
        """The variables, and the expressions other than names, whose value `node` may have."""
        match node:
            case tree.Name() if node in self.scopes.definitions:
                return [self.scopes.definitions[node]]
            case tree.Name():
                return [self.scopes.loops.get(node) or self.variable(node) or node]
            case tree.Call():
                return [] if node.name == "return" else list(self._results(node))
            case tree.Group():
                return self.origins(node.inner)
            case tree.Assign():
                return [self.scopes.variables[forms.root_of(node.target)]]
            case tree.Block() | tree.If():
                return [origin for tail in forms.tails(node) for origin in self.origins(tail)]
        return [node]

    def _results(self, call: tree.Call) -> Iterator[tree.Node | Variable]:
        returned = list(self.returned_by(call))
        for each in returned:
            if isinstance(each, tree.Function):
                yield self.scopes.of[each].result
            elif isinstance(each, tree.Node):
                yield from self.origins(each)
        has_own = any(isinstance(each, Declaration) for each in returned)
        if has_own or not returned or forms.may_give_nothing(call):
            yield call

    def held(self, node: tree.Node) -> frozenset[Routine]:
        """The functions that the value of `node` may be, or have among its items."""
        found: frozenset[Routine] = frozenset()
        for origin in self.origins(node):
            match origin:
                case Variable():
                    found |= self._held[origin]
                case tree.Function():
                    found |= {origin}
                case tree.Name():
                    found |= set(filter(None, [self.declared(origin)]))
                case tree.Index(target=whole) | tree.Field(target=whole) | tree.For(sequence=whole):
                    found |= self.held(whole)
                case Supplied():
                    found = found.union(*map(self.held, origin.children))
                case tree.Call() if is_call(origin, *_CONTAINERS):
                    found = found.union(*map(self.held, values_of(origin)))
                case tree.Call():
                    results = (self.scopes.of[f].result for f in self._given(origin))
                    found = found.union(*(self._held[result] for result in results))
        return found

    def functions(self, node: tree.Node) -> list[tree.Function]:
        """Those of them that are the lesson's own, in order."""
        own = (each for each in self.held(node) if isinstance(each, tree.Function))
        return sorted(own, key=lambda function: function.start)

    def _given(self, call: tree.Call) -> Iterator[tree.Function]:
        """The lesson's functions that a function of rstyle's is given to call."""
        for value in values_of(call):
            if isinstance(value, tree.Function | forms.Callee) and self.declared(call):
                yield from self.functions(value)

    def _link(self, call: tree.Call) -> None:
        """Add what a call passes to the sources of the parameters."""
        if self.declared(call) is None:
            for function in self._new(call, self.functions(call.function)):
                self._pass(call, function)
        if is_call(call, *_CONTAINERS):
            return
        for declared in self.held(call.function):
            if isinstance(declared, Declaration):
                self._hand_over(call, declared)

    def _hand_over(self, call: tree.Call, declared: Declaration) -> None:
        matches = self.matches(call, declared)
        items = tuple(m.argument.value for m in matches if m.parameter == "X" and m.argument.value)
        for argument, parameter, *_ in matches:
            if (value := argument.value) is None or value in items:
                continue
            names = value.names if isinstance(value, forms.Formula) else [value]
            for function in self._new(call, [f for name in names for f in self.functions(name)]):
                self.handed_over.add(function)
                others = tuple(other for other in values_of(call) if other is not value)
                # Reduce passes results on, and a model's function passes values of its own.
                is_known = declared.package == "base" and not is_call(call, "Reduce")
                is_known &= parameters_of(declared).takes_function(parameter)
                for place, variable in enumerate(self.parameters(function)):
                    if items and place == 0 and variable.name != DOTS and call.name != "outer":
                        variable.sources.append(Supplied(0, 0, items))
                    else:
                        variable.sources.append(Supplied(0, 0, others, others, is_known))

    def _new(self, call: tree.Call, functions: Iterable[tree.Function]) -> list[tree.Function]:
        new = [function for function in functions if (call, function) not in self._linked]
        self._linked.update((call, function) for function in new)
        return new

    def _pass(self, call: tree.Call, function: tree.Function) -> None:
        variables = self.parameters(function)
        omitted = set(variables)
        for argument, parameter, is_extra, _ in self.matches(call, function):
            if argument.value is None or parameter is None:
                continue
            if is_dots(argument.value):
                for variable in variables:
                    variable.sources.append(Supplied(0, 0, values=(argument.value,)))
                continue
            variable = self.parameter(function, parameter)
            variable.sources.append(argument.value)
            if not is_extra:
                self.passed[variable].append((call, argument.value))
                omitted.discard(variable)
        self.omitted |= omitted

    def parameters(self, function: tree.Function) -> list[Variable]:
        """The variables that are a function's parameters."""
        return [self.scopes.of[function].variables[p.name or ""] for p in function.parameters]

    def parameter(self, function: tree.Function, name: str) -> Variable:
        """The one that `match` calls by this name."""
        variables = self.parameters(function)
        if name == DOTS:
            return self.scopes.of[function].variables[DOTS]
        return [v for v in variables if v.name != DOTS][parameters_in(function).named.index(name)]
