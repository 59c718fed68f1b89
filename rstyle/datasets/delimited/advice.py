"""Warnings about a table that was read as R reads it, but probably not as its author meant.

Lessons rely on R's results here (a column with "?" in it is text until `na_strings` says
otherwise), so the values are left alone, and the warning names the argument that changes them.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping

import numpy as np

from rstyle.datasets.delimited.body import Body, Words
from rstyle.datasets.delimited.dialect import WHOLE_LINES
from rstyle.datasets.delimited.layout import Layout
from rstyle.datasets.delimited.options import Options
from rstyle.formatting.numerals import numeral_pattern
from rstyle.runtime.warnings import warn

_MOST_NOTES = 5
_MOST_WORDS = 2000  # Of a column's distinct values, the first that are looked at.
_FEW = 10
_MISSING_MARK = re.compile(r"\W*|n[./]?a\.?|nan|null|none|missing|#.+", re.IGNORECASE)
_DRESSED_NUMBER = re.compile(
    r"[-+(\u2212\u2013$€£\s]*(?:\d{1,3}(?:[,.'\s]\d{3})+|\d+)(?:[.,]\d+)?[-)%€\s]*"
)


def advise(layout: Layout, options: Options, body: Body, text_columns: Mapping[str, Words]) -> None:
    """Give one warning for all that is doubtful. `text_columns` are those not declared as text."""
    notes = list(_header_notes(layout, options, body))
    for name, words in text_columns.items():
        note = _column_note(words, layout, options)
        if note is None and len(body.columns) == 1:
            note = _unsplit_note(words, layout)
        if note is not None:
            notes.append(f"column {name!r} {note}")
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more columns are doubtful"]
    if notes:
        warn("\n".join(notes))


def may_be_heading(word: str) -> bool:
    """Whether a cell is neither a number with something around it nor a mark for a missing one."""
    return not (_MISSING_MARK.fullmatch(word.strip()) or re.search(r"(?<![\w.])\d", word))


def _header_notes(layout: Layout, options: Options, body: Body) -> Iterator[str]:
    if layout.header is None or options.col_names is not None or not body.rows:
        return
    unnamed = [at for at, name in enumerate(layout.header.fields) if at and not name.strip()]
    if not all(body.blank_columns[at] for at in unnamed):
        yield "the header leaves columns unnamed: name them with col_names="
    elif len(body.columns) - 1 in unnamed and not layout.unnamed_tail and options.classes is None:
        yield (
            f"the header ends in {layout.dialect.delimiter!r}, which adds an empty column, as in "
            "R: to omit it, give it the class 'NULL' in colClasses"
        )


def _column_note(words: Words, layout: Layout, options: Options) -> str | None:
    counts = dict(
        zip(words.distinct[:_MOST_WORDS], np.bincount(words.codes).tolist(), strict=False)
    )
    counts = {w: count for w, count in counts.items() if w.strip() and w not in options.na_strings}
    is_numeral = numeral_pattern(layout.dec).fullmatch
    numerals = {word: count for word, count in counts.items() if is_numeral(word)}
    others = [word for word in counts if word not in numerals]
    if not others:
        return None
    if note := _spelling_note(others, layout):
        return note
    if numerals and len(others) <= _FEW:
        return _stray_note(words, numerals, others, layout, options)
    return _label_note(others)


def _spelling_note(others: list[str], layout: Layout) -> str | None:
    """For a column in which all that is not a number is written in one odd way."""
    example = others[0]
    other_mark = "," if layout.dec == "." else "."
    if all(map(numeral_pattern(other_mark).fullmatch, others)):
        return (
            f"is text because of values like {example!r}: pass dec={other_mark!r} if that marks "
            "decimals; a mark for thousands must be removed"
        )
    if all(map(_DRESSED_NUMBER.fullmatch, others)) and not example.strip().endswith("+"):
        return f"is text because of values like {example!r}: write them as plain numbers"
    return None


def _stray_note(
    words: Words, numerals: Mapping[str, int], others: list[str], layout: Layout, options: Options
) -> str | None:
    """For a column of numbers with a few other values."""
    cause = f"is text because of {', '.join(map(repr, others[:3]))} among its numbers"
    stray_rows = np.flatnonzero(np.isin(words.codes, [words.distinct.index(w) for w in others]))
    is_marker = all(_MISSING_MARK.fullmatch(word.strip()) for word in others)
    if layout.header is None and stray_rows.tolist() == [0] and may_be_heading(others[0]):
        return f"{cause}: pass header=True if the first row holds the names"
    are_categories = len(numerals) <= _FEW and 2 * len(numerals) < sum(numerals.values())
    if is_marker or (not are_categories and len(stray_rows) <= sum(numerals.values())):
        fix = f"pass na_strings={[*options.na_strings, *others]!r} to read that as missing"
        last = len(words.codes) - 1
        footer = f", or nrows={last} to omit the last row" if stray_rows.tolist() == [last] else ""
        return f"{cause}: {fix}{footer}"
    return None


def _label_note(labels: list[str]) -> str | None:
    """For labels that a reader would take for one, and a model for two."""
    if len(labels) > _FEW**2:
        return None
    seen: dict[str, str] = {}
    for label in labels:
        key = unicodedata.normalize("NFKC", label).strip().removesuffix(".")
        twin = seen.setdefault(key.casefold() if len(key) > 1 else key, label)
        if twin != label:
            return f"has both {twin!r} and {label!r}, which count as different values: unify them"
    return None


def _unsplit_note(words: Words, layout: Layout) -> str | None:
    """For a lone column of text in which every line has the same separator."""
    lines = [line for line in words.distinct[:_MOST_WORDS] if line.strip()]
    if layout.dialect.sep == WHOLE_LINES or not lines:
        return None
    fix = "if it is several, pass sep={!r}, and skip= or quote= if need be"
    for sep in ";\t|,":
        if 2 * sum(sep in line for line in lines) > len(lines):
            return f"is the only one, and has {sep!r} in its values: {fix.format(sep)}"
    lengths = {
        len(line.split()) for line in lines + (layout.header.fields if layout.header else [])
    }
    if len(lengths) == 1 and lengths != {1}:
        return f"is the only one, and has as many words in each line: {fix.format('')}"
    return None
