"""The summary of a table: its size, and a test of its factors' independence."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from rstyle.formatting.numbers import format_number
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Table
from rstyle.values.numerics.rounding import round_values

_LEAST_EXPECTED_COUNT = 5


@dataclass(frozen=True, repr=False)
class TableSummary(Printable):
    """R's fields. A one-way table has no test, and so no statistic."""

    n_vars: int
    n_cases: float
    statistic: float | None = None
    parameter: int = 0
    approx_ok: bool = True
    p_value: float = math.nan
    call: str | None = None  # Only `xtabs` records one.

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        lines = [
            *([f"Call: {self.call}"] if self.call else []),
            f"Number of cases in table: {format_number(self.n_cases)} ",
            f"Number of factors: {self.n_vars} ",
        ]
        if self.statistic is None:
            return "\n".join(lines)
        digits = digits or max(1, settings.digits - 3)
        decimals = max(0, digits - math.log10(self.statistic)) if self.statistic > 0 else 0
        statistic = format_number(float(round_values(self.statistic, decimals)))
        lines += [
            "Test for independence of all factors:",
            f"\tChisq = {statistic}, df = {self.parameter}, "
            f"p-value = {format_number(self.p_value, digits)}",
        ]
        if not self.approx_ok:
            lines.append("\tChi-squared approximation may be incorrect")
        return "\n".join(lines)


def table_summary(table: Table) -> TableSummary:
    """Count a table's cases and, past one dimension, make Pearson's test."""
    counts = table.cells.floats("the table")
    cases = table.values.sum().item()
    summary = functools.partial(TableSummary, table.ndim, cases, call=getattr(table, "call", None))
    if table.ndim < 2:
        return summary()
    if math.isnan(cases):
        raise ValueError("a table with missing counts has no test of independence")
    if not cases and table.size:
        differs_from_r("R fails to print the summary of a table without cases")
    from scipy.special import chdtrc

    axes = set(range(table.ndim))
    with np.errstate(invalid="ignore"):
        shares = [counts.sum(tuple(axes - {axis})) / cases for axis in sorted(axes)]
        expected = cases * functools.reduce(np.multiply.outer, shares)
        statistic = float(((counts - expected) ** 2 / expected).sum())
    freedom = table.size - 1 - sum(length - 1 for length in table.shape)
    is_reliable = bool((expected >= _LEAST_EXPECTED_COUNT).all())
    if math.isnan(statistic):
        return summary(NOT_A_NUMBER, freedom, is_reliable)
    p_value = float(chdtrc(freedom, statistic)) if freedom else float(statistic == 0)
    return summary(statistic, freedom, is_reliable, p_value)
