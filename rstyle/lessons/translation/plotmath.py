"""R's mathematical labels, such as ``expression(hat(beta)[1])``, as plain text."""

import itertools
import unicodedata

from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.lessons.translation.forms import base_call, is_call, values_of

_GREEK = {
    spelling: letter
    for code in range(ord("\N{GREEK SMALL LETTER ALPHA}"), ord("\N{GREEK SMALL LETTER OMEGA}") + 1)
    for name in [unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")]
    for spelling, letter in ((name, chr(code)), (name.title(), chr(code).upper()))
}
_SYMBOLS = _GREEK | {"infinity": "∞", "degree": "°", "cdots": "⋯", "ldots": "…"}
_ACCENTS = {"hat": "\N{COMBINING CIRCUMFLEX ACCENT}", "bar": "\N{COMBINING MACRON}"}
_ACCENTS |= {"tilde": "\N{COMBINING TILDE}", "widehat": _ACCENTS["hat"]}
_FACES = ("paste", "italic", "bold", "bolditalic", "plain")
_SEPARATORS = {"frac": "/", "over": "/", "atop": "\n", "list": ", "}
_JOINERS = {"*": "", "~": " ", "==": " = ", "^": "^", "/": "/", "<=": " ≤ ", ">=": " ≥ "}
_JOINERS |= {"!=": " ≠ ", "%*%": " \N{MULTIPLICATION SIGN} ", "%+-%": " ± ", "%~~%": " ≈ "}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_GAP = "\0"  # Stands in a label's text for a value that is known only when the lesson runs.


def as_labels(node: tree.Node) -> tree.Node:
    """A picture's argument, with text in place of ``expression``, ``bquote`` and ``substitute``."""
    match node, values_of(node) if isinstance(node, tree.Call) else []:
        case tree.Call(name="expression"), formulas:
            texts = [_label(each, {}) for each in formulas]
            return texts[0] if len(texts) == 1 else base_call("c", *texts, at=node)
        case tree.Call(name="bquote" | "quote"), [formula]:
            return _label(formula, {})
        case tree.Call(name="substitute"), [formula, tree.Call(name="list", arguments=given)]:
            return _label(formula, {each.name: each.value for each in given})
        case tree.Call(name="as.expression"), [inner]:
            return as_labels(inner)
    return tree.rebuilt(node, as_labels) if is_call(node, "c") else node


def _label(formula: tree.Node, given: dict[str | None, tree.Node | None]) -> tree.Node:
    """Its text, pasted around the values of any ``.(x)`` and of the names that are `given`."""
    values: list[tree.Node] = []

    def with_gaps(node: tree.Node) -> tree.Node:
        value = given.get(node.name) if isinstance(node, tree.Name) else None
        if not (value := values_of(node)[0] if is_call(node, ".") and node.arguments else value):
            return tree.rebuilt(node, with_gaps)
        values.append(base_call("format", value, at=value))
        return tree.Text(node.start, node.end, _GAP)

    pieces = _text(with_gaps(formula)).split(_GAP)
    texts = [tree.Text(formula.start, formula.end, piece) for piece in pieces]
    if not values:
        return texts[0]
    parts = [*itertools.chain(*zip(texts, values, strict=False)), texts[-1]]
    return base_call("paste0", *(p for p in parts if getattr(p, "value", p) != ""), at=formula)


def _text(node: tree.Node) -> str:
    match node:
        case tree.Text(value=text):
            return text
        case tree.Name(name=name):
            return _SYMBOLS.get(name, name)
        case tree.Group(inner=inner):
            return f"({_text(inner)})"
        case tree.Block(statements=(inner,)):
            return _text(inner)
        case tree.Unary(operator=sign):
            return _JOINERS.get(sign, sign) + _text(node.operand)
        case tree.Binary(operator="^", right=tree.Number(spelling=power)) if power.isdigit():
            return _text(node.left) + power.translate(_RAISED)
        case tree.Binary(operator=sign):
            return _JOINERS.get(sign, f" {sign} ").join(map(_text, (node.left, node.right)))
        case tree.Index():
            below = ",".join(map(_text, values_of(node)))
            return _text(node.target) + (
                below.translate(_LOWERED) if below.isdigit() else f"_{below}"
            )
        case tree.Call(name=str(name)):
            parts = map(_text, values_of(node))
            if name in (*_FACES, *_ACCENTS, *_SEPARATORS):
                return _SEPARATORS.get(name, "").join(parts) + _ACCENTS.get(name, "")
            return f"{_SYMBOLS.get(name, name)}({', '.join(parts)})"
    return deparse(node)
