"""The formulas that score predicted classes. Every package's names for them lead here."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.values.numerics import sums

Floats = NDArray[np.float64]


class Outcomes(NamedTuple):
    """The numbers of true and false positives and negatives.

    Each is one number, or an array with one for each class or cutoff. A rate among no cases is
    `undefined`: NaN, or for caret NA.
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    undefined: float = NOT_A_NUMBER

    @classmethod
    def by_class(cls, counts: Floats, undefined: float) -> Self:
        """Each class against the others, in a table with the predictions down the side."""
        tp, actual, predicted = counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)
        return cls(
            tp, predicted - tp, actual - tp, counts.sum() - actual - predicted + tp, undefined
        )

    @classmethod
    def of_classes(
        cls, counts: NDArray[Any], positive: Sequence[int], undefined: float = NOT_A_NUMBER
    ) -> Self:
        """The classes at the `positive` positions together, against the others."""
        rows = counts.tolist()  # For a few classes, Python adds faster than numpy.
        tp = sum(rows[i][j] for i in positive for j in positive)
        fp = sum(sum(rows[i]) for i in positive) - tp
        fn = sum(row[j] for row in rows for j in positive) - tp
        return cls(tp, fp, fn, sum(map(sum, rows)) - tp - fp - fn, undefined)

    @classmethod
    def of_masks(cls, predicted: NDArray[np.bool_], actual: NDArray[np.bool_]) -> Self:
        """From whether each case is predicted to be positive, and whether it is."""
        tp, called, real = (
            int(np.count_nonzero(x)) for x in (predicted & actual, predicted, actual)
        )
        return cls(tp, called - tp, real - tp, len(actual) - called - real + tp)

    def swapped(self) -> "Outcomes":
        """The same predictions, with the other class as the positive one."""
        return Outcomes(self.tn, self.fn, self.fp, self.tp, self.undefined)

    def size(self) -> Any:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    def accuracy(self) -> Any:
        """The share of the predictions that are right."""
        return quotient(self.tp + self.tn, self.size())

    def prevalence(self) -> Any:
        """The share of the cases that are positive."""
        return quotient(self.tp + self.fn, self.size())

    def positive_share(self) -> Any:
        """The share of the predictions that are positive."""
        return quotient(self.tp + self.fp, self.size())

    def sensitivity(self) -> Any:
        """The share of the positive cases that are found: the recall, or true positive rate."""
        return quotient(self.tp, self.tp + self.fn, self.undefined)

    def specificity(self) -> Any:
        """The share of the negative cases that are predicted to be."""
        return self.swapped().sensitivity()

    def fallout(self) -> Any:
        """The share of the negative cases that are predicted positive: the false positive rate."""
        return quotient(self.fp, self.fp + self.tn)

    def precision(self) -> Any:
        """The share of the positive predictions that are right."""
        return quotient(self.tp, self.tp + self.fp, self.undefined)

    def false_discovery_rate(self) -> Any:
        """The share of the positive predictions that are wrong."""
        return quotient(self.fp, self.tp + self.fp)

    def predictive_values(self, prevalence: Any) -> tuple[Any, Any]:
        """The precision for each of the two classes, where that share of the cases is positive."""
        sensitivity, specificity = self.sensitivity(), self.specificity()
        tp, tn = sensitivity * prevalence, specificity * (1 - prevalence)
        fp, fn = (1 - specificity) * (1 - prevalence), (1 - sensitivity) * prevalence
        return quotient(tp, tp + fp), quotient(tn, fn + tn)

    def f_measure(self, beta: float = 1) -> Any:
        """The weighted harmonic mean of precision and recall."""
        precision, recall = self.precision(), self.sensitivity()
        return quotient((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def agreement(counts: NDArray[Any]) -> dict[str, float]:
    """The accuracy of a square table of counts, and Cohen's kappa."""
    total = counts.sum().item()
    accuracy = counts.trace().item() / total
    # Summed as in R, so that a kappa of 0 there is not 1e-17 here.
    by_chance = sums.total((counts.sum(axis=1) / total) * (counts.sum(axis=0) / total))
    return {"Accuracy": accuracy, "Kappa": quotient(accuracy - by_chance, 1 - by_chance)}


def quotient(top: Any, bottom: Any, undefined: float = NOT_A_NUMBER) -> Any:
    """The quotient of numbers or of arrays, and `undefined` where the divisor is 0."""
    if not isinstance(bottom, np.ndarray):
        return top / bottom if bottom else undefined
    return np.divide(top, bottom, out=np.full(bottom.shape, undefined), where=bottom != 0)
