"""R's list."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, NoReturn, Self

import pandas as pd

from rstyle.formatting.printable import Printable
from rstyle.runtime.arguments import did_you_mean
from rstyle.values.arrays import Headings, Null, RArray, Vector
from rstyle.values.cells import Array, Cells, concatenated, label_of
from rstyle.values.columns import cells_of
from rstyle.values.factor import Factor
from rstyle.values.labelled import snapshot
from rstyle.values.labels import Labels, lengthened_labels, taken_labels
from rstyle.values.protocols import Value, r_form_of, r_value
from rstyle.values.records import Record
from rstyle.values.scalars import NOT_FROM_ZERO, Position, joined_scalars

_SINGLE = (int, float, str)


class List(Value, Printable):
    """R's list: values of any kind, whose names may be absent or repeat.

    `.r` and `.rloc` are R's. Plain brackets are Python's, from 0 or by name, and a loop runs over
    the values. A member changes only through its own list.

    Examples:
        >>> x = rlist(a=1, b=c("u", "v"))
        >>> x.r.b
        [1] "u" "v"
        >>> x.r[1], x[0], x["a"], x.keys()
        (1, 1, 1, ['a', 'b'])
    """

    _printer: ClassVar[Callable[..., str]]  # Members may be anything, so `display` supplies it.
    __array_ufunc__ = None
    attributes: Mapping[str, Any] = MappingProxyType({})  # Those of the frame that it was.

    def __init__(self, items: Iterable[Any] = (), names: Labels = None) -> None:
        self.reset(list(map(stored, items)), names)

    @classmethod
    def of(cls, items: Iterable[Any], names: Labels = None) -> Self:
        """A list of values that no variable holds, which therefore need no copies."""
        result = cls.__new__(cls)
        result.reset(list(map(r_value, items)), names)
        return result

    def reset(self, items: list[Any], names: Labels) -> None:
        """Replace the members and their names, in place."""
        self._items, self.names = items, names
        # Lists share their members, and copy one when it is first handed out for a change.
        self._unshared: set[int] = set()

    def member(self, position: int) -> Any:
        """The member at a position from 0, which may be changed in place."""
        if position not in self._unshared:
            self.put(position, self._items[position])
        return self._items[position]

    def put(self, position: int, value: object) -> None:
        """Replace the member at a position from 0 with a copy of `value`."""
        self._items[position] = stored(value)
        self._unshared.add(position)

    def lengthen(self, added: tuple[str, ...]) -> None:
        """Add a NULL for each of the names, of which "" is none."""
        self.names = lengthened_labels(self.names, len(self), added)
        self._items += [None] * len(added)

    def take(self, positions: Array) -> "List":
        """The members at positions from 0, and NULL for -1."""
        items = [*self.values(), None]
        return List.of(
            [items[at] for at in positions.tolist()], taken_labels(self.names, positions)
        )

    def values(self) -> list[Any]:
        """The members, in order."""
        self._unshared.clear()
        return list(self._items)

    def keys(self) -> list[str]:
        """The members' names, with "" for none."""
        return list(self.names or ("",) * len(self))

    def items(self) -> list[tuple[str, Any]]:
        """Each member with its name."""
        return list(zip(self.keys(), self.values(), strict=True))

    def get(self, name: str, default: object = None) -> Any:
        """The first member of that name, or `default`."""
        return self[name] if name in (self.names or ()) else default

    def append(self, value: object) -> None:
        """Add a member at the end."""
        self.lengthen(("",))
        self.put(len(self) - 1, value)

    def copy(self) -> "List":
        """A list that changes independently of this one."""
        copied = self.of(self.values(), self.names)
        vars(copied).update(vars(self) | vars(copied))  # Its attributes too.
        return copied

    __copy__ = copy

    def __r_cells__(self) -> Cells:
        """Where R takes a list for a vector, each member must be one value."""
        if cells := joined_scalars(self._items):
            return cells
        parts = [cells_of(item, "a member of the list").flat() for item in self._items]
        if any(len(part) != 1 for part in parts):
            raise TypeError("this list cannot serve as a vector of its members; see unlist()")
        return concatenated(parts)

    @property
    def __array__(self) -> Callable[..., NoReturn]:
        """Refuses a list with names, whose members `pd.DataFrame` would take for rows."""
        if self.names is None:
            raise AttributeError("__array__")

        def refuse(*args: object, **kwargs: object) -> NoReturn:
            raise TypeError("a List with names is no array: pass dict(x), or x.values()")

        return refuse

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values())

    def __contains__(self, name: object) -> bool:
        return name in (self.names or self._items)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return List.of(self.values()[key], taken_labels(self.names, key))
        return self.member(self._position(key))

    def __setitem__(self, key: Any, value: object) -> None:
        if isinstance(key, str) and key not in (self.names or ()):
            self.lengthen((str(key),))
        self.put(self._position(key), value)

    def __eq__(self, other: object) -> Any:
        """Against a plain dict or list, Python's equality of the whole."""
        if isinstance(other, dict | list):
            return plain_list(self) == other
        return super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, dict | list) else super().__ne__(other)

    def _position(self, key: Any) -> int:
        if isinstance(key, Position) or getattr(key, "are_positions", False):
            raise TypeError(NOT_FROM_ZERO)
        if not isinstance(key, str):
            return int(range(len(self))[key])
        if key not in (self.names or ()):
            raise KeyError(f"the list has no {key!r}{did_you_mean(key, filter(None, self.keys()))}")
        return self.keys().index(key)

    def to_text(self, digits: int | None = None) -> str:
        return List._printer(self, digits)

    def __str__(self) -> str:
        return self.to_text()


class ListArray(List):
    """A list that is an array of one dimension, as `tapply` gives. Its names are the labels."""

    headings: Headings = None

    def take(self, positions: Array) -> List:
        part = super().take(positions)
        if len(part) < 2:
            return part
        array = ListArray.of(part.values(), part.names)
        array.headings = self.headings
        return array

    def lengthen(self, added: tuple[str, ...]) -> None:
        super().lengthen(added)
        if added:
            self.__class__ = List  # type: ignore[assignment]


class ClassedList(List):
    """A list with a class of R's, for generics such as `plot`. It prints as R's does, as a list."""

    r_classes: ClassVar[tuple[str, ...]]

    def r_inside(self) -> List:
        """The list as `rstr` shows it, with its class among its attributes."""
        plain = List.of(self.values(), self.names)
        plain.attributes = {"class": Vector(self.r_classes), **self.attributes}
        return plain

    def to_text(self, digits: int | None = None) -> str:
        return self.r_inside().to_text(digits)


def stored(x: object) -> Any:
    """`x` as a list keeps it: one of R's values, out of reach of later changes to `x`."""
    if isinstance(x, _SINGLE):
        return r_value(x)
    if isinstance(x, Null):
        return None
    if isinstance(x, pd.Series | pd.DataFrame):
        return r_value(snapshot(x))
    return copy.copy(x) if isinstance(x, RArray | Factor | List | Record) else r_value(x)


@r_form_of(dict, list)
def list_of(x: Any) -> List:
    """A dict, a data frame, or any sequence as a `List` of its values or columns."""
    if isinstance(x, List):
        return x
    if isinstance(x, Mapping | pd.DataFrame):
        return List((item for _, item in x.items()), tuple(map(label_of, x.keys())))
    return List(x)


def plain_list(x: Any) -> Any:
    """A `List` as a dict, or as a list if names are missing or repeat. Anything else as it is."""
    if not isinstance(x, List):
        return x
    is_named = x.names is not None and all(x.names) and len(set(x.names)) == len(x)
    return dict(x.items()) if is_named or not len(x) else x.values()
