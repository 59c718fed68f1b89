"""Formula text to terms, model frames and arrays.

`frames.model_frame` evaluates a formula on the training data. Its `schema.Schema` is kept by the
model and replayed on new data, and `design.Design` makes R's design matrix from either.
`among_columns` serves the other arguments that R evaluates among a frame's columns.
"""

# mypy: implicit-reexport
from rstyle.formulas.missing import na_exclude, na_fail, na_pass
from rstyle.formulas.text import all_vars, as_formula, reformulate
