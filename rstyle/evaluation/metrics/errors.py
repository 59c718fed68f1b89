"""The formulas that score predicted numbers. Every package's names for them lead here."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.pairs import Names, paired_columns
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.values.cells import TEXT_KINDS
from rstyle.values.numerics import sums

Floats = NDArray[np.float64]


class Errors(NamedTuple):
    """True and predicted numbers. A missing one makes every score NA."""

    trues: Floats
    preds: Floats

    @classmethod
    def of(cls, trues: object, preds: object, names: Names, *, recycle: bool = False) -> Self:
        """Pair two vectors. With `recycle`, a single number stands for all of its side."""
        columns = paired_columns(trues, preds, names, recycle=recycle)
        for column, name in zip(columns, names, strict=True):
            if column.kind in TEXT_KINDS:
                raise TypeError(f"{name} must be numbers, not classes; error_rate() scores those")
        return cls(columns[0].values, columns[1].values)

    def missing(self) -> NDArray[np.bool_]:
        """Where either number is unknown."""
        return np.isnan(self.trues) | np.isnan(self.preds)

    def without(self, left_out: NDArray[np.bool_]) -> "Errors":
        """The other pairs."""
        if not np.count_nonzero(left_out):
            return self
        return Errors(self.trues[~left_out], self.preds[~left_out])

    def losses(self, loss: np.ufunc) -> Floats:
        """The size of each error, by `np.abs` or `np.square`."""
        with np.errstate(all="ignore"):
            differences = self.trues - self.preds
            loss(differences, out=differences)  # A second long array takes longer than the sum.
        return differences

    def mae(self) -> float:
        """The mean absolute error."""
        return mean_of(self.losses(np.abs))

    def mse(self) -> float:
        """The mean squared error."""
        return mean_of(self.losses(np.square))

    def rmse(self) -> float:
        """The root of `mse`."""
        return float(np.sqrt(self.mse()))

    def fractions(self, *, signed: bool = False) -> Floats:
        """Each absolute error over the true value's size: Inf if a 0 is missed, NaN if met."""
        with np.errstate(all="ignore"):
            fractions = self.losses(np.abs) / (self.trues if signed else np.abs(self.trues))
        fractions[(self.trues == 0) & (self.preds == 0)] = NOT_A_NUMBER
        return fractions

    def against(self, baseline: float, loss: np.ufunc) -> tuple[float, float]:
        """The total loss, and that of always predicting `baseline`."""
        constant = Errors(self.trues, np.broadcast_to(baseline, self.trues.shape))
        return float(sums.total(self.losses(loss))), float(sums.total(constant.losses(loss)))

    def relative(self, loss: np.ufunc) -> float:
        """The total loss, as a fraction of that of always predicting the true mean."""
        own, baseline = self.against(sums.mean(self.trues), loss)
        return own / baseline if baseline else np.inf if own else NOT_A_NUMBER

    def squared_correlation(self) -> float:
        """caret's R squared. It is some NaN if either side is constant."""
        return sums.correlation(self.trues, self.preds) ** 2


def mean_of(values: Floats) -> float:
    """The mean, which is NaN of no values."""
    return float(sums.plain_mean(values)) if len(values) else NOT_A_NUMBER


def cross_entropy(chances: Floats) -> float:
    """The mean surprise, given the probability that was predicted for each true class."""
    return float(-sums.mean(np.log(chances)))
