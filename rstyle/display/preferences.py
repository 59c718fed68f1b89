"""Reading and setting the options that govern printing."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rstyle.declarations import declare
from rstyle.formatting.settings import USUAL_CONTRASTS, settings
from rstyle.runtime.arguments import (
    match_arg,
    one_flag,
    one_integer,
    refuse_argument,
    shown,
)
from rstyle.values.arrays import Vector
from rstyle.values.labels import labels_of
from rstyle.values.lists import plain_list

_RANGES = {"digits": (1, 22), "width": (10, 10_000), "scipen": (None, None), "max_print": (1, None)}


# These concern only R's console, its notebooks, its downloads, and the tidyverse's messages and
# layout. The last does nothing in R.
_WITHOUT_EFFECT = (
    *("warn", "repos", "timeout", "prompt", "continue", "java.parameters"),
    *("repr.plot.width", "repr.plot.height", "repr.plot.res", "jupyter.plot_mimetypes"),
    *("download.file.method", "expressions", "mc.cores", "warning.length", "device.ask.default"),
    *("dplyr.summarise.inform", "readr.show_col_types", "readr.num_columns", "tidyverse.quiet"),
    *("dplyr.width", "tibble.width", "tibble.print_max", "tibble.print_min", "stringsAsFactors"),
)


@declare("base", visible=False, ignores=_WITHOUT_EFFECT)
def options(
    saved: Mapping[str, Any] | None = None,
    /,
    *,
    digits: int | None = None,
    width: int | None = None,
    scipen: int | None = None,
    max_print: int | None = None,
    contrasts: Any = None,
    show_signif_stars: bool | None = None,
) -> dict[str, Any]:
    """Set R's options, for the whole process.

    Args:
        saved: What an earlier call returned, to put it back.
        digits: Significant digits; 7 at first.
        width: Characters on a line; 80 at first.
        scipen: How many characters wider than scientific notation the fixed one may be; 0 at first.
        max_print: The most entries to print; 99999 at first.
        contrasts: How linear models code unordered factors, and ordered ones;
            ``c("contr.treatment", "contr.poly")`` at first.
        show_signif_stars: Whether a linear model's tables mark small p-values; True at first.

    Returns:
        The former values of the options that were set, or all the options if none was.

    Examples:
        >>> old = options(digits=3)
        >>> rprint(2 / 3)
        [1] 0.667
        >>> options(old).r.digits
        3
    """
    if not isinstance(saved := plain_list(saved), Mapping | None):
        raise TypeError(f"options() takes keywords, not {shown(saved)}; getOption() reads one")
    named = {"digits": digits, "width": width, "scipen": scipen, "max_print": max_print}
    named |= {"contrasts": contrasts, "show_signif_stars": show_signif_stars}
    given = {**(saved or {}), **{name: value for name, value in named.items() if value is not None}}
    checked = {name: _checked(name, value) for name, value in given.items()}
    former = _values()
    for name, value in checked.items():
        setattr(settings, name, value)
    return {name: former[name] for name in checked or former}


@declare("base")
def getOption(x: str) -> Any:
    """The value of one of the `options`, whose name in R is `x`.

    Examples:
        >>> getOption("max.print")
        99999
    """
    values = _values()
    return values[
        match_arg(x, list(values), "x", {name.replace("_", "."): name for name in values})
    ]


def _values() -> dict[str, Any]:
    names = ("unordered", "ordered") if settings.contrasts is USUAL_CONTRASTS else None
    return asdict(settings) | {"contrasts": Vector(settings.contrasts, names)}


def _two_names(contrasts: object) -> tuple[str, ...]:
    names = labels_of(contrasts, 2, "contrasts") or ()
    return USUAL_CONTRASTS if names == USUAL_CONTRASTS else names


def checked_digits(digits: object) -> int | None:
    """A `digits` argument, which None leaves to the option."""
    return None if digits is None else _checked("digits", digits)


def _checked(name: str, value: object) -> Any:
    if name == "contrasts":
        return _two_names(value)
    if name == "show_signif_stars":
        return one_flag(value, name)
    if name not in _RANGES:
        refuse_argument("options", name, list(asdict(settings)))
    at_least, at_most = _RANGES[name]
    return one_integer(value, name, at_least=at_least, at_most=at_most)
