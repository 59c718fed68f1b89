"""What rstyle offers a lesson: its declared functions and its constants."""

import builtins
import functools
import inspect

from rstyle.declarations import DECLARATIONS, OUR_OWN, Declaration
from rstyle.language import tree
from rstyle.language.names import CONSTANTS, python_name
from rstyle.lessons.translation import ggplot2
from rstyle.lessons.translation.attachments import Attachments, SearchPath
from rstyle.library import FLAT_NAMES

_TRUTHS = {"TRUE": "True", "FALSE": "False", "T": "True", "F": "False"}
_R_ITSELF = frozenset(["base", "graphics", "grDevices", "methods", "stats", "utils"])

_RIVALS = {"dplyr", "plyr"}  # They have other functions under the same names.


class Library(Attachments):
    """The functions that a lesson can see, given the packages that it loads."""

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
        found = (_found(offered, path) for path in self.paths_at(node))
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
                [p for p in path if p in ("dplyr", "MASS")][-1:] for path in self.paths_at(node)
            )
            return "MASS" if ["MASS"] in last else None
        rivals = [d for d in _by_r_name().get(node.name, ()) if d.package in _RIVALS]
        if len(rivals) < 2 or "plyr" not in self.loaded:
            return None
        found = {_found(rivals, path) for path in self.paths_at(node)} - {None}
        return "plyr" if len(found) > 1 or self.unsure & _RIVALS else None


def _found(offered: list[Declaration], path: SearchPath) -> Declaration | None:
    """Of several functions with one name, that of the package which was attached last."""
    ranked = sorted(offered, key=_is_flat, reverse=True)
    return next((d for package in reversed(path) for d in ranked if _is_in(package, d)), None)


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
