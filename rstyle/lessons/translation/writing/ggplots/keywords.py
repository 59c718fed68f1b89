"""The names of ggplot2's arguments in plotnine, and those that it lacks."""

import re

from rstyle.graphics.ggplot_values import SYNONYMS
from rstyle.language import tree
from rstyle.language.names import python_name

TEXT_LAYERS = "text|label|text_repel|label_repel"
# plotnine's names for the arguments of some kinds of call. See `is_of_kind`.
_RENAMED = {
    TEXT_LAYERS: {"hjust": "ha", "vjust": "va", "fontface": "fontweight"},
    "summary|summary_bin": {"fun": "fun_y", "fun_min": "fun_ymin", "fun_max": "fun_ymax"},
    "ggtitle": {"label": "title"},
    "facet_grid": {"facets": "rows"},
    ".*viridis.*": {"option": "cmap_name"},
    "scale_shape.*": {"solid": "unfilled"},
    "boxplot": {"outliers": "outlier_alpha"},
}
# The arguments that plotnine lacks, or that R passes over too. None changes what a picture says.
_LACKED = {
    ".*": r"""clip | debug | inherit_blank | orientation | linemitre | arrow_fill | sec_axis
        | n_breaks | check_overlap | parse | size_unit | interpolate | curvature | ncp | outside
        | contour_var | outlier_fill | staplewidth | (box|median|middle|staple|whisker)_\w+""",
    "scale_.*": "position | space | h_start | nice_breaks | show_limits",
    "scale_.*_(continuous|discrete)": "type | palette",
    ".*viridis.*": "alpha | begin | end | direction | values",
    "facet_.*": "strip_position | switch | axes | axis_labels",
    "facet_wrap": "space",
    "guide_.*": r"(bar|key)(width|height) | (title|label|ticks|frame)_\w+ | label | ticks | angle",
    "labs|guides": "alt | group | label | weight | z | sample",
    "theme_.*": r"base_(line|rect)_size | header_family | ink | paper | accent",
    "theme|theme_update": r"""\w+_[xy]_(top|bottom|left|right) | axis_ticks_length_[xy]
        | axis_minor_\w+ | legend_(spacing_[xy] | byrow | location | \w+_align | key_justification)
        | strip_(clip | placement | switch_\w+) | panel_margin""",
    "element_.*": "linejoin | arrow",
    "area|bar|col|density|density2d|density_2d|histogram|rect|ribbon|segment|tile": "linejoin",
    "area|bar|col|density|errorbar|histogram|ribbon|tile": "lineend",
    "density2d|density_2d": "bins | h | adjust",
    ".*_repel": r"max_\w+ | min_segment_length | segment_\w+ | \w+_padding | force | random_state",
    "position_dodge|position_jitterdodge": "reverse",
}
# Lessons give these to other layers too, where R warns and goes on.
_ONLY_FOR = {
    "bins|binwidth": ".*bin.*|histogram|freqpoly|dotplot|hex|qplot",
    "method|se": "smooth|dotplot|qplot",
}


def is_of_kind(call: tree.Call, pattern: str) -> bool:
    """Whether a pattern matches the function's name, or a geom or a stat that a layer has."""
    kinds = [call.name or ""]
    layer, _, own = kinds[0].partition("_")
    if layer in ("geom", "stat", "annotate"):
        words = [each.value for each in call.arguments if each.name in (None, "geom", "stat")]
        kinds += [own, *(word.value for word in words if isinstance(word, tree.Text))]
    return any(re.fullmatch(pattern, kind) for kind in kinds)


def keyword_for(name: str, call: tree.Call) -> str:
    """plotnine's name for an argument."""
    if not name or call.name == "labeller":  # Its names are columns.
        return name
    name = SYNONYMS.get(name := python_name(name), name)
    tables = (names for kinds, names in _RENAMED.items() if is_of_kind(call, kinds))
    return next((names[name] for names in tables if name in names), name)


def repeats(argument: tree.Argument, call: tree.Call) -> bool:
    """Whether an earlier argument has its keyword, as `size` has that of `linewidth`."""
    earlier = call.arguments[: call.arguments.index(argument)]
    taken = {keyword_for(each.name, call) for each in earlier if each.name}
    return keyword_for(argument.name or "", call) in taken


def is_lacked(name: str, call: tree.Call) -> bool:
    """Whether plotnine would refuse a keyword that R takes."""
    if call.name in ("aes_string", "labeller"):
        return False
    lacked = (names for kinds, names in _LACKED.items() if is_of_kind(call, kinds))
    needed = (kinds for names, kinds in _ONLY_FOR.items() if re.fullmatch(names, name))
    is_misplaced = not all(is_of_kind(call, kinds) for kinds in needed)
    return is_misplaced or any(re.fullmatch(names, name, re.VERBOSE) for names in lacked)
