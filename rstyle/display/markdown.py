"""A table as Markdown, which is how documents show a data frame."""

from typing import Any

import numpy as np

from rstyle.base.elementwise import rround
from rstyle.base.frames import as_data_frame
from rstyle.base.kinds import is_numeric
from rstyle.base.naming import colnames, rownames
from rstyle.declarations import declare
from rstyle.display.strings import rformat
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formatting.text import Justify, pad_all, widest
from rstyle.runtime.arguments import match_arg
from rstyle.values.convert import numbers_of, text_cells
from rstyle.values.labels import labels_of, numbered_labels
from rstyle.values.recycling import recycled

_NARROWEST = 3
_SIDES: dict[str, Justify] = {"l": "left", "c": "centre", "r": "right"}


class _Markdown(Printable):
    r_classes = ("knitr_kable",)

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text

    _repr_markdown_ = __str__  # A notebook draws it as a table.


@declare("knitr", ignores=("booktabs", "escape", "longtable", "linesep", "label", "table.attr"))
def kable(
    x: Any,
    format: str = "pipe",
    digits: object = None,
    row_names: bool | None = None,
    col_names: object = None,
    align: object = None,
    caption: str | None = None,
) -> Printable:
    """A data frame, a matrix or a table in Markdown, with numbers to the right.

    Args:
        x: The table.
        format: Only "pipe", which is also called "markdown".
        digits: The decimals to round each column to; by default, the `digits` option.
        row_names: Whether to show them; by default, unless they only count the rows.
        col_names: Other headings.
        align: For each column "l", "c" or "r", or one string of these letters.
        caption: A title.

    Examples:
        >>> kable(data_frame(model="tree", error=0.2345), digits=2)
        |model | error|
        |:-----|-----:|
        |tree  |  0.23|
    """
    match_arg(format, ["pipe", "markdown"], "format")
    if getattr(x, "ndim", 1) != 2:
        x = as_data_frame(x) if hasattr(x, "headings") and x.headings else _one_column(x)
    count, width = x.shape
    labels, headings = (
        labels_of(rownames(x)),
        labels_of(colnames(x) if col_names is None else col_names, width),
    )
    decimals = recycled(numbers_of(settings.digits if digits is None else digits), width, "digits")
    letters = "".join(text_cells(align, "align").values) if align is not None else ""
    sides = [_SIDES[match_arg(letter, list(_SIDES), "align")] for letter in letters]
    part = x.rloc(drop=True)  # Or a tibble would give frames.
    columns = [
        _column(heading, part[:, at + 1], decimals[at], sides[at % len(sides)] if sides else None)
        for at, heading in enumerate(headings or [""] * width)
    ]
    if labels and (labels != numbered_labels(count) if row_names is None else row_names):
        columns.insert(0, _column("", np.array(labels, dtype=object), 0))
    rows = [f"|{'|'.join(cells)}|" for cells in zip(*columns, strict=True)]
    return _Markdown("\n".join(["", "", *([f"Table: {caption}", ""] if caption else []), *rows]))


def _one_column(x: Any) -> Any:
    frame = as_data_frame(x)
    return frame.set_axis(["x"], axis=1) if frame.shape[1] == 1 else frame


def _column(heading: str, values: Any, decimals: float, side: Justify | None = None) -> list[str]:
    """The heading, the rule under it, and the cells."""
    side = side or ("right" if is_numeric(values) else "left")
    shown = rformat(rround(values, decimals), trim=True) if is_numeric(values) else values
    texts = ["NA" if text is None else text for text in text_cells(shown).values]
    cells = [text.replace("|", "&#124;") for text in [heading, *map(str.strip, texts)]]
    width = max(_NARROWEST, widest(cells) + 1 + (side == "centre"))
    first, *rest = pad_all(cells, width, side)
    start, end = ("-" if side == other else ":" for other in ("right", "left"))
    return [first, f"{start}{'-' * (width - 2)}{end}", *rest]
