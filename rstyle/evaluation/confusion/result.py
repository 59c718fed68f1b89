"""What `confusionMatrix` returns, and its printout."""

from dataclasses import dataclass

import numpy as np

from rstyle.base import as_matrix, as_table
from rstyle.conventions import method_of
from rstyle.formatting.cells import Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_numbers, number_text
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.runtime.arguments import match_arg
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.lists import List
from rstyle.values.numerics.rounding import round_values
from rstyle.values.records import Record

# The statistics by class that each mode leaves out of the printout.
HIDDEN_BY_MODE = {
    "sens_spec": ("Precision", "Recall", "F1"),
    "prec_recall": ("Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value"),
    "everything": (),
}

_GAP = ("", "")

Line = tuple[str, str]


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(Record, Printable):
    """A table of predicted against true classes, with its statistics.

    Attributes:
        positive: The class of interest; None by default where there are more than two.
        table: The counts, with a row for each predicted class.
        overall: Accuracy, Kappa, AccuracyLower, AccuracyUpper, AccuracyNull, AccuracyPValue and
            McnemarPValue.
        byClass: Sensitivity, Specificity and the rest. For two classes it is a vector, for the
            positive one; for more, a matrix with a row for each.
        mode: Which of those are printed.
    """

    FIELDS = ("positive", "table", "overall", "byClass", "mode", "dots")
    HAS_EVERY_FIELD = True
    r_classes = ("confusionMatrix",)

    positive: str | None
    table: Table
    overall: Vector
    byClass: Vector | Matrix
    mode: str

    def field_names(self) -> tuple[str, ...]:
        return self.FIELDS

    @property
    def dots(self) -> List:
        """R keeps the call's surplus arguments here."""
        return List()

    def __str__(self) -> str:
        return self.to_text(None)

    def to_text(self, digits: int | None = None) -> str:
        """The printout, by default to three digits fewer than the `digits` option."""
        digits = digits or max(3, settings.digits - 3)
        names = self.byClass.dimnames[-1] or ()
        shown = [at for at, name in enumerate(names) if name not in HIDDEN_BY_MODE[self.mode]]
        labels, values = [names[at] for at in shown], self.byClass.values[..., shown]
        lines = self._overall_lines(digits)
        if isinstance(self.byClass, Vector):
            lines += [_GAP, *zip(labels, format_numbers(values, digits), strict=True)]
            parts = [_aligned([*lines, _GAP, ("'Positive' Class", str(self.positive)), _GAP])]
        else:
            classes = matrix_text(values.T, labels, self.byClass.rownames, style=Style(digits))
            parts = ["\nOverall Statistics", _aligned(lines), "\nStatistics by Class:\n", classes]
        return "\n".join(["Confusion Matrix and Statistics\n", str(self.table), *parts])

    def _overall_lines(self, digits: int) -> list[Line]:
        rounded = round_values(self.overall.values[:5], digits).tolist()
        accuracy, kappa, lower, upper, no_information = map(number_text, rounded)
        above_chance, symmetry = p_value_texts(self.overall.values[5:].tolist(), digits)
        return [
            ("Accuracy", accuracy),
            ("95% CI", f"({lower}, {upper})"),
            ("No Information Rate", no_information),
            ("P-Value [Acc > NIR]", above_chance),
            _GAP,
            ("Kappa", kappa),
            _GAP,
            ("Mcnemar's Test P-Value", symmetry),
        ]


def _aligned(lines: list[Line]) -> str:
    """Labels and values on either side of a column of colons."""
    labels = [label and f"{label} :" for label, _ in lines]
    width = max(map(len, labels))
    cells = [(label.rjust(width), value) for label, (_, value) in zip(labels, lines, strict=True)]
    blank = [""] * len(lines)
    return matrix_text(np.array(cells, dtype=object), blank, blank[:2], style=Style(quote=False))


@method_of(as_table, ConfusionMatrix)
def _as_table(x: ConfusionMatrix) -> Table:
    return as_table(x.table)


@method_of(as_matrix, ConfusionMatrix)
def _as_matrix(x: ConfusionMatrix, what: str = "xtabs") -> Matrix:
    """The counts, the overall statistics, or a column of statistics for each class."""
    what = match_arg(what, ("xtabs", "overall", "classes"), "what")
    if what == "xtabs":
        return Matrix(x.table.values, *x.table.dimnames)
    part = x.overall if what == "overall" else x.byClass
    if isinstance(part, Vector):
        return as_matrix(part)
    return Matrix(part.values.T, part.colnames, x.table.dimnames[0])
