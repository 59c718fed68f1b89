"""Arguments with names, in an order that Python's own keywords cannot have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from rstyle.declarations import OUR_OWN, declare

Tagged: TypeAlias = list[tuple[str, Any]]


@dataclass(frozen=True)
class Named:
    """Keyword arguments that stand among positional ones."""

    arguments: Mapping[str, Any]


@declare(OUR_OWN)
def named(**arguments: object) -> Named:
    """Keyword `arguments` that may stand before positional ones, or repeat a name, as R's may.

    Examples:
        >>> c(named(a=1), 2, named(a=3))
        a   a
        1 2 3
    """
    return Named(arguments)


def tagged_arguments(
    values: Sequence[Any], keywords: Mapping[str, Any], tags: Sequence[str] | None = None
) -> Tagged:
    """Each argument with its name. One without a name has its place's among `tags`, or ""."""
    tagged: Tagged = []
    for tag, value in zip(tags or [""] * len(values), values, strict=True):
        tagged += value.arguments.items() if isinstance(value, Named) else [(tag, value)]
    return [*tagged, *keywords.items()]
