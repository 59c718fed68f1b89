"""The arguments of a function that takes any names, and keeps them as data."""

from dataclasses import dataclass

from rstyle.language import tree
from rstyle.lessons.translation.code import (
    Code,
    Untranslatable,
    keyword_argument,
)
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.values.atoms import is_constant
from rstyle.lessons.translation.values.matching import DOTS


@dataclass(frozen=True)
class Part:
    """One argument. `mark` is its line mark."""

    name: str | None
    node: tree.Node
    value: Code
    mark: str

    @property
    def text(self) -> str:
        text = self.value.text
        return self.mark + (keyword_argument(self.name, text) if self.name else text)

    @property
    def is_renamed(self) -> bool:
        """Whether R labels it with a variable's name, which is another in Python."""
        if self.name or is_constant(self.node, "TRUE", "FALSE", "NULL", "NA"):
            return False
        return isinstance(self.node, tree.Name) and self.value.text != self.node.name


def parts_of(call: tree.Call, context: Context) -> list[Part]:
    """The arguments of the call, translated."""
    parts, previous = [], call.function.end - 1
    for argument in call.arguments:
        if argument.value is None:
            raise Untranslatable(f"{call.name}() has an empty argument")
        if is_constant(argument.value, DOTS):
            raise Untranslatable(f"{call.name}(...) may be given names, which Python keeps apart")
        node = tree.ungrouped(argument.value)
        mark, previous = context.line_mark(argument, after=previous), argument.start
        parts.append(Part(argument.name or None, node, expression(node, context), mark))
    names = [part.name for part in parts if part.name]
    if len(set(names)) < len(names):
        raise Untranslatable("Python does not allow two arguments of one name")
    return parts
