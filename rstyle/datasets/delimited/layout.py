"""Where the table is in a text and how it is written, judged from its first lines.

The arguments are followed wherever they fit the file. Where they would give one column of text or
a title for a header, and the file shows plainly what was meant, that is read instead.
"""

import re
from itertools import islice, takewhile
from statistics import multimode
from typing import NamedTuple

from rstyle.datasets.delimited.dialect import WHITE_SPACE, WHOLE_LINES, Dialect, Record
from rstyle.datasets.delimited.options import Options
from rstyle.formatting.numerals import numeral_pattern
from rstyle.runtime.warnings import differs_from_r

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 25, 1 << 20
_SEPARATORS = (",", ";", "\t", "|", WHITE_SPACE)
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*(?=\n)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*(\n.*)```\s*", re.DOTALL)
_FRACTION = re.compile(r" *[-+]?\d*([.,])\d+(?:[eE][-+]?\d+)? *")
_MAYBE_THOUSANDS = re.compile(r" *[-+]?[1-9]\d{0,2}[.,]\d{3} *")
is_numeral = numeral_pattern(".,").fullmatch


class Layout(NamedTuple):
    """A table in plain text, whose data begin at `start`. Lines that `skip` passed are empty."""

    text: str
    dialect: Dialect
    dec: str
    header: Record | None
    start: int
    first_rows: list[Record]

    def line_at(self, position: int) -> int:
        """The number of the file's line at a position in `text`."""
        return self.text.count("\n", 0, position) + 1


def differs(reading: str, remedy: str) -> None:
    """Warn of a reading that is not R's."""
    differs_from_r(f"{reading}, unlike in R: {remedy}")


def find_layout(text: str, options: Options) -> Layout:
    """The layout of a file's whole text."""
    start = min(options.skip, text.count("\n") + 1) if options.skip else 0
    text, dialect = "".join(text.split("\n", start)[start:]), options.dialect
    if fenced := _CODE_FENCE.fullmatch(text):
        differs("the lines of ``` around the table are passed over", "remove them")
        text = fenced[1]
    if announced := _EXCEL_SEPARATOR_LINE.match(text):
        differs(f"the line {announced[0]!r} gives the separator", "pass skip=1 and sep= to say so")
        text, dialect = text[announced.end() :], dialect._replace(sep=announced[1])
    elif dialect.sep != WHOLE_LINES and (sep := _fitting_sep(text, options)) != dialect.sep:
        differs(
            f"fields are split at {sep or ' '!r}", f"pass sep={sep!r}, or '\\n' for whole lines"
        )
        dialect = dialect._replace(sep=sep)
    text = "\n" * start + dialect.plain(text)
    rows, header = _first_rows(text, dialect), None
    # R's sign of a header above row names.
    lacks_a_name = len(rows) > 1 and len(rows[0].fields) + 1 == max(
        len(r.fields) for r in rows[1:5]
    )
    if rows and (lacks_a_name if options.header is None else options.header):
        title = title_length(rows)
        header, *rows = rows[title:]
        start = header.end
        if title:
            lines = text.count("\n", 0, header.start)
            differs("the title above the header is passed over", f"pass skip={lines} to say so")
    return Layout(text, dialect, _decimal_mark(rows, options, dialect.sep), header, start, rows)


def _first_rows(plain: str, dialect: Dialect) -> list[Record]:
    return list(islice((row for row in dialect.records(plain) if row.filled), _SAMPLE_ROWS))


def _usual_width(rows: list[Record]) -> int:
    return max(multimode(len(row.fields) for row in rows), default=0)


def _fitting_sep(text: str, options: Options) -> str:
    """The given separator, unless another splits the first lines more evenly."""
    lines = text[:_SAMPLE_CHARACTERS].lstrip("\n").split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    sample, given = "\n".join(lines), options.dialect
    rivals = [given._replace(sep=s) for s in _SEPARATORS if s != given.sep and (s or " ") in sample]
    fits = {rival.sep: _fit(sample, rival) for rival in rivals if rival.is_consistent()}
    own_rows, own_numbers = _fit(sample, given) if fits else (0, 0.0)

    def is_better(sep: str) -> bool:
        rows, numbers = fits[sep]
        if rows == own_rows > 0:  # Decimal commas can split every line evenly too.
            return given.sep == "," and sep in (";", "\t") and numbers > own_numbers
        if sep == WHITE_SPACE:  # Any text has spaces, so they alone prove little.
            return rows > own_rows == 0 and numbers > own_numbers and numbers >= 0.5
        return rows > own_rows and (sep != options.dec or own_numbers < 1)

    return max(filter(is_better, fits), key=fits.__getitem__, default=given.sep)


def _fit(sample: str, dialect: Dialect) -> tuple[int, float]:
    """How many rows have one width, if most do, and the share of cells that are numbers."""
    rows = _first_rows(dialect.plain(sample), dialect)
    rows = rows if dialect.sep == WHITE_SPACE else rows[title_length(rows) :]
    width = _usual_width(rows)
    # The first may be a header that has no name for the row names.
    starts_well = bool(rows) and max(width - 1, 2) <= len(rows[0].fields) <= width
    even_rows = starts_well * (1 + sum(len(row.fields) == width for row in rows[1:]))
    numerals = [bool(is_numeral(cell)) for row in rows[1:] for cell in row.filled]
    return even_rows if 2 * even_rows > len(rows) else 0, sum(numerals) / (len(numerals) or 1)


def title_length(rows: list[Record]) -> int:
    """How many rows above the header are evidently a title or notes."""
    width = min(_usual_width(rows), max((len(row.filled) for row in rows), default=0))
    notes = takewhile(lambda row: len(row.fields) < width - 1 or row.filled == row.fields[:1], rows)
    length = len(list(notes))
    if length in (0, len(rows)) or any(map(is_numeral, rows[length].fields)):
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
    if len(marks) != 1 or marks & {options.dec, sep} or options.dec not in ".," or sep == "\n":
        return options.dec
    mark = marks.pop()
    if sep == "," or not all(_MAYBE_THOUSANDS.fullmatch(fraction[0]) for fraction in fractions):
        differs(f"{fractions[0][0]!r} is read as a number", f"pass dec={mark!r} to say so")
        return mark
    if sep != options.dialect.sep:
        raise ValueError(
            f"the fields are separated by {sep!r}, and the {mark!r} in {fractions[0][0]!r} may "
            f"mark decimals or thousands: pass sep={sep!r}, and dec={mark!r} if it marks decimals"
        )
    return options.dec
