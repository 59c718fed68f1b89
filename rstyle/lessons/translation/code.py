"""Pieces of Python: expressions that know how tightly they bind, and statements."""

import enum
import functools
import keyword
import re
import unicodedata
from dataclasses import dataclass, field, replace

from rstyle.lessons.translation.kinds import UNKNOWN, Kind

# Stands, within an expression, where the R line of this number began.
LINE_MARK = re.compile(r"\0(\d+)\0")


class Untranslatable(Exception):
    """No Python is sure to do what the statement does. The message says why."""


class Use(enum.IntEnum):
    """How much of a value its consumer can see. The less, the plainer the Python may be."""

    CONDITION = enum.auto()  # One truth, which is never NA where R runs without an error.
    FILTER = enum.auto()  # Only where it is TRUE, so NA may as well be FALSE.
    CELLS = enum.auto()  # Its cells, of which a factor's may as well be text.
    CODES = enum.auto()  # Its cells and levels, but not its names.
    WHOLE = enum.auto()
    NAMED_FILTER = enum.auto()  # Where it is TRUE, and the names of those places.
    PRINTED = enum.auto()

    @property
    def ignores_missing(self) -> bool:
        return self in (Use.CONDITION, Use.FILTER, Use.NAMED_FILTER)


class Level(enum.IntEnum):
    """Python's precedence, from the loosest to the tightest."""

    LAMBDA = enum.auto()
    CONDITIONAL = enum.auto()
    OR = enum.auto()
    AND = enum.auto()
    NOT = enum.auto()
    COMPARISON = enum.auto()
    BITWISE_OR = enum.auto()
    BITWISE_AND = enum.auto()
    SUM = enum.auto()
    PRODUCT = enum.auto()
    UNARY = enum.auto()
    POWER = enum.auto()
    NUMBER = enum.auto()
    ATOM = enum.auto()


@dataclass(frozen=True)
class Code:
    """A Python expression.

    Attributes:
        text: Its source.
        kind: What is known of its value.
        level: Its loosest operator.
        owner: The R variable that holds this very object, or the object that it is a part of.
        visible: Whether R prints it at the top level; None if that depends on the path taken.
    """

    text: str
    kind: Kind = UNKNOWN
    level: Level = Level.ATOM
    owner: str | None = None
    visible: bool | None = True

    def within(self, level: int = Level.ATOM) -> str:
        """The text as an operand that must bind at least as tightly as `level`."""
        return self.text if self.level >= level else f"({self.text})"

    def of_kind(self, kind: Kind) -> "Code":
        """The same expression, of which something else is known."""
        return replace(self, kind=kind)


@dataclass
class Statement:
    """A Python statement for the R code that starts on `line`; with a `body`, its heading."""

    text: str
    line: int
    body: list["Statement"] | None = None

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")

    def starts_with(self, word: str) -> bool:
        """Whether it is Python that starts with this keyword."""
        return not self.is_comment and self.text.startswith(f"{word} ")


@dataclass
class Refusal(Statement):
    """R code that stays as it is, in a comment. `text` is that code."""

    reason: str = field(kw_only=True)

    @property
    def is_comment(self) -> bool:
        return True


def quoted(text: str) -> str:
    """A string literal, in double quotes unless the text has some."""
    literal = repr(text)
    return literal if '"' in text else f'"{literal[1:-1]}"'


@functools.lru_cache(maxsize=4096)
def identifier(name: str) -> str:
    """R's name as Python's: ``svm.fit`` is ``svm_fit``, and ``class`` is ``class_``."""
    # Python itself reads names in this normal form.
    letters = unicodedata.normalize("NFKC", name)
    spelling = "".join(letter if f"_{letter}".isidentifier() else "_" for letter in letters)
    if not spelling.isidentifier():
        spelling = f"_{spelling}"
    return f"{spelling}_" if keyword.iskeyword(spelling) else spelling


def keyword_argument(name: str, value: str) -> str:
    """``name=value``, where the name is data and must keep its spelling."""
    return f"{name}={value}" if identifier(name) == name else f"**{{{quoted(name)}: {value}}}"
