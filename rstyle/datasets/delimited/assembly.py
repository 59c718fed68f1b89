"""Puts a table's header and cells together as R's data frame."""

import re
from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.identifiers import valid_names
from rstyle.datasets.delimited.advice import advise
from rstyle.datasets.delimited.body import Words, checked_width, read_body
from rstyle.datasets.delimited.conversion import CLASSES, declared, guessed
from rstyle.datasets.delimited.dialect import WHITE_SPACE, WHOLE_LINES
from rstyle.datasets.delimited.layout import Layout, differs, find_layout
from rstyle.datasets.delimited.options import Options
from rstyle.runtime.arguments import did_you_mean, match_arg, shown
from rstyle.runtime.warnings import deferred, warn
from rstyle.values.cells import label_of
from rstyle.values.columns import as_column
from rstyle.values.convert import frame_of, names_of
from rstyle.values.labels import index_of, numbered_index, numbered_labels

_CLASS_SYNONYMS = {"double": "numeric", "real": "numeric"}


def read_frame(text: str, options: Options) -> pd.DataFrame:
    """The frame in a whole text. Stripping is slow, so only a padded one is read again with it."""
    with deferred() as warnings:
        frame, padded = _frame(text, options)
        if padded and options.strips_padding and options.dialect.sep != WHOLE_LINES:
            warnings.clear()
            stripping = options._replace(dialect=options.dialect._replace(strip_white=True))
            frame, in_quotes = _frame(text, stripping)
            if stripped := padded - in_quotes:
                remedy = "pass strip_white=True to say so, or False to keep them"
                differs(
                    f"the spaces around values such as {shown(min(stripped))} are dropped", remedy
                )
    for warning in warnings:
        warn(*warning)
    return frame


def _frame(text: str, options: Options) -> tuple[pd.DataFrame, set[str]]:
    """The frame, and the values that have spaces around them."""
    layout = find_layout(text, options)
    options = options._replace(dec=layout.dec)
    names, has_row_names = _column_names(layout, options)
    classes = _column_classes(names, options.classes) | ({0: "character"} if has_row_names else {})
    width = max([len(names), *(len(row.fields) for row in layout.first_rows)])
    body = read_body(layout, options, width, set(classes))
    names = _kept_names(names, body, layout, options, max(classes, default=0) + 1)
    stays_text = _chosen(options.as_is, names)
    columns, texts = [], {}
    for at, (name, cells) in enumerate(zip(names, body, strict=False)):
        if classes.get(at) == "NULL":
            continue
        if at in classes:
            values = declared(cells, name, classes[at], options)
        elif (values := guessed(cells, name, options)) is None:
            values = declared(cells, name, "character" if at in stays_text else "factor", options)
            texts[name] = cells
        columns.append((name, values))
    count = len(body[0].codes if isinstance(body[0], Words) else body[0].values)
    rows = _take_row_names(columns, count, options.row_names, has_row_names)
    advise(layout, options, texts, len(names), has_row_names)
    words = [word for cells in body if isinstance(cells, Words) for word in cells.distinct]
    _warn_of_inner_quotes(words, layout)
    frame = frame_of([values for _, values in columns], [name for name, _ in columns], rows)
    return frame, {word for word in words if word != word.strip(" \t")}


def _column_names(layout: Layout, options: Options) -> tuple[list[str], bool]:
    """The names, and whether the first column holds row names, which the header leaves unnamed."""
    header, rows, names = layout.header, layout.first_rows, options.col_names
    if names is None and header is not None:
        bare = layout.dialect._replace(
            strip_white=True, comment="", quotes=options.dialect.quotes[:1]
        )
        names = next(bare.records(bare.plain(layout.text[header.start : header.end]))).fields
    elif names is None and not rows:
        raise ValueError(f"the input has no lines{' after skip' if options.skip else ''} to read")
    elif names is None:
        names = list(numbered_labels(max(len(row.fields) for row in rows[:5]), "V"))
    elif header is not None and len(names) != len(header.fields):
        warn(f"col_names has {len(names)} names, and the header {len(header.fields)}")
    # R goes by the first lines alone, so that a stray separator shifts every column.
    ends = [row.fields[-1].strip() for row in rows if len(row.fields) == len(names) + 1]
    has_row_names = header is not None and 2 * len(ends) > len(rows) and any(ends)
    names = valid_names(names, unique=True) if options.check_names else names
    return ["row.names"] * has_row_names + list(names), has_row_names


def _kept_names(
    names: list[str], body: list[Any], layout: Layout, options: Options, fewest: int
) -> list[str]:
    """`names` for all columns but those that only come of separators at the ends of lines."""
    used = len(body)
    while used > fewest and not isinstance(body[used - 1], Words) and body[used - 1].missing.all():
        used -= 1
    if layout.header is None and options.col_names is None:
        if len(body) > len(names):
            differs("rows longer than the first five add columns", "pass col_names= to say so")
        return list(numbered_labels(len(body), "V"))
    if used > len(names):
        checked_width(layout, most=len(names))
    if layout.header and options.col_names is None and layout.first_rows:
        given = layout.header.fields
        if all(len(row.fields) >= len(given) for row in layout.first_rows):
            named = max(at for at, name in enumerate(given, 1) if name.strip())
            names = names[: max(used, named + len(names) - len(given))]
    if len(body) > len(names):
        reading = f"the {layout.dialect.delimiter!r} at the end of lines adds no column"
        differs(reading, "to keep an empty column, name it in the header or in colClasses")
    return names


def _warn_of_inner_quotes(words: list[str], layout: Layout) -> None:
    """R takes a quote anywhere in a field for the start of a quoted part."""
    sep, quotes = re.escape(layout.dialect.sep), re.escape(layout.dialect.quotes)
    if quotes and sep != WHITE_SPACE and re.search(f"[{quotes}]", "".join(words)):
        quoted = "(?<![^{0}\n{1}]){1}[^{1}]*+{1}".format(sep, re.escape(layout.dialect.quotes[0]))
        if found := re.match(f"(?:[^{quotes}]++|{quoted})*+.", layout.text):
            reading = f"the quote inside a field on line {layout.line_at(found.end())} is kept"
            differs(reading, "pass quote='' to say so")


def _column_classes(names: list[str], given: Any) -> dict[int, str]:
    """The classes that `colClasses` declares, by the position of the column."""
    if given is None:
        return {}
    keys = list(given) if isinstance(given, Mapping) else names_of(given)
    classes = as_column(list(given.values()) if isinstance(given, Mapping) else given).texts()
    pairs = zip(
        _positions(keys, names, "colClasses") if keys else range(len(names)), cycle(classes)
    )
    return {
        at: match_arg(name, CLASSES, "colClasses", _CLASS_SYNONYMS)
        for at, name in pairs
        if at is not None and name is not None
    }


def _chosen(as_is: Any, names: list[str]) -> set[int | None]:
    """The columns that `as_is` names, numbers or has True for."""
    choice = as_column(as_is, "as_is")
    if choice.kind == "logical":
        return {at for at, flag in enumerate(islice(cycle(choice.values), len(names))) if flag}
    return set(_positions(choice.values.tolist(), names, "as_is"))


def _positions(keys: Any, names: list[str], argument: str) -> list[int | None]:
    """Where the columns are that an argument names or numbers. R only warns of absent ones."""
    known: dict[Any, int] = {name: at for at, name in reversed(list(enumerate(names)))}
    known |= {at + 1: at for at in range(len(names))}
    for key in (key for key in keys if key not in known):
        warn(f"{argument} has {label_of(key)!r}, which is no column{did_you_mean(str(key), names)}")
    return [known.get(key) for key in keys]


def _take_row_names(
    columns: list[tuple[str, Any]], count: int, choice: Any, has_row_names: bool
) -> pd.Index:
    """The row names. A column that gives them is removed from `columns`."""
    if choice is None or (choice is ... and not has_row_names):
        return numbered_index(count)
    labels = as_column(1 if choice is ... else choice, "row_names")
    if len(labels) == 1:
        with deferred() as faults:
            [at] = _positions(labels.values.tolist(), [name for name, _ in columns], "row_names")
        if at is None:
            raise ValueError(faults[0][0])
        labels = as_column(columns.pop(at)[1])
    if len(labels) != count:
        raise ValueError(f"row_names has {len(labels)} names for {count} rows")
    advice = "pass row_names=None to number the rows"
    if labels.missing().any():
        raise ValueError(f"row {np.argmax(labels.missing()) + 1} has no row name: {advice}")
    is_numbered = labels.kind == "integer"
    rows = (
        pd.Index(labels.compact().values) if is_numbered else index_of(tuple(labels.texts()), count)
    )
    if rows.has_duplicates:
        cause = "the header is one name short, so the first column gives the row names, and "
        fault = f"the row name {shown(rows[rows.duplicated()][0])} repeats"
        raise ValueError(f"{cause if choice is ... else ''}{fault}: {advice}")
    return rows
