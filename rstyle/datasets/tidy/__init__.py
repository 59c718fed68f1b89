"""readr's and readxl's readers, which give tibbles and have their own rules for types."""
