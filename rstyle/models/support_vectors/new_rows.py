"""New data as the scaled rows that a machine sees."""

import numpy as np

from rstyle.formulas.design import Design
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import Source
from rstyle.models.numeric import NewRows, check_values, is_usable, warn_of_other_order
from rstyle.models.sparse import SparseColumns, has_missing
from rstyle.models.support_vectors.engine.scaling import Scaling
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r


def scaled_rows(
    source: Source, schema: Schema, design: Design, scaling: Scaling, may_miss: bool = True
) -> NewRows:
    """Read new data. An infinite value is an error, and a missing one unless it `may_miss`."""
    columns, index = schema.encode(source)
    if schema.matching != "name":
        warn_of_other_order(source, schema.columns)
    with np.errstate(over="ignore"):
        x = scaling.predictors(design.matrix(columns))
    if not may_miss:
        check_values(x, design.names, index, "newdata")
    return NewRows.of(x, index, design.names)


def sparse_rows(source: Source, schema: Schema, may_miss: bool) -> NewRows:
    """`scaled_rows` for sparse new data and a machine that was fitted on such."""
    assert isinstance(source.table, SparseColumns)
    position_of = {name: at for at, name in enumerate(source.names)}
    if absent := [name for name in schema.names if name not in position_of]:
        raise ValueError(
            f"newdata lacks the columns {shown(absent)}. For a matrix of terms, pass the training "
            "matrix's Terms() as the dictionary in control"
        )
    warn_of_other_order(source, schema.columns)
    matrix = source.table.matrix[:, [position_of[name] for name in schema.names]]
    complete = ~has_missing(matrix) if may_miss else np.ones(len(source.index), bool)
    x, index = matrix.tocsr()[complete], source.index[complete]
    if not is_usable(x):
        row = abs(x).argmax() // x.shape[1]
        check_values(x[[row]].toarray(), schema.names, index[[row]], "newdata")
    return NewRows(x, source.index, None if complete.all() else complete, named=True)


def warn_that_r_drops_rows() -> None:
    """Say why R has fewer predictions."""
    differs_from_r(
        "R drops each row of newdata that has a missing value, so that its predictions are out "
        "of step with the rows. rstyle keeps them all, with NA where a predictor is missing"
    )
