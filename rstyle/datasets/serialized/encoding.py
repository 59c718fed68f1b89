"""rstyle's values in version 2 of R's format, which every R since 2.3 reads."""

import datetime
import struct
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.serialized import nodes
from rstyle.datasets.serialized.times import SECONDS_PER_DAY
from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import Saveable, saved_text
from rstyle.values.arrays import Table, Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Cells, character_cells
from rstyle.values.convert import (
    as_array,
    column_of,
    is_categorical,
    is_data,
    is_data_frame,
    is_dated,
    is_list,
    is_null,
    names_of,
    row_names_of,
)
from rstyle.values.labels import index_labels, index_of, is_automatic
from rstyle.values.lists import List, list_of
from rstyle.values.marks import is_tibble

_TYPES = {kind: code for code, kind in nodes.KINDS.items()}
_integers = struct.Struct(">ii").pack
_NULL = struct.pack(">i", nodes.NULL)
# The format, and the versions of R that wrote the file and that can read it.
_HEADER = b"X\n" + struct.pack(">iii", 2, 0x040500, 0x020300)


def encoded_object(x: object) -> bytes:
    """The content of an .rds file."""
    return b"".join([_HEADER, *_object(x)])


def encoded_variables(variables: Mapping[str, object]) -> bytes:
    """The content of an .RData file."""
    return b"".join([b"RDX2\n", _HEADER, *_pairlist(variables)])


def _object(x: Any) -> Iterable[bytes]:
    if is_null(x):
        return [_NULL]
    if isinstance(x, Cells):
        return _vector(x, {})
    if isinstance(x, Saveable):
        return _vector(character_cells([saved_text(x)]), {"class": nodes.MODEL_CLASS})
    if is_data_frame(x):
        classes = ("tbl_df", "tbl", "data.frame") if is_tibble(x) else ("data.frame",)
        parts = {"names": _texts(index_labels(x.columns)), "class": _texts(classes)}
        return _list([_column(part) for _, part in x.items()], parts | {"row.names": _rows(x)})
    if is_list(x):
        return _list(map(_object, list_of(x)), {"names": _texts(names_of(x))})
    if isinstance(x, datetime.date):
        return _object(pd.Series([pd.Timestamp(x)]))
    if not is_data(x):
        raise TypeError(f"only data, lists and models can be saved, not {shown(x)}")
    if is_categorical(x) or is_dated(x):
        return _column(x, _texts(names_of(x)))
    array = as_array(x)
    if isinstance(array, Vector):
        return _vector(array.cells, {"names": _texts(array.names), **array.attributes})
    axes = List.of(map(_texts, array.dimnames), array.headings)
    attributes = {
        "dim": Cells(np.array(array.shape), "integer"),
        "dimnames": axes if any(array.dimnames) or array.headings else None,
        "class": "table" if isinstance(array, Table) else None,
    }
    return _vector(array.cells.flat(), attributes | dict(array.attributes))


def _column(x: Any, names: Cells | None = None) -> Iterable[bytes]:
    """A frame's column, a factor or a vector of dates."""
    if isinstance(x, pd.Series) and x.dtype == object and not all(map(pd.api.types.is_scalar, x)):
        return _list(map(_object, x), {})
    cells, attributes = column_of(x), {"names": names}
    if cells.kind == "factor":
        classes = _texts(("ordered", "factor") if cells.ordered else ("factor",))
        attributes |= {"levels": _texts(cells.levels), "class": classes}
        cells = cells.plain(factor_codes=True)
    elif cells.kind == "date":
        times = pd.DatetimeIndex(x)
        if times.tz is None and not (cells.values % 1 > 0).any():
            return _vector(Cells(cells.values, "double"), attributes | {"class": "Date"})
        attributes |= {"class": _texts(("POSIXct", "POSIXt")), "tzone": _texts([_zone(times.tz)])}
        seconds = (times - pd.Timestamp(0, unit="s", tz=times.tz)).total_seconds().to_numpy()
        cells = Cells(seconds, "double")
    elif is_dated(x):
        attributes |= {"class": _texts(["difftime"]), "units": _texts(["secs"])}
        cells = Cells(cells.values * SECONDS_PER_DAY, "double")
    return _vector(cells, attributes)


def _zone(zone: datetime.tzinfo | None) -> str:
    """R's name for a time zone. As in POSIX, an offset counts westwards."""
    if isinstance(zone, datetime.timezone) and (east := zone.utcoffset(None)):
        hours, minutes = divmod(abs(int(east.total_seconds())) // 60, 60)
        return f"GMT{'-' if east.total_seconds() > 0 else '+'}{hours}:{minutes:02}"
    return str(getattr(zone, "key", None) or getattr(zone, "zone", "UTC"))


def _rows(frame: pd.DataFrame) -> Cells | None:
    if is_automatic(frame.index):
        return Cells(np.array([np.nan, -len(frame)] if len(frame) else []), "integer")
    labels = row_names_of(frame)
    index = index_of(labels, len(frame))
    return Cells(index.to_numpy(), "integer") if index.dtype.kind == "i" else _texts(labels)


def _texts(labels: Any) -> Cells | None:
    return None if labels is None else character_cells(labels)


def _vector(cells: Cells, attributes: Mapping[str, Any]) -> Iterable[bytes]:
    if cells.kind == "character":
        return _with_attributes(nodes.CHARACTER, len(cells), map(_string, cells.values), attributes)
    numbers, kind = cells.floats(), cells.kind
    if kind == "double" or (np.abs(numbers) > LARGEST_R_INTEGER).any():
        stored, kind = numbers.astype(">f8"), "double"
        stored.view(">u8")[cells.missing() & ~is_undefined(numbers)] = nodes.NA_BITS
    else:
        stored = np.where(cells.missing(), nodes.NA_INTEGER, numbers).astype(">i4")
    return _with_attributes(_TYPES[kind], len(cells), [stored.tobytes()], attributes)


def _list(members: Iterable[Iterable[bytes]], attributes: Mapping[str, Any]) -> Iterable[bytes]:
    content = [b"".join(member) for member in members]
    return _with_attributes(nodes.LIST, len(content), content, attributes)


def _with_attributes(
    kind: int, length: int, content: Iterable[bytes], attributes: Mapping[str, Any]
) -> Iterator[bytes]:
    present = {name: value for name, value in attributes.items() if value is not None}
    flags = kind | nodes.HAS_ATTRIBUTES * bool(present) | nodes.HAS_CLASS * ("class" in present)
    yield _integers(flags, length)
    yield from content
    yield from _pairlist(present) if present else ()


def _pairlist(members: Mapping[str, Any]) -> Iterator[bytes]:
    for name, member in members.items():
        yield _integers(nodes.PAIRLIST | nodes.HAS_TAG, nodes.SYMBOL) + _string(name)
        yield from _object(member)
    yield _NULL


def _string(text: str | None) -> bytes:
    if text is None:
        return _integers(nodes.STRING, -1)
    if "\0" in text:
        raise ValueError(f"R's text cannot hold the NUL character in {shown(text)}")
    content, mark = text.encode(), nodes.IS_ASCII if text.isascii() else nodes.IS_UTF8
    return _integers(nodes.STRING | mark, len(content)) + content
