"""Lays statements out on the lines that their R had, among its comments and blank lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rstyle.language import tree
from rstyle.lessons.translation.writing.code import LINE_MARK, Refusal, Statement

REFUSAL = "# NOT TRANSLATED"
_INDENT = "    "
_STRINGS_AND_BRACKETS = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[][(){}]""")
# What Python would refuse in a comment, or take for its end.
_NOT_IN_COMMENTS = str.maketrans("\0\r\f", "   ")


@dataclass
class _Line:
    """A line of Python for the R line `number`. `is_open` allows more code after a semicolon."""

    number: int
    indent: str
    code: str = ""
    comment: str = ""
    is_open: bool = False

    def __str__(self) -> str:
        comment = self.comment.translate(_NOT_IN_COMMENTS)
        return (self.indent + "  ".join(filter(None, [self.code, comment]))).rstrip()


def lay_out(statements: Sequence[Statement], script: tree.Script, numbers: range) -> str:
    """The Python for those lines of the script, which hold these statements."""
    remarks = {n: script.remarks[n] for n in numbers if n in script.remarks}
    refusals = (each for each in all_in(statements) if isinstance(each, Refusal))
    for refusal in refusals:  # Its text has the comments within it.
        for number in range(refusal.line, refusal.line + refusal.text.count("\n")):
            remarks.pop(number, None)
    lines: list[_Line] = []
    written = _lines(statements, "")
    with_code = {line.number for line in written}
    for line in written:
        for number in sorted(n for n in remarks if n < line.number and n not in with_code):
            lines.append(_Line(number, line.indent, comment=remarks.pop(number)))
        line.comment = "  ".join(filter(None, [line.comment, remarks.pop(line.number, "")]))
        lines.append(line)
    lines += [_Line(number, "", comment=remarks[number]) for number in sorted(remarks)]
    return "\n".join(map(str, lines))


def all_in(statements: Sequence[Statement]) -> Iterator[Statement]:
    """The statements at every depth."""
    for statement in statements:
        yield statement
        yield from all_in(statement.body or [])


def _lines(statements: Sequence[Statement], indent: str) -> list[_Line]:
    lines: list[_Line] = []
    for statement in statements:
        first, *rest = _lines_of(statement, indent)
        last = lines[-1] if lines else None
        if last and last.number == first.number and last.is_open and first.is_open and not rest:
            last.code = "; ".join(filter(None, [last.code, first.code]))
            comments = filter(None, [last.comment, first.comment])
            last.comment = "; ".join(comments).replace("; # ", "; ")
        else:
            lines += [first, *rest]
    return lines


def _lines_of(statement: Statement, indent: str) -> list[_Line]:
    number = statement.line
    if isinstance(statement, Refusal):
        first, *rest = statement.text.split("\n")
        reason = " ".join(statement.reason.split())
        comments = [f"{REFUSAL} ({reason}): {first}", *(f"# {text}" for text in rest)]
        return [_Line(n, indent, comment=text) for n, text in enumerate(comments, number)]
    if statement.is_comment:
        return [_Line(number, indent, comment=statement.text, is_open=True)]
    lines = _broken(statement.text, number, indent)
    if statement.body is None:
        lines[-1].is_open = True
        return lines
    if statement.starts_with("def"):  # Only a body of one statement may share its line.
        body = [line for inner in _apart(statement) for line in _lines(inner, indent + _INDENT)]
    else:
        body = _lines(statement.body, indent + _INDENT)
    if all(inner.is_comment for inner in statement.body):
        body.append(
            _Line(body[-1].number if body else number, indent + _INDENT, "pass", is_open=True)
        )
    is_short = len(body) == 1 and body[0].number == lines[-1].number and body[0].is_open
    if is_short:
        lines[-1].code += f" {body[0].code}"
        lines[-1].comment = body[0].comment
        return lines
    body[-1].is_open = False
    return lines + body


def _apart(definition: Statement) -> Iterator[list[Statement]]:
    """A function's statements: singly those on its heading's line, and then the rest."""
    body = definition.body or []
    count = sum(inner.line <= definition.line for inner in body)
    yield from ([inner] for inner in body[:count])
    yield body[count:]


def _broken(text: str, number: int, indent: str) -> list[_Line]:
    """A statement on a line for each of R's, wherever brackets allow a line to end."""
    first, *pieces = LINE_MARK.split(text)
    lines = [_Line(number, indent, first)]
    opened = _open_brackets(first, len(indent), [])
    for mark, piece in zip(pieces[::2], pieces[1::2], strict=True):
        last = lines[-1]
        if opened and int(mark) > last.number:
            if last.code.endswith(("(", "[", "{")):
                opened[-1] = len(last.indent + _INDENT)
            last.code = last.code.rstrip()
            lines.append(last := _Line(int(mark), " " * opened[-1]))
        opened = _open_brackets(piece, len(last.indent + last.code), opened)
        last.code += piece
    return lines


def _open_brackets(text: str, column: int, opened: list[int]) -> list[int]:
    """The column after each bracket that is still open, once `text` is written at `column`."""
    for found in _STRINGS_AND_BRACKETS.finditer(text):
        if found[0] in "([{":
            opened.append(column + found.end())
        elif found[0] in ")]}":
            opened.pop()
    return opened
