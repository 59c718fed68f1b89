"""The limits on input, each far above real use. docs/limits.md states them for users."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limit:
    """The most of something that rstyle accepts."""

    most: int
    unit: str

    def check(self, amount: float, subject: str, advice: str = "") -> None:
        """Refuse `amount` if it is too much. Call this before doing the work that it measures."""
        if amount > self.most:
            raise ValueError(
                f"{subject} has {amount:,.0f} {self.unit}, over the limit of {self.most:,}"
                + (f": {advice}" if advice else "")
            )


FORMULA_LENGTH = Limit(250_000, "characters")
FORMULA_NESTING = Limit(50, "levels of nesting")
FORMULA_TERMS = Limit(100_000, "terms")
FORMULA_PRODUCTS = Limit(10_000, "products of terms")
INTERACTION_ORDER = Limit(50, "variables")
FORMULA_RANGE = Limit(1_000_000, "values")
DESIGN_LEVELS = Limit(5_000, "columns")
POLYNOMIAL_LEVELS = Limit(95, "levels")  # R's own: beyond it, doubles cannot hold the contrasts.
DESIGN_CELLS = Limit(200_000_000, "cells")
TABLE_CELLS = Limit(50_000_000, "cells")
EXACT_TABLES = Limit(1_000_000, "partial tables")
VECTOR_LENGTH = Limit(2**31 - 1, "values")
SAMPLE_POPULATION = Limit(4_500_000_000_000_000, "values")  # R's own.
PICTURE_PANELS = Limit(625, "panels")
PICTURE_PIXELS = Limit(200_000_000, "pixels")
PICTURE_BARS = Limit(5_000, "bars")
# A tree with more is drawn to the depth that has no more.
PICTURE_LEAVES = Limit(100, "leaves")
DISCRIMINANT_CLASSES = Limit(1_000, "classes")
SVM_CLASSES = Limit(500, "classes")
SVM_DECISION_VALUES = Limit(200_000_000, "decision values")
PADDED_CELLS = Limit(20_000_000, "cells that only complete short rows")
UNPACKED_BYTES = Limit(2_000_000_000, "bytes once unpacked")
SAVED_OBJECTS = Limit(2_000_000, "objects")
SAVED_NESTING = Limit(100_000, "levels of nesting")
DOCUMENT_LINES = Limit(200_000, "lines")
# With three or more classes a tree tries every subset of a factor's levels: 2 ** 29 at the limit.
SPLIT_LEVELS = Limit(30, "levels")
SPLIT_SUBSETS = Limit(1_000_000_000, "subsets to try")  # About 15 seconds on one core.
TREE_CLASSES = Limit(2_000, "classes")
LETTERED_LEVELS = Limit(32, "levels")  # R's own, in `tree`, which gives each level a letter.
SEARCHED_LEVELS = Limit(22, "levels")  # Their subsets take a node of `tree` about a second.
ENSEMBLE_TREES = Limit(100_000, "trees")
ENSEMBLE_ROWS = Limit(100_000_000, "rows over all its trees")
FOREST_LEVELS = Limit(53, "levels")  # R's own: a set of them must fit in a double.
FOREST_TREES = Limit(1_000_000, "trees")
FOREST_CELLS = Limit(500_000_000, "cells")
EXACT_RANKS = Limit(300, "values")
TUNING_GRID = Limit(100_000, "combinations")
TUNING_FITS = Limit(2_000_000, "fits")
RESAMPLED_ROWS = Limit(100_000_000, "rows over all its splits")
