"""R's text for the models and their summaries."""

from typing import Any

import numpy as np

from rstyle.base.statistics import quantiles
from rstyle.display.printing import r_text
from rstyle.formatting.cells import UNQUOTED, Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_number, format_numbers
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.settings import settings
from rstyle.formatting.text import counted, pad, widest
from rstyle.formatting.vectors import vector_text
from rstyle.models.linear.engine.tails import f_tail
from rstyle.models.linear.tables import coefficients_text
from rstyle.values.numerics.rounding import round_values, signif_values, zap_small

_QUARTILES = ("Min", "1Q", "Median", "3Q", "Max")
_MOST_LISTED = 5  # With no more residual degrees of freedom, R lists every residual.


def lm_text(model: Any, digits: int | None) -> str:
    coefficients = _coefficient_lines(model, _digits(digits)) or ["No coefficients"]
    return "\n".join(["", *_call_lines(model, "\n"), *coefficients, ""])


def glm_text(model: Any, digits: int | None) -> str:
    digits = _digits(digits)
    null, deviance, aic = (
        _significant(value, digits) for value in (model.null_deviance, model.deviance, model.aic)
    )
    return "\n".join(
        [
            "",
            *_call_lines(model, "  "),
            *(_coefficient_lines(model, digits) or ["No coefficients", ""]),
            f"\nDegrees of Freedom: {model.df_null:d} Total (i.e. Null);  "
            f"{model.df_residual:d} Residual",
            *_omission_lines(model),
            f"Null Deviance:\t    {null} \nResidual Deviance: {deviance} \tAIC: {aic}",
        ]
    )


def lm_summary_text(summary: Any, digits: int | None) -> str:
    model, digits = summary.fit, _digits(digits)
    is_weighted = model.prior is not None and np.ptp(model.prior) > 0
    lines = [
        "",
        *_call_lines(model, "\n"),
        "Weighted " * bool(is_weighted) + "Residuals:",
        _residuals_text(summary, digits),
        *_table_lines(summary, digits),
        f"\nResidual standard error: {_significant(summary.sigma, digits)} on "
        f"{model.df_residual:d} degrees of freedom",
        *_omission_lines(model),
    ]
    if summary.fstatistic is not None:
        value, above, below = summary.fstatistic.values
        plain, adjusted, statistic = (
            f"{each:.{digits}g}".replace("nan", "NaN").replace("inf", "Inf").rjust(digits + 1)
            for each in map(float, (summary.r_squared, summary.adj_r_squared, value))
        )
        (p_value,) = p_value_texts([float(f_tail(value, above, below))], digits)
        lines += [
            f"Multiple R-squared:  {plain},\tAdjusted R-squared:  {adjusted} ",
            f"F-statistic: {statistic} on {format_number(above)} and {format_number(below)} DF,  "
            f"p-value: {p_value}",
        ]
    return "\n".join([*lines, *_correlation_lines(summary, digits), ""])


def glm_summary_text(summary: Any, digits: int | None) -> str:
    model, digits = summary.fit, _digits(digits)
    deviances = format_numbers([model.null_deviance, model.deviance], max(5, digits + 1))
    degrees = [f"{model.df_null:d}", f"{model.df_residual:d}"]
    return "\n".join(
        [
            "",
            *_call_lines(model, "\n")[:-1],
            *_table_lines(summary, digits),
            f"\n(Dispersion parameter for {model.family.family} family taken to be "
            f"{format_number(summary.dispersion)})\n",
            *(
                f"{name:>8} deviance: {deviance}  on {df:>{widest(degrees)}}  degrees of freedom"
                for name, deviance, df in zip(("Null", "Residual"), deviances, degrees, strict=True)
            ),
            *_omission_lines(model),
            f"AIC: {format_number(model.aic, max(4, digits + 1))}\n",
            f"Number of Fisher Scoring iterations: {model.iter:d}",
            *_correlation_lines(summary, digits),
            "",
        ]
    )


def _digits(digits: int | None) -> int:
    return digits or max(3, settings.digits - 3)


def _significant(value: float, digits: int) -> str:
    return format_number(float(signif_values(value, digits)))


def _call_lines(model: Any, gap: str) -> list[str]:
    return [] if model.call is None else [f"Call:{gap}{model.call}", ""]


def _omission_lines(model: Any) -> list[str]:
    count = len(model.observations.rows.omitted)
    return [f"  ({counted(count, 'observation')} deleted due to missingness)"] if count else []


def _coefficient_lines(model: Any, digits: int) -> list[str]:
    """The coefficients under their names, with two spaces after each."""
    names = model.observations.design.names
    if not names:
        return []
    texts = format_numbers(model.coefficients.values, digits)
    width = widest([*names, *texts])
    count = max(1, settings.width // (width + 2))
    return ["Coefficients:"] + [
        "".join(pad(cell, width, "right") + "  " for cell in row[start : start + count])
        for start in range(0, len(names), count)
        for row in (names, texts)
    ]


def _residuals_text(summary: Any, digits: int) -> str:
    model = summary.fit
    if model.df_residual > _MOST_LISTED:
        quartiles = quantiles(summary.weighted_residuals, np.linspace(0, 1, len(_QUARTILES)))
        return vector_text(zap_small(quartiles, digits + 1), _QUARTILES, Style(digits))
    if model.df_residual:
        return r_text(summary.residuals, digits)
    return f"ALL {model.rank:d} residuals are 0: no residual degrees of freedom!"


def _table_lines(summary: Any, digits: int) -> list[str]:
    model, table = summary.fit, summary.coefficients
    names = model.observations.design.names
    if not names:
        return ["\nNo Coefficients"]
    aliased = len(names) - model.solution.rank
    note = f" ({aliased} not defined because of singularities)" if aliased else ""
    values = model.with_aliased(table.values)
    return [f"\nCoefficients:{note}", coefficients_text(values, names, table.colnames, digits)]


def _correlation_lines(summary: Any, digits: int) -> list[str]:
    if (matrix := summary.correlation) is None or matrix.shape[0] < 2:
        return []
    texts = format_numbers(round_values(matrix.values.ravel(), 2), digits, nsmall=2)
    cells = np.where(
        np.tri(matrix.shape[0], k=-1), np.array(texts, object).reshape(matrix.shape), ""
    )
    table = matrix_text(cells[1:, :-1], matrix.rownames[1:], matrix.colnames[:-1], style=UNQUOTED)
    return ["\nCorrelation of Coefficients:", table]
