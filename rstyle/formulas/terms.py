"""A formula's terms, in R's order."""

import functools
import itertools
from dataclasses import dataclass

from rstyle.formulas.algebra import Term, product
from rstyle.language.deparsing import deparse, source_of
from rstyle.language.parsing import excerpt, parse
from rstyle.language.syntax import (
    DOT,
    Call,
    Chain,
    Constant,
    Group,
    Name,
    Node,
    Unary,
    names_in,
)
from rstyle.runtime.arguments import lone_item, shown
from rstyle.runtime.limits import FORMULA_PRODUCTS, FORMULA_TERMS, INTERACTION_ORDER
from rstyle.runtime.warnings import warn


@dataclass(frozen=True, slots=True)
class Terms:
    """An expanded formula.

    Attributes:
        response: What stands left of the ``~``, if anything.
        predictors: The variables that the terms use, main effects first, in the terms' order.
        terms: Each term's variables, as positions in `predictors`, in the order of its label.
        removed: Variables that the formula mentions and no term uses, such as g in ``. - g``.
            R still drops the rows in which they are missing.
        response_on_right: Whether the response was also written as a term, and dropped.
    """

    response: Node | None
    predictors: tuple[Node, ...]
    terms: tuple[tuple[int, ...], ...]
    removed: tuple[Node, ...] = ()
    response_on_right: bool = False


def terms_of(formula: object, columns: tuple[str, ...]) -> Terms:
    """Expand a formula, in which ``.`` means those of `columns` that the response does not use."""
    terms = _expand(formula_text(formula), columns)
    if terms.response_on_right:
        warn("the response also stands on the right of the formula, and was dropped from there")
    return terms


def formula_text(formula: object) -> str:
    """The text of a formula, which may be a vector of length 1, as from `paste`."""
    text = lone_item(formula)
    if not isinstance(text, str):
        raise TypeError(f'formula must be text such as "y ~ .", not {shown(formula)}')
    return str.__str__(text)


def sides_of(formula: str) -> tuple[Node | None, Node]:
    """What stands left of the ``~``, if anything, and what stands right of it."""
    match parse(formula):
        case Chain(left, (("~", right),)):
            return left, right
        case Unary("~", right):
            return None, right
    raise ValueError(f'the formula {excerpt(formula)} needs one ~, as in "y ~ a + b" or "y ~ ."')


@functools.lru_cache(maxsize=64)
def _expand(formula: str, columns: tuple[str, ...]) -> Terms:
    response, right = sides_of(formula)
    if response is not None and not isinstance(response, Name | Call | Group | Chain | Unary):
        raise _not_a_term(response)
    used_on_left = set() if response is None else set(names_in(response))
    expansion = _Expansion([name for name in columns if name not in used_on_left])
    expanded = expansion.expand(right)
    variables = expansion.variables
    kept = [term for term in expanded if [variables[v] for v in term] != [response]]
    kept.sort(key=len)
    positions = {v: at for at, v in enumerate(dict.fromkeys(itertools.chain(*kept)))}
    return Terms(
        response=response,
        predictors=tuple(variables[v] for v in positions),
        terms=tuple(tuple(positions[v] for v in term) for term in kept),
        removed=tuple(
            node for v, node in enumerate(variables) if v not in positions and node != response
        ),
        response_on_right=len(kept) < len(expanded),
    )


class _Expansion:
    """Walks the right side, numbering its variables, and checks each product's size beforehand."""

    def __init__(self, dot_columns: list[str]) -> None:
        self._dot_columns = dot_columns
        self._numbers: dict[str, int] = {}
        self._dot_terms = self._products = 0
        self.variables: list[Node] = []

    def expand(self, node: Node) -> list[Term]:
        match node:
            case Name() | Call():
                return [self._main_effect(node)]
            case _ if node == DOT:
                self._dot_terms += len(self._dot_columns)
                FORMULA_TERMS.check(self._dot_terms, "the formula")
                return [self._main_effect(Name(name)) for name in self._dot_columns]
            case Group(inner) | Unary("+", inner):
                return self.expand(inner)
            case Unary("-", inner):
                self.expand(inner)
                return []
            case Constant(0 | 1):  # None of the models has an intercept to add or remove.
                return []
            case Chain(first, (("^", Constant(float() | int() as power)),)) if power >= 1:
                return self._power(self.expand(first), power)
            case Chain(first, rest) if rest[0][0] in ("+", "-"):
                return self._sum(first, rest)
            case Chain(first, rest) if all(op in ("*", "/", ":", "%in%") for op, _ in rest):
                terms = self.expand(first)
                for operator, operand in rest:
                    terms = self._product(operator, terms, self.expand(operand))
                return terms
        raise _not_a_term(node)

    def _sum(self, first: Node, rest: tuple[tuple[str, Node], ...]) -> list[Term]:
        # formulaic copies the whole set for each + and -, which is quadratic in a long formula.
        total = dict.fromkeys(self.expand(first))
        for operator, operand in rest:
            for term in self.expand(operand):
                if operator == "+":
                    total[term] = None
                else:
                    total.pop(term, None)
        return list(total)

    def _product(self, operator: str, left: list[Term], right: list[Term]) -> list[Term]:
        if not left or not right:
            return left if operator in ("*", "/") else []
        self._products += len(left) * len(right)
        FORMULA_PRODUCTS.check(self._products, "the formula", "use fewer interactions")
        terms = product(operator, left, right)
        INTERACTION_ORDER.check(max(map(len, terms)), "an interaction")
        return terms

    def _power(self, base: list[Term], power: float) -> list[Term]:
        # One factor at a time: formulaic's own ^ visits len(base) ** power products.
        terms = base
        for _ in range(int(min(power, len(base))) - 1):
            terms = self._product(":", base, terms)
        return terms

    def _main_effect(self, node: Name | Call) -> Term:
        number = self._numbers.setdefault(source_of(node), len(self.variables))
        if number == len(self.variables):
            self.variables.append(node)
        return (number,)


def _not_a_term(node: Node) -> ValueError:
    text = deparse(node)
    match node:
        case Chain(_, (("$", Name() as column),)):
            advice = f"write {deparse(column)} alone, since a formula sees only the data's columns"
        case Constant():
            advice = "a column of that name goes in backticks"
        case _:
            advice = "arithmetic and comparisons go inside I()"
    return ValueError(f"{excerpt(text)} is not a term of a formula: {advice}")
