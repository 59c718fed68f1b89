"""`.r`, which is R's `$` and `[[`: one member of a list, a frame, a model or a vector."""

import copy
import weakref
from collections.abc import Iterable
from typing import Any

import pandas as pd

from rstyle.runtime.arguments import did_you_mean, shown
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Matrix, Null, RArray, Vector
from rstyle.values.bracket.frames import MATRIX_AS_COLUMN, column_at
from rstyle.values.bracket.lists import become_list
from rstyle.values.bracket.subscripts import Axis, one_cell, positions_of
from rstyle.values.bracket.target import Accessor, Home, Target
from rstyle.values.convert import (
    assignable,
    column_value,
    flat_cells,
    is_data,
    is_list,
    is_null,
    names_of,
    size_of,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import index_labels
from rstyle.values.lists import List, stored
from rstyle.values.marks import (
    column_parts,
    is_matrix,
    is_tibble,
    matrix_column,
    set_column_attributes,
)
from rstyle.values.protocols import Value
from rstyle.values.records import Record
from rstyle.values.scalars import Scalar
from rstyle.values.times import calendar_part, is_date


class Members(Accessor[Target]):
    """`x.r.name` and `x.r[k]`, where `k` is a name or a position from 1."""

    ATTRIBUTE = "r"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Python's and IPython's own questions.
            raise AttributeError(name)
        return self._named(name)

    def __setattr__(self, name: str, value: object) -> None:
        self[_Dollar(name)] = value

    def __delattr__(self, name: str) -> None:
        self[_Dollar(name)] = None

    def __delitem__(self, key: Any) -> None:
        self[key] = None

    def __dir__(self) -> Iterable[str]:
        return [name.replace(".", "_") for name in self._names() if name]

    def __getitem__(self, key: Any) -> Any:
        key = _one_key(key)
        if not isinstance(key, str):
            return self._member(self._position(key))
        names = self._names()
        if key in names:
            return self._member(names.index(key))
        # A name with a dot cannot follow `.r.`, so this may be R's `$`, which completes names.
        if "." in key and len(completions := self._completions(key)) == 1:
            warn(f"there is no {key!r}, so it was taken to abbreviate {completions[0]!r}")
            return self[completions[0]]
        return self._absent(key)

    def _completions(self, start: str) -> list[str]:
        """The names that R's `$` would take `start` to abbreviate. A tibble allows none."""
        names = () if is_tibble(self._target) else self._names()
        return [name for name in names if name and name.startswith(start)]

    def _named(self, name: str) -> Any:
        names = self._names()
        if name not in names:
            respelt = [each for each in names if each and each.replace(".", "_") == name]
            matches = respelt or self._completions(name)
            if len(matches) != 1:
                return self._absent(name)
            if not respelt:  # R reads the longer name, but assigns to the one that was written.
                member = copy.copy(self._member(names.index(matches[0])))
                is_ours = isinstance(member, Value)
                return self._at_home(member, _Dollar(name)) if is_ours else member
            name = matches[0]
        return self._member(names.index(name))

    def _position(self, key: object) -> int:
        positions = positions_of(key, Axis(self._count(), "member", self._names))
        if len(positions) != 1:
            raise IndexError(f".r[{shown(key)}] must select one member, not {len(positions)}")
        return int(positions[0])

    def _absent(self, name: str) -> Any:
        return self._at_home(Null(), name)

    def _at_home(self, member: Any, key: str | int) -> Any:
        """`member`, which from now on knows where an assignment into it belongs."""
        object.__setattr__(member, "_home", Home(weakref.ref(self._target), key))
        return member

    def _change_member(self, place: str | int, accessor: str, key: object, value: object) -> None:
        member = assignable(self._named(place) if isinstance(place, _Dollar) else self[place])
        getattr(member, accessor)[key] = value
        self._assign(place, member)

    def _count(self) -> int:
        return len(self._names())

    def _names(self) -> tuple[str, ...]:
        raise NotImplementedError

    def _member(self, position: int) -> Any:
        raise NotImplementedError


class _Dollar(str):
    """A name that came after `.r.`, where R has `$`."""


class ListMembers(Members[List]):
    """The members of a list."""

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, RArray) and key.size > 1:  # R goes a level deeper for each value.
            return self[key.rloc[1]].r[key.rloc[-1]]
        return super().__getitem__(key)

    def _count(self) -> int:
        return len(self._target)

    def _names(self) -> tuple[str, ...]:
        return self._target.names or ()

    def _member(self, position: int) -> Any:
        member = self._target.member(position)
        if member is None or isinstance(member, Scalar):  # These cannot change in place.
            fresh = Null() if member is None else member.duplicate().named(member.names)
            return self._at_home(fresh, position + 1)
        return member

    def _assign(self, key: Any, value: Any) -> None:
        key, items = _one_key(key), self._target
        if is_null(value):
            if key in self._names() if isinstance(key, str) else key <= len(items):
                items.rloc[key] = None
        elif isinstance(key, int) and 0 < key <= len(items):
            items.put(int(key) - 1, value)
        else:
            items.rloc[key] = List([value])


class FrameMembers(Members[pd.DataFrame]):
    """The columns of a data frame, as vectors and factors."""

    def __new__(cls, frame: pd.DataFrame) -> Any:
        return VectorMembers(frame) if is_matrix(frame) else super().__new__(cls)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            return self._target.rloc(drop=True)[key]
        if not isinstance(key, str) and (parts := column_parts(self._target)):
            key = Vector(list(parts)).r[key]
        return super().__getitem__(key)

    def _names(self) -> tuple[str, ...]:
        return index_labels(self._target.columns)

    def _absent(self, name: str) -> Any:
        if parts := matrix_column(self._target, name):
            labels = list(parts.values()) if any(parts.values()) else None
            return Matrix(self._target[list(parts)].to_numpy(copy=True), None, labels)
        return super()._absent(name)

    def _member(self, position: int) -> Any:
        return self._at_home(column_value(column_at(self._target, position)), position + 1)

    def _assign(self, key: Any, value: Any) -> None:
        frame = self._target
        if isinstance(key, tuple):
            frame.rloc[key] = value
        else:
            if getattr(value, "ndim", 1) == 2 and value.shape[1] > 1:
                raise NotImplementedError(MATRIX_AS_COLUMN)
            if isinstance(value, List) and len(value):
                differs_from_r("R keeps a column of lists, and rstyle their values; see unlist()")
            is_one_column = isinstance(value, pd.DataFrame) and value.shape[1] == 1
            key = _one_key(key)
            frame.rloc[:, key] = [value] if size_of(value) and not is_one_column else value
            kept = dict(value.attributes) if isinstance(value, Factor | Vector) else {}
            if is_tibble(frame) and is_data(value) and len(names_of(value) or ()) == len(frame) > 0:
                kept["names"] = names_of(value)  # A plain frame drops them.
            if kept:
                label = str(key) if isinstance(key, str) else frame.columns[key - 1]
                set_column_attributes(frame, label, kept)

    def _change_member(self, place: str | int, accessor: str, key: object, value: Any) -> None:
        frame = self._target
        if isinstance(value, int | float | str) and one_cell((key, place), frame.shape):
            frame.rloc[key, place] = value  # In place, so that a loop copies no column.
        else:
            super()._change_member(place, accessor, key, value)


class RecordMembers(Members[Record]):
    """The fields of a model."""

    def _names(self) -> tuple[str, ...]:
        return self._target.FIELDS

    def _position(self, key: object) -> int:
        if not self._target.HAS_EVERY_FIELD:
            raise TypeError("in R it has more fields than in rstyle, so ask for one by its name")
        return self._names().index(List(self._target.field_names()).r[key])

    def _member(self, position: int) -> Any:
        name = self._names()[position]
        field = self._target.field(name)
        if name in self._target.CHANGEABLE:
            return field
        if isinstance(field := stored(field), RArray | List):
            return self._at_home(field, name)  # So that an assignment into it is refused by name.
        return Null() if field is None else field

    def _assign(self, key: Any, value: Any) -> None:
        setattr(self._target, _one_key(key).replace(".", "_"), stored(value))

    def _absent(self, name: str) -> Any:
        # R's model may have the field, so NULL could be a wrong answer.
        hint = did_you_mean(name, self._names()) or f"; it has {', '.join(self._names())}"
        raise AttributeError(f"rstyle's {type(self._target).__name__} has no field {name!r}{hint}")


class VectorMembers(Members[Any]):
    """The cells of a vector, a factor or a matrix, without their names."""

    def __getitem__(self, key: Any) -> Any:
        vector = self._target
        if is_null(vector):
            return self._inside_null(key)
        if not isinstance(key, tuple):
            key = _one_key(key)
            key = key if type(key) is int and 0 < key <= self._count() else self._position(key) + 1
        cell = vector.rloc[key]
        if size_of(cell) != 1:
            raise IndexError(f".r[] must select one cell, not {size_of(cell)}")
        if isinstance(cell, RArray):
            return cell.cell((0,) * cell.ndim)
        return cell.named(None) if isinstance(cell, Scalar) else cell

    def _named(self, name: str) -> Any:
        if is_null(self._target):
            return self._inside_null(name)
        if is_date(self._target) and (part := calendar_part(self._target, name)) is not None:
            return part
        raise AttributeError(
            f"$ operator is invalid for atomic vectors: write .r[{name!r}] or .rloc"
        )

    def _inside_null(self, key: Any) -> Null:
        """A member of NULL, which keeps that alive for `x.r.a.r.b.rloc[1] = 0` to create both."""
        member, container = Null(), self._target
        vars(member)["_home"] = Home(lambda: container, key)
        return member

    def _change_member(self, place: str | int, accessor: str, key: object, value: object) -> None:
        member = Null()
        getattr(member, accessor)[key] = value
        if home := getattr(self._target, "_home", None):
            home.container().r._change_member(home.key, "r", place, member)
        else:
            self[place] = member

    def _count(self) -> int:
        return size_of(self._target)

    def _names(self) -> tuple[str, ...]:
        return names_of(self._target) or ()

    def _assign(self, key: Any, value: Any) -> None:
        vector = self._target
        is_cell = not is_list(value) and not isinstance(value, pd.DataFrame) and is_data(value)
        if is_null(vector) and is_null(value):
            return
        if isinstance(vector, Vector) and (
            is_null(vector) or isinstance(key, _Dollar) or (not is_cell and size_of(value) == 1)
        ):
            if len(vector) and isinstance(key, _Dollar):
                warn("Coercing LHS to a list", RWarning)
            become_list(vector)
            vector.r[key] = value
        elif isinstance(key, _Dollar):
            raise TypeError(f"$ is invalid for {shown(vector)}; see as_data_frame()")
        elif size_of(value) != 1:
            raise ValueError(f".r[] = takes one value, not {size_of(value)}")
        else:
            vector.rloc[key if isinstance(key, tuple) else _one_key(key)] = value


def _one_key(key: Any) -> Any:
    """A name as a str and a position as an int. As in R, a factor counts as its code."""
    if type(key) in (int, str, _Dollar):
        return key
    cells = flat_cells(key, "the subscript of .r[]", factor_codes=True)
    if len(cells) != 1 or cells.missing()[0]:
        raise IndexError(f".r[] takes one name or one position, not {shown(key)}")
    return cells.values.item() if cells.kind == "character" else int(cells.values.item())
