"""Warnings about a table that was read as R reads it, but probably not as its author meant.

Lessons rely on R's results here (a column with "?" in it is text until `na_strings` says
otherwise), so the values are left alone, and the warning names the argument that changes them.
"""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from rstyle.datasets.delimited.body import Words
from rstyle.datasets.delimited.dialect import WHITE_SPACE, WHOLE_LINES
from rstyle.datasets.delimited.layout import Layout, is_numeral
from rstyle.datasets.delimited.options import Options
from rstyle.runtime.warnings import warn

_MOST_NOTES, _FEW = 5, 10
_MOST_WORDS = 2000  # Of a column's distinct values, the first that are looked at.
_MISSING_MARK = re.compile(r"\s*(?:\W*|n[./]?a\.?|nan|null|none|missing|#.+)\s*", re.IGNORECASE)
_DRESSED_NUMBER = re.compile(
    r"[-+(\u2212\u2013$€£\s]*(?:\d{1,3}(?:[,.'\s]\d{3})+|\d+)(?:[.,]\d+)?[-)%€\s]*"
)
_TOTAL = re.compile(r"\s*(?:grand )?totals?:?\s*", re.IGNORECASE)


def advise(
    layout: Layout, options: Options, texts: dict[str, Words], width: int, has_row_names: bool
) -> None:
    """Give one warning for all that is doubtful. `texts` are the columns found to be text."""
    header_line = layout.line_at(layout.start) - 1 if layout.header else None
    shape_notes = _shape_notes(layout, options, width, has_row_names)
    warn_of([*shape_notes, *column_notes(texts, options, header_line)])


def column_notes(texts: dict[str, Words], options: Options, header_line: int | None) -> list[str]:
    """What is doubtful in columns of text, below the header that ends on that line, if any."""
    notes = ((name, _column_note(words, options, header_line)) for name, words in texts.items())
    return [f"column {name!r} {note}" for name, note in notes if note]


def warn_of(notes: list[str]) -> None:
    """Give one warning for any notes."""
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more columns are doubtful"]
    if notes:
        warn("\n".join(notes))


def _shape_notes(layout: Layout, options: Options, width: int, row_names: bool) -> Iterator[str]:
    header, rows = layout.header, layout.first_rows
    if width == 1 and rows and layout.dialect.sep != WHOLE_LINES:
        lines = [row.fields[0] for row in [*filter(None, [header]), *rows]]
        seps = [sep for sep in ";\t|," if 2 * sum(sep in line for line in lines[1:]) >= len(lines)]
        lengths = {len(line.split()) for line in lines}
        if (seps and not is_numeral(lines[-1])) or (len(lengths) == 1 and lengths != {1}):
            sep = seps[0] if seps else WHITE_SPACE
            yield f"there is only one column: for several, pass sep={sep!r}, and quote= or skip="
    if header is None or options.col_names is not None or not rows:
        return
    if_title = f"if it is a title, pass skip={layout.line_at(header.start)}"
    if options.classes is None and not all(map(str.strip, header.fields[1:width])):
        yield f"the header leaves columns unnamed: {if_title}; else pass col_names= or colClasses="
    # R's own files with row names have quotes, or white space between the fields.
    like_rs = layout.text[header.start] == '"' or layout.dialect.sep == WHITE_SPACE
    if row_names and width == 2 and not like_rs and options.row_names is ...:
        yield (
            f"the header has one name for two fields, so the first holds row names: pass "
            f"row_names=1 to say so; {if_title}; if commas mark decimals, use read_csv2"
        )


def _column_note(words: Words, options: Options, header_line: int | None) -> str | None:
    counts, last = np.bincount(words.codes), words.codes[-1]
    if options.nrows is None and counts[last] == 1 and _TOTAL.fullmatch(words.distinct[last]):
        return f"ends in {words.distinct[last]!r}: if that is no data, pass nrows={sum(counts) - 1}"
    known = {
        w: at for at, w in enumerate(words.distinct[:_MOST_WORDS]) if not options.is_missing(w)
    }
    other_mark = "," if options.dec == "." else "."
    others = [word for word in known if other_mark in word or not is_numeral(word)]
    if not others:
        return None
    cause = f"is text because of {', '.join(map(repr, others[:3]))}"
    if all(map(is_numeral, others)):
        return (
            f"{cause}: pass dec={other_mark!r} if that marks decimals, or remove thousands' marks"
        )
    if all(map(_DRESSED_NUMBER.fullmatch, others)):
        return f"{cause}: write them as plain numbers"
    if len(others) == len(known) or len(others) > _FEW:
        return _label_note(others)
    strays = np.flatnonzero(np.isin(words.codes, [known[word] for word in others])).tolist()
    numerals, cells = len(known) - len(others), counts[list(known.values())].sum() - len(strays)
    fix = f"pass na_strings={[*options.na_strings, *others]!r} to read that as missing"
    if all(map(_MISSING_MARK.fullmatch, others)):
        return f"{cause} among its numbers: {fix}"
    if strays == [0] and header_line is None:
        return f"{cause}: pass header=True if the first row holds the names"
    if strays == [0]:
        return f"{cause}: if the header has two rows, pass skip={header_line}"
    if (numerals <= _FEW and 2 * numerals < cells) or len(strays) > cells:
        return None  # Categories, such as 2, 4 and 5more.
    footer = f", or nrows={strays[0]} to omit the last row" * (strays == [len(words.codes) - 1])
    return f"{cause} among its numbers: {fix}{footer}"


def _label_note(labels: list[str]) -> str | None:
    """For labels that a reader would take for one, and a model for two."""
    seen: dict[str, str] = {}
    for label in labels if len(labels) <= _FEW**2 else ():
        key = unicodedata.normalize("NFKC", label).strip().removesuffix(".")
        twin = seen.setdefault(key.casefold() if len(key) > 1 else key, label)
        if twin != label:
            return f"has both {twin!r} and {label!r}, which count as different values: unify them"
    return None
