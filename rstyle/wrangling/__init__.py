"""Functions of whole data frames, whose arguments are formulas or expressions among columns."""

# mypy: implicit-reexport
from rstyle.wrangling import tidy as _tidy
from rstyle.wrangling.aggregation import aggregate
from rstyle.wrangling.attaching import attach, detach
from rstyle.wrangling.columns import subset, transform, with_
from rstyle.wrangling.cross_tables import xtabs
