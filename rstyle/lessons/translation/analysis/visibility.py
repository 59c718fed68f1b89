"""Whether R prints a value at the top level, and which values nothing uses."""

from collections import defaultdict
from collections.abc import Iterator

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.analysis.flow import Flow
from rstyle.lessons.translation.forms import is_call, tails


class Visibility:
    """What becomes of the values of a lesson's statements.

    Attributes:
        has_printing_summary: Whether it fits a model whose summary R prints as it is made.
        printed: The expressions that R prints if they are visible.
        marked: Those that must say as they run whether R would print their value.
        dropped: Those whose value nothing uses, unless it prints at the top level.
    """

    def __init__(self, statements: list[tree.Node], nodes: list[tree.Node], flow: Flow) -> None:
        self._flow, self._scopes = flow, flow.scopes
        mentioned = {flow.declared(node) for node in nodes if isinstance(node, tree.Name)}
        self.has_printing_summary = any(
            map(vocabulary.has_printing_summary, filter(None, mentioned))
        )
        self.printed = {tail for statement in statements for tail in tails(statement)}
        unsure = (tail for tail in self.printed if self.is_visible(tail) is None)
        ends = (end for tail in unsure for end in self._ends(tail, set()))
        self.marked = {end for end in ends if not self._marks_itself(end)}
        self.dropped = self._dropped(nodes) - self.marked

    def is_visible(self, node: tree.Node) -> bool | None:
        """Whether R prints this value at the top level; None if that depends on the path taken."""
        answers = {self.shows(end) for end in self._ends(node, set())}
        return None if len(answers) > 1 else answers.pop() if answers else False

    def shows(self, end: tree.Node) -> bool:
        """Whether R prints the value of an expression that hands on no other's."""
        if not isinstance(end, tree.Call):
            return not isinstance(end, tree.Assign)
        declared = [self._flow.declared(end), *self._flow.returned_by(end)]
        return all(
            each.visible or bool(each.visible_if and each.visible_if(end))
            for each in declared
            if isinstance(each, Declaration)
        )

    def _marks_itself(self, node: tree.Node) -> bool:
        """Whether it is a summary that may print, or a parameter whose argument is invisible."""
        if is_call(node, "summary"):
            return self.has_printing_summary and node not in self.printed
        variable = self._scopes.variables.get(node)
        if variable is None or variable.is_read_twice:
            return False
        return not all(self.shows(value) for _, value in self._flow.passed.get(variable, ()))

    def _ends(self, node: tree.Node, seen: set[tree.Node]) -> Iterator[tree.Node]:
        """The expressions that may be the last to be evaluated for `node`."""
        for tail in tails(node):
            if is_call(tail, "return", "stop") or isinstance(tail, forms.Refused):
                continue
            if forms.may_give_nothing(tail) or self._marks_itself(tail):
                yield forms.base_call("invisible", at=tail)
            returned = [*self._flow.returned_by(tail)] if isinstance(tail, tree.Call) else []
            own = {each for each in returned if isinstance(each, tree.Node)}
            if not own or not self.shows(tail):
                yield tail
                continue
            if any(isinstance(each, Declaration) for each in returned):
                yield tree.Node(tail.start, tail.end)  # It may call one of rstyle's instead.
            for each in own - seen:
                seen.add(each)
                for source in self._results(each) if isinstance(each, tree.Function) else [each]:
                    yield from self._ends(source, seen)

    def _results(self, function: tree.Function) -> list[tree.Node]:
        return self._scopes.of[function].result.sources

    def _dropped(self, nodes: list[tree.Node]) -> set[tree.Node]:
        dropped = set(self.printed)
        for node in nodes:
            if isinstance(node, tree.Block):
                dropped.update(tail for each in node.statements[:-1] for tail in tails(each))
            elif isinstance(node, tree.For | tree.While):
                dropped.update(tails(node.body))
        callers: dict[tree.Function, list[tree.Call]] = defaultdict(list)
        for call in self._scopes.calls:
            for each in self._flow.returned_by(call):
                if isinstance(each, tree.Function):
                    callers[each].append(call)
        for function, calls in reversed(callers.items()):
            is_direct = function not in self._flow.handed_over or isinstance(
                function, forms.Delayed
            )
            if is_direct and dropped.issuperset(calls):
                ends = (tail for result in self._results(function) for tail in tails(result))
                dropped.update(end for end in ends if self.is_visible(end) is False)
        return dropped
