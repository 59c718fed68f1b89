"""How fields are separated and quoted, and R's many ways reduced to the one that pandas reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

WHITE_SPACE = ""
WHOLE_LINES = "\n"
_NEVER_IN_TEXT = "\0"
# Stands in for the separator when each line is one field.
_UNIT_SEPARATOR = "\x1f"


class Record(NamedTuple):
    """One row of the file: its fields, and where it starts and ends in the text."""

    fields: list[str]
    start: int
    end: int
    has_open_quote: bool

    @property
    def filled(self) -> list[str]:
        """The fields that are not blank."""
        return [field for field in self.fields if field.strip()]


@dataclass(frozen=True)
class Dialect:
    """The arguments of R's that decide where a field starts and ends."""

    sep: str
    quotes: str
    comment: str
    strip_white: bool

    def is_consistent(self) -> bool:
        """Whether no character has two roles."""
        roles = [*set(self.quotes), *self.comment, *(self.sep or " \t")]
        return len(set(roles)) == len(roles)

    @property
    def delimiter(self) -> str:
        """The one character between the fields of plain text."""
        return {WHITE_SPACE: " ", WHOLE_LINES: _UNIT_SEPARATOR}.get(self.sep, self.sep)

    @property
    def quote(self) -> str:
        """The one quote of plain text, if any."""
        return self.quotes[:1]

    def plain(self, text: str) -> str:
        """`text` with one delimiter, one quote, and no comments or padding, on the same lines."""
        padded = self.sep == WHITE_SPACE or self.strip_white
        marks = [*self.quotes[1:], *self.comment]
        if self.quote and " " in text:
            marks.append(f"{self.delimiter} {self.quote}")
        if not any(mark in text for mark in marks) and not (padded and self.quote in text):
            return self._unpadded(text) if padded else text
        pieces = self._quoted_or_comment().split(text)
        # Between the quoted fields, white space can be handled all at once.
        quoted = [piece for piece in pieces[1::3] if piece]
        pieces[1::3] = [_NEVER_IN_TEXT if piece else "" for piece in pieces[1::3]]
        pieces[2::3] = [""] * (len(pieces) // 3)
        outside = "".join(pieces)
        between = (self._unpadded(outside) if padded else outside).split(_NEVER_IN_TEXT)
        fields = [*map(self._requoted, quoted), ""]
        return "".join(chain.from_iterable(zip(between, fields, strict=True)))

    def records(self, plain: str, start: int = 0) -> Iterator[Record]:
        """The rows of plain text, one by one: for its first lines, and to locate an error."""
        quote, delimiter = re.escape(self.quote), re.escape(self.delimiter)
        quoted = f"(?:{quote}((?:[^{quote}]++|{quote}{quote})*+){quote})?" if quote else "()"
        pattern = re.compile(f"{quoted}([^{delimiter}\n]*)({delimiter}|\n|$)")
        fields, is_open = [], False
        for match in pattern.finditer(plain, start):
            if start == len(plain):
                return
            inside, rest, closer = match.groups("")
            fields.append(inside.replace(self.quote * 2, self.quote) + rest)
            is_open |= match[1] is None and rest.startswith(self.quote)
            if closer != self.delimiter:
                yield Record(fields, start, match.end(), is_open)
                fields, start, is_open = [], match.end(), False

    def _quoted_or_comment(self) -> re.Pattern[str]:
        """Matches a quoted field as its first group, or a comment as its second."""
        comment = re.escape(self.comment)
        if self.sep == WHITE_SPACE:
            edges, padding, body = r" \t\n", "", r"{0}(?:[^{0}\\]++|\\[\s\S]|{0}{0})*+{0}"
        else:
            edges, padding = re.escape(self.delimiter) + r"\n", f"{self._blank}*+"
            body = "{0}(?:[^{0}]++|{0}{0})*+{0}"
        bodies = "|".join(body.format(re.escape(quote)) for quote in self.quotes) or "(?!)"
        field = rf"(?<![^{edges}])({padding}(?:{bodies}))(?![^{edges}{comment} \t])"
        return re.compile(f"{field}|({comment + '.*' if comment else '(?!)'})")

    def _requoted(self, field: str) -> str:
        bare = field.lstrip(" \t")
        own, inside = bare[0], bare[1:-1].replace(bare[0] * 2, bare[0])
        if self.sep == WHITE_SPACE:
            inside = inside.replace("\\" + own, own)
        elif not self.strip_white:
            inside = field[: -len(bare)] + inside
        return self.quote + inside.replace(self.quote, self.quote * 2) + self.quote

    @property
    def _blank(self) -> str:
        """A pattern for the white space that is not the delimiter."""
        return "[" + " \t".replace(self.delimiter, "") + "]"

    def _unpadded(self, text: str) -> str:
        """`text` without white space around its fields."""
        if self.sep == WHITE_SPACE:
            text = re.sub("  +", " ", text.replace("\t", " "))
            return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
        # Each pattern starts with a blank, which lets the search skip all other text quickly.
        blank, inside = self._blank, f"[^{re.escape(self.delimiter)}\n]"
        leading = f"{blank}(?<!{inside}{blank}){blank}*+"
        trailing = f"{blank}(?<!{blank}{blank}){blank}*+(?!{inside})"
        return re.sub(f"{leading}|{trailing}", "", text)
