"""What running some code may do besides giving a value, and whether R prints that value."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.analysis.flow import Flow
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.forms import is_call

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
    """The effects of a lesson's code.

    Attributes:
        has_printing_summary: Whether it fits a model whose summary R prints as it is made.
        printed: The expressions that R prints if they are visible.
        dropped: The expressions whose value nothing uses, unless it prints at the top level.
        marked: Those that must say as they run whether R would print their value.
        promised: The parameters, and the arguments, that must wait until they are first read.
    """

    def __init__(self, statements: list[tree.Node], nodes: list[tree.Node], flow: Flow) -> None:
        self._flow, self._scopes = flow, flow.scopes
        self._of_function: dict[tree.Node, Reach] = {}
        mentioned = filter(None, (flow.declared(n) for n in nodes if isinstance(n, tree.Name)))
        self.has_printing_summary = any(map(vocabulary.has_printing_summary, set(mentioned)))
        printed = self.printed = {
            tail for statement in statements for tail in forms.tails(statement)
        }
        self.marked: set[tree.Node] = set()
        for tail in printed:
            if self.is_visible(tail) is None:
                ends = self._ends(tail, set())  # `summarised` marks its own result.
                self.marked.update(
                    e for e in ends if not (self.has_printing_summary and is_call(e, "summary"))
                )
        self.dropped = self._dropped(nodes, printed)
        self.promised: set[Variable | tree.Node] = set()
        count = -1
        while count < len(self.promised):  # What waits may be passed on, and must wait there too.
            count = len(self.promised)
            for function in filter(None, self._scopes.of):
                self._promise(function)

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

    def is_visible(self, node: tree.Node) -> bool | None:
        """Whether R prints this value at the top level; None if that depends on the path taken."""
        answers = {self.shows(end) for end in self._ends(node, set())}
        return None if len(answers) > 1 else answers.pop() if answers else False

    def shows(self, end: tree.Node) -> bool:
        """Whether R prints the value of an expression that hands on no other's."""
        if not isinstance(end, tree.Call):
            return not isinstance(end, tree.Assign)
        declared = [self._flow.declared(end), *self._flow.returned_by(end)]
        return all(each.visible for each in declared if isinstance(each, Declaration))

    def _ends(self, node: tree.Node, seen: set[tree.Node]) -> Iterator[tree.Node]:
        """The expressions that may be the last to be evaluated for `node`."""
        for tail in forms.tails(node):
            if is_call(tail, "return", "stop") or isinstance(tail, forms.Refused):
                continue
            returned = list(self._flow.returned_by(tail)) if isinstance(tail, tree.Call) else []
            own = [each for each in returned if isinstance(each, tree.Node)]
            if not own or not self.shows(tail):
                yield tail
                if (
                    is_call(tail, "summary")
                    and self.has_printing_summary
                    and tail not in self.printed
                ):
                    yield forms.base_call("invisible", at=tail)
                continue
            if forms.may_give_nothing(tail):
                yield forms.base_call("invisible", at=tail)
            for each in set(own) - seen:
                seen.add(each)
                is_function = isinstance(each, tree.Function)
                for source in self._scopes.of[each].result.sources if is_function else [each]:  # type: ignore[index]
                    yield from self._ends(source, seen)

    def _dropped(self, nodes: list[tree.Node], printed: set[tree.Node]) -> set[tree.Node]:
        dropped = set(printed)
        for node in nodes:
            if isinstance(node, tree.Block):
                dropped.update(tail for each in node.statements[:-1] for tail in forms.tails(each))
            elif isinstance(node, tree.For | tree.While):
                dropped.update(forms.tails(node.body))
        callers: dict[tree.Function, list[tree.Call]] = {}
        for call in self._scopes.calls:
            for each in self._flow.returned_by(call):
                if isinstance(each, tree.Function):
                    callers.setdefault(each, []).append(call)
        for function, calls in reversed(callers.items()):
            is_direct = function not in self._flow.handed_over or not function.parameters
            if is_direct and dropped.issuperset(calls):
                results = self._scopes.of[function].result.sources
                ends = (tail for result in results for tail in forms.tails(result))
                dropped.update(end for end in ends if self.is_visible(end) is False)
        return dropped - self.marked

    def _promise(self, function: tree.Function) -> None:
        """R evaluates an argument when it is first read. Find where that can be told."""
        for parameter, variable in zip(
            function.parameters, self._flow.parameters(function), strict=True
        ):
            if parameter.value and self._default_waits(parameter.value, function):
                self.promised |= {variable, parameter.value}
            for call, value in self._flow.passed.get(variable, ()):
                is_own = all(isinstance(f, tree.Function) for f in self._flow.held(call.function))
                if is_own and self._argument_waits(value, variable, call, function):
                    self.promised |= {variable, value}

    def _default_waits(self, default: tree.Node, function: tree.Function) -> bool:
        if isinstance(default, tree.Function):
            return False
        reach, body = self.reach(default), self.reach(function.body)
        later = [p for p in function.parameters if p.start > default.start and p.value]
        unready = {self._scopes.of[function].variables[p.name or ""] for p in later}
        return reach.is_random or reach.has_output or bool(reach.read & (body.assigned | unready))

    def _argument_waits(
        self, value: tree.Node, variable: Variable, call: tree.Call, function: tree.Function
    ) -> bool:
        if isinstance(value, tree.Number | tree.Text | tree.Function) or self._flow.held(value):
            return False
        reach, body = self.reach(value), self.reach(function)
        if reach.read & body.assigned:
            return True
        if self._flow.held(function.body):  # A function that it returns may read it much later.
            return any(
                len(v.sources) > 1 or isinstance(v.sources[0], tree.For)
                for v in reach.read
                if v.sources
            )
        acts = reach.has_output or bool(reach.assigned)
        is_waiting = not self.promised.isdisjoint(reach.read)
        if not (acts or reach.is_random or is_waiting):
            return not isinstance(value, tree.Name) and self._is_guarded(variable, function)
        others = [self.reach(other) for other in forms.values_of(call) if other is not value]
        is_read = any(self._scopes.variables.get(n) is variable for n in _always_run(function.body))
        is_first = is_read and not any(each.is_random for each in (body, *others))
        return acts or not is_first or (is_waiting and self._is_guarded(variable, function))

    def _is_guarded(self, variable: Variable, function: tree.Function) -> bool:
        """Whether the parameter is all that some `tryCatch` or its like evaluates."""
        delayed = (node for node in tree.walk(function) if isinstance(node, forms.Delayed))
        ends = (tail for node in delayed for tail in tree.statements_of(node.body))
        return any(self._scopes.variables.get(end) is variable for end in ends)


def _always_run(node: tree.Node) -> Iterator[tree.Node]:
    """The nodes that are evaluated whichever way the conditions go."""
    yield node
    match node:
        case tree.If(condition=first) | tree.While(condition=first) | tree.For(sequence=first):
            yield from _always_run(first)
        case tree.Binary(operator="&&" | "||", left=first):
            yield from _always_run(first)
        case tree.Function():
            pass
        case _:
            for child in node.children:
                yield from _always_run(child)
                if any(is_call(part, "return") for part in forms.in_scope(child)):
                    break
