"""A table of counts from a formula."""

from rstyle.base.tables import table
from rstyle.base.tags import named
from rstyle.declarations import declare
from rstyle.formulas.variables import evaluation_of, variable_name
from rstyle.values.arrays import Table
from rstyle.values.factor import Factor


@declare("stats")
def xtabs(formula: object, data: object = None) -> Table:
    """The counts of each combination of the variables in a formula such as ``"~ a + b"``.

    Examples:
        >>> xtabs("~ am", data("mtcars"))
        am
         0  1
        19 13
    """
    terms, evaluation = evaluation_of(formula, data)
    if terms.response is not None:
        raise ValueError("xtabs() counts rows, so nothing may stand left of the ~; see tapply()")
    columns = (
        {variable_name(node, evaluation.source): Factor.of(evaluation.column(node).as_factor())}
        for node in terms.mentioned
    )
    return table(*(named(**column) for column in columns))
