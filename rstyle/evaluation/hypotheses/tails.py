"""The alternative hypothesis, which turns a statistic into a p-value and an interval."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple, Self

from rstyle.base.families import NORMAL, STUDENT
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import match_arg, one_number


class Tails(NamedTuple):
    """Which sides count as extreme, and the level of confidence."""

    alternative: str
    level: float

    @classmethod
    def of(cls, alternative: object, conf_level: object) -> Self:
        """From the arguments of a test."""
        return cls(
            match_arg(alternative, ["two.sided", "less", "greater"], "alternative"),
            one_number(conf_level, "conf_level", at_least=0, at_most=1),
        )

    @property
    def sides(self) -> int:
        """How many sides count."""
        return 2 if self.alternative == "two.sided" else 1

    def p_value(self, at_most: Any, at_least: Any) -> float:
        """From the chances of a statistic at most, and at least, as large as the one found."""
        if self.sides == 2:
            return float(min(2 * min(at_most, at_least), 1))
        return float(at_most if self.alternative == "less" else at_least)

    def p_value_of(self, statistic: float, df: float | None = None) -> float:
        """For Student's t with `df` degrees of freedom, or without them for a normal statistic."""
        if math.isnan(statistic):
            return statistic
        family, parameters = (NORMAL, (0, 1)) if df is None else (STUDENT, (df,))
        if self.sides == 2:
            return 2 * float(family.above(abs(statistic), *parameters))
        return float(
            (family.below if self.alternative == "less" else family.above)(statistic, *parameters)
        )

    def critical_value(self, df: float | None = None) -> float:
        """The t, or without `df` the normal score, at which the interval ends."""
        risk = (1 - self.level) / self.sides
        if df is not None:
            return NOT_A_NUMBER if math.isnan(df) else float(STUDENT.quantile(1 - risk, df))
        # Python's quantile has R's last bit, on which a root among nearly tied values depends.
        return -NormalDist().inv_cdf(risk) if 0 < risk < 1 else (0.5 - risk) * math.inf

    def ends(self, low: float, high: float) -> tuple[float, float]:
        """The interval, of which a one-sided test leaves one end open."""
        return (
            -math.inf if self.alternative == "less" else low,
            math.inf if self.alternative == "greater" else high,
        )
