"""Decides which line ends finish a statement, which in R depends on what surrounds them."""

from collections.abc import Iterable, Iterator

from lark import Token

_OPENERS = {"OPEN": "(", "OPEN_BRACKET": "[", "OPEN_ELEMENT": "[[", "OPEN_BRACE": "{"}
_CLOSERS = {"CLOSE", "CLOSE_BRACKET", "CLOSE_BRACE"}
_HEADED = {"IF", "FOR", "WHILE", "FUNCTION", "LAMBDA"}
_VALUES = {"NAME", "NUMBER", "STRING", "BREAK", "NEXT"}
_HEADING = "h"


def without_continuations(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens, less each line end after which R would read on."""
    opened: list[str] = []
    previous, complete = "", False
    line_end = None
    for token in tokens:
        if token.type == "_NEWLINE":
            if complete and opened[-1:] in ([], ["{"]):
                line_end = token
            continue
        # Only within braces may `else` start a line.
        if line_end is not None and not (token.type == "ELSE" and opened):
            yield line_end
        line_end = None
        yield token

        complete = token.type in _VALUES
        if token.type in _OPENERS:
            opened.extend(_HEADING if previous in _HEADED else _OPENERS[token.type])
        elif token.type in _CLOSERS and opened:
            complete = opened.pop() != _HEADING  # A body has yet to follow `if (...)`.
        previous = token.type
