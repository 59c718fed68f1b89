"""What rstyle offers a lesson: its declared functions and its constants."""

import bisect
import builtins
import functools
import inspect
from collections.abc import Iterable, Iterator, Sequence

from rstyle.declarations import DECLARATIONS, OUR_OWN, TIDYVERSE_CORE, Declaration
from rstyle.language import tree
from rstyle.language.names import CONSTANTS, python_name
from rstyle.lessons.translation import ggplot2
from rstyle.library import FLAT_NAMES

LOADERS = ("library", "require", "p_load")
_TRUTHS = {"TRUE": "True", "FALSE": "False", "T": "True", "F": "False"}
_R_ITSELF = frozenset(["base", "graphics", "grDevices", "methods", "stats", "utils"])

# The packages that R attaches with another, or in rstyle stand for it.
_BRINGS = {
    "adabag": ("rpart", "caret", "ggplot2"),
    "caret": ("ggplot2",),
    "DMwR": ("DMwR2",),
    "Rmisc": ("plyr",),
    "rpart.plot": ("rpart",),
    "tidyverse": (*TIDYVERSE_CORE, "ggplot2"),
}
_RIVALS = {"dplyr", "plyr"}  # They have other functions under the same names.

SearchPath = tuple[str, ...]  # The packages that are attached. A later one hides the earlier.


class Library:
    """The functions that a lesson can see, given the packages that it loads.

    Attributes:
        loads: Where in the text each package is attached, in order.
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
        self._unsure = {package for at, package in self.loads if _is_within(at, unsure)}

    @property
    def loaded(self) -> list[str]:
        """The packages that the lesson loads, in order."""
        return [package for _, package in self.loads]

    def function(self, node: tree.Node) -> Declaration | None:
        """The function of R's that a name stands for where it is written, if rstyle has it."""
        if not isinstance(node, tree.Name) or not (offered := _by_r_name().get(node.name)):
            return None
        if node.package:
            offered = [each for each in offered if _is_in(node.package, each)]
        elif not (len(offered) == 1 and _is_flat(offered[0])):
            offered = [each for each in offered if self._can_see(each, node)]
        if len(offered) < 2:
            return next(iter(offered), None)
        found = (_found(offered, path) for path in self._paths_at(node))
        return next(filter(None, found), max(offered, key=_is_flat))

    def _can_see(self, declared: Declaration, node: tree.Name) -> bool:
        """A name outside the flat import is a common word, which other packages use otherwise."""
        if _is_flat(declared) or declared.package in _R_ITSELF or declared in ggplot2.FUNCTIONS:
            return True
        return any(_is_in(p, declared) for p in self.loaded) and not self.hider_of(node)

    def hider_of(self, node: tree.Node) -> str | None:
        """The package that hides dplyr's function of this name, where rstyle cannot follow R.

        rstyle lacks MASS's `select`. It has plyr's functions, but the text may not show which of
        the two packages is attached last when the name is read.
        """
        if not isinstance(node, tree.Name) or node.package or "dplyr" not in self.loaded:
            return None
        if node.name == "select":
            last = (
                [p for p in path if p in ("dplyr", "MASS")][-1:] for path in self._paths_at(node)
            )
            return "MASS" if ["MASS"] in last else None
        rivals = [d for d in _by_r_name().get(node.name, ()) if d.package in _RIVALS]
        if len(rivals) < 2 or "plyr" not in self.loaded:
            return None
        found = {_found(rivals, path) for path in self._paths_at(node)} - {None}
        return "plyr" if len(found) > 1 or self._unsure & _RIVALS else None

    def _place_of(self, node: tree.Node) -> int:
        return bisect.bisect_left(self._changes, node.start) - 1

    def _paths_at(self, node: tree.Node) -> list[SearchPath]:
        """What may be attached when `node` runs. In a function, that may be at any later call."""
        place = self._place_of(node)
        later = sorted(at for at in self._busy if at >= place)
        places = later if later and _is_within(node.start, self._functions) else [place]
        return [self._paths[at] for at in places]


def _found(offered: list[Declaration], path: SearchPath) -> Declaration | None:
    """Of several functions with one name, that of the package which was attached last."""
    ranked = sorted(offered, key=_is_flat, reverse=True)
    return next((d for package in reversed(path) for d in ranked if _is_in(package, d)), None)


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


def word_of(node: tree.Node | None) -> str | None:
    """A name that R takes with quotes or without."""
    if isinstance(node, tree.Text):
        return node.value
    return node.name if isinstance(node, tree.Name) else None


def import_of(declared: Declaration) -> tuple[str, str | None]:
    """A function's name in Python, and its module unless ``from rstyle import *`` has it."""
    if declared in ggplot2.FUNCTIONS:
        return declared.function.__name__, ggplot2.MODULE
    if hiding := [name for name in declared.r_names if hasattr(builtins, name)]:
        home = "base" if declared.package in _R_ITSELF else declared.package
        return hiding[0], f"rstyle.library.{home}"
    module = None if _is_flat(declared) else f"rstyle.library.{python_name(declared.package)}"
    return declared.function.__name__, module


def constant(name: str) -> str | None:
    """Python's name for one of R's constants, such as TRUE or `month.abb`."""
    if name in _TRUTHS:
        return _TRUTHS[name]
    spelling = python_name(name)
    is_offered = spelling in FLAT_NAMES and not is_function_name(spelling)
    return spelling if is_offered and (name in CONSTANTS or "_" not in name) else None


def has_printing_summary(declared: Declaration) -> bool:
    """Whether a function gives a model whose summary R prints as it is made."""
    return getattr(declared.function.__annotations__.get("return"), "SUMMARY_PRINTS_ITSELF", False)


def is_function_name(spelling: str) -> bool:
    """Whether Python or rstyle has a function of that name."""
    value = FLAT_NAMES.get(spelling, getattr(builtins, spelling, None))
    return inspect.isroutine(value) or inspect.isclass(value)


@functools.cache
def base_function(name: str) -> Declaration:
    """One of R's own functions."""
    return _by_r_name()[name][0]


def _is_flat(declared: Declaration) -> bool:
    return FLAT_NAMES.get(declared.function.__name__) is declared.function


@functools.cache
def _by_r_name() -> dict[str, list[Declaration]]:
    offered: dict[str, list[Declaration]] = {}
    for declared in (*DECLARATIONS, *ggplot2.FUNCTIONS):
        for name in () if declared.package == OUR_OWN else declared.r_names:
            offered.setdefault(name, []).append(declared)
    return offered


def _is_in(package: str, declared: Declaration) -> bool:
    is_r_itself = _R_ITSELF.issuperset([package, declared.package])
    return is_r_itself or package in (declared.package, *declared.also_in)
