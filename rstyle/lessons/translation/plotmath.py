"""R's mathematical labels, such as ``expression(hat(beta)[1])``, as plain text."""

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
_ACCENTS = {"hat": "\N{COMBINING CIRCUMFLEX ACCENT}", "bar": "\N{COMBINING MACRON}"}
_JOINERS = {"*": "", "~": " ", "==": " = ", "^": "^", "/": "/"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def as_labels(node: tree.Node) -> tree.Node:
    """A picture's argument, with text in place of each ``expression``."""
    if is_call(node, "expression"):
        texts = [tree.Text(each.start, each.end, _text(each)) for each in values_of(node)]
        return texts[0] if len(texts) == 1 else base_call("c", *texts, at=node)
    return tree.rebuilt(node, as_labels) if is_call(node, "c") else node


def _text(node: tree.Node) -> str:
    match node:
        case tree.Text(value=text):
            return text
        case tree.Name(name=name):
            return _GREEK.get(name, name)
        case tree.Group(inner=inner):
            return f"({_text(inner)})"
        case tree.Binary(operator="^", right=tree.Number(spelling=power)) if power.isdigit():
            return _text(node.left) + power.translate(_RAISED)
        case tree.Binary(operator=sign):
            return _JOINERS.get(sign, f" {sign} ").join(map(_text, (node.left, node.right)))
        case tree.Index():
            below = ",".join(map(_text, values_of(node)))
            return _text(node.target) + (
                below.translate(_LOWERED) if below.isdigit() else f"_{below}"
            )
        case tree.Call(name="paste" | "italic" | "bold" | "plain" | "hat" | "bar" as name):
            return "".join(map(_text, values_of(node))) + _ACCENTS.get(name, "")
        case tree.Call(name=str(name)):
            return f"{_GREEK.get(name, name)}({', '.join(map(_text, values_of(node)))})"
    return deparse(node)
