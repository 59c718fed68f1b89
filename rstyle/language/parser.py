"""Parses R with the grammar in r.lark."""

import functools
from collections.abc import Iterable, Iterator

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from rstyle.language.building import NodeBuilder
from rstyle.language.literals import unquoted
from rstyle.language.newlines import without_continuations
from rstyle.language.tree import Script


class RSyntaxError(ValueError):
    """Text that is not R."""

    def __init__(self, reason: str, line: int | None, column: int | None) -> None:
        super().__init__(f"line {line}, column {column}: {reason}")


def parse(source: str) -> Script:
    """The syntax tree and the comments of `source`, or an `RSyntaxError`."""
    remarks: dict[int, str] = {}
    parser = _grammar().parse_interactive()
    try:
        tokens = _grammar().lex(source, dont_ignore=True)
        for token in without_continuations(_code_tokens(tokens, remarks)):
            parser.feed_token(token)
        statements = parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        is_quote = error.char in "\"'`"
        reason = f"this {error.char} is never closed" if is_quote else f"unexpected {error.char!r}"
        raise RSyntaxError(reason, error.line, error.column) from None
    except UnexpectedToken as error:
        raise _unexpected(error.token, source) from None
    return Script(source, statements, remarks)


def on_one_line(source: str) -> str:
    """An expression as it was typed, without its comments and line ends."""
    tokens = _grammar().lex(source, dont_ignore=True) if "\n" in source else [Token("", source)]
    pieces: list[str] = []
    for token in tokens:
        piece = " " if token.type in ("SPACE", "COMMENT", "_NEWLINE") else token.value
        if piece != " " or pieces[-1:] != [" "]:
            pieces.append(piece)
    return "".join(pieces)


@functools.cache
def _grammar() -> Lark:
    return Lark.open("r.lark", __file__, parser="lalr", lexer="basic", transformer=NodeBuilder())


def _code_tokens(tokens: Iterable[Token], remarks: dict[int, str]) -> Iterator[Token]:
    """The tokens that the parser needs. Comments and blank lines are put aside in `remarks`."""
    is_blank = True
    for token in tokens:
        if token.type == "SPACE":
            continue
        if token.type == "COMMENT" or (token.type == "_NEWLINE" and is_blank):
            remarks[token.line or 0] = token.rstrip()
        is_blank = token.type == "_NEWLINE"
        if token.type in ("STRING", "NAME"):
            _check_escapes(token)
        if token.type != "COMMENT":
            yield token


def _check_escapes(token: Token) -> None:
    try:
        unquoted(token.value)
    except ValueError as error:
        raise RSyntaxError(str(error), token.line, token.column) from None


def _unexpected(token: Token, source: str) -> RSyntaxError:
    if token.type == "$END":
        lines = source.rstrip().split("\n")
        return RSyntaxError("the code ends in mid-statement", len(lines), len(lines[-1]) + 1)
    what = "end of line" if token.type == "_NEWLINE" else repr(token.value[:40])
    return RSyntaxError(f"unexpected {what}", token.line, token.column)
