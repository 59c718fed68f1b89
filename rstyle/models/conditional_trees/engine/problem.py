"""What a conditional tree is grown from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rstyle.kernels.records import Floats, Integers


class Problem(NamedTuple):
    """The training data.

    Attributes:
        x: A row for each predictor, with NaN where it is missing. An ordered factor's codes count
            from 1, and another's from 0.
        levels: The number of levels of each unordered factor, and 0 for the other predictors.
        y: Numbers, or the codes of classes. The rows where it is NaN are not used.
        classes: The number of classes, or 0 if `y` is tested as a number.
    """

    x: Floats
    levels: Integers
    y: Floats
    weights: Floats
    classes: int


@dataclass(frozen=True)
class Rules:
    """The controls of either package, whose name chooses between the rules in which they differ.

    Attributes:
        mtry: How many predictors each node draws, or None to test all without a draw.
        majority: Whether the rows that a split cannot place join its larger side, or go at random.
        surrogates: Whether surrogate splits were asked for. They are refused once they are needed.
    """

    package: Literal["party", "partykit"]
    testtype: str
    mincriterion: float
    minsplit: float
    minbucket: float
    maxdepth: float
    mtry: int | None
    minprob: float = 0.01
    splittry: int = 2
    majority: bool = True
    surrogates: bool = False


class Sample(NamedTuple):
    """Some rows in their order in the data, with their response and weights."""

    rows: Integers
    y: Floats
    weights: Floats

    def where(self, kept: Integers) -> "Sample":
        """Those at these positions."""
        return Sample(self.rows.take(kept), self.y.take(kept), self.weights.take(kept))
