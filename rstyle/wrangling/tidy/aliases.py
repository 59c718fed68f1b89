"""magrittr's words for R's operators, which can be steps of a pipe."""

from typing import Any

from rstyle.base import naming
from rstyle.declarations import Alike, declare
from rstyle.values.convert import assignable


@declare("magrittr")
def extract2(x: Any, i: object) -> Any:
    """The member of `x` with the name or position `i`: ``x.r[i]``.

    Examples:
        >>> extract2(data("women"), "height").rloc[1:2]
        [1] 58 59
    """
    return assignable(x).r[i]


@declare("magrittr", "use_series", bare_names=("name",))
def use_series(x: Any, name: str) -> Any:
    """The member of `x` with that `name`: ``x.r.name``.

    Examples:
        >>> use_series(data("women"), "height").rloc[1:2]
        [1] 58 59
    """
    return getattr(x.r, name)


@declare("magrittr", "set_colnames")
def set_colnames(x: Any, value: object) -> Alike:
    """The frame or matrix `x` with `value` as its column names."""
    return naming.set_colnames(x, value)
