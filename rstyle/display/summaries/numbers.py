"""The quartiles and the mean of numbers and dates."""

import numpy as np

from rstyle.base.statistics import quantiles
from rstyle.display.values import are_whole_days, moments
from rstyle.formatting.cells import UNQUOTED, Array, Style, cell_texts
from rstyle.formatting.matrices import table_text
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.formatting.vectors import vector_text
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.cells import Cells
from rstyle.values.numerics import sums
from rstyle.values.numerics.rounding import signif_values, zap_small

MISSING = "NA's"

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
# A statistic this many digits below what is shown of the largest prints as zero.
_NEGLIGIBLE_DIGITS = 4


class Summary(RArray):
    """The summary of a vector. It prints as a table, and keeps every digit but shows only four."""

    r_classes = ("summaryDefault", "table")

    def to_text(self, digits: int | None = None) -> str:
        digits = digits or _default_digits()
        is_text = self.kind == "character"
        values = self.cells.printable() if is_text else _zapped(self.values, digits)
        return table_text(values, self.dimnames, None, Style(digits, quote=False))

    def __str__(self) -> str:
        return self.to_text()


class TransposedSummary(Summary, Table):
    """A summary as a row or a column."""


class VectorSummary(Summary, Vector):
    """A summary as `summary` gives it: a vector with names."""

    transposed_type = TransposedSummary


class NumberSummary(VectorSummary):
    """The statistics of numbers."""

    def texts(self, digits: int | None = None) -> list[str]:
        """The statistics in a common notation, and then the count of missing values."""
        missing = self.values[len(_STATISTICS) :]
        missing = missing if (missing % 1).any() else missing.astype(int)
        return self._statistic_texts(digits or _default_digits()) + cell_texts(missing)

    def to_text(self, digits: int | None = None) -> str:
        if self.size > len(_STATISTICS):
            return vector_text(np.array(self.texts(digits)), self.names, UNQUOTED)
        return super().to_text(digits)

    def _statistic_texts(self, digits: int) -> list[str]:
        # As in R, the count of missing values has a say in what is negligible.
        return format_numbers(_zapped(self.values, digits)[: len(_STATISTICS)], digits)


class SpanSummary(NumberSummary):
    """The statistics of spans of time, in the unit of their attribute "units"."""

    def to_text(self, digits: int | None = None) -> str:
        plain = NumberSummary.of(self.cells, self.dimnames)
        return f"Time differences in {self.attributes['units']}\n{plain.to_text(digits)}"

    def _statistic_texts(self, digits: int) -> list[str]:
        return [f"{text} {self.attributes['units']}" for text in super()._statistic_texts(digits)]


def with_unit(summary: RArray, unit: str | None) -> RArray:
    """A summary of numbers as one of spans, if they have a unit."""
    if unit is None:
        return summary
    spans = SpanSummary.of(summary.cells, summary.dimnames)
    spans.attributes = {"units": unit}
    return spans


class MomentSummary(NumberSummary):
    """The statistics of times, held as days since 1970."""

    def to_text(self, digits: int | None = None) -> str:
        return vector_text(np.array(self.texts()), self.names)

    def _statistic_texts(self, digits: int) -> list[str]:
        return cell_texts(moments(self.values[: len(_STATISTICS)]))


class DateSummary(MomentSummary):
    """The statistics of dates. A mean that falls within a day prints as that day."""

    def _statistic_texts(self, digits: int) -> list[str]:
        return cell_texts(moments(np.floor(self.values[: len(_STATISTICS)])))


def number_summary(column: Cells, digits: int | None = None) -> NumberSummary:
    """Summarise numbers or dates, rounded to `digits` significant digits if that is given."""
    known = column.values[~column.missing()]
    low, lower, median, upper, high = quantiles(known, np.linspace(0, 1, 5))
    mean = sums.mean(known) if known.size else NOT_A_NUMBER
    values = np.array([low, lower, median, mean, upper, high])
    kind = NumberSummary
    if column.kind == "date":
        kind = DateSummary if are_whole_days(known) else MomentSummary
    elif digits is not None:
        values = signif_values(values, digits)
    if missing := len(column) - known.size:
        return kind.of(Cells(np.append(values, missing), "double"), ((*_STATISTICS, MISSING),))
    return kind.of(Cells(values, "double"), (_STATISTICS,))


def _default_digits() -> int:
    return max(3, settings.digits - 3)


def _zapped(statistics: Array, digits: int) -> Array:
    """Round away what is negligible beside the largest finite value, such as a mean of 1e-17."""
    return zap_small(statistics, digits + _NEGLIGIBLE_DIGITS)
