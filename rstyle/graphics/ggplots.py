"""plotnine's pictures, which stand for ggplot2's, on rstyle's devices."""

import copy
import functools
import importlib.util
import io
import math
import re
import sys
from collections import ChainMap
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_character
from rstyle.declarations import declare
from rstyle.display.printing import PICTURES_BY_LIBRARY
from rstyle.formulas.among_columns import among_columns, spellings_of
from rstyle.graphics import pages
from rstyle.graphics.files import bitmap_inches
from rstyle.graphics.ggplot_values import plain_column, plain_frame
from rstyle.language.names import python_name
from rstyle.runtime.arguments import one_integer, one_number, shown
from rstyle.runtime.writing import FileName, write_file
from rstyle.streams.sampling import without_replacement
from rstyle.values.cells import LARGEST_R_INTEGER
from rstyle.values.convert import members_of

_LEAST_DPI = 200
_MANY_ROWS = 1000
_R_NAME = re.compile(r"[^\W\d][\w.]*")
_ONE_TEXT = re.compile(r'"[^"]*"')
_DOLLAR = re.compile(r'\.r(?:\.|\["([^"]*)"\])')

_last_drawn: list[Any] = []


@declare("gridExtra", visible=False, picture="starts")
def grid_arrange(
    *plots: Any,
    grobs: object = None,
    nrow: int | None = None,
    ncol: int | None = None,
    top: str = "",
) -> None:
    """Draw several of plotnine's pictures on one page, row by row.

    Args:
        *plots: The pictures.
        grobs: More of them, as a list.
        nrow: The number of rows.
        ncol: The number of columns. By default the grid is about square.
        top: A title above them all.

    Examples:
        >>> from plotnine import aes, geom_bar, ggplot
        >>> bars = ggplot(data("iris"), aes("Species")) + geom_bar()
        >>> grid_arrange(bars, bars, ncol=2)
    """
    plots += tuple(() if grobs is None else members_of(grobs))
    if not plots or not all(map(is_ggplot, plots)):
        raise TypeError(f"grid_arrange() takes pictures from ggplot(), not {shown(plots)}")
    rows = nrow and one_integer(nrow, "nrow", at_least=1)
    default = math.ceil(len(plots) / rows) if rows else round(math.sqrt(len(plots)))
    columns = default if ncol is None else one_integer(ncol, "ncol", at_least=1)
    _draw_page(plots, max(rows or 1, math.ceil(len(plots) / columns)), columns, top)


@declare("ggplot2", visible=False)
def ggsave(
    filename: FileName,
    plot: Any = None,
    *,
    width: float = 7,
    height: float = 7,
    units: str = "in",
    dpi: float = 300,
) -> None:
    """Write one of plotnine's pictures to a file.

    Args:
        filename: The file, whose ending gives the format.
        plot: The picture; by default the one that was drawn last.
        width: Its width.
        height: Its height.
        units: Their unit: ``"in"``, ``"cm"``, ``"mm"`` or ``"px"``.
        dpi: The pixels in an inch.

    Examples:
        >>> from plotnine import aes, geom_bar, ggplot
        >>> path = getfixture("tmp_path") / "bars.svg"
        >>> ggsave(path, ggplot(data("iris"), aes("Species")) + geom_bar())
        >>> path.exists()
        True
    """
    if not is_ggplot(plot := next(iter(_last_drawn), None) if plot is None else plot):
        raise TypeError("ggsave() needs a picture from ggplot(): pass it as plot=")
    inches = bitmap_inches(width, height, units, dpi := one_number(dpi, "dpi", above=0))
    write_file(filename, _rendered(plot, inches, dpi, str(filename).rpartition(".")[2].lower()))


def is_ggplot(x: object) -> bool:
    """Whether `x` is one of plotnine's pictures. Asking does not import plotnine."""
    return isinstance(x, getattr(sys.modules.get("plotnine"), "ggplot", ()))


def _draw_page(plots: tuple[Any, ...], rows: int, columns: int, title: str = "") -> pages.Axes:
    """plotnine makes figures of its own, so each goes on the device's page as an image."""
    from matplotlib.image import imread

    page = pages.active_device().whole_page()
    share = 0.93 if title else 1.0
    width, height = page.get_size_inches() * (1 / columns, share / rows)
    grid = page.add_gridspec(
        rows, columns, left=0, right=1, bottom=0, top=share, wspace=0, hspace=0
    )
    for place, plot in enumerate(plots):
        image = _rendered(plot, (width, height), max(page.dpi, _LEAST_DPI), "png")
        panel = page.add_subplot(grid[place])
        panel.imshow(imread(io.BytesIO(image)), aspect="auto")
        panel.set_axis_off()
        _last_drawn[:] = [plot]
    if title:
        page.suptitle(title, parse_math=False)
    return pages.unannounced(panel)


def _rendered(plot: Any, inches: tuple[float, float], dpi: float, format: str) -> bytes:
    from matplotlib import rc_context

    file = io.BytesIO()
    with rc_context({"text.parse_math": False}):  # A $ in a label is no formula.
        _prepared(plot).save(file, format, None, *inches, dpi=dpi, limitsize=False, verbose=False)
    return file.getvalue()


@functools.singledispatch
def own_ggplot(data: object) -> Any:
    """The picture that R's ``ggplot(result)`` makes, for a class that registers one.

    plotnine accepts such a result as data if it has a method `to_pandas`.
    """
    return None


def _with_own_parts(plot: Any) -> Any:
    """The picture of a result, under whatever the user has added to it."""
    if (own := own_ggplot(plot.data)) is not None:
        plot.data, plot.mapping = own.data, type(own.mapping)(**{**own.mapping, **plot.mapping})
        plot.layers[:0] = own.layers
        plot.labels.add_defaults(own.labels)
        if type(own.coordinates).__name__ == "coord_flip":
            plot.coordinates = own.coordinates
        if type(plot.facet).__name__ == "facet_null":
            plot.facet = own.facet
    return plot


def _prepared(plot: Any) -> Any:
    """A copy of a picture that reads its expressions as R does, and takes R's random draws."""
    plot = _with_own_parts(copy.deepcopy(plot))
    plot.environment = _Variables(plot.environment).with_outer_namespace({"_text": as_character})
    plot.facet.environment = plot.environment
    panels = [name for part in ("vars", "rows", "cols") for name in getattr(plot.facet, part, ())]
    plot.data = plain_frame(plot.data, panels)
    frames = [plot.data]
    for layer in plot.layers:
        layer._data = plain_frame(layer._data, panels)
        frames.append(layer._data)
        if "jitter" in type(layer.position).__name__ and not layer.position.params["random_state"]:
            seed = without_replacement(LARGEST_R_INTEGER, 1)
            layer.position.params["random_state"] = np.random.RandomState(seed)
        if layer.stat.params.get("method") in ("auto", "loess"):
            layer.stat.params["method"] = _local_regression
    tables = (frame for frame in frames if isinstance(frame, pd.DataFrame))
    _follow_r_in_mappings(plot, {name: kind for t in tables for name, kind in t.dtypes.items()})
    return plot


def _local_regression(data: pd.DataFrame, xseq: Any, params: dict[str, Any]) -> Any:
    """plotnine's own choice for many rows is a straight line, and its loess needs scikit-misc."""
    from plotnine.stats import smoothers

    if len(data) < _MANY_ROWS and importlib.util.find_spec("skmisc"):
        return smoothers.loess(data, xseq, params)
    options = {"it": 0, "delta": np.ptp(data["x"]) / 100}  # Not robust, and fitted at 100 places.
    return smoothers.lowess(data, xseq, params | {"method_args": options})


def _follow_r_in_mappings(plot: Any, dtypes: dict[str, Any]) -> None:
    """Label each axis and legend with R's text, and write numbers and truth values as R does."""
    spellings = spellings_of(map(str, dtypes))
    for mapping in [plot.mapping, *(layer.mapping for layer in plot.layers)]:
        for aesthetic, text in list(mapping.items()):
            if not isinstance(text, str):
                continue
            if getattr(plot.labels, aesthetic, "") in (None, text):
                label = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text)
                label = _DOLLAR.sub(r"$\1", label)
                if _ONE_TEXT.fullmatch(text):
                    label = aesthetic.replace("color", "colour")
                setattr(plot.labels, aesthetic, text if text in dtypes else label)
            if aesthetic == "label" and (_R_NAME.fullmatch(text) or text not in dtypes):
                mapping[aesthetic] = f"_text({_as_python(text)})"  # 26, and not 26.0.
            elif _R_NAME.fullmatch(text) and getattr(dtypes.get(text), "kind", "") == "b":
                # As an expression, it is ours to read.
                mapping[aesthetic] = f"({python_name(text)})"


def _as_python(expression: str) -> str:
    """An aesthetic's text, in which a name that stands alone may have R's dots."""
    is_name = _R_NAME.fullmatch(expression) and ".r." not in expression
    return python_name(expression) if is_name else expression


class _Variables:
    """Stands in for the environment in which plotnine evaluates what is not a column's name."""

    def __init__(self, environment: Any) -> None:
        self._environment = environment

    def with_outer_namespace(self, namespace: Mapping[str, Any]) -> "_Variables":
        return _Variables(self._environment.with_outer_namespace(namespace))

    def to_patsy_env(self) -> Any:
        return self._environment.to_patsy_env()

    def eval(self, expression: str, inner_namespace: pd.DataFrame) -> Any:
        source = _as_python(expression)
        # The expression is the author's own Python, which plotnine would evaluate too.
        function = eval(f"lambda: ({source})", dict(ChainMap(*self._environment.namespaces)))
        return plain_column(among_columns(function, pd.DataFrame(inner_namespace)))


def draw_ggplot(x: Any) -> pages.Axes:
    """Draw a picture on a page of its own, as printing it does in R."""
    if not is_ggplot(x):
        raise TypeError(f"this {type(x).__name__} is only a part: add it to a ggplot() to draw it")
    return _draw_page((x,), 1, 1)


PICTURES_BY_LIBRARY["plotnine"] = draw_ggplot
