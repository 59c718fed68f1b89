"""Errors for a table whose shape has two readings, where the wrong one would spoil every column."""

import re
from collections.abc import Iterable

import numpy as np

from rstyle.datasets.delimited.advice import may_be_heading
from rstyle.datasets.delimited.body import Body, Words
from rstyle.datasets.delimited.dialect import WHITE_SPACE, WHOLE_LINES, Record
from rstyle.datasets.delimited.layout import Layout, is_numeral
from rstyle.datasets.delimited.options import Options

_TOTAL = re.compile(r"(?:grand )?totals?:?|```", re.IGNORECASE)


def refuse_long_rows(layout: Layout, body: Body, width: int) -> None:
    """Fields beyond the last column may only be blank. R would wrap them into rows of their own."""
    if all(body.blank_columns[width:]):
        return
    records = layout.dialect.records(layout.text, layout.start)
    row = next(row for row in records if "".join(row.fields[width:]).strip())
    line = layout.line_at(row.start)
    raise ValueError(
        f"line {line} has {len(row.fields)} fields, but there are names for {width}. If a title is "
        f"above the header, pass skip= its number of lines; if a value contains the separator "
        f"{layout.dialect.delimiter!r}, put it in quotes; if the separator is another, pass sep="
    )


def refuse_doubtful_shape(
    layout: Layout, options: Options, body: Body, text_columns: Iterable[Words]
) -> None:
    """Raise for a possible title, second header or row of totals, and for unsplit lines."""
    if layout.header is None or not layout.first_rows or not body.rows:
        return
    if options.col_names is None:
        _refuse_title(layout.header, layout, options, body)
    if len(body.columns) == 1 and layout.dialect.sep != WHOLE_LINES:
        _refuse_unsplit([layout.header, *layout.first_rows])
    for words in text_columns:
        _refuse_second_header(words, layout, options)
    if options.nrows is None:
        _refuse_total(body)


def _refuse_title(header: Record, layout: Layout, options: Options, body: Body) -> None:
    names = header.fields
    if_title = f"if that line is a title, pass skip={layout.line_at(header.start)}"
    unnamed = sum(
        not (name.strip() or is_blank)
        for name, is_blank in zip(names[1:], body.blank_columns[1:], strict=False)
    )
    if 2 * unnamed >= len(names) and not all(map(is_numeral, layout.first_rows[0].filled)):
        raise ValueError(
            f"the header leaves {unnamed} of {len(names)} columns unnamed: {if_title}; else name "
            "them with col_names="
        )
    # R's own files with row names have quotes, or white space between the fields.
    like_rs = layout.text[header.start] == '"' or layout.dialect.sep == WHITE_SPACE
    has_second_field = not all(body.blank_columns[1:])
    if len(names) == 1 and has_second_field and not like_rs and options.row_names is ...:
        raise ValueError(
            f"the header has one name for two fields: {if_title}; if commas mark decimals, use "
            "read_csv2; if the first field holds row names, pass row_names=1"
        )


def _refuse_second_header(words: Words, layout: Layout, options: Options) -> None:
    first = words.distinct[words.codes[0]]
    if not may_be_heading(first) or np.count_nonzero(words.codes == words.codes[0]) > 1:
        return
    not_values = {first, "", *options.na_strings}
    below = [word for word in words.distinct if word not in not_values]
    if len(below) > 1 and first not in options.na_strings and all(map(is_numeral, below)):
        raise ValueError(
            f"{first!r} is above a column of numbers: if the header has two rows, pass "
            f"skip={layout.line_at(layout.start) - 1}, and col_names= if the second gives units; "
            "if it is a missing value, pass na_strings=; if it is data, colClasses="
        )


def _refuse_unsplit(rows: list[Record]) -> None:
    for sep in ";\t|,":
        if all(sep in row.fields[0] for row in rows):
            raise ValueError(
                f"every line is one field with {sep!r} in it: pass sep={sep!r}, and quote='' if "
                "whole lines are in quotes; to keep the lines as they are, pass sep='\\n'"
            )


def _refuse_total(body: Body) -> None:
    first = body.columns[0]
    if not isinstance(first, Words) or body.rows < 3:
        return
    label = first.distinct[first.codes[-1]]
    if _TOTAL.fullmatch(label.strip()) and np.count_nonzero(first.codes == first.codes[-1]) == 1:
        raise ValueError(
            f"the last row, {label!r}, may not be data: pass nrows={body.rows - 1} to omit it, or "
            f"nrows={body.rows} to keep it"
        )
