"""The values of the arguments that are not evaluated among the columns."""

from typing import Any

from rstyle.base.combine import c
from rstyle.base.kinds import is_numeric
from rstyle.graphics.files import UNITS_PER_INCH
from rstyle.graphics.ggplot_values import SYNONYMS, for_plotnine, role_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.kinds import Kind
from rstyle.lessons.translation.forms import word_of
from rstyle.lessons.translation.writing.code import Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, expression
from rstyle.lessons.translation.writing.ggplots.aesthetics import is_assigned
from rstyle.lessons.translation.writing.ggplots.keywords import TEXT_LAYERS, is_of_kind
from rstyle.values.convert import numbers_of
from rstyle.values.scalars import NA

# The functions whose arguments have one role in `for_plotnine`, whatever their names.
_ROLE_OF_ALL = dict.fromkeys(["labs", "ggtitle", "xlab", "ylab"], "title")
_ROLE_OF_ALL |= {"aes_string": "code", "labeller": "named", "as_labeller": "named"}
_ROLE_OF_ALL |= {"guides": "", "lims": ""}
SUMMARIES = ("fun_y", "fun_ymin", "fun_ymax")
_BY_NAME = ("method", "labeller", "fun_data")  # plotnine takes these functions' names.
_SEQUENCES = ("breaks", "minor_breaks", "labels", "values")
_VIRIDIS_MAPS = {"A": "magma", "B": "inferno", "C": "plasma", "E": "cividis", "H": "turbo"}
# The parameters of each kind of length. The last is for its unit.
_LENGTHS = {"unit": ("x", "units"), "margin": ("t", "r", "b", "l", "unit"), "rel": ("x", "")}
# An "npc" is the whole picture, which is 7 inches wide by default.
_PER_INCH = UNITS_PER_INCH | {"inches": 1, "pt": 72, "points": 72, "npc": 1 / 7}
_PER_INCH |= {"line": 5, "lines": 5}
_TEXT_POINTS, _LINE_SIZE = 11, 0.5  # What `rel` multiplies, in the usual themes.
_CONSTANTS = {"TRUE": True, "T": True, "FALSE": False, "F": False, "NA": NA}


def setting_text(node: tree.Node, name: str, call: tree.Call, context: Context) -> str:
    """The Python for the argument `name` of a call."""
    if isinstance(node, forms.Formula):  # Its names are columns.
        text = " ".join(context.script.text_of(node).split())
        return _literal(_terms(text) if call.name == "facet_wrap" else text)
    if name in _BY_NAME and isinstance(node, tree.Name) and not is_assigned(node, context):
        return "None" if forms.is_null(node) else quoted(node.name)
    if name in SUMMARIES and isinstance(node, tree.Text):
        return expression(forms.callee_of(node), context).text
    if forms.is_call(node, "vars"):
        return _literal([word_of(v) or context.script.text_of(v) for v in forms.values_of(node)])
    if forms.is_call(node, *_LENGTHS):
        return _literal(_length(node, name, call))
    role = _role(name, call)
    if forms.is_null(node) or (role == "title" and forms.is_call(node, "element_blank")):
        return _literal(for_plotnine(None, role))
    if (constant := constant_of(node)) is not None:
        try:
            return _literal(_in_plotnines_form(for_plotnine(constant, role), name, call))
        except (ValueError, IndexError) as error:
            raise Untranslatable(str(error)) from None
    code = expression(node, context)
    is_plain = context.kinds.of(node).within(Kind.FRAME | Kind.MODEL | Kind.NUMBER)
    is_function = isinstance(node, tree.Name) and context.flow.declared(node)
    if is_function or isinstance(node, tree.Function) or (is_plain and role in ("", "named")):
        return code.text
    return context.call("for_plotnine", code, *[quoted(role)] * bool(role)).text


def can_be_set(node: tree.Node, name: str, call: tree.Call) -> bool:
    """Whether plotnine has anything for this value."""
    if forms.is_call(node, *_LENGTHS):
        return _length(node, name, call) is not None
    return not forms.is_call(node, "guide_axis", "guide_coloursteps", "guide_colorsteps")


def constant_of(node: tree.Node | None) -> Any:
    """The value of a literal, or of `c` of literals. Otherwise None."""
    match node:
        case tree.Number() | tree.Text():
            return node.value
        case tree.Unary(operator="-", operand=tree.Number(value=value)):
            return -value
        case tree.Name(name=name):
            return _CONSTANTS.get(name)
        case tree.Call(name="c", arguments=arguments) if arguments:
            items = [(each.name, constant_of(each.value)) for each in arguments]
            if all(value is not None for _, value in items):
                return c(*(c(**{name: value}) if name else value for name, value in items))
    return None


def _role(name: str, call: tree.Call) -> str:
    """Which of `for_plotnine`'s roles an argument has, if any."""
    function = call.name or ""
    is_scale = function.startswith("scale_")
    if function in _ROLE_OF_ALL:
        return _ROLE_OF_ALL[function]
    if name == ("name" if is_scale else "title") and "theme" not in function:
        return "title"
    if is_scale and (name == "na_value" or (name == "values" and function.endswith("_manual"))):
        return role_of(SYNONYMS.get(aesthetic := function.split("_")[1], aesthetic)) or "named"
    if name == "labels":
        return "named"
    return "mm" if name == "size" and is_of_kind(call, TEXT_LAYERS) else role_of(name)


def _in_plotnines_form(value: Any, name: str, call: tree.Call) -> Any:
    """A constant, for the arguments in which plotnine takes something else than R."""
    if name == "guide" and value in ("none", False):
        return None
    if name == "unfilled":
        return not value
    if name == "cmap_name":
        return _VIRIDIS_MAPS.get(value, value if value in _VIRIDIS_MAPS.values() else "viridis")
    if name.startswith(("legend_position", "legend_justification")) and isinstance(value, list):
        return tuple(value)
    is_sequence = name in _SEQUENCES and is_of_kind(call, "scale_.*")
    return [value] if is_sequence and not isinstance(value, list | dict) else value


def _terms(formula: str) -> list[str]:
    """Those on both sides of a formula. plotnine's `facet_wrap` reads only names on the right."""

    def split(node: tree.Node) -> list[str]:
        if isinstance(node, tree.Unary | tree.Binary) and node.operator in ("~", "+"):
            return [term for part in node.children for term in split(part)]
        return [word_of(node) or deparse(node)]

    return [term for term in split(parse_formula(formula)) if term != "."]


def _length(length: tree.Call, name: str, call: tree.Call) -> Any:
    """``unit()``, ``margin()`` or ``rel()`` of literals, in plotnine's unit for the argument."""
    parameters = _LENGTHS[str(length.name)]
    free = (each for each in parameters if each not in (a.name for a in length.arguments))
    given = {a.name or next(free, ""): constant_of(a.value) for a in length.arguments}
    per_inch = _PER_INCH.get(str(given.pop(parameters[-1], "pt")))
    if per_inch is None or any(x is None or not is_numeric(x) for x in given.values()):
        return None
    sizes = {side: float(numbers_of(x).max()) for side, x in given.items()}
    largest = max(sizes.values(), default=0)  # plotnine has one length for all sides.
    if length.name == "rel":
        return round(largest * (_TEXT_POINTS if call.name == "element_text" else _LINE_SIZE), 1)
    if name == "margin":
        return {side: round(x / per_inch * _PER_INCH["pt"], 1) for side, x in sizes.items()}
    is_share = name.startswith(("plot_margin", "panel_spacing"))
    unit = "npc" if is_share else "in" if name == "length" else "pt"
    return round(largest / per_inch * _PER_INCH[unit], 3)


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{quoted(key)}: {_literal(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return quoted(value) if isinstance(value, str) else repr(value)
