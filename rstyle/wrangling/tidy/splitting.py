"""One column of text into several, and back."""

from typing import Any

import pandas as pd

from rstyle.base.dialects import compiled
from rstyle.base.text import paste
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells
from rstyle.values.convert import column_array, column_value, text_cells
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.selecting import one_selected, selected, selecting


def pieces_of(
    x: object, into: list[str | None], sep: str, extra: str = "warn", fill: str = "warn"
) -> dict[str, Vector]:
    """The pieces of each text, as a vector under each name in `into` that is not None."""
    if not isinstance(sep, str):
        raise NotImplementedError("sep must be a pattern in rstyle; see substr()")
    extra = match_arg(extra, ["warn", "drop", "merge"], "extra")
    fill = match_arg(fill, ["warn", "right", "left"], "fill")
    pattern, width = compiled(sep, ignore_case=False, perl=True, fixed=False), len(into)

    def split(text: str) -> list[str | None]:
        # The library's pieces alternate with the texts of the pattern's groups.
        return list(pattern.split(text, (width - 1) * (extra == "merge"))[:: pattern.groups + 1])

    rows = [[None] * width if text is None else split(text) for text in text_cells(x).values]
    if extra == "warn" and any(len(row) > width for row in rows):
        warn(f"some rows have more than {width} pieces, and lose the further ones")
    if fill == "warn" and any(len(row) < width for row in rows):
        warn(f"some rows have fewer than {width} pieces, and are filled with NA")
    gaps = ([None] * (width - len(row)) for row in rows)
    rows = [gap + row if fill == "left" else row + gap for gap, row in zip(gaps, rows, strict=True)]
    return {
        name: Vector.of(character_cells([row[at] for row in rows]))
        for at, name in enumerate(into)
        if name is not None
    }


@declare("tidyr", **selecting("col"))
def separate(
    data: pd.DataFrame,
    /,
    col: Any,
    into: object,
    sep: str = "[^[:alnum:]]+",
    remove: bool = True,
    *,
    extra: str = "warn",
    fill: str = "warn",
) -> pd.DataFrame:
    """A frame with a column of text split into several.

    Args:
        data: A data frame.
        col: Selects the column.
        into: The names of the new ones. An NA leaves that piece out.
        sep: The pattern between the pieces.
        remove: Whether `col` goes.
        extra: For further pieces: "warn" of them, "drop" them, or "merge" them with the last.
        fill: For too few pieces: "warn", or just put NA on the "right" or the "left".
    """
    frame = checked_frame(data, "separate").copy()
    source = one_selected(frame, col, "col")
    pieces = pieces_of(frame[source], text_cells(into).values.tolist(), sep, extra, fill)
    place = frame.columns.get_loc(source) + 1
    if one_flag(remove, "remove"):
        frame, place = frame.drop(columns=source), place - 1
    for name, piece in reversed(pieces.items()):
        frame.insert(place, name, column_array(piece, len(frame), name))
    return frame


@declare("tidyr", **selecting("values"), bare_names=("col",), lacks=("na.rm",))
def unite(
    data: pd.DataFrame, /, col: str, *values: Any, sep: str = "_", remove: bool = True
) -> pd.DataFrame:
    """`data` with the columns that `values` select pasted with `sep` into one, called `col`.

    Unless `remove`, they stay.
    """
    frame = checked_frame(data, "unite")
    names = selected(frame, values) if values else list(frame)
    pasted = paste(*(column_value(frame[name]) for name in names), sep=sep)
    united = frame.drop(columns=names if one_flag(remove, "remove") else [])
    united.insert(min(map(list(frame).index, names)), col, column_array(pasted, len(frame), col))
    return united
