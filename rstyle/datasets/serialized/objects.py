"""Turns the nodes of one of R's files into rstyle's vectors, matrices, lists and data frames."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.serialized import nodes, times
from rstyle.datasets.serialized.nodes import Node, Unreadable
from rstyle.formatting.numbers import CHARACTER_DIGITS, format_numbers
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.limits import UNPACKED_BYTES
from rstyle.runtime.saving import from_saved_text
from rstyle.runtime.warnings import deferred, warn
from rstyle.values.arrays import RArray, shaped
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import frame_of
from rstyle.values.factor import Factor
from rstyle.values.labels import Labels, held_as_text, index_of, numbered_index
from rstyle.values.lists import List
from rstyle.values.marks import mark_names, mark_tibble, set_column_attributes

_NOT_DATA = {
    **dict.fromkeys([nodes.CLOSURE, nodes.SPECIAL, nodes.BUILTIN], "a function"),
    **dict.fromkeys([nodes.CALL, nodes.SYMBOL, nodes.EXPRESSION], "a formula or other R code"),
    nodes.ENVIRONMENT: "an environment",
    nodes.COMPLEX: "complex numbers",
    nodes.RAW: "raw bytes",
    nodes.S4: "an S4 or S7 object",
}
# Without these classes a value means the same.
_PLAIN_CLASSES = {"AsIs", "table", "xtabs", "matrix", "array", "list", "numeric", "character"}
_LABELLED = "labelled"  # Hmisc's class, of a column that only has a label and perhaps units.
# The most memory that unpacking takes for each value.
_BYTES_PER_NUMBER, _BYTES_PER_STRING = 32, 200
# How converting fails where a file is damaged, or an object is not what its class says.
_MISFITS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    EOFError,
    MemoryError,
)


class Converter:
    """Converts the objects of one file. A `label` says where an object is, for messages."""

    def __init__(self) -> None:
        self._expanded_bytes = 0

    def converted(self, node: Node, label: str) -> Any:
        """The value of a whole object, or else `Unreadable`, without warnings about its parts."""
        try:
            with deferred() as warnings:
                value = self._value(node, label)
        except RecursionError:
            raise Unreadable("lists that are nested too deeply") from None
        except _MISFITS as error:
            raise Unreadable(f"parts that do not fit together ({error})") from error
        for warning in warnings:
            warn(*warning)
        return value

    def _value(self, node: Node, label: str) -> Any:
        node = self._expanded(node)
        classes, names = self._labels(node, "class") or (), self._labels(node, "names")
        if node.type == nodes.NULL:
            return None
        if nodes.MODEL_CLASS in classes:
            return from_saved_text(node.value[0])
        if "data.frame" in classes:
            return self._frame(node, label)
        if (values := self._of_its_class(node, label)) is not None:
            if "POSIXlt" in classes:
                names = self._labels(node.value[(names or ()).index("year")], "names")
            if "factor" in classes:
                return Factor.of(as_column(values), names)
            return mark_names(pd.Series(values, index_of(names, len(values))), names is not None)
        if node.type not in (nodes.LIST, nodes.PAIRLIST):
            return self._array(node)
        names = names or (node.tags if any(node.tags) else None)
        keys = [f"${name}" if name else "" for name in names or [""] * len(node.value)]
        members = [
            self._member(member, label + (key or f"[[{at}]]"), classes)
            for at, (key, member) in enumerate(zip(keys, node.value, strict=True), 1)
        ]
        return List.of(members, names)

    def _member(self, node: Node, label: str, owner_classes: tuple[str, ...] = ()) -> Any:
        """A plain list can do without a member. One with a class, such as a model, cannot."""
        try:
            return self._value(node, label)
        except Unreadable as reason:
            if not _PLAIN_CLASSES.issuperset(owner_classes):
                raise Unreadable(
                    f"an R object of class {owner_classes[0]!r}, with {reason}"
                ) from None
            warn(f"{label} is NULL here: it holds {reason}, which rstyle cannot read")
            return None

    def _expanded(self, node: Node) -> Node:
        """R stores sequences, numbers as text and sorted vectors in short forms."""
        if node.type != nodes.SHORT_FORM:
            return node
        (form, package, _), state = node.value[0].value, node.value[1]
        if form.value in ("compact_intseq", "compact_realseq"):
            count, first, step = state.value.tolist()
            self._reserve(count * _BYTES_PER_NUMBER)
            kind = nodes.INTEGER if form.value == "compact_intseq" else nodes.DOUBLE
            return Node(kind, np.arange(int(count)) * step + first, node.attributes)
        if form.value == "deferred_string":
            numbers, scipen = self._cells(state.value[0]), int(state.value[1].value[0])
            self._reserve(len(numbers) * _BYTES_PER_STRING)
            texts = numbers.texts()
            if numbers.kind == "double" and scipen != settings.scipen:
                for at in np.flatnonzero(~numbers.missing()):
                    [texts[at]] = format_numbers(
                        numbers.values[[at]], CHARACTER_DIGITS, scipen=scipen
                    )
            return Node(nodes.CHARACTER, texts, node.attributes)
        if form.value.startswith("wrap_"):
            inner = self._expanded(state.value[0])
            return Node(inner.type, inner.value, node.attributes)
        raise Unreadable(f"a vector that only R's package {package.value} can unpack")

    def _reserve(self, size: float) -> None:
        if not 0 <= size <= UNPACKED_BYTES.most - self._expanded_bytes:
            raise Unreadable(f"a sequence over the limit of {UNPACKED_BYTES.most:,} bytes unpacked")
        self._expanded_bytes += int(size)

    def _labels(self, node: Node, attribute: str) -> Labels:
        return self._texts(node.attributes[attribute]) if attribute in node.attributes else None

    def _texts(self, node: Node) -> Labels:
        return None if node.type == nodes.NULL else tuple(self._cells(node).texts().tolist())

    def _cells(self, node: Node) -> Cells:
        node = self._expanded(node)
        if node.type not in nodes.KINDS:
            what = _NOT_DATA.get(node.type, "something that is no data")
            classes = self._labels(node, "class") if node.type == nodes.S4 else None
            raise Unreadable(f"{what} of class {classes[0]!r}" if classes else what)
        values, kind = node.value, nodes.KINDS[node.type]
        if kind == "character":
            return Cells(values, kind)
        if kind != "double":
            return Cells(np.where(values == nodes.NA_INTEGER, np.nan, values), kind).compact()
        values = values.astype(np.float64)
        # R's NA is a signalling NaN, on which numpy's arithmetic would warn.
        undefined = np.flatnonzero(np.isnan(values))
        is_na = (values[undefined].view(np.uint64) ^ np.uint64(nodes.NA_BITS)).astype(
            np.uint32
        ) == 0
        values[undefined] = np.where(is_na, np.nan, NOT_A_NUMBER)
        return Cells(values, kind)

    def _of_its_class(self, node: Node, label: str) -> Any:
        """The pandas array for an object whose class gives its numbers a meaning; else None."""
        classes = self._labels(node, "class") or ()
        zone = (self._labels(node, "tzone") or [None])[0]
        is_known = not {"factor", "Date", "POSIXt", "integer64"}.isdisjoint(classes)
        if "dim" in node.attributes and (is_known or node.type == nodes.LIST):
            warn(f"{label} is read without its dimensions, which only a plain array has here")
        if "factor" in classes:
            # pandas has no category for NA as a level (addNA), so that gets the label R prints.
            levels = ["<NA>" if x is None else x for x in self._labels(node, "levels") or ()]
            codes = np.nan_to_num(self._cells(node).values).astype(np.int32) - 1
            return pd.Categorical.from_codes(codes, levels, ordered="ordered" in classes)
        if "Date" in classes:
            return times.clock_times(
                self._cells(node).floats() * times.SECONDS_PER_DAY, label
            ).array
        if "POSIXct" in classes:
            return times.zoned_times(self._cells(node).floats(), zone, label)
        if "POSIXlt" in classes:
            parts = zip(self._labels(node, "names") or (), node.value, strict=True)
            numbers = {name: self._cells(part).floats() for name, part in parts if name != "zone"}
            return times.assembled_times(numbers, zone, label)
        if "integer64" in classes:  # bit64 keeps each integer in the bits of a double.
            integers = node.value.astype(np.float64).view(np.int64)
            return pd.arrays.IntegerArray(integers, integers == np.iinfo(np.int64).min)
        if not _PLAIN_CLASSES.issuperset({*classes} - {_LABELLED}):
            units = "".join(f", in {unit}" for unit in self._labels(node, "units") or ())
            warn(f"{label} is read as plain values{units}, without its class {classes[0]!r}")
        return None

    def _array(self, node: Node) -> RArray:
        cells, headings = self._cells(node), None
        dimnames: tuple[Labels, ...] = (self._labels(node, "names"),)
        if "dim" in node.attributes:
            cells = cells.shaped(tuple(map(int, self._cells(node.attributes["dim"]).values)))
            dimnames = (None,) * cells.values.ndim
        if axes := node.attributes.get("dimnames"):
            dimnames = tuple(map(self._texts, self._expanded(axes).value))
            headings = self._labels(axes, "names")
        for labels, length in zip(dimnames, cells.values.shape, strict=True):
            if labels is not None and len(labels) != length:
                raise ValueError(f"{len(labels)} names for {length} values")
        array = shaped(cells, dimnames, headings, "table" in (self._labels(node, "class") or ()))
        if "class" not in node.attributes:
            further = [name for name in node.attributes if name not in ("names", "dim", "dimnames")]
            array.attributes = {
                name: self._member(node.attributes[name], f"the attribute {name!r}")
                for name in further
            }
        return array

    def _frame(self, node: Node, label: str) -> pd.DataFrame:
        rows, names, columns = self._row_names(node.attributes["row.names"]), [], []
        for name, member in zip(self._labels(node, "names") or (), node.value, strict=True):
            try:
                parts = self._spread(self._expanded(member), f"{label}${name}", len(rows))
            except Unreadable as reason:
                warn(f"{label}${name} is left out: it holds {reason}, which rstyle cannot read")
                continue
            if len(parts) != 1:
                warn(f"{label}${name} has columns of its own, which become {len(parts)} columns")
            names += [f"{name}{suffix}" for suffix, _ in parts]
            columns += [column for _, column in parts]
        frame = frame_of(columns, names, rows)
        for name, member in zip(self._labels(node, "names") or (), node.value, strict=True):
            if self._labels(member, "class") == (_LABELLED,) and name in frame:
                parts = member.attributes.items()
                kept = {key: self._member(part, f"{label}${name}") for key, part in parts}
                set_column_attributes(frame, name, kept)
        if "tbl_df" not in (self._labels(node, "class") or ()):
            return frame
        groups = node.attributes.get("groups")  # A frame of the keys, and last their rows.
        return mark_tibble(frame, (self._labels(groups, "names") or ())[:-1] if groups else ())

    def _spread(self, node: Node, label: str, rows: int) -> list[tuple[str, Any]]:
        """A frame's column, or the several that R prints for a matrix or frame in that place."""
        if "data.frame" in (self._labels(node, "class") or ()):
            return [(f".{name}", part.array) for name, part in self._frame(node, label).items()]
        if (values := self._of_its_class(node, label)) is not None:
            return [("", values)]
        if node.type == nodes.LIST:
            members = (self._member(x, f"{label}[[{at}]]") for at, x in enumerate(node.value, 1))
            return [("", np.fromiter(members, object))]
        if len(cells := self._cells(node)) == rows:
            is_text = cells.kind == "character"  # pandas could not tell if every cell is NA.
            return [
                ("", pd.Series(cells.values, dtype=str).array if is_text else cells.for_pandas())
            ]
        array = self._array(node)
        matrix = array.cells.shaped((rows, -1))
        suffixes = array.dimnames[-1] or range(1, matrix.values.shape[1] + 1)
        return [
            (f".{suffix}", matrix.with_values(column).for_pandas())
            for suffix, column in zip(suffixes, matrix.values.T, strict=True)
        ]

    def _row_names(self, node: Node) -> pd.Index:
        stored = self._cells(node)
        if stored.kind == "character":
            return held_as_text(index_of(tuple(stored.values), len(stored)))
        if len(stored) == 2 and stored.missing()[0]:  # R keeps 1 to n as NA followed by n or -n.
            return numbered_index(abs(int(stored.values[1])))
        return pd.Index(stored.values, dtype=np.int64)
