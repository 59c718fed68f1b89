"""Which packages a lesson has attached at each place in its text."""

import bisect
from collections.abc import Iterable, Iterator, Sequence

from rstyle.declarations import TIDYVERSE_CORE
from rstyle.language import tree
from rstyle.lessons.translation.forms import word_of

LOADERS = ("library", "require", "p_load")
# The packages that R attaches with another, or in rstyle stand for it.
_BRINGS = {
    "adabag": ("rpart", "caret", "ggplot2"),
    "caret": ("ggplot2",),
    "DMwR": ("DMwR2",),
    "Rmisc": ("plyr",),
    "rpart.plot": ("rpart",),
    "tidyverse": (*TIDYVERSE_CORE, "ggplot2"),
}

SearchPath = tuple[str, ...]  # The packages that are attached. A later one hides the earlier.


class Attachments:
    """A lesson's calls of `library` and `detach`.

    Attributes:
        loads: Where in the text each package is attached, in order.
        unsure: The packages that are attached in a function or a branch, and so perhaps never.
    """

    def __init__(self, nodes: Sequence[tree.Node]) -> None:
        calls = [node for node in nodes if isinstance(node, tree.Call)]
        self._functions = [node for node in nodes if isinstance(node, tree.Function)]
        self.loads: list[tuple[int, str]] = []
        self._changes = [-1]  # Where in the text each of the paths begins.
        self._paths: list[SearchPath] = [()]
        for at, package, is_loaded in sorted(_changes_in(calls), key=lambda change: change[0]):
            path = self._paths[-1]
            if is_loaded != (package in path):  # Loading a package again does nothing.
                self.loads += [(at, package)] * is_loaded
                self._changes.append(at)
                self._paths.append((*(p for p in path if p != package), *[package] * is_loaded))
        # The paths under which some call runs, and so perhaps one of the lesson's functions.
        running = (call for call in calls if call.name not in LOADERS)
        self._busy = {
            self._place_of(c) for c in running if not _is_within(c.start, self._functions)
        }
        branches = [part for n in nodes if isinstance(n, tree.If) for part in n.children[1:]]
        unsure = [*self._functions, *branches]
        self.unsure = {package for at, package in self.loads if _is_within(at, unsure)}

    @property
    def loaded(self) -> list[str]:
        """The packages that the lesson loads, in order."""
        return [package for _, package in self.loads]

    def _place_of(self, node: tree.Node) -> int:
        return bisect.bisect_left(self._changes, node.start) - 1

    def paths_at(self, node: tree.Node) -> list[SearchPath]:
        """What may be attached when `node` runs. In a function, that may be at any later call."""
        place = self._place_of(node)
        later = sorted(at for at in self._busy if at >= place)
        places = later if later and _is_within(node.start, self._functions) else [place]
        return [self._paths[at] for at in places]


def _is_within(at: int, nodes: Iterable[tree.Node]) -> bool:
    return any(node.start <= at < node.end for node in nodes)


def _changes_in(calls: list[tree.Call]) -> Iterator[tuple[int, str, bool]]:
    """Each place where a package is loaded or detached, its name, and whether it is loaded."""
    for start, named in _packages_in(calls):
        yield from ((start, package, True) for package in (*_BRINGS.get(named, ()), named))
    for call in calls:
        if call.name in ("detach", "unloadNamespace", "p_unload") and call.arguments:
            what = call.arguments[0].value
            word = word_of(what.right if isinstance(what, tree.Binary) else what) or ""
            yield call.start, word.removeprefix("package:"), False


def _packages_in(calls: list[tree.Call]) -> Iterator[tuple[int, str]]:
    """The packages that these calls load, each with its place in the text."""
    for call in calls:
        if call.name in LOADERS:
            for argument in call.arguments[: None if call.name == "p_load" else 1]:
                if named := word_of(argument.value):
                    yield call.start, named
    # Where names are passed as text, as in lapply(packages, library), any listed text may be one.
    if any(each.name in ("character.only", "char") for call in calls for each in call.arguments):
        listed = (each.value for call in calls for each in call.arguments if not each.name)
        yield from ((text.start, text.value) for text in listed if isinstance(text, tree.Text))
