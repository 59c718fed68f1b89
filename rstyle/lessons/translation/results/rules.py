"""The rules that sharpen a function's annotation. A function without one still translates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.kinds import UNKNOWN, Kind, joined
from rstyle.lessons.translation.registry import Registry


@dataclass(frozen=True)
class Arguments:
    """A call: its function, the kinds of all its arguments, and those that have a name."""

    function: str
    kinds: Sequence[Kind]
    by_name: Mapping[str, Kind] = field(default_factory=dict)
    nodes: Mapping[str, tree.Node] = field(default_factory=dict)

    @property
    def annotated(self) -> Kind:
        """What the function's annotation promises."""
        return vocabulary.result_of(self.function)

    @property
    def x(self) -> Kind:
        """The argument for the function's first parameter."""
        first = next(iter(vocabulary.signature(self.function).parameters), "")
        return self.by_name.get(first, self.kinds[0] if len(self.kinds) == 1 else UNKNOWN)

    @property
    def cells(self) -> Kind:
        """Any cell of any argument."""
        return joined(kind.cells() for kind in self.kinds)


RULES: Registry[Callable[[Arguments], Kind]] = Registry()
rule = RULES.register


def result_of(call: Arguments) -> Kind:
    """What the call returns."""
    return RULES[call.function](call) if call.function in RULES else call.annotated
