"""R's `model.matrix`: terms as columns of numbers."""

import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.settings import USUAL_CONTRASTS, settings
from rstyle.formulas.contrasts import Contrasts, polynomial_contrasts
from rstyle.formulas.schema import Schema, Variable
from rstyle.runtime.limits import DESIGN_CELLS, DESIGN_LEVELS
from rstyle.runtime.warnings import differs_from_r

INTERCEPT = "(Intercept)"


@dataclass(frozen=True)
class _Coded:
    """One variable within one term."""

    position: int
    variable: Variable
    coding: Literal["number", "every level", "treatment"] | Contrasts
    further: tuple[Variable, ...] = ()  # The other columns of a matrix of numbers.

    @property
    def levels(self) -> tuple[str, ...]:
        return self.variable.coded_levels

    @property
    def width(self) -> int:
        if self.coding == "number":
            return 1 + len(self.further)
        if isinstance(self.coding, Contrasts):
            return len(self.coding.suffixes)
        return len(self.levels) - (self.coding != "every level")

    def names(self) -> list[str]:
        if self.coding == "number":
            return [each.label for each in (self.variable, *self.further)]
        suffixes: Sequence[str] = self.levels[len(self.levels) - self.width :]
        if isinstance(self.coding, Contrasts):
            suffixes = self.coding.suffixes
        return [self.variable.label + suffix for suffix in suffixes]

    def block(self, predictors: Sequence[NDArray[Any]]) -> NDArray[np.float64]:
        """A row for each value, all NaN where it is missing."""
        values = predictors[self.position]
        if self.further:
            return np.column_stack(predictors[self.position : self.position + self.width])
        if self.coding == "number":
            return np.asarray(values[:, np.newaxis], dtype=np.float64)
        codes = values if self.variable.kind == "factor" else np.nan_to_num(values, nan=-1)
        if isinstance(self.coding, Contrasts):
            block = self.coding.matrix[codes.astype(np.intp)]
        else:
            shown_levels = np.arange(len(self.levels) - self.width, len(self.levels))
            block = (codes[:, np.newaxis] == shown_levels).astype(np.float64)
        block[codes < 0] = np.nan
        return np.asarray(block)


class Design:
    """How a schema's terms become columns.

    Without an intercept, the first factor gets a column for each level. Others lose their first
    level or, if ordered, get polynomial contrasts, unless `contrasts` has theirs under their name.
    Logicals are factors, and unused levels keep their columns.
    """

    def __init__(
        self,
        schema: Schema,
        intercept: bool = False,
        contrasts: Mapping[str, Contrasts] | None = None,
    ) -> None:
        self.intercept = intercept
        self._terms = _code_terms(schema, intercept, contrasts or {})
        self._widths = [math.prod(coded.width for coded in term) for term in self._terms]
        self.width = intercept + sum(self._widths)
        for term, width in zip(self._terms, self._widths, strict=True):
            if width > 1 and any(coded.coding != "number" for coded in term):
                DESIGN_LEVELS.check(width, "a term of the design matrix", _identifier_advice(term))

    @cached_property
    def names(self) -> list[str]:
        """R's name for each column."""
        return [INTERCEPT] * self.intercept + [
            ":".join(reversed(parts))  # The term's first variable changes fastest.
            for term in self._terms
            for parts in itertools.product(*(coded.names() for coded in reversed(term)))
        ]

    @cached_property
    def assign(self) -> NDArray[np.intp]:
        """The number of each column's term, from 1, and 0 for the intercept."""
        return np.repeat(np.arange(len(self._widths) + 1), [int(self.intercept), *self._widths])

    @cached_property
    def of_lone_factor(self) -> NDArray[np.bool_]:
        """Which columns come from a term that is one factor, rather than a number or a product."""
        lone = [len(term) == 1 and term[0].coding != "number" for term in self._terms]
        return np.array([False, *lone])[self.assign]

    def matrix(
        self, predictors: Sequence[NDArray[Any]], order: Literal["C", "F"] = "F", rows: int = 0
    ) -> NDArray[np.float64]:
        """A new matrix from the values of a model frame's predictors, or of `Schema.encode`.

        `rows` is needed only where there are no predictors.
        """
        rows = len(predictors[0]) if len(predictors) else rows
        if rows * self.width > DESIGN_CELLS.most:
            widest = self._terms[int(np.argmax(self._widths))]
            advice = (
                _identifier_advice(widest)
                if any(coded.levels for coded in widest)
                else "use fewer rows"
            )
            DESIGN_CELLS.check(rows * self.width, "the design matrix", advice)
        matrix = np.empty((rows, self.width), order=order)
        start = int(self.intercept)
        matrix[:, :start] = 1
        for term, width in zip(self._terms, self._widths, strict=True):
            blocks = (coded.block(predictors) for coded in term)
            matrix[:, start : start + width] = functools.reduce(_interact, blocks)
            start += width
        return matrix


def _code_terms(
    schema: Schema, intercept: bool, contrasts: Mapping[str, Contrasts]
) -> list[list[_Coded]]:
    """A factor takes contrasts if the rest of its term is part of an earlier term."""
    earlier_with: dict[int, list[set[int]]] = {}
    seen_factor = intercept
    coded_terms = []
    further = _further_columns(schema)
    for term in schema.terms:
        if not all(position in further for position in term):
            continue  # The term of a matrix's first column stands for those of the others.
        coded = []
        for position in term:
            variable = schema.predictors[position]
            if variable.kind not in ("factor", "logical"):
                coded.append(_Coded(position, variable, "number", tuple(further[position])))
                continue
            rest = set(term) - {position}
            contrasted = not rest or any(rest <= other for other in earlier_with.get(min(rest), []))
            if contrasted and seen_factor:
                coded.append(_Coded(position, variable, _contrasts_of(variable, contrasts)))
            else:  # With no intercept, the very first factor stands in for it.
                coded.append(_Coded(position, variable, "every level"))
            seen_factor = True
        for position in term:
            earlier_with.setdefault(position, []).append(set(term))
        coded_terms.append(coded)
    return coded_terms


def _contrasts_of(
    variable: Variable, chosen: Mapping[str, Contrasts]
) -> Contrasts | Literal["treatment"]:
    usual, asked = (pair[variable.ordered] for pair in (USUAL_CONTRASTS, settings.contrasts))
    if asked != usual and variable.name not in chosen:
        differs_from_r(f"only a new linear model follows options(contrasts=); this has {usual}")
    if variable.ordered and variable.name not in chosen:
        return polynomial_contrasts(len(variable.levels), f"the ordered factor {variable.name!r}")
    return chosen.get(variable.name, "treatment")


def _further_columns(schema: Schema) -> dict[int, list[Variable]]:
    """By position, each variable or first column of a matrix of numbers, and the columns after."""
    further: dict[int, list[Variable]] = {}
    for position, variable in enumerate(schema.predictors):
        if variable.continues_matrix and variable.kind in ("integer", "double"):
            further[next(reversed(further))].append(variable)
        else:
            further[position] = []
    return further


def _identifier_advice(term: list[_Coded]) -> str:
    widest = max(term, key=lambda coded: coded.width)
    return (
        f"{widest.variable.name!r} has {len(widest.levels):,} levels, and each becomes a column. "
        f'If it is an identifier, leave it out, as in "y ~ . - {widest.variable.label}"'
    )


def _interact(left: NDArray[np.float64], right: NDArray[np.float64]) -> NDArray[np.float64]:
    with np.errstate(all="ignore"):  # The model refuses what is not finite, by name.
        products = right[:, :, np.newaxis] * left[:, np.newaxis, :]
    return products.reshape(len(left), left.shape[1] * right.shape[1])
