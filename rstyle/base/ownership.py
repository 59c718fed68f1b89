"""Where Python's own values fall short of R's: they lack its operators, and are shared."""

from typing import Any

from rstyle.declarations import OUR_OWN, declare
from rstyle.values.arrays import Null
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import assignable, is_data_frame, names_of
from rstyle.values.labelled import FrameOperand
from rstyle.values.polars import from_polars
from rstyle.values.protocols import r_value
from rstyle.values.scalars import Scalar, Text

_NUMBERS = (float, int)


class _TextOperand(Text):
    """A string that R's `+` refuses, where Python's would join it to another."""

    __add__, __radd__ = Scalar.__add__, Scalar.__radd__

    def __r_cells__(self) -> Cells:
        return character_cells([str(self)])


@declare(OUR_OWN, for_python=True)
def as_r(x: Any) -> Any:
    """`x` with R's operators and brackets, which rstyle's own values have already.

    Use it on a plain number, string or None, on a Series, or on a data frame as an operand.

    Examples:
        >>> as_r(0) / 0
        NaN
        >>> d = data_frame(a=c(1, 4))
        >>> rprint(as_r(d.rloc(drop=False)[2, ]) - d.rloc(drop=False)[1, ])
          a
        2 3
    """
    if isinstance(x, _NUMBERS):  # What a loop divides by.
        return r_value(x)
    if type(x) in (str, Text):
        return _TextOperand(x).named(names_of(x))
    if x is None or type(x) is Null:
        return Null()
    return FrameOperand(x) if is_data_frame(x := from_polars(x)) else r_value(x)


@declare(OUR_OWN)
def copy_of(x: Any) -> Any:
    """The copy of `x` that R's `y <- x` makes. It costs little until either is changed.

    A single value becomes a vector, and NULL one that can grow.

    Examples:
        >>> x = copy_of(5)
        >>> x.rloc[3] = 7
        >>> x
        [1]  5 NA  7
    """
    return assignable(x)
