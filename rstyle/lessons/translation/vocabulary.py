"""What rstyle offers a lesson: its declared functions and its constants."""

import builtins
import functools
import inspect
from collections.abc import Iterable, Iterator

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
    "rpart.plot": ("rpart",),
    "tidyverse": (*TIDYVERSE_CORE, "ggplot2"),
}
# The packages that have other functions under dplyr's names.
_HIDERS = dict.fromkeys(["arrange", "count", "mutate", "rename", "summarise", "summarize"], "plyr")
_HIDERS["select"] = "MASS"


class Library:
    """The functions that a lesson can see, given the packages that it loads.

    Attributes:
        loads: Where in the text each package is loaded, in order.
    """

    def __init__(self, nodes: Iterable[tree.Node]) -> None:
        calls = [node for node in nodes if isinstance(node, tree.Call)]
        loads = sorted(
            (start, package)
            for start, named in _packages_in(calls)
            for package in (named, *_BRINGS.get(named, ()))
        )
        # Loading a package again does nothing, unless it has been detached.
        firsts = {package: start for start, package in reversed(loads)}
        may_repeat = any(node.name == "detach" for node in calls)
        self.loads = [(at, package) for at, package in loads if may_repeat or at == firsts[package]]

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
        loaded = [package for start, package in self.loads if start < node.start]

        def rank(declared: Declaration) -> tuple[int, bool]:
            """The package that was loaded last hides the others."""
            places = (at for at, package in enumerate(loaded) if _is_in(package, declared))
            return max(places, default=-1), _is_flat(declared)

        return max(offered, key=rank)

    def _can_see(self, declared: Declaration, node: tree.Name) -> bool:
        """A name outside the flat import is a common word, which other packages use otherwise."""
        if _is_flat(declared) or declared.package in _R_ITSELF or declared in ggplot2.FUNCTIONS:
            return True
        return any(_is_in(p, declared) for p in self.loaded) and not self.hider_of(node)

    def hider_of(self, node: tree.Node) -> str | None:
        """The package that hides dplyr's function of this name with one that does otherwise."""
        if not isinstance(node, tree.Name) or node.package or node.name not in _HIDERS:
            return None
        hider = _HIDERS[node.name]
        # plyr's would run with other results, even in a function that is defined before it loads.
        loads = [p for start, p in self.loads if start < node.start or hider == "plyr"]
        return (
            hider if [p for p in loads if p in ("dplyr", hider)][-2:] == ["dplyr", hider] else None
        )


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
