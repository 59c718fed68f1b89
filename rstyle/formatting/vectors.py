"""The layout of vectors and factors. No text ends in a newline."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from rstyle.formatting.cells import (
    DEFAULT_STYLE,
    UNQUOTED,
    Array,
    Labels,
    Style,
    format_cells,
    label_texts,
    type_name,
)
from rstyle.formatting.settings import settings
from rstyle.formatting.text import display_width, pad_all, widest


def vector_text(values: Array, names: Labels | None = None, style: Style = DEFAULT_STYLE) -> str:
    """Lay out a vector: under its names if it has any, otherwise after `[1]`."""
    if values.size == 0:
        return f"{'' if names is None else 'named '}{type_name(values)}(0)"
    shown = entries_to_show(values.size)
    if names is None:
        lines = _numbered_lines(format_cells(values[:shown], style))
    else:
        cells = format_cells(values[:shown], replace(style, right=True))
        lines = _named_lines(cells, label_texts(names[:shown]))
    if shown < values.size:
        lines.append(omission_note(f"{values.size - shown} entries"))
    return "\n".join(lines)


def factor_text(
    codes: Array,
    levels: Labels,
    ordered: bool = False,
    names: Labels | None = None,
    attributes: Sequence[str] = (),
) -> str:
    """Lay out a factor, from codes that count from 0 and are -1 where missing.

    The texts of any `attributes` go between the values and the levels.
    """
    if codes.size == 0:
        body, attributes = "ordered()" if ordered else "factor()", ()
    else:
        body = vector_text(np.array([*levels, None], dtype=object)[codes], names, UNQUOTED)
    return "\n".join(
        [body, *attributes, _levels_line(label_texts(levels), " < " if ordered else " ")]
    )


def entries_to_show(length: int) -> int:
    """Count the entries that the `max_print` option lets through. R never omits just one."""
    return length if length <= settings.max_print + 1 else settings.max_print


def omission_note(what: str) -> str:
    """Say what the `max_print` option has cut off."""
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"


def _numbered_lines(cells: list[str]) -> list[str]:
    label_width = len(f"[{len(cells)}]")
    per_line = max(1, (settings.width - label_width) // (display_width(cells[0]) + 1))
    return [
        f"[{start + 1}]".rjust(label_width) + " " + " ".join(cells[start : start + per_line])
        for start in range(0, len(cells), per_line)
    ]


def _named_lines(cells: list[str], names: list[str]) -> list[str]:
    width = max(display_width(cells[0]), widest(names))
    per_line = max(1, settings.width // (width + 1))
    rows = pad_all(names, width, "right"), pad_all(cells, width, "right")
    return [
        " ".join(row[start : start + per_line]) + " "
        for start in range(0, len(cells), per_line)
        for row in rows
    ]


def _levels_line(levels: Sequence[str], separator: str) -> str:
    """List the levels, or as many as fit on a line and then the last."""
    room = settings.width - len("Levels: ... ") - 3
    ends = list(accumulate(display_width(level) + len(separator) for level in levels))
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    fitting = max(1, sum(end <= room for end in ends))
    shown = [*levels[: max(1, fitting - 1)], "...", *(levels[-1:] if fitting > 1 else [])]
    return f"{len(levels)} Levels: " + separator.join(shown)
