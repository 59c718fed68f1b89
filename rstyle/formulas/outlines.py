"""A formula as a list of terms that can be added to and taken from."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rstyle.formulas.terms import Terms, is_offset, sides_of, terms_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.tree import Node
from rstyle.runtime.warnings import differs_from_r

Term = tuple[str, ...]  # Its variables, as a formula has them.


@dataclass(frozen=True)
class Outline:
    """A formula with every product multiplied out. Without a response, that is ""."""

    response: str
    terms: tuple[Term, ...]
    offsets: tuple[str, ...]
    intercept: bool

    @property
    def labels(self) -> list[str]:
        return labels_of(self.terms)

    def __str__(self) -> str:
        right = " + ".join([*map(":".join, self.terms), *self.offsets]) or "1"
        return f"{self.response} ~ {right}{'' if self.intercept else ' - 1'}".lstrip()


def labels_of(terms: Iterable[Term]) -> list[str]:
    """R's names for terms, in which a condition has lost its parentheses."""
    return [":".join(v[1:-1] if v.startswith("(") else v for v in term) for term in terms]


def without_offsets(terms: Terms) -> Terms:
    if not any(map(is_offset, terms.mentioned)):
        return terms
    kept = [term for term in terms.terms if not any(is_offset(terms.predictors[v]) for v in term)]
    used = list(dict.fromkeys(variable for term in kept for variable in term))
    return replace(
        terms,
        predictors=tuple(terms.predictors[variable] for variable in used),
        terms=tuple(tuple(map(used.index, term)) for term in kept),
        mentioned=tuple(node for node in terms.mentioned if not is_offset(node)),
    )


@functools.lru_cache(maxsize=256)
def outline_of(formula: str) -> Outline:
    """The outline of a formula that has no dot."""
    found = terms_of(formula, None)
    kept = without_offsets(found)
    labels = [
        deparse(tree.Group(0, 0, v) if isinstance(v, tree.Binary) else v) for v in kept.predictors
    ]
    return Outline(
        deparse(found.response) if found.response else "",
        tuple(tuple(labels[variable] for variable in term) for term in kept.terms),
        tuple(deparse(node) for node in found.mentioned if is_offset(node)),
        found.intercept,
    )


@functools.lru_cache(maxsize=64)
def without_dot(formula: str, columns: tuple[str, ...]) -> str:
    """The formula with its dot written out as a sum of columns, as R's `formula` shows it."""
    left, right = sides_of(formula)
    start = f"{deparse(left)} ~ " if left else "~"
    if not any(tree.is_word(node, ".") for node in tree.walk(right)):
        return start + deparse(right)
    names = list(map(deparse, terms_of(start + ".", columns).predictors))
    return start + _filled(right, " + ".join(names) or "1", is_single=len(names) < 2)


def updated(old: str, new: str) -> str:
    """The formula `new`, in which a dot stands for the same side of `old`, multiplied out."""
    (old_left, old_right), (left, right) = sides_of(old), sides_of(new)
    response = deparse(old_left) if old_left else ""
    if left:
        response = _filled(left, response, is_single=not isinstance(old_left, tree.Binary))
    outline = outline_of(f"{response} ~ {_filled(right, deparse(old_right), is_single=False)}")
    if any(variable.startswith("(") for term in outline.terms for variable in term):
        differs_from_r("a condition in the formula keeps its parentheses, which R would lose")
    return str(outline)


def _filled(side: Node, text: str, *, is_single: bool) -> str:
    """A side with `text` for each dot, in parentheses where it would otherwise be read apart."""
    bare: set[Any] = {side}
    for node in tree.walk(side):
        match node:
            case tree.Binary(operator="+", left=inner) | tree.Group(inner=inner):
                bare.add(inner)
            case tree.Argument(value=inner):
                bare.add(inner)

    def fill(node: Node) -> Node:
        if tree.is_word(node, "."):
            return tree.Name(0, 0, text if is_single or node in bare else f"({text})")
        return tree.rebuilt(node, fill)

    return deparse(fill(side))
