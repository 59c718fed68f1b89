"""The functions of ggplot2 that plotnine has, declared so that `translate` need not import it."""

import inspect
from typing import Any, Literal

from rstyle.declarations import Declaration

PACKAGE, MODULE = "ggplot2", "plotnine"

_GEOMS = """abline area bar bin2d bin_2d blank boxplot col count crossbar density density_2d dotplot
    errorbar errorbarh freqpoly histogram hline jitter label line linerange path point pointrange
    polygon qq qq_line raster rect ribbon rug segment smooth step text tile violin vline"""
_STATS = "bin count density density_2d ecdf ellipse function qq qq_line smooth summary"
_COLOUR_SCALES = """brewer continuous discrete distiller gradient gradient2 gradientn grey hue
    identity manual viridis_c viridis_d"""
_OTHER_SCALES = """alpha alpha_continuous alpha_manual linetype linetype_discrete linetype_manual
    shape shape_discrete shape_manual size size_area size_continuous size_identity size_manual"""


def _family(prefixes: str, endings: str) -> str:
    return " ".join(f"{start}_{end}" for start in prefixes.split() for end in endings.split())


# Each function, by the parameters that R fills by position.
_BY_POSITION = {
    "data mapping": "ggplot",
    "x y": "aes aes_string qplot expand_limits",
    "mapping data": f"{_family('geom', _GEOMS)} {_family('stat', _STATS)}",
    "name": f"""{_family("scale_color scale_colour scale_fill", _COLOUR_SCALES)}
        {_family("scale_x scale_y", "continuous date discrete log10 reverse sqrt")}
        {_family("scale", _OTHER_SCALES)}""",
    "xlim ylim": "coord_cartesian coord_flip",
    "ratio": "coord_equal coord_fixed",
    "facets nrow ncol": "facet_wrap",
    "rows cols": "facet_grid",
    "base_size base_family": _family(
        "theme", "bw classic dark gray grey light linedraw minimal void"
    ),
    "title subtitle": "ggtitle",
    "title": "guide_colorbar guide_colourbar guide_legend",
    "x": "after_stat",
    "width": "position_dodge position_dodge2",
    "width height": "position_jitter",
    "vjust": "position_fill position_stack",
    "*values": "annotate theme_set xlab xlim ylab ylim",
    "": """arrow element_blank element_line element_rect element_text guides labs lims
        position_identity position_jitterdodge position_nudge theme""",
}
# These take expressions among the columns, of which plotnine takes the text.
_QUOTING = {"aes": ("x", "y", "options"), "after_stat": ("x",), "qplot": ("x", "y", "options")}
_QPLOT_OPTIONS = "data geom facets main xlab ylab xlim ylim log bins binwidth"

# With `highlight`, caret only rings the best candidate.
_FURTHER_FACTS: dict[str, Any] = {
    "theme_set": {"visible": False},
    "ggplot": {"ignores": ("highlight",)},
}


class Picture:
    """What the translator is told that they return: an object with its own `+`."""


def _declaration(name: str, by_position: str) -> Declaration:
    def stand_in() -> Picture:
        raise NotImplementedError

    kind = inspect.Parameter
    first = [
        kind(word.lstrip("*"), kind.VAR_POSITIONAL if "*" in word else kind.POSITIONAL_OR_KEYWORD)
        for word in by_position.split()
    ]
    options = [kind(word, kind.KEYWORD_ONLY) for word in _QPLOT_OPTIONS.split() if name == "qplot"]
    parameters = [*first, *options, kind("options", kind.VAR_KEYWORD)]
    function: Any = stand_in
    # plotnine's aes takes text anyway, and viridis is its usual map of colours.
    function.__name__ = name.removesuffix("_string").removesuffix("_c").replace("viridis", "cmap")
    function.__signature__ = inspect.Signature(parameters, return_annotation=Picture)
    picture: Literal["starts"] | None = "starts" if name in ("ggplot", "qplot") else None
    quoted = _QUOTING.get(name, ())
    facts: dict[str, Any] = {"picture": picture, "among_columns": quoted}
    return Declaration(function, PACKAGE, (name,), **facts, **_FURTHER_FACTS.get(name, {}))


FUNCTIONS = frozenset(
    _declaration(name, by_position)
    for by_position, names in _BY_POSITION.items()
    for name in names.split()
)
