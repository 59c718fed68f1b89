"""Errors for a table whose shape has two readings, where the wrong one would spoil every column."""

import re

import numpy as np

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


def refuse_doubtful_shape(layout: Layout, options: Options, body: Body) -> None:
    """Raise if the header may be a title, the lines may be unsplit, or the last row is a total."""
    if layout.header is None or not layout.first_rows or not body.rows:
        return
    if options.col_names is None:
        _refuse_title(layout.header, layout, options, body)
    if len(body.columns) == 1 and layout.dialect.sep != WHOLE_LINES:
        _refuse_unsplit([layout.header, *layout.first_rows])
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
