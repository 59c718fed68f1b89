"""The functions of ggplot2 that plotnine has, declared so that `translate` need not import it."""

import re
from inspect import Parameter, Signature
from typing import Any

from rstyle.declarations import Declaration

PACKAGE, MODULE = "ggplot2", "plotnine"

_GEOMS = """abline area bar bin2d bin_2d blank boxplot col count crossbar curve density density2d
    density_2d dotplot errorbar errorbarh freqpoly function hex histogram hline jitter label
    label_repel line linerange path point pointrange polygon qq qq_line raster rect ribbon rug
    segment smooth step text text_repel tile violin vline"""
_STATS = """bin bin2d bin_2d boxplot count density density2d density_2d ecdf ellipse function qq
    qq_line smooth sum summary summary_bin"""
_COLOUR_SCALES = """binned brewer continuous discrete distiller gradient gradient2 gradientn grey
    hue identity manual steps steps2 stepsn viridis_c viridis_d"""
_OTHER_SCALES = """alpha alpha_continuous alpha_discrete alpha_identity alpha_manual linetype
    linetype_discrete linetype_manual linewidth linewidth_manual shape shape_discrete shape_identity
    shape_manual size size_area size_continuous size_discrete size_identity size_manual"""


def _family(prefixes: str, endings: str) -> str:
    return " ".join(f"{start}_{end}" for start in prefixes.split() for end in endings.split())


# Each function, by its parameters. R fills those before a lone * by position, and completes all.
_BY_PARAMETERS = {
    "data mapping": "ggplot",
    "x y": "aes aes_string expand_limits",
    "x y * data geom facets main xlab ylab xlim ylim log": "qplot",
    "mapping data": f"{_family('geom', _GEOMS)} {_family('stat', _STATS)}",
    "name * breaks labels limits values palette": f"""{_family("scale", _OTHER_SCALES)}
        {_family("scale_color scale_colour scale_fill", _COLOUR_SCALES)}
        {_family("scale_x scale_y", "continuous date datetime discrete log10 reverse sqrt")}""",
    "xlim ylim": "coord_cartesian coord_flip",
    "x y xlim ylim": "coord_trans coord_transform",
    "ratio": "coord_equal coord_fixed",
    "facets * nrow ncol scales": "facet_wrap",
    "rows cols * scales": "facet_grid",
    "base_size base_family": _family(
        "theme", "bw classic dark gray grey light linedraw minimal test void"
    ),
    "title subtitle": "ggtitle",
    "title": "guide_colorbar guide_colourbar guide_legend",
    "x": "after_stat as_labeller stat",
    "label": "xlab ylab",
    "width": "position_dodge position_dodge2",
    "width height": "position_jitter",
    "vjust": "position_fill position_stack",
    "*values": "annotate theme_set xlim ylim",
    "": """annotation_logticks arrow element_blank element_line element_rect element_text guides
        labeller labs lims position_identity position_jitterdodge position_nudge theme
        theme_update""",
}
# plotnine's names for some of these, or those of the nearest function that it has.
_RENAMED = {
    r"aes_string": "aes",  # plotnine's takes text anyway.
    r"stat": "after_stat",
    r"geom_function": "stat_function",
    r"geom_curve": "geom_segment",
    r"geom_hex": "geom_bin_2d",
    r"(.*)_repel": r"\1",
    r"(.*)_density2d": r"\1_density_2d",
    r"(scale_(?:colou?r|fill))_(?:continuous|binned|steps([2n]?))": r"\1_gradient\2",
    r"(.*)_viridis(?:_c|(_d))": r"\1_cmap\2",
    r"scale_linewidth(.*)": r"scale_size\1",
    r"coord_transform": "coord_trans",
    r"theme_test": "theme_bw",
}
# These take expressions among the columns, of which plotnine takes the text.
_QUOTING = ("aes", "after_stat", "qplot", "stat")
_FURTHER_FACTS: dict[str, Any] = {
    # With `highlight`, caret only rings the best candidate.
    "ggplot": {"picture": "starts", "ignores": ("highlight",)},
    "qplot": {"picture": "starts"},
    "theme_set": {"visible": False},
    "theme_update": {"visible": False},
}


class Picture:
    """What the translator is told that they return: an object with its own `+`."""


def _declaration(name: str, heading: str) -> Declaration:
    def stand_in() -> Picture:
        raise NotImplementedError

    function: Any = stand_in
    renamed = (m.expand(new) for old, new in _RENAMED.items() if (m := re.fullmatch(old, name)))
    function.__name__ = next(renamed, name)
    function.__signature__ = Signature(_parameters(heading), return_annotation=Picture)
    facts: dict[str, Any] = {"among_columns": ("x", "y", "options") * (name in _QUOTING)}
    package = "ggrepel" if name.endswith("_repel") else PACKAGE
    return Declaration(function, package, (name,), **facts | _FURTHER_FACTS.get(name, {}))


def _parameters(heading: str) -> list[Parameter]:
    first, _, named = heading.partition(" * ")
    return [
        *(
            Parameter(word[1:], Parameter.VAR_POSITIONAL)
            if word.startswith("*")
            else Parameter(word, Parameter.POSITIONAL_OR_KEYWORD)
            for word in first.split()
        ),
        *(Parameter(word, Parameter.KEYWORD_ONLY) for word in named.split()),
        Parameter("options", Parameter.VAR_KEYWORD),
    ]


FUNCTIONS = frozenset(
    _declaration(name, heading)
    for heading, names in _BY_PARAMETERS.items()
    for name in names.split()
)
