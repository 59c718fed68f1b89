"""pandas' objects with R's operators: predictions, and the other Series that rstyle returns.

What pandas' own methods make of them is plain again, and follows pandas' rules.
"""

from collections.abc import Callable
from typing import Any, Self, cast

import pandas as pd

from rstyle.values.marks import is_matrix
from rstyle.values.protocols import ABOVE_PANDAS, Value, r_form_of

# Before pandas 3, a column or a slice is a view, and writing to it would change its frame.
COPIES_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3
_IN_PLACE = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor")


class _Labelled(Value):
    __pandas_priority__ = ABOVE_PANDAS

    @classmethod
    def of(cls, plain: Any) -> Self:
        """The same data, labels and marks, with R's operators."""
        labelled: Any = cls(plain, copy=False)  # type: ignore[call-arg]
        if plain.attrs:
            labelled.attrs = plain.attrs
        return cast(Self, labelled)

    def copy(self, deep: bool = True) -> Self:
        """A copy that keeps R's operators."""
        return self.of(super().copy(deep))  # type: ignore[misc]


class RSeries(_Labelled, pd.Series):  # type: ignore[misc]
    """A Series whose operators are R's: by position, with recycling, and keeping NA.

    Examples:
        >>> x = data("iris").rloc[:, 1]
        >>> rprint(head(x.rloc[-1] - x.rloc[-150], 3))
        [1] -0.2 -0.2 -0.1
    """

    def __bool__(self) -> bool:
        """As in R, one value can be a condition."""
        return bool(self.r[1]) if len(self) == 1 else super().__bool__()


class RFrame(_Labelled, pd.DataFrame):  # type: ignore[misc]
    """A DataFrame that is a matrix in R, such as predicted probabilities, with R's operators.

    Examples:
        >>> iris = data("iris")
        >>> isinstance(predict(rpart("Species ~ .", iris), iris), RFrame)
        True
    """


class ColumnFrame(_Labelled, pd.DataFrame):  # type: ignore[misc]
    """A tibble's `[i, j]` for one column. It has R's operators, as a data frame's vector would."""


class FrameOperand(Value):
    """A data frame as an operand of R's operators, which a plain DataFrame does not have."""

    __pandas_priority__ = ABOVE_PANDAS
    __array_ufunc__ = None

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame, self.rloc, self.r = frame, frame.rloc, frame.r

    def __bool__(self) -> bool:
        raise TypeError("a data frame cannot be a condition; see any() and all()")

    def _takes(self, other: object, function: object) -> bool:
        return True


r_form_of(pd.Series)(RSeries.of)


@r_form_of(pd.DataFrame)
def _matrix_or_frame(frame: pd.DataFrame) -> pd.DataFrame:
    return RFrame.of(frame) if is_matrix(frame) else frame


def snapshot(x: Any) -> Any:
    """A copy of a Series or a DataFrame, which shares its memory only where that is safe."""
    return x.copy(deep=not COPIES_ON_WRITE)


def own_column(column: pd.Series) -> pd.Series:
    """A column just taken from its frame, safe from changes to that. Quicker than `snapshot`."""
    return column if COPIES_ON_WRITE else column.copy()


def let_pandas_defer_in_place() -> None:
    """Make `series += vector` mean `series = series + vector`.

    pandas leaves `+` to an operand of higher priority, but its `+=` then fails where it should
    decline too. No operation among pandas' own objects changes.
    """

    def declining(method: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        def in_place(self: Any, other: Any) -> Any:
            is_ours = isinstance(other, Value) and hasattr(other, "__pandas_priority__")
            return NotImplemented if is_ours or isinstance(self, Value) else method(self, other)

        return in_place

    for cls in (pd.Series, pd.DataFrame):
        for name in _IN_PLACE:
            setattr(cls, f"__i{name}__", declining(getattr(cls, f"__i{name}__")))
