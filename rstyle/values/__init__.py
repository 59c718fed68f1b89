"""R's values: vectors, factors, matrices, tables and lists, with their operators and brackets."""

from rstyle.values import bracket as bracket  # Registers `.rloc` with pandas.
