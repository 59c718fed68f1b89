"""Pictures of a function, and of the columns of a matrix."""

import functools
import re
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.additions import lines
from rstyle.graphics.colours import colours_of, hex_codes
from rstyle.graphics.coordinates import Variable, columns_of
from rstyle.graphics.frames import fix_limits, set_titles, typed_as
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import numbers_of, pass_over, recycled, texts_of
from rstyle.graphics.results import DrawnList
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.symbols import Pen
from rstyle.language.calls import argument_text
from rstyle.runtime.arguments import checked_function, one_flag, one_integer, one_number
from rstyle.values.arrays import Vector
from rstyle.values.columns import as_column

_MOST_POINTS = 10_000_000
_COLUMN_SYMBOLS = tuple("1234567890abcdefghijklmnopqrstuvwxyz")


@declare("graphics", visible=False, picture="starts", quotes=True, of_x=("expr",), lacks=("xname",))
def curve(
    expr: Callable[[Any], Any],
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    *,
    xlab: object = "x",
    ylab: object = None,
    log: str = "",
    xlim: object = None,
    ax: Axes | None = None,
    **options: Any,
) -> DrawnList:
    """Draw a function.

    Args:
        expr: A function of a vector, such as ``dnorm`` or ``lambda x: x**2``.
        from_: The first x: by default that of `xlim` or of the picture it is added to, or else 0.
        to: The last x, which is alike, or else 1.
        n: The number of points.
        add: Add it to the current picture.
        type: As in `plot_default`, like `xlab`, `ylab`, `log`, `xlim` and `ax`.
        **options: Other arguments of `plot_default`, or of `lines`.

    Returns:
        R's list of the ``x`` and ``y`` of the points. It has the attributes of the Axes too.

    Examples:
        >>> curve(lambda x: x**2, 0, 1, n=3).r.y
        [1] 0.00 0.25 1.00
    """
    function = checked_function(expr, "expr")
    if one_flag(add, "add"):
        ax = pages.current_axes(ax, "curve")
        log = "x" * (ax.get_xscale() == "log")
    if from_ is None or to is None:
        first, last = _range_in(ax if add else None) if xlim is None else numbers_of(xlim, "xlim")
        from_, to = first if from_ is None else from_, last if to is None else to
    above = 0 if "x" in log else None
    ends = one_number(from_, "from_", above=above), one_number(to, "to", above=above)
    count = one_integer(n, "n", at_least=1, at_most=_MOST_POINTS)
    x = Vector((np.geomspace if "x" in log else np.linspace)(*ends, count))
    if len(as_column(y := function(x), "the result of expr")) != count:
        raise ValueError("expr must give a value for each x: for one at a time, use sapply()")
    if add:
        ax = lines(x, y, type, ax=ax, **options)
    else:
        typed = argument_text("curve", ("expr",), "expr") or "f"
        label = re.sub(r"^function ?\(x\) ", "", typed) if "(" in typed else f"{typed}(x)"
        titles: dict[str, Any] = {"xlab": xlab, "ylab": label if ylab is None else ylab}
        ax = plot_default(x, y, type, xlim, log=log, ax=ax, **titles, **options)
    return DrawnList.named(x=x, y=y).on(ax)


@plot_method.register(FunctionType | BuiltinFunctionType | np.ufunc | functools.partial)
def _plot_function(
    x: Callable[[Any], Any], y: float | None = None, to: float | None = None, **options: Any
) -> Any:
    defaults: dict[str, Any] = {"from_": y, "to": to, "ylab": typed_as("plot", "x", x)}
    return curve(x, **defaults | options)


@declare("graphics", visible=False, picture="starts", quotes=True)
def matplot(
    x: object = None,
    y: object = None,
    type: object = "p",
    lty: object = (1, 2, 3, 4, 5),
    lwd: object = 1,
    *,
    pch: object = None,
    col: object = (1, 2, 3, 4, 5, 6),
    cex: object = 1,
    bg: object = 0,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    add: bool = False,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw each column of one matrix against a vector, or against each column of another.

    Args:
        x: The x of the points, or their y if it stands alone.
        y: Their y.
        type: As in `plot`, with a value for each column, like `lty`, `lwd`, `col`, `cex` and `bg`.
        pch: The symbol of each column: by default its number.
        main: The title. `sub`, `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot_default`.
        add: Add them to the current picture.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> len(matplot(cbind(c(1, 2, 3), c(1, 4, 9)), type="l").lines)
        2
    """
    pass_over(matplot, graphical)
    given = {name: values for name, values in (("x", x), ("y", y)) if values is not None}
    names = ["", *(typed_as("matplot", name, values) for name, values in given.items())][-2:]
    *across, up = ([one.numbers() for one in _columns(values)] for values in given.values())
    xs = across[0] if across else [np.arange(1.0, len(up[0]) + 1)]
    if len(xs[0]) != len(up[0]):
        raise ValueError(f"x and y must have one number of rows, not {len(xs[0])} and {len(up[0])}")
    count = max(len(xs), len(up))
    marks = {"lty": lty, "lwd": lwd, "cex": cex, "pch": _COLUMN_SYMBOLS if pch is None else pch}
    marks |= {"col": hex_codes(colours_of(col)), "bg": hex_codes(colours_of(bg, "bg"))}
    each = {name: _for_each_column(mark, count, name) for name, mark in marks.items()}
    ax = pages.axes_for("matplot", ax, add)
    for at, kind in enumerate(_for_each_column(type, count, "type")):
        pen = Pen(kind, **{name: values[at] for name, values in each.items()})
        pen.draw(ax, xs[at % len(xs)], up[at % len(up)])
    if not add:
        fix_limits(ax, xlim, ylim)
        set_titles(ax, None, *names)
        set_titles(ax, main, xlab, ylab, sub)
    return ax


@declare("graphics", visible=False, picture="adds")
def matlines(x: object, y: object = None, type: object = "l", **options: Any) -> Axes:
    """Add a line for each column of a matrix to the current picture.

    Args:
        x: As in `matplot`, like `y` and `type`.
        **options: Its other arguments.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> len(matlines(cbind(c(1, 2, 3), c(3, 6, 9))).lines)
        2
    """
    return matplot(x, y, type, add=True, **options)


@declare("graphics", visible=False, picture="adds")
def matpoints(x: object, y: object = None, type: object = "p", **options: Any) -> Axes:
    """Add points for each column of a matrix to the current picture.

    Args:
        x: As in `matplot`, like `y` and `type`.
        **options: Its other arguments.

    Examples:
        >>> ax = plot([1, 4, 9], type="n")
        >>> len(matpoints(cbind(c(1, 2, 3), c(3, 6, 9))).collections)
        2
    """
    return matplot(x, y, type, add=True, **options)


def _range_in(ax: Axes | None) -> tuple[float, float]:
    """The range of x in a picture, without its margins."""
    if ax is None:
        return 0, 1
    scale = ax.xaxis.get_transform()
    start, end = scale.transform(np.array(ax.get_xlim()))
    share, _ = ax.margins() or (0, 0)
    margin = (end - start) * share / (1 + 2 * share)
    first, last = scale.inverted().transform(np.array([start + margin, end - margin]))
    return first, last


def _columns(values: object) -> list[Variable]:
    is_table = getattr(values, "ndim", 1) == 2
    return columns_of(values) if is_table else [Variable("x", as_column(values))]


def _for_each_column(mark: object, count: int, name: str) -> list[Any]:
    """As in R, one text such as "lp" holds a type or a symbol for each column."""
    if name in ("type", "pch") and isinstance(mark, str):
        mark = list(mark)
    column = as_column(mark, name)
    values = texts_of(mark, name) if column.kind == "character" else numbers_of(mark, name)
    return list(recycled(np.array(values, object), count, name))
