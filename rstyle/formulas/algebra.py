"""Products of terms, by formulaic's algebra. This is the only module that knows formulaic.

formulaic sees each variable as a number, so no column's name can collide or run as code.
"""

import functools
import itertools
from collections.abc import Callable
from typing import Any, TypeAlias

Term: TypeAlias = tuple[int, ...]  # The numbers of its variables, ascending.


def product(operator: str, left: list[Term], right: list[Term]) -> list[Term]:
    """The distinct terms of ``left * right``, or of ``:``, ``/`` or ``%in%``, in R's order."""
    from formulaic.parser import types

    def term_set(terms: list[Term]) -> Any:
        return types.OrderedSet(
            types.Term(types.Factor(str(number), eval_method="lookup") for number in term)
            for term in terms
        )

    if operator == "%in%":  # formulaic's adds the right side's own terms, and R's does not.
        operator, right = ":", [tuple(itertools.chain(*right))]
    terms = _operators()[operator](term_set(left), term_set(right))
    return [tuple(sorted(int(factor.expr) for factor in term.factors)) for term in terms]


@functools.cache
def _operators() -> dict[str, Callable[..., Any]]:
    from formulaic.parser import DefaultOperatorResolver

    known = DefaultOperatorResolver().operators
    return {operator.symbol: operator.to_terms for operator in known if operator.arity == 2}
