"""A list's members as R writes them where it needs text, as in `paste`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.formatting.text import escape_all
from rstyle.values.cells import Cells
from rstyle.values.columns import cells_of
from rstyle.values.lists import List, list_of


def member_texts(members: List) -> list[str | None]:
    """R's `as.character` of a list: a single string as it is, and any other member as code."""
    return [_text(member) for member in members]


def _text(x: Any) -> str | None:
    if x is not None and not isinstance(x, List | pd.DataFrame):
        cells = cells_of(x, "a member of the list", factor_codes=True).flat()
        if cells.kind == "character" and len(cells) == 1:
            return cells.values.item()  # type: ignore[no-any-return]
    return _code(x)


def _code(x: Any) -> str:
    if x is None:
        return "NULL"
    if isinstance(x, List | pd.DataFrame):
        members = list_of(x)
        return _call("list", list(map(_code, members)), members.names)
    cells = cells_of(x, "a member of the list", factor_codes=True).flat()
    if not len(cells):
        return f"{'numeric' if cells.kind == 'double' else cells.kind}(0)"
    if _is_range(cells):
        return f"{cells.values[0]}:{cells.values[-1]}"
    texts = escape_all(cells.texts().tolist(), quote=cells.kind == "character", na="NA")
    names = getattr(x, "names", None)
    return texts[0] if len(texts) == 1 and not names else _call("c", texts, names)


def _is_range(cells: Cells) -> bool:
    steps = set(np.diff(cells.values).tolist()) if cells.kind == "integer" else None
    return steps in ({1}, {-1})


def _call(function: str, values: list[str], names: Any) -> str:
    pairs = zip(names or [""] * len(values), values, strict=True)
    return f"{function}({', '.join(f'{name} = {x}' if name else x for name, x in pairs)})"
