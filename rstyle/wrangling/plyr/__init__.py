"""plyr's common functions, which are found in `rstyle.library` alone.

Those that have the names of dplyr's know no groups, and keep to base R's order and types.
"""

from rstyle.wrangling.plyr import (  # noqa: F401 (They declare their functions.)
    joining,
    lists,
    pieces,
    replacing,
    verbs,
)
