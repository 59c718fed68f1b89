"""pROC's curve, its area and that area's confidence interval, with their printouts."""

import functools
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.equality import identical
from rstyle.base.missing import na_omit
from rstyle.evaluation.metrics.outcomes import Floats, Outcomes
from rstyle.evaluation.roc.cutoffs import Ranking, trapezoids
from rstyle.formatting.numbers import format_number
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.factor import Factor
from rstyle.values.labels import Labels, labels_of, taken_labels
from rstyle.values.marks import attributes_of
from rstyle.values.numerics import sums
from rstyle.values.numerics.rounding import signif_values
from rstyle.values.records import Record
from rstyle.values.scalars import Double

Column = TypeVar("Column", bound=Vector | Factor)


class Span(NamedTuple):
    """The part of a curve that a partial area is under, in the curve's unit."""

    low: float
    high: float
    focus: str
    is_corrected: bool


class Given(NamedTuple):
    """The response or the predictor, in all the rows. An index is slow to turn into names."""

    column: Cells
    names: pd.Index | Labels = None

    def in_rows(self, rows: NDArray[np.intp]) -> "Given":
        """The same in some of the rows."""
        return Given(self.column.take(rows), taken_labels(labels_of(self.names), rows))

    def is_identical(self, other: "Given") -> bool:
        """R's `identical`, without making names of two indexes."""
        if isinstance(self.names, pd.Index) and isinstance(other.names, pd.Index):
            unnamed = Given(self.column).vector(), Given(other.column).vector()
            return self.names.equals(other.names) and bool(identical(*unnamed))
        return bool(identical(self.vector(), other.vector()))

    def vector(self) -> Vector | Factor:
        """As one of R's values."""
        names = labels_of(self.names)
        if self.column.kind == "factor":
            return Factor.of(self.column, names)
        return Vector.of(self.column.compact(), (names,))


class _Rounded(Printable):
    """A value that prints to three digits fewer than the `digits` option."""

    __slots__ = ()

    def __str__(self) -> str:
        return self.to_text(None)


class Area(_Rounded, Double):
    """The area under a ROC curve: a number that prints with its title."""

    r_classes = ("auc", "numeric")
    title = "Area under the curve"
    is_percent = False
    span: Span | None = None
    curve: "Roc | None" = None

    def __r_cells__(self) -> Cells:
        return Double(self).__r_cells__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Area, (self.real,), vars(self)

    def named(self, names: Any) -> Any:
        """What is picked from it, or given a name, is a plain number."""
        return Double(self).named(names)

    def to_text(self, digits: int | None = None) -> str:
        return f"{self.title}: {_number_text(self.real, digits, self.is_percent)}"


class Interval(_Rounded, Vector):
    """The lower end of a confidence interval, the area, and the upper end."""

    r_classes = ("ci.auc", "ci", "numeric")
    level: float
    is_percent: bool

    def with_cells(self, cells: Cells) -> Any:
        """Arithmetic gives plain numbers."""
        return Vector.of(cells)

    def __copy__(self) -> Self:
        copied = self.of(self.cells)
        copied.level, copied.is_percent = self.level, self.is_percent
        return copied

    def to_text(self, digits: int | None = None) -> str:
        low, _, high = (_number_text(end, digits, self.is_percent) for end in self.values.tolist())
        return f"{format_number(100 * self.level)}% CI: {low}-{high} (DeLong)"


@dataclass(eq=False, repr=False)
class Roc(Record, _Rounded):
    """A ROC curve. Its points run from calling every case positive to calling none.

    Attributes:
        percent: Whether rates and areas are percentages.
        sensitivities: The share of the cases that each threshold finds.
        specificities: The share of the controls that it rejects.
        thresholds: The values halfway between neighbouring scores, and the two infinities.
        direction: "<" if the controls score lower than the cases, and otherwise ">".
        cases: The scores of the positive class.
        controls: Those of the negative class.
        auc: The area under the curve.
        ci: Its confidence interval, if that was asked for.
        original_predictor: The scores as they were given.
        original_response: The classes as they were given.
        predictor: The scores of both classes, in the order of the rows.
        response: Their classes.
        levels: The class of the controls, and that of the cases.
    """

    FIELDS: ClassVar[tuple[str, ...]] = (
        "percent", "sensitivities", "specificities", "thresholds", "direction", "cases",
        "controls", "fun.sesp", "auc", "call", "original.predictor", "original.response",
        "predictor", "response", "levels", "ci", "predictor.name", "response.name",
    )  # fmt: skip
    r_classes = ("roc",)
    smoothing: ClassVar[str | None] = None

    scores: Floats
    is_case: NDArray[np.bool_]
    given_response: Given
    given_predictor: Given
    labels: tuple[str, str]
    direction: str
    percent: bool
    rows: NDArray[np.bool_]  # Which of the given rows are used.
    call: str = ""
    names: tuple[str, str] | None = None  # The response and the predictor, as they were typed.
    predictor_name: str | None = None  # Only a curve from a formula has these two.
    response_name: str | None = None
    auc: Area | None = None
    ci: Interval | None = None

    @property
    def whole(self) -> int:
        """A rate of all the cases, in the curve's unit."""
        return 100 if self.percent else 1

    @property
    def sign(self) -> int:
        """The factor that makes the cases' scores the higher ones."""
        return 1 if self.direction == "<" else -1

    @functools.cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.sign * self.scores, self.is_case)

    @functools.cached_property
    def outcomes(self) -> Outcomes:
        """The counts at each threshold."""
        return Outcomes(*(counts[::-1] for counts in self.ranking.outcomes()[:4]))

    @property
    def thresholds(self) -> Vector:
        if self.smoothing:
            raise ValueError("a smoothed curve has no thresholds")
        scores = self.ranking.cutoffs[:0:-1]
        middles = (scores[:-1] + scores[1:]) / 2
        middles = np.where(middles > scores[:-1], middles, scores[1:])  # No double lies between.
        return Vector(self.sign * np.concatenate([[-np.inf], middles, [np.inf]]) + 0.0)

    @property
    def sensitivities(self) -> Vector:
        return Vector(self.rates()[1])

    @property
    def specificities(self) -> Vector:
        return Vector(self.rates()[0])

    @property
    def cases(self) -> Vector:
        return self._scores_of(self.is_case)

    @property
    def controls(self) -> Vector:
        return self._scores_of(~self.is_case)

    @property
    def predictor(self) -> Vector:
        return self._noting_omitted(self._scores_of(slice(None)))

    @property
    def response(self) -> Vector | Factor:
        return self._noting_omitted(self.given_response.in_rows(np.flatnonzero(self.rows)).vector())

    @property
    def original_predictor(self) -> Vector | Factor:
        return self.given_predictor.vector()

    @property
    def original_response(self) -> Vector | Factor:
        return self.given_response.vector()

    @property
    def levels(self) -> Vector:
        return Vector(self.labels)

    def _scores_of(self, chosen: NDArray[np.bool_] | slice) -> Vector:
        rows = np.flatnonzero(self.rows)[chosen]
        return Vector(self.scores[chosen], self.given_predictor.in_rows(rows).names)

    def _noting_omitted(self, vector: Column) -> Column:
        """With `na_omit`'s note of the incomplete rows, unless others are left out too."""
        missing = self.given_response.column.missing() | self.given_predictor.column.missing()
        if (missing != self.rows).all():
            vector.attributes = attributes_of(na_omit(Vector(np.where(missing, np.nan, 0))))
        return vector

    def rates(self) -> tuple[Floats, Floats]:
        """The specificity and the sensitivity at each threshold."""
        return self.outcomes.specificity() * self.whole, self.outcomes.sensitivity() * self.whole

    fun_sesp = rates  # R's curve carries the function that computes them.

    def within(self, rows: NDArray[np.bool_]) -> Self:
        """The curve of some of the rows that it uses."""
        kept = rows[self.rows]
        return replace(self, scores=self.scores[kept], is_case=self.is_case[kept], rows=rows)

    def _share(self, span: Span | None) -> float:
        """The area, as a share of the unit square."""
        x, y = self.outcomes.specificity(), self.outcomes.sensitivity()
        if span and span.focus == "sensitivity":
            x, y = y[::-1], x[::-1]
        low, high = (span.low / self.whole, span.high / self.whole) if span else (0, 1)
        value = float(sums.total(trapezoids(x, y, low, high)))
        if span and span.is_corrected:  # McClish's scale, from 0.5 for chance to 1.
            by_chance = (high - low) * (1 - (high + low) / 2)
            if value < by_chance:
                raise ValueError("a partial area below the diagonal cannot be corrected")
            value = (1 + (value - by_chance) / (high - low - by_chance)) / 2
        return value

    def area(self, span: Span | None = None) -> Area:
        """The area under the whole curve, or under a part."""
        area = Area(self._share(span) * self.whole)
        area.is_percent, area.span, area.curve = self.percent, span, self
        if span:
            ends = "-".join(
                format_number(end) + "%" * self.percent for end in (span.high, span.low)
            )
            kind = "Corrected partial" if span.is_corrected else "Partial"
            area.title = f"{kind} area under the curve ({span.focus} {ends})"
        return area

    def to_text(self, digits: int | None = None) -> str:
        controls = f"{self.ranking.negatives:.0f} controls"
        cases = f"{self.ranking.positives:.0f} cases"
        if self.names:
            response, predictor = self.names
            controls = f"{predictor} in {controls} ({response} {self.labels[0]})"
            cases = f"{cases} ({response} {self.labels[1]})"
        lines = [*call_lines(self.call), f"Data: {controls} {self.direction} {cases}."]
        lines += [f"Smoothing: {self.smoothing} "] if self.smoothing else []
        lines.append(
            "Area under the curve not computed." if self.auc is None else self.auc.to_text(digits)
        )
        return "\n".join(lines if self.ci is None else [*lines, self.ci.to_text(digits)])


def curve_behind(x: Any) -> Any:
    """The curve of an area, with that area. Anything else stays as it is."""
    return replace(x.curve, auc=x) if isinstance(x, Area) and x.curve else x


def call_lines(call: str) -> list[str]:
    """pROC joins the lines of a long call without a break."""
    return ["", "Call:", call.replace("\n", ""), ""]


def _number_text(number: float, digits: int | None, is_percent: bool) -> str:
    rounded = signif_values([number], digits or max(3, settings.digits - 3)).item()
    return format_number(rounded) + "%" * is_percent
