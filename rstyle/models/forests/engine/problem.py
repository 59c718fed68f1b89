"""What a forest is grown from."""

from dataclasses import dataclass

import numpy as np

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.forests.kernels.records import Rules


@dataclass(frozen=True)
class Sample:
    """How each tree's rows are drawn.

    Attributes:
        sizes: How many to draw from each stratum.
        strata: Each row's stratum, from 0.
        weights: Each row's chance, unless they are equal.
        replace: Whether a row may be drawn again.
    """

    sizes: Integers
    strata: Integers
    weights: Floats | None
    replace: bool


@dataclass(frozen=True)
class Problem:
    """The data, with any test rows before the training rows, and the settings.

    Attributes:
        x: The predictors, a row for each row. A factor has its codes, from 0.
        y: The response, less its mean; or the class, from 0. It is 0 where it is unknown.
        tested: How many of the rows are test rows.
        levels: How many levels each unordered factor has, and 0 for any other column.
        units: What one draw of a row of each class weighs. Regression has none.
        cutoff: What each class's share of the votes is divided by. Regression has none.
        ntree: How many trees to grow.
        rules: How they grow.
        sample: How their rows are drawn.
        measures_rows: Whether importance is measured for each row too.
        keeps_trees: Whether the trees are wanted afterwards.
        keeps_inbag: Whether their samples are.
    """

    x: Floats
    y: Floats
    tested: int
    levels: Integers
    units: Floats
    cutoff: Floats
    ntree: int
    rules: Rules
    sample: Sample
    measures_rows: bool
    keeps_trees: bool
    keeps_inbag: bool

    @property
    def rows(self) -> int:
        """The number of training rows."""
        return len(self.x) - self.tested

    @property
    def classes(self) -> int:
        """The number of classes, which is 0 in regression."""
        return len(self.units)

    @property
    def codes(self) -> Rows:
        """The classes as a kernel takes them."""
        return self.y.astype(np.uint32)
