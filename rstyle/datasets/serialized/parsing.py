"""The bytes of one of R's files as a tree of nodes.

The format gives no sizes by which to skip an object, so even code and environments are walked
through. Nothing in them is run, and nothing is allocated beyond what the file really holds.
"""

import codecs
import contextlib
import io
import re
import struct
from collections.abc import Callable, Generator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.datasets.serialized import nodes
from rstyle.datasets.serialized.nodes import Node
from rstyle.formatting.numerals import read_number
from rstyle.runtime.limits import SAVED_NESTING, SAVED_OBJECTS
from rstyle.runtime.warnings import warn

# Objects nest deeper than Python's calls may. So a step yields the step for each part of its
# object, and `_run` sends back that one's result.
Step: TypeAlias = Generator["Step", Any, Any]

_HEADER = re.compile(rb"(RD[ABX][23]\r?\n)?([ABX])\r?\n")
_CHAINS = (nodes.PAIRLIST, nodes.CLOSURE, nodes.PROMISE, nodes.CALL, nodes.DOTS)
# The global, base and empty environments and two markers have no content, and namespaces and
# packages only their names.
_BARE, _NAMED = (241, 242, 250, 251, 252, 253), (247, 248, 249)
# Byte code has its own types for calls: with attributes, shared, and repeating a shared one.
_WITH_ATTRIBUTES, _REPEATED, _SHARED = (239, 240), 243, 244
_NUMBER_TYPES = {nodes.LOGICAL: "i4", nodes.INTEGER: "i4", nodes.DOUBLE: "f8", nodes.RAW: "u1"}
_NA_DOUBLE = np.array(nodes.NA_BITS, np.uint64).view(np.float64)


class _Damaged(Exception):
    """The file does not follow the format."""


def parsed(content: bytes, name: str) -> tuple[Node, bool]:
    """The file's root, and whether `save` wrote it, so that the root is a pairlist of variables."""
    if not (header := _HEADER.match(content)):
        raise ValueError(
            f"{name} is not an intact file from save() or saveRDS() in R 1.4 or later; "
            "if it is a table in text, use read_csv() or read_table()"
        )
    source = (_Lines if header[2] == b"A" else _Binary)(content, header)
    try:
        return _Parser(source, name).root(), bool(header[1])
    except (_Damaged, struct.error, IndexError, OverflowError) as error:
        raise ValueError(f"{name} is not an intact file: it is cut short or damaged") from error


class _Binary:
    """The numbers and strings of a binary file, which is big-endian unless its mark is B."""

    def __init__(self, content: bytes, header: re.Match[bytes]) -> None:
        self.content, self.at = content, header.end()
        self.order = "<" if header[2] == b"B" else ">"

    def integer(self) -> int:
        self.at += 4
        return int(struct.unpack_from(f"{self.order}i", self.content, self.at - 4)[0])

    def numbers(self, code: str, count: int) -> NDArray[Any]:
        dtype, start = np.dtype(self.order + code), self.at
        self.at += count * dtype.itemsize
        if not start <= self.at <= len(self.content):
            raise _Damaged
        return np.frombuffer(self.content, dtype, count, start)

    def string(self) -> bytes:
        return self.numbers("u1", self.integer()).tobytes()

    def strings(self, count: int, decode: Callable[[bytes, int], str]) -> list[str | None]:
        content, at, unpack = self.content, self.at, struct.Struct(f"{self.order}ii").unpack_from
        texts: list[str | None] = []
        for _ in range(count):
            flags, length = unpack(content, at)
            at += 8 + max(length, 0)
            if flags & 0xFF != nodes.STRING or at > len(content):
                raise _Damaged
            texts.append(None if length < 0 else decode(content[at - length : at], flags))
        self.at = at
        return texts


class _Lines:
    """The same from a file saved with ``ascii=TRUE``, which has one of them on each line."""

    def __init__(self, content: bytes, header: re.Match[bytes]) -> None:
        self.lines = (line.rstrip() for line in io.BytesIO(content[header.end() :]))

    def _next(self, convert: Callable[[bytes], Any]) -> Any:
        try:
            return convert(next(self.lines))
        except (StopIteration, ValueError) as error:
            raise _Damaged from error

    def integer(self) -> int:
        return int(self._next(lambda line: nodes.NA_INTEGER if line == b"NA" else int(line)))

    def numbers(self, code: str, count: int) -> NDArray[Any]:
        read: Callable[[], Any] = {
            "i4": self.integer,
            "f8": lambda: self._next(
                lambda x: _NA_DOUBLE if x == b"NA" else read_number(x.decode())
            ),
            "u1": lambda: self._next(lambda line: int(line, 16)),
        }[code]
        return np.fromiter((read() for _ in range(count)), code)

    def string(self) -> Any:
        return None if self.integer() < 0 else self._next(_unescaped)

    def strings(self, count: int, decode: Callable[[bytes, int], str]) -> list[str | None]:
        pairs = ((self.integer(), self.string()) for _ in range(count))
        return [None if string is None else decode(string, flags) for flags, string in pairs]


def _unescaped(line: bytes) -> bytes:
    """R writes C's escapes, of which Python lacks only the question mark's."""
    return line.replace(b"\\?", b"?").decode("unicode_escape").encode("latin-1")


class _Parser:
    """Reads each type of object. Symbols and environments are stored once, and then referred to."""

    def __init__(self, source: _Binary | _Lines, name: str) -> None:
        self.source, self.name, self.integer = source, name, source.integer
        self.referable: list[Node] = []
        self.encoding, self.has_undecoded, self.count = "utf-8", False, 0

    def root(self) -> Node:
        version, _, _ = self.integer(), self.integer(), self.integer()
        if version not in (2, 3):
            raise ValueError(f"{self.name} has format {version}: save it in R with version=3")
        if version == 3:  # The encoding of the text that is not marked with one.
            with contextlib.suppress(LookupError, ValueError):
                codec = codecs.lookup((self.source.string() or b"").decode()).name
                b"a".decode(codec, "backslashreplace")
                self.encoding = "utf-8" if codec == "ascii" else codec
        root: Node = self._run(self._object())
        if self.has_undecoded:
            warn(f"{self.name} has text that is not {self.encoding}, which is shown like \\xfc")
        return root

    def _run(self, step: Step) -> Any:
        waiting, result = [step], None
        while waiting:
            try:
                waiting.append(waiting[-1].send(result))
                result, self.count = None, self.count + 1
                SAVED_OBJECTS.check(self.count, self.name)
                SAVED_NESTING.check(len(waiting), self.name)
            except StopIteration as finished:
                result = finished.value
                waiting.pop()
        return result

    def _decoded(self, string: bytes, flags: int) -> str:
        if string.isascii():
            return string.decode()
        # R takes Latin-1 for Windows' extension of it.
        marked = "utf-8" if flags & nodes.IS_UTF8 else "cp1252" if flags & nodes.IS_LATIN1 else None
        text = string.decode(marked or self.encoding, errors="backslashreplace")
        self.has_undecoded |= text.count("\\") > string.count(b"\\")
        return text

    def _length(self) -> int:
        length = self.integer()
        return length if length >= 0 else self.integer() << 32 | self.integer() % 2**32

    def _object(self, flags: int | None = None) -> Step:
        flags = self.integer() if flags is None else flags
        node, source = Node(kind := flags & 0xFF), self.source
        if kind == nodes.REFERENCE:
            return self.referable[(flags >> 8 or self.integer()) - 1]
        if kind in _CHAINS:
            return (yield from self._chain(node, flags))
        if kind in (nodes.SYMBOL, nodes.ENVIRONMENT, nodes.POINTER, nodes.WEAK_REFERENCE, *_NAMED):
            self.referable.append(node)
        if kind in _NUMBER_TYPES:
            node.value = source.numbers(_NUMBER_TYPES[kind], self._length())
        elif kind == nodes.CHARACTER:
            node.value = np.array(source.strings(self._length(), self._decoded), object)
        elif kind == nodes.SYMBOL:
            [node.value] = source.strings(1, self._decoded)
        elif kind in (nodes.LIST, nodes.EXPRESSION):
            node.value = yield from self._objects(self._length())
        elif kind == nodes.SHORT_FORM:
            *node.value, attributes = yield from self._objects(3)
            node.attributes = _by_tag(attributes)
        elif kind != nodes.NULL:
            yield from self._pass_over(kind)
            node.type = nodes.ENVIRONMENT if kind in _BARE + _NAMED else kind
        if flags & nodes.HAS_ATTRIBUTES:
            node.attributes = _by_tag((yield self._object()))
        return node

    def _objects(self, count: int) -> Step:
        members = []
        for _ in range(count):
            members.append((yield self._object()))
        return members

    def _chain(self, node: Node, flags: int) -> Step:
        """Cells that each hold a member and lead to the next. The last may lead to any object."""
        node.value, tags = [], []
        while flags & 0xFF in _CHAINS:
            if flags & nodes.HAS_ATTRIBUTES:
                node.attributes.update(_by_tag((yield self._object())))
            tag = (yield self._object()).value if flags & nodes.HAS_TAG else ""
            tags.append(tag if isinstance(tag, str) else "")
            node.value.append((yield self._object()))
            flags = self.integer()
        if flags != nodes.NULL:
            node.value.append((yield self._object(flags)))
            tags.append("")
        node.tags = tuple(tags)
        return node

    def _pass_over(self, kind: int) -> Step:
        """The content of an object that is no data."""
        if kind == nodes.ENVIRONMENT:
            self.integer()  # Whether it is locked.
            yield from self._objects(4)  # Its parent, variables, table and attributes.
        elif kind in _NAMED:
            self.integer()
            self.source.strings(self.integer(), self._decoded)
        elif kind in (nodes.SPECIAL, nodes.BUILTIN):
            self.source.string()
        elif kind == nodes.COMPLEX:
            self.source.numbers("f8", 2 * self._length())
        elif kind == nodes.POINTER:
            yield from self._objects(2)
        elif kind == nodes.BYTECODE:
            self.integer()  # How many calls are shared.
            yield self._byte_code()
        elif kind not in (nodes.S4, nodes.WEAK_REFERENCE, *_BARE):
            raise _Damaged

    def _byte_code(self) -> Step:
        yield self._object()  # The instructions, which their constants follow.
        for _ in range(self.integer()):
            kind = self.integer()
            yield self._byte_code() if kind == nodes.BYTECODE else self._constant(kind)

    def _constant(self, kind: int) -> Step:
        while kind in (nodes.CALL, nodes.PAIRLIST, _SHARED, *_WITH_ATTRIBUTES):
            if kind == _SHARED:
                _, kind = self.integer(), self.integer()
            yield from self._objects(2 if kind in _WITH_ATTRIBUTES else 1)  # These, and the tag.
            yield self._constant(self.integer())
            kind = self.integer()
        if kind == _REPEATED:
            self.integer()
        else:
            yield self._object()


def _by_tag(pairs: Node) -> dict[str, Node]:
    return dict(zip(pairs.tags, pairs.value, strict=True)) if pairs.tags else {}
