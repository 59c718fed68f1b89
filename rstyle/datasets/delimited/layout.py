"""Where the table is in a text and how it is written, judged from its first lines.

The arguments are followed wherever they fit the file. Where they would give one column of text or
a title for a header, and the file shows plainly what was meant, that is read instead.
"""

import re
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from statistics import multimode
from typing import NamedTuple

from rstyle.datasets.delimited.dialect import WHITE_SPACE, WHOLE_LINES, Dialect, Record
from rstyle.datasets.delimited.options import Options
from rstyle.formatting.numerals import numeral_pattern

_SAMPLE_ROWS = 25
_SAMPLE_CHARACTERS = 1 << 20
_SEPARATORS = (",", ";", "\t", "|", WHITE_SPACE)
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*\n', re.IGNORECASE)
_FRACTION = re.compile(r" *[-+]?\d*([.,])\d+(?:[eE][-+]?\d+)? *")
_MAYBE_THOUSANDS = re.compile(r" *[-+]?[1-9]\d{0,2}[.,]\d{3} *")
is_numeral = numeral_pattern(".,").fullmatch


@dataclass(frozen=True)
class Layout:
    """A table in plain text.

    Attributes:
        text: The text, from the first line that `skip` left.
        skipped: How many lines came before `text`.
        header: The header, if there is one.
        first_rows: The first rows of data, without empty ones.
    """

    text: str
    skipped: int
    dialect: Dialect
    dec: str
    header: Record | None
    first_rows: list[Record]

    @property
    def start(self) -> int:
        """Where the data start in `text`."""
        return self.header.end if self.header else 0

    @property
    def unnamed_tail(self) -> int:
        """How many separators end the header and each of the first rows alike."""
        if self.header is None or not self.first_rows:
            return 0
        names = self.header.fields
        if any(len(row.fields) < len(names) for row in self.first_rows):
            return 0
        return len(list(takewhile(lambda name: not name.strip(), reversed(names))))

    def line_at(self, position: int) -> int:
        """The number of the file's line at a position in `text`."""
        return self.skipped + self.text.count("\n", 0, position) + 1


def find_layout(text: str, options: Options) -> Layout:
    """The layout of a file's whole text."""
    *skipped_lines, text = text.split("\n", options.skip)
    skipped, dialect = len(skipped_lines), options.dialect
    if skipped < options.skip:
        text = ""
    if announced := _EXCEL_SEPARATOR_LINE.match(text):
        text, dialect = text[announced.end() :], replace(dialect, sep=announced[1])
        skipped += 1
    elif dialect.sep != WHOLE_LINES:
        dialect = _fitting_dialect(text, dialect, options.dec)
    text = dialect.plain(text)
    rows = _first_rows(text, dialect)
    header = None
    if rows and (_lacks_first_name(rows) if options.header is None else options.header):
        header, *rows = rows[_title_length(rows) :]
    dec = _decimal_mark(rows, options, dialect.sep)
    return Layout(text, skipped, dialect, dec, header, rows)


def _first_rows(plain: str, dialect: Dialect) -> list[Record]:
    return list(islice((row for row in dialect.records(plain) if row.filled), _SAMPLE_ROWS))


def _usual_width(rows: list[Record]) -> int:
    return max(multimode(len(row.fields) for row in rows), default=0)


def _lacks_first_name(rows: list[Record]) -> bool:
    """R's sign of a header above row names."""
    return len(rows) > 1 and len(rows[0].fields) == max(len(row.fields) for row in rows[1:5]) - 1


class _Fit(NamedTuple):
    """How well a separator suits the first lines; the greater, the better."""

    even_rows: int
    share_of_numbers: float


def _fitting_dialect(text: str, given: Dialect, dec: str) -> Dialect:
    lines = text[:_SAMPLE_CHARACTERS].lstrip("\n").split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    sample = "\n".join(lines)
    others = [replace(given, sep=sep) for sep in _SEPARATORS if (sep or " ") in sample]
    rivals = [other for other in others if other != given and other.is_consistent()]
    if not rivals:
        return given
    own = _fit(sample, given)
    fits = {rival: _fit(sample, rival) for rival in rivals}
    better = [rival for rival in rivals if _is_better(rival.sep, fits[rival], given.sep, own, dec)]
    return max(better, key=fits.__getitem__, default=given)


def _is_better(sep: str, fit: _Fit, given_sep: str, own: _Fit, dec: str) -> bool:
    more_numbers = fit.share_of_numbers > own.share_of_numbers
    if fit.even_rows <= own.even_rows:
        # Decimal commas can split every line evenly too.
        return (
            fit.even_rows == own.even_rows > 0
            and given_sep == ","
            and sep in (";", "\t")
            and more_numbers
        )
    if sep == WHITE_SPACE:  # Any text has spaces, so they alone prove little.
        return more_numbers and fit.share_of_numbers >= 0.5 and not own.even_rows
    return sep != dec or own.share_of_numbers < 1


def _fit(sample: str, dialect: Dialect) -> _Fit:
    """Rows count as even if most have one width, and the table's first row has it too."""
    rows = _first_rows(dialect.plain(sample), dialect)
    if dialect.sep != WHITE_SPACE:
        rows = rows[_title_length(rows) :]
    width = _usual_width(rows)
    # The first may be a header that has no name for the row names.
    starts_well = bool(rows) and max(width - 1, 2) <= len(rows[0].fields) <= width
    even_rows = starts_well * (1 + sum(len(row.fields) == width for row in rows[1:]))
    cells = [cell for row in rows[1:] for cell in row.filled]
    numbers = sum(map(bool, map(is_numeral, cells)))
    return _Fit(even_rows if 2 * even_rows > len(rows) else 0, numbers / (len(cells) or 1))


def _title_length(rows: list[Record]) -> int:
    """How many rows above the header are evidently a title or notes."""
    width = min(_usual_width(rows), max((len(row.filled) for row in rows), default=0))

    def is_note(row: Record) -> bool:
        return len(row.fields) < width - 1 or row.filled == row.fields[:1]

    length = len(list(takewhile(is_note, rows)))
    if length == 0 or length == len(rows) or any(map(is_numeral, rows[length].fields)):
        return 0
    numbers_below = any(is_numeral(cell) for row in rows[length + 1 :] for cell in row.fields[1:])
    set_apart = rows[length - 1].end < rows[length].start
    # Else a lone name may be a header that leaves columns unnamed, or one above row names.
    return length if numbers_below or set_apart or len(rows[0].fields) < width - 1 else 0


def _decimal_mark(rows: list[Record], options: Options, sep: str) -> str:
    """The given mark, unless all fractions have the other one."""
    fractions = [found for row in rows for found in map(_FRACTION.fullmatch, row.fields) if found]
    marks = {fraction[1] for fraction in fractions}
    # In a comma-separated file, "1,2" may as well be a list.
    if len(marks) != 1 or options.dec in marks or sep in marks or options.dec not in ".,":
        return options.dec
    mark = marks.pop()
    if sep == "," or not all(_MAYBE_THOUSANDS.fullmatch(fraction[0]) for fraction in fractions):
        return mark
    if sep != options.dialect.sep:
        raise ValueError(
            f"the fields are separated by {sep!r}, and the {mark!r} in {fractions[0][0]!r} may "
            f"mark decimals or thousands: pass sep={sep!r}, and dec={mark!r} if it marks decimals"
        )
    return options.dec
