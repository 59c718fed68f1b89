"""Whether a function's result prints, and how much of its arguments it looks at."""

from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Use
from rstyle.lessons.translation.kinds import Shape
from rstyle.lessons.translation.results.cellwise import mathematics
from rstyle.lessons.translation.results.rules import RULES

MAY_RETURN_ARGUMENT = {"attr", "drop", "na_fail", "na_pass"}  # Or a part of it, without a copy.

_INVISIBLE = {"options", "path_rpart", "printcp"}
_GRAPHICS_THAT_PRINT = {"dev_off", "rpart_rules"}
_BLIND_TO_NAMES = {"as_integer", "as_numeric", "cat", "matrix", "sprintf"}
_BLIND_TO_NAMES_AND_LEVELS = {
    "as_character", "cor", "length", "mean", "median", "message", "numeric", "paste", "paste0",
    "prod", "rall", "rany", "rmax", "rmin", "rnorm", "rrange", "rsum", "runif", "sd", "seq",
    "seq_len", "set_seed", "var",
}  # fmt: skip


def is_visible(name: str) -> bool:
    """Whether R prints the function's result at the top level."""
    is_silent = name in _INVISIBLE or vocabulary.result_of(name).shape is Shape.NULL
    return not (is_silent or draws(name))


def draws(name: str) -> bool:
    """Whether that is the name of a public function that makes or changes a picture."""
    is_graphics = vocabulary.is_public(name) and vocabulary.package_of(name) == "graphics"
    return is_graphics and name not in _GRAPHICS_THAT_PRINT


def use_of_arguments(name: str, use: Use) -> Use:
    """How much of its arguments the function looks at, when `use` is seen of its result."""
    if name == "which":
        return Use.NAMED_FILTER if use >= Use.WHOLE else Use.FILTER
    if name in _BLIND_TO_NAMES_AND_LEVELS:
        return Use.CELLS
    if name in _BLIND_TO_NAMES or draws(name):
        return Use.CODES
    return max(use, Use.CELLS) if RULES.get(name) is mathematics else Use.WHOLE
