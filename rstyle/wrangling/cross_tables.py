"""A table of counts or sums from a formula."""

import numpy as np

from rstyle.base.factors import droplevels
from rstyle.base.frames import as_data_frame
from rstyle.base.groups import tapply
from rstyle.base.missing import na_omit
from rstyle.base.tables import table
from rstyle.base.tags import named
from rstyle.base.totals import rsum
from rstyle.declarations import declare
from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.variables import evaluation_of, variable_name
from rstyle.language.calls import call_text
from rstyle.runtime.arguments import one_flag
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.convert import as_array
from rstyle.values.factor import Factor
from rstyle.values.lists import List
from rstyle.values.scalars import Integer


class _CrossTable(Table):
    """A table that has the call that made it, which its summary shows."""

    r_classes = ("xtabs", "table")
    call: str | None = None


@declare("stats", among_columns=("subset",), quotes=True)
def xtabs(
    formula: object,
    data: object = None,
    subset: object = None,
    *,
    addNA: bool = False,
    drop_unused_levels: bool = False,
) -> Table:
    """The counts of each combination of some variables.

    Args:
        formula: Such as ``"~ a + b"``. With ``"n ~ a + b"`` the cells are the sums of n.
        data: The frame or table that has the variables.
        subset: The rows to use, such as ``lambda: age > 30``.
        addNA: Count missing values too, where there are any.
        drop_unused_levels: Leave out the levels that do not occur.

    Examples:
        >>> xtabs("~ am", data("mtcars"))
        am
         0  1
        19 13
    """
    data = as_data_frame(data) if isinstance(data, Table) else data
    terms, evaluation = evaluation_of(formula, data)
    rows = Vector(range(1, len(evaluation.column(terms.predictors[0])) + 1))
    rows = rows if subset is None else rows.rloc[among_columns(subset, data)]
    positions = np.asarray(na_omit(rows), dtype=np.intp) - 1
    factors = {
        variable_name(node, evaluation.source): Factor.of(
            evaluation.column(node, False).take(positions).as_factor()
        )
        for node in terms.predictors
    }
    if one_flag(drop_unused_levels, "drop_unused_levels"):
        factors = {name: droplevels(factor) for name, factor in factors.items()}
    if terms.response is None:
        counts: RArray = table(
            named(**factors), useNA="ifany" if one_flag(addNA, "addNA") else "no"
        )
    elif addNA:
        raise NotImplementedError("addNA is only for counts")
    else:
        weights = Vector.of(evaluation.column(terms.response).take(positions).compact())
        counts = as_array(
            tapply(weights, List(factors.values(), tuple(factors)), rsum, default=Integer(0))
        )
    crossed = _CrossTable.of(counts.cells, counts.dimnames, tuple(factors))
    crossed.call = call_text("xtabs", ("formula", "data", "subset"))
    return crossed
