"""Functions of whole data frames, whose arguments are formulas or expressions among columns."""

# mypy: implicit-reexport
from rstyle.wrangling import plyr as _plyr
from rstyle.wrangling import tidy as _tidy
from rstyle.wrangling.aggregation import aggregate
from rstyle.wrangling.attaching import attach, detach
from rstyle.wrangling.by_groups import by
from rstyle.wrangling.columns import subset, transform, with_, within
from rstyle.wrangling.cross_tables import xtabs
from rstyle.wrangling.flat_tables import ftable
from rstyle.wrangling.merging import merge
from rstyle.wrangling.tidy.aliases import extract2, use_series
