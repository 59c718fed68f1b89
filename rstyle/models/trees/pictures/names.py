"""The names of variables, levels and classes, shortened as ``varlen=`` and ``faclen=`` ask."""

import string
from collections.abc import Iterable, Sequence

from rstyle.formatting.abbreviation import abbreviate
from rstyle.models.trees.pictures.nodes import Tree
from rstyle.runtime.arguments import one_integer


class Names:
    """The short form of each name in a tree."""

    def __init__(self, tree: Tree, variables: Sequence[str], varlen: int, faclen: int) -> None:
        """`variables` are those that must stay distinct when they are shortened."""
        varlen, faclen = one_integer(varlen, "varlen"), one_integer(faclen, "faclen")
        self.variables = dict(zip(variables, shortened(variables, varlen), strict=True))
        self.classes = shortened(tree.classes, varlen)
        self._as_letters = faclen == 1
        self._levels = {
            variable: dict(zip(levels, _short_levels(levels, faclen), strict=True))
            for variable, levels in tree.fit.xlevels.items()
            if variable in tree.variables
        }

    def levels(self, variable: str, levels: Iterable[str], separator: str) -> str:
        """A list of some levels of a factor."""
        short = self._levels[variable]
        return ("" if self._as_letters else separator).join(short[level] for level in levels)


def shortened(names: Sequence[str], length: int) -> list[str]:
    """Names abbreviated to a positive length, or cut to a negative one. They stay distinct."""
    if length > 0:
        return list(abbreviate(names, length))
    if length == 0:
        return list(names)
    kept = -length
    while len({name[:kept] for name in names}) < len(set(names)):
        kept += 1
    return [name[:kept] for name in names]


def _short_levels(levels: Sequence[str], faclen: int) -> list[str]:
    if faclen == 1 and len(levels) <= len(string.ascii_letters):
        return list(string.ascii_letters[: len(levels)])
    return shortened(levels, faclen)
