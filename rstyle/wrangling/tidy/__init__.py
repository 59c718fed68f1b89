"""The tidyverse's common functions, which are found in `rstyle.library` alone."""

from rstyle.wrangling.tidy import (  # noqa: F401 (They declare their functions.)
    across,
    changing,
    dates,
    factors,
    functionals,
    glimpsing,
    joining,
    labels,
    reshaping,
    rows,
    selecting,
    strings,
    summarising,
    tibbles,
    vectors,
)
