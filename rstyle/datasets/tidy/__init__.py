"""readr's and readxl's readers, which give tibbles by their own rules, and readr's writers."""

from rstyle.datasets.tidy import readers, writers  # noqa: F401 (They declare their functions.)
