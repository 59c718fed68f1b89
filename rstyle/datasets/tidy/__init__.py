"""readr's and readxl's readers, which give tibbles by their own rules, and readr's writers."""
