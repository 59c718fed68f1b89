"""How fields are separated and quoted, and R's many ways reduced to the one that pandas reads."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from rstyle.runtime.arguments import shown

WHITE_SPACE = ""
WHOLE_LINES = "\n"
# When each line is one field, a control character that no text has stands in for the separator.
_DELIMITERS = {WHITE_SPACE: " ", WHOLE_LINES: "\x1f"}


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


class Dialect(NamedTuple):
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
        return _DELIMITERS.get(self.sep, self.sep)

    def plain(self, text: str) -> str:
        """`text` with one delimiter, one quote, and no comments or padding, on the same lines."""
        quote, is_padded = self.quotes[:1], self.sep == WHITE_SPACE or self.strip_white
        marks = [*self.quotes[1:], *self.comment]
        if quote and (is_padded or " " in text):
            marks.append(quote if is_padded else f"{self.delimiter} {quote}")
        pieces = self._quoted_or_comment().split(text) if any(m in text for m in marks) else [text]
        # With a NUL in place of each quoted field, white space can be handled all at once.
        quoted = [self._requoted(field) for field in pieces[1::2] if field]
        pieces[1::2] = ["\0" if field else "" for field in pieces[1::2]]
        between = (self._unpadded("".join(pieces)) if is_padded else "".join(pieces)).split("\0")
        return "".join(filter(None, chain.from_iterable(zip(between, [*quoted, ""], strict=True))))

    def records(self, plain: str, start: int = 0) -> Iterator[Record]:
        """The rows of plain text, one by one: for its first lines, and to locate an error."""
        quote, delimiter = self.quotes[:1], self.delimiter
        quoted = "(?:{0}((?:[^{0}]++|{0}{0})*+){0})?".format(re.escape(quote)) if quote else "()"
        pattern = re.compile("{0}([^{1}\n]*)({1}|\n|$)".format(quoted, re.escape(delimiter)))
        fields, is_open = [], False
        for match in pattern.finditer(plain, start):
            if start == len(plain):
                return
            inside, rest, closer = match.groups("")
            fields.append(inside.replace(quote * 2, quote) + rest)
            is_open |= match[1] is None and rest.startswith(quote)
            if closer != delimiter:
                yield Record(fields, start, match.end(), is_open)
                fields, start, is_open = [], match.end(), False

    def _quoted_or_comment(self) -> re.Pattern[str]:
        """Matches a comment, or a quoted field as its group."""
        comment = re.escape(self.comment)
        if self.sep == WHITE_SPACE:
            edges, padding, body = r" \t\n", "", r"{0}(?:[^{0}\\]++|\\[\s\S]|{0}{0})*+{0}"
        else:
            edges, padding = re.escape(self.delimiter) + r"\n", f"{self._blank()}*+"
            body = "{0}(?:[^{0}]++|{0}{0})*+{0}"
        bodies = "|".join(body.format(re.escape(quote)) for quote in self.quotes) or "(?!)"
        field = rf"(?<![^{edges}])({padding}(?:{bodies}))(?![^{edges}{comment} \t])"
        return re.compile(f"{field}|{comment}.*" if comment else field)

    def _requoted(self, field: str) -> str:
        quote, bare = self.quotes[0], field.lstrip(" \t")
        own, inside = bare[0], bare[1:-1].replace(bare[0] * 2, bare[0])
        if self.sep == WHITE_SPACE:
            inside = inside.replace("\\" + own, own)
        elif not self.strip_white:
            inside = field[: -len(bare)] + inside
        return quote + inside.replace(quote, quote * 2) + quote

    def _blank(self) -> str:
        """A pattern for the white space that is not the delimiter."""
        return "[" + " \t".replace(self.delimiter, "") + "]"

    def _unpadded(self, text: str) -> str:
        if self.sep == WHITE_SPACE:
            text = re.sub("  +", " ", text.replace("\t", " "))
            return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
        # Each pattern starts with a blank, which lets the search skip all other text quickly.
        blank, inside = self._blank(), f"[^{re.escape(self.delimiter)}\n]"
        leading = f"{blank}(?<!{inside}{blank}){blank}*+"
        return re.sub(f"{leading}|{blank}(?<!{blank}{blank}){blank}*+(?!{inside})", "", text)


def checked_dialect(sep: object, quote: object, comment: object, strip_white: bool) -> Dialect:
    """The dialect that a reader's arguments give."""
    dialect = Dialect(
        sep=checked_characters(sep, "sep", 0, 1),
        quotes=checked_characters(quote, "quote", 0, 8),
        comment=checked_characters(comment, "comment_char", 0, 1),
        strip_white=strip_white,
    )
    if not dialect.is_consistent():
        raise ValueError(f"sep, quote and comment_char must differ, not be {sep, quote, comment}")
    return dialect


def checked_characters(value: object, name: str, fewest: int, most: int) -> str:
    """An argument that is a separator, a mark or a set of quotes."""
    allowed = "[\x01-\x0c\x0e-\x7f]" if name == "sep" else "[\t -~]"
    given = "" if value is None else value
    if isinstance(given, str) and re.fullmatch(f"{allowed}{{{fewest},{most}}}", given):
        return str(given)
    wanted = "one ASCII character" if most == 1 else "a few ASCII characters"
    raise ValueError(f"{name} must be {wanted}{'' if fewest else ' or empty'}, not {shown(value)}")
