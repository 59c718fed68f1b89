"""Making lists, and asking for NULL."""

from typing import Any

from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.values import convert
from rstyle.values.lists import List, list_of, stored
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


@declare("utils", lacks=("keep.null",))
def modifyList(x: object, val: object) -> Any:
    """A copy of the list `x` in which the members of `val` replace those of the same name.

    A list within both is changed in the same way, and None removes a member.

    Examples:
        >>> modifyList(rlist(cost=1, gamma=2), rlist(cost=10)).r.cost
        10
    """
    if not (convert.has_members(x) and convert.has_members(val)):
        raise TypeError(f"x and val must be lists, not {shown(x)} and {shown(val)}")
    result, changes = stored(x), list_of(val)
    for name in filter(None, changes.keys()):
        old, new = list_of(result).get(name), changes[name]
        are_lists = convert.has_members(old) and convert.has_members(new)
        result.r[name] = modifyList(old, new) if are_lists else new
    return result


@declare("base")
def is_null(x: object) -> bool:
    """Whether `x` is R's NULL: None, `NULL` or `c()`.

    Examples:
        >>> is_null(rlist(a=1).r.b)
        True
    """
    return x is None
