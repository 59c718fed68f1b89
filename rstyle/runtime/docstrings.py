"""Lets a parameter that several functions share be described once, and show in each `help`."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

_ARGUMENTS = re.compile(r"^Args:\n((?:    .*\n)+)", re.MULTILINE)
_ENTRY = re.compile(r"^    \**(\w+): .*\n(?:        .*\n)*", re.MULTILINE)
_LATER_SECTIONS = re.compile(r"^(?=Returns:|Examples:)|\Z", re.MULTILINE)


def _entries_of(function: Callable[..., Any]) -> dict[str, str]:
    """The lines under ``Args:`` in the docstring of `function`, by their parameter."""
    section = _ARGUMENTS.search(_text_of(function))
    return {entry[1]: entry[0] for entry in _ENTRY.finditer(section[1])} if section else {}


def shares_arguments(source: Callable[..., Any]) -> Callable[[Function], Function]:
    """Complete a docstring's ``Args:`` from that of `source`. It goes below `declare`."""

    def completed(function: Function) -> Function:
        entries = _entries_of(source) | _entries_of(function)
        names = inspect.signature(function).parameters
        section = "Args:\n" + "".join(entries.get(name, "") for name in names)
        before, after = _LATER_SECTIONS.split(_ARGUMENTS.sub("", _text_of(function)), maxsplit=1)
        function.__doc__ = f"{before.rstrip()}\n\n{section}\n{after}".strip()
        return function

    return completed


def _text_of(function: Callable[..., Any]) -> str:
    return inspect.cleandoc(function.__doc__ or "") + "\n"
