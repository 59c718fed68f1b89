"""purrr's common functions, which are `lapply` and `Filter` in other words."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from rstyle.base import naming
from rstyle.base.combine import unlist
from rstyle.base.functionals import Filter, Reduce
from rstyle.base.functions import Function, Negate, checked_function, is_callable
from rstyle.base.mapping import lapply, mapply
from rstyle.base.shape import length
from rstyle.base.tags import named
from rstyle.declarations import Alike, Atomic, declare
from rstyle.runtime.arguments import lone_item, one_integer
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, Kind
from rstyle.values.convert import assignable, flat_cells, members_of, names_of, size_of, text_cells
from rstyle.values.lists import List
from rstyle.wrangling.tidy.binding import bind_cols, bind_rows


@declare("purrr", lacks=(".progress", ".default"))
def map(_x: object, _f: Function | str | int, *args: Any, **kwargs: Any) -> List:
    """A list of the function `_f`, given `args` and `kwargs` too, of each item of `_x`.

    A name or a position as `_f` takes that member of each item, or NULL if there is none.
    """
    function: Any = _f if is_callable(_f) else partial(_member, lone_item(_f))
    return lapply(_x, function, *args, **kwargs)


def _member(key: Any, item: Any) -> Any:
    if isinstance(key, str):
        return assignable(item).r[key] if key in text_cells(naming.names(item)).values else None
    place = one_integer(key, "_f", at_least=1)
    return assignable(item).r[place] if place <= length(item) else None


@declare("purrr", lacks=(".progress",))
def pmap(_l: object, _f: Function, *args: Any, **kwargs: Any) -> List:
    """A list of `_f` of each row of the frame or list `_l`, given `args` and `kwargs` too."""
    columns = members_of(_l).items()
    if len(sizes := {size_of(column) for _, column in columns} - {1}) > 1:
        raise ValueError(f"the vectors must have one length or one value, not {sorted(sizes)}")
    vectors = [named(**{tag: column}) if tag else column for tag, column in columns]
    more = List([*args, *kwargs.values()], (*[""] * len(args), *kwargs))
    results = mapply(_f, *vectors, MoreArgs=more, SIMPLIFY=False, USE_NAMES=False)
    names = names_of(columns[0][1])
    return List.of(results, names if names and len(names) == len(results) else None)


@declare("purrr", lacks=(".progress",))
def map2(_x: object, _y: object, _f: Function, *args: Any, **kwargs: Any) -> List:
    """A list of `_f` of each pair of items of `_x` and `_y`, given `args` and `kwargs` too."""
    return pmap(List([_x, _y]), _f, *args, **kwargs)


@declare("purrr")
def imap(_x: object, _f: Function, *args: Any, **kwargs: Any) -> List:
    """`map2` of `_x` and its names, or else its positions, with `_f`, `args` and `kwargs`."""
    return map2(_x, Vector(names_of(_x) or range(1, length(_x) + 1)), _f, *args, **kwargs)


def _as_vector(results: List, kind: Kind, name: str) -> Atomic:
    if any(size_of(result) != 1 for result in results):
        raise ValueError(f"{name}() needs one value for each item; see map()")
    cells = flat_cells(unlist(results))
    if kind == "character" and cells.kind != kind and not cells.missing().all():
        raise TypeError(f"{name}() needs text, not {cells.kind} values")
    values = cells.texts() if kind == "character" else cells.floats("each result")
    if kind in ("integer", "logical"):
        known = values[~cells.missing()]
        if (known != (known.round() if kind == "integer" else known != 0)).any():
            raise TypeError(f"{name}() needs {kind} values; see map_dbl()")
    return naming.set_names(Vector.of(Cells(values, kind).compact()), results.names)


def _declare_typed(mapper: Callable[..., List], ending: str, kind: Kind) -> None:
    """Declare such a function as `map_dbl`, which has the parameters of `mapper`."""
    name, own = f"{mapper.__name__}_{ending}", inspect.signature(mapper)

    def typed(*args: Any, **kwargs: Any) -> Atomic:
        return _as_vector(mapper(*args, **kwargs), kind, name)

    typed.__name__, typed.__doc__ = name, f"{mapper.__doc__}\n\nThey become one {kind} vector."
    typed.__signature__ = own.replace(return_annotation=Atomic)  # type: ignore[attr-defined]
    declare("purrr")(typed)


_KINDS: dict[str, Kind] = {"lgl": "logical", "int": "integer", "dbl": "double", "chr": "character"}
for _ending, _kind in _KINDS.items():
    for _mapper in (map, map2, pmap):
        _declare_typed(_mapper, _ending, _kind)


@declare("purrr", "map_df", "map_dfr")
def map_df(
    _x: object, _f: Function | str | int, *args: Any, _id: str | None = None, **kwargs: Any
) -> pd.DataFrame:
    """`map` of `_x`, `_f`, `args` and `kwargs`, and then `bind_rows` of the results with `_id`."""
    return bind_rows(map(_x, _f, *args, **kwargs), _id=_id)


@declare("purrr")
def map_dfc(_x: object, _f: Function, *args: Any, **kwargs: Any) -> pd.DataFrame:
    """`map` of `_x`, `_f`, `args` and `kwargs`, and then `bind_cols` of the results."""
    return bind_cols(map(_x, _f, *args, **kwargs))


@declare("purrr", visible=False)
def walk(_x: Any, _f: Function, *args: Any, **kwargs: Any) -> Alike:
    """Call `_f` with each item of `_x`, `args` and `kwargs`, for what it does. Gives `_x` back."""
    map(_x, _f, *args, **kwargs)
    return _x


@declare("purrr")
def keep(_x: Any, _p: Function) -> Alike:
    """The items or columns of `_x` of which the function `_p` is True."""
    return Filter(_p, _x)


@declare("purrr")
def discard(_x: Any, _p: Function) -> Alike:
    """The items or columns of `_x` of which the function `_p` is False."""
    return Filter(Negate(_p), _x)


@declare("purrr")
def list_rbind(x: object, *, names_to: str | None = None) -> pd.DataFrame:
    """`bind_rows` of the frames in the list `x`, with their names or positions in `names_to`."""
    frame = bind_rows(x, _id=names_to)
    return frame if names_to is None or names_of(x) else frame.astype({names_to: int})


@declare("purrr", lacks=(".init", ".dir"))
def reduce(_x: object, _f: Function, *args: Any, **kwargs: Any) -> Any:
    """`Reduce` of the items of `_x` by the function `_f`, given `args` and `kwargs` too."""
    function = checked_function(_f, "_f")
    return Reduce(lambda so_far, item: function(so_far, item, *args, **kwargs), _x)


@declare("purrr")
def negate(_p: Function) -> Function:
    """The function that is True where the function `_p` is False."""
    return Negate(_p)


@declare("purrr")
def set_names(x: Any, nm: object = ...) -> Alike:
    """`x` with the names `nm`; by default, its own values."""
    return naming.set_names(x, x if nm is ... else nm)
