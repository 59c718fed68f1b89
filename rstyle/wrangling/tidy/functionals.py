"""purrr's common functions, which are `lapply` and `Filter` in other words."""

from typing import Any

import pandas as pd

from rstyle.base.combine import unlist
from rstyle.base.functionals import Filter
from rstyle.base.functions import Function, Negate, is_callable
from rstyle.base.mapping import lapply
from rstyle.base.naming import set_names
from rstyle.declarations import Alike, Atomic, declare
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, Kind
from rstyle.values.convert import flat_cells, size_of
from rstyle.values.lists import List
from rstyle.wrangling.tidy.joining import bind_cols, bind_rows


@declare("purrr", "map", lacks=(".progress",))
def map(_x: object, _f: Function, *args: Any, **kwargs: Any) -> List:
    """A list of the function `_f`, given `args` and `kwargs` too, of each item of `_x`."""
    if not is_callable(_f):
        raise NotImplementedError("_f must be a function in rstyle, and no name or position")
    return lapply(_x, _f, *args, **kwargs)


def _declare_typed_map(name: str, kind: Kind) -> None:
    def typed_map(_x: object, _f: Function, *args: Any, **kwargs: Any) -> Atomic:
        results = map(_x, _f, *args, **kwargs)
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
        return set_names(Vector.of(Cells(values, kind).compact()), results.names)

    typed_map.__name__ = name
    typed_map.__doc__ = f"`map` of `_x`, `_f`, `args` and `kwargs`, as a vector of {kind} values."
    declare("purrr")(typed_map)


_declare_typed_map("map_lgl", "logical")
_declare_typed_map("map_int", "integer")
_declare_typed_map("map_dbl", "double")
_declare_typed_map("map_chr", "character")


@declare("purrr", "map_df", "map_dfr")
def map_df(
    _x: object, _f: Function, *args: Any, _id: str | None = None, **kwargs: Any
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
