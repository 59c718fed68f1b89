"""A formula's terms, in R's order."""

import functools
import itertools
from dataclasses import dataclass

from rstyle.formulas.algebra import Term, product
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.names import CONSTANTS
from rstyle.language.parser import excerpt, parse_formula
from rstyle.language.tree import Node
from rstyle.runtime.arguments import lone_item, shown
from rstyle.runtime.limits import FORMULA_PRODUCTS, FORMULA_TERMS, INTERACTION_ORDER
from rstyle.runtime.warnings import warn

# These have no meaning among terms, so (x > 3) is a variable, as I(x > 3) is.
_CONDITIONS = frozenset(["<", "<=", ">", ">=", "==", "!=", "&"])


@dataclass(frozen=True)
class Terms:
    """An expanded formula.

    Attributes:
        response: What stands left of the ``~``, if anything.
        predictors: The variables that the terms use, main effects first, in the terms' order.
        terms: Each term's variables, as positions in `predictors`, in the order of its label.
        mentioned: Those in the formula's order, with any that no term uses, such as g in ``. - g``.
            R still drops the rows in which these are missing.
        response_on_right: Whether the response was also written as a term, and dropped.
        intercept: False after ``- 1`` or ``+ 0``. Only linear models have one to remove.
    """

    response: Node | None
    predictors: tuple[Node, ...]
    terms: tuple[tuple[int, ...], ...]
    mentioned: tuple[Node, ...] = ()
    response_on_right: bool = False
    intercept: bool = True

    @functools.cached_property
    def removed(self) -> list[Node]:
        """The variables that no term uses."""
        used = set(self.predictors)
        return [node for node in self.mentioned if node not in used]


def terms_of(formula: object, columns: tuple[str, ...] | None) -> Terms:
    """Expand a formula, in which ``.`` means those of `columns` that the response does not use."""
    terms = _expand(formula_text(formula), columns)
    if terms.response_on_right:
        warn("the response also stands on the right of the formula, and was dropped from there")
    return terms


def is_offset(node: Node) -> bool:
    """Whether a variable is a known part of a linear prediction."""
    return isinstance(node, tree.Call) and node.name == "offset"


def formula_text(formula: object) -> str:
    """The text of a formula, which may be a vector of length 1, as from `paste`."""
    text = lone_item(formula)
    if not isinstance(text, str):
        raise TypeError(f'formula must be text such as "y ~ .", not {shown(formula)}')
    return str.__str__(text)


def sides_of(formula: str) -> tuple[Node | None, Node]:
    """What stands left of the ``~``, if anything, and what stands right of it."""
    match parse_formula(formula):
        case tree.Binary(left=tree.Binary(operator="~") | tree.Unary(operator="~")):
            pass
        case tree.Binary(operator="~", left=left, right=right):
            return left, right
        case tree.Unary(operator="~", operand=right):
            return None, right
    raise ValueError(f'the formula {excerpt(formula)} needs one ~, as in "y ~ a + b" or "y ~ ."')


@functools.lru_cache(maxsize=64)
def _expand(formula: str, columns: tuple[str, ...] | None) -> Terms:
    response, right = sides_of(formula)
    if response is not None and _is_constant(response):
        raise _not_a_term(response)
    # As in R, the y of d$y counts too, so that a dot does not bring the response back.
    on_left = tree.walk(response) if response else ()
    used_on_left = {each.name for each in on_left if isinstance(each, tree.Name | tree.Field)}
    expansion = _Expansion(
        None if columns is None else [n for n in columns if n not in used_on_left]
    )
    expanded = expansion.expand(right)
    variables = expansion.variables
    response_number = response and expansion.numbers.get(deparse(response))
    kept = [term for term in expanded if term != (response_number,)]
    kept.sort(key=len)
    positions = {v: at for at, v in enumerate(dict.fromkeys(itertools.chain(*kept)))}
    return Terms(
        response=response,
        predictors=tuple(variables[v] for v in positions),
        terms=tuple(tuple(positions[v] for v in term) for term in kept),
        mentioned=tuple(node for v, node in enumerate(variables) if v != response_number),
        response_on_right=len(kept) < len(expanded),
        intercept=expansion.intercept,
    )


class _Expansion:
    """Walks the right side, numbering its variables, and checks each product's size beforehand."""

    def __init__(self, dot_columns: list[str] | None) -> None:
        self._dot_columns = dot_columns
        self.numbers: dict[str, int] = {}
        self._dot_terms = self._products = 0
        self.variables: list[Node] = []
        self.intercept = self._is_adding = True

    def expand(self, node: Node) -> list[Term]:
        first, steps = tree.chain_of(node)
        if conditions := [at for at, step in enumerate(steps, 1) if step.operator in _CONDITIONS]:
            first, steps = steps[conditions[-1] - 1], steps[conditions[-1] :]
        terms = dict.fromkeys(self._operand(first))
        for step in steps:
            # formulaic copies the whole set for each + and -, which is quadratic in a long formula.
            match step:
                case tree.Binary(operator="+"):
                    terms |= dict.fromkeys(self.expand(step.right))
                case tree.Binary(operator="-"):
                    for term in self._subtracted(step.right):
                        terms.pop(term, None)
                case tree.Binary(operator="*" | "/" | ":" | "%in%"):
                    right = self.expand(step.right)
                    terms = dict.fromkeys(self._product(step.operator, list(terms), right))
                case tree.Binary(operator="^", right=tree.Number(value=float(n) | int(n))) if (
                    n >= 1
                ):
                    terms = dict.fromkeys(self._power(list(terms), n))
                case _:
                    raise _not_a_term(step)
        return list(terms)

    def _subtracted(self, node: Node) -> list[Term]:
        self._is_adding = not self._is_adding
        terms = self.expand(node)
        self._is_adding = not self._is_adding
        return terms

    def _operand(self, node: Node) -> list[Term]:
        match node:
            case tree.Name(name=".", quoted=False):
                if self._dot_columns is None:
                    raise TypeError("data is missing: a formula's dot stands for its columns")
                self._dot_terms += len(self._dot_columns)
                FORMULA_TERMS.check(self._dot_terms, "the formula")
                return [self._main_effect(tree.variable(name)) for name in self._dot_columns]
            case tree.Group(inner=inner) | tree.Unary(operator="+", operand=inner):
                return self.expand(inner)
            case tree.Unary(operator="-"):
                self._subtracted(node.operand)
                return []
            case tree.Number(value=0 | 1) | tree.Name(name="TRUE" | "FALSE", quoted=False):
                is_one = node.value == 1 if isinstance(node, tree.Number) else node.name == "TRUE"
                self.intercept = is_one == self._is_adding
                return []
            case tree.Binary(operator=operator) if operator in _CONDITIONS:
                return [self._main_effect(node)]
            case tree.Name() | tree.Call() | tree.Index() | tree.Field() if not _is_constant(node):
                return [self._main_effect(node)]
        raise _not_a_term(node)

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

    def _main_effect(self, node: Node) -> Term:
        number = self.numbers.setdefault(deparse(node), len(self.variables))
        if number == len(self.variables):
            self.variables.append(node)
        return (number,)


def _is_constant(node: Node) -> bool:
    if isinstance(node, tree.Name):
        return node.name in CONSTANTS and not node.quoted
    return isinstance(node, tree.Number | tree.Text)


def _not_a_term(node: Node) -> ValueError:
    advice = "arithmetic goes inside I()"
    if _is_constant(node):
        advice = "a column of that name goes in backticks"
    return ValueError(f"{excerpt(deparse(node))} is not a term of a formula: {advice}")
