"""`plot` and `text`, which choose what to draw by the type of their first argument."""

import inspect
from collections.abc import Callable, Collection
from functools import singledispatch
from typing import Any

from rstyle.declarations import declare
from rstyle.formulas.among_columns import among_columns
from rstyle.graphics.additions import text_default
from rstyle.graphics.coordinates import MARKS
from rstyle.graphics.ggplots import draw_ggplot, is_ggplot
from rstyle.graphics.histograms import Histogram, plot_histogram
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import is_graphical_parameter
from rstyle.graphics.scatter import LAYERS, plot_default
from rstyle.runtime.arguments import positional_names

# A class gets its own picture with ``@plot_method.register(ItsClass)``.
plot_method = singledispatch(plot_default)
text_method = singledispatch(text_default)
plot_method.register(Histogram, plot_histogram)


@declare(
    "base",
    also_in=("graphics",),
    visible=False,
    picture="starts",
    quotes=True,
    among_columns=MARKS,
    lazy=LAYERS,
)
def plot(
    x: object = None,
    *more: object,
    type: str | None = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    col: object = None,
    pch: object = None,
    cex: object = None,
    lty: object = None,
    lwd: object = None,
    bg: object = None,
    subset: object = None,
    panel_first: Callable[[], Any] | None = None,
    panel_last: Callable[[], Any] | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Start a picture of data or of a model, on a new figure or in the next panel of `par`.

    Args:
        x: Data (see `plot_default`), a function (`curve`), or a model or result that has a
            picture. That is described under its name, such as `plot_rpart` or `plot_tune`.
        *more: The arguments that follow in that function, such as ``y``.
        type: ``"p"`` points, ``"l"`` lines, ``"b"`` or ``"o"`` both, ``"h"`` spikes, ``"s"``
            steps, ``"n"`` only the frame.
        main: The title.
        xlab: The label of the x axis, by default as the argument was typed. `ylab` is alike.
        xlim: Its two ends. `ylim` is alike.
        col: Colours: names, ``"#RRGGBB"``, numbers in the `palette`, or a factor.
        pch: Symbols: R's 0 to 25, or characters.
        cex: Their sizes.
        lty: The type of line: 1 to 6, or a name such as ``"dashed"``.
        lwd: Its width.
        bg: The fill of symbols 21 to 25.
        subset: The rows of a formula's data to draw.
        panel_first: As in `plot_default`, like `panel_last`.
        ax: Where to draw, in place of a new picture.
        **options: That function's other arguments, and R's graphical parameters; see `par`.

    Examples:
        >>> iris = data("iris")
        >>> ax = plot("Petal.Width ~ Petal.Length", iris, col=iris.Species, pch=19)
        >>> ax.get_xlabel()
        'Petal.Length'
    """
    if is_ggplot(x := options.pop("formula", None) if x is None else x):
        return draw_ggplot(x)
    data = options.get("data", more[0] if more else None)
    given = zip(MARKS, (subset, col, pch, cex, bg, lty, lwd), strict=True)
    marks = {name: among_columns(mark, data) for name, mark in given} | {"type": type}
    labels = {"main": main, "xlab": xlab, "ylab": ylab, "xlim": xlim, "ylim": ylim}
    marks |= {"panel_first": panel_first, "panel_last": panel_last}
    return _call(plot_method, x, more, labels | marks | options | {"ax": ax})


@declare("graphics", visible=False, picture="adds")
def text(
    x: object,
    *more: object,
    cex: object = None,
    col: object = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Add text to the current picture: at points, or to the tree that `plot` drew.

    Args:
        x: Where the text goes (see `text_default`), or a tree (`text_rpart`).
        *more: The arguments that follow in that function, such as ``y`` and ``labels``.
        cex: The size of the text.
        col: Its colour.
        ax: The Axes to add to, in place of the current picture.
        **options: That function's other arguments.

    Examples:
        >>> ax = plot([1, 2], [1, 4])
        >>> text(2, 4, "the $2 squared", pos=2).texts[0].get_text()
        'the $2 squared'
    """
    return _call(text_method, x, more, {"cex": cex, "col": col, "ax": ax} | options)


def _completed(name: str, parameters: Collection[str]) -> str:
    """As in R, the start of a name will do, such as `label` for `labels`."""
    longer = [each for each in parameters if each.startswith(name) and each != "graphical"]
    return longer[0] if len(longer) == 1 and not is_graphical_parameter(name) else name


def _call(generic: Any, x: object, more: tuple[object, ...], options: dict[str, Any]) -> Axes:
    # Called directly, as the search for the caller's source text stops at frames that are not ours.
    method: Callable[..., Axes] = generic.dispatch(type(x))
    own = inspect.signature(method).parameters
    named = {_completed(name, own): value for name, value in options.items() if value is not None}
    # As in R, the unnamed arguments go to the parameters that the named ones leave.
    free = [name for name in positional_names(method)[1:] if name not in named]
    return method(x, *more[len(free) :], **dict(zip(free, more, strict=False)), **named)
