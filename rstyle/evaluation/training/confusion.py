"""The confusion matrix of a trained model's held-out predictions."""

from dataclasses import dataclass

import numpy as np

from rstyle.display import r_text
from rstyle.evaluation.training.result import Train
from rstyle.formatting.printable import Printable
from rstyle.runtime.arguments import match_arg
from rstyle.values.arrays import Table
from rstyle.values.labels import labels_of
from rstyle.values.numerics import sums
from rstyle.values.numerics.rounding import round_values
from rstyle.values.records import Record

_ENTRIES = {
    "none": "un-normalized aggregated counts",
    "overall": "percentual average cell counts across resamples",
    "average": "average cell counts across resamples",
}


@dataclass(frozen=True, eq=False, repr=False)
class ResampledConfusion(Record, Printable):
    """The winner's held-out predictions against the true classes, over all resamples.

    Attributes:
        table: A row for each predicted class.
        norm: What the counts were divided by, as `confusionMatrix` was told.
        B: The number of resamples.
        text: The heading.
    """

    FIELDS = ("table", "norm", "B", "text")
    r_classes = ("confusionMatrix.train",)

    table: Table
    norm: str
    B: int
    text: str

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """The printout. `digits` counts decimals here, and is 1 by default."""
        table, cells = self.table, self.table.cells.floats()
        rounded = Table(round_values(cells, digits or 1), table.dimnames, table.headings)
        shares = cells.diagonal() / sums.total(cells.ravel(order="F"))
        accuracy = f" Accuracy (average) : {sums.total(shares):.4g}"
        return (
            f"{self.text} \n\n(entries are {_ENTRIES[self.norm]})\n \n{r_text(rounded)}\n"
            f"{' ' * len(accuracy)}\n{accuracy}\n"
        )


def resampled_confusion(fit: Train, norm: object, dnn: object) -> ResampledConfusion:
    """`confusionMatrix` of a trained model."""
    norm = match_arg("overall" if norm is None else norm, list(_ENTRIES), "norm")
    if fit.classes is None or fit.found.counts is None:
        raise ValueError(
            "a trained model has a confusion matrix only if it has classes, and was resampled by "
            'another method than "LOOCV" or "none"'
        )
    counts, resamples = fit.found.counts.T.astype(np.float64), len(fit.resamples)
    if norm != "none":
        counts = counts / resamples
    if norm == "overall":
        counts = counts / sums.total(counts.ravel(order="F")) * 100
    table = Table(counts, [fit.classes.levels] * 2, labels_of(dnn, 2, "dnn"))
    return ResampledConfusion(table, norm, resamples, f"{fit.scheme} Confusion Matrix")
