"""Many tests at once: adjusted p-values, and a t test of each pair of groups."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.factors import used_levels
from rstyle.base.families import STUDENT
from rstyle.declarations import Doubles, declare
from rstyle.evaluation.hypotheses.groups import split_by
from rstyle.formatting.cells import Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import match_arg
from rstyle.values.arrays import Matrix
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import numbers_of
from rstyle.values.records import Record
from rstyle.values.results import like

_METHODS = ("holm", "hochberg", "bonferroni", "BH", "BY", "fdr", "none")


@declare("stats")
def p_adjust(p: object, method: str = "holm") -> Doubles:
    """The p-values `p`, raised to allow for their number.

    Args:
        method: "holm", "hochberg" or "bonferroni" for the chance of any false discovery; "BH",
            "fdr" or "BY" for their share; or "none".

    Examples:
        >>> p_adjust(c(0.01, 0.04), "bonferroni")
        [1] 0.02 0.08
    """
    method, values = match_arg(method, _METHODS, "method"), numbers_of(p, "p").copy()
    count = np.count_nonzero(~np.isnan(values))
    order, ranks = np.argsort(values)[:count], np.arange(1, count + 1)
    factors = {"bonferroni": count, "none": 1, "BY": count / ranks * (1 / ranks).sum()}
    usual = count + 1 - ranks if method in ("holm", "hochberg") else count / ranks
    raised = np.minimum(factors.get(method, usual) * values[order], 1)
    # The order of the p-values must not change.
    is_upward = method == "holm"
    values[order] = (
        np.maximum.accumulate(raised) if is_upward else np.minimum.accumulate(raised[::-1])[::-1]
    )
    return like(p, Cells(values, "double"))


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseTests(Record, Printable):
    """The adjusted `p_value` of each pair of groups, as the lower triangle of a matrix."""

    FIELDS = ("method", "data.name", "p.value", "p.adjust.method")
    r_classes = ("pairwise.htest",)

    data_name: str
    p_value: Matrix
    p_adjust_method: str
    method: str = "t tests with pooled SD"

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
def pairwise_t_test(x: object, g: object, p_adjust_method: str = "holm") -> PairwiseTests:
    """Test the means of `x` in each pair of the groups `g`, with a variance pooled from all.

    Args:
        p_adjust_method: A method of `p_adjust`.

    Examples:
        >>> plants = data("PlantGrowth")
        >>> dim(pairwise_t_test(plants.weight, plants.group).p_value)
        [1] 2 2
    """
    method = match_arg(p_adjust_method, _METHODS, "p_adjust_method")
    factor = as_column(g, "g").as_factor()
    groups = [each[~np.isnan(each)] for each in split_by(numbers_of(x, "x"), factor.values)]
    if len(groups) < 2 or min(map(len, groups)) < 2:
        raise ValueError("g must make at least 2 groups, each of at least 2 observations")
    sizes, means = np.array(list(map(len, groups))), np.array([each.mean() for each in groups])
    df = sizes.sum() - len(groups)
    variance = sum(each.var() * len(each) for each in groups) / df
    t = np.subtract.outer(means, means) / np.sqrt(variance * np.add.outer(1 / sizes, 1 / sizes))
    chances = np.where(np.tri(len(groups), k=-1), 2 * STUDENT.above(np.abs(t), df), np.nan)
    levels = used_levels(factor)
    table = p_adjust(Matrix(chances[1:, :-1], levels[1:], levels[:-1]), method)
    typed = typed_arguments("pairwise_t_test", ("x", "g"))
    return PairwiseTests(f"{typed.get('x', 'x')} and {typed.get('g', 'g')}", table, method)
