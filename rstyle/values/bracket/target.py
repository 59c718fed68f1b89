"""What all the brackets share."""

import weakref
from typing import Generic, Self, TypeVar

Target = TypeVar("Target")


class Bracket(Generic[Target]):
    """The object that `.rloc` reads and writes."""

    def __init__(self, target: Target, drop: bool = True) -> None:
        self._target, self._drop = target, drop

    def __call__(self, *, drop: bool = True) -> Self:
        """R's `drop=FALSE`: `d.rloc(drop=False)[:, 1]` keeps the dimensions of length 1."""
        return type(self)(self._target, drop)

    def _lasting_target(self) -> Target:
        """The target of an assignment, which would be lost if nobody else held it.

        R's `d$x[i] <- v` and `names(d)[i] <- v` write back into `d`. Python's cannot.
        """
        reference = weakref.ref(self._target)
        del self._target
        if (target := reference()) is None:
            raise TypeError(
                "this assignment would change only a temporary copy. For d['x'].rloc[i] = v write "
                "d.rloc[i, 'x'] = v; for names(d).rloc[i] = v write "
                "d = set_names(d, replace(names(d), i, v))"
            )
        self._target = target
        return target
