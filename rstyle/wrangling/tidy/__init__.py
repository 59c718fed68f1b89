"""The tidyverse's common functions, which are found in `rstyle.library` alone."""

from rstyle.wrangling.tidy import (  # noqa: F401 (They declare their functions.)
    across,
    changing,
    factors,
    functionals,
    glimpsing,
    joining,
    reshaping,
    rows,
    selecting,
    strings,
    summarising,
    tibbles,
    vectors,
)
