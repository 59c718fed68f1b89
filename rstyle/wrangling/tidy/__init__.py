"""The tidyverse's common functions, which are found in `rstyle.library` alone."""

from rstyle.wrangling.tidy import (  # noqa: F401 (They declare their functions.)
    across,
    binding,
    changing,
    completing,
    dates,
    factors,
    functionals,
    glimpsing,
    joining,
    labels,
    melting,
    older_verbs,
    reshaping,
    rows,
    selecting,
    splitting,
    strings,
    summarising,
    tibbles,
    vectors,
)
