"""The arguments of ggplot2's functions, as plotnine takes them."""

import re
from typing import Any

from rstyle.base.combine import c
from rstyle.base.kinds import is_numeric
from rstyle.declarations import Declaration
from rstyle.graphics.files import UNITS_PER_INCH
from rstyle.graphics.ggplot_values import ROLES, for_plotnine
from rstyle.language import tree
from rstyle.language.names import python_name
from rstyle.lessons.translation import forms, ggplot2
from rstyle.lessons.translation.analysis.kinds import Kind
from rstyle.lessons.translation.matching import Match
from rstyle.lessons.translation.vocabulary import word_of
from rstyle.lessons.translation.writing.code import Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, expression
from rstyle.values.convert import numbers_of
from rstyle.values.scalars import NA

# R takes base graphics' names too, and plotnine has one name for a point's size and a line's.
_SYNONYMS = {
    "col": "color", "colour": "color", "colours": "colors", "outlier_colour": "outlier_color",
    "pch": "shape", "lty": "linetype", "cex": "size", "lwd": "size", "linewidth": "size",
    "transform": "trans",
}  # fmt: skip
_IN_TEXT = {"hjust": "ha", "vjust": "va", "fontface": "fontweight"}
_IN_SUMMARY = {"fun": "fun_y", "fun_min": "fun_ymin", "fun_max": "fun_ymax"}
_SUMMARIES = ("fun", "fun.y", "fun.min", "fun.ymin", "fun.max", "fun.ymax", "fun.data")
_BY_NAME = ("method", "labeller", "fun_data")  # plotnine takes these functions' names.
_OPEN_SHAPES = (0, 1, 2, 5, 6)
_SEQUENCES = ("breaks", "minor_breaks", "labels", "values")
# The package scales' ways to write numbers, as arguments of the one in plotnine's library.
_NUMBER_STYLES = {
    "comma": 'big_mark=","',
    "dollar": 'prefix="$", big_mark=","',
    "percent": 'scale=100, suffix="%"',
}
_LABELLER = re.compile(rf"(?:label_)?({'|'.join(_NUMBER_STYLES)})(?:_format)?")
_COLOURS = re.compile(r"(.*_)?(color|fill)|colors|low|mid|high")
_LENGTHS = {"unit": ("x", "units"), "margin": ("t", "r", "b", "l", "unit")}
# An "npc" is the whole picture, which is 7 inches wide by default.
_PER_INCH = UNITS_PER_INCH | {"inches": 1, "pt": 72, "points": 72, "lines": 5, "npc": 1 / 7}
_CONSTANTS = {"TRUE": True, "T": True, "FALSE": False, "F": False, "NA": NA}


def written(
    found: Match, call: tree.Call, declared: Declaration, context: Context
) -> tuple[Match, str | None, str]:
    """An argument's match, its name and its value."""
    argument, function = found.argument, declared.function.__name__
    name = python_name(argument.name) if argument.name and found.is_extra else found.parameter
    name = None if found.is_extra and not argument.name else _SYNONYMS.get(name or "", name)
    if _is_of_kind(call, "text", "label"):
        name = _IN_TEXT.get(name or "", name)
    elif _is_of_kind(call, "summary"):
        name = _IN_SUMMARY.get(name or "", name)
    if name == "name":  # It is not the first parameter of every scale of plotnine's.
        found = found._replace(place=None)
    assert argument.value is not None
    if found.parameter in declared.among_columns:
        return found, name, _aesthetic(argument.value, context)
    value = tree.ungrouped(argument.value)
    if name == "solid" and (is_solid := _constant(value)) is not None:
        return found, "unfilled", repr(not is_solid)
    if isinstance(value, tree.Call) and (length := _length(value, name or "")):
        return found, name, length
    role = "mm" if name == "size" and _is_of_kind(call, "text", "label") else _role(name, function)
    is_sequence = name in _SEQUENCES and function.startswith("scale_")
    text = _value(value, role, context, is_sequence=is_sequence)
    is_place = (name or "").startswith(("legend_position", "legend_justification"))
    return found, name, f"({text[1:-1]})" if is_place and text.startswith("[") else text


def defaults(call: tree.Call) -> list[str]:
    """The arguments that say what ggplot2 does without them, and plotnine does not."""
    given = {_SYNONYMS.get(each.name or "", each.name): each.value for each in call.arguments}
    if _is_of_kind(call, "summary") and not given.keys() & _SUMMARIES:
        return ['fun_data="mean_se"']
    shape = given.get("shape")
    is_open = isinstance(shape, tree.Number) and shape.value in _OPEN_SHAPES
    return ['fill="none"'] if is_open and "fill" not in given else []


def _is_of_kind(call: tree.Call, *kinds: str) -> bool:
    """Whether a layer has one of these geoms or stats, by its function or by an argument."""
    words = [each.value for each in call.arguments if each.name in (None, "geom", "stat")]
    texts = [word.value for word in words if isinstance(word, tree.Text)]
    layer, _, kind = (call.name or "").partition("_")
    return layer in ("geom", "stat", "annotate") and not {kind, *texts}.isdisjoint(kinds)


def _role(name: str | None, function: str) -> str:
    """Which of R's conventions an argument follows."""
    if name in ("values", "na_value") and function.startswith("scale_"):
        name = _SYNONYMS.get(aesthetic := function.split("_")[1], aesthetic)
    if function in ("aes", "labs", "guides", "lims") or not name:
        return ""
    if name in ("shape", "outlier_shape", "linetype", "ha", "va", "labels", *_BY_NAME):
        return name.removeprefix("outlier_")
    if name in _IN_SUMMARY.values():
        return "function"
    return "color" if _COLOURS.fullmatch(name) else ""


def _aesthetic(node: tree.Node, context: Context) -> str:
    """A column's name, or the text of an expression among the columns."""
    body = node.body if isinstance(node, forms.AmongColumns) else node
    name = body.name if isinstance(body, tree.Name) else ""
    text = expression(node, context).text
    if body is not node and not text.startswith("lambda: "):
        raise Untranslatable("plotnine takes only one expression in aes()")
    text = text.removeprefix("lambda: ")
    if any(re.fullmatch(r"\.\.\w+\.\.", each) for each in tree.names_in(body)):  # As in ..count..
        after_stat = next(each for each in ggplot2.FUNCTIONS if "after_stat" in each.r_names)
        computed = re.sub(r"\0\d+\0|\b__|__\b", "", text)
        return f"{context.name_of(after_stat)}({quoted(computed)})"
    if isinstance(body, tree.Number) or context.flow.declared(body) in ggplot2.FUNCTIONS:
        return text
    is_column = context.flow.variable(body) and not _is_assigned(body, context)
    return quoted(name if is_column else re.sub(r"\0\d+\0", "", text))


def _is_assigned(node: tree.Node, context: Context) -> bool:
    """Whether it is a parameter or a variable of the lesson's own."""
    variable = context.flow.variable(node)
    return bool(variable and not variable.inherited and (variable.sources or variable.scope.node))


def _value(node: tree.Node, role: str, context: Context, *, is_sequence: bool) -> str:
    if isinstance(node, forms.Formula):  # Its names are columns.
        return quoted(" ".join(context.script.text_of(node).split()))
    if role in _BY_NAME and isinstance(node, tree.Name) and not _is_assigned(node, context):
        return quoted(node.name)
    if role == "function" and isinstance(node, tree.Text):
        return expression(forms.callee_of(node), context).text
    if role == "labels" and (labeller := _labeller(node, context)):
        return labeller
    if forms.is_call(node, "vars"):
        return _literal([word_of(each) for each in forms.values_of(node)])
    if word_of(node) == "NULL" and isinstance(node, tree.Name):
        return "None"
    if (constant := _constant(node)) is not None:
        try:
            value = for_plotnine(constant, role)
        except (ValueError, IndexError) as error:
            raise Untranslatable(str(error)) from None
        return _literal([value] if is_sequence and not isinstance(value, list | dict) else value)
    code = expression(node, context)
    if context.kinds.of(node).within(Kind.FRAME | Kind.MODEL | Kind.NUMBER):
        return code.text
    return context.call("for_plotnine", code, *[quoted(role)] * (role in ROLES)).text


def _labeller(node: tree.Node, context: Context) -> str | None:
    """For ``scales::percent``, ``label_percent()`` and their kin."""
    name = node.function if isinstance(node, tree.Call) and not node.arguments else node
    if not isinstance(name, tree.Name) or _is_assigned(name, context):
        return None
    if not (kind := _LABELLER.fullmatch(name.name)):
        return None
    context.imports["label_number"] = "mizani.labels", "label_number"
    return f"label_number({_NUMBER_STYLES[kind[1]]})"


def _length(call: tree.Call, name: str) -> str | None:
    """``unit()`` or ``margin()`` of literals, in the unit that plotnine has for the argument."""
    if not (parameters := _LENGTHS.get(call.name or "")):
        return None
    free = (each for each in parameters if each not in (a.name for a in call.arguments))
    given = {a.name or next(free, ""): _constant(a.value) for a in call.arguments}
    per_inch = _PER_INCH.get(str(given.pop(parameters[-1], "pt")))
    if per_inch is None or any(x is None or not is_numeric(x) for x in given.values()):
        return None
    inches = {side: float(numbers_of(x).max()) / per_inch for side, x in given.items()}
    if name == "margin":
        return _literal({side: round(x * _PER_INCH["pt"], 1) for side, x in inches.items()})
    is_share = name.startswith(("plot_margin", "panel_spacing"))
    unit = "npc" if is_share else "in" if name == "length" else "pt"
    return repr(round(max(inches.values(), default=0) * _PER_INCH[unit], 3))  # One for all sides.


def _constant(node: tree.Node | None) -> Any:
    """The value of a literal, or of `c` of literals. Otherwise None."""
    match node:
        case tree.Number() | tree.Text():
            return node.value
        case tree.Unary(operator="-", operand=tree.Number(value=value)):
            return -value
        case tree.Name(name=name):
            return _CONSTANTS.get(name)
        case tree.Call(name="c", arguments=arguments) if arguments:
            items = [(each.name, _constant(each.value)) for each in arguments]
            if all(value is not None for _, value in items):
                return c(*(c(**{name: value}) if name else value for name, value in items))
    return None


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{quoted(key)}: {_literal(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return quoted(value) if isinstance(value, str) else repr(value)
