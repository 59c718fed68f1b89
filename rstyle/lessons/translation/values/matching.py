"""R's matching of arguments to parameters: by name, then by abbreviation, then by position."""

import functools
import inspect
from collections.abc import Sequence
from dataclasses import dataclass

from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Untranslatable, identifier
from rstyle.lessons.translation.values.atoms import is_constant
from rstyle.runtime.arguments import did_you_mean

DOTS = "..."


@dataclass(frozen=True)
class Parameters:
    """What a function takes, by Python's spelling of R's names.

    Attributes:
        positional: Those that may be given by position, in order.
        named: Those that must be named.
        more_positional: It takes any number of further values.
        more_named: It takes other names.
    """

    positional: Sequence[str]
    named: Sequence[str] = ()
    more_positional: bool = False
    more_named: bool = False

    @staticmethod
    @functools.cache
    def of_public(function: str) -> "Parameters":
        """The parameters of one of rstyle's functions."""
        signature = vocabulary.signature(function)

        def names(*kinds: object) -> list[str]:
            return [name for name, p in signature.parameters.items() if p.kind in kinds]

        kinds = inspect.Parameter
        return Parameters(
            names(kinds.POSITIONAL_ONLY, kinds.POSITIONAL_OR_KEYWORD),
            names(kinds.KEYWORD_ONLY),
            bool(names(kinds.VAR_POSITIONAL)),
            bool(names(kinds.VAR_KEYWORD)),
        )

    @classmethod
    def of_r(cls, *names: str) -> "Parameters":
        """The parameters of a function that is declared in R with these names."""
        spellings = [name if name == DOTS else identifier(name) for name in names]
        if DOTS not in names:
            return cls(spellings)
        place = names.index(DOTS)
        return cls(spellings[:place], spellings[place + 1 :], True, True)


@dataclass(frozen=True)
class Match:
    """An argument and its parameter, which is None if it goes to the function's ``...``."""

    argument: tree.Argument
    value: tree.Node
    parameter: str | None

    @property
    def is_dots(self) -> bool:
        return is_constant(self.value, DOTS)


def match(call: tree.Call, parameters: Parameters, *, abbreviated: bool = True) -> list[Match]:
    """Each argument with its parameter, in the order of the call. Empty arguments are left out."""
    function = call.name or "the function"
    found: dict[tree.Argument, str] = {}
    named = {argument: identifier(argument.name) for argument in call.arguments if argument.name}
    known = [*parameters.positional, *parameters.named]
    found.update({argument: name for argument, name in named.items() if name in known})
    if len(set(named.values())) < len(named):
        raise Untranslatable(f"{function}() is given an argument twice")
    # R does not complete the names that follow `...`.
    completable = parameters.positional if parameters.more_positional else known
    for argument, name in named.items():
        if argument in found:
            continue
        free = [p for p in completable if p.startswith(name) and p not in found.values()]
        if len(free) == 1 and abbreviated:
            found[argument] = free[0]
        elif not parameters.more_named:
            hint = did_you_mean(name, known)
            raise Untranslatable(f"{function}() has no argument {argument.name} in rstyle{hint}")
    vacant = [name for name in parameters.positional if name not in found.values()]
    for argument in call.arguments:
        if is_constant(argument.value, DOTS):
            vacant, parameters = [], Parameters([], more_positional=True)
        elif argument.name is None and vacant:
            found[argument] = vacant.pop(0)
        elif argument.name is None and argument.value and not parameters.more_positional:
            raise Untranslatable(
                f"{function}() is given more unnamed arguments than rstyle's takes"
            )
    return [Match(a, a.value, found.get(a)) for a in call.arguments if a.value is not None]


def arguments_of(call: tree.Call, *names: str, required: int = 1) -> dict[str | None, tree.Node]:
    """The arguments by parameter, for a function of R's that is declared with these names."""
    matches = match(call, Parameters.of_r(*names))
    if DOTS not in names and any(found.is_dots for found in matches):
        raise Untranslatable(f"{call.name}() is translated only with its arguments written out")
    given = {found.parameter: found.value for found in matches}
    for name in names[:required]:
        if identifier(name) not in given:
            raise Untranslatable(f"{call.name}() needs its argument {name}")
    return given
