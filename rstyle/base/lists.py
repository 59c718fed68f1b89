"""Making lists, and asking for NULL."""

from typing import Any

from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.values import convert
from rstyle.values.lists import List
from rstyle.values.marks import attributes_of


@declare("base", "list")
def rlist(*values: object, **named: object) -> List:
    """R's `list` of `values`. Those that are `named` by a keyword keep that name.

    Examples:
        >>> rlist(1, b="two")
        [[1]]
        [1] 1
        $b
        [1] "two"
    """
    tagged = tagged_arguments(values, named)
    names = tuple(tag for tag, _ in tagged)
    return List((value for _, value in tagged), names if any(names) else None)


@declare("base")
def as_list(x: Any) -> List:
    """`x` as a list: a vector's values, a data frame's columns or a model's fields.

    Examples:
        >>> as_list(c(a=1, b=2)).r.b
        2
    """
    members = convert.members_of(x).copy()
    if convert.is_data_frame(x):
        members.attributes = attributes_of(x)
    return members


@declare("base")
def is_null(x: object) -> bool:
    """Whether `x` is R's NULL: None, `NULL` or `c()`.

    Examples:
        >>> is_null(rlist(a=1).r.b)
        True
    """
    return x is None
