"""R's matching of arguments to parameters: by name, then by abbreviation, then by position."""

import functools
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rstyle.conventions import METHODS
from rstyle.declarations import DECLARATIONS, Declaration
from rstyle.language import tree
from rstyle.language.names import python_name

DOTS = "..."


@dataclass(frozen=True)
class Parameters:
    """What a function takes, by Python's spelling of R's names.

    Attributes:
        positional: Those that may be given by position, in order.
        named: Those that may be given by name.
        more_positional: The parameter that takes any further values.
        more_named: The parameter that takes any other names.
        annotations: The text of each one's type.
    """

    positional: Sequence[str] = ()
    named: Sequence[str] = ()
    more_positional: str | None = DOTS
    more_named: str | None = DOTS
    annotations: Mapping[str, str] = field(default_factory=dict)

    @property
    def keeps_names(self) -> bool:
        """Whether other names are data, as in `c(a=1)`, and not some function's parameters."""
        return self.more_named in ("named", "columns", "described")

    def takes_function(self, name: str | None) -> bool:
        """Whether that parameter is for a function to call."""
        return "Callable" in self.annotations.get(name or "", "")


class Match(NamedTuple):
    """An argument and its parameter.

    Attributes:
        is_extra: The parameter is one that takes any number of arguments.
        place: Its position from 0, if it can be given by position.
    """

    argument: tree.Argument
    parameter: str | None
    is_extra: bool
    place: int | None


@functools.cache
def parameters_of(declared: Declaration) -> Parameters:
    """What one of rstyle's functions takes, with what it passes on to others."""
    own = list(inspect.signature(declared.function).parameters.values())
    receivers = [*(declared.forwards or list)(), *METHODS[declared.function].values()]
    further = [p for each in receivers for p in [*inspect.signature(each).parameters.values()][1:]]
    kind = inspect.Parameter

    def names(parameters: list[inspect.Parameter], *kinds: object) -> list[str]:
        return list(dict.fromkeys(p.name for p in parameters if p.kind in kinds))

    takes_any = [] if further else names(own, kind.VAR_KEYWORD)
    return Parameters(
        names(own, kind.POSITIONAL_ONLY, kind.POSITIONAL_OR_KEYWORD),
        names(own + further, kind.POSITIONAL_OR_KEYWORD, kind.KEYWORD_ONLY),
        next(iter(names(own, kind.VAR_POSITIONAL)), None),
        next(iter(takes_any), None),
        {p.name: str(p.annotation) for p in further + own},
    )


def parameters_in(function: tree.Function) -> Parameters:
    """What one of the lesson's functions takes."""
    names = [p.name or "" for p in function.parameters]
    named = [python_name(name) for name in names if name != DOTS]
    if DOTS in names:
        return Parameters(named[: names.index(DOTS)], named)
    return Parameters(named, named, None, None)


@functools.cache
def parameter_names() -> frozenset[str]:
    """The name of every parameter of rstyle's functions."""
    return frozenset(name for declared in DECLARATIONS for name in parameters_of(declared).named)


def match(call: tree.Call, parameters: Parameters) -> list[Match]:
    """Each argument with its parameter, which is None if there is none, in the call's order."""
    names = {each: python_name(each.name) for each in call.arguments if each.name}
    found = {argument: name for argument, name in names.items() if name in parameters.named}
    # R does not complete the names that follow `...`.
    completable = parameters.positional if parameters.more_positional else parameters.named
    for argument, name in names.items():
        free = [p for p in completable if p.startswith(name) and p not in found.values()]
        # A generic's own `newdata` comes before the `newmfinal` of one of its methods.
        free = [p for p in free if p in parameters.positional] or free
        if argument not in found and len(free) == 1 and free[0] in parameters.named:
            found[argument] = free[0]
    vacant = [name for name in parameters.positional if name not in found.values()]
    if "formula" in found.values() and "data" in parameters.named:
        # In svm(formula = y ~ ., d), R's method for formulas takes d as its data.
        vacant = [name for name in ["data"] if name not in found.values()]
    matches = []
    for argument in call.arguments:
        if is_dots(argument.value):  # Which parameters it fills is not known until it runs.
            vacant, extra = [], DOTS
        else:
            extra = (parameters.more_named if argument.name else parameters.more_positional) or ""
        parameter = found.get(argument) or (vacant.pop(0) if vacant and not argument.name else None)
        place = (
            parameters.positional.index(parameter) if parameter in parameters.positional else None
        )
        matches.append(Match(argument, parameter or extra or None, not parameter, place))
    return matches


def is_dots(node: tree.Node | None) -> bool:
    """Whether `node` is R's ``...``."""
    return isinstance(node, tree.Name) and node.name == DOTS
