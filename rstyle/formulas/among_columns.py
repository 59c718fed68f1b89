"""Arguments that R evaluates among a frame's columns, such as ``lambda: age > 30``."""

import functools
from collections.abc import Callable, Iterable, Mapping
from types import CellType, CodeType, FunctionType
from typing import Any, NoReturn

import pandas as pd

from rstyle.base.functions import is_callable, is_delayed
from rstyle.language.names import python_name
from rstyle.language.source import COLUMN_NAMES, COLUMN_NAMES_IN
from rstyle.values.convert import column_value
from rstyle.values.lists import stored
from rstyle.values.records import Record

Columns = Mapping[str, Callable[[], Any]]  # For each name in R, what gives its value.


def among_columns(argument: Any, data: Any, read: Callable[[Any], Columns] | None = None) -> Any:
    """The value of an argument that is declared `among_columns`.

    A function without arguments is called, and finds the columns of `data`, or whatever `read`
    makes of them, before the variables around it. Any other argument is its own value.
    """
    if not is_delayed(argument, with_defaults=True):
        return argument
    code, outer = argument.__code__, argument.__globals__
    inner = ColumnsBeforeGlobals((read or columns_of)(data), outer, argument.__builtins__, code)
    cells = zip(code.co_freevars, argument.__closure__ or (), strict=True)
    closure = tuple(inner.cell_for(name, cell) for name, cell in cells)
    try:
        return FunctionType(code, inner, None, argument.__defaults__, closure)()
    finally:
        outer.update(inner)  # Python stores what a `global` statement assigns in the stand-in.


def columns_of(data: Any) -> Columns:
    """The columns of a frame, a list's named items or a model's fields. A name means its first."""
    if isinstance(data, pd.DataFrame):
        at_name = reversed(list(enumerate(map(str, data.columns))))
        return {name: functools.partial(_column, data, at) for at, name in at_name}
    if isinstance(data, Record):
        return {name: functools.partial(data.r.__getitem__, name) for name in data.field_names()}
    if not hasattr(data, "items") or isinstance(data, pd.Series):
        return {}
    items = reversed(list(data.items()))
    return {str(name): functools.partial(stored, item) for name, item in items if name}


def _column(frame: pd.DataFrame, position: int) -> Any:
    return column_value(frame.iloc[:, position])


def spellings_of(names: Iterable[str]) -> dict[str, str]:
    """Each way to write these names in Python, and the name that it stands for."""
    plain = {name: python_name(name) for name in names}
    own = [name for name, spelling in plain.items() if spelling == name]
    renamed = [name for name, spelling in plain.items() if spelling != name]
    # Later claims win: beside a column a_b, the column a.b is a_b_.
    claims = [(own, "_"), (renamed, "_"), (renamed, ""), (own, "")]
    return {plain[name] + suffix: name for group, suffix in claims for name in group}


def in_place_of(outer: object, spelling: str, column: Callable[[], Any]) -> Any:
    """What a column's name means where it would otherwise mean `outer`. A function stays one."""
    return _FunctionBesideColumn(outer, spelling) if is_callable(outer) else column()


class _FunctionBesideColumn:
    """A function that has a column's name. Unguarded, ``type == "a"`` would be silently False."""

    def __init__(self, function: Any, spelling: str) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function, self._spelling = function, spelling

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def __hash__(self) -> int:
        return hash(self._function)

    def __eq__(self, other: object) -> bool:
        return bool(self._function == other) if is_callable(other) else self._refuse()

    def _refuse(self, *_: object) -> NoReturn:
        name = self._spelling
        raise TypeError(f"{name} is a function here: write {name}_ for the column")

    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __iter__ = _refuse


class ColumnsBeforeGlobals(dict[str, Any]):
    """Stands in for a function's globals. A column is converted when it is first used.

    Attributes:
        columns: The columns, by their names in R.
        code: The function's code.
    """

    def __init__(
        self, columns: Columns, outer: dict[str, Any], builtins: dict[str, Any], code: CodeType
    ) -> None:
        # Python reads these two directly, and never asks `__missing__` for them.
        super().__init__({key: outer[key] for key in ("__name__", "__builtins__") if key in outer})
        self.columns, self.code = columns, code
        self._outer, self._builtins = outer, builtins
        self._names = spellings_of(columns)
        COLUMN_NAMES_IN[code] = outer.get(COLUMN_NAMES, {}) | self._names
        self._column = functools.cache(self._read)

    def __missing__(self, spelling: str) -> Any:
        if spelling == COLUMN_NAMES:
            return COLUMN_NAMES_IN[self.code]
        if spelling not in self._names:
            return self._outer[spelling]
        outer = self._outer.get(spelling, self._builtins.get(spelling))
        return in_place_of(outer, spelling, lambda: self._column(spelling))

    def _read(self, spelling: str) -> Any:
        name = self._names[spelling]
        if name != (plain := python_name(name)):
            for other in self.columns:
                if other not in (name, plain) and python_name(other) == plain:
                    raise NameError(
                        f"{spelling} may be the column {name!r} or {other!r}: rename one"
                    )
        return self.columns[name]()

    def get(self, spelling: str, default: Any = None, /) -> Any:
        try:
            return self[spelling]
        except KeyError:
            return default

    def cell_for(self, spelling: str, cell: CellType) -> CellType:
        """`cell`, which holds a variable of an enclosing function, unless a column hides it."""
        if spelling not in self._names:
            return cell
        try:
            outer = cell.cell_contents
        except ValueError:  # It has yet to be assigned.
            outer = None
        return CellType(in_place_of(outer, spelling, lambda: self._column(spelling)))
