"""The text of `CrossTable`, down to gmodels' blank lines, of which some hold a space."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rstyle.evaluation.hypotheses.counts import FEWEST_EXPECTED
from rstyle.evaluation.hypotheses.result import HypothesisTest
from rstyle.evaluation.metrics.errors import Floats
from rstyle.formatting.numbers import format_number
from rstyle.formatting.text import pad, widest
from rstyle.values.arrays import RArray

_ROW_TOTAL, _COLUMN_TOTAL = "Row Total", "Column Total"
_KEY_RULE, _TEST_RULE = f"|{'-' * 25}|", "-" * 60


class Measure(NamedTuple):
    """Something that each cell shows below its count."""

    title: str
    values: Floats
    is_share: bool


class Layout(NamedTuple):
    """The format, and the number of decimals."""

    is_spss: bool
    digits: int

    def one_way(self, table: RArray, most_columns: int, missing: int) -> str:
        """A table of one row, folded after `most_columns`."""
        labels, counts = table.colnames or (), table.values[0]
        width, total = self._width(table), counts.sum()
        lines = self._key(["Row Percent" if self.is_spss else "N / Table Total"], table)
        for start in range(0, len(labels), most_columns):
            part = slice(start, start + most_columns)
            rule = " " * (width + 1) + "|" + f"{'-' * (width + 2)}|" * len(counts[part])
            top, *rows = (
                _line("", width, cells, width)
                for cells in (
                    self._labels(labels[part]),
                    self._counts(counts[part]),
                    self._numbers(counts[part] / total, is_share=True),
                )
            )
            lines += [top, rule, *rows, rule, *([] if self.is_spss else ["", ""])]
        if self.is_spss and missing:
            share = format_number(100 * missing / (total + missing))
            lines += ["", f"Number of Missing Observations: {missing} ({share}%)"]
        return "\n".join([*lines, "", " ", ""])

    def two_way(
        self,
        table: RArray,
        headings: Sequence[str],
        measures: Mapping[str, Measure],
        tests: Mapping[str, HypothesisTest],
    ) -> str:
        """A table with its totals, and then its tests."""
        counts, labels = table.values, table.rownames or ()
        side, width = widest([*labels, headings[0], _COLUMN_TOTAL]), self._width(table)
        rule = "-" * (side + 1) + "|" + f"{'-' * (width + 2)}|" * (counts.shape[1] + 1)
        row_totals, column_totals, total = counts.sum(axis=1), counts.sum(axis=0), counts.sum()

        def line(label: str, cells: Iterable[str], last: Iterable[str] = ("",)) -> str:
            return _line(label, side, [*cells, *last], width)

        lines = self._key([measure.title for measure in measures.values()], table)
        lines.append(f"{' ' * side} | {headings[1]} ")
        lines += [line(headings[0], self._labels(table.colnames or ()), [_ROW_TOTAL]), rule]
        row_shares = self._numbers(row_totals / total, is_share=True)
        for at, label in enumerate(labels):
            lines.append(line(label, self._counts(counts[at]), self._counts(row_totals[[at]])))
            for name, (_, values, is_share) in measures.items():
                last = [row_shares[at] if name == "prop_r" else ""]
                lines.append(line("", self._numbers(values[at], is_share=is_share), last))
            lines.append(rule)
        lines.append(line(_COLUMN_TOTAL, self._counts(np.append(column_totals, total)), ()))
        if "prop_c" in measures:
            lines.append(line("", self._numbers(column_totals / total, is_share=True)))
        lines += [rule, "", " ", *_test_lines(tests)]
        if self.is_spss and tests:
            lines += _sparseness(np.outer(row_totals, column_totals) / total)
        return "\n".join([*lines, ""])

    def _key(self, titles: list[str], table: RArray) -> list[str]:
        """The box that says what a cell holds, and the number of cases."""
        gap = [""] if self.is_spss else ["", " "]
        box = [f"|{title:>24} |" for title in ("Count" if self.is_spss else "N", *titles)]
        total = table.values.sum()
        count = format_number(float(total) if table.kind == "double" else total)
        size = f"Total Observations in Table:  {count} "
        return [*gap, "   Cell Contents", _KEY_RULE, *box, _KEY_RULE, *gap, size, *gap]

    def _width(self, table: RArray) -> int:
        largest = format_number(table.values.max())
        return max(self.digits + 2, widest([*(table.colnames or ()), _ROW_TOTAL, largest]))

    def _labels(self, labels: Iterable[str]) -> list[str]:
        """SPSS keeps a place for the percent sign after everything else."""
        return [label + " " * self.is_spss for label in labels]

    def _counts(self, counts: Floats) -> list[str]:
        return self._labels(f"{count:.0f}" for count in counts.tolist())

    def _numbers(self, values: Floats, *, is_share: bool) -> list[str]:
        scale, mark = (100, "%") if self.is_spss and is_share else (1, " " * self.is_spss)
        return [
            ("NaN" if math.isnan(value) else f"{scale * value:.{self.digits}f}") + mark
            for value in values.tolist()
        ]


def _line(label: str, side: int, cells: Iterable[str], width: int) -> str:
    return " | ".join([pad(label, side, "right"), *(pad(x, width, "right") for x in cells), ""])


def _test_lines(tests: Mapping[str, HypothesisTest]) -> list[str]:
    lines = ["Statistics for All Table Factors", "", ""] if "chisq" in tests else []
    for kind in ("chisq", "mcnemar"):
        found = [test for name, test in tests.items() if name.startswith(kind)]
        for test in found:
            numbers = map(format_number, (test.statistic, test.parameter, test.p_value))
            findings = "Chi^2 =  {}     d.f. =  {}     p =  {} ".format(*numbers)
            lines += [f"{test.method} ", _TEST_RULE, findings, ""]
        lines += {1: ["", " "], 2: [" "]}.get(len(found), [])
    exact = [test for name, test in tests.items() if name.startswith("fisher")]
    return lines + _exact_lines(exact) if exact else lines


def _exact_lines(tests: list[HypothesisTest]) -> list[str]:
    """Fisher's test. A table of 2 by 2 has an odds ratio, and a test for each alternative."""
    first = tests[0]
    lines = [first.method, _TEST_RULE]
    if len(tests) == 1:
        lines += ["Alternative hypothesis: two.sided", f"p =  {format_number(first.p_value)} "]
        return [*lines, "", " "]
    lines += [f"Sample estimate odds ratio:  {format_number(first.estimate)} ", ""]
    for test, relation in zip(tests, ("not equal to", "less than", "greater than"), strict=True):
        low, high = map(format_number, test.conf_int.values)
        lines += [
            f"Alternative hypothesis: true odds ratio is {relation} 1",
            f"p =  {format_number(test.p_value)} ",
            f"95% confidence interval:  {low} {high} ",
            "",
        ]
    return [*lines, "", " "]


def _sparseness(expected: Floats) -> list[str]:
    lines = [f"       Minimum expected frequency: {format_number(expected.min())} "]
    if few := np.count_nonzero(expected < FEWEST_EXPECTED):
        share = format_number(100 * few / expected.size)
        lines.append(f"Cells with Expected Frequency < 5: {few} of {expected.size} ({share}%)")
    return [*lines, ""]
