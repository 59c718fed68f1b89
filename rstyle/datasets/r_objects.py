"""Turns the tree that rdata parses into rstyle's vectors, matrices, tables and data frames.

rdata's own conversion merges columns of one name and leaves dates as numbers.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.values.arrays import RArray, shaped
from rstyle.values.cells import Cells, Kind
from rstyle.values.columns import as_column
from rstyle.values.convert import frame_of
from rstyle.values.factor import Factor
from rstyle.values.labels import index_of, labels_of, numbered_index
from rstyle.values.marks import mark_names

if TYPE_CHECKING:
    from rdata.parser import RObject

_ATOMIC_KINDS: dict[str, Kind] = {
    "LGL": "logical",
    "INT": "integer",
    "REAL": "double",
    "STR": "character",
}
_NOT_DATA = {
    "CLO": "a function",
    "ENV": "an environment",
    "LANG": "a formula or a call, as a fitted model does",
    "CPLX": "complex numbers",
}
_LATIN1_FLAG, _UTF8_FLAG = 4, 8
_NA_PAYLOAD = 1954


class NotData(Exception):
    """An R object that has no counterpart here. The message says what it is."""


def is_pairlist(node: "RObject") -> bool:
    """Whether `node` is a chain of named objects, as the variables of an .RData file are."""
    return node.info.type.name == "LIST"


def pairs_of(node: "RObject | None", encoding: str) -> dict[str, "RObject"]:
    """The objects of a pairlist, by name."""
    pairs = {}
    while node is not None and is_pairlist(node) and node.tag is not None:
        symbol = node.tag.referenced_object or node.tag
        pairs[str(_text(symbol.value, encoding))], node = node.value
    return pairs


def to_python(node: "RObject", encoding: str) -> Any:
    """Any R object that is data."""
    kind = node.info.type.name
    if kind in ("NIL", "NILVALUE"):
        return None
    attributes = _Attributes(node, encoding)
    if kind == "VEC":
        if "data.frame" in attributes.classes:
            return _frame(node, attributes)
        items = [to_python(item, encoding) for item in node.value]
        names = attributes.vector("names")
        return dict(zip(names, items, strict=True)) if len(set(names)) == len(items) > 0 else items
    cells = _cells(node, encoding)
    values = _of_its_class(cells, attributes)
    if values is None:
        return _array(cells, attributes)
    labels = tuple(attributes.vector("names")) or None
    if "factor" in attributes.classes:
        return Factor.of(as_column(values), labels)
    return mark_names(pd.Series(values, index_of(labels, len(values))), labels is not None)


class _Attributes:
    """An object's attributes, converted on request: those that nobody asks for may be anything."""

    def __init__(self, node: "RObject", encoding: str) -> None:
        self.nodes = pairs_of(node.attributes, encoding)
        self.encoding = encoding
        self.classes = self.vector("class")

    def vector(self, name: str) -> list[Any]:
        return _cells(self.nodes[name], self.encoding).values.tolist() if name in self.nodes else []


def _text(node: "RObject", encoding: str) -> str | None:
    if node.value is None:
        return None
    if node.info.gp & (_LATIN1_FLAG | _UTF8_FLAG):
        encoding = "utf-8" if node.info.gp & _UTF8_FLAG else "latin-1"
    try:
        return str(node.value, encoding)
    except (UnicodeDecodeError, LookupError):
        raise NotData(f"text that is not in its declared encoding, {encoding}") from None


def _cells(node: "RObject", encoding: str) -> Cells:
    """An atomic vector's values."""
    kind = (node.referenced_object or node).info.type.name
    if kind not in _ATOMIC_KINDS:
        raise NotData(_NOT_DATA.get(kind, f"an object of R's internal type {kind}"))
    if kind == "STR":
        return Cells(np.array([_text(item, encoding) for item in node.value], object), "character")
    if kind != "REAL":  # rdata masks the NAs among integers and logicals.
        values = np.ma.filled(node.value.astype(np.float64), np.nan)
        return Cells(values, _ATOMIC_KINDS[kind]).compact()
    values = np.array(node.value, np.float64)
    undefined = np.isnan(values)
    if undefined.any() and "integer64" not in _Attributes(node, encoding).classes:
        # R's NA is a signalling NaN, on which numpy's arithmetic would warn.
        is_na = values[undefined].view(np.uint64) & 0xFFFFFFFF == _NA_PAYLOAD
        values[undefined] = np.where(is_na, np.nan, NOT_A_NUMBER)
    return Cells(values, "double")


def _of_its_class(cells: Cells, attributes: _Attributes) -> Any:
    """The pandas array for a vector whose class changes the meaning of its numbers; else None."""
    if "factor" in attributes.classes:
        # pandas has no category for NA as a level (addNA), so that gets the label that R prints.
        levels = ["<NA>" if level is None else level for level in attributes.vector("levels")]
        codes = np.nan_to_num(cells.values).astype(np.int32) - 1
        return pd.Categorical.from_codes(codes, levels, ordered="ordered" in attributes.classes)
    if "Date" in attributes.classes:
        return pd.to_datetime(cells.values, unit="D").array
    if "POSIXct" in attributes.classes:
        zone = next(iter(attributes.vector("tzone")), "") or "UTC"
        return pd.to_datetime(cells.values, unit="s", utc=True).round("us").tz_convert(zone).array
    if "integer64" in attributes.classes:  # bit64 keeps each integer in the bits of a double.
        integers = cells.values.view(np.int64)
        return pd.arrays.IntegerArray(integers, integers == np.iinfo(np.int64).min)
    return None


def _array(cells: Cells, attributes: _Attributes) -> RArray:
    shape = attributes.vector("dim")
    if not shape:
        return shaped(cells, (tuple(attributes.vector("names")) or None,))
    dimnames = headings = None
    if (node := attributes.nodes.get("dimnames")) is not None:
        axes = [to_python(labels, attributes.encoding) for labels in node.value]
        dimnames = tuple(map(labels_of, axes))
        headings = tuple(_Attributes(node, attributes.encoding).vector("names")) or None
    cells = Cells(cells.values.reshape(shape, order="F"), cells.kind)
    return shaped(cells, dimnames, headings, table="table" in attributes.classes)


def _frame(node: "RObject", attributes: _Attributes) -> pd.DataFrame:
    rows = _row_names(_cells(attributes.nodes["row.names"], attributes.encoding).values)
    names, columns = [], []
    for name, item in zip(attributes.vector("names"), node.value, strict=True):
        for suffix, column in _spread(item, attributes.encoding, len(rows)):
            names.append(f"{name}{suffix}")
            columns.append(column)
    return frame_of(columns, names, rows)


def _spread(node: "RObject", encoding: str, rows: int) -> list[tuple[str, Any]]:
    """A frame's column, or the several that R prints for a matrix or frame in that place."""
    attributes = _Attributes(node, encoding)
    if "data.frame" in attributes.classes:
        return [(f".{name}", column.array) for name, column in _frame(node, attributes).items()]
    if node.info.type.name == "VEC":
        return [("", np.fromiter((to_python(item, encoding) for item in node.value), object))]
    cells = _cells(node, encoding)
    if len(cells.values) == rows:
        values = _of_its_class(cells, attributes)
        return [("", cells.for_pandas() if values is None else values)]
    parts = np.split(cells.values, len(cells.values) // rows)
    labels = _array(cells, attributes).dimnames[-1] or range(1, len(parts) + 1)
    return [
        (f".{label}", Cells(part, cells.kind).for_pandas())
        for label, part in zip(labels, parts, strict=True)
    ]


def _row_names(stored: NDArray[Any]) -> pd.Index:
    if stored.dtype == object:
        return index_of(tuple(stored), len(stored))
    if stored.dtype.kind == "f" and len(stored):  # R keeps 1 to n as NA followed by n or -n.
        return numbered_index(abs(int(stored[1])))
    return pd.Index(stored, dtype=np.int64)
