"""What all the brackets share."""

import weakref
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from rstyle.values.arrays import NULL
from rstyle.values.scalars import Scalar

Target = TypeVar("Target")


class Home(NamedTuple):
    """The frame or list that a value was read from by `.r`, and its name or position there.

    R's `d$x[i] <- v` takes a column, changes it and puts it back. So does `d.r.x.rloc[i] = v`.
    """

    container: Callable[[], Any]
    key: str | int


class Accessor(Generic[Target]):
    """The object that `.rloc` or `.r` reads and writes."""

    ATTRIBUTE: str
    _target: Target

    def __init__(self, target: Target) -> None:
        vars(self)["_target"] = target

    def __setitem__(self, key: Any, value: object) -> None:
        home = getattr(self._target, "_home", None)
        if self._is_held():
            self._assign(key, value)
        elif home is None or (container := home.container()) is None:
            raise TypeError(
                "this assignment would change only a temporary copy, or a single value or NULL, "
                "which never change. For d['x'].rloc[i] = v write d.r.x.rloc[i] = v; for "
                "names(d).rloc[i] = v write d = set_names(d, replace(names(d), i, v)); to let x "
                "grow, start from x = c(x)"
            )
        else:
            container.r._change_member(home.key, self.ATTRIBUTE, key, value)

    def _assign(self, key: Any, value: Any) -> None:
        raise TypeError(f"a part of this {type(self._target).__name__} cannot be assigned to")

    def _is_held(self) -> bool:
        """Whether the target can change in place, and anyone but this accessor would see that."""
        if isinstance(self._target, Scalar) or self._target is NULL:
            return False
        reference = weakref.ref(vars(self).pop("_target"))
        vars(self)["_target"] = reference()
        return self._target is not None


class Bracket(Accessor[Target]):
    """R's `[`."""

    ATTRIBUTE = "rloc"
    _drop = True

    def __call__(self, *, drop: bool = True) -> Self:
        """R's `drop=FALSE`: `d.rloc(drop=False)[:, 1]` keeps the dimensions of length 1."""
        bracket = type(self)(self._target)
        bracket._drop = drop
        return bracket
