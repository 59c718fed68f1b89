"""Formulas, which rstyle takes as text in R's own syntax."""

from dataclasses import replace

from rstyle.formulas.text import Formula
from rstyle.language import tree
from rstyle.language.parser import on_one_line
from rstyle.lessons.translation.code import Code, Untranslatable, quoted
from rstyle.lessons.translation.context import Context
from rstyle.lessons.translation.kinds import Mode, scalar

FORMULA_TEXT = replace(scalar(Mode.TEXT), python_type=Formula)


def is_formula(node: tree.Node | None) -> bool:
    """Whether `node` is a formula, written out."""
    return isinstance(node, tree.Binary | tree.Unary) and node.operator == "~"


def formula(node: tree.Node, context: Context, data: tree.Node | None = None) -> Code:
    """The formula as it was typed. In ``d$y ~ .`` for the `data` d, the response becomes ``y``."""
    source = context.script.text_of(node)
    parts: list[tree.Node] = [node]
    match node, data:
        case (
            tree.Binary(left=tree.Field(target=tree.Name(name=owner) as frame), right=terms),
            tree.Name(name=name),
        ) if owner == name:
            source, parts = context.script.source[frame.end : node.end].split("$", 1)[1], [terms]
    if any(isinstance(n, tree.Field | tree.Index) for part in parts for n in tree.walk(part)):
        raise Untranslatable("a formula of rstyle's names columns of its data, without $ or [ ]")
    return Code(quoted(on_one_line(source).strip()), FORMULA_TEXT)


def variables_in(node: tree.Node) -> list[tree.Name]:
    """The names that a formula takes values from, in order, each once."""
    nodes = list(tree.walk(node))
    skipped = {call.function for call in nodes if isinstance(call, tree.Call)}
    skipped |= {field.target for field in nodes if isinstance(field, tree.Field)}
    names = [n for n in nodes if isinstance(n, tree.Name) and n not in skipped]
    return list({n.name: n for n in sorted(names, key=lambda name: name.start)}.values())
