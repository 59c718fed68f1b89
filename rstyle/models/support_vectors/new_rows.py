"""New data as the scaled rows that a machine sees."""

import numpy as np

from rstyle.formulas.design import Design
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import Source
from rstyle.models.numeric import NewRows, check_values, warn_of_other_order
from rstyle.models.support_vectors.engine.scaling import Scaling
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


def warn_that_r_drops_rows() -> None:
    """Say why R has fewer predictions."""
    differs_from_r(
        "R drops each row of newdata that has a missing value, so that its predictions are out "
        "of step with the rows. rstyle keeps them all, with NA where a predictor is missing"
    )
