"""R's text as tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rstyle.language.literals import unquoted
from rstyle.language.names import KEYWORDS

_TOKEN = re.compile(
    r"""(?P<gap> (?: \s++ | \#[^\n]*+ )*+ )
    (?: (?P<number> (?: 0[xX] (?: [0-9a-fA-F]+ \.? [0-9a-fA-F]* | \.[0-9a-fA-F]+ )
                        (?: [pP][-+]?[0-9]+ )?
                      | (?: [0-9]+ \.? [0-9]* | \.[0-9]+ ) (?: [eE][-+]?[0-9]+ )? ) [Li]? )
      | (?P<text> " (?: [^"\\]++ | \\. )*+ " | ' (?: [^'\\]++ | \\. )*+ '
                | [rR] (?P<quote>["']) (?P<dashes>-*+) (?: \(.*?\) | \[.*?\] | \{.*?\} )
                  (?P=dashes) (?P=quote) )
      | (?P<name> (?! [rR]["'] ) (?: [^\W\d] | \. ) (?: [\w.] | [^\x00-\x7f\s] )*+
                | ` (?: [^`\\]++ | \\. )*+ ` )
      | (?P<symbol> <<?- | ->>? | :::? | [:<>=!]= | %[^%\n]*% | \|[|>] | && | \*\* | \[\[
                  | [-+*/^<>=!&|~?:$@\\()\[\]{},;] )
      | (?P<end> \Z )
      | (?P<stray> [rR]["'] | . )
    )""",
    flags=re.VERBOSE | re.DOTALL,
)


class RSyntaxError(ValueError):
    """Text that is not R. `offset` is the place of the mistake in it."""

    def __init__(self, reason: str, source: str, offset: int) -> None:
        line, column = source.count("\n", 0, offset) + 1, offset - source.rfind("\n", 0, offset)
        super().__init__(f"line {line}, column {column}: {reason}")
        self.reason, self.offset = reason, offset


class Token(NamedTuple):
    """A word or a sign.

    Attributes:
        kind: "number", "text", "name" or "end". A keyword or a symbol is its own kind.
        value: What it stands for: a string or a name has lost its quotes and escapes.
        gap: The spaces, line ends and comments before it.
    """

    kind: str
    value: str
    gap: str
    start: int
    end: int


def tokens_of(source: str) -> Iterator[Token]:
    """The tokens up to "end", read on demand so that a refusal comes early."""
    for match in _TOKEN.finditer(source):
        kind = str(match.lastgroup)
        value, (start, end) = match[kind], match.span(kind)
        if kind == "symbol" or value in KEYWORDS:
            kind = value = "^" if value == "**" else value
        elif kind == "stray":
            is_quote = value[-1] in "\"'`"
            reason = f"this {value} is never closed" if is_quote else f"unexpected {value!r}"
            raise RSyntaxError(reason, source, start)
        elif kind == "text" or value.startswith("`"):
            try:
                value = unquoted(value)
            except ValueError as error:
                raise RSyntaxError(str(error), source, start) from None
        elif not value.isascii():
            _check_letters(value, source, start)
        yield Token(kind, value, match["gap"], start, end)


def _check_letters(name: str, source: str, start: int) -> None:
    for offset, character in enumerate(name, start):
        if character != "." and not (character.isalnum() or f"a{character}".isidentifier()):
            raise RSyntaxError(f"unexpected {character!r}", source, offset)


def remarks_of(source: str) -> dict[int, str]:
    """The comments, and "" for the blank lines, by line from 1."""
    remarks, line = {}, 1
    for token in tokens_of(source):
        pieces = token.gap.split("\n")
        first_whole_line = 0 if token.start == len(token.gap) else 1
        for at, piece in enumerate(pieces):
            if "#" in piece or first_whole_line <= at < len(pieces) - 1:
                remarks[line + at] = piece.strip()
        line += len(pieces) - 1 + source.count("\n", token.start, token.end)
    return remarks
