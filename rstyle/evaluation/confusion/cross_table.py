"""gmodels' `CrossTable`: a table of counts with its proportions, printed as SAS or SPSS would."""

from typing import Any

import numpy as np

from rstyle.base.factors import used_levels, with_levels
from rstyle.declarations import declare
from rstyle.evaluation.confusion.cross_layout import Layout, Measure
from rstyle.evaluation.hypotheses import counts as tests
from rstyle.evaluation.hypotheses.fisher import exact_test
from rstyle.evaluation.hypotheses.result import HypothesisTest
from rstyle.evaluation.hypotheses.samples import typed_names
from rstyle.evaluation.hypotheses.tails import Tails
from rstyle.evaluation.metrics.outcomes import quotient
from rstyle.evaluation.pairs import crossed
from rstyle.formatting.undefined import with_undefined
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, shown
from rstyle.runtime.writing import write_text
from rstyle.values.arrays import Matrix, RArray
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.labels import labels_of
from rstyle.values.lists import List

# What a cell may show, in order, under SAS's and under SPSS's title. None is never shown.
_TITLES = {
    "expected": ("Expected N", "Expected Values"),
    "prop_chisq": ("Chi-square contribution", "Chi-square contribution"),
    "prop_r": ("N / Row Total", "Row Percent"),
    "prop_c": ("N / Col Total", "Column Percent"),
    "prop_t": ("N / Table Total", "Total Percent"),
    "resid": (None, "Residual"),
    "sresid": (None, "Std Residual"),
    "asresid": (None, "Adj Std Resid"),
}
_SHARES = {"prop_r": ("prop.row", 1), "prop_c": ("prop.col", 0), "prop_t": ("prop.tbl", None)}
_TESTS = ("chisq", "fisher", "mcnemar")
_FISHER_SIDES = {"fisher.ts": "two.sided", "fisher.tl": "less", "fisher.gt": "greater"}


@declare("gmodels", visible=False, quotes=True, lacks=("missing.include",))
def CrossTable(
    x: Any,
    y: Any = None,
    digits: int = 3,
    max_width: int = 5,
    expected: bool = False,
    prop_r: bool = True,
    prop_c: bool = True,
    prop_t: bool = True,
    prop_chisq: bool = True,
    chisq: bool = False,
    fisher: bool = False,
    mcnemar: bool = False,
    resid: bool = False,
    sresid: bool = False,
    asresid: bool = False,
    *,
    format: str = "SAS",
    dnn: Any = None,
) -> Any:
    """Print the table of two classifications, with each cell's shares of its row and column.

    It returns a list of the counts, `t`, their proportions `prop.row`, `prop.col` and `prop.tbl`,
    and the tests that were asked for. In SPSS's format it returns None.

    Args:
        x: The classes down the side, or a two-way table.
        y: The classes across the top. Pairs with a missing value are left out.
        digits: The decimals of the proportions.
        max_width: The most columns in a line, for the table of `x` alone.
        expected: Show the counts that independence would give, and Pearson's test.
        prop_r: Show each cell's share of its row.
        prop_c: Show its share of its column.
        prop_t: Show its share of the table.
        prop_chisq: Show its contribution to Pearson's statistic.
        chisq: Add Pearson's test of independence.
        fisher: Add Fisher's exact test.
        mcnemar: Add McNemar's test.
        resid: In SPSS's format, show each count less the expected one.
        sresid: In SPSS's format, show Pearson's residuals.
        asresid: In SPSS's format, show the adjusted residuals.
        format: "SAS" for proportions, or "SPSS" for percentages.
        dnn: The two headings; by default, `x` and `y` as they were typed.

    Examples:
        >>> counts = CrossTable(c("a", "a", "b", "b"))
           Cell Contents
        ...
                  |         a |         b |
                  |-----------|-----------|
                  |         2 |         2 |
                  |     0.500 |     0.500 |
        ...
    """
    arguments = locals()
    asked = {name for name in (*_TITLES, *_TESTS) if one_flag(arguments[name], name)}
    is_spss = match_arg(format, ["SAS", "SPSS"], "format") == "SPSS"
    layout = Layout(is_spss, one_integer(digits, "digits", at_least=0, at_most=22))
    table: RArray
    if y is None and getattr(x, "ndim", 1) == 1:
        classes = as_column(x, "x").as_factor()
        table = _one_row(classes)
        results = _shares(table)
        width = one_integer(max_width, "max_width", at_least=1)
        text = layout.one_way(table, width, missing=int(classes.missing().sum()))
    else:
        table = _given_table(x) if y is None else crossed(x, y, ("x", "y"), drop_unused=True)
        typed = table.headings if y is None else typed_names("CrossTable")
        results, measures = _analysed(table, asked, is_spss)
        found = {name: test for name, test in results.items() if isinstance(test, HypothesisTest)}
        text = layout.two_way(table, labels_of(dnn, 2, "dnn") or typed or ("", ""), measures, found)
    write_text("", text)
    return None if is_spss else List(results.values(), tuple(results))


def _one_row(classes: Cells) -> Matrix:
    if not (levels := used_levels(classes)):
        raise ValueError("x has no values to count")
    counts = with_levels(classes, levels).level_counts().astype(np.int64)
    return Matrix.of(Cells(counts[np.newaxis], "integer"), (None, tuple(levels)))


def _given_table(x: object) -> RArray:
    table = tests.counts_of(x)
    if table.ndim != 2:
        raise TypeError(f"without y, x must be a vector or a two-way table, not {shown(x)}")
    rows = table.rownames or tuple(f"[{at},]" for at in range(1, table.shape[0] + 1))
    columns = table.colnames or tuple(f"[,{at}]" for at in range(1, table.shape[1] + 1))
    return table.of(table.cells, (rows, columns), table.headings)


def _shares(table: RArray) -> dict[str, Any]:
    counts, results = table.cells.floats(), {"t": table}
    for name, axis in _SHARES.values():
        totals = np.broadcast_to(counts.sum(axis=axis, keepdims=True), counts.shape)
        results[name] = table.with_cells(Cells(quotient(counts, totals), "double"))
    return results


def _analysed(
    table: RArray, asked: set[str], is_spss: bool
) -> tuple[dict[str, Any], dict[str, Measure]]:
    """What `CrossTable` returns, and what it shows in each cell below the count."""
    if min(table.shape) < 2:
        asked = asked - {"expected", "prop_chisq", "prop_r", "prop_c", *_TESTS}
    results, counts = _shares(table), table.cells.floats()
    pearson = tests.independence_test(table, "t", correct=False)
    if asked & {"chisq", "expected"}:
        results["chisq"] = pearson
        if counts.size == 4:
            results["chisq.corr"] = tests.independence_test(table, "t", correct=True)
        tests.warn_if_sparse(pearson)
    if "fisher" in asked:
        for name, side in list(_FISHER_SIDES.items())[: 3 if counts.size == 4 else 1]:
            results[name] = exact_test(counts, Tails.of(side, 0.95), "t")
    if "mcnemar" in asked:
        if table.shape[0] != table.shape[1]:
            raise ValueError(f"mcnemar=True needs a square table, not {shown(table)}")
        for name in ("mcnemar", "mcnemar.corr")[: 1 + (counts.size == 4)]:
            test = tests.symmetry_test(counts, correct=name != "mcnemar")
            results[name] = tests.mcnemar_result(test, "t")
    expected = pearson.expected.values
    values = {name: results[field].values for name, (field, _) in _SHARES.items()} | {
        "expected": expected,
        "prop_chisq": with_undefined(quotient((counts - expected) ** 2, expected)),
        "resid": counts - expected,
        "sresid": pearson.residuals.values,
        "asresid": pearson.stdres.values,
    }
    return results, {
        name: Measure(title, values[name], is_share=name in _SHARES)
        for name, titles in _TITLES.items()
        if name in asked and (title := titles[is_spss])
    }
