"""R evaluates an argument when it is first read. This finds where that can be told."""

from collections.abc import Iterator

from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.effects import Effects, Reach
from rstyle.lessons.translation.analysis.flow import Flow
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.forms import is_call

_GUARDS = ("try", "tryCatch", "withCallingHandlers", "suppressWarnings", "suppressMessages")


class Laziness:
    """The arguments and defaults of the lesson's functions that cannot be evaluated beforehand.

    Attributes:
        promised: Those, and their parameters.
    """

    def __init__(self, flow: Flow, effects: Effects) -> None:
        self._flow, self._scopes, self._reach = flow, flow.scopes, effects.reach
        self._guarded = self._guarded_variables()
        self.promised: set[Variable | tree.Node] = set()
        count = -1
        while count < len(self.promised):  # What waits may be passed on, and must wait there too.
            count = len(self.promised)
            for function in filter(None, self._scopes.of):
                self._promise(function)

    def _promise(self, function: tree.Function) -> None:
        variables = self._flow.parameters(function)
        for parameter, variable in zip(function.parameters, variables, strict=True):
            if parameter.value and self._default_waits(parameter.value, function):
                self.promised |= {variable, parameter.value}
            for call, value in self._flow.passed.get(variable, ()):
                is_own = all(isinstance(f, tree.Function) for f in self._flow.held(call.function))
                # If it waits for one function that the call may reach, it does for all.
                waits = value in self.promised
                if waits or (is_own and self._argument_waits(value, variable, call, function)):
                    self.promised |= {variable, value}

    def _default_waits(self, default: tree.Node, function: tree.Function) -> bool:
        if isinstance(default, tree.Function):
            return False
        reach, body = self._reach(default), self._reach(function.body)
        later = [p for p in function.parameters if p.start > default.start and p.value]
        unready = {self._scopes.of[function].variables[p.name or ""] for p in later}
        return reach.is_random or reach.has_output or bool(reach.read & (body.assigned | unready))

    def _argument_waits(
        self, value: tree.Node, variable: Variable, call: tree.Call, function: tree.Function
    ) -> bool:
        if isinstance(value, tree.Number | tree.Text | tree.Function):
            return False
        reach, body = self._reach(value), self._reach(function)
        if isinstance(value, tree.Name):  # To pass a function is not to call it.
            reach = Reach(read=set(filter(None, [self._flow.variable(value)])))
        if reach.has_output or reach.assigned or reach.read & body.assigned:
            return True
        # A function that this one returns may read it after its variables have changed.
        if self._flow.held(function.body) and any(map(_is_reassigned, reach.read)):
            return True
        is_waiting = not self.promised.isdisjoint(reach.read)
        if (is_waiting or _may_signal(value)) and variable in self._guarded:
            return True
        if not (reach.is_random or is_waiting):
            return False
        others = [self._reach(other) for other in forms.values_of(call) if other is not value]
        is_read = variable in map(self._scopes.variables.get, _always_run(function.body))
        return not is_read or any(each.is_random for each in (body, *others))

    def _guarded_variables(self) -> set[Variable]:
        """Those read within a `tryCatch` or its like, here or in a function that they go to."""
        guarded: set[Variable] = set()
        places = [call for call in self._scopes.calls if is_call(call, *_GUARDS)]
        waiting: list[tree.Node] = [value for call in places for value in forms.values_of(call)]
        while waiting:
            for variable in map(self._scopes.variables.get, tree.walk(waiting.pop())):
                if variable and variable not in guarded:
                    guarded.add(variable)
                    waiting += [value for _, value in self._flow.passed.get(variable, ())]
        return guarded


def _may_signal(value: tree.Node) -> bool:
    """Whether working out `value` may give a warning or an error."""
    is_plain = isinstance(value, tree.Name | tree.Number | tree.Text)
    is_run = isinstance(value, tree.Binary) and value.operator == ":"
    if is_run or isinstance(value, tree.Unary | tree.Group):
        return not all(isinstance(each, tree.Number) for each in value.children)
    return any(map(_may_signal, forms.values_of(value))) if is_call(value, "c") else not is_plain


def _is_reassigned(variable: Variable) -> bool:
    sources = variable.sources + variable.parts
    return len(sources) > 1 or any(isinstance(source, tree.For) for source in sources)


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
