"""The common verbs of dplyr, tibble and tidyr. They are found in `rstyle.library` alone."""

from rstyle.wrangling.tidy import (  # noqa: F401 (They declare their functions.)
    changing,
    glimpsing,
    joining,
    reshaping,
    rows,
    selecting,
    summarising,
    tibbles,
    vectors,
)
