"""Pieces of Python: expressions that know how tightly they bind, and statements."""

import enum
import re
from dataclasses import dataclass, field

# Stands, within an expression, where the R line of this number began.
LINE_MARK = re.compile(r"\0(\d+)\0")


class Untranslatable(Exception):
    """No Python is sure to do what the statement does. The message says why."""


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
    """A Python expression, and the level of its loosest operator."""

    text: str
    level: Level = Level.ATOM

    def within(self, level: int = Level.ATOM) -> str:
        """The text as an operand that must bind at least as tightly as `level`."""
        return self.text if self.level >= level else f"({self.text})"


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


class Caveat(Statement):
    """A comment on why the statement beside it may not do what R's does."""


def quoted(text: str) -> str:
    """A string literal, in double quotes unless the text has some."""
    literal = repr(text)
    return literal if '"' in text else f'"{literal[1:-1]}"'
