"""The model of `aov`: a linear model that prints as an analysis of variance."""

from dataclasses import dataclass

import numpy as np

from rstyle.display.summaries import summary
from rstyle.formatting.cells import Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_number, format_numbers
from rstyle.formatting.settings import settings
from rstyle.formatting.text import counted, pad_all
from rstyle.models.generics import coef_method
from rstyle.models.linear.analysis import variance_columns
from rstyle.models.linear.engine.links import EPSILON
from rstyle.models.linear.model import Lm, named_numbers
from rstyle.models.linear.tables import Anova
from rstyle.values.arrays import Vector
from rstyle.values.lists import List
from rstyle.values.numerics.rounding import zap_small


@dataclass(eq=False, repr=False, kw_only=True)
class Aov(Lm, kind="aov"):
    """A model from `aov`. It has the fields of `Lm`, and goes wherever that does.

    Examples:
        >>> aov("weight ~ group", data("PlantGrowth")).df_residual
        27
    """

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("aov", "lm")

    def to_text(self, digits: int | None = None) -> str:
        names, columns = variance_columns(self)
        shown = len(names) - (not self.df_residual)
        squares = format_numbers(zap_small(columns["Sum Sq"][:shown], settings.digits))
        cells = np.array([squares, format_numbers(columns["Df"][:shown])], object)
        rows, style = ["Sum of Squares", "Deg. of Freedom"], Style(quote=False, right=True)
        lines = [] if self.call is None else ["Call:", f"   {self.call}", ""]
        lines += ["Terms:", matrix_text(cells, rows, names[:shown], style=style), ""]
        if self.df_residual:
            lines.append(f"Residual standard error: {format_number(np.sqrt(self.dispersion))}")
        if aliased := (width := self.observations.design.width) - self.solution.rank:
            lines.append(f"{aliased} out of {width} effects not estimable")
        if len(names) > 1:
            lines.append(
                f"Estimated effects {'are ' if self._is_balanced else 'may be un'}balanced"
            )
        return "\n".join([*lines, *_omission_lines(self)])

    @property
    def _is_balanced(self) -> bool:
        """Whether the columns of the design are orthogonal."""
        sizes = np.abs(self.solution.inverse)
        return bool(np.triu(sizes, 1).sum() <= np.sqrt(EPSILON) * sizes.trace())


class AovSummary(List):
    """The summary of `aov`: as in R, a list whose one member is the table."""

    r_classes = ("summary.aov", "listof")
    omissions: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        return "\n".join([self[0].to_text(digits or max(3, settings.digits - 3)), *self.omissions])


@summary.register(Aov)
def _summary(object: Aov) -> AovSummary:
    names, columns = variance_columns(object)
    # R pads the names before it drops the intercept's row.
    names = pad_all([*names, "(Intercept)" * object.observations.intercept])[:-1]
    if not object.df_residual:
        names, columns = names[:-1], {name: columns[name][:-1] for name in list(columns)[:3]}
    result = AovSummary([Anova.of(columns, names)])
    result.omissions = tuple(_omission_lines(object))
    return result


@coef_method.register(Aov)
def _coef(object: Aov) -> Vector:
    """Without the aliased ones."""
    return named_numbers(object.estimates[object.solution.independent], object.independent_names())


def _omission_lines(model: Aov) -> list[str]:
    count = len(model.observations.rows.omitted)
    return [f"{counted(count, 'observation')} deleted due to missingness"] if count else []
