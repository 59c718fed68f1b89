"""What is known of a value before the lesson runs.

R has one bracket and one `==` where Python has several, so the right spelling depends on the value.
Each field of a `Kind` holds every possibility: knowing less gives longer code, never wrong code.
"""

import enum
import functools
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rstyle.language import tree


class _Options(enum.Flag):
    def when(self, condition: bool) -> Self:
        """These options if the condition holds, and otherwise none."""
        return self if condition else type(self)(0)


class Shape(_Options):
    """The Python containers that a value may be."""

    NULL = enum.auto()
    SCALAR = enum.auto()
    VECTOR = enum.auto()  # rstyle's Vector or Factor, which combine by position.
    SERIES = enum.auto()  # pandas', which combines by label.
    ARRAY = enum.auto()  # rstyle's Matrix or Table.
    FRAME = enum.auto()
    GRID = enum.auto()  # A DataFrame that stands for a matrix.
    LIST = enum.auto()
    DICT = enum.auto()
    OBJECT = enum.auto()  # A model or another result with fields.
    FUNCTION = enum.auto()

    FLAT = SCALAR | VECTOR | SERIES
    TABULAR = FRAME | GRID
    PANDAS = SERIES | TABULAR
    LISTS = LIST | DICT
    DATA = FLAT | ARRAY | TABULAR
    ANY = NULL | DATA | LISTS | OBJECT | FUNCTION


class Mode(_Options):
    """The types that a value's cells may have."""

    LOGICAL = enum.auto()
    NUMBER = enum.auto()
    TEXT = enum.auto()
    FACTOR = enum.auto()

    NUMERIC = LOGICAL | NUMBER
    LABELS = TEXT | FACTOR
    ANY = NUMERIC | LABELS


@dataclass(frozen=True)
class Definition:
    """A function of the lesson's own.

    Attributes:
        node: Its source.
        result: What it returns.
        visible: Whether R prints that result; None if it depends on the path taken.
        shares: Whether the result may be an object that the caller also holds.
    """

    node: tree.Function
    result: "Kind"
    visible: bool | None
    shares: bool


@dataclass(frozen=True)
class Kind:
    """The possibilities for one value. The default is that anything is possible.

    Attributes:
        shape: Its containers.
        mode: Its cells' types.
        complete: No cell is missing.
        named: It may have names.
        rows: Equal, and not None, for pandas objects that are sure to have the same index.
        single: It has one cell, though it may be a vector, to keep that cell's name.
        stamp: The assignment that a variable got this value from.
        members: The columns or named items that it is sure to have.
        closed: It has no other members.
        item: Any other column or item; of a model, its response.
        python_type: Its class, where that says more than the shape.
        definition: The function that it is.
        lost_at: The line on which it should have been made, had that been translated.
    """

    shape: Shape = Shape.ANY
    mode: Mode = Mode.ANY
    complete: bool = False
    named: bool = True
    rows: Hashable = None
    single: bool = False
    stamp: int | None = None
    members: Mapping[str, "Kind"] = field(default_factory=dict)
    closed: bool = False
    item: "Kind | None" = None
    python_type: type | None = None
    definition: Definition | None = None
    lost_at: int | None = None

    def only(self, options: Shape | Mode) -> bool:
        """Whether the value is sure to be among `options`."""
        return self.shape in options if isinstance(options, Shape) else self.mode in options

    def may_be(self, options: Shape | Mode) -> bool:
        """Whether the value could be among `options`."""
        return bool(self.shape & options if isinstance(options, Shape) else self.mode & options)

    def shares_rows(self, other: "Kind") -> bool:
        """Whether pandas, matching by label, would pair the two by position as R does."""
        return self.rows is not None and self.rows == other.rows

    def member(self, name: str | None = None) -> "Kind":
        """The column or item of that name, or without a name any one of them."""
        if name is not None and name in self.members:
            kind = self.members[name]
        else:
            others = [] if self.closed and self.members else [self.item or UNKNOWN]
            kind = joined(others if name and others else [*self.members.values(), *others])
        if not self.only(Shape.FRAME):
            return kind
        return Kind(Shape.SERIES, kind.mode, kind.complete, named=False, rows=self.rows)

    def cells(self) -> "Kind":
        """What is known of all the cells, of a frame or a list as well."""
        return self.member() if self.shape and self.only(Shape.FRAME | Shape.LISTS) else self

    def with_member(self, name: str | None, value: "Kind") -> "Kind":
        """The kind once the member of that name, or without a name any one, is `value`."""
        if name is not None:
            return replace(self, members={**self.members, name: value})
        value = value.detached()
        changed = self.with_members(lambda member: either(member, value))
        return replace(changed, item=value, closed=False) if self.closed else changed

    def without_member(self, name: str | None) -> "Kind":
        """The kind once the member of that name, or without a name any one, is removed."""
        if name is None:
            return replace(self, members={}, closed=False, item=self.member())
        return replace(self, members={n: kind for n, kind in self.members.items() if n != name})

    def with_members(self, change: Callable[["Kind"], "Kind"]) -> "Kind":
        """The same change made to every column."""
        members = {name: change(kind) for name, kind in self.members.items()}
        return replace(self, members=members, item=change(self.item or UNKNOWN))

    def detached(self) -> "Kind":
        """The kind for a value that outlives the call or the turn of the loop that made it."""
        members = self.members
        if not self.only(Shape.FRAME):
            members = {name: kind.detached() for name, kind in members.items()}
        return replace(self, rows=None, stamp=None, members=members)


UNKNOWN = Kind()
NOTHING = Kind(Shape(0), Mode(0), True, False, single=True)  # No value has got here yet.
NULL = Kind(Shape.NULL, Mode(0), complete=True, named=False)


def scalar(mode: Mode, *, complete: bool = True) -> Kind:
    """One plain value."""
    return Kind(Shape.SCALAR, mode, complete, named=False, single=True)


def cell_of(kind: Kind) -> Kind:
    """One cell as a scalar, which for a factor is its label."""
    labels = Mode.TEXT.when(kind.may_be(Mode.FACTOR))
    return scalar(kind.mode & ~Mode.FACTOR | labels, complete=kind.complete)


def vector(mode: Mode, *, complete: bool = True, named: bool = False) -> Kind:
    """One of rstyle's vectors."""
    return Kind(Shape.VECTOR, mode, complete, named)


def joined(kinds: Iterable[Kind]) -> Kind:
    """What is known of a value that may be any of `kinds`."""
    return functools.reduce(either, kinds, NOTHING)


def either(first: Kind, second: Kind) -> Kind:
    """What is known of a value that may be `first` or `second`."""
    if first is second or not second.shape:
        return first
    if not first.shape:
        return second
    if Shape.NULL in (first.shape, second.shape):  # NULL has no cells or members to differ in.
        other = second if first.shape is Shape.NULL else first
        return replace(other, shape=other.shape | Shape.NULL)
    shared = [name for name in first.members if name in second.members]
    closed = first.closed and second.closed and first.members.keys() == second.members.keys()
    return Kind(
        first.shape | second.shape,
        first.mode | second.mode,
        first.complete and second.complete,
        first.named or second.named,
        first.rows if first.rows == second.rows else None,
        first.single and second.single,
        first.stamp if first.stamp == second.stamp else None,
        {name: either(first.members[name], second.members[name]) for name in shared},
        closed,
        _other_items(first, second, shared),
        first.python_type if first.python_type is second.python_type else None,
        first.definition if first.definition == second.definition else None,
        first.lost_at or second.lost_at,
    )


def _other_items(first: Kind, second: Kind, shared: list[str]) -> Kind | None:
    items = []
    for kind in (first, second):
        if kind.item is None and not kind.closed:
            return None
        items += [member for name, member in kind.members.items() if name not in shared]
        items += [] if kind.item is None or kind.closed else [kind.item]
    return joined(items)
