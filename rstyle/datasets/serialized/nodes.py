"""The objects in one of R's files, before they are given a meaning."""

from dataclasses import dataclass, field
from typing import Any

from rstyle.values.cells import Kind

# The lowest byte of an object's flags is its type.
SYMBOL, PAIRLIST, CLOSURE, ENVIRONMENT, PROMISE, CALL, SPECIAL, BUILTIN, STRING = range(1, 10)
LOGICAL, INTEGER, DOUBLE, COMPLEX, CHARACTER, DOTS = 10, 13, 14, 15, 16, 17
LIST, EXPRESSION, BYTECODE, POINTER, WEAK_REFERENCE, RAW, S4 = range(19, 26)
SHORT_FORM, NULL, REFERENCE = 238, 254, 255  # R calls the first ALTREP.
HAS_CLASS, HAS_ATTRIBUTES, HAS_TAG = 1 << 8, 1 << 9, 1 << 10
IS_LATIN1, IS_UTF8, IS_ASCII = 1 << 14, 1 << 15, 1 << 18

KINDS: dict[int, Kind] = {
    LOGICAL: "logical",
    INTEGER: "integer",
    DOUBLE: "double",
    CHARACTER: "character",
}
NA_INTEGER = -(2**31)
NA_BITS = 0x7FF8 << 48 | 1954  # R tells its NA from other NaNs by the low half.
# The class of the string that holds one of rstyle's own models.
MODEL_CLASS = "rstyle.model"


@dataclass(slots=True, eq=False)
class Node:
    """One object: `value` is an array of cells, a list of members, or a symbol's name.

    `tags` are the names of a pairlist's members.
    """

    type: int
    value: Any = None
    attributes: dict[str, "Node"] = field(default_factory=dict)
    tags: tuple[str, ...] = ()


class Unreadable(Exception):
    """An object that has no counterpart here. The message says what it is."""
