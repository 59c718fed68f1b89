"""A t test of each pair of groups, with p-values that allow for their number."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.adjusted_p_values import METHODS, p_adjust
from rstyle.base.factors import used_levels
from rstyle.base.families import STUDENT
from rstyle.declarations import declare
from rstyle.evaluation.hypotheses.groups import split_by
from rstyle.formatting.cells import Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.values.arrays import Matrix
from rstyle.values.columns import as_column
from rstyle.values.convert import numbers_of
from rstyle.values.records import Record


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseTests(Record, Printable):
    """The adjusted `p_value` of each pair of groups, as the lower triangle of a matrix."""

    FIELDS = ("method", "data.name", "p.value", "p.adjust.method")
    r_classes = ("pairwise.htest",)

    method: str
    data_name: str
    p_value: Matrix
    p_adjust_method: str

    def __str__(self) -> str:
        table = self.p_value
        texts = p_value_texts(table.values.ravel().tolist(), max(1, settings.digits - 5))
        cells = np.where(np.isnan(table.values), "-", np.reshape(texts, table.shape)).astype(object)
        return (
            f"\n\tPairwise comparisons using {self.method} \n\ndata:  {self.data_name} \n\n"
            f"{matrix_text(cells, table.rownames, table.colnames, style=Style(quote=False))}\n\n"
            f"P value adjustment method: {self.p_adjust_method} "
        )


@declare("stats", quotes=True)
def pairwise_t_test(
    x: object, g: object, p_adjust_method: str = "holm", pool_sd: bool = True
) -> PairwiseTests:
    """Test the means of `x` in each pair of the groups `g`.

    Args:
        p_adjust_method: A method of `p_adjust`.
        pool_sd: Pool one variance from all the groups. Otherwise each pair has Welch's test.

    Examples:
        >>> plants = data("PlantGrowth")
        >>> dim(pairwise_t_test(plants.weight, plants.group).p_value)
        [1] 2 2
    """
    method = match_arg(p_adjust_method, METHODS, "p_adjust_method")
    factor = as_column(g, "g").as_factor()
    groups = [each[~np.isnan(each)] for each in split_by(numbers_of(x, "x"), factor.values)]
    if len(groups) < 2 or min(map(len, groups)) < 2:
        raise ValueError("g must make at least 2 groups, each of at least 2 observations")
    sizes, means = np.array(list(map(len, groups))), np.array([each.mean() for each in groups])
    variances, df = np.array([each.var(ddof=1) for each in groups]), sizes.sum() - len(groups)
    if is_pooled := one_flag(pool_sd, "pool_sd"):
        variances[:] = variances @ (sizes - 1) / df
    errors = variances / sizes
    spreads = np.add.outer(errors, errors)
    if not is_pooled:
        df = spreads**2 / np.add.outer(*[errors**2 / (sizes - 1)] * 2)  # Welch's.
    t = np.subtract.outer(means, means) / np.sqrt(spreads)
    chances = np.where(np.tri(len(groups), k=-1), 2 * STUDENT.above(np.abs(t), df), np.nan)
    levels = used_levels(factor)
    table = p_adjust(Matrix(chances[1:, :-1], levels[1:], levels[:-1]), method)
    typed = typed_arguments("pairwise_t_test", ("x", "g"))
    name = f"{typed.get('x', 'x')} and {typed.get('g', 'g')}"
    return PairwiseTests(
        f"t tests with {'' if is_pooled else 'non-'}pooled SD", name, table, method
    )
