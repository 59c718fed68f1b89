"""Tables of coefficients and of tests, with their p-values and stars."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.display.printing import r_text
from rstyle.formatting.cells import Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formatting.text import pad_all
from rstyle.formatting.undefined import is_not_available, is_undefined
from rstyle.values.convert import row_names_of
from rstyle.values.numerics.householder import Floats
from rstyle.values.numerics.rounding import round_values, zap_small

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}
_TITLE, _CODES = "Signif. codes:  ", "0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"  # noqa: RUF001
# R rounds these columns to a number of decimals, and the others relative to their largest value.
_STATISTICS = ("F value", "F", "Cp", "Chisq")
_HEADING = "r_heading"


class _Classed(Printable, pd.DataFrame):  # type: ignore[misc]
    """A data frame with a heading, and a printout of its own."""

    __repr__ = Printable.__repr__
    _repr_html_ = None  # Notebooks show R's text.

    @property
    def _constructor(self) -> type["_Classed"]:
        return type(self)

    @property
    def heading(self) -> list[str]:
        """The lines above the table. As in R, a choice of columns loses them."""
        lines, columns = self.attrs.get(_HEADING, ((), ()))
        return list(lines) if tuple(self.columns) == columns else []

    @classmethod
    def of(cls, columns: Mapping[str, Any], rows: Sequence[Any], *heading: str) -> pd.DataFrame:
        table = cls(columns, index=rows)
        table.attrs[_HEADING] = heading, tuple(columns)
        return table

    def __str__(self) -> str:
        return self.to_text()


class Anova(_Classed):
    """An analysis of variance or of deviance. It is a DataFrame, and prints as R's table does."""

    r_classes = ("anova", "data.frame")

    def to_text(self, digits: int | None = None) -> str:
        if not all(dtype.kind in "if" for dtype in self.dtypes):
            return r_text(pd.DataFrame(self), digits)
        digits, names = digits or max(settings.digits - 2, 3), list(map(str, self.columns))
        columns = [column.to_numpy(float, na_value=np.nan) for _, column in self.items()]
        p_values = columns.pop() if names and names[-1].startswith("Pr(") else None
        texts = []
        for name, values in zip(names, columns, strict=False):
            if name in _STATISTICS:
                texts.append(_statistic_texts(values, digits, ""))
            else:
                # Beside an infinite value, such as a perfect fit's AIC, R shows no decimals.
                is_finite = not np.isinf(values).any()
                rounded = zap_small(values, digits) if is_finite else round_values(values, 0)
                texts.append(format_numbers(rounded, digits, na=""))
        table = _table_text(texts, p_values, row_names_of(self), names, digits, "")
        return "\n".join([*self.heading, table])


class _HeadedPath(_Classed):
    r_classes = ("Anova", "data.frame")

    def to_text(self, digits: int | None = None) -> str:
        texts = {
            name: format_numbers(column, digits, na="") if column.dtype.kind == "f" else column
            for name, column in self.items()
        }
        return "\n".join([*self.heading, r_text(pd.DataFrame(texts, self.index))])


def path_table(path: Mapping[str, Any]) -> pd.DataFrame:
    """The steps of a search, from their `columns`. MASS puts a `heading` above them."""
    rows = pd.RangeIndex(1, len(path["columns"]["Step"]) + 1)
    if path["heading"]:
        return _HeadedPath.of(path["columns"], rows, *path["heading"])
    return pd.DataFrame(path["columns"], rows)


def coefficients_text(
    values: Floats, rows: Sequence[str], names: Sequence[str], digits: int
) -> str:
    """Estimates and standard errors in one notation, and then their statistics and p-values."""
    pairs = values[:, :2].T
    sizes = np.abs(pairs[np.isfinite(pairs) & (pairs != 0)])
    whole_digits = 1 + int(np.floor(np.log10(sizes.min()))) if sizes.size else 1
    joint = format_numbers(round_values(pairs.ravel(), max(1, digits - whole_digits)), digits)
    texts = [joint[: len(rows)], joint[len(rows) :], _statistic_texts(values[:, 2], digits, "NA")]
    return _table_text(texts, values[:, 3], rows, names, digits, "NA")


def _test_digits(digits: int) -> int:
    return max(1, min(5, digits - 1))


def _statistic_texts(values: Floats, digits: int, missing: str) -> list[str]:
    return format_numbers(round_values(values, _test_digits(digits)), digits, na=missing)


def _table_text(
    columns: list[list[str]],
    p_values: Floats | None,
    rows: Sequence[str],
    names: Sequence[str],
    digits: int,
    missing: str,
) -> str:
    legend = []
    if p_values is not None:
        texts = np.array(p_value_texts(p_values.tolist(), _test_digits(digits)), object)
        texts[is_undefined(p_values)], texts[is_not_available(p_values)] = "NaN", missing
        columns = [*columns, texts.tolist()]
        if settings.show_signif_stars and (p_values < max(_STARS)).any():
            stars = [next((s for most, s in _STARS.items() if p <= most), "") for p in p_values]
            columns, names, legend = [*columns, pad_all(stars)], [*names, ""], _legend_lines()
    cells = np.array(columns, object).T.reshape(len(rows), len(names))
    table = matrix_text(cells, rows, names, style=Style(quote=False, right=True))
    return "\n".join([table, *legend])


def _legend_lines() -> list[str]:
    fits = len(_TITLE + _CODES) <= settings.width
    return ["---", *([_TITLE + _CODES] if fits else [_TITLE, _CODES])]
